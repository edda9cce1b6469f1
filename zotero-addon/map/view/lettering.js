/** Measuring and drawing labels. Text with a halo is slow to draw, so each label is drawn once and kept. */
import { LINE_HEIGHT } from "./labels.js";
import { fitCanvas } from "./picture.js";

/** @import { Label, Lettering } from "./labels.js" */
/** @import { Picture } from "./picture.js" */

export const FAMILY = 'Inter, system-ui, -apple-system, "Segoe UI", sans-serif';
export const HALO = { width: 3.5, opacity: 0.88 };
const MARGIN = 4;

/** Remembers the values most recently made. @template T @param {number} limit */
function memo(limit) {
  /** @type {Map<string, T>} */
  const kept = new Map();
  return (/** @type {string} */ name, /** @type {() => T} */ make) => {
    const value = kept.get(name) ?? make();
    kept.set(name, value);
    if (kept.size > limit) kept.delete(kept.keys().next().value ?? "");
    return value;
  };
}

const widths = /** @type {ReturnType<typeof memo<number>>} */ (memo(5000));
const images = /** @type {ReturnType<typeof memo<HTMLCanvasElement>>} */ (memo(400));
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {Lettering} lettering */
const fontOf = ({ weight, size }) => `${weight} ${size}px ${FAMILY}`;

/** By its first letter, as `dir="auto"` decides. @param {string[]} lines */
export const directionOf = (lines) => (/^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/u.test(lines[0]) ? "rtl" : "ltr");

/** @param {Lettering} lettering */
export const widthOf = (lettering) =>
  widths(`${lettering.weight} ${lettering.size} ${lettering.lines}`, () => {
    ruler.font = fontOf(lettering);
    return Math.max(...lettering.lines.map((line) => ruler.measureText(line).width));
  });

/** How far each line's baseline is below the label's top. @param {Lettering} lettering @param {number} line */
export const baseline = ({ size }, line) => size * (line * LINE_HEIGHT + 0.95);

/** @param {CanvasRenderingContext2D} context @param {Picture} picture */
export function drawLabels(context, { labels, density, theme }) {
  context.resetTransform(); // whole device pixels keep the letters sharp
  for (const label of labels) {
    const { lettering } = label;
    const name = `${density} ${theme.land} ${lettering.colour} ${fontOf(lettering)} ${lettering.lines}`;
    const image = images(name, () => letter(label, theme.land, density));
    context.drawImage(image, Math.round((label.left - MARGIN) * density), Math.round((label.top - MARGIN) * density));
  }
}

/** @param {Label} label @param {string} halo @param {number} density */
function letter({ left, top, right, bottom, lettering }, halo, density) {
  const [width, height] = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  const canvas = fitCanvas(document.createElement("canvas"), { width, height, density });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(density, density);
  Object.assign(context, { font: fontOf(lettering), textAlign: "center", direction: directionOf(lettering.lines) });
  Object.assign(context, { lineJoin: "round", lineWidth: HALO.width, strokeStyle: halo, fillStyle: lettering.colour });
  context.globalAlpha = HALO.opacity;
  lettering.lines.forEach((line, i) => context.strokeText(line, width / 2, MARGIN + baseline(lettering, i)));
  context.globalAlpha = 1;
  lettering.lines.forEach((line, i) => context.fillText(line, width / 2, MARGIN + baseline(lettering, i)));
  return canvas;
}
