// Provides a text area that is replaced by CodeMirror on first use, so reading downloads no editor.

import { createElement } from "./dom.js";

export class Editor {
  #textArea;
  #codeMirror = null;
  #onChange;

  /** `onChange` is called after each edit by the reader. */
  constructor(label, text, onChange) {
    this.#onChange = onChange;
    this.#textArea = createElement("textarea", {
      ariaLabel: label,
      autocapitalize: "off",
      spellcheck: false,
      oninput: onChange,
    });
    this.text = text;
    this.element = createElement("div", { className: "km-editor" }, this.#textArea);
    for (const type of ["focusin", "pointerenter"]) {
      this.element.addEventListener(type, () => this.#loadCodeMirror(), { once: true });
    }
  }

  get text() {
    return this.#codeMirror?.getText() ?? this.#textArea.value;
  }

  set text(text) {
    if (text === this.text) return;
    this.#codeMirror?.setText(text);
    Object.assign(this.#textArea, { value: text, rows: text.split("\n").length });
  }

  /** Mark the lines with `lineNumbers`, which count from 1, until the next edit. */
  async markLines(lineNumbers) {
    const text = this.text;
    if (lineNumbers.length) await this.#loadCodeMirror();
    if (text === this.text) this.#codeMirror?.markLines(lineNumbers);
  }

  async #loadCodeMirror() {
    // If CodeMirror cannot be fetched, the text area remains in use.
    const module = await import("./codemirror.js").catch(() => null);
    if (!module || this.#codeMirror) return;
    const textArea = this.#textArea;
    this.#codeMirror = module.createEditor({
      text: textArea.value,
      selection: { anchor: textArea.selectionStart, head: textArea.selectionEnd },
      attributes: { "aria-label": textArea.ariaLabel, tabindex: "0" },
      onChange: this.#onChange,
    });
    textArea.after(this.#codeMirror.element);
    if (document.activeElement === textArea) this.#codeMirror.focus();
    textArea.remove();
  }
}
