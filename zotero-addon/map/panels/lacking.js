/** The papers that probably belong under one of the user's tags or collections. */
import { write } from "../actions/papers.js";
import { askToChoose } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button, buttons, longList, note, paperRow, percent } from "../ui/widgets.js";

/** @import { Page, Panel } from "../page.js" */
/** @typedef {{kind: string, value: string, name: string, auto: boolean}} Label */

/** @param {Page} page */
export async function chooseLacking(page) {
  page.say(page.text("isle-map-working"), { busy: true });
  /** @type {{labels: Label[]}} */
  const { labels } = await page.call("predictable");
  page.say(labels.length ? "" : page.text("isle-map-nothing-predictable"));
  const mark = (/** @type {Label} */ { kind }) =>
    h("span", { class: "pill" }, page.text("isle-map-kind", { kind }));
  const label = labels.length
    ? await askToChoose(page, page.text("isle-map-which-label"), labels, mark)
    : undefined;
  if (label) page.openPanel("lacking", { [label.kind]: label.value }, { focus: true });
}

/** @param {Page} page @returns {Panel} */
export const lackingPanel = (page) => ({
  id: "lacking",
  title: "isle-map-lacking",
  async render({ tag, collection }, shown) {
    const what =
      tag === undefined ? { kind: "collection", value: collection } : { kind: "tag", value: tag };
    const { labels } = await page.call("predictable");
    const label = labels.find(
      (/** @type {Label} */ { kind, value }) => kind === what.kind && value === what.value,
    );
    const heading = h(
      "div",
      { class: "record" },
      h("h3", { dir: "auto" }, tag ?? page.records.collectionNames.get(collection)),
    );
    if (!label) return h("div", {}, heading, note(page.text("isle-map-not-predictable")));
    /** @type {{papers: any[]}} */
    const { papers } = await page.call("lacking", what);
    page.highlight("lacking", papers.length ? papers.map(({ key }) => key) : null, shown);

    /** @param {string[]} keys */
    const accept = (keys) =>
      write(page, "accept-suggestion", { keys, ...what }, "isle-map-added").then(() =>
        page.refreshPanel(),
      );
    /** @param {string[]} keys */
    const reject = (keys) =>
      page
        .attempt(() => page.call("reject-suggestion", { keys, ...what }))
        .then(() => page.refreshPanel());
    const sure = papers.filter((paper) => paper.sure).map(({ key }) => key);
    const auto = h("input", { type: "checkbox", checked: label.auto });
    auto.addEventListener("change", () =>
      page
        .attempt(() => page.call("auto-apply", { ...what, on: auto.checked }))
        .then(() => page.refreshPanel()),
    );
    const { writable } = page.session.status ?? {};
    const row = (/** @type {any} */ paper) =>
      h(
        "div",
        { class: "entry" },
        paperRow(
          page,
          paper,
          page.text(paper.sure ? "isle-map-sure" : "isle-map-confidence", {
            share: percent(paper.probability),
          }),
        ),
        buttons(
          writable && button(page.text("isle-map-add"), () => accept([paper.key]), "chip"),
          button(page.text("isle-map-reject"), () => reject([paper.key]), "chip"),
        ),
      );
    return h(
      "div",
      {},
      heading,
      writable && h("label", { class: "check" }, auto, page.text("isle-map-auto-apply")),
      writable &&
        sure.length > 0 &&
        buttons(
          button(
            page.text("isle-map-add-sure", { count: sure.length }),
            () => accept(sure),
            "chip primary",
          ),
        ),
      papers.length ? longList(page, papers, row) : note(page.text("isle-map-none-lacking")),
    );
  },
});
