import { latest } from "./memo.js";
import { PackedTexts } from "./packed.js";
import { indexOf } from "./scene.js";

/**
 * @typedef {{key: string, title: string, creators: string, year: number | null, venue: string}}
 *   PaperRecord
 * @typedef {Record<"keys" | "title" | "creators" | "venue" | "added", string[]> &
 *   {year: (number | null)[], collections: string[][]}} Columns
 */

/** Case and accents do not count in a search. @param {string} text */
export function fold(text) {
  const lower = text.toLowerCase();
  return /[^ -~]/.test(lower)
    ? lower
        .normalize("NFKD")
        .replace(/\p{Mn}/gu, "")
        .toLowerCase()
    : lower;
}

/** Whether folded text has every word of the query. @param {string} query */
export function matcher(query) {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return (/** @type {string} */ folded) => words.every((word) => folded.includes(word));
}

/** @param {PaperRecord} record */
export const byline = ({ creators, year, venue }) =>
  [creators, year, venue].filter(Boolean).join(" · ");

/** The records of one answer, field by field. */
class Sheaf {
  /** @param {Columns} columns */
  constructor({ keys, title, creators, year, venue, added, collections }) {
    /** @type {Map<string, number>} */
    this.rows = indexOf(keys);
    this.year = year;
    this.title = new PackedTexts(title);
    this.creators = new PackedTexts(creators);
    this.venue = new PackedTexts(venue);
    this.added = new PackedTexts(added);
    this.collections = new PackedTexts(collections.map((each) => JSON.stringify(each)));
    this.folded = new PackedTexts(
      keys.map((_, row) => fold(`${title[row]} ${creators[row]} ${year[row] ?? ""} ${venue[row]}`)),
    );
  }
}

/** What the map knows of each paper besides its place. */
export class Records {
  /** @type {Map<string, Sheaf>} */
  #sheaves = new Map();
  /** @type {Map<string, string>} */
  collectionNames = new Map();
  /** Rises with every addition. */
  version = 0;
  #texts = latest();

  /** @param {any} columns The answer to `records`. */
  add(columns) {
    const sheaf = new Sheaf(columns);
    for (const key of sheaf.rows.keys()) this.#sheaves.set(key, sheaf);
    this.collectionNames = new Map(Object.entries(columns.collectionNames));
    this.version++;
  }

  /** @param {string} key */
  has(key) {
    return this.#sheaves.has(key);
  }

  /** @param {string} key @returns {PaperRecord | undefined} */
  get(key) {
    return this.#read(key, ({ title, creators, year, venue }, row) => ({
      key,
      title: title.at(row),
      creators: creators.at(row),
      year: year[row],
      venue: venue.at(row),
    }));
  }

  /** @param {string} key */
  yearOf(key) {
    return this.#read(key, ({ year }, row) => year[row]);
  }

  /** When it was added, in ISO 8601. @param {string} key */
  arrivalOf(key) {
    return this.#read(key, ({ added }, row) => added.at(row)) ?? "";
  }

  /** @param {string} key @returns {string[]} */
  collectionsOf(key) {
    return this.#read(key, ({ collections }, row) => JSON.parse(collections.at(row))) ?? [];
  }

  /** @param {string} query @param {string[]} keys */
  search(query, keys) {
    const matches = matcher(query);
    // Looking each one up would cost more than the search, at every letter.
    const texts = this.#texts([keys, this.version], () =>
      keys.map((key) => this.#read(key, ({ folded }, row) => folded.at(row)) ?? ""),
    );
    return keys.filter((_, index) => matches(texts[index]));
  }

  /** @template T @param {string} key @param {(sheaf: Sheaf, row: number) => T} read */
  #read(key, read) {
    const sheaf = this.#sheaves.get(key);
    return sheaf && read(sheaf, /** @type {number} */ (sheaf.rows.get(key)));
  }
}
