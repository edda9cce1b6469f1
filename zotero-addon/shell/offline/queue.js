import { Failure, isAway } from "../service/failure.js";
import { text } from "../strings.js";

const FORMAT = 1;

/**
 * @typedef {Record<string, [number, number]>} Placements
 * @typedef {Record<string, Record<string, Placements>>} Drags By library, then by map.
 */

/** Drags that the service has yet to hear of, in a file in Zotero's profile. */
export class DragQueue {
  #path = PathUtils.join(PathUtils.profileDir, "zotero-isle-drags.json");
  /** @type {Promise<Drags>} */
  #drags = this.#read();

  /**
   * @param {string} library
   * @param {string} map
   */
  async on(library, map) {
    return (await this.#drags)[library]?.[map] ?? {};
  }

  /**
   * On disk when this returns.
   *
   * @param {string} library
   * @param {string} map
   * @param {Placements} placements
   */
  async add(library, map, placements) {
    const drags = await this.#drags;
    Object.assign(((drags[library] ??= {})[map] ??= {}), placements);
    await this.#write(drags);
  }

  /**
   * Hands over a library's drags. One that is refused, as for a paper in the trash, stays.
   *
   * @param {string} library
   * @param {(map: string, placements: Placements) => Promise<unknown>} place
   */
  async deliver(library, place) {
    const drags = await this.#drags;
    for (const [map, waiting] of Object.entries(drags[library] ?? {})) {
      /** @param {[string, [number, number]][]} some */
      const offer = async (some) => {
        try {
          await place(map, Object.fromEntries(some));
          for (const [key, spot] of some) if (waiting[key] === spot) delete waiting[key];
        } catch (error) {
          if (isAway(error) || some.length === 1) return;
          await offer(some.slice(0, some.length >> 1));
          await offer(some.slice(some.length >> 1));
        }
      };
      await offer(Object.entries(waiting));
      if (!Object.keys(waiting).length) delete drags[library][map];
      if (!Object.keys(drags[library]).length) delete drags[library];
      await this.#write(drags);
    }
  }

  /** @returns {Promise<Drags>} */
  async #read() {
    if (!(await IOUtils.exists(this.#path))) return {};
    const stored = await IOUtils.readJSON(this.#path).catch(() => undefined);
    if (stored?.version === FORMAT) return stored.drags;
    const aside = `${this.#path}.${Date.now()}.unreadable`;
    await IOUtils.move(this.#path, aside);
    Zotero.logError(
      new Failure({ code: "damaged", message: text("isle-drags-unread", { aside }) }),
    );
    return {};
  }

  /** @param {Drags} drags */
  #write(drags) {
    if (!Object.keys(drags).length) return IOUtils.remove(this.#path);
    const safely = { tmpPath: `${this.#path}.part`, flush: true };
    return IOUtils.writeJSON(this.#path, { version: FORMAT, drags }, safely);
  }
}
