import { Tween } from "./tween.js";
import {
  between,
  centreOf,
  clamp,
  fitted,
  grown,
  holds,
  panned,
  pinned,
  toMap,
  toScreen,
} from "./viewport.js";

/** @import { Box, Point, View } from "./viewport.js" */

const FLIGHT_MS = 380;
const [FARTHEST, CLOSEST] = [0.2, 2000]; // times the scale that shows the whole map

/** The view, and its limits and flights. */
export class Camera {
  /** @type {View} */
  view = { scale: 1, x: 0, y: 0 };
  /** @type {Box} All the papers. */
  bounds = { left: 0, top: 0, right: 1, bottom: 1 };
  /** Until the user moves the view, it keeps the whole map in the window. */
  atHome = true;
  /** @type {{from: View, to: View, tween: Tween} | null} */
  #flight = null;

  /**
   * @param {() => Box} clearing The part of the screen that nothing covers.
   * @param {() => void} moved
   */
  constructor(clearing, moved) {
    this.clearing = clearing;
    this.moved = moved;
  }

  /** The longer side of the map, which is 1 if all its papers are in one spot. */
  get extent() {
    return (
      Math.max(this.bounds.right - this.bounds.left, this.bounds.bottom - this.bounds.top) || 1
    );
  }

  get #home() {
    return fitted(grown(this.bounds, this.extent * 0.01), this.clearing(), Infinity);
  }

  /** Where the view will come to rest. */
  get target() {
    return this.#flight?.to ?? this.view;
  }

  /** @param {View} view @param {boolean} [fly] */
  go(view, fly = false) {
    this.#flight = fly ? { from: this.view, to: view, tween: new Tween(FLIGHT_MS) } : null;
    if (!fly) this.view = view;
    this.atHome = false;
    this.moved();
  }

  /** @param {boolean} [fly] */
  goHome(fly) {
    this.go(this.#home, fly);
    this.atHome = true;
  }

  /** @param {number} dx @param {number} dy @param {boolean} [fly] */
  pan(dx, dy, fly) {
    this.go(panned(fly ? this.target : this.view, dx, dy), fly);
  }

  /** @param {number} factor @param {Point} [about] @param {boolean} [fly] */
  zoom(factor, about = centreOf(this.clearing()), fly = true) {
    const [from, whole] = [fly ? this.target : this.view, this.#home.scale];
    const scale = clamp(from.scale * factor, whole * FARTHEST, whole * CLOSEST);
    this.go(pinned(scale, toMap(from, about), about), fly);
  }

  /**
   * Fills the window with `bounds`.
   * @param {Box} bounds
   * @param {number} largest The closest scale.
   */
  frame(bounds, largest) {
    const margin = Math.max(bounds.right - bounds.left, bounds.bottom - bounds.top) * 0.12;
    this.go(fitted(grown(bounds, margin), this.clearing(), largest), true);
  }

  /** Moves only if some of `bounds` is out of sight. @param {Box} bounds */
  keepInSight(bounds) {
    const corners = [
      { x: bounds.left, y: bounds.top },
      { x: bounds.right, y: bounds.bottom },
    ];
    const clearing = this.clearing();
    if (!corners.every((corner) => holds(clearing, toScreen(this.target, corner))))
      this.frame(bounds, this.target.scale);
  }

  /** Whether it is still in flight. @param {number} now */
  advance(now) {
    if (!this.#flight) return false;
    const { from, to, tween } = this.#flight;
    const t = tween.at(now);
    this.view = t < 1 ? between(from, to, t) : to;
    if (t === 1) this.#flight = null;
    return t < 1;
  }
}
