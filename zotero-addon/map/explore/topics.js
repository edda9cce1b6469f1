/** The topic tree, one topic, and the papers between topics. */
import { fill, h } from "../ui/dom.js";
import { button, buttons, longList, note, paperList, paperRow, section } from "../ui/widgets.js";
import { termChips } from "./generic.js";

/** @import { Page, Panel } from "../page.js" */
/** @typedef {{name: string, size: number, children: Branch[]}} Branch */

/** @param {Page} page @returns {Panel} */
export function treePanel(page) {
  /** @type {Set<string>} Kept, so that the way back finds the tree as it was left. */
  const opened = new Set();
  let chosen = "";
  page.on("opened", () => {
    opened.clear();
    chosen = "";
  });

  /** @param {Branch} branch @param {AbortSignal} shown @returns {Node} */
  function twig(branch, shown) {
    const { name, size, children } = branch;
    const below = h("div", { class: "twigs" });
    const choose = async () => {
      const again = chosen === name;
      chosen = again ? "" : name;
      if (again) opened.delete(name);
      else opened.add(name);
      row.closest(".topic-tree")?.querySelector("[aria-current]")?.removeAttribute("aria-current");
      show();
      if (again) return page.highlight("topic", null);
      const topic = await page.attempt(() => page.call("topic", { name }));
      if (topic && chosen === name) emphasise(page, topic, shown);
    };
    const row = button([h("bdi", {}, name), h("span", { class: "count" }, size.toLocaleString())], choose, "row");
    const show = () => {
      if (children.length) row.setAttribute("aria-expanded", `${opened.has(name)}`);
      if (chosen === name) row.setAttribute("aria-current", "true");
      fill(below, opened.has(name) && children.map((child) => twig(child, shown)));
    };
    show();
    const list = button(page.text("isle-explore-papers"), () => page.openPanel("topic", name, { back: true }), "chip");
    return h("div", {}, h("div", { class: "twig" }, row, list), below);
  }

  return {
    id: "topics",
    title: "isle-explore-topics",
    async render(_, shown) {
      const { topics } = await page.call("topics");
      if (!topics.length) return note(page.text("isle-explore-no-topics"));
      chosen = "";
      /** @param {string} id */
      const link = (id) => button(page.text(`isle-explore-${id}`), () => page.openPanel(id, undefined, { back: true }), "chip");
      const tree = longList(page, topics, (/** @type {Branch} */ branch) => twig(branch, shown));
      return h(
        "div",
        { class: "topic-tree" },
        note(page.text("isle-explore-topics-hint")),
        buttons(link("straddlers"), link("generic")),
        tree,
      );
    },
  };
}

/** @param {Page} page @returns {Panel} */
export const topicPanel = (page) => ({
  id: "topic",
  title: "isle-explore-topic",
  async render(name, shown) {
    const topic = await page.call("topic", { name });
    emphasise(page, topic, shown);
    const source = { name: topic.name, keys: topic.keys };
    return h(
      "div",
      {},
      h("h3", { class: "topic-name", dir: "auto" }, topic.name),
      termChips(page, topic.terms),
      buttons(
        button(page.text("isle-explore-select", { count: topic.keys.length }), () => page.select(topic.keys)),
        button(page.text("isle-explore-bridge-from"), () => page.openPanel("bridge", { source }, { back: true })),
      ),
      section(page.text("isle-explore-papers"), paperList(page, topic.keys)),
      topic.also.length > 0 && section(page.text("isle-explore-also"), paperList(page, topic.also)),
    );
  },
});

/** @param {Page} page @returns {Panel} */
export const straddlersPanel = (page) => ({
  id: "straddlers",
  title: "isle-explore-straddlers",
  async render(_, shown) {
    /** @type {{papers: (import("../model/records.js").PaperRecord & {topics: string[]})[]}} */
    const { papers } = await page.call("straddlers");
    if (!papers.length) return note(page.text("isle-explore-no-straddlers"));
    page.highlight("topic", papers.map(({ key }) => key), shown);
    return longList(page, papers, (paper) => paperRow(page, paper, paper.topics.join(" ↔ ")));
  },
});

/** @param {Page} page @param {{keys: string[], also: string[]}} topic @param {AbortSignal} shown */
function emphasise(page, { keys, also }, shown) {
  page.highlight("topic", [...keys, ...also], shown);
  if (!shown.aborted) page.reveal(keys);
}
