// Turns an exercise card into an editor with a Check button.

import { BackupControls } from "./backup.js";
import { createButton, createElement, updateText } from "./dom.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import * as python from "./python.js";
import * as result from "./result.js";
import * as storage from "./storage.js";
import { VersionPicker } from "./versions.js";

const SHORTCUT_HELP = "Ctrl+Enter checks. Tab indents; to leave the editor, press Esc and then Tab.";
const UNSAVED_WARNING =
  "This browser is not saving your work: its storage is full or blocked. " +
  "Use “Download my work” before you leave the page.";
const OUTDATED_STUB_WARNING =
  "This exercise has been reworded since you began it. Your code is as you left it, " +
  "and today’s wording is under “What the file asks for”.";

export class Card {
  #element;
  #editor;
  #generalHints;
  #displayedText; // The draft's text when the editor and the storage last agreed.
  #lastCheck = null; // { source, verdict }
  #abortController = null;
  #hasPreloadedPython = false;
  #warning = createElement("p", { className: "km-warning", role: "alert" });
  #result = createElement("div", { className: "km-result", role: "status" });
  #player = createElement("div");
  #versionPicker = new VersionPicker((text) => this.#replaceDraft(text));

  constructor(element) {
    const name = element.dataset.exercise;
    const task = element.querySelector(".km-task");
    this.draft = new Draft(name, task.dataset.stub);
    this.#element = element;
    this.#displayedText = this.draft.text;
    this.#editor = new Editor(`Your code for ${name}`, this.draft.text, () => this.#handleEdit());
    this.#generalHints = this.#getHintParagraphs().map((paragraph) => [...paragraph.childNodes]);
    this.#createLayout(task);
    this.#renderDraft();
    storage.events.addEventListener("change", () => this.#renderDraft());
  }

  #createLayout(task) {
    task.replaceChildren(
      this.#warning,
      task.querySelector(".stub"),
      this.#editor.element,
      createElement("p", { className: "km-note km-shortcuts" }, SHORTCUT_HELP),
      createElement(
        "div",
        { className: "km-toolbar" },
        createButton("Check", () => this.#checkDraft(), "md-button--primary"),
        createButton("Reset", () => this.#replaceDraft(this.draft.stub)),
        this.#versionPicker.select,
      ),
      this.#versionPicker.preview,
      this.#result,
      this.#player,
      ...new BackupControls().elements,
    );
    this.#editor.element.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.#checkDraft();
    };
  }

  #getHintParagraphs() {
    return [...this.#element.querySelectorAll(".hint > p")];
  }

  #renderDraft() {
    const { text, earlierVersions, isSaved, hasOutdatedStub } = this.draft;
    this.#editor.text = this.#displayedText = text;
    updateText(this.#warning, !isSaved ? UNSAVED_WARNING : hasOutdatedStub ? OUTDATED_STUB_WARNING : "");
    this.#versionPicker.setVersions(earlierVersions);
    this.#renderVerdictValidity();
  }

  /** Show whether the last verdict applies to the current text, and mark its lines if it does. */
  #renderVerdictValidity() {
    const { source, verdict } = this.#lastCheck ?? {};
    const isCurrent = source === this.#displayedText;
    this.#element.dataset.mistake = (isCurrent && verdict.mistake) || "";
    this.#editor.markLines(isCurrent ? verdict.lines : []);
    this.#getHintParagraphs().forEach((paragraph, index) => {
      const hint = isCurrent && verdict.hints[index];
      paragraph.replaceChildren(...(hint ? result.renderHint(hint) : this.#generalHints[index]));
    });
    if (!verdict) return;
    const notice = this.#result.querySelector(".km-outdated-notice");
    if (isCurrent) {
      if (notice) this.#result.replaceChildren(...result.renderVerdict(verdict, true));
    } else if (!notice) {
      // A failure's message stays, since the reader is working from it.
      if (verdict.status !== "failed") this.#result.replaceChildren();
      this.#result.prepend(result.renderOutdatedNotice());
    }
  }

  #handleEdit() {
    const previousText = this.#displayedText;
    this.#displayedText = this.#editor.text;
    this.draft.save(this.#displayedText, previousText);
    if (this.#hasPreloadedPython) return;
    this.#hasPreloadedPython = true;
    this.#startPython().catch(() => {}); // Check tries again, and reports the error.
  }

  #replaceDraft(text) {
    this.draft.replace(text);
    if (this.draft.text !== text) return;
    this.#abortController?.abort();
    this.#clearResult();
  }

  #clearResult() {
    this.#lastCheck = null;
    this.#result.replaceChildren();
    this.#player.replaceChildren();
    this.#renderVerdictValidity();
  }

  async #checkDraft() {
    this.#abortController?.abort();
    const controller = (this.#abortController = new AbortController());
    const source = this.#editor.text;
    const showNodes = (nodes) => controller.signal.aborted || this.#showResult(source, nodes);
    const showVerdict = (verdict, isFinal) => {
      if (controller.signal.aborted) return;
      // The player of a preliminary verdict stays, since the reader may be using it.
      if (!this.#lastCheck) this.#player.replaceChildren(...result.renderPlayer(verdict));
      this.#lastCheck = { source, verdict };
      this.#result.dataset.stage = isFinal ? "final" : "preliminary";
      this.draft.setStatus(verdict.status, source);
      showNodes(result.renderVerdict(verdict, isFinal));
    };
    const stopCheck = () => {
      controller.abort();
      this.#clearResult();
    };

    this.#clearResult();
    this.#result.dataset.stage = "checking";
    showNodes(result.renderChecking());
    try {
      await this.#startPython();
      showNodes(result.renderChecking());
      const verdict = await python.checkAnswer(this.draft.name, source, {
        signal: controller.signal,
        onSlow: (slowCall) => this.#lastCheck || showNodes(result.renderSlowCheck(slowCall, stopCheck)),
        onPreliminaryVerdict: (preliminary) => showVerdict(preliminary, false),
      });
      showVerdict(verdict, true);
    } catch (error) {
      showNodes(result.renderStartError(error));
    }
  }

  /** Show `nodes`, and scroll to them unless the reader has moved on since `source` was checked. */
  #showResult(source, nodes) {
    const { top, bottom } = this.#element.getBoundingClientRect();
    const isCardVisible = top < innerHeight && bottom > 0;
    this.#result.replaceChildren(...nodes);
    if (isCardVisible && source === this.#editor.text) this.#result.scrollIntoView({ block: "nearest" });
  }

  /** Start Python if necessary, and show the progress of its download. */
  async #startPython() {
    const showProgress = ({ detail }) => this.#result.replaceChildren(...result.renderDownloadProgress(detail));
    python.events.addEventListener("progress", showProgress);
    this.#result.ariaBusy = true; // A screen reader should not announce each update.
    try {
      await python.startWorker();
    } finally {
      python.events.removeEventListener("progress", showProgress);
      if (this.#result.querySelector("progress")) this.#result.replaceChildren();
      this.#result.ariaBusy = false;
    }
  }
}
