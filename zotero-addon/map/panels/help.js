import { STATUS_NAMES } from "../model/scene.js";
import { statusMark } from "../ui/corners.js";
import { h } from "../ui/dom.js";
import { section } from "../ui/widgets.js";

const POINTER = ["drag", "island", "lasso", "double-click", "right-click"];
const KEYBOARD = ["view", "arrows", "enter", "move", "undo", "search", "panels", "escape"];

/** @param {import("../page.js").Page} page @returns {import("../page.js").Panel} */
export function helpPanel(page) {
  const { text } = page;
  /** @param {[import("../ui/dom.js").Child | import("../ui/dom.js").Child[], string][]} pairs */
  const table = (pairs) =>
    h(
      "dl",
      {},
      pairs.flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]),
    );
  /** @param {string[]} names */
  const inputs = (names) =>
    table(names.map((name) => [text(`isle-map-input-${name}`), text(`isle-map-help-${name}`)]));
  return {
    id: "help",
    title: "isle-map-help",
    render: () =>
      h(
        "div",
        {},
        section(
          text("isle-map-help-marks"),
          table(
            STATUS_NAMES.map((name) => [
              [statusMark(name), text(`isle-map-status-${name}`)],
              text(`isle-map-help-${name}`),
            ]),
          ),
        ),
        section(text("isle-map-help-pointer"), inputs(POINTER)),
        section(text("isle-map-help-keyboard"), inputs(KEYBOARD)),
      ),
  };
}
