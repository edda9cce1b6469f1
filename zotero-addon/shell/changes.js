// Zotero's API does not show the trash or a renamed tag as a change, so the service is told.

import { libraryName, observe } from "./libraries.js";
import { debounced } from "./pacing.js";
import { logUnlessAway } from "./service/failure.js";

const QUIET_MILLISECONDS = 120;
const LONGEST_MILLISECONDS = 1000;
const CHANGES = ["add", "modify", "remove", "trash", "delete"];

/**
 * @param {import("./service/service.js").Service} service
 * @returns {Undo[]}
 */
export function forwardChanges(service) {
  /** @type {Map<string, Set<string>>} */
  const pending = new Map();

  /** @type {Set<number>} Items that we have just retagged, which the service knows of. */
  const retagged = new Set();

  const send = debounced(
    () => {
      for (const [library, keys] of pending) {
        // Naming a library would open it, and most groups are never mapped.
        if (library !== "user" && !service.statuses.has(library)) continue;
        service.call("changed", { library, keys: [...keys] }).catch(logUnlessAway);
      }
      pending.clear();
      retagged.clear();
    },
    QUIET_MILLISECONDS,
    LONGEST_MILLISECONDS,
  );

  const stopObserving = observe(["item", "item-tag", "collection"], (event, type, ids, extra) => {
    if (!CHANGES.includes(event)) return;
    const objects = type === "collection" ? Zotero.Collections : Zotero.Items;
    for (const id of ids) {
      if (extra?.[id]?.isleTagsOnly) retagged.add(id);
      const ours = type === "item-tag" && event !== "modify" && retagged.has(parseInt(id));
      if (ours || extra?.[id]?.isleTagsOnly) continue;
      // An item's tag has the id "<item>-<tag>". What was erased is known only from `extra`.
      const { libraryID, key } = objects.getLibraryAndKeyFromID(parseInt(id)) || extra?.[id] || {};
      const library = libraryID && libraryName(libraryID);
      if (!library) continue;
      if (!pending.has(library)) pending.set(library, new Set());
      if (type !== "collection" && key) pending.get(library)?.add(key);
    }
    send();
  });

  return [send.cancel, stopObserving];
}
