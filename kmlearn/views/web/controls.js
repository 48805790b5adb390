// The player's buttons and slider, and its playback timer.

import { createButton, createHtml, createIcon, setEnabled } from "./dom.js";
import { clamp } from "./geometry.js";

const MAX_STEP_INTERVAL_MS = 1500;
const MIN_STEP_INTERVAL_MS = 40;
const TARGET_DURATION_MS = 20000;
const STEP_OFFSETS_BY_KEY = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  Home: -Infinity,
  End: Infinity,
};

export class Controls {
  #timer = null;

  /**
   * `onStep(stepIndex)` is called to show a step. `liveRegion` is the element that a screen
   * reader announces. Playback stops at `wrongIndex`, unless that is null.
   */
  constructor({ lastIndex, wrongIndex, liveRegion, onStep }) {
    Object.assign(this, { lastIndex, wrongIndex, liveRegion, onStep });
    this.slider = createHtml("input", {
      type: "range",
      min: 0,
      max: lastIndex,
      "aria-label": "Step",
      oninput: () => this.seek(this.slider.valueAsNumber),
    });
    this.previousButton = this.#createStepButton("previous", "Previous step", -1);
    this.nextButton = this.#createStepButton("next", "Next step", 1);
    this.playButton = createButton({
      class: "km-round km-primary",
      onclick: () => (this.#timer ? this.pause() : this.play()),
    });
    const wrongMarker = wrongIndex !== null && this.#createWrongMarker();
    this.element = createHtml(
      "div",
      { class: "km-controls" },
      this.previousButton,
      this.playButton,
      this.nextButton,
      createHtml("div", { class: "km-track" }, wrongMarker, this.slider),
    );
    this.pause();
  }

  #createStepButton(iconName, label, offset) {
    const onclick = () => this.seek(this.stepIndex + offset);
    const attributes = { class: "km-round", "aria-label": label, title: label, onclick };
    return createButton(attributes, createIcon(iconName));
  }

  #createWrongMarker() {
    const style = `--km-fraction: ${this.wrongIndex / (this.lastIndex || 1)}`;
    return createHtml("span", { class: "km-wrong-marker", style, "aria-hidden": "true" }, "✗");
  }

  /** Handle the slider's keys anywhere in the player, and hide them from a notebook's shortcuts. */
  handleKeyDown(event) {
    const offset = STEP_OFFSETS_BY_KEY[event.key];
    if (!offset || event.altKey || event.ctrlKey || event.metaKey) return;
    // Outside the controls, the vertical arrows keep scrolling the code or the page.
    const isVertical = event.key === "ArrowUp" || event.key === "ArrowDown";
    if (isVertical && !this.element.contains(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    this.seek(this.stepIndex + offset);
  }

  seek(stepIndex) {
    this.pause();
    this.#setStep(clamp(stepIndex, 0, this.lastIndex));
  }

  #setStep(stepIndex) {
    this.stepIndex = this.slider.value = stepIndex;
    this.slider.style.setProperty("--km-fraction", stepIndex / (this.lastIndex || 1));
    setEnabled(this.previousButton, stepIndex > 0);
    setEnabled(this.nextButton, stepIndex < this.lastIndex);
    this.onStep(stepIndex);
  }

  play() {
    const { lastIndex, wrongIndex } = this;
    const interval = clamp(
      TARGET_DURATION_MS / lastIndex,
      MIN_STEP_INTERVAL_MS,
      MAX_STEP_INTERVAL_MS,
    );
    const advanceStep = () => {
      this.#setStep(this.stepIndex < lastIndex ? this.stepIndex + 1 : 0);
      if (this.stepIndex === lastIndex || this.stepIndex === wrongIndex) this.pause();
    };
    this.#timer = setInterval(advanceStep, interval);
    this.#setPlayButton("pause", "Pause");
    // A screen reader cannot follow fast playback, so only the step where it stops is announced.
    this.liveRegion.setAttribute("aria-live", interval < MAX_STEP_INTERVAL_MS ? "off" : "polite");
    advanceStep();
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#setPlayButton("play", "Play");
    this.liveRegion.setAttribute("aria-live", "polite");
  }

  #setPlayButton(iconName, label) {
    this.playButton.replaceChildren(createIcon(iconName));
    this.playButton.title = label;
    this.playButton.setAttribute("aria-label", label);
  }
}
