// Between Zotero's numeric ids and the names and keys that the service uses.

/**
 * @param {number} libraryID
 * @returns {string | undefined} Nothing for a feed, which has no map.
 */
export function libraryName(libraryID) {
  const library = Zotero.Libraries.get(libraryID);
  if (library?.libraryType === "group") return `group:${library.groupID}`;
  return library?.libraryType === "user" ? "user" : undefined;
}

/**
 * @param {string} [name]
 * @returns {number}
 */
export function libraryID(name = "user") {
  if (name === "user") return Zotero.Libraries.userLibraryID;
  return Zotero.Groups.getLibraryIDFromGroupID(Number(name.replace("group:", "")));
}

/**
 * Zotero loads a group's items only when it is first shown.
 *
 * @param {string} [name]
 */
export async function loadedLibrary(name) {
  const library = Zotero.Libraries.get(libraryID(name));
  await library.waitForDataLoad("item");
  return library;
}

/**
 * @param {string | undefined} library
 * @param {string} key
 * @returns {ZoteroItem | undefined}
 */
export function itemOf(library, key) {
  return Zotero.Items.getByLibraryAndKey(libraryID(library), key) || undefined;
}

/**
 * The papers that these rows stand for: an attachment or a child note stands for its parent.
 *
 * @param {ZoteroItem[]} items
 * @returns {string[]}
 */
export function paperKeys(items) {
  const tops = items.map((item) => item.topLevelItem).filter((top) => top?.isRegularItem());
  return [...new Set(tops.map((top) => top.key))];
}

/**
 * @param {string[]} types
 * @param {(event: string, type: string, ids: any[], extra: any) => unknown} listener
 * @returns {Undo}
 */
export function observe(types, listener) {
  // Zotero awaits what an observer returns, so nothing is returned.
  const notify = (/** @type {[string, string, any[], any]} */ ...change) =>
    void listener(...change);
  const id = Zotero.Notifier.registerObserver({ notify }, types, "isle");
  return () => Zotero.Notifier.unregisterObserver(id);
}
