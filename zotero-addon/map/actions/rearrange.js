import { readSceneInParts } from "../model/scene.js";
import { part } from "../ui/dom.js";

/**
 * Shows what Rearrange would do. The banner then offers to keep it.
 * @param {import("../page.js").Page} page
 */
export async function previewRearrange(page) {
  const { session } = page;
  page.say(page.text("isle-map-rearranging"), { busy: true });
  const answer = await page.attempt(() => page.call("rearrange-preview"));
  const scene = answer && (await readSceneInParts(answer.scene));
  if (!scene || session !== page.session) return;
  if (!answer.moved) return page.say(page.text("isle-map-nothing-to-rearrange"));
  page.say("");
  page.closePanel();
  page.showPreview({ ...scene, moved: answer.moved });
  /** @type {HTMLElement | null} */ (part("banner").querySelector(".primary"))?.focus();
}
