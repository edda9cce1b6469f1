/** A region, the selection, and the whole map as a list. */
import { PLACED, STATUS_NAMES, rowsOf, statusOf } from "../model/scene.js";
import { h } from "../ui/dom.js";
import { button, buttons, longList, note, paperRow, swatch } from "../ui/widgets.js";
import { actionButtons } from "./parts.js";

/** @import { Region } from "../model/scene.js" */
/** @import { Page, Panel } from "../page.js" */

const MOST_SORTED = 10_000; // more would hold Zotero's thread, for a list that nobody reads through

/** @param {Page} page @param {Region} region @param {string} [detail] By default, its size. */
export function regionRow(page, region, detail = region.size.toLocaleString()) {
  const show = () => {
    page.openPanel("region", region.id, { back: true });
    page.reveal(page.keysIn(region.id));
  };
  return button(
    [
      swatch(region),
      h("bdi", { class: "title grow" }, region.name),
      h("span", { class: "muted" }, detail),
    ],
    show,
    "row",
  );
}

/**
 * Placed papers first, and then the newest; each says what its dot shows.
 * @param {Page} page
 * @param {string[]} keys
 */
function papers(page, keys) {
  const rank = (/** @type {string} */ key) =>
    (statusOf(page.scene, key) === PLACED ? 1e5 : 0) + (page.records.yearOf(key) ?? 0);
  const ranks = keys.length > MOST_SORTED ? null : new Map(keys.map((key) => [key, rank(key)]));
  const sorted = ranks
    ? keys.toSorted((a, b) => Number(ranks.get(b)) - Number(ranks.get(a)))
    : keys;
  return longList(page, sorted, (key) => {
    const status = statusOf(page.scene, key);
    return paperRow(
      page,
      key,
      status ? page.text(`isle-map-status-${STATUS_NAMES[status]}`) : undefined,
    );
  });
}

/** @param {Page} page @param {number[]} rows */
const tally = (page, rows) =>
  note(
    page.text("isle-map-tally", {
      count: rows.length,
      placed: rows.filter((row) => page.scene.status[row] === PLACED).length,
    }),
  );

/** @param {Page} page @returns {Panel} */
export const regionPanel = (page) => ({
  id: "region",
  title: "isle-map-region",
  inspector: true,
  refreshOn: ["changed", "records"],
  render(id, shown) {
    const region = page.scene.regions.find((one) => one.id === id);
    if (!region) return note(page.text("isle-map-region-gone"));
    const keys = page.keysIn(id);
    page.highlight("region", keys, shown);
    const heading = h(
      "div",
      { class: "record" },
      h("h3", {}, swatch(region), h("bdi", {}, region.name)),
      tally(page, rowsOf(page.scene, keys)),
    );
    return h(
      "div",
      {},
      heading,
      actionButtons(page, "region", { keys, region }, 3),
      papers(page, keys),
    );
  },
});

/** @param {Page} page @returns {Panel} */
export const selectionPanel = (page) => ({
  id: "selection",
  title: "isle-map-selection",
  inspector: true,
  refreshOn: ["changed", "selection"],
  render() {
    const { scene, selectedRows } = page;
    const keys = selectedRows.map((row) => scene.keys[row]);
    return h(
      "div",
      {},
      tally(page, selectedRows),
      keys.length > 0 && actionButtons(page, "papers", { keys }, 1),
      papers(page, keys),
    );
  },
});

/** @param {Page} page @returns {Panel} */
export const listPanel = (page) => ({
  id: "list",
  title: "isle-map-list",
  refreshOn: ["changed"],
  render() {
    const { regions, keys, region } = page.scene;
    const adrift = keys.filter((_, row) => region[row] < 0);
    const showAdrift = () => {
      page.select(adrift);
      page.openPanel("selection", undefined, { back: true });
    };
    const showSelection = () => page.openPanel("selection", undefined, { back: true });
    return h(
      "div",
      {},
      longList(
        page,
        regions.toSorted((a, b) => b.size - a.size),
        (one) => regionRow(page, one),
      ),
      buttons(
        adrift.length > 0 &&
          button(page.text("isle-map-adrift", { count: adrift.length }), showAdrift, "chip"),
        page.selection.length > 0 && button(page.text("isle-map-selection"), showSelection, "chip"),
      ),
    );
  },
});
