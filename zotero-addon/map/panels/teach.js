import { moveToRegion } from "../actions/papers.js";
import { PLACED, statusOf } from "../model/scene.js";
import { h } from "../ui/dom.js";
import { button, buttons, note, section } from "../ui/widgets.js";
import { abstractOf, guessButtons, recordBlock } from "./parts.js";

/**
 * Offers the paper most worth placing next.
 * @param {import("../page.js").Page} page
 * @returns {import("../page.js").Panel}
 */
export function teachPanel(page) {
  /** @type {string[]} */
  let skip = [];
  page.on("opened", () => (skip = []));
  return {
    id: "teach",
    title: "isle-map-teach",
    async render(_, shown) {
      const { paper, guesses } = await page.call("ask", { skip });
      if (!paper || shown.aborted) return note(page.text("isle-map-teach-done"));
      // Selected, it can be dragged out of any crowd; Zotero's own selection is left alone.
      page.select([paper.key], { fromHost: true });
      page.draw(
        "teach",
        { marks: [{ at: paper.key, text: page.text("isle-map-teach-mark") }] },
        shown,
      );
      page.emit("keep-in-sight", [paper.key]);
      // Other news leaves the question alone, or it would change under the user's hand.
      const { regions } = page.scene;
      const answered = () =>
        (statusOf(page.scene, paper.key) ?? PLACED) === PLACED ||
        page.scene.regions.length !== regions.length;
      page.on("changed", () => answered() && page.refreshPanel(), shown);
      const answers = guessButtons(page, paper.key, guesses);
      answers[0]?.classList.add("primary");
      const elsewhere = button(
        page.text("isle-map-elsewhere"),
        () => moveToRegion(page, paper.key),
        "chip",
      );
      const next = () => {
        skip.push(paper.key);
        page.refreshPanel();
      };
      return h(
        "div",
        {},
        recordBlock(page, { ...paper, abstract: "" }, "steady"),
        section(
          page.text("isle-map-teach-question"),
          h("div", { class: "answers" }, answers, elsewhere),
        ),
        buttons(note(page.text("isle-map-teach-help")), button(page.text("isle-map-skip"), next)),
        abstractOf(paper),
      );
    },
  };
}
