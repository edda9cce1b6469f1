import { regionColour } from "./theme.js";

/** @import { Records } from "../model/records.js" */
/** @import { Scene } from "../model/scene.js" */
/** @import { Theme } from "./theme.js" */

export const COLOURINGS = ["region", "year", "collection", "added"];

/**
 * @typedef {object} Colouring
 * @property {Uint8Array} tone For each paper, an index into `colours`; 0 where nothing is known.
 * @property {string[]} colours
 * @property {{name: string, colour: string}[]} key What the colours mean, if the map does not say.
 */

/**
 * @param {string} by
 * @param {Scene} scene
 * @param {Records} records
 * @param {Theme} theme
 * @returns {Colouring}
 */
export function colouring(by, scene, records, theme) {
  if (by === "region") return byRegion(scene, theme);
  if (by === "collection")
    return byCollection(
      scene.keys.map((key) => records.collectionsOf(key)),
      records.collectionNames,
      theme,
    );
  if (by === "year")
    return byRank(
      scene.keys.map((key) => records.yearOf(key) ?? NaN),
      String,
      theme,
    );
  const months = scene.keys.map((key) => {
    const added = records.arrivalOf(key);
    return 100 * parseInt(added.slice(0, 4)) + parseInt(added.slice(5, 7));
  });
  return byRank(months, monthName, theme);
}

/** @param {number} month As yyyymm. */
const monthName = (month) =>
  new Date(Math.floor(month / 100), (month % 100) - 1).toLocaleDateString(undefined, {
    year: "numeric",
    month: "short",
  });

/** @param {Scene} scene @param {Theme} theme */
function byRegion(scene, theme) {
  const colours = [theme.none, ...theme.regions];
  const tones = [
    0,
    ...scene.regions.map(({ colour }) => colours.indexOf(regionColour(theme, colour))),
  ];
  const tone = new Uint8Array(scene.keys.length);
  for (let row = 0; row < tone.length; row++) tone[row] = tones[scene.region[row] + 1];
  return { tone, colours, key: [] };
}

/**
 * Bands with about as many papers each, so that one medieval source does not flatten the rest.
 * @param {number[]} values
 * @param {(value: number) => string} name
 * @param {Theme} theme
 */
function byRank(values, name, theme) {
  const sorted = new Float64Array(values.filter(Number.isFinite)).sort();
  const quantiles = theme.ramp.map(
    (_, band) => sorted[Math.floor((band * sorted.length) / theme.ramp.length)],
  );
  const starts = sorted.length ? [...new Set(quantiles)] : [];
  const spread = (theme.ramp.length - 1) / Math.max(1, starts.length - 1);
  const key = starts.map((start, band) => {
    const end = sorted.findLast((value) => value < (starts[band + 1] ?? Infinity)) ?? start;
    return {
      name: end > start ? `${name(start)} – ${name(end)}` : name(start),
      colour: theme.ramp[Math.round(band * spread)],
    };
  });
  const tone = new Uint8Array(
    values.map((value) => starts.findLastIndex((start) => start <= value) + 1),
  );
  return { tone, colours: [theme.none, ...key.map(({ colour }) => colour)], key };
}

/**
 * The largest collections get a colour, and a paper in several takes that of the smallest.
 * @param {string[][]} memberships
 * @param {Map<string, string>} names
 * @param {Theme} theme
 */
function byCollection(memberships, names, theme) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const keys of memberships) for (const key of keys) sizes.set(key, (sizes.get(key) ?? 0) + 1);
  const largest = [...sizes]
    .filter(([key]) => names.has(key))
    .sort((a, b) => b[1] - a[1])
    .slice(0, theme.regions.length);
  const tones = new Map(largest.map(([key], rank) => [key, rank + 1]));
  const tone = new Uint8Array(
    memberships.map((keys) => keys.reduce((best, key) => Math.max(best, tones.get(key) ?? 0), 0)),
  );
  const key = largest.map(([collection], rank) => ({
    name: names.get(collection) ?? "",
    colour: theme.regions[rank],
  }));
  return { tone, colours: [theme.none, ...theme.regions], key };
}
