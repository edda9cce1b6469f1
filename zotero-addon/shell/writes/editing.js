// Which items the user has in hand, so that automatic tags wait for them.

import { libraryName } from "../libraries.js";
import { debounced } from "../pacing.js";
import { logUnlessAway } from "../service/failure.js";
import { Teardown } from "../teardown.js";

const UNDO_MILLISECONDS = 60000;

/** @type {WeakMap<object, number>} When each of Zotero's undo steps first held a write back. */
const firstSeen = new WeakMap();

/** @param {ZoteroItem} item */
export function inUse(item) {
  return (
    Zotero.getMainWindows().some((/** @type {MainWindow} */ win) => editedIn(win) === item) ||
    aboutToBeUndone(item)
  );
}

/**
 * Tells the service, so that it writes the tags that waited as soon as the user is done.
 *
 * @param {MainWindow} win
 * @param {import("../service/service.js").Service} service
 * @returns {Undo}
 */
export function reportEditing(win, service) {
  /** @type {ZoteroItem | undefined} */
  let reported;
  const tell = (/** @type {ZoteroItem | undefined} */ item, /** @type {string | null} */ key) => {
    const library = item && libraryName(item.libraryID);
    if (!library || !service.statuses.has(library)) return;
    service.call("editing", { library, key }).catch(logUnlessAway);
  };
  const report = debounced(() => {
    const item = editedIn(win);
    if (item === reported) return;
    if (item?.libraryID !== reported?.libraryID) tell(reported, null);
    tell(item, item?.key ?? null);
    reported = item;
  }, 200);
  const teardown = new Teardown();
  for (const type of ["focusin", "focusout", "deactivate"]) teardown.listen(win, type, report);
  teardown.add(report.cancel);
  return () => teardown.run();
}

/**
 * @param {MainWindow} win
 * @returns {ZoteroItem | undefined} The item of the field that has the text cursor.
 */
function editedIn({ document }) {
  const field = document.activeElement;
  if (!document.hasFocus() || !field?.matches("input, textarea")) return undefined;
  return /** @type {any} */ (field.closest("item-details"))?.item;
}

/**
 * Zotero refuses to undo an edit or a merge once the item's tags have changed again, and then
 * drops its whole history. So the user's last step is given a minute.
 *
 * @param {ZoteroItem} item
 */
function aboutToBeUndone(item) {
  const step = Zotero.UndoHistory?._undoStack?.at(-1);
  const retagsItem = (/** @type {any} */ { objectType, id, fields }) =>
    objectType === "item" && id === item.id && fields.tags;
  if (!step?.changes.some(retagsItem)) return false;
  if (!firstSeen.has(step)) firstSeen.set(step, performance.now());
  return performance.now() - Number(firstSeen.get(step)) < UNDO_MILLISECONDS;
}
