// Zotero's API does not show the trash or a renamed tag as a change, so the service is told.

import { libraryName, observe } from "./libraries.js";
import { debounced } from "./pacing.js";
import { logUnlessAway } from "./service/failure.js";
import { Teardown } from "./teardown.js";

const QUIET_MILLISECONDS = 120;
const LONGEST_MILLISECONDS = 1000;
const CHANGES = ["add", "modify", "remove", "trash", "delete"];

/**
 * @param {import("./service/service.js").Service} service
 * @returns {Undo}
 */
export function forwardChanges(service) {
  /** @type {Map<string, {keys: Set<string>, synced: Set<string>}>} */
  const pending = new Map();

  const send = debounced(
    () => {
      for (const [library, { keys, synced }] of pending) {
        // Naming a library would open it, and most groups are never mapped.
        if (library !== "user" && !service.statuses.has(library)) continue;
        const body = { library, keys: [...keys], synced: [...synced] };
        service.call("changed", body).catch(logUnlessAway);
      }
      pending.clear();
    },
    QUIET_MILLISECONDS,
    LONGEST_MILLISECONDS,
  );

  const stopObserving = observe(["item", "item-tag", "collection"], (event, type, ids, extra) => {
    if (!CHANGES.includes(event)) return;
    const objects = type === "collection" ? Zotero.Collections : Zotero.Items;
    for (const id of ids) {
      // An item's tag has the id "<item>-<tag>". What was erased is known only from `extra`.
      const { libraryID, key } = objects.getLibraryAndKeyFromID(parseInt(id)) || extra?.[id] || {};
      const library = libraryID && libraryName(libraryID);
      if (!library) continue;
      const changes = pending.get(library) ?? { keys: new Set(), synced: new Set() };
      pending.set(library, changes);
      if (type === "collection" || !key) continue;
      changes.keys.add(key);
      // Only Zotero's own sync creates an item that is already on the server.
      if (event === "add" && type === "item" && objects.get(id).synced) changes.synced.add(key);
    }
    send();
  });

  const teardown = new Teardown();
  teardown.add(send.cancel, stopObserving);
  return () => teardown.run();
}
