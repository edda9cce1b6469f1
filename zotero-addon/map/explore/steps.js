/** The steps of a bridge, each with its terms and its best papers. */
import { byline } from "../model/records.js";
import { h } from "../ui/dom.js";
import { button, note, titleOf } from "../ui/widgets.js";

/** @import { Page } from "../page.js" */
/** @import { Evidence, Step } from "./route.js" */

/** @param {Page} page @param {Step[]} steps */
export const stepList = (page, steps) =>
  h(
    "ol",
    { class: "bridge-steps" },
    steps.map((step) =>
      h(
        "li",
        {},
        button(h("bdi", {}, step.name), () => page.reveal(step.keys), "row"),
        note(step.terms.join(" · ")),
        step.papers.map((paper) => evidence(page, paper)),
      ),
    ),
  );

/** @param {Page} page @param {Evidence} paper */
function evidence(page, paper) {
  const lines = h(
    "span",
    { class: "lines" },
    h("span", { class: "title", dir: "auto" }, titleOf(page, paper)),
    h("span", { class: "byline", dir: "auto" }, byline(paper)),
  );
  const open = button(lines, () => page.host.openPaper(paper.key, page.session.library), "row");
  for (const type of ["pointerenter", "focus"]) open.addEventListener(type, () => page.emit("point", paper.key));
  for (const type of ["pointerleave", "blur"]) open.addEventListener(type, () => page.emit("point", null));
  return h("div", { class: "evidence" }, open, paper.abstract[1] && abstract(page, paper.abstract));
}

/** The matching sentence, which unfolds into the abstract around it. @param {Page} page @param {string[]} parts */
function abstract(page, [before, sentence, after]) {
  const quote = h("p", { dir: "auto" }, h("span", {}, before), h("mark", {}, sentence), h("span", {}, after));
  const toggle = button(
    page.text("isle-explore-abstract"),
    () => toggle.setAttribute("aria-expanded", `${quote.classList.toggle("whole")}`),
    "quiet",
  );
  toggle.setAttribute("aria-expanded", "false");
  return h("div", { class: "quote" }, quote, Boolean(before || after) && toggle);
}
