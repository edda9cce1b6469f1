// What is selected in Zotero's library tab. Zotero 10 can select several collections at once.

import { libraryName, paperKeys } from "./libraries.js";

/**
 * @param {MainWindow} win
 * @returns {any[]}
 */
export function selectedRows({ ZoteroPane }) {
  return (ZoteroPane.getCollectionTreeRows?.() ?? [ZoteroPane.getCollectionTreeRow()]).filter(
    Boolean,
  );
}

/** @param {MainWindow} win */
export function selectedLibrary(win) {
  const id = selectedRows(win)[0]?.ref?.libraryID;
  return (id && libraryName(id)) || "user";
}

/**
 * @param {ZoteroItem[]} items
 * @returns {{library: string, keys: string[]} | undefined} Those of the first one's library.
 */
export function papersAmong(items) {
  const first = items.find((item) => libraryName(item.libraryID));
  if (!first) return undefined;
  const keys = paperKeys(items.filter((item) => item.libraryID === first.libraryID));
  return keys.length ? { library: String(libraryName(first.libraryID)), keys } : undefined;
}

/**
 * @param {MainWindow} win
 * @returns {string[] | null} The papers listed, or null if nothing narrows the library.
 */
export function listedPapers(win) {
  const narrows = (/** @type {any} */ row) => !row.isLibrary(true) || row.isSearchMode();
  if (!selectedRows(win).some(narrows)) return null;
  return papersAmong(win.ZoteroPane.itemsView.getSortedItems())?.keys ?? [];
}
