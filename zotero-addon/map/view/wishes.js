/** Which labels a view calls for: names, then finer topics, then titles, as the map is magnified. */
import { PLACED } from "../model/scene.js";
import { wrap } from "./labels.js";
import { encloses, regionAround } from "./picking.js";
import { landColours, mix, regionColour } from "./theme.js";
import { boundsOfRing, clamp, grown, holds, toScreen } from "./viewport.js";

/** @import { Records } from "../model/records.js" */
/** @import { Region, Scene } from "../model/scene.js" */
/** @import { Wish } from "./labels.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Box, Point, View } from "./viewport.js" */
/** @typedef {{view: View, screen: Box, theme: Theme, span: number, tinted: boolean}} Look `span` is the map's size on screen. */

// The span from which each level of topics shows.
const TOPIC_SPANS = [0, 1150, 2300];
const OFF_SCREEN = 200; // labels this far out still take their place, so that panning does not reshuffle
const FEW_PAPERS = 600;
const NUDGES = [[0, -1], [0, 1], [0, -2], [0, 2], [-2, 0], [2, 0], [0, -3], [0, 3]];

/** The colours of a label on a region's land. @param {Region | undefined} region @param {Look} look */
function inkOn(region, { theme, tinted }) {
  const colour = tinted && region ? mix(regionColour(theme, region.colour), theme.ink, 0.66) : theme.ink;
  return { colour, ground: landColours(region, { theme, tinted }).ground };
}

/** @param {Point} centre @param {number} step */
const around = ({ x, y }, step) => NUDGES.map(([across, down]) => ({ x: x + across * step, y: y + down * step }));

/** @param {Region[]} regions @param {Look} look @param {number} papers On the whole map. @returns {Wish[]} */
export function nameWishes(regions, look, papers) {
  const { view, screen, span } = look;
  const bySize = regions.toSorted((a, b) => b.size - a.size);
  return bySize.flatMap((region) => {
    const centre = toScreen(view, region);
    if (!holds(grown(screen, OFF_SCREEN), centre)) return [];
    const size = Math.round(clamp(8.5 + span / 230, 10, 14) + 2.5 * Math.sqrt(region.size / bySize[0].size));
    const { colour, ground } = inkOn(region, look);
    const { coast: border } = landColours(region, look);
    // A name would hide too much of a small island, so it goes on a plate on the shore.
    const small = papers <= FEW_PAPERS || region.size <= FEW_PAPERS / 20;
    const lettering = small
      ? { lines: wrap(region.name, 26), size: size - 1, weight: 600, colour, ground, border }
      : { lines: wrap(region.name, 20, 3), size, weight: 600, colour, ground };
    const lift = (lettering.lines.length * 0.6 - 0.4) * size;
    const shores = (small ? capesOf(region) : [])
      .map((cape) => toScreen(view, cape))
      .map(({ x, y }, south) => ({ x, y: y + (south ? lift : -lift) }))
      .filter((point) => holds(screen, point));
    const [at, ...otherwise] = [...shores, centre, ...around(centre, size)];
    return [{ lettering, at, otherwise, gap: 3, region: region.id }];
  });
}

/** The north and south ends of the island under a region's centre. @param {Region} region @returns {Point[]} */
function capesOf({ outline, x, y }) {
  const coast = outline.find((ring) => encloses([ring], x, y));
  if (!coast) return [];
  const { top, bottom } = boundsOfRing(coast);
  return [top, bottom].map((end) => {
    const near = coast.filter((_, i) => i % 2 === 0 && Math.abs(coast[i + 1] - end) <= (bottom - top) / 6);
    return { x: near.reduce((sum, across) => sum + across) / near.length, y: end };
  });
}

/** @param {Scene} scene @param {Look} look @returns {Wish[]} */
export function topicWishes(scene, look) {
  const { view, screen, span } = look;
  const near = grown(screen, OFF_SCREEN);
  return scene.labels
    .filter((topic) => span >= TOPIC_SPANS[topic.level] && holds(near, toScreen(view, topic)))
    .sort((a, b) => a.level - b.level || b.priority - a.priority)
    .map((topic) => {
      const at = toScreen(view, topic);
      const lettering = { lines: wrap(topic.text, 22), size: topic.level > 1 ? 11 : 12, weight: 500, ...inkOn(islandUnder(scene, topic), look) };
      return { lettering, at, otherwise: around(at, 8), gap: 12 };
    });
}

/** @type {WeakMap<Region[], Map<Point, Region | undefined>>} */
const islands = new WeakMap();

/** Remembered, as it is asked in every frame. @param {Scene} scene @param {Point} topic */
function islandUnder({ regions }, topic) {
  const known = islands.get(regions) ?? new Map();
  if (!known.has(topic)) islands.set(regions, known.set(topic, regionAround(regions, topic)));
  return known.get(topic);
}

/**
 * @param {number[]} rows @param {(row: number) => Point} at @param {number} radius
 * @param {Scene} scene @param {Records} records @param {Theme} theme @returns {Wish[]}
 */
export function titleWishes(rows, at, radius, scene, records, theme) {
  const placedFirst = rows.toSorted((a, b) => +(scene.status[b] === PLACED) - +(scene.status[a] === PLACED));
  return placedFirst.flatMap((row) => {
    const key = scene.keys[row];
    const title = records.get(key)?.title;
    if (!title) return [];
    return [{ lettering: { lines: wrap(title, 26), size: 11, weight: 400, colour: theme.muted }, at: at(row), beside: radius + 2, shy: true, gap: 5, key }];
  });
}

/** @param {string} text @param {Point} at @param {Theme} theme @returns {Wish} */
export const markWish = (text, at, theme) => ({
  lettering: { lines: wrap(text, 26), size: 12, weight: 600, colour: theme.accent, ground: theme.land, border: theme.accent },
  at,
  beside: 12,
  gap: 2,
});
