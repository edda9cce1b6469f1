import { Emitter } from "./model/emitter.js";
import { report } from "./model/reports.js";
import { keysIn, rowsOf } from "./model/scene.js";
import { Session } from "./model/session.js";
import { latest } from "./model/memo.js";

/** @import { Host } from "./host.js" */
/** @import { Region, Scene, Sent } from "./model/scene.js" */

/**
 * @typedef {object} Panel
 * @property {string} id
 * @property {string} title A message id.
 * @property {(subject: any, shown: AbortSignal) => Node | Promise<Node>} render A failure is
 *   shown in the panel. `shown` aborts when this rendering is replaced or closed.
 * @property {PageEvent[]} [refreshOn]
 * @property {boolean} [inspector] It describes the selection, and gives way to the next one.
 *
 * @typedef {{keys: string[], region?: Region}} Target
 * @typedef {object} Action
 * @property {"papers" | "region" | "map"} on Offered for selected papers, a region, or under More.
 * @property {string} label A message id.
 * @property {(target: Target) => unknown} run A failure is shown to the user.
 * @property {(target: Target) => unknown} [when]
 * @property {string} [group] Menus draw a rule between groups.
 *
 * @typedef {string | {x: number, y: number}} Anchor A paper's key, or a point of the map.
 * @typedef {object} Drawing
 * @property {{from: Anchor, to: Anchor, weight?: number, dashed?: boolean}[]} [lines]
 *   A weight is from 0 to 1.
 * @property {{at: Anchor, text?: string}[]} [marks] Rings; a text takes its turn among the labels.
 *
 * @typedef {"scene" | "changed" | "records" | "status" | "notice" | "opened" | "selection"
 *   | "picked" | "emphasis" | "drawings" | "colouring" | "preview" | "visible" | "reveal"
 *   | "point" | "panel" | "refresh" | "say" | "problem" | "tool" | "keep-in-sight"
 *   | "unfilter"} PageEvent
 */

const PATIENCE_MS = 600;

/**
 * What every part of the page shares, and the registry through which a feature adds to it.
 * @extends {Emitter<PageEvent>}
 */
export class Page extends Emitter {
  /** @type {Map<string, Panel>} */
  panels = new Map();
  /** @type {Action[]} */
  actions = [];
  /** @type {Map<string, Drawing>} */
  drawings = new Map();
  /** @type {Map<string, string[]>} A paper is dimmed unless it is in every one of these. */
  emphasis = new Map();
  /** @type {string[]} */
  selection = [];
  /**
   * @type {Scene & {moved?: number} | null} Shown in place of the map, which cannot be changed
   *   meanwhile.
   */
  preview = null;
  /** Of a named map; "" for the main one. */
  mapName = "";
  /** @type {{message: string | null, action?: string, label?: string} | null} The host's. */
  problem = null;
  colourBy = "region";
  visible = true;
  lassoing = false;
  /** @type {string | null} */
  shownPanel = null;
  #leaving = new AbortController();
  #selectedRows = latest();

  /** @param {Host} host */
  constructor(host) {
    super();
    this.host = host;
    this.text = host.text.bind(host);
    this.session = new Session(host, undefined, "main");
  }

  get scene() {
    return this.preview ?? this.session.scene;
  }

  get records() {
    return this.session.records;
  }

  /** Those of the selected papers that are on the map. */
  get selectedRows() {
    const { scene, selection } = this;
    return this.#selectedRows([scene.row, selection], () => rowsOf(scene, selection));
  }

  /** @param {string | undefined} library @param {string} map */
  open(library, map) {
    this.#leaving.abort();
    this.#leaving = new AbortController();
    this.session = new Session(this.host, library, map);
    for (const name of /** @type {const} */ (["scene", "changed", "records", "status", "notice"])) {
      this.session.on(name, (detail) => this.emit(name, detail), this.#leaving.signal);
    }
    [this.selection, this.preview] = [[], null];
    this.closePanel();
    for (const name of /** @type {const} */ (["opened", "scene", "selection", "status"]))
      this.emit(name);
    return this.session.load();
  }

  /**
   * A command on the open map.
   * @param {string} command
   * @param {object} [body]
   */
  call(command, body) {
    return this.session.call(command, body);
  }

  /**
   * A command that changes the map. Says what it did or why it failed, and answers whether it
   * worked.
   * @param {string} command
   * @param {object} [body]
   * @param {Sent} [expected] To show meanwhile.
   */
  async change(command, body, expected) {
    const { session } = this;
    this.showPreview(null);
    const slow = setTimeout(
      () => this.say(this.text("isle-map-working"), { busy: true }),
      PATIENCE_MS,
    );
    const answer = await this.attempt(() => session.act(command, body, expected));
    clearTimeout(slow);
    if (!answer) return false;
    const back = command === "undo" ? "redo" : "undo";
    const changed = answer.patch?.revision > answer.before.revision && session.scene[back];
    const action = changed
      ? { label: this.text(`isle-map-${back}`), run: () => this.change(back) }
      : undefined;
    this.say(report(command, body, answer, answer.before, this.text), { action });
    return true;
  }

  /**
   * Runs `work`, and tells the user if it fails.
   * @template T
   * @param {() => T} work
   */
  async attempt(work) {
    try {
      return await work();
    } catch (/** @type {any} */ error) {
      this.say(error.message, { warning: true });
      return undefined;
    }
  }

  /**
   * One passing line at the foot of the map, which screen readers also speak.
   * @param {string} text
   * @param {{warning?: boolean, busy?: boolean, action?: {label: string, run: () => unknown}}}
   *   [how]
   */
  say(text, how) {
    this.emit("say", { text, ...how });
  }

  /** @param {string[]} keys @param {{fromHost?: boolean}} [how] */
  select(keys, { fromHost = false } = {}) {
    this.selection = keys;
    this.emit("selection");
    if (!fromHost) this.host.selected?.(keys, this.session.library);
  }

  /**
   * Selects these, and describes them.
   * @param {string[]} keys
   * @param {{fromHost?: boolean}} [how]
   */
  pick(keys, how) {
    this.select(keys, how);
    this.emit(
      "picked",
      keys.length > 1
        ? { id: "selection" }
        : keys.length
          ? { id: "paper", subject: keys[0] }
          : null,
    );
  }

  /** @param {string} id */
  pickRegion(id) {
    this.select([]);
    this.emit("picked", { id: "region", subject: id });
  }

  /** @param {string} region */
  keysIn(region) {
    return keysIn(this.scene, region);
  }

  /** @param {string} key */
  openPaper(key) {
    return this.attempt(() => this.host.openPaper(key, this.session.library));
  }

  /** @param {boolean} on Whether a drag draws a lasso. */
  useLasso(on) {
    this.lassoing = on;
    this.emit("tool");
  }

  /** Brings these into view. @param {Anchor[]} anchors */
  reveal(anchors) {
    this.emit("reveal", anchors);
  }

  /**
   * Dims every other paper, until null is given under the same name or `until` aborts.
   * @param {string} name
   * @param {string[] | null} keys
   * @param {AbortSignal} [until]
   */
  highlight(name, keys, until) {
    this.#keep(this.emphasis, name, keys, "emphasis", until);
  }

  /**
   * Draws over the map, until null is given under the same name or `until` aborts.
   * @param {string} name
   * @param {Drawing | null} drawing
   * @param {AbortSignal} [until]
   */
  draw(name, drawing, until) {
    this.#keep(this.drawings, name, drawing, "drawings", until);
  }

  /** @param {Page["preview"]} scene */
  showPreview(scene) {
    if (scene === this.preview) return;
    this.preview = scene;
    this.emit("scene");
    this.emit("preview");
  }

  /** @param {Panel} panel */
  addPanel(panel) {
    this.panels.set(panel.id, panel);
  }

  /** @param {Action} action */
  addAction(action) {
    this.actions.push(action);
  }

  /**
   * @param {string} id
   * @param {any} [subject]
   * @param {{back?: boolean, focus?: boolean}} [how] `back` offers the way back to the open panel.
   */
  openPanel(id, subject, how) {
    this.emit("panel", { id, subject, ...how });
  }

  /** Renders the open panel again. */
  refreshPanel() {
    this.emit("refresh");
  }

  closePanel() {
    this.emit("panel", null);
  }

  /**
   * @template T
   * @param {Map<string, T>} store
   * @param {string} name
   * @param {T | null} value
   * @param {PageEvent} event
   * @param {AbortSignal} [until]
   */
  #keep(store, name, value, event, until) {
    if (until?.aborted) return;
    if (value) store.set(name, value);
    else if (!store.delete(name)) return;
    until?.addEventListener("abort", () => {
      if (store.get(name) === value) this.#keep(store, name, null, event);
    });
    this.emit(event);
  }
}
