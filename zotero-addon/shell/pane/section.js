// The item pane's section: where a paper is on the map, and what it might be filed under.

import { html, ICON } from "../dom.js";
import { libraryName } from "../libraries.js";
import { debounced } from "../pacing.js";
import { Teardown } from "../teardown.js";
import { PaperView } from "./paper-view.js";

const REFRESH_MILLISECONDS = 300;

/**
 * @param {import("../main.js").Shell} shell
 * @returns {Undo}
 */
export function addSection(shell) {
  /** @type {Map<HTMLElement, PaperView>} One for the library tab, and one for each reader. */
  const views = new Map();

  Zotero.ItemPaneManager.registerSection({
    pluginID: shell.id,
    paneID: "map",
    header: { l10nID: "isle-section", icon: ICON },
    sidenav: { l10nID: "isle-section-sidenav", icon: ICON },
    onDestroy: (/** @type {any} */ { body }) => {
      views.get(body)?.close();
      views.delete(body);
    },
    onItemChange: (/** @type {any} */ { item, setEnabled }) => setEnabled(isPaper(item)),
    onRender: (/** @type {any} */ { body, doc, item, setSectionSummary }) => {
      if (!isPaper(item) || views.get(body)?.item === item) return;
      views.get(body)?.close();
      const root = html(doc, "div", { className: "isle-section" });
      body.replaceChildren(root);
      views.set(body, new PaperView(shell, root, item, setSectionSummary));
    },
  });

  const outdate = debounced(
    () => views.forEach((view) => view.outdate()),
    REFRESH_MILLISECONDS,
    2000,
  );
  const teardown = new Teardown();
  teardown.add(
    shell.maps.subscribe(outdate),
    shell.commands.subscribe(({ type, library, keys }) => {
      const shown = (/** @type {PaperView} */ view) =>
        view.library === library && keys.includes(view.item.key);
      if (type === "connected" || (type === "records" && [...views.values()].some(shown)))
        outdate();
    }),
    outdate.cancel,
    () => views.forEach((view) => view.close()),
  );
  return () => teardown.run();
}

/** @param {ZoteroItem | undefined} item */
function isPaper(item) {
  return Boolean(item?.isRegularItem() && !item.deleted && libraryName(item.libraryID));
}
