import { sprite } from "./glyphs.js";
import { channels } from "./theme.js";

/** @import { Picture } from "./picture.js" */

/**
 * Draws the dots without WebGL, by stamping sprites into one pixel buffer: a canvas call for
 * each dot would cost many times more.
 */
export class PixelDots {
  name = "pixels";
  /** @type {ImageData | undefined} */
  #image;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** @param {Picture} picture */
  draw({ batches, positions, view, radius, density }) {
    const { width, height } = this.canvas;
    if (this.#image?.width !== width || this.#image.height !== height) this.#image = new ImageData(width, height);
    const pixels = new Int32Array(this.#image.data.buffer).fill(0);
    const target = { pixels, width, height, scale: view.scale * density, x: view.x * density, y: view.y * density };
    for (const { glyph, colour, opacity, rows } of batches) {
      const [red, green, blue] = channels(colour);
      stampAll(target, stampOf(sprite(glyph, radius, density), opacity, width), red | (green << 8) | (blue << 16), rows, positions);
    }
    this.context.putImageData(this.#image, 0, 0);
  }
}

/** A sprite's visible pixels, as offsets from its centre. @param {ImageData} image @param {number} opacity @param {number} stride */
function stampOf({ width: side, data }, opacity, stride) {
  const reach = (side - 1) / 2;
  const [across, offset, alpha] = /** @type {number[][]} */ ([[], [], []]);
  for (let i = 0; i < side * side; i++) {
    if (data[4 * i + 3] < 12) continue;
    across.push((i % side) - reach);
    offset.push((Math.floor(i / side) - reach) * stride + (i % side) - reach);
    alpha.push(Math.round(data[4 * i + 3] * opacity));
  }
  return { reach, across: new Int32Array(across), offset: new Int32Array(offset), alpha: new Int32Array(alpha) };
}

/**
 * @param {{pixels: Int32Array, width: number, height: number, scale: number, x: number, y: number}} target
 * @param {ReturnType<typeof stampOf>} stamp @param {number} colour As 0xBBGGRR.
 * @param {Uint32Array} rows @param {{x: Float64Array, y: Float64Array}} positions
 */
function stampAll({ pixels, width, height, scale, x: left, y: top }, { reach, across, offset, alpha }, colour, rows, { x, y }) {
  for (let i = 0; i < rows.length; i++) {
    const exactX = x[rows[i]] * scale + left;
    const exactY = y[rows[i]] * scale + top;
    if (!(exactX > -reach && exactX < width + reach && exactY > -reach && exactY < height + reach)) continue;
    const column = Math.floor(exactX) | 0;
    const centre = (Math.floor(exactY) | 0) * width + column;
    const atEdge = column < reach || column >= width - reach || exactY < reach || exactY >= height - reach;
    for (let j = 0; j < offset.length; j++) {
      const at = centre + offset[j];
      if (atEdge && (at < 0 || at >= pixels.length || column + across[j] < 0 || column + across[j] >= width)) continue;
      pixels[at] = over(colour, alpha[j], pixels[at]);
    }
  }
}

/** One pixel over another; image data is not premultiplied. @param {number} colour @param {number} alpha @param {number} under */
function over(colour, alpha, under) {
  const total = alpha + (((under >>> 24) * (256 - alpha)) >> 8);
  if (under === 0 || (under & 0xffffff) === colour) return colour | (total << 24);
  const share = ((alpha << 8) / total) | 0;
  const redBlue = (Math.imul(colour & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share)) >>> 8;
  const green = ((colour & 0xff00) * share + (under & 0xff00) * (256 - share)) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | (total << 24);
}
