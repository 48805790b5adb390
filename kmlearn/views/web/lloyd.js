// Lloyd's algorithm for the playground, which has no Python. A test compares it with lloyd_steps.

import { computeSquaredDistance } from "./geometry.js";

const MAX_ITERATIONS = 300;

export const argmin = (values) => values.indexOf(Math.min(...values));
export const argmax = (values) => values.indexOf(Math.max(...values));
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Return each point's nearest centre, its squared distance to it, and the sum of those. */
export function assignPoints(points, centers) {
  const distances = points.map((point) =>
    centers.map((center) => computeSquaredDistance(point, center)),
  );
  const costs = distances.map((row) => Math.min(...row));
  return { labels: distances.map(argmin), costs, totalCost: sum(costs) };
}

/** Move every centre to its centroid or, if clusters are empty, those to the highest-cost points. */
export function updateCenters(points, centers) {
  let { labels, costs } = assignPoints(points, centers);
  const clusterMembers = centers.map((_, label) =>
    points.filter((_, row) => labels[row] === label),
  );
  if (clusterMembers.every((members) => members.length)) {
    return clusterMembers.map((members) =>
      [0, 1].map((axis) => sum(members.map((point) => point[axis])) / members.length),
    );
  }
  return centers.map((center, label) => {
    if (clusterMembers[label].length) return center;
    const farthest = points[argmax(costs)];
    costs = costs.map((cost, row) => Math.min(cost, computeSquaredDistance(points[row], farthest)));
    return farthest;
  });
}

export function hasConverged(points, centers) {
  return updateCenters(points, centers).every(
    (updated, label) => computeSquaredDistance(updated, centers[label]) === 0,
  );
}

export function computeFinalCost(points, initialCenters) {
  let centers = initialCenters;
  for (let count = 0; count < MAX_ITERATIONS && !hasConverged(points, centers); count++) {
    centers = updateCenters(points, centers);
  }
  return assignPoints(points, centers).totalCost;
}
