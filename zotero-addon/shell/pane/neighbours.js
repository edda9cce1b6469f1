// Other papers that this one leads to.

import { byline } from "../../map/model/records.js";
import { itemOf } from "../libraries.js";
import { text } from "../strings.js";
import { button, row, signButton, twoLines } from "./widgets.js";

const SHOWN = 5;

/** @typedef {import("./paper-view.js").PaperView} PaperView */

/** @param {PaperView} view */
export async function nearest(view) {
  /** @type {import("../../map/model/records.js").PaperRecord[]} */
  const papers = (await view.call("paper")).nearest;
  return papers.slice(0, SHOWN).map((paper) => entry(view, paper.key, paper.title, byline(paper)));
}

/** @param {PaperView} view */
export async function usedWith(view) {
  if (!view.shell.usage.on) return [];
  const { doc, item, library } = view;
  /** @type {{key: string, kind: string, strength: number, confirmed: boolean}[]} */
  const links = (await view.call("used-with")).links;
  return links.slice(0, SHOWN).flatMap(({ key: other, kind, strength, confirmed }) => {
    const linked = itemOf(library, other);
    if (!linked) return [];
    const judge = (/** @type {boolean} */ verdict) =>
      view.act("judge-link", { other, linked: verdict });
    const detail = text("isle-link", { kind, percent: Math.round(strength * 100) });
    const confirm = signButton(doc, "✓", text("isle-link-confirm"), () => judge(true));
    confirm.ariaPressed = String(confirmed);
    const relate = signButton(doc, "⇄", text("isle-link-relate"), () =>
      view.act("relate", { other }),
    );
    relate.hidden = !item.isEditable() || item.relatedItems.includes(other);
    const reject = signButton(doc, "×", text("isle-link-reject"), () => judge(false));
    return row(doc, entry(view, other, linked.getDisplayTitle(), detail), confirm, relate, reject);
  });
}

/**
 * @param {PaperView} view
 * @param {string} key
 * @param {string} title
 * @param {string} detail
 */
function entry(view, key, title, detail) {
  const lines = twoLines(view.doc, title || text("isle-untitled"), detail);
  return button(view.doc, "isle-entry", title, () => view.select(key), ...lines);
}
