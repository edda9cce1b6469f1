/** What several panels have in common. */
import { byline } from "../model/records.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { entriesFor, withMenu } from "../ui/menu.js";
import { button, buttons, percent, swatch, titleOf } from "../ui/widgets.js";

/** @import { Action, Page, Target } from "../page.js" */
/** @typedef {{region: string, name: string, probability: number}} Guess */

/**
 * @param {Page} page
 * @param {import("../model/records.js").PaperRecord & {abstract?: string}} paper
 * @param {string} [look]
 */
export function recordBlock(page, paper, look = "") {
  return h(
    "div",
    { class: `record ${look}` },
    h("h3", { dir: "auto" }, titleOf(page, paper)),
    h("p", { class: "muted", dir: "auto" }, byline(paper)),
    abstractOf(paper),
  );
}

/** Its first lines, and the rest on a press. @param {{abstract?: string}} paper */
export const abstractOf = ({ abstract }) =>
  /\p{L}/u.test(abstract ?? "") &&
  h("details", { class: "abstract" }, h("summary", { dir: "auto" }, abstract));

/**
 * The first few actions as buttons, and the rest in a menu.
 * @param {Page} page
 * @param {Action["on"]} on
 * @param {Target} target
 * @param {number} upFront
 */
export function actionButtons(page, on, target, upFront) {
  const entries = entriesFor(page, on, target);
  const more = h(
    "button",
    { type: "button", class: "chip" },
    page.text("isle-map-more"),
    icon("down"),
  );
  return buttons(
    entries.slice(0, upFront).map(({ label, run }) => button(label, run, "chip")),
    entries.length > upFront && withMenu(more, () => entries.slice(upFront)),
  );
}

/**
 * One press places the paper in that region.
 * @param {Page} page
 * @param {string} key
 * @param {Guess[]} guesses
 */
export function guessButtons(page, key, guesses) {
  return guesses.map(({ region, name, probability }) => {
    const label = [
      swatch(page.scene.regions.find(({ id }) => id === region)),
      h("bdi", {}, name),
      h("span", { class: "muted" }, percent(probability)),
    ];
    return button(label, () => page.change("answer", { key, region }), "chip");
  });
}
