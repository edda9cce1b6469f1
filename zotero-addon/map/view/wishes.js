/** Which labels a view calls for: names, then finer topics, then titles, as the map is magnified. */
import { PLACED } from "../model/scene.js";
import { wrap } from "./labels.js";
import { mix, regionColour } from "./theme.js";
import { clamp, grown, holds, toScreen } from "./viewport.js";

/** @import { Records } from "../model/records.js" */
/** @import { Region, Scene } from "../model/scene.js" */
/** @import { Wish } from "./labels.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Box, Point, View } from "./viewport.js" */
/** @typedef {{view: View, screen: Box, theme: Theme, span: number}} Look `span` is the map's size on screen. */

// The span from which each level of topics shows.
const TOPIC_SPANS = [0, 1150, 2300];
const OFF_SCREEN = 200; // labels this far out still take their place, so that panning does not reshuffle
const NUDGES = [[0, -1], [0, 1], [0, -2], [0, 2], [-2, 0], [2, 0], [0, -3], [0, 3]];

/** @param {Region[]} regions @param {Look} look @param {boolean} tinted @returns {Wish[]} */
export function nameWishes(regions, { view, screen, theme, span }, tinted) {
  const bySize = regions.toSorted((a, b) => b.size - a.size);
  const base = clamp(9 + span / 260, 10.5, 14);
  return bySize.flatMap((region) => {
    const at = toScreen(view, region);
    if (!holds(grown(screen, OFF_SCREEN), at)) return [];
    const size = Math.round(base + 2.5 * Math.sqrt(region.size / bySize[0].size));
    const colour = tinted ? mix(regionColour(theme, region.colour), theme.ink, 0.62) : theme.ink;
    const otherwise = NUDGES.map(([across, down]) => ({ x: at.x + across * size, y: at.y + down * size }));
    return [{ lettering: { lines: wrap(region.name, 20), size, weight: 600, colour }, at, otherwise, gap: 3, region: region.id }];
  });
}

/** @param {Scene} scene @param {Look} look @returns {Wish[]} */
export function topicWishes(scene, { view, screen, theme, span }) {
  const near = grown(screen, OFF_SCREEN);
  return scene.labels
    .filter((topic) => span >= TOPIC_SPANS[topic.level] && holds(near, toScreen(view, topic)))
    .sort((a, b) => a.level - b.level || b.priority - a.priority)
    .map((topic) => ({
      lettering: { lines: wrap(topic.text, 22), size: topic.level > 1 ? 11 : 12, weight: 500, colour: mix(theme.muted, theme.ink, 0.45) },
      at: toScreen(view, topic),
      gap: 14,
    }));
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
    return [{ lettering: { lines: wrap(title, 26), size: 11, weight: 400, colour: theme.muted }, at: at(row), beside: radius + 4, shy: true, gap: 5, key }];
  });
}

/** @param {string} text @param {Point} at @param {Theme} theme @returns {Wish} */
export const markWish = (text, at, theme) => ({
  lettering: { lines: wrap(text, 26), size: 12, weight: 600, colour: theme.accent },
  at,
  beside: 14,
  gap: 2,
});
