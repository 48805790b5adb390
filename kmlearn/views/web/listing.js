// The source pane: syntax-highlighted Python, with the lines that the current step executed.

import { copyText, createButton, createHtml, createIcon } from "./dom.js";

const SCROLL_MARGIN_PIXELS = 20;
const COPY_FEEDBACK_MS = 1500;
const KEYWORDS =
  "and as assert break class continue def elif else False for from if import in is lambda None " +
  "not or pass raise return True while with yield";
const TOKEN_PATTERN = new RegExp(
  [
    "(?<comment>#.*)",
    "(?<string>\"[^\"]*\"|'[^']*')",
    `(?<keyword>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
    "(?<call>\\w+(?=\\())",
    "(?<plain>\\w+|.)",
  ].join("|"),
  "gu",
);

function highlightSyntax(code) {
  return [...code.matchAll(TOKEN_PATTERN)].map(({ 0: text, groups }) => {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    return kind === "plain" ? text : createHtml("span", { class: `km-token-${kind}` }, text);
  });
}

function createLine([lineNumber, text]) {
  const code = text.trimStart();
  const indentation = text.slice(0, text.length - code.length);
  return createHtml(
    "div",
    { class: "km-code-line", "data-line": lineNumber, style: `--km-indent: ${indentation.length}` },
    createHtml("span", { class: "km-indent" }, indentation),
    highlightSyntax(code),
  );
}

export class Listing {
  /** `onToggle` is called after the reader folds or unfolds the code. */
  constructor({ filename, lines, standaloneCode }, isFolded, onToggle) {
    this.lines = lines.map(createLine);
    const attributes = { class: "km-code", tabindex: 0, role: "group", "aria-label": filename };
    this.code = createHtml("div", attributes, this.lines);
    this.spoilerWarning = createHtml("span", { class: "km-spoiler" }, "Try the exercise first");
    const toggleCode = () => {
      this.#setFolded(!this.code.hidden);
      onToggle();
    };
    this.toggleButton = createButton(
      { class: "km-source-toggle", onclick: toggleCode },
      createIcon("next"),
      createHtml("span", { class: "km-filename" }, filename),
      isFolded && this.spoilerWarning,
    );
    this.copyButton = createButton(
      {
        class: "km-copy",
        title: "Copy the code",
        onclick: () => this.#copyCode(standaloneCode),
      },
      "Copy",
    );
    this.element = createHtml(
      "div",
      { class: "km-source" },
      createHtml("div", { class: "km-source-header" }, this.toggleButton, this.copyButton),
      this.code,
    );
    this.#setFolded(isFolded);
    new ResizeObserver(() => this.#scrollToCurrentLine()).observe(this.code);
  }

  #setFolded(isFolded) {
    this.code.hidden = this.copyButton.hidden = isFolded;
    this.spoilerWarning.hidden = !isFolded;
    this.toggleButton.setAttribute("aria-expanded", !isFolded);
  }

  #copyCode(code) {
    this.copyButton.textContent = copyText(code) ? "Copied" : "Copy failed";
    setTimeout(() => (this.copyButton.textContent = "Copy"), COPY_FEEDBACK_MS);
  }

  /** Highlight `currentLines`, which produced the step, and tint `executedLines`. */
  show({ currentLines = [], executedLines = [] }) {
    for (const line of this.lines) {
      const lineNumber = Number(line.dataset.line);
      line.classList.toggle("km-executed", executedLines.includes(lineNumber));
      line.setAttribute("aria-current", currentLines.includes(lineNumber) && "step");
    }
    this.#scrollToCurrentLine();
  }

  /** Scroll the pane, but not the page, to the current lines and the executed ones above them. */
  #scrollToCurrentLine() {
    const currentLines = [...this.code.querySelectorAll("[aria-current=step]")];
    if (!currentLines.length) return;
    const { clientHeight, scrollTop } = this.code;
    const firstExecuted = this.code.querySelector(".km-executed, [aria-current=step]");
    const bottom = currentLines.at(-1).offsetTop + currentLines.at(-1).offsetHeight;
    const preferredTop = Math.min(scrollTop, firstExecuted.offsetTop - SCROLL_MARGIN_PIXELS);
    const minimumTop = bottom + SCROLL_MARGIN_PIXELS - clientHeight;
    this.code.scrollTop = Math.min(Math.max(preferredTop, minimumTop), currentLines[0].offsetTop);
  }
}
