// SVG marks. All positions are in pixels.

import { COLORS, GREY, MARKER_PATHS } from "virtual:palette";
import { createSvg } from "./dom.js";
import { computeDistance, interpolate } from "./geometry.js";

export const UNASSIGNED = -1;
export const MAX_ANNOTATIONS = 16;
const ARROWHEAD_LENGTH = 8;

export const getColor = (label) => (label < 0 ? GREY : COLORS[label % COLORS.length]);
const getMarkerPath = (label) => MARKER_PATHS[Math.max(label, 0) % MARKER_PATHS.length];

/** Create one path with a marker at each of `positions`, by default that of cluster `label`. */
export function createMarkers(className, label, positions, radius, overrides = {}) {
  const { color = getColor(label), path = getMarkerPath(label) } = overrides;
  const formatMove = ([x, y]) => `M${(x / radius).toFixed(2)} ${(y / radius).toFixed(2)}`;
  return createSvg("path", {
    class: className,
    d: positions.map((position) => formatMove(position) + path).join(""),
    transform: `scale(${radius})`,
    fill: color,
    style: `--km-cluster: ${color}`,
  });
}

/** Create one path of `polylines`. The rule for `className` decides how the colour is used. */
export function createPolylines(className, polylines, label = UNASSIGNED) {
  const formatVertex = ([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const d = polylines
    .filter((vertices) => vertices.length)
    .map((vertices) => `M${vertices.map(formatVertex).join("L")}`)
    .join("");
  return createSvg("path", { class: className, d, style: `--km-cluster: ${getColor(label)}` });
}

export function createCircle(className, [cx, cy], radius) {
  return createSvg("circle", { class: className, cx, cy, r: radius });
}

export function createText(className, [x, y], text, anchor = "start") {
  return createSvg("text", { class: className, x, y, "text-anchor": anchor }, String(text));
}

/** Create an arrow that is shortened by `margin` at both ends, or null if too little is left. */
export function createArrow(from, to, margin) {
  const length = computeDistance(from, to);
  if (length < 2 * margin + 6) return null;
  const tail = interpolate(from, to, margin / length);
  const tip = interpolate(to, from, margin / length);
  const reverseAngle = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const getHeadVertex = (rotation) => [
    tip[0] + ARROWHEAD_LENGTH * Math.cos(reverseAngle + rotation),
    tip[1] + ARROWHEAD_LENGTH * Math.sin(reverseAngle + rotation),
  ];
  return createPolylines("km-arrow", [
    [tail, tip],
    [getHeadVertex(0.5), tip, getHeadVertex(-0.5)],
  ]);
}

/** Return [value, indices] for each distinct element of `values`. */
export function groupIndices(values) {
  return [...Map.groupBy(values.keys(), (index) => values[index])];
}
