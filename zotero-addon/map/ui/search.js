import { fold, matcher } from "../model/records.js";
import { regionRow } from "../panels/region.js";
import { h, part } from "./dom.js";
import { icon } from "./icons.js";
import { button, buttons, longList, note, paperList } from "./widgets.js";

/** @import { Page } from "../page.js" */

/** Typing dims what does not match, and lists what does. @param {Page} page */
export function searchField(page) {
  const label = page.text("isle-map-search");
  const input = h("input", {
    id: "search",
    type: "search",
    dir: "auto",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
  });
  /** @type {string[] | null} */
  let found = null;

  const search = () => {
    found = input.value.trim() ? page.records.search(input.value, page.scene.keys) : null;
    page.highlight("search", found);
  };
  const onInput = () => {
    search();
    if (found) page.openPanel("search");
    else if (page.shownPanel === "search") page.closePanel();
    if (found) part("spoken").textContent = page.text("isle-map-papers", { count: found.length });
  };
  const clear = () => {
    input.value = "";
    onInput();
  };

  input.addEventListener("input", onInput);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && found) page.reveal(found);
    else if (event.key === "ArrowDown")
      part("panel").querySelector(".body")?.querySelector("button")?.focus();
    else if (event.key === "Escape" && input.value) clear();
    else if (event.key === "Escape") part("map").focus();
    else return;
    event.preventDefault();
  });
  page.on("records", () => found && search());
  // Nothing stays dimmed once its reason is out of sight.
  page.on("tool", () => page.shownPanel || !found || clear());
  page.addPanel({
    id: "search",
    title: "isle-map-results",
    refreshOn: ["records"],
    render: () => results(page, input.value, found ?? []),
  });
  return h("label", { class: "search" }, icon("search"), input);
}

/** @param {Page} page @param {string} query @param {string[]} keys */
function results(page, query, keys) {
  const matches = matcher(query);
  const regions = page.scene.regions.filter(({ name }) => matches(fold(name)));
  const selectAll = () => {
    page.select(keys);
    page.openPanel("selection", undefined, { back: true });
  };
  return h(
    "div",
    {},
    regions.length > 0 && longList(page, regions, (region) => regionRow(page, region)),
    keys.length
      ? buttons(
          note(page.text("isle-map-papers", { count: keys.length })),
          button(page.text("isle-map-select-all"), selectAll, "chip"),
        )
      : note(page.text("isle-map-nothing-found")),
    paperList(page, keys),
  );
}
