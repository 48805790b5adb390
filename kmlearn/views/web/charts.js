// The player's second plot: a line chart of the frames' values, or the dendrogram.

import { computeTicks } from "./axes.js";
import { createHtml, createViewport } from "./dom.js";
import { clamp } from "./geometry.js";
import {
  createCircle,
  createMarkers,
  createPolylines,
  createText,
  groupIndices,
  MAX_ANNOTATIONS,
} from "./marks.js";

const MAX_LINE_MARKERS = 40;
const MAX_BOLD_LEAVES = 60;

/** The heading, grid and y axis. Subclasses define `bottomMargin` and `renderMarks`. */
class Chart {
  constructor(animation, className) {
    this.animation = animation;
    Object.assign(
      this,
      createViewport(`km-chart-area ${className}`, () => this.draw()),
    );
    this.valueElement = createHtml("b", {});
    this.element = createHtml(
      "div",
      { class: "km-chart" },
      createHtml("div", { class: "km-chart-heading" }, animation.valueName, this.valueElement),
      this.container,
    );
  }

  show(stepIndex, labels) {
    Object.assign(this, { stepIndex, labels });
    const { valueName, frames } = this.animation;
    this.valueElement.textContent = frames[stepIndex].valueText;
    this.image.setAttribute("aria-label", `${valueName} up to step ${stepIndex + 1}`);
    this.draw();
  }

  draw() {
    const { clientWidth: width, clientHeight: height } = this.container;
    if (!width || this.stepIndex === undefined) return;
    const [low, high] = this.animation.valueRange;
    const ticks = computeTicks(low, high, Math.max(low ? 3 : 2, height / 60));
    const left = 10 + 6.5 * Math.max(0, ...ticks.map(({ text }) => text.length));
    const bottom = height - this.bottomMargin;
    const toPixels = ([fraction, value]) => [
      left + 6 + fraction * (width - left - 14),
      bottom - ((value - low) / (high - low)) * (bottom - 8),
    ];
    const grid = ticks.flatMap(({ value, text }) => {
      const [, y] = toPixels([0, value]);
      const gridLine = [left, width].map((x) => [x, y]);
      return [
        createPolylines("km-grid", [gridLine]),
        createText("km-tick", [left - 6, y + 4], text, "end"),
      ];
    });
    this.image.replaceChildren(...grid, ...this.renderMarks(toPixels));
  }
}

export class LineChart extends Chart {
  bottomMargin = 8;

  constructor(animation) {
    super(animation, "km-line-chart");
  }

  renderMarks(toPixels) {
    const { frames, valueRange } = this.animation;
    const vertices = frames
      .slice(0, this.stepIndex + 1)
      .map(({ value }, index) => toPixels([index / (frames.length - 1 || 1), value]));
    const [, bottom] = toPixels([0, valueRange[0]]);
    const area = [[vertices[0][0], bottom], ...vertices, [vertices.at(-1)[0], bottom]];
    const markedVertices = frames.length <= MAX_LINE_MARKERS ? vertices : [];
    return [
      createPolylines("km-value-area", [area]),
      createPolylines("km-value-line", [vertices]),
      ...markedVertices.map((vertex) => createCircle("km-value-marker", vertex, 2.5)),
      createCircle("km-value-marker km-latest", vertices.at(-1), 4.5),
    ];
  }
}

export class DendrogramChart extends Chart {
  bottomMargin = 34;

  constructor(animation) {
    super(animation, "km-dendrogram");
  }

  renderMarks(toPixels) {
    const { frames, leafOrder } = this.animation;
    const transformVertex = ([x, height]) => toPixels([(x + 0.5) / leafOrder.length, height]);
    const className = leafOrder.length > MAX_BOLD_LEAVES ? "km-branch km-thin" : "km-branch";
    const merges = frames.slice(0, this.stepIndex + 1).filter((frame) => frame.branch);
    const mergeLabels = merges.map(({ leafRange }) => this.labels[leafOrder[leafRange[0]]]);
    const branches = groupIndices(mergeLabels).map(([label, indices]) => {
      const polylines = indices.map((index) => merges[index].branch.map(transformVertex));
      return createPolylines(className, polylines, label);
    });
    const latestBranch = (frames[this.stepIndex].branch ?? []).map(transformVertex);
    return [
      ...branches,
      createPolylines("km-branch km-latest", [latestBranch]),
      ...this.#renderLeaves(leafOrder.map((_, x) => transformVertex([x, 0]))),
    ];
  }

  #renderLeaves(positions) {
    const { leafOrder } = this.animation;
    const radius = clamp((0.3 * this.container.clientWidth) / leafOrder.length, 1.2, 4.5);
    const leafLabels = leafOrder.map((row) => this.labels[row]);
    const markers = groupIndices(leafLabels).map(([label, indices]) => {
      const belowAxis = indices.map((i) => [positions[i][0], positions[i][1] + radius + 2]);
      return createMarkers("km-point", label, belowAxis, radius);
    });
    const annotatedPositions = leafOrder.length <= MAX_ANNOTATIONS ? positions : [];
    const annotations = annotatedPositions.map(([x, y], index) =>
      createText("km-tick", [x, y + 27], leafOrder[index], "middle"),
    );
    return [...markers, ...annotations];
  }
}
