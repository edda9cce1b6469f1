/** Collects the reverse of each step of a set-up, to run them last first. */
export class Teardown {
  /** @type {Undo[]} */
  #steps = [];

  /** @param {Undo[]} steps */
  add(...steps) {
    this.#steps.push(...steps);
  }

  /**
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => unknown} listener
   * @param {AddEventListenerOptions} [options]
   */
  listen(target, type, listener, options) {
    target.addEventListener(type, listener, options);
    this.add(() => target.removeEventListener(type, listener, options));
  }

  /** Every step starts before this returns, since a closing window waits for nobody. */
  run() {
    const steps = this.#steps.splice(0).reverse();
    return Promise.all(steps.map((step) => (async () => step())().catch(Zotero.logError)));
  }
}
