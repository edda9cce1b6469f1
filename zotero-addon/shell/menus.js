import { ICON } from "./dom.js";
import { libraryName } from "./libraries.js";
import { listedPapers, papersAmong, selectedLibrary, selectedRows } from "./selection.js";

/**
 * @typedef {object} Context
 * @property {import("./main.js").Shell} shell
 * @property {MainWindow} win
 * @property {import("./tab/tab.js").MapTab} tab
 * @property {string} library
 * @property {ZoteroItem[]} items In an item's menu.
 * @property {any} row The selected collection, search or library, if there is just one.
 *
 * @typedef {{when?: (context: Context) => unknown, run: (context: Context) => unknown}} Entry
 */

/** @type {(kind: string) => Entry} */
const mapOf = (kind) => ({
  when: ({ row }) => row?.type === kind,
  run: ({ tab, library, row }) =>
    tab.showNamedMap(library, { name: row.ref.name, [kind]: row.ref.key }),
});

/** @type {Record<string, Record<string, Entry>>} */
const MENUS = {
  "main/menubar/tools": {
    open: { run: ({ tab }) => tab.showSelectedLibrary() },
    "new-task": { when: ({ shell }) => shell.usage.on, run: ({ shell }) => shell.usage.newTask() },
  },
  "main/library/item": {
    show: {
      when: ({ items }) => papersAmong(items),
      run: ({ tab, items }) => tab.show({ ...papersAmong(items) }),
    },
  },
  "main/library/collection": {
    show: {
      when: ({ win }) => libraryName(selectedRows(win)[0]?.ref?.libraryID),
      run: ({ tab, win, library }) =>
        tab.show({ library, map: "main", keys: listedPapers(win) ?? undefined }),
    },
    "map-collection": mapOf("collection"),
    "map-search": mapOf("search"),
    "lacking-collection": {
      when: ({ row }) => row?.type === "collection",
      run: ({ tab, library, row }) => tab.showLacking(library, { collection: row.ref.key }),
    },
  },
};

/**
 * Zotero removes these by itself when the add-on stops.
 *
 * @param {import("./main.js").Shell} shell
 */
export function addMenus(shell) {
  /** @type {(given: any) => Context} */
  const contextOf = ({ menuElem, items }) => {
    const win = menuElem.ownerDocument.defaultView;
    const [first, another] = selectedRows(win);
    const row = another ? undefined : first;
    return { shell, win, tab: shell.tabIn(win), library: selectedLibrary(win), items, row };
  };
  for (const [target, entries] of Object.entries(MENUS)) {
    const menus = Object.entries(entries).map(([name, { when = () => true, run }]) => ({
      menuType: "menuitem",
      l10nID: `isle-menu-${name}`,
      icon: ICON,
      /** @type {(event: Event, given: any) => void} */
      onShowing: (_, given) => given.setVisible(Boolean(when(contextOf(given)))),
      /** @type {(event: Event, given: any) => unknown} */
      onCommand: (_, given) => run(contextOf(given)),
    }));
    const menuID = target.replaceAll("/", "-");
    Zotero.MenuManager.registerMenu({ menuID, pluginID: shell.id, target, menus });
  }
}
