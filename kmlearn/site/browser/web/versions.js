// Lists a draft's earlier versions. Selecting one previews it, and only the button restores it.

import { createButton, createElement } from "./dom.js";

export class VersionPicker {
  #versions = null;
  #select = createElement("select", { ariaLabel: "Earlier versions" });
  #code = createElement("pre");

  /** `onRestore` is called with the text of the version to restore. */
  constructor(onRestore) {
    const restoreButton = createButton("Restore this version", () => {
      const text = this.#select.value;
      this.#select.selectedIndex = 0;
      this.#renderPreview();
      onRestore(text);
    });
    this.select = this.#select;
    this.preview = createElement("div", { className: "km-version-preview" }, restoreButton, this.#code);
    this.#select.onchange = () => this.#renderPreview();
  }

  /** Offer `versions`, which are ordered oldest first. */
  setVersions(versions) {
    if (JSON.stringify(versions) === JSON.stringify(this.#versions)) return;
    this.#versions = versions;
    const formatLabel = (index) => (index ? `${index + 1} versions ago` : "The version before this");
    this.#select.replaceChildren(
      new Option("Earlier versions…"),
      ...versions.toReversed().map((text, index) => new Option(formatLabel(index), text)),
    );
    this.#select.hidden = versions.length === 0;
    this.#renderPreview();
  }

  #renderPreview() {
    this.preview.hidden = this.#select.selectedIndex < 1;
    this.#code.textContent = this.preview.hidden ? "" : this.#select.value;
  }
}
