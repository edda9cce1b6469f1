/** The terms that say nothing in this library, and the user's say in which those are. */
import { askName, askToConfirm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button, buttons, note, section } from "../ui/widgets.js";

/** @import { Page, Panel } from "../page.js" */

/** @param {Page} page @param {string} term @param {boolean | null} generic Null forgets the mark. */
const mark = (page, term, generic) => page.attempt(() => page.call("mark-term", { term, generic }));

/** A topic's terms; pressing one offers to mark it generic. @param {Page} page @param {string[]} terms */
export function termChips(page, terms) {
  /** @param {string} term */
  const offer = async (term) => {
    const [title, text, confirm] = ["title", "text", "confirm"].map((id) => page.text(`isle-explore-mark-${id}`, { term }));
    if ((await askToConfirm(page, title, text, confirm)) && (await mark(page, term, true))) page.openPanel("topics");
  };
  return buttons(terms.map((term) => button(h("bdi", {}, term), () => offer(term), "chip")));
}

/** @param {Page} page @returns {Panel} */
export const genericPanel = (page) => ({
  id: "generic",
  title: "isle-explore-generic",
  async render() {
    const terms = await page.call("generic-terms");
    /** @param {string | undefined} term @param {boolean | null} generic */
    const change = async (term, generic) => {
      if (term && (await mark(page, term, generic))) page.refreshPanel();
    };
    /** @param {"marked" | "rescued" | "found"} kind @param {boolean | null} pressed What a press makes of one. */
    const listed = (kind, pressed) =>
      terms[kind].length > 0 &&
      section(
        page.text(`isle-explore-generic-${kind}`),
        note(page.text(`isle-explore-generic-${kind}-hint`)),
        buttons(terms[kind].map((/** @type {string} */ term) => button(h("bdi", {}, term), () => change(term, pressed), "chip"))),
      );
    const add = page.text("isle-explore-generic-add");
    return h(
      "div",
      {},
      note(page.text(terms.found.length ? "isle-explore-generic-hint" : "isle-explore-generic-none")),
      buttons(button(add, async () => change(await askName(page, page.text("isle-explore-generic-which")), true))),
      listed("marked", null),
      listed("rescued", null),
      listed("found", false),
    );
  },
});
