// <km-player> steps through a recording, given as `data-json` or as the property `recording`.

import { DendrogramChart, LineChart } from "./charts.js";
import { Controls } from "./controls.js";
import { createHtml, mountRoot } from "./dom.js";
import { createPointTypeLegend } from "./legend.js";
import { Listing } from "./listing.js";
import { ScatterPlot } from "./scatter-plot.js";
import { createScene } from "./scenes.js";

const MIN_PLOT_WIDTH_PIXELS = 320;

/** The scatter plot of one animation, below `title` and the frame's value if `title` is given. */
class Panel {
  constructor({ points, view }, animation, title) {
    Object.assign(this, { points, animation, title });
    this.plot = new ScatterPlot(view);
    this.valueElement = createHtml("span", {});
    const heading = [createHtml("b", {}, title), this.valueElement];
    this.element = createHtml(
      "div",
      { class: "km-plot" },
      title && createHtml("div", { class: "km-chart-heading" }, heading),
      this.plot.container,
      animation.style.coreRows && createPointTypeLegend(),
    );
  }

  /** Show step `stepIndex`, or the last step if the animation is shorter. Return the scene. */
  show(stepIndex) {
    const { frames, valueName, style } = this.animation;
    const index = Math.min(stepIndex, frames.length - 1);
    const scene = createScene(this.points, this.animation, index);
    const isAdjacent = Math.abs(index - this.index) === 1;
    this.index = index;
    this.plot.show(scene, isAdjacent && Boolean(style.hasTrails || scene.ellipseAxes));
    const description = `The ${this.points.length} points at step ${index + 1}`;
    const prefix = this.title ? `${this.title}: ` : "";
    this.plot.image.setAttribute("aria-label", prefix + description);
    this.valueElement.textContent =
      index < stepIndex
        ? `ended at step ${frames.length}`
        : scene.valueText && `${valueName}: ${scene.valueText}`;
    return scene;
  }
}

export class Player extends HTMLElement {
  #recording;

  connectedCallback() {
    if (!this.#recording && this.dataset.json) this.recording = JSON.parse(this.dataset.json);
  }

  disconnectedCallback() {
    this.controls?.pause();
  }

  get recording() {
    return this.#recording;
  }

  set recording(recording) {
    this.controls?.pause();
    this.#recording = recording;
    this.classList.add("km-widget");
    this.#buildElements(recording);
    this.seek(recording.startIndex);
  }

  seek(stepIndex) {
    this.controls.seek(stepIndex);
  }

  #buildElements(recording) {
    const { title, view, source, frames, expected, wrongIndex } = recording;
    this.panels = expected
      ? [new Panel(recording, recording, "Yours"), new Panel(recording, expected, "Expected")]
      : [new Panel(recording, recording)];
    const Chart = recording.leafOrder ? DendrogramChart : LineChart;
    this.chart = expected ? null : new Chart(recording);
    this.listing = source && new Listing(source, recording.isFolded, () => this.#updateLayout());
    this.counter = createHtml("span", { class: "km-counter" });
    this.sentence = createHtml("div", { "aria-atomic": "true" });
    this.controls = new Controls({
      lastIndex: frames.length - 1,
      wrongIndex,
      liveRegion: this.sentence,
      onStep: (stepIndex) => this.#showStep(stepIndex),
    });
    // The longest sentence sets the height, so that the layout does not shift between steps.
    const longestSentence = frames
      .map((frame) => frame.sentence)
      .reduce((longest, sentence) => (sentence.length > longest.length ? sentence : longest));
    this.root = mountRoot(
      this,
      {
        "aria-label": `${title}, step by step`,
        "data-chart": expected ? "none" : recording.leafOrder ? "dendrogram" : "line",
        tabindex: -1, // a click anywhere focuses the player, so that it receives the arrow keys
        onkeydown: (event) => this.controls.handleKeyDown(event),
      },
      createHtml("div", { class: "km-heading" }, createHtml("b", {}, title), this.counter),
      createHtml(
        "div",
        { class: "km-plots" },
        this.panels.map((panel) => panel.element),
      ),
      this.listing?.element,
      this.controls.element,
      createHtml("div", { class: "km-sentence", "data-longest": longestSentence }, this.sentence),
      this.chart?.element,
      view.note && createHtml("div", { class: "km-note" }, view.note),
    );
    // The observed element has no height, so the layout change cannot trigger the observer again.
    const widthProbe = this.root.appendChild(createHtml("div", { class: "km-width-probe" }));
    new ResizeObserver(() => this.#updateLayout()).observe(widthProbe);
  }

  /** Put the code beside the plot if its longest line fits there, and below the plot otherwise. */
  #updateLayout() {
    const { root, listing } = this;
    const isEligible = root.dataset.chart === "line" && Boolean(listing) && !listing.code.hidden;
    root.classList.toggle("km-code-beside", isEligible);
    if (this.panels[0].element.clientWidth < MIN_PLOT_WIDTH_PIXELS) {
      root.classList.remove("km-code-beside");
    }
  }

  #showStep(stepIndex) {
    const { frames, wrongIndex } = this.recording;
    const frame = frames[stepIndex];
    const [scene] = this.panels.map((panel) => panel.show(stepIndex));
    this.chart?.show(stepIndex, scene.labels);
    this.listing?.show(frame);
    const position = `Step ${stepIndex + 1} of ${frames.length}`;
    this.counter.textContent = position;
    this.controls.slider.setAttribute("aria-valuetext", `${position}: ${frame.phase}`);
    const badge =
      stepIndex === wrongIndex
        ? createHtml("b", { class: "km-phase km-wrong" }, "✗ first wrong step")
        : createHtml("b", { class: "km-phase" }, frame.phase);
    this.sentence.replaceChildren(badge, " ", frame.sentence);
  }
}
