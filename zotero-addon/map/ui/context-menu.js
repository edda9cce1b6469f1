import { centreOf, toScreen } from "../view/viewport.js";
import { entriesFor, openMenu } from "./menu.js";

/** @param {import("../view/stage.js").Stage} stage */
export function installContextMenu(stage) {
  const { page, element } = stage;
  element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!page.session.loaded || page.preview) return;
    const byMenuKey = event.button !== 2 && !event.ctrlKey;
    const selected = byMenuKey ? stage.boundsOf(page.selection) : null;
    const at = selected ? toScreen(stage.camera.view, centreOf(selected)) : stage.pointOf(event);
    const hit = selected ? { key: page.selection[0] } : stage.hit(at);
    if (hit.key && !page.selection.includes(hit.key)) page.select([hit.key]);
    const region = page.scene.regions.find(({ id }) => id === (hit.region ?? stage.islandAt(at)));
    const entries = hit.key
      ? entriesFor(page, "papers", { keys: page.selection })
      : entriesFor(page, region ? "region" : "map", {
          keys: region ? page.keysIn(region.id) : [],
          region,
        });
    const { left, top } = element.getBoundingClientRect();
    openMenu(entries, { x: left + at.x, y: top + at.y });
  });
}
