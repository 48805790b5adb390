// The scatter plot's layer of text: row indices, centre indices or probabilities.

import { computeSquaredDistance } from "./geometry.js";
import { createText, MAX_ANNOTATIONS } from "./marks.js";

/** Multiples of 45°, in order of preference. */
const CANDIDATE_ANGLES = [7, 5, 1, 3, 6, 2, 0, 4].map((octant) => (octant * Math.PI) / 4);

function formatPercentage(fraction) {
  return fraction > 0 && fraction < 0.005 ? "<1%" : `${Math.round(100 * fraction)}%`;
}

/** Find a position about `offset` from [x, y], inside `axes` and clear of `obstacles`. */
function findTextPosition([x, y], offset, obstacles, { left, size: [width, height] }) {
  const candidates = [offset, 1.5 * offset].flatMap((radius) =>
    CANDIDATE_ANGLES.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]),
  );
  const isInside = ([x, y]) => x > left + 12 && x < left + width - 12 && y > 6 && y < height - 6;
  // Horizontal distance counts for less, because text is wider than it is high.
  const computeSeparation = (a, b) => (0.6 * (a[0] - b[0])) ** 2 + (a[1] - b[1]) ** 2;
  const computeClearance = (position) => {
    if (!isInside(position)) return 0;
    const separations = obstacles.map((obstacle) => computeSeparation(position, obstacle));
    return Math.min(0.65 * offset ** 2, ...separations);
  };
  const clearances = candidates.map(computeClearance);
  return candidates[clearances.indexOf(Math.max(...clearances))];
}

export function renderAnnotations(context) {
  const { scene, axes, pointPixels, centerPixels, pointRadius, centerRadius } = context;
  const { annotations, probabilities } = scene;
  const targets = { rows: [...pointPixels.entries()], centers: centerPixels }[annotations] ?? [];
  if (targets.length > MAX_ANNOTATIONS) return [];
  const obstacles = [...pointPixels, ...centerPixels.map(([, position]) => position)];
  return targets.map(([index, position]) => {
    const text = probabilities ? formatPercentage(probabilities[index]) : String(index);
    const isCenter = centerPixels.some(([, other]) => computeSquaredDistance(other, position) < 1);
    const offset = (isCenter ? centerRadius + 3 : pointRadius) + 6 + 2.5 * text.length;
    const [x, y] = findTextPosition(position, offset, obstacles, axes);
    obstacles.push([x, y]);
    return createText(`km-annotation km-annotation-${annotations}`, [x, y + 4], text, "middle");
  });
}
