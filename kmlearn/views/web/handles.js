// Pointer and keyboard input on the playground's plot: a drag handle for each centre, and taps.

import { createButton } from "./dom.js";
import { clamp, computeDistance } from "./geometry.js";
import { argmin } from "./lloyd.js";

const DIRECTIONS_BY_KEY = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const KEY_STEP_PIXELS = 6;
const SHIFT_KEY_FACTOR = 5;
const EDGE_MARGIN_PIXELS = 10;
const MAX_TAP_MOVEMENT_PIXELS = 6;

export class Handles {
  #buttons = [];
  #centers = [];
  #drag = null;
  #tapOrigin = null;

  /** `onMove(label, position)` and `onTap(position)` receive data coordinates. */
  constructor(plot, centerNoun, { onMove, onTap }) {
    Object.assign(this, { plot, centerNoun, onMove, onTap });
    plot.container.addEventListener("pointerdown", (event) => this.#handlePointerDown(event));
    plot.container.addEventListener("pointermove", (event) => this.#handlePointerMove(event));
    plot.container.addEventListener("click", (event) => this.#handleClick(event));
    new ResizeObserver(() => this.show(this.#centers)).observe(plot.container);
  }

  show(centers) {
    this.#centers = centers;
    if (!this.plot.axes) return;
    while (this.#buttons.length > centers.length) this.#buttons.pop().remove();
    centers.map(this.plot.axes.toPixels).forEach(([x, y], label) => {
      this.#buttons[label] ??= this.plot.container.appendChild(this.#createHandle(label));
      Object.assign(this.#buttons[label].style, { left: `${x}px`, top: `${y}px` });
    });
  }

  #createHandle(label) {
    return createButton({
      class: "km-handle",
      "aria-label": `${this.centerNoun} ${label}: move it with the arrow keys`,
      onkeydown: (event) => this.#handleKeyDown(event, label),
      onmousedown: (event) => event.preventDefault(), // pointerdown has already set the focus
    });
  }

  #getPointerPixels({ clientX, clientY }) {
    const { left, top } = this.plot.container.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #handlePointerDown(event) {
    const pointer = this.#getPointerPixels(event);
    const isOnHandle = this.#buttons.includes(event.target);
    this.#tapOrigin = isOnHandle ? null : pointer;
    if (!isOnHandle) return;
    // Handles can overlap, so the nearest centre is dragged, whichever handle is on top.
    const centerPixels = this.#centers.map(this.plot.axes.toPixels);
    const label = argmin(centerPixels.map((center) => computeDistance(center, pointer)));
    const offset = centerPixels[label].map((value, axis) => value - pointer[axis]);
    this.#drag = { label, offset };
    this.#buttons[label].setPointerCapture(event.pointerId);
    this.#buttons[label].focus({ preventScroll: true, focusVisible: false });
  }

  #handlePointerMove(event) {
    const pointer = this.#getPointerPixels(event);
    if (this.#tapOrigin && computeDistance(this.#tapOrigin, pointer) > MAX_TAP_MOVEMENT_PIXELS) {
      this.#tapOrigin = null;
    }
    const { label, offset } = this.#drag ?? {};
    if (!this.#buttons[label]?.hasPointerCapture(event.pointerId)) return;
    this.#moveCenter(label, [pointer[0] + offset[0], pointer[1] + offset[1]]);
  }

  /** A drag that misses every handle also ends in a click event, but is not a tap. */
  #handleClick(event) {
    if (!this.#tapOrigin || this.#buttons.includes(event.target)) return;
    const position = this.plot.axes.toData(this.#tapOrigin);
    const [low, high] = this.plot.axes.visibleBounds;
    if (position.every((value, axis) => low[axis] < value && value < high[axis])) {
      this.onTap(position);
    }
  }

  #handleKeyDown(event, label) {
    const direction = DIRECTIONS_BY_KEY[event.key];
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation();
    const distance = KEY_STEP_PIXELS * (event.shiftKey ? SHIFT_KEY_FACTOR : 1);
    const [x, y] = this.plot.axes.toPixels(this.#centers[label]);
    this.#moveCenter(label, [x + distance * direction[0], y + distance * direction[1]]);
  }

  #moveCenter(label, [x, y]) {
    const { left, size, toData } = this.plot.axes;
    const clampedPixels = [
      clamp(x, left + EDGE_MARGIN_PIXELS, left + size[0] - EDGE_MARGIN_PIXELS),
      clamp(y, EDGE_MARGIN_PIXELS, size[1] - EDGE_MARGIN_PIXELS),
    ];
    this.onMove(label, toData(clampedPixels));
  }
}
