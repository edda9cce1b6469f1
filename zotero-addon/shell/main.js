// The add-on's parts, and their set-up and teardown. background.html loads this.

import { forwardChanges } from "./changes.js";
import { addColumn } from "./column.js";
import { Commands } from "./commands.js";
import { finishInstalling } from "./first-start.js";
import { MainMaps } from "./main-maps.js";
import { addMenus } from "./menus.js";
import { notify } from "./notices.js";
import { addSection } from "./pane/section.js";
import { fillPreferences } from "./preferences/pane.js";
import { addPreferences } from "./preferences/register.js";
import { getPref, setPref, watchPref } from "./prefs.js";
import { logUnlessAway } from "./service/failure.js";
import { watchLocalAPI } from "./service/problems.js";
import { answerRequests } from "./service/requests.js";
import { Service } from "./service/service.js";
import { joinTabBar } from "./tab/tab-bar.js";
import { MapTab } from "./tab/tab.js";
import { Teardown } from "./teardown.js";
import { Usage } from "./usage.js";
import { furnish } from "./window.js";
import { inUse, reportEditing } from "./writes/editing.js";
import { Writer } from "./writes/writer.js";

export class Shell {
  service = new Service();
  commands = new Commands(this.service);
  maps = new MainMaps(this.commands);
  usage = new Usage(this.service);
  writer = new Writer(inUse);
  #teardown = new Teardown();
  /** @type {Map<MainWindow, {tab: MapTab, teardown: Teardown}>} */
  #windows = new Map();
  #started = false;
  #stopped = false;

  /** @param {{id: string, version: string}} addon */
  constructor({ id, version }) {
    this.id = id;
    this.version = version;
    // Before the item list exists, or Zotero would load and sort it a second time.
    this.#teardown.add(addColumn(this));
    // Zotero waits for an add-on's start-up before it shows the library; so we wait instead.
    Zotero.uiReadyPromise.then(() => this.#stopped || this.#start()).catch(Zotero.logError);
  }

  #start() {
    const { service, commands } = this;
    this.#started = true;
    // For the preference pane, and for scripts.
    Zotero.Isle = this;
    // Zotero does not announce a window that was open before the add-on started.
    for (const win of Zotero.getMainWindows()) this.addWindow(win);
    this.#teardown.add(
      () => delete Zotero.Isle,
      watchPref("service", () => service.start()),
      watchLocalAPI(() => service.call("changed").catch(logUnlessAway)),
      commands.subscribe((event) => this.maps.follow(event)),
      commands.subscribe((event) => this.#announce(event)),
      ...forwardChanges(service),
      addSection(this),
    );
    answerRequests(service, this.writer);
    addMenus(this);
    service.start();
    return Promise.all([addPreferences(this.id), finishInstalling()]);
  }

  async stop() {
    this.#stopped = true;
    for (const win of [...this.#windows.keys()]) this.removeWindow(win);
    await Promise.all([this.#teardown.run(), this.writer.stop(), this.usage.stop()]);
    await this.service.stop();
  }

  /** @param {MainWindow} win */
  async addWindow(win) {
    if (!this.#started || this.#windows.has(win)) return;
    const tab = new MapTab(win, this);
    const teardown = new Teardown();
    this.#windows.set(win, { tab, teardown });
    teardown.add(furnish(win, tab), joinTabBar(tab), reportEditing(win, this.service));
    teardown.add(() => tab.detach());
    // A window that has just opened has no tab bar yet, and no sign of when it will.
    while (!win.ZoteroPane?.itemsView && this.#windows.has(win)) await Zotero.Promise.delay(100);
    if (!this.#windows.has(win)) return;
    if (!getPref("welcomed")) tab.showSelectedLibrary();
    else if (getPref("tabOpen")) tab.open();
    setPref("welcomed", true);
  }

  /** @param {MainWindow} win */
  removeWindow(win) {
    this.#windows.get(win)?.teardown.run();
    this.#windows.delete(win);
  }

  /** @param {HTMLElement} pane Calls this as it loads. */
  fillPreferences(pane) {
    fillPreferences(pane, this);
  }

  /** @param {MainWindow} [win] */
  tabIn(win = Zotero.getMainWindow()) {
    return /** @type {MapTab} */ (this.#windows.get(win)?.tab);
  }

  /** @param {import("./service/service.js").Event} event */
  #announce({ type, kind, text, count }) {
    // One paper saved from the browser has had Zotero's own notice; and the map shows its own.
    const worthSaying = type === "notice" && (kind !== "imported" || count > 1);
    if (worthSaying && !this.tabIn()?.inFront) notify(text);
  }
}

Object.assign(window, { Shell });
