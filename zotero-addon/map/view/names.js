/** Where regions' names go: across a large island, and on the shore of one that they would hide. */
import { wrap } from "./labels.js";
import { recent } from "../model/memo.js";
import { encloses, regionAround } from "./picking.js";
import { landColours } from "./theme.js";
import { boundsOfRing, clamp, grown, holds, toMap, toScreen } from "./viewport.js";
import { OFF_SCREEN, around, inkOn } from "./wishes.js";

/** @import { Region } from "../model/scene.js" */
/** @import { Lettering, Wish } from "./labels.js" */
/** @import { Point } from "./viewport.js" */
/** @import { Look } from "./wishes.js" */

// Every dot counts on a map of few papers, so there all the names go on plates at the shore.
const [FEW_ON_A_MAP, FEW_ON_AN_ISLAND] = [600, 30];

const wrapped = recent(500);
const linesOf = (/** @type {string} */ name) => wrapped(name, () => wrap(name, 20, 3));

/**
 * Largest first.
 * @param {Region[]} regions
 * @param {Look} look
 * @param {number} papers On the whole map.
 * @returns {Wish[]}
 */
export function nameWishes(regions, look, papers) {
  const { view, screen, span } = look;
  const plated = papers <= FEW_ON_A_MAP;
  const bySize = regions.toSorted((a, b) => b.size - a.size);
  return bySize.flatMap((region) => {
    const centre = toScreen(view, region);
    if (!holds(grown(screen, OFF_SCREEN), centre)) return [];
    const size = Math.round(
      clamp(7.5 + span / 200, 9.5, 14) +
        (plated ? 1.5 : 3) * Math.sqrt(region.size / bySize[0].size),
    );
    /** @type {Lettering} */
    const lettering = {
      lines: plated ? wrap(region.name, 26) : linesOf(region.name),
      size,
      weight: 600,
      ...inkOn(region, look),
      border: plated ? landColours(region, look).coast : undefined,
    };
    /** @param {number} x @param {number} y */
    const isForeign = (x, y) => (regionAround(regions, toMap(view, { x, y })) ?? region) !== region;
    /** @param {Point} at */
    const trespass = ({ x, y }) => [-40, 0, 40].filter((aside) => isForeign(x + aside, y)).length;
    const lift = (lettering.lines.length * 0.6 - (plated ? 0.4 : 0)) * size;
    const shores = (plated || region.size <= FEW_ON_AN_ISLAND ? capesOf(region) : [])
      .map((cape) => toScreen(view, cape))
      .map(({ x, y }, south) => ({ x, y: y + (south ? lift : -lift) }))
      .filter((point) => holds(screen, point))
      .sort((a, b) => trespass(a) - trespass(b));
    // A name over another island would be read as that one's. It waits for a closer view.
    const inland = shores.length && !plated ? [] : [centre, ...around(centre, size * 0.7)];
    const [at, ...otherwise] = [...shores.filter((shore) => plated || !trespass(shore)), ...inland];
    return at ? [{ lettering, at, otherwise, gap: 3, region: region.id }] : [];
  });
}

/**
 * The north and south ends of the island under a region's centre.
 * @param {Region} region
 * @returns {Point[]}
 */
function capesOf({ outline, x, y }) {
  const coast = outline.find((ring) => encloses([ring], x, y));
  if (!coast) return [];
  const { top, bottom } = boundsOfRing(coast);
  return [top, bottom].map((end) => {
    const near = coast.filter(
      (_, i) => i % 2 === 0 && Math.abs(coast[i + 1] - end) <= (bottom - top) / 6,
    );
    return { x: near.reduce((sum, across) => sum + across) / near.length, y: end };
  });
}
