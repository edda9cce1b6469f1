// Records which paper or note is in front and for how long, once the user has turned that on.

import { libraryName, observe } from "./libraries.js";
import { logUnlessAway } from "./service/failure.js";
import { Teardown } from "./teardown.js";
import { Views } from "./views.js";

const IDLE_SECONDS = 180;
const idleness = Cc["@mozilla.org/widget/useridleservice;1"].getService(Ci.nsIUserIdleService);

export class Usage {
  #service;
  #views = new Views((library, view) => this.#send("record-use", { library, views: [view] }));
  /** @type {Set<string>} The libraries that it is on for. */
  #libraries = new Set();
  /** @type {Set<string>} */
  #asked = new Set();
  /** @type {Teardown | undefined} */
  #watching;
  #lastLook = now();

  /** @param {import("./service/service.js").Service} service */
  constructor(service) {
    this.#service = service;
    service.subscribe(async ({ type, library, phase }) => {
      if (type === "connected") this.#asked.clear();
      if (!library || phase !== "ready" || this.#asked.has(library)) return;
      this.#asked.add(library);
      this.switch(library, (await this.#send("usage-settings", { library }))?.on);
    });
  }

  get on() {
    return this.#libraries.size > 0;
  }

  /**
   * @param {string} library
   * @param {boolean} on
   */
  switch(library, on) {
    if (on) this.#libraries.add(library);
    else this.#libraries.delete(library);
    if (this.on) this.#watching ??= this.#watch();
    else this.stop();
  }

  async newTask() {
    await this.#views.turnTo(undefined, now());
    for (const library of this.#libraries) await this.#send("new-task", { library });
  }

  stop() {
    this.#watching?.run();
    this.#watching = undefined;
    return this.#views.turnTo(undefined, now());
  }

  // No event tells when a reader's own window loses the focus, so this looks once a second.
  #watch() {
    const teardown = new Teardown();
    const timer = setInterval(() => this.#look(), 1000);
    teardown.add(
      () => clearInterval(timer),
      observe(["item"], (event, _, ids) => this.#noteEdits(event, ids)),
    );
    return teardown;
  }

  #look() {
    const time = now();
    const slept = time - this.#lastLook > IDLE_SECONDS;
    if (slept) this.#views.turnTo(undefined, this.#lastLook);
    this.#lastLook = time;

    const idleSeconds = idleness.idleTime / 1000;
    const idle = idleSeconds > IDLE_SECONDS;
    const item = idle ? undefined : itemInFront()?.topLevelItem;
    const library = item && libraryName(item.libraryID);
    const recorded = library && this.#libraries.has(library);
    this.#views.turnTo(
      recorded ? { library, key: item.key } : undefined,
      idle ? time - idleSeconds : time,
    );
  }

  /**
   * @param {string} event
   * @param {number[]} ids
   */
  #noteEdits(event, ids) {
    if (event !== "add" && event !== "modify") return;
    for (const item of Zotero.Items.get(ids)) {
      const byUser = !item.synced && (item.isAnnotation() || item.isNote());
      if (byUser) this.#views.markEdited(item.topLevelItem.key);
    }
  }

  /**
   * @param {string} command
   * @param {object} body
   */
  #send(command, body) {
    return this.#service.call(command, body).catch(logUnlessAway);
  }
}

function now() {
  return Date.now() / 1000;
}

/** @returns {ZoteroItem | undefined} What the active window's reader or note editor shows. */
function itemInFront() {
  const win = Services.focus.activeWindow;
  const tabs = win?.Zotero_Tabs;
  const id = tabs ? tabs._getTab(tabs.selectedID).tab?.data?.itemID : win?.reader?.itemID;
  if (id) return Zotero.Items.get(id) || undefined;
  return win?.document.activeElement?.closest("note-editor")?.item ?? undefined;
}
