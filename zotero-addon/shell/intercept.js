/** @typedef {(event: string, type: string, ids: any[], extra: any) => Promise<unknown>} Notify */

/**
 * Stands between Zotero's notifier and one of its observers.
 *
 * @param {any} observer
 * @param {(notify: Notify) => Notify} wrap
 * @returns {Undo}
 */
export function intercept(observer, wrap) {
  const { notify } = observer;
  let active = true;
  const [plain, wrapped] = [notify.bind(observer), wrap(notify.bind(observer))];
  /** @type {Notify} */
  const ours = (...notification) => (active ? wrapped : plain)(...notification);
  observer.notify = ours;
  return () => {
    active = false; // somebody may have wrapped ours in turn
    if (observer.notify === ours) observer.notify = notify;
  };
}
