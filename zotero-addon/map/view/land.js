import { short } from "./glyphs.js";
import { mix, regionColour } from "./theme.js";
import { grown, overlap } from "./viewport.js";

/** @import { Region } from "../model/scene.js" */
/** @import { Shape } from "./picture.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Box, View } from "./viewport.js" */

const FINEST_STEP = 3; // pixels

/**
 * A ring as a smooth closed curve on screen, or "" if it is out of sight.
 * @param {number[]} ring @param {View} view @param {Box} screen
 */
export function coastPath(ring, view, screen) {
  const [x, y] = /** @type {number[][]} */ ([[], []]);
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let i = 0; i < ring.length; i += 2) {
    const [across, down] = [ring[i] * view.scale + view.x, ring[i + 1] * view.scale + view.y];
    if (i && Math.abs(across - x[x.length - 1]) + Math.abs(down - y[y.length - 1]) < FINEST_STEP) continue;
    x.push(across);
    y.push(down);
    [box.left, box.right] = [Math.min(box.left, across), Math.max(box.right, across)];
    [box.top, box.bottom] = [Math.min(box.top, down), Math.max(box.bottom, down)];
  }
  if (x.length < 3 || !overlap(box, grown(screen, 8))) return "";
  const middle = (/** @type {number} */ i) => `${short((x[i] + x[(i + 1) % x.length]) / 2)} ${short((y[i] + y[(i + 1) % x.length]) / 2)}`;
  return `M${middle(x.length - 1)}${x.map((_, i) => `Q${short(x[i])} ${short(y[i])} ${middle(i)}`).join("")}z`;
}

/**
 * @param {Region[]} regions
 * @param {{view: View, screen: Box, theme: Theme, tinted: boolean, opacity?: number}} look Land is
 *   not tinted when the dots' colours mean something else.
 * @returns {Shape[]}
 */
export function landShapes(regions, { view, screen, theme, tinted, opacity }) {
  return regions.flatMap((region) => {
    const path = region.outline.map((ring) => coastPath(ring, view, screen)).join("");
    const colour = tinted ? regionColour(theme, region.colour) : theme.none;
    return path ? [{ path, opacity, fill: mix(theme.land, colour, tinted ? 0.11 : 0.03), stroke: mix(theme.land, colour, 0.5) }] : [];
  });
}
