import { Emitter } from "./emitter.js";
import { libraryID } from "./libraries.js";
import { DragQueue } from "./offline/queue.js";
import { StandIn } from "./offline/stand-in.js";
import { getPref, setPref } from "./prefs.js";
import { isAway, logUnlessAway } from "./service/failure.js";

/** @typedef {import("./service/service.js").Event} Event */

/**
 * The service's commands and events, with a stand-in while it is starting or missing. `connected`
 * comes once a library is ready, and tells whoever may have heard the stand-in to ask again.
 *
 * @extends {Emitter<Event>}
 */
export class Commands extends Emitter {
  #service;
  #queue = new DragQueue();
  #standIn = new StandIn(this.#queue);
  /** @type {Map<string, Promise<unknown>>} For each library that is ready, its queue's delivery. */
  #deliveries = new Map();

  /** @param {import("./service/service.js").Service} service */
  constructor(service) {
    super();
    this.#service = service;
    service.subscribe((event) => this.#hear(event));
  }

  /**
   * @param {string} command
   * @param {any} [fields]
   */
  async call(command, fields) {
    const body = { ...fields, library: fields?.library ?? "user", map: fields?.map ?? "main" };
    if (command === "status") rememberGroup(body.library);
    await this.#deliveries.get(body.library); // an older drag must not overtake this one
    const answer = await this.#service.call(command, body).catch(async (error) => {
      const instead = isAway(error) && (await this.#standIn.answer(command, body));
      return instead || Promise.reject(error);
    });
    if (command === "scene") this.#standIn.overhear(body, answer);
    return answer;
  }

  /**
   * Opens the library if need be, and waits for its map.
   *
   * @param {string} command
   * @param {{library: string}} body
   */
  async callWhenReady(command, body) {
    for (let status; (status = await this.call("status", body)).phase !== "ready";) {
      if (status.phase === "error") throw new Error(status.error.message);
      await new Promise((resolve) => setTimeout(resolve, 300));
    }
    return this.call(command, body);
  }

  /**
   * Naming a group to the service would map it, which is for the user to ask.
   *
   * @param {string} library
   */
  isMapped(library) {
    return library === "user" || mappedGroups().includes(library);
  }

  /** @param {Event} event */
  async #hear(event) {
    const { type, library = "user", map = "main" } = event;
    if (type === "write" || type === "list") return;
    if (type === "patch") this.#standIn.overhear({ library, map }, event.patch);
    if (type === "connected") {
      this.#deliveries.clear();
      for (const group of mappedGroups())
        this.call("status", { library: group }).catch(logUnlessAway);
      return;
    }
    this.emit(event);
    if (event.phase !== "ready" || this.#deliveries.has(library)) return;
    const delivery = this.#queue.deliver(library, (map, placements) =>
      this.#service.call("place", { library, map, placements }),
    );
    this.#deliveries.set(library, delivery.catch(Zotero.logError));
    this.emit({ type: "connected" });
  }
}

/** @returns {string[]} Those that the user has opened a map of, and is still a member of. */
function mappedGroups() {
  /** @type {string[]} */
  const groups = getPref("mappedGroups").split(" ");
  return groups.filter((group) => group && libraryID(group));
}

/** @param {string} library */
function rememberGroup(library) {
  if (library === "user") return;
  setPref("mappedGroups", [...new Set([...mappedGroups(), library])].join(" "));
}
