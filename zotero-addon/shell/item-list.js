// Zotero's item list goes through all its rows for most notifications. For ours it need not.

import { intercept } from "./intercept.js";
import { breathe } from "./pacing.js";
import { selectedRows } from "./selection.js";

// Adding one row takes about 3 ms for every 1,000 that are there.
const LONG_LIST = 5000;

/**
 * Tags and the map's note do not change the order, so their rows are only redrawn. A new note is
 * passed off as modified, which sorts that row alone; a long list shows it when it is next loaded.
 * A search's results get no such help.
 *
 * @param {MainWindow} win
 * @returns {Undo}
 */
export function spareTheSort(win) {
  const list = win.ZoteroPane?.itemsView;
  if (!list) return () => {};
  return intercept(list, (notify) => async (event, type, ids, extra) => {
    const ours = type === "item" && ids.every((id) => extra?.[id]?.isleKeepsOrder);
    if (!ours || selectedRows(win).some((row) => row.isSearchMode()))
      return notify(event, type, ids, extra);
    if (event !== "add") return notify(event === "modify" ? "refresh" : event, type, ids, extra);
    for (const id of list.rowCount > LONG_LIST ? [] : ids) {
      await breathe();
      await notify("modify", type, [id], extra);
    }
  });
}

/**
 * For a column that is about to be registered, Zotero would load and sort the list again.
 *
 * @param {MainWindow} win
 * @returns {Undo}
 */
export function spareTheReload(win) {
  const list = win.ZoteroPane?.itemsView;
  if (!list) return () => {};
  const undo = intercept(list, (notify) => async (event, type, ids, extra) => {
    if (type !== "itemtree") return notify(event, type, ids, extra);
    undo();
    Object.assign(list, { _rowCache: {}, _columnsId: null });
    // A list that is still starting has no table yet. Nothing of ours may run inside React's
    // update, where an error would take the whole list down.
    if (list.tree) await new Promise((done) => list.forceUpdate(done));
    return list.tree?._resetColumns();
  });
  return undo;
}
