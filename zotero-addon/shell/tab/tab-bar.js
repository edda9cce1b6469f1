// Makes a tab of our own type behave like one of Zotero's.

import { Teardown } from "../teardown.js";

export const TAB_TYPE = "isle";
export const DRAGGED_ITEMS = "zotero/item";

/**
 * @param {import("./tab.js").MapTab} tab
 * @returns {Undo}
 */
export function joinTabBar(tab) {
  const { Zotero_Tabs: tabs, document } = tab.win;
  const teardown = new Teardown();

  const focus = async () => tab.frame?.contentWindow?.focus();
  const undoClose = async () => tab.showSelectedLibrary();
  for (const [action, hook] of Object.entries({ refocus: focus, focusFirst: focus, undoClose })) {
    const hooks = tabs.tabHooks?.[action] ?? {};
    hooks[TAB_TYPE] = hook;
    teardown.add(() => delete hooks[TAB_TYPE]);
  }

  // Restoring a session fails at a tab of an unknown type, and loses every tab after it.
  const getState = tabs.getState;
  const withoutOurs = () =>
    getState.call(tabs).filter((/** @type {{type: string}} */ { type }) => type !== TAB_TYPE);
  tabs.getState = withoutOurs;
  // Another add-on may have wrapped ours in turn; then ours stays, with nothing left to filter.
  teardown.add(() => tabs.getState === withoutOurs && (tabs.getState = getState));

  // The list and the map are never on screen together, so dragged items open the way themselves.
  teardown.listen(
    document,
    "dragenter",
    ({ target, dataTransfer }) => {
      if (!dataTransfer.types.includes(DRAGGED_ITEMS)) return;
      const overTab = tab.id && target.closest?.(".tab")?.dataset.id === tab.id;
      if (overTab || target.closest?.("#isle-toolbar-button")) tab.showSelectedLibrary();
    },
    { capture: true },
  );

  return () => teardown.run();
}
