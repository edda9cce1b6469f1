import { applyPatch, readSceneInParts } from "../map/model/scene.js";
import { Emitter } from "./emitter.js";
import { logUnlessAway } from "./service/failure.js";

/**
 * The main maps that the Region column and the item pane show. Each is fetched when first asked
 * for. Emits a library's name when its map has changed.
 *
 * @extends {Emitter<string>}
 */
export class MainMaps extends Emitter {
  #commands;
  /** @type {Map<string, import("../map/model/scene.js").Scene | undefined>} */
  #maps = new Map();
  /** @type {Map<string, boolean>} Those being fetched, and whether they changed meanwhile. */
  #fetching = new Map();

  /** @param {import("./commands.js").Commands} commands */
  constructor(commands) {
    super();
    this.#commands = commands;
  }

  /** @param {string} library */
  get(library) {
    if (!this.#maps.has(library) && this.#commands.isMapped(library)) this.#fetch(library);
    return this.#maps.get(library);
  }

  /** @param {import("./service/service.js").Event} event */
  follow({ type, library = "user", map = "main", phase, patch }) {
    if (type === "connected") {
      for (const known of this.#maps.keys()) this.#fetch(known);
    }
    if (!this.#maps.has(library) || map !== "main") return;
    const known = this.#maps.get(library);
    if (type === "patch" && known && patch.revision === known.revision + 1) {
      this.#maps.set(library, applyPatch(known, patch));
      if (this.#fetching.has(library)) this.#fetching.set(library, true);
      this.emit(library);
    } else if (type === "patch" || type === "scene" || (phase === "ready" && !known)) {
      this.#fetch(library);
    }
  }

  /** @param {string} library */
  async #fetch(library) {
    if (this.#fetching.has(library)) return void this.#fetching.set(library, true);
    this.#maps.set(library, this.#maps.get(library));
    do {
      this.#fetching.set(library, false);
      const scene = await this.#commands.call("scene", { library }).catch(logUnlessAway);
      if (!scene) continue;
      this.#maps.set(library, await readSceneInParts(scene));
      this.emit(library);
    } while (this.#fetching.get(library));
    this.#fetching.delete(library);
  }
}
