/** Islands, and the shallows around them. */
import { landColours, mix } from "./theme.js";
import { boundsOf, grown, overlap } from "./viewport.js";

/** @import { Region } from "../model/scene.js" */
/** @import { Ring, Shape } from "./picture.js" */
/** @import { Look } from "./wishes.js" */

const [COAST_STEP, SHALLOWS_STEP, WIDEST_SHALLOWS] = [5, 12, 22]; // pixels

/**
 * The rings that are in sight, with their points at least `step` apart.
 * @param {Region} region
 * @param {Look} look
 * @param {number} step
 */
function ringsOf({ outline }, { view, screen }, step) {
  return outline.flatMap((ring) => {
    const [x, y] = /** @type {number[][]} */ ([[], []]);
    for (let i = 0; i < ring.length; i += 2) {
      const across = ring[i] * view.scale + view.x;
      const down = ring[i + 1] * view.scale + view.y;
      if (i && Math.abs(across - x[x.length - 1]) + Math.abs(down - y[y.length - 1]) < step)
        continue;
      x.push(across);
      y.push(down);
    }
    return x.length > 2 && overlap(boundsOf(x, y), grown(screen, WIDEST_SHALLOWS))
      ? [{ x, y }]
      : [];
  });
}

/**
 * Filling this costs a fraction of stroking the ring widely.
 * @param {Ring} ring
 * @param {number} by
 * @returns {Ring}
 */
export function widened({ x, y }, by) {
  const count = x.length;
  const area = x.reduce(
    (sum, _, i) => sum + x[i] * y[(i + 1) % count] - x[(i + 1) % count] * y[i],
    0,
  );
  const wide = { x: [...x], y: [...y] };
  for (let i = 0; i < count; i++) {
    const dx = x[(i + 1) % count] - x[(i + count - 1) % count];
    const dy = y[(i + 1) % count] - y[(i + count - 1) % count];
    const out = (Math.sign(area) * by) / (Math.sqrt(dx * dx + dy * dy) || 1);
    wide.x[i] += dy * out;
    wide.y[i] -= dx * out;
  }
  return wide;
}

/** @param {{region: Region, opacity?: number}[]} islands @param {Look} look @returns {Shape[]} */
export function landShapes(islands, look) {
  const { theme, span } = look;
  const width = Math.min(span / 48, WIDEST_SHALLOWS);
  const rough = islands.flatMap(({ region, opacity }) =>
    ringsOf(region, look, SHALLOWS_STEP).map((ring) => ({ ring, opacity })),
  );
  const shallows = [
    [1, 0.4],
    [0.45, 1],
  ].flatMap(([reach, share]) => {
    const fill = mix(theme.water, theme.shallows, share);
    return rough.map(({ ring, opacity }) => ({
      path: [widened(ring, width * reach)],
      opacity,
      fill,
      solid: true,
    }));
  });
  const land = islands.map(({ region, opacity }) => {
    const { ground, coast } = landColours(region, look);
    const path = ringsOf(region, look, COAST_STEP);
    return { path, opacity, fill: ground, stroke: coast };
  });
  return [...shallows, ...land.filter(({ path }) => path.length)];
}

/**
 * Coasts that have changed fade from the old line to the new.
 * @param {Region[]} before
 * @param {Region[]} now
 * @param {number} progress
 */
export function fading(before, now, progress) {
  const sameAs = (/** @type {Region} */ a) => (/** @type {Region} */ b) =>
    a.id === b.id &&
    a.size === b.size &&
    a.x === b.x &&
    a.y === b.y &&
    a.outline[0]?.length === b.outline[0]?.length;
  return [
    ...before
      .filter((region) => !now.some(sameAs(region)))
      .map((region) => ({ region, opacity: 1 - progress ** 2 })),
    ...now.map((region) => ({ region, opacity: before.some(sameAs(region)) ? 1 : progress })),
  ];
}
