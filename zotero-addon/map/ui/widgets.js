/** The pieces that panels are made of. */
import { byline } from "../model/records.js";
import { regionOf } from "../model/scene.js";
import { fill, h, styled } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Page } from "../page.js" */
/** @import { PaperRecord } from "../model/records.js" */
/** @import { Child } from "./dom.js" */

const ROWS_AT_ONCE = 50;

/**
 * A button that ignores presses while its last one is still at work.
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} run
 * @param {"" | "primary" | "quiet" | "chip" | "chip primary" | "row"} [look]
 */
export function button(label, run, look = "") {
  const element = h("button", { type: "button", class: look }, label);
  element.addEventListener("click", async (event) => {
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    try {
      await run(event);
    } finally {
      element.removeAttribute("aria-busy");
    }
  });
  return element;
}

/**
 * @param {import("./icons.js").IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} run
 */
export const iconButton = (name, label, run) =>
  h(
    "button",
    { type: "button", class: "quiet tipped", "aria-label": label, onclick: run },
    icon(name),
  );

/** @param {...(Child | Child[])} children */
export const buttons = (...children) => h("div", { class: "buttons" }, ...children);

/** @param {string} title @param {...(Child | Child[])} children */
export const section = (title, ...children) => h("section", {}, h("h3", {}, title), ...children);

/** @param {Child | Child[]} text */
export const note = (text) => h("p", { class: "muted", dir: "auto" }, text);

/** A region's colour. @param {{colour: number} | null | undefined} region */
export const swatch = (region) =>
  styled(h("span", { class: "swatch" }), {
    background: `var(--region-${region?.colour ?? "none"})`,
  });

/** @param {number} share From 0 to 1. */
export const percent = (share) => share.toLocaleString(undefined, { style: "percent" });

/** @param {number} share From 0 to 1. */
export const meter = (share) =>
  h("span", { class: "meter" }, styled(h("span"), { width: `${Math.round(share * 100)}%` }));

/** @param {Page} page @param {PaperRecord | undefined} record */
export const titleOf = (page, record) => record?.title || page.text("isle-map-untitled");

/**
 * A list that grows on request, so that its length costs nothing.
 * @template T
 * @param {Page} page
 * @param {T[]} entries
 * @param {(entry: T) => Child | Child[]} render
 */
export function longList(page, entries, render) {
  const list = h("ul", { class: "rows" });
  const foot = h("div");
  const grow = () => {
    const shown = list.childElementCount;
    list.append(
      ...entries.slice(shown, shown + ROWS_AT_ONCE).map((entry) => h("li", {}, render(entry))),
    );
    if (shown) list.children[shown].querySelector("button")?.focus();
    const count = entries.length - list.childElementCount;
    fill(foot, count > 0 && button(page.text("isle-map-show-more", { count }), grow, "quiet"));
  };
  grow();
  return h("div", {}, list, foot);
}

/**
 * A paper: pointing at it rings it on the map, pressing shows it, and Shift or Ctrl adds it to the
 * selection.
 * @param {Page} page
 * @param {string | PaperRecord} paper A key, or a record.
 * @param {Child | Child[]} [detail] Under the byline.
 */
export function paperRow(page, paper, detail) {
  const key = typeof paper === "string" ? paper : paper.key;
  const record = typeof paper === "string" ? page.records.get(key) : paper;
  const point = () => page.emit("point", key);
  const leave = () => page.emit("point", null);
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.shiftKey || event.ctrlKey || event.metaKey)
      return page.select(toggled(page.selection, key));
    if (!page.scene.row.has(key)) return page.openPaper(key);
    page.select([key]);
    page.openPanel("paper", key, { back: true });
    page.reveal([key]);
  };
  return h(
    "button",
    {
      type: "button",
      class: "row",
      "data-key": key,
      onclick,
      onpointerenter: point,
      onfocus: point,
      onpointerleave: leave,
      onblur: leave,
    },
    swatch(regionOf(page.scene, key)),
    h(
      "span",
      { class: "lines" },
      h("span", { class: "title", dir: "auto" }, titleOf(page, record)),
      record && h("span", { class: "byline", dir: "auto" }, byline(record)),
      detail && h("span", { class: "detail", dir: "auto" }, detail),
    ),
  );
}

/** @param {Page} page @param {(string | PaperRecord)[]} papers */
export const paperList = (page, papers) => longList(page, papers, (paper) => paperRow(page, paper));

/** @param {string[]} keys @param {string} key */
export const toggled = (keys, key) =>
  keys.includes(key) ? keys.filter((other) => other !== key) : [...keys, key];
