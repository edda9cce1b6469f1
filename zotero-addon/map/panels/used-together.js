/** Links between papers that were used together, drawn only while this panel is open. */
import { write } from "../actions/papers.js";
import { h } from "../ui/dom.js";
import { button, buttons, longList, note, paperRow, percent } from "../ui/widgets.js";

/** @import { Page, Panel } from "../page.js" */
/**
 * @typedef {{key: string, other: string, kind: string, strength: number, confirmed: boolean,
 *   related: boolean}} Link
 */

const MOST_DRAWN = 300;

/** @param {Page} page @returns {Panel} */
export const usedTogetherPanel = (page) => ({
  id: "used-together",
  title: "isle-map-used",
  refreshOn: ["selection"],
  async render(_, shown) {
    /** @type {{on: boolean, links: Link[]}} */
    const { on, links: all } = await page.call("used-together");
    const selected = new Set(page.selection);
    const links = selected.size
      ? all.filter(({ key, other }) => selected.has(key) || selected.has(other))
      : all;
    // A link is at least an even chance, so its weight spans what is left.
    const lines = links.slice(0, MOST_DRAWN).map(({ key, other, strength, confirmed }) => ({
      from: key,
      to: other,
      weight: 2 * strength - 1,
      dashed: !confirmed,
    }));
    page.draw("used-together", { lines }, shown);
    page.highlight(
      "used-together",
      links.length ? links.flatMap(({ key, other }) => [key, other]) : null,
      shown,
    );
    const turnOn = () =>
      page.attempt(() => page.call("usage-settings", { on: true })).then(() => page.refreshPanel());
    const state = !all.length
      ? "none"
      : !selected.size
        ? "all"
        : links.length
          ? "selected"
          : "none-selected";
    return h(
      "div",
      {},
      on || all.length
        ? note(page.text("isle-map-used-links", { state }))
        : note(page.text("isle-map-used-off")),
      buttons(
        !on && button(page.text("isle-map-used-turn-on"), turnOn, "chip primary"),
        selected.size > 0 &&
          all.length > 0 &&
          button(page.text("isle-map-used-all"), () => page.select([]), "chip"),
      ),
      longList(page, links, (link) => entry(page, link)),
    );
  },
});

/** @param {Page} page @param {Link} link */
function entry(page, { key, other, kind, strength, confirmed, related }) {
  const judge = (/** @type {boolean} */ linked) => () =>
    page
      .attempt(() => page.call("judge-link", { key, other, linked }))
      .then(() => page.refreshPanel());
  const relate = () =>
    write(page, "relate", { key, other }, "isle-map-relate-done").then(() => page.refreshPanel());
  const certainty = confirmed
    ? page.text("isle-map-used-confirmed")
    : page.text("isle-map-confidence", { share: percent(strength) });
  return h(
    "div",
    { class: "entry" },
    paperRow(page, key),
    paperRow(page, other, `${page.text("isle-map-used-kind", { kind })} · ${certainty}`),
    buttons(
      !confirmed && button(page.text("isle-map-used-confirm"), judge(true), "chip"),
      button(page.text("isle-map-used-reject"), judge(false), "chip"),
      related
        ? h("span", { class: "pill" }, page.text("isle-map-related"))
        : page.session.status?.writable && button(page.text("isle-map-relate"), relate, "chip"),
    ),
  );
}
