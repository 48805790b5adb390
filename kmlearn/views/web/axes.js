// The transform between data coordinates and pixels, with its ticks and axis titles.

import { createSvg } from "./dom.js";
import { interpolate } from "./geometry.js";
import { createText } from "./marks.js";

const Y_TICK_COUNT = 5;

/** Compute about `count` round values from `low` to `high`, each with its text. */
export function computeTicks(low, high, count) {
  const idealInterval = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(idealInterval));
  const interval = power * [1, 2, 5, 10].find((factor) => factor * power >= 0.75 * idealInterval);
  const first = Math.ceil(low / interval);
  return Array.from({ length: Math.floor(high / interval) - first + 1 }, (_, index) => {
    const value = (first + index) * interval + 0; // adding 0 turns -0 into 0
    return { value, text: formatTick(value) };
  });
}

function formatTick(value) {
  const magnitude = Math.abs(value);
  const isExtreme = magnitude >= 1e15 || (magnitude > 0 && magnitude < 1e-4);
  const notation = isExtreme ? "scientific" : magnitude >= 1e4 ? "compact" : "standard";
  return value.toLocaleString("en", { notation, maximumSignificantDigits: 12 }).replace("-", "−");
}

export class Axes {
  /** Fit `bounds` into `container`. Without `titles`, no ticks are drawn. */
  constructor(container, { bounds: [low, high], titles, kind }) {
    const { clientWidth: width, clientHeight: height } = container;
    const yTicks = computeTicks(low[1], high[1], Y_TICK_COUNT);
    this.titles = titles;
    this.left = titles?.[1] ? 32 + 6 * Math.max(...yTicks.map(({ text }) => text.length)) : 0;
    this.bottom = height - (titles ? 36 : 0);
    this.size = [width - this.left, this.bottom];

    const scales = this.size.map((pixels, axis) => pixels / (high[axis] - low[axis]));
    this.scales = kind === "equal" ? scales.map(() => Math.min(...scales)) : scales;
    this.midpoint = interpolate(low, high, 0.5);
    this.visibleBounds = [this.toData([this.left, this.bottom]), this.toData([width, 0])];
  }

  toPixels = ([x, y]) => [
    this.left + this.size[0] / 2 + (x - this.midpoint[0]) * this.scales[0],
    this.size[1] / 2 - (y - this.midpoint[1]) * this.scales[1],
  ];

  toData = ([x, y]) => [
    this.midpoint[0] + (x - this.left - this.size[0] / 2) / this.scales[0],
    this.midpoint[1] - (y - this.size[1] / 2) / this.scales[1],
  ];

  /** Return the background, `layers` clipped to it, and both axes. */
  render(layers) {
    const [width, height] = this.size;
    const area = { x: this.left, y: 0, width, height };
    return [
      createSvg("rect", { class: "km-plot-background", ...area }),
      createSvg("svg", { ...area, viewBox: Object.values(area).join(" ") }, layers),
      ...(this.titles ? this.#renderXAxis() : []),
      ...(this.titles?.[1] ? this.#renderYAxis() : []),
    ];
  }

  #renderXAxis() {
    const [[low], [high]] = this.visibleBounds;
    const right = this.left + this.size[0];
    const ticks = computeTicks(low, high, Math.max(3, this.size[0] / 80));
    const labels = ticks.flatMap(({ value, text }) => {
      const [x] = this.toPixels([value, 0]);
      const isInside = x > 3.5 * text.length && x < right - 3.5 * text.length;
      return isInside ? [createText("km-tick", [x, this.bottom + 15], text, "middle")] : [];
    });
    const titlePosition = [this.left + this.size[0] / 2, this.bottom + 31];
    return [...labels, createText("km-axis-title", titlePosition, this.titles[0], "middle")];
  }

  #renderYAxis() {
    const [[, low], [, high]] = this.visibleBounds;
    const ticks = computeTicks(low, high, Math.min(Y_TICK_COUNT, this.size[1] / 32));
    const labels = ticks.flatMap(({ value, text }) => {
      const [, y] = this.toPixels([0, value]);
      return y > 6 ? [createText("km-tick", [this.left - 6, y + 4], text, "end")] : [];
    });
    const title = createText("km-axis-title", [-this.bottom / 2, 11], this.titles[1], "middle");
    title.setAttribute("transform", "rotate(-90)");
    return [...labels, title];
  }
}
