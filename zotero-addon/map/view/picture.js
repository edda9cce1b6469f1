/**
 * Everything that one frame shows, for the screen and for exports alike.
 *
 * @typedef {object} Picture
 * @property {number} width In CSS pixels, like every other length.
 * @property {number} height
 * @property {number} density Device pixels per CSS pixel.
 * @property {import("./theme.js").Theme} theme
 * @property {import("./viewport.js").View} view
 * @property {{x: Float64Array, y: Float64Array, version: number}} positions
 * @property {import("./batches.js").Batch[]} batches
 * @property {number} radius Of a dot.
 * @property {Shape[]} land Under the dots.
 * @property {Shape[]} annotations Over the dots.
 * @property {import("./labels.js").Label[]} labels
 * @property {Shape[]} rings Over the labels, so that no name hides the paper that they point out.
 */

/**
 * @typedef {{x: number[], y: number[]}} Ring
 *
 * @typedef {object} Shape
 * @property {string | Ring[]} path On screen: SVG path data, or rings to round off. Coasts are too
 *   long to spell out for each frame.
 * @property {string} [fill] Even-odd, unless it is `solid`.
 * @property {boolean} [solid]
 * @property {string} [stroke]
 * @property {number} [width]
 * @property {number} [opacity]
 * @property {number[]} [dashes]
 */

/**
 * Draws a smooth closed curve for each ring.
 * @template {Pick<Path2D, "moveTo" | "quadraticCurveTo" | "closePath">} Pen
 * @param {Ring[]} rings
 * @param {Pen} pen
 */
export function trace(rings, pen) {
  for (const { x, y } of rings) {
    const last = x.length - 1;
    pen.moveTo((x[last] + x[0]) / 2, (y[last] + y[0]) / 2);
    for (let i = 0; i <= last; i++) {
      const next = i < last ? i + 1 : 0;
      pen.quadraticCurveTo(x[i], y[i], (x[i] + x[next]) / 2, (y[i] + y[next]) / 2);
    }
    pen.closePath();
  }
  return pen;
}

/** @param {CanvasRenderingContext2D} context @param {Shape[]} shapes */
export function drawShapes(context, shapes) {
  context.lineJoin = context.lineCap = "round";
  for (const { path, fill, solid, stroke, width = 1, opacity = 1, dashes = [] } of shapes) {
    const outline = typeof path === "string" ? new Path2D(path) : trace(path, new Path2D());
    context.globalAlpha = opacity;
    if (fill) {
      context.fillStyle = fill;
      context.fill(outline, solid ? "nonzero" : "evenodd");
    }
    if (stroke) {
      Object.assign(context, { strokeStyle: stroke, lineWidth: width }).setLineDash(dashes);
      context.stroke(outline);
    }
  }
  context.globalAlpha = 1;
}

/** @param {Pick<Picture, "width" | "height" | "density">} picture */
export const inDevicePixels = ({ width, height, density }) =>
  [width, height].map((length) => Math.max(1, Math.round(length * density)));

/**
 * Sizes a canvas for the picture.
 * @param {HTMLCanvasElement} canvas
 * @param {Pick<Picture, "width" | "height" | "density">} picture
 */
export function fitCanvas(canvas, picture) {
  const [across, down] = inDevicePixels(picture);
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  return canvas;
}

/**
 * An emptied context that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 */
export function cleared(canvas, picture) {
  const context = /** @type {CanvasRenderingContext2D} */ (
    fitCanvas(canvas, picture).getContext("2d")
  );
  context.resetTransform();
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.scale(picture.density, picture.density);
  return context;
}
