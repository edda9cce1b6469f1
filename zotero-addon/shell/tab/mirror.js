// Keeps the map and the library tab in step. Only one of the two is ever on screen, so each
// catches up with the other as it comes to the front, and neither works for a hidden one.

import { itemOf, libraryID, observe } from "../libraries.js";
import { listedPapers, papersAmong, selectedLibrary } from "../selection.js";
import { Teardown } from "../teardown.js";

// Zotero is slow to select thousands, so a larger lasso waits for Show in Library.
const MOST_MIRRORED = 500;

/** @typedef {import("../../map/host.js").Place} Place */

/** @param {import("./tab.js").MapTab} tab */
export function mirrorLibrary(tab) {
  const { win } = tab;
  const { ZoteroPane } = win;
  const teardown = new Teardown();
  /** @type {{keys: string[], library?: string, replaces: string} | undefined} Not yet in the list. */
  let chosenOnMap;
  let mirrored = "";
  /** @type {Place} What the tab is being brought to the front for. */
  let purpose = {};

  const selection = () => papersAmong(ZoteroPane.itemsView.getSelectedItems());
  const selectedKeys = () => selection()?.keys.join() ?? "";

  /** @param {Place} place Its own papers and panel go before the list's. */
  function updateMap(place) {
    const library = selectedLibrary(win);
    tab.emit({ type: "filter", library, keys: place.panel ? null : listedPapers(win) });
    const { keys = [] } = selection() ?? {};
    if (!place.keys && keys.join() !== mirrored) tab.emit({ type: "select", library, keys });
    mirrored = keys.join();
  }

  /** Selects what the list already shows: it is not for the map to change the user's view. */
  async function updateList() {
    if (!chosenOnMap?.keys.length || win.Zotero_Tabs.selectedType !== "library") return;
    const { keys, library, replaces } = chosenOnMap;
    chosenOnMap = undefined;
    if (selectedKeys() !== replaces) return; // as by a link, or the reader's Show in Library
    const list = ZoteroPane.itemsView;
    const listed = idsOf(keys, library).filter((id) => list.getRowIndexByID(id) !== false);
    if (!listed.length || listed.length > MOST_MIRRORED) return;
    await list.selectItems(listed, true);
    mirrored = selectedKeys();
  }

  teardown.add(
    tab.subscribe((event) => {
      if (event.type === "show") purpose = event;
      if (event.type !== "visible") return;
      if (event.visible) updateMap(purpose);
      purpose = {};
    }),
  );
  teardown.add(observe(["tab"], (event) => event === "select" && updateList()));

  return {
    updateMap,
    stop: () => teardown.run(),

    /** @type {(keys: string[], library?: string) => void} */
    selected(keys, library) {
      chosenOnMap = { keys, library, replaces: selectedKeys() };
    },

    /** @type {(keys: string[], library?: string) => Promise<void>} */
    async showInLibrary(keys, library) {
      chosenOnMap = undefined;
      const ids = idsOf(keys, library);
      const allListed = ids.every((id) => ZoteroPane.itemsView.getRowIndexByID(id) !== false);
      if (!allListed) await ZoteroPane.collectionsView.selectLibrary(libraryID(library));
      await ZoteroPane.selectItems(ids);
      mirrored = selectedKeys();
    },
  };
}

/**
 * @param {string[]} keys
 * @param {string} [library]
 */
function idsOf(keys, library) {
  return keys.flatMap((key) => itemOf(library, key)?.id ?? []);
}
