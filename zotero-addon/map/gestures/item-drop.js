/** Items dragged from Zotero's list onto the map. */
import { toMap } from "../view/viewport.js";

/** @import { Stage } from "../view/stage.js" */

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = 7; // pixels

/**
 * Points that fill a disc evenly, the first at its centre.
 * @param {number} i
 * @param {number} spacing
 */
export const sunflower = (i, spacing) => ({
  x: spacing * Math.sqrt(i) * Math.cos(i * GOLDEN_ANGLE),
  y: spacing * Math.sqrt(i) * Math.sin(i * GOLDEN_ANGLE),
});

/** @param {Stage} stage */
export function installItemDrop(stage) {
  const { page, element } = stage;
  element.addEventListener("dragover", (event) => {
    if (page.host.droppedKeys && event.dataTransfer?.types.includes("zotero/item"))
      event.preventDefault();
  });
  element.addEventListener("drop", async (event) => {
    event.preventDefault();
    const dropped =
      (event.dataTransfer && page.host.droppedKeys?.(event.dataTransfer, page.session.library)) ??
      [];
    const keys = dropped.filter((key) => page.scene.row.has(key));
    if (!keys.length) return page.say(page.text("isle-map-not-on-map"), { warning: true });
    const { view } = stage.camera;
    const centre = toMap(view, stage.pointOf(event));
    // Hundreds of items still make one island.
    const spacing = Math.min(SPACING, 50 / Math.sqrt(keys.length)) / view.scale;
    const placements = keys.map((key, i) => [
      key,
      [centre.x + sunflower(i, spacing).x, centre.y + sunflower(i, spacing).y],
    ]);
    page.select(keys);
    await page.change("place", { placements: Object.fromEntries(placements) });
  });
}
