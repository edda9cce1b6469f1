// Records in the service's layout, read from Zotero itself.

import { itemOf, loadedLibrary } from "../libraries.js";
import { breathe, paced } from "../pacing.js";

const COLUMNS = /** @type {const} */ ([
  "title",
  "creators",
  "year",
  "venue",
  "added",
  "collections",
]);

/** @param {ZoteroItem} item */
function recordOf(item) {
  const field = (/** @type {string} */ name) => item.getField(name, true, true);
  return {
    key: item.key,
    title: Zotero.Utilities.cleanTags(item.getDisplayTitle()),
    creators: item.getField("firstCreator"),
    year: Number(field("date").slice(0, 4)) || null,
    venue: field("publicationTitle") || field("publisher"),
    added: Zotero.Date.sqlToISO8601(item.dateAdded),
    /** @type {string[]} */
    collections: item
      .getCollections()
      .map((/** @type {number} */ id) => Zotero.Collections.get(id).key),
  };
}

/**
 * @param {string} library
 * @param {string[]} keys
 */
export async function recordColumns(library, keys) {
  const { libraryID } = await loadedLibrary(library);
  await breathe(); // or the page's requests, one after the other, would all be one task
  /** @type {ReturnType<typeof recordOf>[]} */
  const records = [];
  for await (const some of paced(keys)) {
    records.push(...some.flatMap((key) => itemOf(library, key) ?? []).map(recordOf));
  }
  /** @type {{key: string, name: string}[]} */
  const collections = Zotero.Collections.getByLibrary(libraryID, true);
  return {
    keys: records.map(({ key }) => key),
    ...Object.fromEntries(COLUMNS.map((name) => [name, records.map((record) => record[name])])),
    collectionNames: Object.fromEntries(collections.map(({ key, name }) => [key, name])),
  };
}
