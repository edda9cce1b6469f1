import { mapsMenu } from "../actions/maps.js";
import { previewRearrange } from "../actions/rearrange.js";
import { rowsOf } from "../model/scene.js";
import { fill, h, part } from "./dom.js";
import { icon } from "./icons.js";
import { entriesFor, withMenu } from "./menu.js";
import { searchField } from "./search.js";
import { button, iconButton } from "./widgets.js";

/** @import { Page } from "../page.js" */
/** @import { IconName } from "./icons.js" */

/** @param {Page} page */
export function installToolbar(page) {
  const { text } = page;
  /**
   * Its words give way in a narrow window.
   * @param {IconName} name
   * @param {() => unknown} run
   */
  const worded = (name, run) => {
    const element = button(
      [icon(name), h("span", { class: "words" }, text(`isle-map-${name}`))],
      run,
      "quiet",
    );
    element.setAttribute("aria-label", text(`isle-map-${name}`));
    element.classList.add("worded", "tipped");
    return element;
  };
  /** @param {string} id */
  const toggle = (id) =>
    page.shownPanel === id ? page.closePanel() : page.openPanel(id, undefined, { focus: true });

  const [name, count, badge] = [
    h("bdi", { class: "name" }),
    h("span", { class: "count" }),
    h("span", { class: "badge" }),
  ];
  const maps = withMenu(
    h("button", { type: "button", class: "quiet maps" }, name, icon("down")),
    () => mapsMenu(page),
  );
  const panels = Object.entries({
    teach: worded("teach", () => toggle("teach")),
    inbox: worded("inbox", () => toggle("inbox")),
    list: worded("list", () => toggle("list")),
  });
  panels[1][1].append(badge);
  const rearrange = worded("rearrange", () => previewRearrange(page));
  const undo = iconButton("undo", text("isle-map-undo"), () => page.change("undo"));
  const redo = iconButton("redo", text("isle-map-redo"), () => page.change("redo"));
  const more = withMenu(
    iconButton("more", text("isle-map-more"), () => {}),
    () => entriesFor(page, "map", { keys: [] }),
  );
  const toggles = panels.map(([, element]) => element);
  fill(
    part("toolbar"),
    maps,
    count,
    filterChip(page),
    searchField(page),
    toggles,
    rearrange,
    h("hr"),
    undo,
    redo,
    more,
  );

  const update = () => {
    const { scene, status, loaded } = page.session;
    name.textContent = page.mapName || status?.name || text("isle-map-title");
    document.title = `${name.textContent} – ${text("isle-map-title")}`;
    count.textContent = loaded ? text("isle-map-papers", { count: scene.keys.length }) : "";
    fill(badge, scene.inbox.toLocaleString()).hidden = !scene.inbox;
    panels[1][1].setAttribute("aria-label", text("isle-map-inbox-count", { count: scene.inbox }));
    for (const element of [...toggles, rearrange, more]) element.disabled = !loaded;
    for (const [id, element] of panels)
      element.setAttribute("aria-pressed", `${page.shownPanel === id}`);
    for (const [element, step] of /** @type {const} */ ([
      [undo, "undo"],
      [redo, "redo"],
    ])) {
      const action = scene[step];
      element.disabled = !action;
      element.setAttribute(
        "aria-label",
        action
          ? text(`isle-map-${step}-what`, { action: text("isle-map-action", { action }) })
          : text(`isle-map-${step}`),
      );
    }
  };
  page.on(["changed", "status", "tool"], update);
  update();
}

/**
 * Says why the map is dimmed: the collection or search that does it is in another tab.
 * @param {Page} page
 */
function filterChip(page) {
  const chip = button("", () => page.emit("unfilter"), "chip");
  chip.title = page.text("isle-map-unfilter");
  const update = () => {
    const listed = page.emphasis.get("host");
    const count = listed ? rowsOf(page.scene, listed).length : 0;
    chip.hidden = !listed || count === page.scene.keys.length;
    const words = h("span", { class: "words" }, page.text("isle-map-filtered", { count }));
    fill(chip, words, icon("close"));
  };
  page.on(["emphasis", "changed"], update);
  update();
  return chip;
}
