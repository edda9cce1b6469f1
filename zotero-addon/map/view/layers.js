import { PixelDots } from "./dots-pixels.js";
import { WebGlDots, openWebGl } from "./dots-webgl.js";
import { RESTING, drawLabels } from "./lettering.js";
import { cleared, drawShapes, fitCanvas } from "./picture.js";

/** @import { Picture } from "./picture.js" */

const newCanvas = () => document.createElement("canvas");

/** @param {Picture} picture @param {Picture | null} former @param {(keyof Picture)[]} parts */
const differs = (picture, former, ...parts) =>
  parts.concat("width", "height", "density").some((part) => picture[part] !== former?.[part]);

/** @param {Picture} picture @param {Picture | null} former */
const dotsDiffer = (picture, former) =>
  differs(picture, former, "batches", "view", "radius") ||
  picture.positions.version !== former?.positions.version;

/**
 * Three canvases, one over another: land, dots and labels. Each is redrawn only if its part
 * changed.
 */
export class Layers {
  land = newCanvas();
  top = newCanvas();
  /** @type {PixelDots | WebGlDots} */
  dots = new PixelDots(newCanvas());
  /** @type {Picture | null} */
  #prepared = null;
  /** @type {Picture | null} */
  #drawn = null;

  /** @param {string | null} renderer "webgl" or "pixels"; otherwise the faster one. */
  constructor(renderer) {
    const canvas = newCanvas();
    const gl = renderer === "pixels" ? null : openWebGl(canvas, renderer === "webgl");
    const points = gl && new WebGlDots(canvas, gl);
    if (!points?.works) return;
    const fallback = this.dots;
    this.dots = points;
    // As after a driver update, or when a laptop wakes.
    canvas.addEventListener("webglcontextlost", () => {
      canvas.replaceWith(fallback.canvas);
      const picture = this.#drawn;
      [this.dots, this.#prepared, this.#drawn] = [fallback, null, null];
      if (picture) this.draw(picture);
    });
  }

  get canvases() {
    return [this.land, this.dots.canvas, this.top];
  }

  /** The part of drawing that does not show, and so may come earlier. @param {Picture} picture */
  prepare(picture) {
    if (dotsDiffer(picture, this.#prepared)) this.dots.prepare(picture);
    this.#prepared = picture;
  }

  /** Answers whether every label was drawn. @param {Picture} picture */
  draw(picture, allowance = RESTING) {
    if (differs(picture, this.#drawn, "land")) this.drawLand(picture);
    if (dotsDiffer(picture, this.#drawn)) this.drawDots(picture);
    this.#drawn = picture;
    return this.drawTop(picture, allowance);
  }

  /** @param {Picture} picture */
  drawLand(picture) {
    drawShapes(cleared(this.land, picture), picture.land);
  }

  /** @param {Picture} picture */
  drawDots(picture) {
    this.prepare(picture);
    fitCanvas(this.dots.canvas, picture);
    this.dots.show(picture);
  }

  /** Answers whether every label was drawn. @param {Picture} picture */
  drawTop(picture, allowance = RESTING) {
    const context = cleared(this.top, picture);
    drawShapes(context, picture.annotations);
    const whole = drawLabels(context, picture, allowance);
    drawShapes(context, picture.rings);
    return whole;
  }
}
