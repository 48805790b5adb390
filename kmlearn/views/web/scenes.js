// Decoding of the frames that recording.py encodes, into scenes for ScatterPlot.

import { computeSquaredDistance } from "./geometry.js";
import { UNASSIGNED } from "./marks.js";

/** Replay the delta-encoded `field` of `frames`: each holds [value, rows] for the changed rows. */
function replayChanges(frames, field, rowCount, initialValue) {
  const values = Array(rowCount).fill(initialValue);
  for (const frame of frames) {
    for (const [value, rows] of frame[field] ?? []) for (const row of rows) values[row] = value;
  }
  return values;
}

/** Return, for each centre of the last of `frames`, its distinct earlier positions. */
function computeTrails(frames) {
  return frames.at(-1).centers.map((_, label) => {
    const path = frames.map(({ centers }) => centers[label]).filter(Boolean);
    return path.filter(
      (position, index) => path[index + 1] && computeSquaredDistance(position, path[index + 1]) > 0,
    );
  });
}

/** Return the rows of the two clusters that `frame` merges. */
function getMergedRows(leafOrder, { leafRange }) {
  if (!leafRange) return [];
  const [start, middle, end] = leafRange;
  return [leafOrder.slice(start, middle), leafOrder.slice(middle, end)];
}

export function createScene(points, animation, stepIndex) {
  const { style, leafOrder } = animation;
  const frames = animation.frames.slice(0, stepIndex + 1);
  return {
    ...style,
    ...frames.at(-1),
    points,
    labels: replayChanges(frames, "labelChanges", points.length, UNASSIGNED),
    colors: replayChanges(frames, "colorChanges", points.length, undefined),
    trails: style.hasTrails ? computeTrails(frames) : [],
    links: frames.map((frame) => frame.link).filter(Boolean),
    mergedRows: getMergedRows(leafOrder, frames.at(-1)),
  };
}
