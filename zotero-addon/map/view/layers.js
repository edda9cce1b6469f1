import { PixelDots } from "./dots-pixels.js";
import { WebGlDots, openWebGl } from "./dots-webgl.js";
import { drawLabels } from "./lettering.js";
import { cleared, drawShapes, fitCanvas } from "./picture.js";

/** @import { Picture } from "./picture.js" */

const newCanvas = () => document.createElement("canvas");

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
      [this.dots, this.#drawn] = [fallback, null];
      if (picture) this.draw(picture);
    });
  }

  get canvases() {
    return [this.land, this.dots.canvas, this.top];
  }

  /**
   * Answers whether every label was drawn.
   * @param {Picture} picture
   * @param {import("./lettering.js").Allowance} [allowance]
   */
  draw(picture, allowance = { milliseconds: Infinity, details: Infinity }) {
    const drawn = this.#drawn;
    /** @param {(keyof Picture)[]} parts */
    const changed = (...parts) =>
      parts.concat("width", "height", "density").some((part) => picture[part] !== drawn?.[part]);
    if (changed("land")) drawShapes(cleared(this.land, picture), picture.land);
    if (
      changed("batches", "view", "radius") ||
      picture.positions.version !== drawn?.positions.version
    ) {
      fitCanvas(this.dots.canvas, picture);
      this.dots.draw(picture);
    }
    const context = cleared(this.top, picture);
    drawShapes(context, picture.annotations);
    const whole = drawLabels(context, picture, allowance);
    drawShapes(context, picture.rings);
    this.#drawn = picture;
    return whole;
  }
}
