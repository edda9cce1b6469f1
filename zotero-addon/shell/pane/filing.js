// Tags and collections that the paper could have, one click each.

import { html } from "../dom.js";
import { text } from "../strings.js";
import { button, row, signButton, twoLines } from "./widgets.js";

const SHOWN = 5;

/** @typedef {import("./paper-view.js").PaperView} PaperView */

/** @param {PaperView} view */
export async function suggestions(view) {
  const { doc, item } = view;
  if (!item.isEditable()) return [];
  /** @type {any[]} */
  const offered = (await view.call("suggestions")).suggestions;
  const lacks = (/** @type {any} */ { kind, value }) =>
    kind === "tag" ? !item.hasTag(value) : !item.toJSON().collections.includes(value);
  return offered
    .filter(lacks)
    .slice(0, SHOWN)
    .map(({ kind, value, name, probability, reason, auto }) => {
      const act = (/** @type {string} */ command, more = {}) =>
        view.act(command, { kind, value, ...more });
      const detail = text("isle-suggestion", { percent: Math.round(probability * 100), reason });
      const hint = `${text(`isle-accept-${kind}`, { name })}\n${detail}`;
      const accept = () => act("accept-suggestion");
      const always = signButton(doc, "∞", text("isle-auto-apply", { name }), () =>
        act("auto-apply", { on: !auto }),
      );
      always.ariaPressed = String(Boolean(auto));
      return row(
        doc,
        button(doc, `isle-entry isle-${kind}`, hint, accept, ...twoLines(doc, name, detail)),
        always,
        signButton(doc, "×", text("isle-reject", { name }), () => act("reject-suggestion")),
      );
    });
}

/** @param {PaperView} view */
export async function concepts(view) {
  const { doc, item } = view;
  if (!item.isEditable()) return [];
  /** @type {Record<string, string[]>} */
  const phrases = await view.call("concepts");
  const chips = ["known", "new"].flatMap((kind) =>
    phrases[kind]
      .filter((tag) => !item.hasTag(tag))
      .map((tag) => {
        const hint = text(`isle-concept-${kind}`, { name: tag });
        return button(
          doc,
          `isle-chip isle-${kind}`,
          hint,
          () => view.act("tag-papers", { tag }),
          tag,
        );
      }),
  );
  return chips.length ? [html(doc, "div", { className: "isle-chips" }, ...chips)] : [];
}
