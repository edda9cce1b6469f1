import { PLACED, STATUS_NAMES, UNSURE } from "../model/scene.js";

/** @import { Colouring } from "./colouring.js" */
/** @import { Glyph } from "./glyphs.js" */
/** @import { Theme } from "./theme.js" */

/**
 * @typedef {{glyph: Glyph, colour: string, opacity: number, rows: Uint32Array}} Batch Papers that
 *   look alike.
 */

// Colours take turns, or the last one would cover the others wherever dots are dense.
const TURNS = 4;
const ORDER = STATUS_NAMES.map((_, status) => status).sort(
  (a, b) => +(b === UNSURE) - +(a === UNSURE),
);

/**
 * What to draw, from the bottom up.
 * @param {Uint8Array} status
 * @param {Colouring} colouring
 * @param {Uint8Array | null} lit Which papers are not dimmed; null for all.
 * @param {number[]} selected
 * @param {Theme} theme
 * @returns {Batch[]}
 */
export function batchesOf(status, { tone, colours }, lit, selected, theme) {
  /** @type {number[][]} */
  const groups = Array.from({ length: ORDER.length * TURNS * colours.length }, () => []);
  const layer = STATUS_NAMES.map((_, kind) => ORDER.indexOf(kind) * TURNS);
  const [dimmed, placed] = /** @type {number[][]} */ ([[], []]);
  for (let row = 0; row < status.length; row++) {
    if (lit && !lit[row]) {
      dimmed.push(row);
      continue;
    }
    groups[(layer[status[row]] + (row % TURNS)) * colours.length + tone[row]].push(row);
    if (status[row] === PLACED) placed.push(row);
  }
  /** @param {string} glyph @param {string} colour @param {number} opacity @param {number[]} rows */
  const batch = (glyph, colour, opacity, rows) => ({
    glyph: /** @type {Glyph} */ (glyph),
    colour,
    opacity,
    rows: new Uint32Array(rows),
  });
  const coloured = groups.map((rows, group) => {
    const glyph = STATUS_NAMES[ORDER[Math.floor(group / colours.length / TURNS)]];
    return batch(
      glyph,
      colours[group % colours.length],
      glyph === "predicted" && !lit ? 0.82 : 1,
      rows,
    );
  });
  return [
    batch("predicted", theme.none, 0.22, dimmed),
    ...coloured,
    batch("pin", theme.ink, 0.9, placed),
    batch("selected", theme.accent, 1, selected),
  ].filter(({ rows }) => rows.length);
}

/**
 * The papers that are in every set, or null if there is none.
 * @param {Map<string, number>} row
 * @param {Set<string>[]} sets
 */
export function litBy(row, sets) {
  if (!sets.length) return null;
  const [smallest, ...others] = sets.toSorted((a, b) => a.size - b.size);
  const lit = new Uint8Array(row.size);
  for (const key of smallest) {
    const at = row.get(key);
    if (at !== undefined && others.every((set) => set.has(key))) lit[at] = 1;
  }
  return lit;
}
