// What the add-on adds to a main window by hand, where Zotero has no API for it.

import { html, ROOT } from "./dom.js";
import { getPref } from "./prefs.js";
import { selectedLibrary } from "./selection.js";
import { SHELL_STRINGS, text } from "./strings.js";
import { Teardown } from "./teardown.js";

/** @typedef {import("./tab/tab.js").MapTab} MapTab */

/**
 * @param {MainWindow} win
 * @param {MapTab} tab
 * @returns {Undo}
 */
export function furnish(win, tab) {
  const { document } = win;
  const teardown = new Teardown();

  win.MozXULElement.insertFTLIfNeeded(SHELL_STRINGS);
  teardown.add(() => document.querySelector(`link[href="${SHELL_STRINGS}"]`)?.remove());

  const style = html(document, "link", { rel: "stylesheet", href: `${ROOT}shell/window.css` });
  document.documentElement.append(style);
  const button = toolbarButton(win, tab);
  document.getElementById("zotero-tb-note-add")?.after(button);
  const entries = tagMenuEntries(win, tab);
  document.getElementById("tag-menu")?.append(...entries);
  teardown.add(...[style, button, ...entries].map((element) => () => element.remove()));

  teardown.listen(win, "keydown", (/** @type {KeyboardEvent} */ event) => {
    if (!isShortcut(event)) return;
    event.preventDefault();
    if (tab.inFront) win.Zotero_Tabs.select("zotero-pane");
    else tab.showSelectedLibrary();
  });
  return () => teardown.run();
}

/** @param {KeyboardEvent} event */
function isShortcut({ key, shiftKey, altKey, metaKey, ctrlKey }) {
  const held = shiftKey && !altKey && (Zotero.isMac ? metaKey : ctrlKey);
  return held && key.toUpperCase() === getPref("shortcut").toUpperCase();
}

/**
 * @param {MainWindow} win
 * @param {MapTab} tab
 */
function toolbarButton({ document }, tab) {
  const button = document.createXULElement("toolbarbutton");
  Object.assign(button, { id: "isle-toolbar-button", className: "zotero-tb-button" });
  button.setAttribute("tooltiptext", text("isle-tab"));
  button.setAttribute("aria-label", text("isle-tab"));
  button.addEventListener("command", () => tab.showSelectedLibrary());
  return button;
}

/**
 * @param {MainWindow} win
 * @param {MapTab} tab
 */
function tagMenuEntries(win, tab) {
  /** @type {Record<string, (library: string, tag: string) => unknown>} */
  const actions = {
    "map-tag": (library, tag) => tab.showNamedMap(library, { name: tag, tag }),
    "lacking-tag": (library, tag) => tab.showLacking(library, { tag }),
  };
  const entries = Object.entries(actions).map(([name, run]) => {
    const entry = win.document.createXULElement("menuitem");
    entry.dataset.l10nId = `isle-menu-${name}`;
    entry.addEventListener("command", () =>
      run(selectedLibrary(win), win.ZoteroPane.tagSelector.contextTag.name),
    );
    return entry;
  });
  return [win.document.createXULElement("menuseparator"), ...entries];
}
