import { applyPatch, PLACED, readSceneInParts } from "../../map/model/scene.js";
import { encloses } from "../../map/view/picking.js";
import { itemOf, loadedLibrary } from "../libraries.js";
import { paced } from "../pacing.js";
import { scenesInNotes } from "./notes.js";
import { recordColumns } from "./records.js";

/**
 * @typedef {import("../../map/model/scene.js").Region} Region
 * @typedef {import("./queue.js").Placements} Placements
 * @typedef {{library: string, map: string, [field: string]: any}} Body
 */

/**
 * Answers the page's commands while the service is away: the map from its note, records from
 * Zotero, and drags into a queue. A command that it cannot answer gives nothing.
 */
export class StandIn {
  #queue;
  /** @type {Map<string, Region[]>} As the page last heard of them, by library and map. */
  #regions = new Map();

  /** @param {import("./queue.js").DragQueue} queue */
  constructor(queue) {
    this.#queue = queue;
  }

  /**
   * @param {string} command
   * @param {Body} body
   * @returns {Promise<any>}
   */
  async answer(command, body) {
    if (command === "scene") return this.#scene(body);
    if (command === "place") return this.#place(body);
    if (command === "records") return recordColumns(body.library, body.keys ?? []);
    return undefined;
  }

  /**
   * @param {Body} body
   * @param {{regions: Region[]}} scene A scene or patch on its way to the page.
   */
  overhear({ library, map }, { regions }) {
    this.#regions.set(`${library}/${map}`, regions);
  }

  /** @param {Body} body */
  async #scene({ library, map }) {
    const sent = (await scenesInNotes(library))?.[map];
    if (!sent) return undefined;
    await loadedLibrary(library);
    const controls = { undo: null, redo: null, offerRearrange: false, inbox: 0 };
    const scene = await readSceneInParts({ ...sent, ...controls });
    const removed = [];
    for await (const some of paced(scene.keys)) {
      removed.push(...some.filter((key) => itemOf(library, key)?.deleted !== false));
    }
    const queued = Object.entries(await this.#queue.on(library, map));
    const present = queued.filter(([key]) => itemOf(library, key)?.deleted === false);
    const patch = { ...placedPatch(scene.regions, Object.fromEntries(present)), removed };
    return { ...applyPatch(scene, patch), library, map, revision: 0, started: true };
  }

  /** @param {Body} body */
  async #place({ library, map, placements }) {
    await this.#queue.add(library, map, placements);
    const regions = this.#regions.get(`${library}/${map}`) ?? [];
    return { patch: placedPatch(regions, placements), moved: 0, queued: true };
  }
}

/**
 * @param {Region[]} regions
 * @param {Placements} placements
 */
function placedPatch(regions, placements) {
  const spots = Object.values(placements);
  return {
    keys: Object.keys(placements),
    x: spots.map(([x]) => x),
    y: spots.map(([, y]) => y),
    region: spots.map(([x, y]) => regions.findIndex((region) => encloses(region.outline, x, y))),
    status: spots.map(() => PLACED),
    regions,
  };
}
