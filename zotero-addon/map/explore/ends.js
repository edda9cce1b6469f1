/** The fields in which the ends of a bridge are chosen. */
import { keysIn } from "../model/scene.js";
import { askToChoose } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button, swatch, titleOf } from "../ui/widgets.js";

/** @import { Page } from "../page.js" */
/** @typedef {string | import("./route.js").End} Wanted A key, words to look for, or papers with a name. */

/** @param {Page} page @param {import("../model/scene.js").Region} region */
export const regionEnd = (page, region) => ({ name: region.name, keys: keysIn(page.scene, region.id) });

/** @param {Page} page @param {Wanted | undefined} end */
export function endName(page, end = "") {
  if (typeof end !== "string") return end.name;
  return page.scene.row.has(end) ? titleOf(page, page.records.get(end)) : end;
}

/**
 * Words can be typed, or a region or the selection taken.
 * @param {Page} page @param {"source" | "target"} which @param {{source?: Wanted, target?: Wanted}} request
 * @param {() => unknown} submit
 */
export function endField(page, which, request, submit) {
  const placeholder = page.text("isle-explore-end-placeholder");
  const input = h("input", { id: `bridge-${which}`, value: endName(page, request[which]), placeholder, dir: "auto", maxlength: 255 });
  input.addEventListener("input", () => (request[which] = input.value.trim()));
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && submit());

  /** @param {Wanted} end */
  const take = (end) => {
    request[which] = end;
    input.value = endName(page, end);
    if (request.source && request.target) submit();
  };
  const takeSelection = () => {
    const keys = page.selection;
    if (!keys.length) return page.say(page.text("isle-explore-select-first"));
    take(keys.length === 1 ? keys[0] : { name: page.text("isle-explore-selected-papers", { count: keys.length }), keys });
  };
  const takeRegion = async () => {
    const region = await askToChoose(page, page.text("isle-explore-choose-region"), page.scene.regions, swatch);
    if (region) take(regionEnd(page, region));
  };
  return h(
    "div",
    { class: "bridge-end" },
    h("label", { for: input.id }, page.text(`isle-explore-${which}`)),
    button(page.text("isle-explore-use-region"), takeRegion, "chip"),
    button(page.text("isle-explore-use-selection"), takeSelection, "chip"),
    input,
  );
}
