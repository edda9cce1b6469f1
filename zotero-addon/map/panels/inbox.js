/** Recent arrivals and papers in doubt, each with its likeliest regions. */
import { makeRegion, moveToRegion } from "../actions/papers.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { withMenu } from "../ui/menu.js";
import { button, buttons, longList, note, paperRow, section } from "../ui/widgets.js";
import { guessButtons } from "./parts.js";

/** @import { Page, Panel } from "../page.js" */

/** @param {Page} page @returns {Panel} */
export function inboxPanel(page) {
  let byCloseness = false;
  const reorder = () => {
    byCloseness = !byCloseness;
    page.refreshPanel();
  };
  return {
    id: "inbox",
    title: "isle-map-inbox",
    refreshOn: ["changed"],
    async render(_, shown) {
      const { count, keys: everyKey, papers, novelGroups, leftOff } = await page.call("inbox");
      const keys = papers.map((/** @type {any} */ { key }) => key);
      const order =
        byCloseness && count > 1 ? (await page.call("rank-inbox", { keys })).keys : keys;
      page.highlight("inbox", count ? keys : null, shown);
      const all = (/** @type {string} */ command) => () => page.change(command, { keys: everyKey });
      const ranking = button(page.text("isle-map-closest-first"), reorder, "chip");
      ranking.setAttribute("aria-pressed", `${byCloseness}`);
      return h(
        "div",
        {},
        count
          ? buttons(
              button(page.text("isle-map-accept-all", { count }), all("accept"), "chip"),
              button(page.text("isle-map-dismiss-all"), all("dismiss"), "chip"),
              count > 1 && ranking,
            )
          : note(page.text("isle-map-inbox-empty")),
        novelGroups.map((/** @type {any} */ group) => novelGroup(page, group)),
        longList(page, order, (/** @type {string} */ key) =>
          arrival(page, papers[keys.indexOf(key)]),
        ),
        count > keys.length &&
          note(page.text("isle-map-inbox-rest", { count: count - keys.length })),
        leftOff.length > 0 &&
          section(
            page.text("isle-map-left-off"),
            longList(page, leftOff, (paper) => leftOffRow(page, paper)),
          ),
      );
    },
  };
}

/** @param {Page} page @param {any} paper */
function arrival(page, paper) {
  const keys = [paper.key];
  const others = ["accept", "dismiss", "leave-off"].map((command) => ({
    label: page.text(`isle-map-${command}`),
    run: () => page.change(command, { keys }),
  }));
  const elsewhere = {
    label: page.text("isle-map-move-to-region"),
    run: () => moveToRegion(page, paper.key),
  };
  const reason = paper.review !== "new" && page.text(`isle-map-review-${paper.review}`);
  const more = withMenu(
    h(
      "button",
      { type: "button", class: "quiet more", "aria-label": page.text("isle-map-more") },
      icon("more"),
    ),
    () => [elsewhere, ...others],
  );
  return h(
    "div",
    { class: "entry" },
    paperRow(page, paper, reason),
    buttons(guessButtons(page, paper.key, paper.guesses)),
    more,
  );
}

/** @param {Page} page @param {{keys: string[]}} group */
function novelGroup(page, { keys }) {
  const show = () => {
    page.select(keys);
    page.reveal(keys);
    page.openPanel("selection", undefined, { back: true });
  };
  return h(
    "div",
    { class: "offer" },
    h("p", { dir: "auto" }, page.text("isle-map-novel-group", { count: keys.length })),
    buttons(
      button(page.text("isle-map-make-region"), () => makeRegion(page, keys), "chip primary"),
      button(page.text("isle-map-show-them"), show, "chip"),
    ),
  );
}

/** @param {Page} page @param {any} paper */
const leftOffRow = (page, paper) =>
  h(
    "div",
    { class: "entry" },
    paperRow(page, paper),
    buttons(
      button(
        page.text("isle-map-put-back"),
        () => page.change("put-back", { keys: [paper.key] }),
        "chip",
      ),
    ),
  );
