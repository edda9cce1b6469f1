/** Choosing labels so that none overlaps another. */
import { grown, overlap } from "./viewport.js";

/** @import { Box, Point } from "./viewport.js" */

/**
 * @typedef {object} Lettering
 * @property {string[]} lines
 * @property {number} size
 * @property {number} weight
 * @property {string} colour
 * @property {string} [ground] Dots under the label fade into this colour.
 * @property {string} [border] It lies on a plate of `ground` with this edge.
 *
 * @typedef {object} Wish A label that would like a place.
 * @property {Lettering} lettering
 * @property {Point} at
 * @property {number} [beside] Its distance from a dot at `at`; without it, it is centred there.
 * @property {Point[]} [otherwise] Other centres, tried in turn.
 * @property {boolean} [shy] It may not cover dots.
 * @property {number} gap The room that it wants around it.
 * @property {string} [region] Whose name it is.
 * @property {string} [key] Whose title it is.
 *
 * @typedef {Box & Pick<Wish, "lettering" | "region" | "key">} Label
 */

export const LINE_HEIGHT = 1.2;

/** @param {Lettering} lettering */
export const paddingOf = ({ border }) => (border ? { x: 9, y: 3 } : { x: 0, y: 0 });

/**
 * Earlier wishes come first; one with no free place is left out.
 * @param {Wish[]} wishes
 * @param {(lettering: Lettering) => number} widthOf
 * @param {Box[]} dots
 * @returns {Label[]}
 */
export function placeLabels(wishes, widthOf, dots) {
  /** @type {Label[]} */
  const labels = [];
  /** @type {Box | undefined} What blocked one place mostly blocks the next. */
  let obstacle;
  for (const wish of wishes) {
    const { lettering, region, key } = wish;
    const places = boxesFor(
      wish,
      widthOf(lettering) / 2 + paddingOf(lettering).x,
      (lettering.lines.length * lettering.size * LINE_HEIGHT) / 2 + paddingOf(lettering).y,
    );
    const isFree = (/** @type {Box} */ box) => {
      const room = grown(box, wish.gap);
      if (obstacle && overlap(obstacle, room)) return false;
      for (const label of labels) {
        if (!overlap(label, room)) continue;
        obstacle = label;
        return false;
      }
      return true;
    };
    const box =
      places.find((box) => isFree(box) && !dots.some((dot) => overlap(dot, box))) ??
      (wish.shy || !dots.length ? undefined : places.find(isFree));
    if (box) labels.push({ ...box, lettering, region, key });
  }
  return labels;
}

/**
 * @param {Wish} wish
 * @param {number} across Half the width.
 * @param {number} down Half the height.
 */
function boxesFor({ at, beside, otherwise = [] }, across, down) {
  const centres =
    beside === undefined
      ? [at, ...otherwise]
      : [
          { x: at.x, y: at.y + beside + down },
          { x: at.x + beside + across + 2, y: at.y },
          { x: at.x - beside - across - 2, y: at.y },
          { x: at.x, y: at.y - beside - down },
        ];
  return centres.map(({ x, y }) => ({
    left: x - across,
    top: y - down,
    right: x + across,
    bottom: y + down,
  }));
}

const WIDE = /[\u1100-\u11ff\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60]/;

/**
 * Breaks text into even lines of about `room` letters, of which a CJK one takes two.
 * @param {string} text
 * @param {number} room
 * @param {number} [most] Lines; the rest is cut off.
 * @returns {string[]}
 */
export function wrap(text, room, most = 2) {
  const letters = [
    ...text
      .slice(0, 8 * room)
      .trim()
      .replace(/\s+/g, " "),
  ];
  const fits = WIDE.test(text) ? Math.ceil(room / 2) : room;
  if (most === 1 && letters.length > fits + 4)
    return [
      `${letters
        .slice(0, fits)
        .join("")
        .replace(/[\s,:;]+$/, "")}…`,
    ];
  if (most === 1 || letters.length <= fits) return [letters.join("")];
  const ideal = Math.min(fits, letters.length / Math.min(most, Math.ceil(letters.length / fits)));
  const spaces = letters.flatMap((letter, at) => (letter === " " && at <= fits + 2 ? [at] : []));
  const [space] = spaces.sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal));
  if (space === undefined && letters.length <= fits + 8) return [letters.join("")];
  return [
    letters.slice(0, space ?? fits).join(""),
    ...wrap(letters.slice(space ?? fits).join(""), room, most - 1),
  ];
}
