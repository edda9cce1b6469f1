/** @template T */
export class Emitter {
  /** @type {Set<(event: T) => unknown>} */
  #listeners = new Set();

  /**
   * @param {(event: T) => unknown} listener
   * @returns {() => void} The way to stop listening.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {T} event */
  emit(event) {
    for (const listener of [...this.#listeners]) {
      (async () => listener(event))().catch(reportError);
    }
  }
}
