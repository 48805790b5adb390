// Models one exercise's stored text, its earlier versions and its status.

import { hasUnsavedText, readValue, requestPersistence, writeValue } from "./storage.js";

export class Draft {
  /** `stub` is the current stub of exercise `name`, or null on a page without its card. */
  constructor(name, stub = null) {
    this.name = name;
    this.stub = stub;
  }

  /** The stored text, or null if there is none or it is an unedited stub. */
  get editedText() {
    const text = readValue("draft", this.name);
    return text === readValue("stub", this.name) ? null : text;
  }

  get text() {
    return this.editedText ?? this.stub;
  }

  get earlierVersions() {
    return JSON.parse(readValue("earlier", this.name) ?? "[]");
  }

  get isSaved() {
    return !hasUnsavedText(this.name);
  }

  get isDownloaded() {
    return [null, readValue("downloaded", this.name)].includes(this.editedText);
  }

  /** Whether the exercise's wording has changed since this draft was begun. */
  get hasOutdatedStub() {
    return this.text !== this.stub && (readValue("stub", this.name) ?? this.stub) !== this.stub;
  }

  /** The last check's status if it was of the current text, and otherwise "unchecked". */
  get status() {
    const text = this.editedText;
    if (text === null) return "todo";
    const isChecked = (readValue("checked", this.name) ?? text) === text;
    return (isChecked && readValue("status", this.name)) || "unchecked";
  }

  /** Store `status` as the result of checking `source`. */
  setStatus(status, source) {
    writeValue("checked", this.name, source);
    writeValue("status", this.name, status);
  }

  markDownloaded() {
    writeValue("downloaded", this.name, this.editedText ?? "");
  }

  addEarlierVersion(text) {
    const otherVersions = this.earlierVersions.filter((version) => version !== text);
    writeValue("earlier", this.name, JSON.stringify([...otherVersions, text]));
  }

  /** Store `text`, the result of editing `previousText`. */
  save(text, previousText) {
    const storedText = this.editedText;
    // A suspended tab receives no "storage" events, so it may overwrite another tab's text.
    if (storedText !== null && storedText !== previousText) this.addEarlierVersion(storedText);
    if (readValue("checked", this.name) === null) writeValue("checked", this.name, storedText ?? "");
    writeValue("draft", this.name, text);
    if (this.stub !== null && [previousText, text].includes(this.stub)) {
      writeValue("stub", this.name, this.stub);
    }
    requestPersistence();
  }

  /** Replace the draft with `text`, unless the draft cannot be stored as an earlier version. */
  replace(text) {
    const storedText = this.editedText;
    if (storedText !== null && storedText !== text) {
      this.addEarlierVersion(storedText);
      if (!this.isSaved) return;
    }
    this.save(text, this.text);
  }
}
