import { ICON } from "./dom.js";
import { libraryName } from "./libraries.js";
import { listedPapers, papersAmong, selectedLibrary, selectedRows } from "./selection.js";

/**
 * Zotero removes these by itself when the add-on stops.
 *
 * @param {import("./main.js").Shell} shell
 */
export function addMenus(shell) {
  /**
   * @param {string} target
   * @param {string} name
   * @param {(win: MainWindow, context: any) => unknown} applies
   * @param {(tab: import("./tab/tab.js").MapTab, win: MainWindow, context: any) => unknown} run
   */
  const add = (target, name, applies, run) => {
    const menu = {
      menuType: "menuitem",
      l10nID: `isle-menu-${name}`,
      icon: ICON,
      onShowing: (/** @type {Event} */ _, /** @type {any} */ context) =>
        context.setVisible(Boolean(applies(context.menuElem.ownerGlobal, context))),
      onCommand: (/** @type {Event} */ _, /** @type {any} */ context) => {
        const win = context.menuElem.ownerGlobal;
        run(shell.tabIn(win), win, context);
      },
    };
    Zotero.MenuManager.registerMenu({ menuID: name, pluginID: shell.id, target, menus: [menu] });
  };

  add("main/menubar/tools", "open", () => true, (tab) => tab.showSelectedLibrary());
  add("main/menubar/tools", "new-task", () => shell.usage.on, () => shell.usage.newTask());
  add(
    "main/library/item",
    "show-items",
    (_, { items }) => papersAmong(items),
    (tab, _, { items }) => tab.show({ map: "main", ...papersAmong(items) }),
  );

  const collections = "main/library/collection";
  const mappable = (/** @type {MainWindow} */ win) => libraryName(selectedRows(win)[0]?.ref?.libraryID);
  add(collections, "show-collection", mappable, (tab, win) =>
    tab.show({ library: selectedLibrary(win), map: "main", keys: listedPapers(win) ?? undefined }),
  );
  for (const kind of ["collection", "search"]) {
    add(
      collections,
      `map-${kind}`,
      (win) => only(win, kind),
      (tab, win) => {
        const { name, key } = only(win, kind);
        tab.showNamedMap(selectedLibrary(win), { name, [kind]: key });
      },
    );
  }
  add(
    collections,
    "lacking-collection",
    (win) => only(win, "collection"),
    (tab, win) => tab.showLacking(selectedLibrary(win), { collection: only(win, "collection").key }),
  );
}

/**
 * The collection or saved search that is selected, if it is the only one.
 *
 * @param {MainWindow} win
 * @param {string} kind
 */
function only(win, kind) {
  const [row, another] = selectedRows(win);
  return !another && row?.type === kind ? row.ref : undefined;
}
