// The write plan's operations, as `zotero_isle.zotero.operations` defines them. Each reads its item
// and changes it with no wait in between, so no edit of the user's can fall into the gap.

import { fingerprint, noteText } from "./note-html.js";

const MAX_NAME_LENGTH = 255;
const MAX_NOTE_LENGTH = 500000;

/**
 * @typedef {"done" | "unchanged" | "stale" | "gone" | "deferred" | "refused"} Outcome
 * @typedef {object} Target One library, inside a transaction.
 * @property {number} libraryID
 * @property {(object: any, notifierData?: object) => Promise<Outcome>} save
 * @property {(item: ZoteroItem) => boolean} inUse Whether automatic tags should wait.
 * @typedef {(target: Target, operation: any) => Outcome | Promise<Outcome>} Apply
 */

const itemIn = (/** @type {Target} */ { libraryID }, /** @type {string} */ key) =>
  Zotero.Items.getByLibraryAndKey(libraryID, key);
const collectionIn = (/** @type {Target} */ { libraryID }, /** @type {string} */ key) =>
  Zotero.Collections.getByLibraryAndKey(libraryID, key);
const asStored = (/** @type {string} */ name) => name.trim().normalize();
const syncable = (/** @type {string} */ name) => name && name.length <= MAX_NAME_LENGTH;

/**
 * @param {Target} target
 * @param {{key: string, add: {name: string, automatic: boolean}[], remove: string[]}} operation
 */
function changeTags(target, { key, add, remove }) {
  const item = itemIn(target, key);
  if (!item) return "gone";
  const wanted = new Map(add.map(({ name, automatic }) => [asStored(name), Number(automatic)]));
  if (![...wanted.keys()].every(syncable)) return "refused";
  /** @type {{tag: string, type?: number}[]} */
  const before = item.getTags();
  const unwanted = new Set(remove.map(asStored));
  const kept = before.filter(({ tag }) => !unwanted.has(tag) || wanted.has(tag));
  const added = [...wanted]
    .map(([tag, type]) => ({ tag, type }))
    .filter(({ tag }) => !kept.some((present) => present.tag === tag));
  if (kept.length === before.length && !added.length) return "unchanged";
  const askedFor = add.some(({ automatic }) => !automatic);
  if (item.hasChanged() || (!askedFor && target.inUse(item))) return "deferred";
  item.setTags([...kept, ...added]);
  return target.save(item, { isleTagsOnly: true, isleKeepsOrder: true });
}

/**
 * @param {Target} target
 * @param {{key: string, html: string, expected: string | null}} operation
 */
async function setNote(target, { key, html, expected }) {
  if (html.length > MAX_NOTE_LENGTH) return "refused";
  let note = itemIn(target, key);
  if (note ? note.deleted : expected) return "gone";
  if (note) {
    if (!note.isNote()) return "refused";
    if (noteText(note.getNote()) === noteText(html)) return "unchanged";
    if (fingerprint(note.getNote()) !== expected) return "stale";
  } else {
    note = await withKey(new Zotero.Item("note"), target, key);
  }
  const title = note.id && note.getNoteTitle();
  note.setNote(html);
  return target.save(note, { isleKeepsOrder: !note.id || note.getNoteTitle() === title });
}

/**
 * @param {Target} target
 * @param {{key: string, expected: string | null}} operation
 */
function trashNote(target, { key, expected }) {
  const note = itemIn(target, key);
  if (!note) return "gone";
  if (!note.isNote()) return "refused";
  if (note.deleted) return "unchanged";
  if (expected && fingerprint(note.getNote()) !== expected) return "stale";
  note.deleted = true;
  return target.save(note);
}

/**
 * @param {Target} target
 * @param {{key: string, name: string, parent: string | null}} operation
 */
async function createCollection(target, { key, name, parent }) {
  if (collectionIn(target, key)) return "unchanged";
  if (!syncable(asStored(name))) return "refused";
  if (parent && !collectionIn(target, parent)) return "gone";
  const collection = await withKey(new Zotero.Collection(), target, key);
  return target.save(Object.assign(collection, { name, parentKey: parent ?? false }));
}

/**
 * @param {Target} target
 * @param {{key: string, add: string[], remove: string[]}} operation
 */
function changeCollections(target, { key, add, remove }) {
  const item = itemIn(target, key);
  const idOf = (/** @type {string} */ collection) => collectionIn(target, collection)?.id;
  if (!item || !add.every(idOf)) return "gone";
  if (!item.isTopLevelItem()) return "refused";
  if (item.hasChanged()) return "deferred";
  /** @type {number[]} */
  const before = item.getCollections(true);
  const unwanted = remove.map(idOf);
  item.setCollections([
    ...new Set([...before.filter((id) => !unwanted.includes(id)), ...add.map(idOf)]),
  ]);
  return item.hasChanged() ? target.save(item) : "unchanged";
}

/**
 * @param {Target} target
 * @param {{key: string, other: string}} operation
 */
async function relate(target, { key, other }) {
  const pair = [itemIn(target, key), itemIn(target, other)];
  if (!pair.every(Boolean)) return "gone";
  if (key === other) return "refused";
  if (pair.some((item) => item.hasChanged())) return "deferred";
  const changed = pair.filter((item, side) => item.addRelatedItem(pair[1 - side]));
  for (const item of changed) await target.save(item);
  return changed.length ? "done" : "unchanged";
}

/**
 * @param {any} object
 * @param {Target} target
 * @param {string} key
 */
async function withKey(object, { libraryID }, key) {
  Object.assign(object, { libraryID, key });
  await object.loadPrimaryData(); // finds nothing, and so marks it as new
  return object;
}

/** @type {Record<string, Apply>} */
export const OPERATIONS = {
  changeTags,
  setNote,
  trashNote,
  createCollection,
  changeCollections,
  relate,
};
