// The local API builds its list of keys on Zotero's thread, which takes 150 ms for 60,000 items.
// The database has a thread of its own.

import { libraryID } from "./libraries.js";

const CHILDREN = ["itemNotes", "itemAttachments", "itemAnnotations"]
  .map((table) => `SELECT itemID FROM ${table} WHERE parentItemID IS NOT NULL`)
  .join(" UNION ALL ");

/**
 * What the API gives for `items/top?format=versions&includeTrashed=1`.
 *
 * @param {string} [library]
 * @returns {Promise<string>} As JSON, which is not worth parsing here.
 */
export function itemVersions(library) {
  // From Zotero 10 the API shows a version of its own, and not zotero.org's.
  const version = Zotero.Items.isPrimaryField("clientVersion") ? "clientVersion" : "version";
  return Zotero.DB.valueQueryAsync(
    `SELECT json_group_object(key, ${version}) FROM items
      WHERE libraryID = ? AND itemID NOT IN (${CHILDREN})`,
    libraryID(library),
  );
}
