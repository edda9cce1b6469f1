/** Where the map is on screen, in CSS pixels: screen = map * scale + (x, y). */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{scale: number, x: number, y: number}} View
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

/** @param {View} view @param {Point} point @returns {Point} */
export const toScreen = ({ scale, x, y }, point) => ({
  x: point.x * scale + x,
  y: point.y * scale + y,
});

/** @param {View} view @param {Point} point @returns {Point} */
export const toMap = ({ scale, x, y }, point) => ({
  x: (point.x - x) / scale,
  y: (point.y - y) / scale,
});

/** @param {View} view @param {number} dx @param {number} dy @returns {View} */
export const panned = ({ scale, x, y }, dx, dy) => ({ scale, x: x + dx, y: y + dy });

/**
 * The view at `scale` with a point of the map at a point of the screen.
 * @param {number} scale
 * @param {Point} point
 * @param {Point} screen
 * @returns {View}
 */
export const pinned = (scale, point, screen) => ({
  scale,
  x: screen.x - point.x * scale,
  y: screen.y - point.y * scale,
});

/** @param {Box} box @returns {Point} */
export const centreOf = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

/** @param {Box} box @param {number} margin @returns {Box} */
export const grown = ({ left, top, right, bottom }, margin) => ({
  left: left - margin,
  top: top - margin,
  right: right + margin,
  bottom: bottom + margin,
});

/** @param {Box} box @param {Point} point */
export const holds = (box, { x, y }) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/**
 * The unit square if there are no points.
 * @param {ArrayLike<number>} x
 * @param {ArrayLike<number>} y
 * @returns {Box}
 */
export function boundsOf(x, y) {
  if (!x.length) return { left: 0, top: 0, right: 1, bottom: 1 };
  const box = { left: x[0], top: y[0], right: x[0], bottom: y[0] };
  for (let i = 1; i < x.length; i++) {
    box.left = Math.min(box.left, x[i]);
    box.right = Math.max(box.right, x[i]);
    box.top = Math.min(box.top, y[i]);
    box.bottom = Math.max(box.bottom, y[i]);
  }
  return box;
}

/** @param {number[]} ring As x0, y0, x1, y1, … */
export const boundsOfRing = (ring) =>
  boundsOf(
    ring.filter((_, i) => i % 2 === 0),
    ring.filter((_, i) => i % 2),
  );

/** @param {Box[]} boxes */
export const union = (boxes) =>
  boundsOf(
    boxes.flatMap(({ left, right }) => [left, right]),
    boxes.flatMap(({ top, bottom }) => [top, bottom]),
  );

/**
 * Centres `bounds` in `frame`, as large as it fits.
 * @param {Box} bounds
 * @param {Box} frame
 * @param {number} largest
 * @returns {View}
 */
export function fitted(bounds, frame, largest) {
  const across = Math.max(1, frame.right - frame.left) / (bounds.right - bounds.left);
  const down = Math.max(1, frame.bottom - frame.top) / (bounds.bottom - bounds.top);
  return pinned(Math.min(across, down, largest), centreOf(bounds), centreOf(frame));
}

/**
 * Part of the way between two views: the zoom is even, and every point travels straight.
 * @param {View} from
 * @param {View} to
 * @param {number} t
 * @returns {View}
 */
export function between(from, to, t) {
  const scale = from.scale * (to.scale / from.scale) ** t;
  const share =
    Math.abs(to.scale / from.scale - 1) < 1e-6 ? t : (scale - from.scale) / (to.scale - from.scale);
  return { scale, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
