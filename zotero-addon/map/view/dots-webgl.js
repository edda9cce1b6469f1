import { sprite } from "./glyphs.js";
import { channels } from "./theme.js";

/** @import { Batch } from "./batches.js" */
/** @import { Picture } from "./picture.js" */

const VERTEX = `#version 300 es
in vec2 position;
uniform vec4 toClip;
uniform float side;
void main() {
  gl_Position = vec4(position * toClip.xy + toClip.zw, 0, 1);
  gl_PointSize = side;
}`;

const FRAGMENT = `#version 300 es
precision mediump float;
uniform sampler2D glyph;
uniform vec4 colour;
out vec4 pixel;
void main() {
  pixel = vec4(colour.rgb, 1) * colour.a * texture(glyph, gl_PointCoord).a;
}`;

/**
 * Null without WebGL, and where it is emulated, which is slower than stamping pixels.
 * @param {HTMLCanvasElement} canvas
 * @param {boolean} evenEmulated
 */
export function openWebGl(canvas, evenEmulated) {
  const gl = canvas.getContext("webgl2", {
    antialias: false,
    depth: false,
    failIfMajorPerformanceCaveat: !evenEmulated,
  });
  if (!gl || evenEmulated) return gl;
  // Chromium hides the name behind an extension that Gecko deprecates.
  const name = gl.getParameter(gl.RENDERER);
  const details = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return /llvmpipe|swiftshader|software|basic render/i.test(
    details ? gl.getParameter(details.UNMASKED_RENDERER_WEBGL) : name,
  )
    ? null
    : gl;
}

/** Draws the dots as WebGL points, one call for each batch. */
export class WebGlDots {
  name = "webgl";
  #uploadedVersion = -1;
  /** @type {Batch[] | undefined} */
  #uploadedBatches;
  /** @type {Map<ImageData, WebGLTexture>} */
  #textures = new Map();

  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, FRAGMENT],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    this.works = Boolean(gl.getProgramParameter(program, gl.LINK_STATUS));
    gl.useProgram(program);
    this.toClip = gl.getUniformLocation(program, "toClip");
    this.side = gl.getUniformLocation(program, "side");
    this.colour = gl.getUniformLocation(program, "colour");
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /** @param {Picture} picture */
  prepare({ batches, positions }) {
    if (positions.version !== this.#uploadedVersion || batches !== this.#uploadedBatches)
      this.#upload(batches, positions);
  }

  /** @param {Picture} picture The one last prepared. */
  show({ batches, view, radius, density }) {
    const { gl } = this;
    const [width, height] = [this.canvas.width / density, this.canvas.height / density];
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.uniform4f(
      this.toClip,
      (2 * view.scale) / width,
      (-2 * view.scale) / height,
      (2 * view.x) / width - 1,
      1 - (2 * view.y) / height,
    );
    let first = 0;
    for (const { glyph, colour, opacity, rows } of batches) {
      this.#use(sprite(glyph, radius, density));
      gl.uniform4fv(this.colour, [...channels(colour).map((value) => value / 255), opacity]);
      gl.drawArrays(gl.POINTS, first, rows.length);
      first += rows.length;
    }
  }

  /** @param {Batch[]} batches @param {Picture["positions"]} positions */
  #upload(batches, { x, y, version }) {
    const points = new Float32Array(
      2 * batches.reduce((count, { rows }) => count + rows.length, 0),
    );
    let at = 0;
    for (const { rows } of batches) {
      for (let i = 0; i < rows.length; i++) {
        points[at++] = x[rows[i]];
        points[at++] = y[rows[i]];
      }
    }
    this.gl.bufferData(this.gl.ARRAY_BUFFER, points, this.gl.DYNAMIC_DRAW);
    [this.#uploadedVersion, this.#uploadedBatches] = [version, batches];
  }

  /** @param {ImageData} image */
  #use(image) {
    const { gl } = this;
    const texture = this.#textures.get(image) ?? gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.uniform1f(this.side, image.width);
    if (this.#textures.has(image)) return;
    this.#textures.set(image, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const edge of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
      gl.texParameteri(gl.TEXTURE_2D, edge, gl.CLAMP_TO_EDGE);
  }
}
