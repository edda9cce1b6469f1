/**
 * Finding papers by position. A scan of 60,000 takes a fraction of a frame, so there is no index.
 */
import { boundsOf, boundsOfRing, holds, union } from "./viewport.js";

/** @import { Box, Point } from "./viewport.js" */
/** @typedef {{x: ArrayLike<number>, y: ArrayLike<number>}} Positions */

/**
 * The nearest row within `reach`, or -1.
 * @param {Positions} positions
 * @param {Point} point
 * @param {number} reach
 * @param {number[]} [among]
 */
export function nearest({ x, y }, point, reach, among) {
  let [best, least] = [-1, reach * reach];
  for (let i = 0, count = (among ?? x).length; i < count; i++) {
    const row = among ? among[i] : i;
    const distance = (x[row] - point.x) ** 2 + (y[row] - point.y) ** 2;
    if (distance > least) continue;
    best = row;
    least = distance;
  }
  return best;
}

/**
 * The next row in a direction, or -1. Straying sideways counts double.
 * @param {Positions} positions
 * @param {Point} from
 * @param {Point} direction
 */
export function nextTowards({ x, y }, from, direction) {
  let [best, least] = [-1, Infinity];
  for (let row = 0; row < x.length; row++) {
    const ahead = (x[row] - from.x) * direction.x + (y[row] - from.y) * direction.y;
    const aside = Math.abs((x[row] - from.x) * direction.y - (y[row] - from.y) * direction.x);
    if (ahead > 0 && ahead + 2 * aside < least) [best, least] = [row, ahead + 2 * aside];
  }
  return best;
}

/** @param {Positions} positions @param {Box} box @param {number} [limit] Stops one row past it. */
export function rowsWithin({ x, y }, { left, top, right, bottom }, limit = Infinity) {
  const rows = [];
  for (let row = 0; row < x.length && rows.length <= limit; row++) {
    if (x[row] >= left && x[row] <= right && y[row] >= top && y[row] <= bottom) rows.push(row);
  }
  return rows;
}

/**
 * Even-odd.
 * @param {number[][]} rings Each as x0, y0, x1, y1, …
 * @param {number} x
 * @param {number} y
 */
export function encloses(rings, x, y) {
  let inside = false;
  for (const ring of rings) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      if (ring[i + 1] > y === ring[j + 1] > y) continue;
      if (x < ring[i] + ((y - ring[i + 1]) / (ring[j + 1] - ring[i + 1])) * (ring[j] - ring[i]))
        inside = !inside;
    }
  }
  return inside;
}

/** @type {WeakMap<number[][], Box>} */
const outlineBounds = new WeakMap();

/** @template {{outline: number[][]}} R @param {R[]} regions @param {Point} point */
export function regionAround(regions, point) {
  return regions.find(({ outline }) => {
    const bounds = outlineBounds.get(outline) ?? union(outline.map(boundsOfRing));
    outlineBounds.set(outline, bounds);
    return holds(bounds, point) && encloses(outline, point.x, point.y);
  });
}

/** @param {Positions} positions @param {Point[]} loop */
export function rowsInLasso(positions, loop) {
  const box = boundsOf(
    loop.map(({ x }) => x),
    loop.map(({ y }) => y),
  );
  const rings = [loop.flatMap(({ x, y }) => [x, y])];
  return rowsWithin(positions, box).filter((row) =>
    encloses(rings, positions.x[row], positions.y[row]),
  );
}
