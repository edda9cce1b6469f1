import { isRedrawn, rowsOf } from "../model/scene.js";
import { Camera } from "./camera.js";
import { Composer } from "./composer.js";
import { Layers } from "./layers.js";
import { MOVING, RESTING } from "./lettering.js";
import { Motion } from "./motion.js";
import { nearest, regionAround } from "./picking.js";
import { LIGHT } from "./theme.js";
import { boundsOf, boundsOfRing, holds, toMap, union } from "./viewport.js";

/** @import { Anchor, Page } from "../page.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Box, Point } from "./viewport.js" */

const REACH = 4; // pixels around a dot that still hit it
const [MANY_PAPERS, LARGE_MAP] = [1000, 20_000];
// A picture that takes longer to prepare is shown by the next frame, so Zotero has a turn between.
const SLOW_MILLISECONDS = 25;

/** The map on screen. It draws a frame only when asked to, and never while it is hidden. */
export class Stage {
  theme = LIGHT;
  motion = new Motion();
  /** @type {Box} */
  screen = { left: 0, top: 0, right: 0, bottom: 0 };
  /** @type {string | null} The paper under the pointer, here or in a list. */
  pointed = null;
  /** @type {Point[] | null} The lasso being drawn. */
  loop = null;
  /** @type {Picture | null} */
  picture = null;
  #requested = 0;
  #isOutdated = false;
  #isNewMap = false;

  /**
   * @param {Page} page
   * @param {HTMLElement} element
   * @param {() => Box} clearing
   * @param {string | null} renderer
   */
  constructor(page, element, clearing, renderer) {
    this.page = page;
    this.element = element;
    this.camera = new Camera(clearing, () => this.redraw());
    this.composer = new Composer(this);
    this.layers = new Layers(renderer);
    element.append(...this.layers.canvases);
    new ResizeObserver(() => this.#resize()).observe(element);
    page.on("scene", () => this.#show());
    page.on(["records", "drawings", "visible"], () => this.redraw());
    page.on(["selection", "emphasis", "colouring"], () => this.#redrawAfterBreath());
    // A panel that is asked for makes room for itself; one that follows a click moves nothing.
    page.on("panel", () => queueMicrotask(() => this.camera.atHome && this.camera.goHome(true)));
    page.on("point", (key) => this.point(key));
    page.on("reveal", (anchors) => this.reveal(anchors));
    page.on("keep-in-sight", (anchors) => {
      const bounds = this.boundsOf(anchors);
      if (bounds && !this.motion.load) this.camera.keepInSight(bounds);
    });
  }

  /** Pixels between papers, were they spread evenly. */
  get spacing() {
    return (
      (this.camera.view.scale * this.camera.extent) / Math.sqrt(this.page.scene.keys.length || 1)
    );
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** The region whose coast is around a point of the screen. @param {Point} point */
  islandAt(point) {
    return regionAround(this.page.scene.regions, toMap(this.camera.view, point))?.id;
  }

  redraw() {
    this.#isOutdated = true;
    if (this.#requested || !this.page.visible || !this.screen.right) return;
    this.#requested = requestAnimationFrame((now) => {
      [this.#requested, this.#isOutdated] = [0, false];
      const began = performance.now();
      const show = this.prepareFrame(now);
      if (performance.now() - began < SLOW_MILLISECONDS) return show();
      cancelAnimationFrame(this.#requested); // one that was asked for meanwhile follows this
      this.#requested = requestAnimationFrame(() => {
        this.#requested = 0;
        show();
        if (this.#isOutdated) this.redraw();
      });
    });
  }

  /** After work on every paper of a large map, Zotero has a turn before the frame. */
  #redrawAfterBreath() {
    if (this.#requested || this.page.scene.keys.length < LARGE_MAP) return this.redraw();
    this.#requested = setTimeout(() => {
      this.#requested = 0;
      this.redraw();
    });
  }

  /** Answers with the function that shows it. @param {number} now */
  prepareFrame(now) {
    const moving = [this.camera.advance(now), this.motion.advance(now)];
    // A map's first frame is its slowest, so the labels wait for the second.
    const first = this.#isNewMap && this.page.scene.keys.length > MANY_PAPERS;
    this.#isNewMap = false;
    const resting = this.picture?.view === this.camera.view;
    const picture = this.composer.compose(!first);
    this.layers.prepare(picture);
    return () => {
      this.picture = picture;
      const whole = this.layers.draw(picture, resting ? RESTING : MOVING);
      if (first || !whole || moving.includes(true)) this.redraw();
    };
  }

  /** @param {string | null} key */
  point(key) {
    if (key === this.pointed) return;
    this.pointed = key;
    this.redraw();
  }

  /**
   * Where on the map it is drawn.
   * @param {Anchor} anchor
   * @returns {Point | undefined}
   */
  locate(anchor) {
    if (typeof anchor !== "string") return anchor;
    const row = this.page.scene.row.get(anchor);
    return row === undefined ? undefined : { x: this.motion.x[row], y: this.motion.y[row] };
  }

  /** Where these are, or will be when they have arrived. @param {Anchor[]} anchors */
  boundsOf(anchors) {
    const { scene } = this.page;
    const rows = rowsOf(
      scene,
      anchors.filter((anchor) => typeof anchor === "string"),
    );
    const points = [
      ...anchors.filter((anchor) => typeof anchor !== "string"),
      ...rows.map((row) => ({ x: scene.x[row], y: scene.y[row] })),
    ];
    return points.length
      ? boundsOf(
          points.map(({ x }) => x),
          points.map(({ y }) => y),
        )
      : null;
  }

  /** Goes no closer than it takes to tell papers apart. @param {Anchor[]} anchors */
  reveal(anchors) {
    const bounds = this.boundsOf(anchors);
    const roomy = (40 * Math.sqrt(this.page.scene.keys.length)) / this.camera.extent;
    if (bounds && roomy <= this.camera.target.scale) this.camera.keepInSight(bounds);
    else if (bounds) this.camera.frame(bounds, roomy);
  }

  /**
   * What is at a point of the screen. A selected paper comes first, so that it can be taken from a
   * crowd or from under a name.
   * @param {Point} point
   * @returns {{key?: string, region?: string}}
   */
  hit(point) {
    const { scene, selectedRows } = this.page;
    const { view } = this.camera;
    const [at, reach] = [toMap(view, point), ((this.picture?.radius ?? 0) + REACH) / view.scale];
    const selected = nearest(this.motion, at, reach + 2 / view.scale, selectedRows);
    if (selected >= 0) return { key: scene.keys[selected] };
    const label = this.picture?.labels.find((label) => holds(label, point));
    return label?.region
      ? { region: label.region }
      : { key: scene.keys[nearest(this.motion, at, reach)] ?? label?.key };
  }

  #show() {
    const { scene } = this.page;
    const first = !this.motion.scene.keys.length;
    if (scene.x === this.motion.scene.x) return this.redraw(); // only the labels are new
    const rearranged = isRedrawn(this.motion.scene, scene) && !this.motion.load;
    this.#isNewMap ||= first || rearranged;
    this.#redrawAfterBreath();
    this.motion.show(scene, !first && this.page.visible);
    // A drop beyond the edge leaves the view as it is; only the way home changes.
    const coasts = scene.regions.flatMap(({ outline }) => outline.map(boundsOfRing));
    this.camera.bounds = union([boundsOf(scene.x, scene.y), ...coasts]);
    if (first || (rearranged && this.camera.atHome)) this.camera.goHome(!first);
  }

  #resize() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width || !height) return;
    this.screen = { left: 0, top: 0, right: width, bottom: height };
    if (this.camera.atHome) this.camera.goHome();
    this.redraw();
  }
}
