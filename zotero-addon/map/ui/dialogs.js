/** Short modal questions. Each answers undefined when it is cancelled. */
import { fold, matcher } from "../model/records.js";
import { fill, h } from "./dom.js";
import { button, buttons, longList, note } from "./widgets.js";

/** @import { Page } from "../page.js" */
/** @import { Child } from "./dom.js" */

const LONGEST_NAME = 200;

/**
 * @template T
 * @param {Page} page
 * @param {string} title
 * @param {(answer: (value: T) => void) => {body?: Child[], confirm?: Child}} build
 * @returns {Promise<T | undefined>}
 */
function ask(page, title, build) {
  return new Promise((resolve) => {
    const dialog = h("dialog", { class: "card", "aria-label": title });
    const { body, confirm } = build((value) => {
      resolve(value);
      dialog.close();
    });
    const cancel = button(page.text("isle-map-cancel"), () => dialog.close());
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(undefined);
    });
    document.body.append(
      fill(dialog, h("h2", { dir: "auto" }, title), body, buttons(cancel, confirm)),
    );
    dialog.showModal();
    dialog.querySelector("input")?.select();
  });
}

/** @param {() => unknown} run */
const onEnter = (run) => (/** @type {KeyboardEvent} */ event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault(); // or it presses whichever button gets the focus back
  run();
};

/**
 * @param {Page} page
 * @param {string} title
 * @param {{value?: string, placeholder?: string, confirm?: string}} [options] With a placeholder,
 *   the answer may be empty.
 * @returns {Promise<string | undefined>}
 */
export function askName(
  page,
  title,
  { value = "", placeholder, confirm = page.text("isle-map-ok") } = {},
) {
  return ask(page, title, (answer) => {
    const submit = () =>
      input.value.trim() || placeholder ? answer(input.value.trim()) : input.focus();
    const input = h("input", {
      value,
      placeholder,
      dir: "auto",
      maxlength: LONGEST_NAME,
      "aria-label": title,
    });
    input.addEventListener("keydown", onEnter(submit));
    return { body: [input], confirm: button(confirm, submit, "primary") };
  });
}

/** @param {Page} page @param {string} title @param {string} text @param {string} confirm */
export const askToConfirm = (page, title, text, confirm) =>
  ask(page, title, (answer) => ({
    body: [note(text)],
    confirm: button(confirm, () => answer(true), "primary"),
  }));

/**
 * @template {{name: string}} T
 * @param {Page} page
 * @param {string} title
 * @param {T[]} options
 * @param {(option: T) => Child} [mark] Goes before the name.
 * @returns {Promise<T | undefined>}
 */
export function askToChoose(page, title, options, mark) {
  return ask(page, title, (answer) => {
    const sorted = options.toSorted((a, b) => a.name.localeCompare(b.name));
    const list = h("div", { class: "choices" });
    const filter = page.text("isle-map-filter");
    const input = h("input", { placeholder: filter, "aria-label": filter, dir: "auto" });
    const show = () => {
      const matches = matcher(input.value);
      const found = sorted.filter(({ name }) => matches(fold(name)));
      const row = (/** @type {T} */ option) =>
        button([mark?.(option), h("bdi", {}, option.name)], () => answer(option), "row");
      fill(
        list,
        found.length ? longList(page, found, row) : note(page.text("isle-map-nothing-found")),
      );
    };
    input.addEventListener("input", show);
    input.addEventListener(
      "keydown",
      onEnter(() => list.querySelector("button")?.click()),
    );
    show();
    return { body: [input, list] };
  });
}
