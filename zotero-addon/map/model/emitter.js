/** @template {string} Name */
export class Emitter {
  /** @type {Map<Name, Set<(detail?: any) => void>>} */
  #listeners = new Map();

  /**
   * @param {Name | Name[]} names
   * @param {(detail?: any) => void} listener
   * @param {AbortSignal} [until]
   */
  on(names, listener, until) {
    if (until?.aborted) return;
    for (const name of Array.isArray(names) ? names : [names]) {
      const listeners = this.#listeners.get(name) ?? new Set();
      this.#listeners.set(name, listeners.add(listener));
      until?.addEventListener("abort", () => listeners.delete(listener));
    }
  }

  /** @param {Name} name @param {any} [detail] */
  emit(name, detail) {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) listener(detail);
  }
}
