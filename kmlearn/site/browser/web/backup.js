// Provides the controls that download the reader's work and load it back.

import { createArchive, loadFiles } from "./archive.js";
import { createButton, createElement, updateText } from "./dom.js";
import { Draft } from "./draft.js";
import * as python from "./python.js";
import * as storage from "./storage.js";

const formatExerciseCount = (count) => `${count} exercise${count === 1 ? "" : "s"}`;
const getDrafts = () => storage.getDraftNames().map((name) => new Draft(name));

export class BackupControls {
  #reminder = createElement("p", { className: "km-note km-reminder" });
  #loadMessage = createElement("p", { className: "km-note km-load-message", ariaLive: "polite" });
  #fileInput = createElement("input", { type: "file", accept: ".zip,.py", multiple: true, hidden: true });

  constructor() {
    const toolbar = createElement(
      "div",
      { className: "km-toolbar km-backup" },
      createButton("Download my work", downloadArchive),
      createButton("Load my work", () => this.#fileInput.click()),
      this.#fileInput,
    );
    this.elements = [toolbar, this.#reminder, this.#loadMessage];
    this.#fileInput.onchange = () => this.#loadSelectedFiles();
    storage.events.addEventListener("change", () => this.#renderReminder());
    this.#renderReminder();
  }

  #renderReminder() {
    const count = getDrafts().filter((draft) => !draft.isDownloaded).length;
    const reminder =
      `Your latest work on ${formatExerciseCount(count)} has not been downloaded. ` +
      "A browser can delete it: Safari does after a week without a visit.";
    updateText(this.#reminder, count ? reminder : "");
  }

  async #loadSelectedFiles() {
    const files = [...this.#fileInput.files];
    this.#fileInput.value = ""; // Otherwise selecting the same file again fires no event.
    try {
      const names = await loadFiles(files);
      if (names.length) await this.#checkLoadedDrafts(names);
      else updateText(this.#loadMessage, "No answer was loaded. Choose kmlearn-exercises.zip, or files such as 07_assign.py.");
    } catch (error) {
      updateText(this.#loadMessage, `Nothing was loaded. ${error.message}`);
    }
  }

  /** Check the drafts of `names`, since an archive holds no statuses. */
  async #checkLoadedDrafts(names) {
    const summary = `Loaded ${formatExerciseCount(names.length)}.`;
    const drafts = names.map((name) => new Draft(name)).filter(({ status }) => status === "unchecked");
    try {
      for (const [index, draft] of drafts.entries()) {
        updateText(this.#loadMessage, `${summary} Checking ${index + 1} of ${drafts.length}…`);
        const source = draft.editedText;
        const verdict = await python.checkAnswer(draft.name, source);
        if (draft.editedText === source) draft.setStatus(verdict.status, source);
      }
      updateText(this.#loadMessage, summary);
    } catch {
      updateText(this.#loadMessage, `${summary} Python could not be started to check the code.`);
    }
  }
}

function downloadArchive() {
  const href = URL.createObjectURL(createArchive());
  createElement("a", { href, download: "kmlearn-exercises.zip" }).click();
  for (const draft of getDrafts()) draft.markDownloaded();
}
