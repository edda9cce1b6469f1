// Zotero as the host of the map page.

import { pickFile } from "../file-picker.js";
import { itemOf, libraryID, loadedLibrary, paperKeys } from "../libraries.js";
import { currentProblem, fix, watchProblem } from "../service/problems.js";
import { text } from "../strings.js";
import { DRAGGED_ITEMS } from "./tab-bar.js";

/**
 * @param {import("./tab.js").MapTab} tab
 * @param {ReturnType<typeof import("./mirror.js").mirrorLibrary>} mirror
 * @param {() => import("../../map/host.js").Place} place The latest that was asked for.
 * @param {import("../teardown.js").Teardown} teardown Run when the tab closes.
 * @returns {import("../../map/host.js").Host}
 */
export function createHost(tab, mirror, place, teardown) {
  const { service, commands, version } = tab.shell;
  const sayProblem = () => tab.emit({ type: "problem", ...currentProblem(service, version) });
  teardown.add(
    ...watchProblem(service, sayProblem),
    commands.subscribe((event) => tab.emit(/** @type {any} */ (event))),
  );

  return {
    get start() {
      return place();
    },
    text,
    call: (command, body) => commands.call(command, body),
    subscribe(listener) {
      const unsubscribe = tab.subscribe(listener);
      teardown.add(unsubscribe);
      queueMicrotask(() => {
        sayProblem();
        mirror.updateMap(place());
      });
      return unsubscribe;
    },
    selected: mirror.selected,
    async showInLibrary(keys, library) {
      await loadedLibrary(library);
      await mirror.showInLibrary(keys, library);
    },
    async openPaper(key, library) {
      await loadedLibrary(library);
      const item = itemOf(library, key);
      if (!item) return;
      const opens = item.numAttachments() || item.getField("url") || item.getField("DOI");
      await (opens ? tab.win.ZoteroPane.viewItems([item]) : mirror.showInLibrary([key], library));
    },
    droppedKeys(transfer, library) {
      const ids = transfer.getData(DRAGGED_ITEMS).split(",").filter(Boolean).map(Number);
      /** @type {ZoteroItem[]} */
      const items = Zotero.Items.get(ids);
      return paperKeys(items.filter((item) => item.libraryID === libraryID(library)));
    },
    async saveFile(name, blob) {
      const path = await pickFile(tab.win, text("isle-save"), name);
      if (path) await IOUtils.write(path, new Uint8Array(await blob.arrayBuffer()));
    },
    fix: (action) => fix(service, action),
  };
}
