import { latest } from "./memo.js";

/**
 * @typedef {{key: string, title: string, creators: string, year: number | null, venue: string,
 *   added?: string, collections?: string[]}} PaperRecord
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

/** What the map knows of each paper besides its place. */
export class Records {
  /** @type {Map<string, PaperRecord & {folded: string}>} */
  #byKey = new Map();
  /** @type {Map<string, string>} */
  collectionNames = new Map();
  /** Rises with every addition. */
  version = 0;
  #texts = latest();

  /** @param {any} columns The answer to `records`. */
  add(columns) {
    for (let i = 0; i < columns.keys.length; i++) {
      const [title, creators] = [columns.title[i], columns.creators[i]];
      const [key, year, venue] = [columns.keys[i], columns.year[i], columns.venue[i]];
      const [added, collections] = [columns.added[i], columns.collections[i]];
      const folded = fold(`${title} ${creators} ${year ?? ""} ${venue}`);
      this.#byKey.set(key, { key, title, creators, year, venue, added, collections, folded });
    }
    this.collectionNames = new Map(Object.entries(columns.collectionNames));
    this.version++;
  }

  /** @param {string} key @returns {PaperRecord | undefined} */
  get(key) {
    return this.#byKey.get(key);
  }

  /** @param {string} query @param {string[]} keys */
  search(query, keys) {
    const matches = matcher(query);
    // Looking each one up would cost more than the search, at every letter.
    const texts = this.#texts([keys, this.version], () =>
      keys.map((key) => this.#byKey.get(key)?.folded ?? ""),
    );
    return keys.filter((_, index) => matches(texts[index]));
  }
}
