import { spareTheSort } from "../item-list.js";
import { debounced } from "../pacing.js";

const QUIET_MILLISECONDS = 100;
const LONGEST_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 10000;

/** Tells Zotero and other add-ons of our writes, in few notifications, since each one is costly. */
export class Announcer {
  /** @type {any[]} */
  #queues = [];
  #later = debounced(() => this.flush(), QUIET_MILLISECONDS, LONGEST_MILLISECONDS);
  #flushed = Promise.resolve();

  /** @param {unknown} queue The notifications of a transaction that has been committed. */
  add(queue) {
    this.#queues.push(queue);
    this.#later();
  }

  flush() {
    this.#later.cancel();
    this.#flushed = this.#flushed.then(async () => {
      const queues = this.#queues.splice(0);
      if (!queues.length || Zotero.closing) return;
      const restores = Zotero.getMainWindows().map(spareTheSort);
      // An observer whose window closes meanwhile never answers.
      const committed = Zotero.Notifier.commit(queues).catch(Zotero.logError);
      await Promise.race([committed, Zotero.Promise.delay(PATIENCE_MILLISECONDS)]);
      for (const restore of restores) restore();
    });
    return this.#flushed;
  }
}
