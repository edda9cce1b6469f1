/**
 * The shapes of papers, as SVG path data: the one definition behind the map, its key and exports.
 */

/** @param {number} value */
export const short = (value) => Math.round(value * 100) / 100;

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {0 | 1} [turn] A hole turns the other way.
 */
export function disc(x, y, radius, turn = 1) {
  const r = short(radius);
  const half = `a${r} ${r} 0 1 ${turn}`;
  return `M${short(x - r)} ${short(y)}${half} ${2 * r} 0${half} ${-2 * r} 0z`;
}

/** @param {number} x @param {number} y @param {number} radius @param {0 | 1} [turn] */
function diamond(x, y, radius, turn = 1) {
  const [r, up] = [short(radius), short(turn ? -radius : radius)];
  return `M${short(x - r)} ${short(y)}l${r} ${up} ${r} ${-up} ${-r} ${-up}z`;
}

/**
 * @param {typeof disc} shape
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} width
 */
const hollow = (shape, x, y, radius, width) =>
  shape(x, y, radius) + shape(x, y, Math.max(0, radius - width), 0);

// What marks a paper out keeps a readable size among the smallest dots.
const placedRadius = (/** @type {number} */ r) => Math.max(r, 2.2);
const diamondRadius = (/** @type {number} */ r) => Math.max(r * 1.6, 4);

/** @satisfies {Record<string, (x: number, y: number, radius: number) => string>} */
export const GLYPHS = {
  predicted: (x, y, r) => disc(x, y, r),
  placed: (x, y, r) => disc(x, y, placedRadius(r)),
  pin: (x, y, r) => hollow(disc, x, y, placedRadius(r) + 1.5, 1.5),
  unsure: (x, y, r) => hollow(disc, x, y, r, Math.max(Math.min(0.6, r / 2), r * 0.32)),
  new: (x, y, r) => diamond(x, y, diamondRadius(r)),
  novel: (x, y, r) => hollow(diamond, x, y, diamondRadius(r), 2),
  selected: (x, y, r) => hollow(disc, x, y, r * 1.5 + 1.2, Math.min(1.5, r * 0.6)),
};

/** @typedef {keyof typeof GLYPHS} Glyph */

/** @type {Map<string, ImageData>} */
const sprites = new Map();

/**
 * A glyph as coverage in the alpha channel, centred in a square of odd side.
 * @param {Glyph} glyph
 * @param {number} radius
 * @param {number} density Device pixels per CSS pixel.
 */
export function sprite(glyph, radius, density) {
  const name = `${glyph} ${radius} ${density}`;
  let image = sprites.get(name);
  if (!image) {
    const reach =
      glyph === "predicted" || glyph === "unsure" ? radius : Math.max(radius * 1.6 + 1.2, 4);
    const side = 2 * Math.ceil(reach * density) + 1;
    const canvas = new OffscreenCanvas(side, side);
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
      canvas.getContext("2d", { willReadFrequently: true })
    );
    context.setTransform(density, 0, 0, density, side / 2, side / 2);
    context.fill(new Path2D(GLYPHS[glyph](0, 0, radius)));
    sprites.set(name, (image = context.getImageData(0, 0, side, side)));
  }
  return image;
}

/**
 * Dots grow as they get room, in steps so that sprites are reused.
 * @param {number} spacing Pixels between papers, were they spread evenly.
 */
export const dotRadius = (spacing) =>
  Math.round(Math.min(5, Math.max(0.4, Math.min(0.15 * spacing, 0.48 * spacing ** 0.56))) * 10) /
  10;
