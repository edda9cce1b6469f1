import { PLACED, STATUS_NAMES, UNSURE } from "../model/scene.js";
import { boundsOf } from "./viewport.js";

/** @import { Colouring } from "./colouring.js" */
/** @import { Glyph } from "./glyphs.js" */
/** @import { Theme } from "./theme.js" */

/**
 * @typedef {{glyph: Glyph, colour: string, opacity: number, rows: Uint32Array}} Batch Papers that
 *   look alike.
 */

// Colours take turns, or the last one would cover the others wherever dots are dense.
const TURNS = 4;
const CELLS = 64; // along a side of the map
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
 * @param {Uint32Array} [order] Of the rows within a batch.
 * @returns {Batch[]}
 */
export function batchesOf(status, { tone, colours }, lit, selected, theme, order) {
  /** @type {number[][]} */
  const groups = Array.from({ length: ORDER.length * TURNS * colours.length }, () => []);
  const layer = STATUS_NAMES.map((_, kind) => ORDER.indexOf(kind) * TURNS);
  const [dimmed, placed] = /** @type {number[][]} */ ([[], []]);
  for (let i = 0; i < status.length; i++) {
    const row = order?.[i] ?? i;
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
 * All rows, with neighbours on the map together: drawn so, their pixels are at hand in the cache.
 * @param {{x: Float64Array, y: Float64Array}} positions
 */
export function byPlace({ x, y }) {
  const { left, top, right, bottom } = boundsOf(x, y);
  const scale = (CELLS - 1) / (Math.max(right - left, bottom - top) || 1);
  const cellOf = (/** @type {number} */ row) =>
    (((y[row] - top) * scale) | 0) * CELLS + (((x[row] - left) * scale) | 0);
  const [next, order] = [new Uint32Array(CELLS * CELLS + 1), new Uint32Array(x.length)];
  for (let row = 0; row < x.length; row++) next[cellOf(row) + 1]++;
  for (let cell = 1; cell < next.length; cell++) next[cell] += next[cell - 1];
  for (let row = 0; row < x.length; row++) order[next[cellOf(row)]++] = row;
  return order;
}

/**
 * The papers that are in every list, or null if there is none.
 * @param {Map<string, number>} row
 * @param {string[][]} lists
 */
export function litBy(row, lists) {
  if (!lists.length) return null;
  const passed = new Uint8Array(row.size);
  lists.forEach((keys, turn) => {
    for (const key of keys) {
      const at = row.get(key);
      if (at !== undefined && passed[at] === turn) passed[at]++;
    }
  });
  return passed.map((count) => +(count === lists.length));
}
