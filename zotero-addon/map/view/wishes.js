/** The labels that come as the map is magnified: finer topics, and then titles. */
import { PLACED } from "../model/scene.js";
import { wrap } from "./labels.js";
import { latest, recent } from "../model/memo.js";
import { regionAround } from "./picking.js";
import { landColours, mix, regionColour } from "./theme.js";
import { grown, holds, toScreen } from "./viewport.js";

/** @import { Records } from "../model/records.js" */
/** @import { Region, Scene, Topic } from "../model/scene.js" */
/** @import { Lettering, Wish } from "./labels.js" */
/** @import { Theme } from "./theme.js" */
/** @import { Box, Point, View } from "./viewport.js" */
/**
 * @typedef {{view: View, screen: Box, theme: Theme, span: number, tinted: boolean}} Look `span` is
 *   the map's size on screen.
 */

// The span from which each level of topics shows.
const TOPIC_SPANS = [0, 1150, 2300];
// In one frame. A topic's first time is slow, since its letters have to be measured.
const [MOST_TOPICS, MOST_NEW_TOPICS] = [4000, 150];
// Labels this far out still take their place, so that panning does not reshuffle the others.
export const OFF_SCREEN = 200;
const ROOMY_SPACING = 320; // pixels between papers that leave room for whole titles
const NUDGES = [
  [0, -1],
  [0, 1],
  [0, -2],
  [0, 2],
  [-2, 0],
  [2, 0],
  [0, -3],
  [0, 3],
];

/**
 * The colours of a label on a region's land.
 * @param {Region | undefined} region
 * @param {Look} look
 */
export function inkOn(region, { theme, tinted }) {
  const colour =
    tinted && region ? mix(regionColour(theme, region.colour), theme.ink, 0.66) : theme.ink;
  return { colour, ground: landColours(region, { theme, tinted }).ground };
}

/** @param {Point} centre @param {number} step */
export const around = ({ x, y }, step) =>
  NUDGES.map(([across, down]) => ({ x: x + across * step, y: y + down * step }));

const [topicLetterings, wrapped] = [latest(), recent(MOST_TOPICS)];

/**
 * @param {Scene} scene
 * @param {Look} look
 * @param {() => void} askAgain Called if too many topics have come into sight for one frame.
 * @returns {Wish[]}
 */
export function topicWishes({ labels, regions }, look, askAgain) {
  const { view, screen, span, theme, tinted } = look;
  const near = grown(screen, OFF_SCREEN);
  /** @type {Map<Topic, Lettering | undefined>} Finding a topic's island is too slow to repeat. */
  const known = topicLetterings([labels, regions, theme, tinted], () => new Map());
  let strangers = 0;
  const wishes = labels
    .filter((topic) => span >= TOPIC_SPANS[topic.level] && holds(near, toScreen(view, topic)))
    .sort((a, b) => a.level - b.level || b.priority - a.priority)
    .slice(0, MOST_TOPICS)
    .filter(({ text }) => wrapped.has(text) || ++strangers <= MOST_NEW_TOPICS)
    .flatMap((topic) => {
      const lines = wrapped(topic.text, () => wrap(topic.text, 22));
      if (!known.has(topic)) known.set(topic, letteringOf(topic, lines, regions, look));
      const [lettering, at] = [known.get(topic), toScreen(view, topic)];
      return lettering ? [{ lettering, at, otherwise: around(at, 8), gap: 12 }] : [];
    });
  if (strangers > MOST_NEW_TOPICS) askAgain();
  return wishes;
}

/**
 * None in open water.
 * @param {Topic} topic
 * @param {string[]} lines
 * @param {Region[]} regions
 * @param {Look} look
 */
function letteringOf(topic, lines, regions, look) {
  const region = regionAround(regions, topic);
  const size = topic.level > 1 ? 11 : 12;
  return region && { lines, size, weight: 500, ...inkOn(region, look) };
}

/**
 * @param {number[]} rows
 * @param {(row: number) => Point} at
 * @param {number} radius
 * @param {Scene} scene
 * @param {Records} records
 * @param {Look} look
 * @returns {Wish[]}
 */
export function titleWishes(rows, at, radius, scene, records, { theme, span }) {
  const roomy = span / Math.sqrt(scene.keys.length) > ROOMY_SPACING;
  const placedFirst = rows.toSorted(
    (a, b) => +(scene.status[b] === PLACED) - +(scene.status[a] === PLACED),
  );
  return placedFirst.flatMap((row) => {
    const key = scene.keys[row];
    const title = records.get(key)?.title;
    if (!title) return [];
    return [
      {
        lettering: {
          lines: roomy ? wrap(title, 30, 4) : wrap(title, 26),
          size: roomy ? 12 : 11,
          weight: 400,
          colour: theme.muted,
        },
        at: at(row),
        beside: radius + 2,
        shy: true,
        gap: 5,
        key,
      },
    ];
  });
}

/** @param {string} text @param {Point} at @param {Theme} theme @returns {Wish} */
export const markWish = (text, at, theme) => ({
  lettering: {
    lines: wrap(text, 26),
    size: 12,
    weight: 600,
    colour: theme.accent,
    ground: theme.land,
    border: theme.accent,
  },
  at,
  beside: 12,
  gap: 2,
});
