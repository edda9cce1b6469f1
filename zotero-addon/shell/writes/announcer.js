import { spareTheFields } from "../info-box.js";
import { spareTheSort } from "../item-list.js";
import { breathe, debounced } from "../pacing.js";

const QUIET_MILLISECONDS = 100;
const LONGEST_MILLISECONDS = 2000;
// Zotero takes in a notification in one go, in about a twentieth of the time that its writes took.
const MOST_TRANSACTIONS = 12;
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
      while (queues.length && !Zotero.closing) {
        await announce(queues.splice(0, MOST_TRANSACTIONS));
        if (queues.length) await breathe();
      }
    });
    return this.#flushed;
  }
}

/** @param {unknown[]} queues */
async function announce(queues) {
  const restores = Zotero.getMainWindows().flatMap((/** @type {MainWindow} */ win) => [
    spareTheSort(win),
    ...spareTheFields(win),
  ]);
  // An observer whose window closes meanwhile never answers.
  const committed = Zotero.Notifier.commit(queues).catch(Zotero.logError);
  await Promise.race([committed, Zotero.Promise.delay(PATIENCE_MILLISECONDS)]);
  for (const restore of restores) restore();
}
