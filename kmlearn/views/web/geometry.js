// Plane geometry. A point is [x, y], a polygon is an array of vertices, and bounds are [low, high].

const MANHATTAN_RAY_COUNT = 480;
const ELLIPSE_VERTEX_COUNT = 64;

export const clamp = (value, minimum, maximum) => Math.min(Math.max(value, minimum), maximum);
export const interpolate = (a, b, fraction) =>
  a.map((value, axis) => value + fraction * (b[axis] - value));
export const computeSquaredDistance = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;
export const computeDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const computeManhattanDistance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** Compute the Euclidean Voronoi cell of `center` by clipping the bounds at each bisector. */
function computeEuclideanCell(center, otherCenters, [[left, bottom], [right, top]]) {
  let vertices = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
  for (const other of otherCenters) {
    const computeExcess = (point) =>
      computeSquaredDistance(point, center) - computeSquaredDistance(point, other);
    vertices = vertices.flatMap((vertex, index) => {
      const previous = vertices.at(index - 1);
      const [from, to] = [computeExcess(previous), computeExcess(vertex)];
      const intersections =
        from > 0 !== to > 0 ? [interpolate(previous, vertex, from / (from - to))] : [];
      return to > 0 ? intersections : [...intersections, vertex];
    });
  }
  return vertices;
}

/** Compute the Manhattan Voronoi cell of `center`, a star shape, by bisection along rays. */
function computeManhattanCell(center, otherCenters, [low, high]) {
  return Array.from({ length: MANHATTAN_RAY_COUNT }, (_, rayIndex) => {
    const angle = (2 * Math.PI * rayIndex) / MANHATTAN_RAY_COUNT;
    const getRayPoint = (length) => [
      center[0] + length * Math.cos(angle) * (high[0] - low[0]),
      center[1] + length * Math.sin(angle) * (high[1] - low[1]),
    ];
    let length = 0;
    for (let increment = 1; increment > 1e-4; increment /= 2) {
      const point = getRayPoint(length + increment);
      const distance = computeManhattanDistance(point, center);
      if (otherCenters.every((other) => computeManhattanDistance(point, other) >= distance)) {
        length += increment;
      }
    }
    return getRayPoint(length);
  });
}

export function computeVoronoiCell(metric, center, otherCenters, bounds) {
  const computeCell = metric === "manhattan" ? computeManhattanCell : computeEuclideanCell;
  return computeCell(center, otherCenters, bounds);
}

/** Compute the convex hull of `points` by Andrew's monotone chain algorithm. */
export function computeConvexHull(points) {
  const isLeftTurn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
  const buildChain = (sortedPoints) => {
    const chain = [];
    for (const point of sortedPoints) {
      while (chain.length > 1 && !isLeftTurn(chain.at(-2), chain.at(-1), point)) chain.pop();
      chain.push(point);
    }
    return chain;
  };
  const sortedPoints = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...buildChain(sortedPoints), ...buildChain(sortedPoints.toReversed())];
}

/** Compute the closed polygon of the ellipse with the two semi-axis vectors, times `scale`. */
export function computeEllipse(center, [firstAxis, secondAxis], scale) {
  return Array.from({ length: ELLIPSE_VERTEX_COUNT + 1 }, (_, index) => {
    const angle = (2 * Math.PI * index) / ELLIPSE_VERTEX_COUNT;
    return center.map(
      (value, axis) =>
        value + scale * (Math.cos(angle) * firstAxis[axis] + Math.sin(angle) * secondAxis[axis]),
    );
  });
}
