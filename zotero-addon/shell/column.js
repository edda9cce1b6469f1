import { regionOf } from "../map/model/scene.js";
import { spareTheReload } from "./item-list.js";
import { libraryName } from "./libraries.js";
import { debounced } from "./pacing.js";
import { text } from "./strings.js";

const REDRAW_MILLISECONDS = 200;

/**
 * The Region column of the item list.
 *
 * @param {import("./main.js").Shell} shell
 * @returns {Undo}
 */
export function addColumn({ id, maps }) {
  const restores = Zotero.getMainWindows().map(spareTheReload);
  const dataKey = Zotero.ItemTreeManager.registerColumn({
    pluginID: id,
    dataKey: "region",
    label: text("isle-column"),
    zoteroPersist: ["width", "hidden", "sortDirection"],
    dataProvider: (/** @type {ZoteroItem} */ item) => {
      const library = libraryName(item.libraryID);
      const scene = library && maps.get(library);
      return (scene && regionOf(scene, item.key)?.name) || "";
    },
  });

  // Zotero's own way to refresh a column loads and sorts the whole list again.
  const redraw = debounced(() => {
    for (const { ZoteroPane } of Zotero.getMainWindows()) {
      const list = ZoteroPane?.itemsView;
      if (!list?.tree) continue;
      list._rowCache = {};
      /** @type {{dataKey: string}[]} */
      const shown = list.tree._getVisibleColumns();
      if (shown.some((column) => column.dataKey === dataKey)) list.tree.invalidate();
    }
  }, REDRAW_MILLISECONDS);
  const unsubscribe = maps.subscribe(redraw);

  return () => {
    for (const restore of restores) restore();
    unsubscribe();
    redraw.cancel();
  };
}
