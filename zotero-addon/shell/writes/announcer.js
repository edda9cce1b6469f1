import { breathe, debounced } from "../pacing.js";
import { selectedRows } from "../selection.js";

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

/**
 * Zotero sorts its whole list again when items are added or modified: 150 ms for 10,000. Tags and
 * the map's note do not change the order, so the list is told to redraw those rows instead. A new
 * note is passed off as modified, which sorts that row alone. A search's results get no such help.
 *
 * @param {MainWindow} win
 * @returns {Undo}
 */
function spareTheSort(win) {
  const list = win.ZoteroPane?.itemsView;
  if (!list) return () => {};
  const { notify } = list;
  /** @type {(event: string, type: string, ids: number[], extra: any) => Promise<unknown>} */
  list.notify = async (event, type, ids, extra) => {
    const ours = type === "item" && ids.every((id) => extra?.[id]?.isleKeepsOrder);
    if (!ours || selectedRows(win).some((row) => row.isSearchMode()))
      return notify.call(list, event, type, ids, extra);
    if (event !== "add")
      return notify.call(list, event === "modify" ? "refresh" : event, type, ids, extra);
    for (const id of ids) {
      await breathe();
      await notify.call(list, "modify", type, [id], extra);
    }
  };
  return () => (list.notify = notify);
}
