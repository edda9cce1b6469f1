/** Registers the page's own panels, and the entries under More that lead to them. */
import { h } from "../ui/dom.js";
import { note, paperList } from "../ui/widgets.js";
import { helpPanel } from "./help.js";
import { inboxPanel } from "./inbox.js";
import { chooseLacking, lackingPanel } from "./lacking.js";
import { paperPanel } from "./paper.js";
import { listPanel, regionPanel, selectionPanel } from "./region.js";
import { teachPanel } from "./teach.js";
import { usedTogetherPanel } from "./used-together.js";
import { computersPanel, historyPanel, questionsPanel } from "./writes.js";

/** @import { Page, Panel } from "../page.js" */

/**
 * The library's papers that are most like a named map's.
 * @param {Page} page
 * @returns {Panel}
 */
const outsidePanel = (page) => ({
  id: "outside",
  title: "isle-map-outside",
  async render() {
    const { papers } = await page.call("similar-outside");
    return h(
      "div",
      {},
      note(page.text(papers.length ? "isle-map-outside-help" : "isle-map-nothing-found")),
      paperList(page, papers),
    );
  },
});

/** @param {Page} page */
export function addPanels(page) {
  const panels = [
    paperPanel,
    regionPanel,
    selectionPanel,
    listPanel,
    teachPanel,
    inboxPanel,
    questionsPanel,
    historyPanel,
    computersPanel,
    usedTogetherPanel,
    lackingPanel,
    outsidePanel,
    helpPanel,
  ];
  for (const panel of panels) page.addPanel(panel(page));

  const open = (/** @type {string} */ id) => () => page.openPanel(id, undefined, { focus: true });
  const writable = () => Boolean(page.session.status?.writable);
  const asked = () => page.session.status?.questions?.length > 0;
  page.addAction({
    on: "map",
    group: "explore",
    label: "isle-map-used",
    run: open("used-together"),
  });
  page.addAction({
    on: "map",
    group: "tags",
    label: "isle-map-find-lacking",
    run: () => chooseLacking(page),
  });
  page.addAction({
    on: "map",
    group: "tags",
    label: "isle-map-questions",
    when: asked,
    run: open("questions"),
  });
  page.addAction({
    on: "map",
    group: "tags",
    label: "isle-map-history",
    when: writable,
    run: open("history"),
  });
  page.addAction({
    on: "map",
    group: "tags",
    label: "isle-map-take-over",
    when: writable,
    run: open("computers"),
  });
}
