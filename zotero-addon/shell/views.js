// Passing a tab on the way to another is not reading it.
const SHORTEST_SECONDS = 2;

/**
 * @typedef {{library: string, key: string}} Subject
 * @typedef {{key: string, start: number, seconds: number, edited: boolean}} View
 */

/** Cuts time into views of one paper or note each. Times are in seconds. */
export class Views {
  #record;
  /** @type {(Subject & {start: number, edited: boolean}) | undefined} */
  #open;

  /** @param {(library: string, view: View) => unknown} record */
  constructor(record) {
    this.#record = record;
  }

  /**
   * @param {Subject | undefined} subject What is in front from now on.
   * @param {number} time
   */
  turnTo(subject, time) {
    const open = this.#open;
    if (open?.key === subject?.key && open?.library === subject?.library) return undefined;
    this.#open = subject && { ...subject, start: time, edited: false };
    if (!open) return undefined;
    const { library, key, start, edited } = open;
    const seconds = Math.max(0, time - start);
    if (seconds < SHORTEST_SECONDS && !edited) return undefined;
    return this.#record(library, { key, start, seconds, edited });
  }

  /** @param {string} key */
  markEdited(key) {
    if (this.#open?.key === key) this.#open.edited = true;
  }
}
