import { sprite } from "./glyphs.js";
import { latest } from "../model/memo.js";
import { inDevicePixels } from "./picture.js";
import { channels } from "./theme.js";

/** @import { Picture } from "./picture.js" */
/** @import { Box } from "./viewport.js" */

const NOTHING = { left: 1 << 20, top: 1 << 20, right: 0, bottom: 0 };

/**
 * Draws the dots without WebGL, by stamping sprites into one pixel buffer: a canvas call for
 * each dot would cost many times more.
 */
export class PixelDots {
  name = "pixels";
  /** @type {ImageData | undefined} */
  #image;
  /** @type {Box} Where the buffer is not blank. */
  #inked = NOTHING;
  /** @type {Box} Where the canvas is not. */
  #shown = NOTHING;
  #lastStamp = latest();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /** Fills the buffer, which `show` copies to the screen. @param {Picture} picture */
  prepare(picture) {
    const { batches, positions, view, radius, density } = picture;
    const [width, height] = inDevicePixels(picture);
    if (this.#image?.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      this.#inked = NOTHING;
    }
    const before = this.#inked;
    const pixels = new Int32Array(this.#image.data.buffer);
    for (let row = before.top; row < before.bottom; row++)
      pixels.fill(0, row * width + before.left, row * width + before.right);
    const inked = (this.#inked = { ...NOTHING });
    const target = {
      pixels,
      inked,
      width,
      height,
      scale: view.scale * density,
      x: view.x * density,
      y: view.y * density,
    };
    for (const { glyph, colour, opacity, rows } of batches) {
      const [red, green, blue] = channels(colour);
      stampAll(
        target,
        this.#stamp(sprite(glyph, radius, density), opacity, width),
        red | (green << 8) | (blue << 16),
        rows,
        positions,
      );
    }
  }

  show() {
    // Copying the buffer can cost more than filling it, so the empty margins are left out.
    const [before, inked] = [this.#shown, this.#inked];
    this.#shown = inked;
    const [left, top] = [Math.min(before.left, inked.left), Math.min(before.top, inked.top)];
    const [right, bottom] = [
      Math.max(before.right, inked.right),
      Math.max(before.bottom, inked.bottom),
    ];
    if (this.#image && left < right)
      this.context.putImageData(this.#image, 0, 0, left, top, right - left, bottom - top);
  }

  /**
   * Neighbouring batches mostly share one.
   * @param {ImageData} image
   * @param {number} opacity
   * @param {number} stride
   */
  #stamp(image, opacity, stride) {
    return this.#lastStamp([image, opacity, stride], () => stampOf(image, opacity, stride));
  }
}

/**
 * A sprite's visible pixels, as offsets from its centre.
 * @param {ImageData} image
 * @param {number} opacity
 * @param {number} stride
 */
function stampOf({ width: side, data }, opacity, stride) {
  const reach = side >> 1;
  const [across, offset, alpha] = /** @type {number[][]} */ ([[], [], []]);
  for (let i = 0; i < side * side; i++) {
    if (data[4 * i + 3] < 12) continue;
    across.push((i % side) - reach);
    offset.push((Math.floor(i / side) - reach) * stride + (i % side) - reach);
    alpha.push(Math.round(data[4 * i + 3] * opacity));
  }
  return {
    reach,
    across: new Int32Array(across),
    offset: new Int32Array(offset),
    alpha: new Int32Array(alpha),
  };
}

/**
 * @param {{pixels: Int32Array, inked: Box, width: number, height: number, scale: number, x: number,
 *   y: number}} target
 * @param {ReturnType<typeof stampOf>} stamp
 * @param {number} colour As 0xBBGGRR.
 * @param {Uint32Array} rows
 * @param {{x: Float64Array, y: Float64Array}} positions
 */
function stampAll(
  { pixels, inked, width, height, scale, x: left, y: top },
  { reach, across, offset, alpha },
  colour,
  rows,
  { x, y },
) {
  for (let i = 0; i < rows.length; i++) {
    const exactX = x[rows[i]] * scale + left;
    const exactY = y[rows[i]] * scale + top;
    if (!(exactX > -reach && exactX < width + reach && exactY > -reach && exactY < height + reach))
      continue;
    const column = Math.floor(exactX) | 0;
    const line = Math.floor(exactY) | 0;
    const centre = line * width + column;
    if (column - reach < inked.left) inked.left = Math.max(0, column - reach);
    if (line - reach < inked.top) inked.top = Math.max(0, line - reach);
    if (column + reach >= inked.right) inked.right = Math.min(width, column + reach + 1);
    if (line + reach >= inked.bottom) inked.bottom = Math.min(height, line + reach + 1);
    const atEdge =
      column < reach || column >= width - reach || line < reach || line >= height - reach;
    if (!atEdge) {
      for (let j = 0; j < offset.length; j++) {
        const at = (centre + offset[j]) | 0;
        pixels[at] = over(colour, alpha[j], pixels[at]);
      }
      continue;
    }
    for (let j = 0; j < offset.length; j++) {
      const at = centre + offset[j];
      if (at >= 0 && at < pixels.length && column + across[j] >= 0 && column + across[j] < width)
        pixels[at] = over(colour, alpha[j], pixels[at]);
    }
  }
}

/**
 * One pixel over another; image data is not premultiplied.
 * @param {number} colour
 * @param {number} alpha
 * @param {number} under
 */
function over(colour, alpha, under) {
  const total = alpha + (Math.imul(under >>> 24, 256 - alpha) >> 8);
  // Blank or the same colour, as one test: the processor could not guess which of the two.
  if (Math.imul(under >>> 24, (under ^ colour) & 0xffffff) === 0) return colour | (total << 24);
  const share = ((alpha << 8) / total) | 0;
  const redBlue =
    (Math.imul(colour & 0xff00ff, share) + Math.imul(under & 0xff00ff, 256 - share)) >>> 8;
  const green = ((colour & 0xff00) * share + (under & 0xff00) * (256 - share)) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | (total << 24);
}
