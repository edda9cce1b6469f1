import { intercept } from "./intercept.js";

/**
 * The item pane's Info section takes about 100 ms to build, and shows no tags. Other add-ons' rows
 * in it might, so those are refreshed.
 *
 * @param {MainWindow} win
 * @returns {Undo[]}
 */
export function spareTheFields(win) {
  return [...win.document.querySelectorAll("info-box")].map((/** @type {any} */ box) =>
    intercept(box, (notify) => (event, type, ids, extra) => {
      const retagged = event === "modify" && type === "item" && extra?.[box.item?.id]?.isleTagsOnly;
      if (!retagged) return notify(event, type, ids, extra);
      const rows = [...box.querySelectorAll("[data-custom-row-id]")];
      const rowIDs = rows.map((row) => row.dataset.customRowId);
      return notify("refresh", "infobox", rowIDs, {});
    }),
  );
}
