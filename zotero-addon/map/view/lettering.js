/**
 * Measuring and drawing labels. Text with a halo is slow to draw, so each label is drawn once and
 * kept.
 */
import { LINE_HEIGHT, paddingOf } from "./labels.js";
import { recent } from "../model/memo.js";
import { fitCanvas } from "./picture.js";
import { grown, overlap } from "./viewport.js";

/** @import { Label, Lettering } from "./labels.js" */
/** @import { Picture } from "./picture.js" */
/**
 * @typedef {object} Allowance For lettering new labels in one frame. The rest are left out of it.
 * @property {number} milliseconds
 * @property {number} details How many topics and titles.
 */

export const FAMILY = 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif';
export const PLATE_CORNER = 10;
// Lettering is slow, and while zooming many labels would be gone again at once.
export const MOVING = { milliseconds: 15, details: 6 };
export const RESTING = { milliseconds: 15, details: Infinity };
const MOST_KEPT = 800; // and so the most in one picture, which would otherwise never be finished
const MARGIN = 8;
const BODY = 0.6; // of the font size: the height that most letters fill

/**
 * The strokes behind a label's letters, widest first.
 * @param {Lettering} lettering
 * @param {Picture["theme"]} theme
 */
export function halosOf({ ground, border }, theme) {
  if (border) return [];
  const strokes = ground
    ? [
        [14, 0.3],
        [10, 0.5],
        [6, 0.9],
      ]
    : [[3, 0.7]];
  return strokes.map(([width, opacity]) => ({ width, opacity, colour: ground ?? theme.shallows }));
}

const [widths, images] = [recent(5000), recent(MOST_KEPT)];
const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** @param {Lettering} lettering */
const fontOf = ({ weight, size }) => `${weight} ${size}px ${FAMILY}`;

/** By its first letter, as `dir="auto"` decides. @param {string[]} lines */
export const directionOf = (lines) =>
  /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/u.test(lines[0]) ? "rtl" : "ltr";

/** @type {WeakMap<Lettering, number>} Quicker than by name, for the thousands of topics. */
const measured = new WeakMap();

/** @param {Lettering} lettering */
export function widthOf(lettering) {
  const width =
    measured.get(lettering) ??
    widths(`${lettering.weight} ${lettering.size} ${lettering.lines}`, () => {
      ruler.font = fontOf(lettering);
      return Math.max(...lettering.lines.map((line) => ruler.measureText(line).width));
    });
  measured.set(lettering, width);
  return width;
}

/**
 * How far each line's baseline is below the label's top.
 * @param {Lettering} lettering
 * @param {number} line
 */
export const baseline = (lettering, line) =>
  paddingOf(lettering).y + lettering.size * (line * LINE_HEIGHT + 0.95);

/**
 * Answers whether every label was drawn.
 * @param {CanvasRenderingContext2D} context
 * @param {Picture} picture
 * @param {Allowance} allowance
 */
export function drawLabels(context, { labels, width, height, density, theme }, allowance) {
  const until = performance.now() + allowance.milliseconds;
  let [lettered, details, whole] = [0, 0, true];
  const inSight = grown({ left: 0, top: 0, right: width, bottom: height }, MARGIN);
  context.save();
  context.resetTransform(); // whole device pixels keep the letters sharp
  for (const label of labels.filter((each) => overlap(each, inSight)).slice(0, MOST_KEPT)) {
    const { lettering } = label;
    const name = `${density} ${theme.water} ${Object.values(lettering)}`;
    if (!images.has(name)) {
      const isDetail = !label.region && !lettering.border;
      const isLate = lettered > 0 && performance.now() > until;
      if (isLate || (isDetail && ++details > allowance.details)) {
        whole = false;
        continue;
      }
      lettered++;
    }
    const image = images(name, () => letter(label, theme, density));
    context.drawImage(
      image,
      Math.round((label.left - MARGIN) * density),
      Math.round((label.top - MARGIN) * density),
    );
  }
  context.restore();
  return whole;
}

/** @param {Label} label @param {Picture["theme"]} theme @param {number} density */
function letter({ left, top, right, bottom, lettering }, theme, density) {
  const [width, height] = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  const canvas = fitCanvas(document.createElement("canvas"), { width, height, density });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(density, density);
  if (lettering.border) {
    Object.assign(context, { fillStyle: lettering.ground, strokeStyle: lettering.border });
    context.roundRect(
      MARGIN + 0.5,
      MARGIN + 0.5,
      Math.round(right - left) - 1,
      Math.round(bottom - top) - 1,
      PLATE_CORNER,
    );
    context.fill();
    context.stroke();
  }
  Object.assign(context, {
    font: fontOf(lettering),
    textAlign: "center",
    direction: directionOf(lettering.lines),
  });
  Object.assign(context, { lineJoin: "round", fillStyle: lettering.colour });
  context.lineCap = "round";
  halosOf(lettering, theme).forEach((halo, layer, halos) => {
    // Outlining letters is slow, and the wider halos hardly show their shapes: those are bars.
    const isBar = layer < halos.length - 1;
    Object.assign(context, {
      lineWidth: halo.width + (isBar ? BODY * lettering.size : 0),
      strokeStyle: halo.colour,
      globalAlpha: halo.opacity,
    });
    context.beginPath();
    lettering.lines.forEach((line, i) => {
      const y = MARGIN + baseline(lettering, i);
      if (!isBar) return context.strokeText(line, width / 2, y);
      const [half, inset] = [context.measureText(line).width / 2, (BODY * lettering.size) / 2];
      context.moveTo(width / 2 - half + inset, y - inset);
      context.lineTo(width / 2 + half - inset, y - inset);
    });
    context.stroke();
  });
  context.globalAlpha = 1;
  lettering.lines.forEach((line, i) =>
    context.fillText(line, width / 2, MARGIN + baseline(lettering, i)),
  );
  return canvas;
}
