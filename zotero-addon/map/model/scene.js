/** The scene as parallel arrays. A scene never changes: a patch makes a new one. */

export const [PREDICTED, PLACED, UNSURE, NEW, NOVEL] = [0, 1, 2, 3, 4];
export const STATUS_NAMES = ["predicted", "placed", "unsure", "new", "novel"];
const KEYS_AT_ONCE = 12_000;

/**
 * @typedef {{id: string, name: string, colour: number, size: number, x: number, y: number,
 *   outline: number[][]}} Region
 * @typedef {{text: string, x: number, y: number, level: number, priority: number}} Topic
 *
 * @typedef {object} Facts
 * @property {Region[]} regions
 * @property {Topic[]} labels
 * @property {number} revision
 * @property {boolean} started
 * @property {boolean} touched
 * @property {boolean} offerRearrange
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {number} inbox
 *
 * @typedef {Facts & {keys: string[], row: Map<string, number>, x: Float64Array, y: Float64Array,
 *   region: Int32Array, status: Uint8Array}} Scene
 * @typedef {Partial<Facts> & {keys: string[], x: number[], y: number[], region: number[],
 *   status: number[], regions: Region[], removed?: string[]}} Sent A scene or patch, as JSON.
 */

/** @param {string[]} keys */
export function indexOf(keys) {
  const row = new Map();
  for (let i = 0; i < keys.length; i++) row.set(keys[i], i);
  return row;
}

/**
 * `readScene`, with a pause after each part of a large map, in which Zotero can draw.
 * @param {Sent} sent
 */
export async function readSceneInParts(sent) {
  const row = new Map();
  for (let i = 0; i < sent.keys.length; i++) {
    if (i && i % KEYS_AT_ONCE === 0) await new Promise((resolve) => setTimeout(resolve));
    row.set(sent.keys[i], i);
  }
  return readScene(sent, row);
}

/** @param {Sent} sent @returns {Scene} */
export function readScene(sent, row = indexOf(sent.keys)) {
  return {
    labels: [],
    revision: 0,
    started: true,
    touched: false,
    offerRearrange: false,
    undo: null,
    redo: null,
    inbox: 0,
    ...sent,
    keys: [...row.keys()], // Gecko looks up the map's own copies several times faster
    row,
    x: new Float64Array(sent.x),
    y: new Float64Array(sent.y),
    region: new Int32Array(sent.region),
    status: new Uint8Array(sent.status),
  };
}

export const NO_SCENE = readScene({ keys: [], x: [], y: [], region: [], status: [], regions: [] });

/** @param {Scene} scene @param {Sent} patch @returns {Scene} */
export function applyPatch(scene, patch) {
  const removed = new Set(patch.removed?.filter((key) => scene.row.has(key)));
  const added = patch.keys.filter((key) => !scene.row.has(key));
  const sameKeys = !removed.size && !added.length;
  const kept = removed.size ? scene.keys.filter((key) => !removed.has(key)) : scene.keys;
  const keys = sameKeys ? kept : kept.concat(added);
  const row = sameKeys ? scene.row : indexOf(keys);
  const [x, y] = [new Float64Array(keys.length), new Float64Array(keys.length)];
  const [region, status] = [new Int32Array(keys.length), new Uint8Array(keys.length)];

  const regionIndex = indexOf(patch.regions.map(({ id }) => id));
  const renumbered = scene.regions.map(({ id }) => regionIndex.get(id) ?? -1);
  for (let from = 0, to = 0; from < scene.keys.length; from++) {
    if (removed.size && removed.has(scene.keys[from])) continue;
    x[to] = scene.x[from];
    y[to] = scene.y[from];
    region[to] = scene.region[from] < 0 ? -1 : renumbered[scene.region[from]];
    status[to++] = scene.status[from];
  }
  patch.keys.forEach((key, from) => {
    const to = /** @type {number} */ (row.get(key));
    x[to] = patch.x[from];
    y[to] = patch.y[from];
    region[to] = patch.region[from];
    status[to] = patch.status[from];
  });
  return { ...scene, ...patch, keys, row, x, y, region, status };
}

/**
 * The patch that a drop is expected to make, to show until the service answers.
 * @param {Scene} scene
 * @param {string[]} keys
 * @param {number} dx
 * @param {number} dy
 * @param {string} [island] The region that moves as a whole, whose papers do not become placed.
 * @returns {Sent}
 */
export function dropPatch(scene, keys, dx, dy, island) {
  const rows = rowsOf(scene, keys);
  return {
    keys: rows.map((row) => scene.keys[row]),
    x: rows.map((row) => scene.x[row] + dx),
    y: rows.map((row) => scene.y[row] + dy),
    region: rows.map((row) => scene.region[row]),
    status: rows.map((row) => (island ? scene.status[row] : PLACED)),
    regions: scene.regions.map((region) =>
      region.id === island ? shifted(region, dx, dy) : region,
    ),
  };
}

/** @param {Region} region @param {number} dx @param {number} dy @returns {Region} */
export function shifted(region, dx, dy) {
  const outline = region.outline.map((ring) => ring.map((value, i) => value + (i % 2 ? dy : dx)));
  return { ...region, x: region.x + dx, y: region.y + dy, outline };
}

/**
 * Whether nearly every paper has moved, by a sample of them.
 * @param {Scene} before
 * @param {Scene} after
 */
export function isRedrawn(before, after) {
  const sample = Array.from({ length: 50 }, (_, i) => Math.floor((i * after.keys.length) / 50));
  return (
    sample.filter((row) => after.x[row] !== before.x[before.row.get(after.keys[row]) ?? -1])
      .length >= 45
  );
}

/**
 * Keys that are not on the map are left out.
 * @param {Scene} scene
 * @param {Iterable<string>} keys
 */
export function rowsOf(scene, keys) {
  const rows = [];
  for (const key of keys) {
    const row = scene.row.get(key);
    if (row !== undefined) rows.push(row);
  }
  return rows;
}

/** @param {Scene} scene @param {string} id */
export function keysIn(scene, id) {
  const index = scene.regions.findIndex((region) => region.id === id);
  return index < 0 ? [] : scene.keys.filter((_, row) => scene.region[row] === index);
}

/** @param {Scene} scene @param {string} key @returns {Region | undefined} */
export const regionOf = (scene, key) => scene.regions[scene.region[scene.row.get(key) ?? -1]];

/** @param {Scene} scene @param {string} key @returns {number | undefined} */
export const statusOf = (scene, key) => scene.status[scene.row.get(key) ?? -1];
