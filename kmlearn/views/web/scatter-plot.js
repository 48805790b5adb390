// The scatter plot of the player and the playground. It draws a scene: `points`, `labels` and
// `centers`, with any of the fields of Frame and Style in frames/frame.py, in camel case.

import { Axes } from "./axes.js";
import { createSvg, createViewport } from "./dom.js";
import { clamp, interpolate } from "./geometry.js";
import { LAYERS } from "./layers.js";
import { groupIndices } from "./marks.js";

const TRANSITION_MS = 420;

/** Interpolate between two arrays of coordinates of any depth. Null stands for an absent entry. */
function interpolateNested(from, to, fraction) {
  if (!from || !to) return to;
  if (typeof to[0] === "number") return interpolate(from, to, fraction);
  return to.map((element, index) => interpolateNested(from[index], element, fraction));
}

export class ScatterPlot {
  #animationRequest;

  constructor(view) {
    this.view = view;
    Object.assign(
      this,
      createViewport(`km-scatter km-scatter-${view.kind}`, () => this.draw()),
    );
  }

  /** Show `scene`. If `isAnimated`, centres and ellipses move there from the previous scene. */
  show(scene, isAnimated = false) {
    const previous = this.scene;
    cancelAnimationFrame(this.#animationRequest);
    if (!isAnimated || matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.scene = scene;
      this.draw();
      return;
    }
    const startTime = performance.now();
    const advanceTransition = () => {
      const progress = Math.min((performance.now() - startTime) / TRANSITION_MS, 1);
      const fraction = progress * progress * (3 - 2 * progress);
      this.scene = { ...scene };
      for (const field of ["centers", "ellipseAxes"]) {
        this.scene[field] = interpolateNested(previous[field], scene[field], fraction);
      }
      this.draw();
      if (progress < 1) this.#animationRequest = requestAnimationFrame(advanceTransition);
    };
    advanceTransition();
  }

  draw() {
    const { scene, view, container } = this;
    if (!scene || !container.clientWidth) return;
    const axes = (this.axes = new Axes(container, view));
    const pointPixels = scene.points.map(axes.toPixels);
    const zoom = Math.sqrt(axes.size[0] / 340);
    const context = {
      scene,
      axes,
      isOneDimensional: view.kind === "line",
      pointPixels,
      getPixels: (rows) => rows.map((row) => pointPixels[row]),
      clusterRows: groupIndices(scene.labels),
      centerPixels: scene.centers.flatMap((center, label) =>
        center ? [[label, axes.toPixels(center)]] : [],
      ),
      pointRadius: clamp((11 * zoom) / pointPixels.length ** 0.25, 1.4, 5.5),
      centerRadius: clamp(19 / Math.sqrt(scene.centers.length), 5.5, 9),
    };
    const layers = LAYERS.map((renderLayer) => createSvg("g", {}, renderLayer(context)));
    this.image.replaceChildren(...axes.render(layers));
  }
}
