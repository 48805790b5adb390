// Defines <km-problem>, whose markup comes from kmlearn/site/pages/problems.py.

import { judgeNumbers, judgeSelection } from "./problem-answers.js";
import { readRecord, showProgress, updateRecord } from "./problem-progress.js";

const VERDICT_PREFIXES = { correct: "Correct.", incorrect: "Not quite.", incomplete: "" };
const DEFAULT_ADVICE = "Try again, or open the worked solution.";

/** Return the JSON value in `base64`, which is compressed with gzip. */
function decompressJson(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

class ProblemElement extends HTMLElement {
  #name;
  #instances; // A promise of each instance's HTML, created on first use.
  #index = 0;
  #hasSeenSolution = false;

  connectedCallback() {
    this.#name = this.closest("[data-problem]").dataset.problem;
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#checkAnswers();
    });
    this.addEventListener("input", ({ target }) => showResult(target.closest("fieldset"), {}));
    this.addEventListener("click", ({ target }) => target.name === "another" && this.#showNext());
    // "toggle" does not bubble, so it is captured.
    this.addEventListener("toggle", ({ target }) => (this.#hasSeenSolution ||= target.open), true);
    const { index } = readRecord(this.#name);
    if (index) this.#showInstance(index);
  }

  async #showInstance(index) {
    this.#index = index % this.dataset.count;
    this.#instances ??= decompressJson(this.dataset.instances);
    const instances = await this.#instances;
    this.innerHTML = instances[this.#index];
    this.#hasSeenSolution = false;
  }

  async #showNext() {
    await this.#showInstance(this.#index + 1);
    updateRecord(this.#name, { index: this.#index });
    this.querySelector(".km-statement").focus({ preventScroll: true });
    const section = this.closest("[data-problem]");
    if (section.getBoundingClientRect().top < parseFloat(getComputedStyle(section).scrollMarginTop)) {
      section.scrollIntoView();
    }
  }

  #checkAnswers() {
    const fieldsets = [...this.querySelectorAll("fieldset")];
    const hasAnswer = (fieldset) =>
      [...fieldset.elements].some((input) => (input.type === "text" ? input.value.trim() : input.checked));
    // A reader may check one part at a time, so the blank parts get no verdict.
    const answered = fieldsets.filter(hasAnswer);
    for (const fieldset of answered.length ? answered : fieldsets.slice(0, 1)) {
      showResult(fieldset, judgeQuestion(fieldset, Number(this.dataset.tolerance)));
    }
    const unsolved = fieldsets.find((fieldset) => fieldset.dataset.verdict !== "correct");
    if (!unsolved) this.#finishInstance();
    else if (hasAnswer(unsolved)) unsolved.scrollIntoView({ block: "nearest" });
    else unsolved.elements[0].focus();
  }

  /** Open the solution. The instance counts as solved unless the reader opened it first. */
  #finishInstance() {
    const { solved } = readRecord(this.#name);
    if (!this.#hasSeenSolution && !solved.includes(this.#index)) {
      updateRecord(this.#name, { solved: [...solved, this.#index] });
    }
    this.querySelector("details").open = true;
  }
}

function judgeQuestion(fieldset, tolerance) {
  const key = JSON.parse(fieldset.dataset.key);
  const inputs = [...fieldset.elements];
  if (inputs[0].type === "text") return judgeNumbers(inputs.map((input) => input.value), key, tolerance);
  return judgeSelection([...inputs.keys()].filter((index) => inputs[index].checked), key);
}

/** Show a result of `judgeQuestion` in `fieldset`. An empty result clears the verdict. */
function showResult(fieldset, { verdict = "", message = "", invalidIndices = [] }) {
  fieldset.dataset.verdict = verdict;
  const advice = message || (verdict === "incorrect" ? DEFAULT_ADVICE : "");
  fieldset.querySelector(".km-verdict").textContent = `${VERDICT_PREFIXES[verdict] ?? ""} ${advice}`.trim();
  for (const [index, input] of [...fieldset.elements].entries()) {
    if (invalidIndices.includes(index)) input.setAttribute("aria-invalid", "true");
    else input.removeAttribute("aria-invalid");
  }
}

customElements.define("km-problem", ProblemElement);
showProgress();
// Another tab sends "storage". A page that the Back button restores has missed those events.
for (const type of ["storage", "pageshow"]) addEventListener(type, showProgress);
