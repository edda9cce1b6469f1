import { clamp } from "../view/viewport.js";
import { h, styled } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Action, Page, Target } from "../page.js" */
/** @typedef {{label: string, run: () => unknown, checked?: boolean, group?: string}} Entry */

/**
 * The registered actions that apply.
 * @param {Page} page
 * @param {Action["on"]} on
 * @param {Target} target
 * @returns {Entry[]}
 */
export function entriesFor(page, on, target) {
  return page.actions
    .filter((action) => action.on === on && (action.when?.(target) ?? true))
    .map(({ label, run, group }) => ({
      label: page.text(label, { count: target.keys.length }),
      run: () => page.attempt(() => run(target)),
      group,
    }));
}

/**
 * @param {Entry[]} entries
 * @param {HTMLElement | {x: number, y: number}} at A button, or a point of the window.
 */
export function openMenu(entries, at) {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  // The backdrop takes the press that dismisses the menu, so that it does nothing else.
  const backdrop = h("div", {
    class: "backdrop",
    oncontextmenu: (event) => event.preventDefault(),
  });
  const close = () => {
    backdrop.remove();
    opener?.focus();
  };
  const groups = [...new Set(entries.map(({ group }) => group))].map((name) =>
    entries.filter(({ group }) => group === name).map((entry) => item(entry, close)),
  );
  const menu = h(
    "div",
    { class: "card menu", role: "menu" },
    groups.flatMap((items, i) => (i ? [h("hr"), ...items] : items)),
  );
  const items = groups.flat();
  backdrop.addEventListener("pointerdown", (event) => event.target === backdrop && close());
  menu.addEventListener("keydown", (event) => {
    const now = items.findIndex((one) => one === document.activeElement);
    const next = { ArrowDown: now + 1, ArrowUp: now - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  });
  backdrop.append(menu);
  document.body.append(backdrop);

  const box = at instanceof HTMLElement ? at.getBoundingClientRect() : new DOMRect(at.x, at.y);
  const fitsBelow = box.bottom + menu.offsetHeight + 12 < innerHeight;
  const top = Math.max(8, fitsBelow ? box.bottom + 4 : box.top - menu.offsetHeight - 4);
  styled(menu, {
    left: `${clamp(box.left, 8, innerWidth - menu.offsetWidth - 8)}px`,
    top: `${top}px`,
  });
  items[0]?.focus();
}

/** @param {Entry} entry @param {() => void} close */
function item({ label, run, checked }, close) {
  const onclick = () => {
    close();
    run();
  };
  const state =
    checked === undefined
      ? { role: "menuitem" }
      : { role: "menuitemradio", "aria-checked": `${checked}` };
  const element = h(
    "button",
    { type: "button", tabindex: -1, onclick, ...state },
    h("bdi", {}, label),
    checked && icon("check"),
  );
  element.addEventListener("pointermove", () => element.focus());
  return element;
}

/** @param {HTMLButtonElement} button @param {() => Entry[] | Promise<Entry[]>} entries */
export function withMenu(button, entries) {
  button.setAttribute("aria-haspopup", "menu");
  button.addEventListener("click", async () => openMenu(await entries(), button));
  return button;
}
