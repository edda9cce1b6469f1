import { html, ROOT } from "../dom.js";
import { Emitter } from "../emitter.js";
import { notify } from "../notices.js";
import { setPref } from "../prefs.js";
import { selectedLibrary } from "../selection.js";
import { text } from "../strings.js";
import { Teardown } from "../teardown.js";
import { createHost } from "./host.js";
import { mirrorLibrary } from "./mirror.js";
import { TAB_TYPE } from "./tab-bar.js";

/**
 * The map's tab in one main window. It emits the events that are meant for its page.
 *
 * @typedef {import("../../map/host.js").Place} Place
 * @extends {Emitter<import("../../map/host.js").HostEvent>}
 */
export class MapTab extends Emitter {
  /** @type {string | undefined} Zotero's id for the tab, while it is open. */
  id;
  /** @type {HTMLIFrameElement | undefined} Made when the tab is first in front. */
  frame;
  /** @type {Place} */
  #place = { library: "user" };
  #teardown = new Teardown();
  #detached = false;

  /**
   * @param {MainWindow} win
   * @param {import("../main.js").Shell} shell
   */
  constructor(win, shell) {
    super();
    this.win = win;
    this.shell = shell;
  }

  get inFront() {
    return this.win.Zotero_Tabs.selectedID === this.id;
  }

  /** @param {Place} place */
  show(place) {
    this.#place = place;
    this.emit({ type: "show", ...place });
    this.open();
    this.win.Zotero_Tabs.select(this.id);
  }

  showSelectedLibrary() {
    this.show({ library: selectedLibrary(this.win) });
  }

  /**
   * @param {string} library
   * @param {{name: string, collection?: string, tag?: string, search?: string}} scope
   */
  async showNamedMap(library, scope) {
    try {
      const { id } = await this.shell.commands.callWhenReady("create-map", { library, ...scope });
      this.show({ library, map: id });
    } catch (error) {
      notify(/** @type {Error} */ (error).message);
    }
  }

  /**
   * @param {string} library
   * @param {{tag: string} | {collection: string}} subject
   */
  showLacking(library, subject) {
    this.show({ library, map: "main", panel: "lacking", subject });
  }

  /** Adds the tab without bringing it to the front. */
  open() {
    if (this.id) return;
    const { id, container } = this.win.Zotero_Tabs.add({
      type: TAB_TYPE,
      title: text("isle-tab"),
      data: { icon: TAB_TYPE },
      onClose: () => this.#closed(),
    });
    this.id = id;
    setPref("tabOpen", true);
    this.#teardown.listen(container, "tab-selection-change", ({ detail }) => {
      if (detail.selected && !this.frame) this.#load(container);
      this.emit({ type: "visible", visible: detail.selected });
    });
  }

  /** Closes the tab, to come back with the next window or the next start. */
  detach() {
    this.#detached = true;
    if (this.id) this.win.Zotero_Tabs.close(this.id);
  }

  /** @param {Element} container */
  #load(container) {
    const mirror = mirrorLibrary(this);
    this.#teardown.add(mirror.stop);
    const frame = html(this.win.document, "iframe", {
      className: "isle-map",
      title: text("isle-tab"),
    });
    const isleHost = createHost(this, mirror, () => this.#place, this.#teardown);
    this.frame = Object.assign(frame, { isleHost, src: `${ROOT}map/index.html` });
    container.append(frame);
    frame.addEventListener("load", () => this.inFront && frame.contentWindow?.focus());
  }

  #closed() {
    if (!this.#detached) setPref("tabOpen", false);
    this.#teardown.run();
    this.id = this.frame = undefined;
    this.#place = { library: "user" };
  }
}
