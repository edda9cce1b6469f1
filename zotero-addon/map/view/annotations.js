/** What is drawn over the dots: routes and links, rings, and the gesture in progress. */
import { disc, short } from "./glyphs.js";

/** @import { Shape } from "./picture.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Point } from "./viewport.js" */

/** @param {Point} point */
const xy = ({ x, y }) => `${short(x)} ${short(y)}`;

/**
 * @param {Point} at
 * @param {number} radius
 * @param {string} stroke
 * @param {Theme} theme
 * @returns {Shape[]}
 */
export function ring({ x, y }, radius, stroke, theme) {
  const path = disc(x, y, radius);
  return [
    { path, stroke: theme.land, width: 4.5, opacity: 0.85 },
    { path, stroke, width: 2 },
  ];
}

/**
 * A slight arc, which tells two lines in the same direction apart.
 * @param {Point} from
 * @param {Point} to
 * @param {{weight?: number, dashed?: boolean}} look
 * @param {Theme} theme
 * @returns {Shape}
 */
export function arc(from, to, { weight = 0.5, dashed }, theme) {
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) * 0.12,
    y: (from.y + to.y) / 2 - (to.x - from.x) * 0.12,
  };
  // Dashing a line that runs far off screen is slow.
  const dashes = dashed && Math.hypot(to.x - from.x, to.y - from.y) < 5000 ? [2, 5] : [];
  return {
    path: `M${xy(from)}Q${xy(bend)} ${xy(to)}`,
    stroke: theme.accent,
    width: 1 + 1.5 * weight,
    opacity: 0.45 + 0.45 * weight,
    dashes,
  };
}

/** @param {Point[]} points @param {Theme} theme @returns {Shape[]} */
export function lasso(points, theme) {
  const path = `M${points.map(xy).join("L")}z`;
  return [
    { path, fill: theme.accent, opacity: 0.08 },
    { path, stroke: theme.accent, width: 1.5, dashes: [4, 4] },
  ];
}
