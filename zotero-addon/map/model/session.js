import { Emitter } from "./emitter.js";
import { Records } from "./records.js";
import { NO_SCENE, applyPatch, readSceneInParts } from "./scene.js";

/** @import { Host, ServiceEvent } from "../host.js" */
/** @import { Scene, Sent } from "./scene.js" */

// Parsing this many records holds Zotero's thread for a few milliseconds.
const RECORDS_AT_ONCE = 2000;
// A patch has no topic labels. They are fetched again after a pause once this share of the papers
// has changed, and are dropped meanwhile if so many have that they would mislead.
const [LABELS_STALE, LABELS_WRONG, LABELS_PAUSE_MS] = [0.01, 0.3, 1500];
// A map that is drawn from its note invites these while the service is still starting. They change
// nothing, so it does no harm if one that seemed to fail had arrived.
const PATIENT = ["rearrange-preview", "ask", "inbox"];
const [RETRIES, RETRY_MS] = [100, 300];

/**
 * One open map, kept in step with the service. `scene` fires whenever there is something new to
 * draw, and `changed` only when the service has confirmed it.
 * @extends {Emitter<"scene" | "changed" | "records" | "status" | "notice">}
 */
export class Session extends Emitter {
  scene = NO_SCENE;
  records = new Records();
  /** @type {any} */
  status = null;
  /** Why the scene could not be fetched. */
  failure = "";

  #confirmed = NO_SCENE;
  /** @type {Sent[]} Drops that the service has yet to confirm. */
  #expected = [];
  #newestHeard = 0;
  #fetches = 0;
  #wantsAllRecords = false;
  #changedSinceLabels = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #labelsTimer;
  /** @type {Map<string | undefined, any>} Statuses that overtook the answer to `status`. */
  #statusesHeard = new Map();
  /** @type {Promise<unknown>} */
  #lastAction = Promise.resolve();

  /** @param {Pick<Host, "call">} host @param {string | undefined} library @param {string} map */
  constructor(host, library, map) {
    super();
    this.host = host;
    this.library = library;
    this.map = map;
  }

  get loaded() {
    return this.#confirmed !== NO_SCENE;
  }

  /** @param {string} command @param {object} [body] */
  call(command, body) {
    return this.#call(command, body, PATIENT.includes(command) ? RETRIES : 0);
  }

  /**
   * @param {string} command
   * @param {object | undefined} body
   * @param {number} retries
   * @returns {Promise<any>}
   */
  async #call(command, body, retries) {
    try {
      return await this.host.call(command, { library: this.library, map: this.map, ...body });
    } catch (/** @type {any} */ error) {
      if (error.code !== "not-ready" || !retries) throw error;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return this.#call(command, body, retries - 1);
    }
  }

  /** Fetches everything, as at the start and when the service is back. */
  async load() {
    this.#statusesHeard.clear();
    this.#newestHeard = 0;
    this.#wantsAllRecords = true;
    const fetched = this.#fetchScene();
    const status = await this.call("status").catch(() => null); // the scene's failure says why
    this.library ??= status?.library;
    await fetched;
    if (status) this.#setStatus(this.#statusesHeard.get(this.library) ?? status);
  }

  /**
   * Changes the map. Actions reach the service in the order in which they were made. The answer
   * also has the scene from `before`.
   * @param {string} command
   * @param {object} [body]
   * @param {Sent} [expected] To show meanwhile.
   */
  async act(command, body, expected) {
    if (expected) this.#expected.push(expected);
    if (expected) this.#publish();
    const answered = this.#lastAction.then(async () => {
      const before = this.#confirmed;
      const answer = await this.call(command, body);
      if (answer.patch) await this.#takePatch(answer.patch);
      return { ...answer, before };
    });
    this.#lastAction = answered.catch(() => {});
    try {
      return await answered;
    } finally {
      this.#expected = this.#expected.filter((patch) => patch !== expected);
      if (expected) this.#publish();
    }
  }

  /** @param {ServiceEvent} event */
  hear(event) {
    if (event.type === "status") this.#statusesHeard.set(event.library, event);
    if (event.library !== this.library || (event.map ?? this.map) !== this.map) return;
    if (event.type === "status") this.#setStatus(event);
    else if (event.type === "patch") this.#takePatch(event.patch);
    else if (event.type === "scene") this.#fetchScene();
    else if (event.type === "records") this.#fetchRecords(event.keys);
    else if (event.type === "notice") this.emit("notice", event);
  }

  /** @param {any} status */
  #setStatus(status) {
    const becameReady = status.phase === "ready" && this.status?.phase !== "ready";
    this.status = status;
    this.emit("status");
    if (becameReady && !this.loaded) this.#fetchScene();
  }

  /** @param {Sent} patch */
  async #takePatch(patch) {
    const revision = patch.revision ?? this.#confirmed.revision + 1;
    this.#newestHeard = Math.max(this.#newestHeard, revision);
    if (!this.loaded || revision <= this.#confirmed.revision) return;
    if (revision > this.#confirmed.revision + 1) return this.#fetchScene();
    const scene = applyPatch(this.#confirmed, patch);
    this.#changedSinceLabels += patch.keys.length / scene.keys.length;
    if (scene.labels.length && this.#changedSinceLabels > LABELS_STALE) this.#fetchLabelsLater();
    this.#confirm(
      patch.keys.length > LABELS_WRONG * scene.keys.length ? { ...scene, labels: [] } : scene,
    );
    this.#fetchRecords(patch.keys.filter((key) => !this.records.has(key)));
  }

  #fetchLabelsLater() {
    clearTimeout(this.#labelsTimer);
    this.#labelsTimer = setTimeout(async () => {
      this.#changedSinceLabels = 0;
      const { labels } = await this.call("scene").catch(() => this.#confirmed);
      this.#confirmed = { ...this.#confirmed, labels };
      this.#publish();
    }, LABELS_PAUSE_MS);
  }

  /** @returns {Promise<void>} */
  async #fetchScene() {
    const fetch = ++this.#fetches;
    const [heardBefore, shownBefore] = [this.#newestHeard, this.#confirmed.revision];
    try {
      const scene = await readSceneInParts(await this.call("scene"));
      if (fetch !== this.#fetches) return;
      this.failure = "";
      // Showing a scene that a patch has overtaken would send a dropped paper back for a moment.
      const overtaken = this.#confirmed.revision > Math.max(shownBefore, scene.revision);
      if (!overtaken) this.#confirm(scene);
      this.#fetchRecords(
        scene.keys.filter((key) => this.#wantsAllRecords || !this.records.has(key)),
      );
      this.#wantsAllRecords = false;
      if (this.#newestHeard > Math.max(heardBefore, scene.revision)) await this.#fetchScene();
    } catch (/** @type {any} */ error) {
      this.failure = error.code === "not-ready" ? "" : error.message;
    }
    this.emit("status");
  }

  /** @param {string[]} keys */
  async #fetchRecords(keys) {
    try {
      for (let start = 0; start < keys.length; start += RECORDS_AT_ONCE) {
        const some = keys.slice(start, start + RECORDS_AT_ONCE);
        this.records.add(await this.call("records", { keys: some }));
      }
    } catch (/** @type {any} */ error) {
      this.emit("notice", { kind: "warning", text: error.message });
    }
    if (keys.length) this.emit("records");
  }

  /** @param {Scene} scene */
  #confirm(scene) {
    this.#confirmed = scene;
    this.#publish();
    this.emit("changed");
  }

  #publish() {
    this.scene = this.#expected.reduce(applyPatch, this.#confirmed);
    this.emit("scene");
  }
}
