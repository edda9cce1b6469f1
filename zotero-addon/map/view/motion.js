import { NO_SCENE, rowsOf } from "../model/scene.js";
import { Tween } from "./tween.js";

/** @import { Region, Scene } from "../model/scene.js" */
/**
 * @typedef {{keys: string[], island?: string, dx: number, dy: number}} Load What is being dragged.
 */

const GLIDE_MS = 650;

/** Where each paper is drawn right now: on its way to its place in the scene, or in the hand. */
export class Motion {
  scene = NO_SCENE;
  x = new Float64Array();
  y = new Float64Array();
  /** Rises whenever `x` or `y` changes. */
  version = 0;
  /** @type {Load | null} */
  load = null;
  /** @type {{regions: Region[], progress: number} | null} The coasts that are fading out. */
  former = null;
  /** @type {{x: Float64Array, y: Float64Array, tween: Tween} | null} */
  #glide = null;
  /** @type {number[]} */
  #carried = [];
  #stale = false;

  /** @param {Scene} scene @param {boolean} glide */
  show(scene, glide) {
    const [x, y] = [scene.x.slice(), scene.y.slice()];
    if (glide && scene.keys === this.scene.keys) {
      x.set(this.x);
      y.set(this.y);
    } else if (glide) {
      scene.keys.forEach((key, row) => {
        const before = this.scene.keys[row] === key ? row : this.scene.row.get(key);
        if (before !== undefined) [x[row], y[row]] = [this.x[before], this.y[before]];
      });
    }
    const regions =
      this.former && this.former.progress < 0.5 ? this.former.regions : this.scene.regions;
    this.former = glide && !this.load?.island ? { regions, progress: 0 } : null;
    this.#glide = glide ? { x: x.slice(), y: y.slice(), tween: new Tween(GLIDE_MS) } : null;
    [this.scene, this.x, this.y] = [scene, x, y];
    this.#carried = rowsOf(scene, this.load?.keys ?? []);
    this.#stale = true;
  }

  /** @param {Load | null} load */
  carry(load) {
    if (load?.keys !== this.load?.keys) this.#carried = rowsOf(this.scene, load?.keys ?? []);
    this.load = load;
    this.#stale = true;
  }

  /** Whether papers are still gliding. @param {number} now */
  advance(now) {
    if (!this.#glide && !this.#stale) return false;
    const { x, y, scene, load } = this;
    const t = this.#glide?.tween.at(now) ?? 1;
    if (this.#glide && t < 1) {
      const from = this.#glide;
      for (let row = 0; row < x.length; row++) {
        x[row] = from.x[row] + (scene.x[row] - from.x[row]) * t;
        y[row] = from.y[row] + (scene.y[row] - from.y[row]) * t;
      }
      if (this.former) this.former = { ...this.former, progress: t };
    } else {
      x.set(scene.x);
      y.set(scene.y);
      this.#glide = this.former = null;
    }
    for (const row of this.#carried) {
      x[row] = scene.x[row] + (load?.dx ?? 0);
      y[row] = scene.y[row] + (load?.dy ?? 0);
    }
    this.#stale = false;
    this.version++;
    return t < 1;
  }
}
