// The legend of DBSCAN's point types.

import { NOISE_PATH } from "virtual:palette";
import { createHtml, createSvg } from "./dom.js";
import { createMarkers, UNASSIGNED } from "./marks.js";

const ENTRIES = [
  { text: "core", variant: "solid", label: 0 },
  { text: "border", variant: "hollow", label: 0 },
  { text: "not yet reached", variant: "solid", label: UNASSIGNED },
  { text: "noise", variant: "noise", label: UNASSIGNED, path: NOISE_PATH },
];

export function createPointTypeLegend() {
  const entries = ENTRIES.map(({ text, variant, label, path }) => {
    const marker = createMarkers(`km-point km-${variant}`, label, [[6, 6]], 4, { path });
    const swatch = createSvg("svg", { viewBox: "0 0 12 12", "aria-hidden": "true" }, marker);
    return createHtml("span", {}, swatch, text);
  });
  return createHtml("div", { class: "km-legend" }, entries);
}
