import { h } from "../ui/dom.js";
import { button, buttons, note, section } from "../ui/widgets.js";
import { abstractOf, guessButtons, recordBlock } from "./parts.js";

/** Offers the paper most worth placing next. @param {import("../page.js").Page} page @returns {import("../page.js").Panel} */
export function teachPanel(page) {
  /** @type {string[]} */
  let skip = [];
  page.on("opened", () => (skip = []));
  return {
    id: "teach",
    title: "isle-map-teach",
    refreshOn: ["changed"],
    async render(_, shown) {
      const { paper, guesses } = await page.call("ask", { skip });
      if (!paper || shown.aborted) return note(page.text("isle-map-teach-done"));
      // Selected, it can be dragged out of any crowd; Zotero's own selection is left alone.
      page.select([paper.key], { fromHost: true });
      page.draw("teach", { marks: [{ at: paper.key, text: page.text("isle-map-teach-mark") }] }, shown);
      page.emit("keep-in-sight", [paper.key]);
      const [best, ...others] = guessButtons(page, paper.key, guesses);
      if (guesses.length) best.classList.add("primary");
      const next = () => {
        skip.push(paper.key);
        page.refreshPanel();
      };
      return h(
        "div",
        {},
        recordBlock(page, { ...paper, abstract: "" }, "steady"),
        section(page.text("isle-map-teach-question"), h("div", { class: "answers" }, best, others)),
        buttons(note(page.text("isle-map-teach-help")), button(page.text("isle-map-skip"), next)),
        abstractOf(paper),
      );
    },
  };
}
