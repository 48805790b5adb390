// <km-playground>: the reader drags the centres, and can run Lloyd's algorithm from there.

import { createButton, createHtml, mountRoot, setEnabled } from "./dom.js";
import { Handles } from "./handles.js";
import { argmax, assignPoints, computeFinalCost, hasConverged, updateCenters } from "./lloyd.js";
import { ScatterPlot } from "./scatter-plot.js";

const ITERATION_INTERVAL_MS = 800;
const RELATIVE_COST_TOLERANCE = 0.005;

function formatCost(cost) {
  const options = cost < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 };
  return cost.toLocaleString("en", options);
}

function describeCostRatio(cost, targetCost) {
  const excess = cost / targetCost - 1;
  const percentage = Math.round(100 * Math.abs(excess));
  if (!(Math.abs(excess) >= RELATIVE_COST_TOLERANCE)) return "The two costs are level.";
  if (excess < 0) return `The cost is ${percentage}% below the one to beat. Well done.`;
  if (excess < 1) return `The cost is ${percentage}% above the one to beat.`;
  return targetCost ? `The cost is ${(cost / targetCost).toFixed(1)} times the one to beat.` : "";
}

/** Create a labelled bar. Its `show(cost, maximum)` sets the value. */
function createMeter(label, className) {
  const value = createHtml("b", {});
  const bar = createHtml("div", { class: `km-meter-bar ${className}` });
  return {
    element: createHtml("div", { class: "km-meter" }, createHtml("span", {}, label), value, bar),
    show(cost, maximum) {
      value.textContent = formatCost(cost);
      bar.style.setProperty("--km-fraction", cost / (maximum || 1));
    },
  };
}

function createActionButton(text, action, attributes = {}) {
  const onclick = () => button.getAttribute("aria-disabled") !== "true" && action();
  const button = createButton({ onclick, ...attributes }, text);
  return button;
}

export class Playground extends HTMLElement {
  #timer = null;

  connectedCallback() {
    if (this.config) return;
    this.config = JSON.parse(this.dataset.json);
    this.#buildElements(this.config);
    this.#reset();
  }

  disconnectedCallback() {
    this.#pause();
  }

  #buildElements({ title, view, terms }) {
    this.plot = new ScatterPlot(view);
    this.handles = new Handles(this.plot, terms.center, {
      onMove: (label, position) => this.#moveCenter(label, position),
      onTap: (position) => this.#addPoint(position),
    });
    this.currentMeter = createMeter("Cost now", "km-current-cost");
    this.targetMeter = createMeter("Cost to beat", "km-target-cost");
    this.status = createHtml("div", { class: "km-status", role: "status" });
    const meters = [this.currentMeter.element, this.targetMeter.element];
    const instructions =
      `Tap the ${terms.background} to add a ${terms.point}. The cost to beat is where ` +
      `the algorithm ends if it starts with the ${terms.center}s as they first stood.`;
    mountRoot(
      this,
      { "aria-label": title },
      createHtml("div", { class: "km-heading" }, createHtml("b", {}, title)),
      this.plot.container,
      createHtml(
        "div",
        { class: "km-sidebar" },
        createHtml("div", { class: "km-meters" }, meters),
        this.#createButtons(terms),
        this.status,
      ),
      createHtml("div", { class: "km-note" }, instructions),
    );
  }

  #createButtons({ center, point }) {
    const togglePlayback = () => (this.#timer ? this.#pause() : this.#play());
    const runSingleIteration = () => {
      this.#pause();
      this.runIteration();
    };
    this.runButton = createActionButton("Run", togglePlayback, { class: "km-primary" });
    this.addCenterButton = createActionButton(`+ ${center}`, () => this.#addCenter(), {
      "aria-label": `Add a ${center}`,
    });
    this.removeCenterButton = createActionButton(`− ${center}`, () => this.#removeCenter(), {
      "aria-label": `Remove a ${center}`,
    });
    return createHtml(
      "div",
      { class: "km-buttons" },
      this.runButton,
      createActionButton("Step", runSingleIteration),
      createActionButton("Reset", () => this.#reset()),
      this.addCenterButton,
      this.removeCenterButton,
      createActionButton(`+ ${point}`, () => this.#addPoint(this.#getRandomPosition()), {
        "aria-label": `Add a ${point}`,
      }),
    );
  }

  #reset() {
    this.points = this.config.points;
    this.initialCenters = this.centers = this.config.centers;
    this.#updateTargetCost();
    this.#render(`Drag a ${this.config.terms.center} to lower the cost.`);
  }

  /** Recompute `targetCost` after a change to the points or to the number of centres. */
  #updateTargetCost() {
    this.targetCost = computeFinalCost(this.points, this.initialCenters);
    const distinctPointCount = new Set(this.points.map(String)).size;
    const maxCenters = Math.min(this.config.maxCenters, distinctPointCount);
    setEnabled(this.addCenterButton, this.centers.length < maxCenters);
    setEnabled(this.removeCenterButton, this.centers.length > 1);
    this.#cancelRun();
  }

  #cancelRun() {
    this.#pause();
    this.history = [];
    this.#render("");
  }

  #moveCenter(label, position) {
    this.centers = this.centers.with(label, position);
    this.#cancelRun();
  }

  #getRandomPosition() {
    const [low, high] = this.config.view.bounds;
    return low.map((value, axis) => value + (0.05 + 0.9 * Math.random()) * (high[axis] - value));
  }

  #addPoint(position) {
    const { maxPoints, terms } = this.config;
    if (this.points.length >= maxPoints) {
      this.#render(`The limit is ${maxPoints.toLocaleString("en")} ${terms.points}.`);
      return;
    }
    this.points = [...this.points, position];
    this.#updateTargetCost();
  }

  #addCenter() {
    const position = this.points[argmax(assignPoints(this.points, this.centers).costs)];
    this.centers = [...this.centers, position];
    this.initialCenters = [...this.initialCenters, position];
    this.#updateTargetCost();
  }

  #removeCenter() {
    this.centers = this.centers.slice(0, -1);
    this.initialCenters = this.initialCenters.slice(0, -1);
    this.#updateTargetCost();
  }

  runIteration() {
    const { points, config } = this;
    const { labels } = assignPoints(points, this.centers);
    const hasEmptyCluster = new Set(labels).size < this.centers.length;
    let message = hasEmptyCluster ? config.terms.refill : config.terms.update;
    if (!hasConverged(points, this.centers)) {
      this.history.push(this.centers);
      this.centers = updateCenters(points, this.centers);
    }
    if (hasConverged(points, this.centers)) {
      message = config.terms.convergence;
      this.#pause();
    }
    this.#render(message, true);
  }

  #play() {
    this.#timer = setInterval(() => this.runIteration(), ITERATION_INTERVAL_MS);
    this.runButton.textContent = "Pause";
    this.runIteration();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.runButton.textContent = "Run";
  }

  #render(message, isAnimated = false) {
    const { points, centers, targetCost } = this;
    const { terms } = this.config;
    const { labels, totalCost } = assignPoints(points, centers);
    const trails = centers.map((_, label) => this.history.map((earlier) => earlier[label]));
    this.plot.show(
      { points, labels, centers, trails, voronoiMetric: "euclidean", hasSpokes: true },
      isAnimated,
    );
    this.plot.image.setAttribute(
      "aria-label",
      `${points.length} ${terms.points}, each joined to the nearest ${terms.center}`,
    );
    this.handles.show(centers);
    const meterMaximum = Math.max(totalCost, 2 * targetCost);
    this.currentMeter.show(totalCost, meterMaximum);
    this.targetMeter.show(targetCost, meterMaximum);
    this.status.textContent = `${message} ${describeCostRatio(totalCost, targetCost)}`.trim();
  }
}
