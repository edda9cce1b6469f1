import { html } from "../dom.js";

/**
 * @param {Document} doc
 * @param {string} className
 * @param {string} title The tooltip.
 * @param {() => unknown} run While it runs, the button takes no second click.
 * @param {(Node | string)[]} content
 */
export function button(doc, className, title, run, ...content) {
  const element = html(doc, "button", { className, title }, ...content);
  element.onclick = async () => {
    element.disabled = true;
    await run();
    element.disabled = false;
  };
  return element;
}

/**
 * A button that shows only a sign, and so needs a name.
 *
 * @param {Document} doc
 * @param {string} sign
 * @param {string} name
 * @param {() => unknown} run
 */
export function signButton(doc, sign, name, run) {
  return Object.assign(button(doc, "isle-sign", name, run, sign), { ariaLabel: name });
}

/**
 * @param {Document} doc
 * @param {string} main
 * @param {string} detail
 */
export function twoLines(doc, main, detail) {
  return [
    html(doc, "span", { className: "isle-main", dir: "auto" }, main),
    html(doc, "span", { className: "isle-detail", dir: "auto" }, detail),
  ];
}

/**
 * @param {Document} doc
 * @param {Node[]} content
 */
export function row(doc, ...content) {
  return html(doc, "div", { className: "isle-row" }, ...content);
}
