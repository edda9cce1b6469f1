/** A bridge as lines on the map. */
import { rowsOf } from "../model/scene.js";

/**
 * @typedef {{name: string, keys: string[]}} End
 * @typedef {import("../model/records.js").PaperRecord & {abstract: [string, string, string]}} Evidence
 *   The abstract comes as the text before the matching sentence, that sentence, and the rest.
 * @typedef {End & {terms: string[], papers: Evidence[]}} Step
 * @typedef {{title: string, source: End, target: End, connected: boolean, tenuous: boolean,
 *   steps: Step[], detours: End[], path: string[]}} Bridge
 */

const CONSULTED = 12;

/**
 * The paper nearest to the rest of the best few. Their mean could lie in open water.
 * @param {import("../model/scene.js").Scene} scene @param {string[]} keys
 */
export function centralKey(scene, keys) {
  const rows = rowsOf(scene, keys).slice(0, CONSULTED);
  const spread = rows.map((a) => rows.reduce((sum, b) => sum + Math.hypot(scene.x[a] - scene.x[b], scene.y[a] - scene.y[b]), 0));
  return rows.length ? scene.keys[rows[spread.indexOf(Math.min(...spread))]] : undefined;
}

/**
 * @param {import("../model/scene.js").Scene} scene @param {Bridge} bridge
 * @returns {Required<import("../page.js").Drawing>}
 */
export function routeDrawing(scene, { source, target, steps, connected, tenuous }) {
  const numbered = steps.map(({ name, keys }, index) => ({ keys, text: `${index + 1}. ${name}` }));
  const marks = [{ keys: source.keys }, ...numbered, { keys: target.keys }].flatMap(({ keys, ...label }) => {
    const at = centralKey(scene, keys);
    return at ? [{ at, ...label }] : [];
  });
  const lines = marks.slice(1).map(({ at }, index) => ({ from: marks[index].at, to: at, weight: 1, dashed: tenuous }));
  return { marks, lines: connected ? lines : [] };
}
