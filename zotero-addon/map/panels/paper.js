/** One paper, and why it is where it is. */
import { h } from "../ui/dom.js";
import { longList, meter, note, paperList, paperRow, percent, section } from "../ui/widgets.js";
import { actionButtons, recordBlock } from "./parts.js";
import { regionRow } from "./region.js";

/** @import { Page, Panel } from "../page.js" */

const SMALLEST_SHARE = 0.03;

/** @param {Page} page @returns {Panel} */
export const paperPanel = (page) => ({
  id: "paper",
  title: "isle-map-paper",
  inspector: true,
  refreshOn: ["changed"],
  async render(subject, shown) {
    const key = subject ?? page.selection[0];
    // With no service there is still the record.
    const [paper, why] = await Promise.all([
      page.call("paper", { key }).catch((error) => page.records.get(key) ?? Promise.reject(error)),
      page.call("explain", { key }).catch((error) => ({ failure: error.message })),
    ]);
    const lines = (why.pulls ?? []).map((/** @type {any} */ pull) => ({
      from: key,
      to: pull.key,
      weight: pull.strength,
      dashed: true,
    }));
    page.draw("why", { lines }, shown);
    return h(
      "div",
      {},
      recordBlock(page, paper),
      actionButtons(page, "papers", { keys: [key] }, 2),
      section(page.text("isle-map-why"), why.failure ? note(why.failure) : explanation(page, why)),
      paper.nearest?.length > 0 &&
        section(page.text("isle-map-nearest"), paperList(page, paper.nearest)),
    );
  },
});

/** @param {Page} page @param {any} why */
function explanation(page, { placed, region, confidence, criteria, pulls }) {
  const { text } = page;
  const island = page.scene.regions.find(({ id }) => id === region?.id);
  const relationName = (/** @type {string} */ relation) => text("isle-map-relation", { relation });
  const shares = criteria
    .filter((/** @type {any} */ { share }) => share >= SMALLEST_SHARE)
    .map((/** @type {any} */ { relation, share }) =>
      h(
        "li",
        {},
        h("span", {}, relationName(relation)),
        meter(share),
        h("span", { class: "muted" }, percent(share)),
      ),
    );
  /** @param {{shared: {relation: string, value: string}[]}} pull */
  const shared = (pull) =>
    [...new Set(pull.shared.map(({ relation }) => relation))]
      .map(
        (name) =>
          `${relationName(name)}: ${pull.shared
            .filter(({ relation }) => relation === name)
            .map(({ value }) => value)
            .join("; ")}`,
      )
      .join(" · ");
  const reason = placed ? "placed" : pulls.length ? "pulled" : island ? "similar" : "alone";
  return [
    island &&
      regionRow(
        page,
        island,
        placed ? undefined : text("isle-map-confidence", { share: percent(confidence) }),
      ),
    note(text(`isle-map-why-${reason}`)),
    pulls.length > 0 && longList(page, pulls, (pull) => paperRow(page, pull, shared(pull))),
    island &&
      shares.length > 0 && [note(text("isle-map-criteria")), h("ul", { class: "shares" }, shares)],
  ].flat();
}
