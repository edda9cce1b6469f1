import { nextTask, svg } from "../ui/dom.js";
import { GLYPHS, short } from "../view/glyphs.js";
import { FAMILY, PLATE_CORNER, baseline, directionOf, halosOf } from "../view/lettering.js";
import { trace } from "../view/picture.js";
import { grown, holds, toScreen } from "../view/viewport.js";

/** @import { Picture, Ring, Shape } from "../view/picture.js" */

const NOT_XML = /[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

/** @param {Picture} picture */
export async function asSvg(picture) {
  const { width, height, theme, land, annotations, batches, labels } = picture;
  const papers = [];
  for (const batch of batches) {
    papers.push(dots(batch, picture));
    if (batch.rows.length > 200) await nextTask();
  }
  const root = svg(
    "svg",
    {
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      "font-family": FAMILY,
      "stroke-linejoin": "round",
      "stroke-linecap": "round",
    },
    svg("rect", { width, height, fill: theme.water }),
    svg("g", { id: "islands" }, ...land.map(shape)),
    svg("g", { id: "papers" }, ...papers),
    svg("g", { id: "annotations" }, ...annotations.map(shape)),
    svg(
      "g",
      { id: "labels", "text-anchor": "middle", "paint-order": "stroke" },
      ...labels.flatMap((label) => lines(label, theme)),
    ),
    svg("g", { id: "rings" }, ...picture.rings.map(shape)),
  );
  return new Blob([new XMLSerializer().serializeToString(root)], { type: "image/svg+xml" });
}

/** As SVG path data. @param {Ring[]} rings */
function spelt(rings) {
  let data = "";
  /** @type {(letter: string) => (...numbers: number[]) => void} */
  const writes =
    (letter) =>
    (...numbers) =>
      (data += letter + numbers.map(short).join(" "));
  trace(rings, { moveTo: writes("M"), quadraticCurveTo: writes("Q"), closePath: writes("z") });
  return data;
}

/** @param {Shape} shape */
const shape = ({
  path,
  fill = "none",
  solid,
  stroke = "none",
  width = 1,
  opacity = 1,
  dashes = [],
}) =>
  svg("path", {
    d: typeof path === "string" ? path : spelt(path),
    fill,
    "fill-rule": solid ? "nonzero" : "evenodd",
    stroke,
    "stroke-width": width,
    opacity,
    "stroke-dasharray": dashes.join(" ") || "none",
  });

/** @param {Picture["batches"][number]} batch @param {Picture} picture */
function dots({ glyph, colour, opacity, rows }, { positions, view, radius, width, height }) {
  const sheet = grown({ left: 0, top: 0, right: width, bottom: height }, 10);
  const points = Array.from(rows, (row) =>
    toScreen(view, { x: positions.x[row], y: positions.y[row] }),
  );
  const d = points
    .filter((point) => holds(sheet, point))
    .map(({ x, y }) => GLYPHS[glyph](x, y, radius))
    .join("");
  return svg("path", { d, fill: colour, "fill-opacity": opacity });
}

/** @param {Picture["labels"][number]} label @param {Picture["theme"]} theme */
function lines({ left, right, top, bottom, lettering }, theme) {
  // One stroke, so that each line stays one text to edit.
  const halo = halosOf(lettering, theme).at(-1) ?? { colour: "none", width: 0, opacity: 0 };
  const look = {
    stroke: halo.colour,
    "stroke-width": halo.width,
    "stroke-opacity": halo.opacity,
    fill: lettering.colour,
    "font-size": lettering.size,
    "font-weight": lettering.weight,
    direction: directionOf(lettering.lines),
  };
  const texts = lettering.lines.map((line, i) =>
    svg(
      "text",
      { x: short((left + right) / 2), y: short(top + baseline(lettering, i)), ...look },
      line.replace(NOT_XML, ""),
    ),
  );
  const box = {
    x: short(left),
    y: short(top),
    width: short(right - left),
    height: short(bottom - top),
    rx: PLATE_CORNER,
  };
  return lettering.border
    ? [
        svg("rect", { ...box, fill: lettering.ground ?? "none", stroke: lettering.border }),
        ...texts,
      ]
    : texts;
}
