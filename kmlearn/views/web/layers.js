// The layers of a scatter plot. Each takes the context of ScatterPlot.draw and returns SVG marks.

import { NOISE_PATH } from "virtual:palette";
import { renderAnnotations } from "./annotations.js";
import { createSvg } from "./dom.js";
import { computeConvexHull, computeEllipse, computeVoronoiCell, interpolate } from "./geometry.js";
import {
  createArrow,
  createCircle,
  createMarkers,
  createPolylines,
  getColor,
  groupIndices,
  UNASSIGNED,
} from "./marks.js";

const MAX_BOLD_RINGS = 8;
const MAX_HALO_RADIUS = 26;
const ELLIPSE_STANDARD_DEVIATIONS = [1, 2];

function renderVoronoiCells({ scene: { voronoiMetric, centers }, axes, centerPixels }) {
  if (!voronoiMetric) return [];
  const [low, high] = axes.visibleBounds;
  const paddedBounds = [interpolate(low, high, -0.01), interpolate(low, high, 1.01)];
  return centerPixels.map(([label]) => {
    const otherCenters = centers.filter((center, other) => center && other !== label);
    const cell = computeVoronoiCell(voronoiMetric, centers[label], otherCenters, paddedBounds);
    return createPolylines("km-cell", [[...cell, ...cell.slice(0, 1)].map(axes.toPixels)], label);
  });
}

function renderHulls({ scene, clusterRows, getPixels, pointRadius }) {
  const createHull = (className, rows, label) => {
    const hull = createPolylines(className, [computeConvexHull(getPixels(rows))], label);
    hull.style.strokeWidth = 2 * pointRadius + 9;
    return hull;
  };
  const { hasHulls, mergedRows = [], labels } = scene;
  const clusters = hasHulls ? clusterRows.filter(([label]) => label >= 0) : [];
  return [
    ...clusters.map(([label, rows]) => createHull("km-hull", rows, label)),
    ...mergedRows.map((rows) => createHull("km-hull km-merged", rows, labels[rows[0]])),
  ];
}

/** Draw a halo around each point, with an area proportional to its probability. */
function renderProbabilities({ scene: { probabilities }, pointPixels, pointRadius }) {
  if (!probabilities) return [];
  const uniformScale = 2.1 * pointRadius * Math.sqrt(probabilities.length);
  const scale = Math.min(uniformScale, MAX_HALO_RADIUS / Math.sqrt(Math.max(...probabilities)));
  return probabilities.map((probability, row) =>
    createCircle("km-halo", pointPixels[row], scale * Math.sqrt(probability)),
  );
}

/** Draw each Gaussian component: as ellipses, or in one dimension as its weighted density. */
function renderComponents({ scene, axes, centerPixels, isOneDimensional }) {
  const { ellipseAxes, centers, densityPeaks } = scene;
  if (!ellipseAxes) return [];
  return centerPixels.flatMap(([label]) => {
    const outlines = isOneDimensional
      ? [computeGaussianCurve(centers[label][0], ellipseAxes[label][0][0], densityPeaks[label])]
      : ELLIPSE_STANDARD_DEVIATIONS.map((scale) =>
          computeEllipse(centers[label], ellipseAxes[label], scale),
        );
    return outlines.map((outline) =>
      createPolylines("km-component", [outline.map(axes.toPixels)], label),
    );
  });
}

function computeGaussianCurve(mean, standardDeviation, peak) {
  return Array.from({ length: 81 }, (_, index) => {
    const z = (index - 40) / 10;
    return [mean + z * standardDeviation, peak * Math.exp(-(z ** 2) / 2)];
  });
}

/** Draw the eps-neighbourhood of each frontier point: a disc, or in one dimension an interval. */
function renderNeighborhoods({ scene, axes, pointPixels, isOneDimensional }) {
  const { frontierRows = [], eps, labels } = scene;
  const [rx, ry] = axes.scales.map((scale) => scale * eps);
  return frontierRows.map((row) => {
    const [cx, cy] = pointPixels[row];
    const style = `--km-cluster: ${getColor(labels[row])}; --km-count: ${frontierRows.length}`;
    const [tag, geometry] = isOneDimensional
      ? ["rect", { x: cx - rx, y: cy - 10, width: 2 * rx, height: 20 }]
      : ["ellipse", { cx, cy, rx, ry }];
    return createSvg(tag, { class: "km-neighborhood", style, ...geometry });
  });
}

function renderSpokes({ scene, clusterRows, centerPixels, getPixels }) {
  if (!scene.hasSpokes) return [];
  const centersByLabel = new Map(centerPixels);
  return clusterRows
    .filter(([label]) => centersByLabel.has(label))
    .map(([label, rows]) => {
      const segments = getPixels(rows).map((position) => [position, centersByLabel.get(label)]);
      return createPolylines("km-spoke", segments, label);
    });
}

function renderLinks({ scene: { links = [] }, getPixels }) {
  const segments = links.map(getPixels);
  return [
    createPolylines("km-link", segments),
    createPolylines("km-link km-latest", segments.slice(-1)),
  ];
}

function renderTrails({ scene: { trails = [] }, axes, centerPixels }) {
  return centerPixels.flatMap(([label, position]) => {
    const history = (trails[label] ?? []).map(axes.toPixels);
    if (!history.length) return [];
    return [
      createPolylines("km-trail", [[...history, position]]),
      createMarkers("km-trail-vertex", label, history, 2.6),
    ];
  });
}

function renderPoints({ scene, pointPixels, pointRadius }) {
  const { labels, colors, isFinal } = scene;
  const measuredRows = scene.measuredRows && new Set(scene.measuredRows);
  const coreRows = scene.coreRows && new Set(scene.coreRows);
  const getVariant = (row) => {
    if (measuredRows && !measuredRows.has(row)) return "skipped";
    if (!coreRows || coreRows.has(row)) return "solid";
    return isFinal && labels[row] === UNASSIGNED ? "noise" : "hollow";
  };
  const keys = labels.map((label, row) => `${label} ${getVariant(row)} ${colors?.[row]}`);
  return groupIndices(keys).map(([, rows]) => {
    const variant = getVariant(rows[0]);
    return createMarkers(
      `km-point km-${variant}`,
      labels[rows[0]],
      rows.map((row) => pointPixels[row]),
      pointRadius,
      { color: colors?.[rows[0]], path: variant === "noise" ? NOISE_PATH : undefined },
    );
  });
}

function renderRings({ scene: { ringedRows = [] }, getPixels, pointRadius }) {
  const className = ringedRows.length > MAX_BOLD_RINGS ? "km-ring km-thin" : "km-ring";
  const radius = 1.35 * pointRadius + 2;
  return getPixels(ringedRows).map((position) => createCircle(className, position, radius));
}

function renderRemovedCenters({ scene: { removedCenters = [], arrows = [] }, axes, centerRadius }) {
  return [
    ...removedCenters.map((center) =>
      createCircle("km-removed-center", axes.toPixels(center), centerRadius + 1),
    ),
    ...arrows.map((endpoints) => createArrow(...endpoints.map(axes.toPixels), centerRadius + 5)),
  ];
}

function renderCenters({ scene: { ringedCenters = [] }, centerPixels, centerRadius }) {
  return centerPixels.flatMap(([label, position]) => [
    createMarkers("km-center-outline", label, [position], centerRadius),
    createMarkers("km-center", label, [position], centerRadius),
    ringedCenters.includes(label) && createCircle("km-ring", position, 1.4 * centerRadius + 4),
  ]);
}

/** From back to front. */
export const LAYERS = [
  renderVoronoiCells,
  renderHulls,
  renderProbabilities,
  renderComponents,
  renderNeighborhoods,
  renderSpokes,
  renderLinks,
  renderTrails,
  renderPoints,
  renderRings,
  renderRemovedCenters,
  renderCenters,
  renderAnnotations,
];
