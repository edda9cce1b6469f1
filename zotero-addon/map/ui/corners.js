/** The key to the map in one corner, and the view's controls in the other. */
import { STATUS_NAMES } from "../model/scene.js";
import { COLOURINGS } from "../view/colouring.js";
import { GLYPHS } from "../view/glyphs.js";
import { fill, h, part, styled, svg } from "./dom.js";
import { icon } from "./icons.js";
import { withMenu } from "./menu.js";
import { iconButton } from "./widgets.js";

/** @import { Glyph } from "../view/glyphs.js" */
/** @import { Stage } from "../view/stage.js" */

/** @param {string} status */
export function statusMark(status) {
  const glyphs = /** @type {Glyph[]} */ (status === "placed" ? [status, "pin"] : [status]);
  const paths = glyphs.map((glyph) => svg("path", { d: GLYPHS[glyph](0, 0, 3.4), class: glyph }));
  return svg("svg", { class: "mark", viewBox: "-6 -6 12 12", "aria-hidden": "true" }, ...paths);
}

/** @param {Stage} stage */
export function installLegend(stage) {
  const { page } = stage;
  const choose = (/** @type {string} */ by) => () => {
    page.colourBy = by;
    page.emit("colouring");
  };
  const [current, colours, marks] = [
    h("span"),
    h("ul", { class: "colours" }),
    h("ul", { class: "marks" }),
  ];
  const chooser = withMenu(
    h("button", { type: "button", class: "quiet" }, current, icon("down")),
    () =>
      COLOURINGS.map((by) => ({
        label: page.text("isle-map-colour-by", { by }),
        checked: by === page.colourBy,
        run: choose(by),
      })),
  );
  const legend = fill(part("legend"), colours, h("div", { class: "line" }, chooser, marks));
  page.on(["changed", "records", "colouring", "opened"], () => {
    const { key } = stage.composer.colouring;
    legend.hidden = !page.scene.keys.length;
    current.textContent = page.text("isle-map-colour-by", { by: page.colourBy });
    const entries = key.map(({ name, colour }) =>
      h(
        "li",
        {},
        styled(h("span", { class: "swatch" }), { background: colour }),
        h("bdi", {}, name),
      ),
    );
    fill(
      colours,
      entries.length ? entries : h("li", {}, page.text("isle-map-nothing-to-colour")),
    ).hidden = page.colourBy === "region";
    const present = STATUS_NAMES.filter((_, status) => page.scene.status.includes(status));
    fill(
      marks,
      present.map((status) =>
        h("li", {}, statusMark(status), page.text(`isle-map-status-${status}`)),
      ),
    );
  });
}

/** @param {Stage} stage */
export function installControls(stage) {
  const { page, camera } = stage;
  const lasso = iconButton("lasso", page.text("isle-map-lasso"), () =>
    page.useLasso(!page.lassoing),
  );
  const controls = fill(
    part("controls"),
    lasso,
    h("hr"),
    iconButton("minus", page.text("isle-map-zoom-out"), () => camera.zoom(1 / 1.6)),
    iconButton("plus", page.text("isle-map-zoom-in"), () => camera.zoom(1.6)),
    iconButton("fit", page.text("isle-map-zoom-fit"), () => camera.goHome(true)),
  );
  page.on(["tool", "changed", "opened"], () => {
    controls.hidden = !page.scene.keys.length;
    lasso.setAttribute("aria-pressed", `${page.lassoing}`);
    stage.element.classList.toggle("lassoing", page.lassoing);
  });
}
