import { rowsOf, shifted } from "../model/scene.js";
import { arc, lasso, ring } from "./annotations.js";
import { batchesOf, litBy } from "./batches.js";
import { colouring } from "./colouring.js";
import { dotRadius } from "./glyphs.js";
import { placeLabels } from "./labels.js";
import { landShapes } from "./land.js";
import { widthOf } from "./lettering.js";
import { rowsWithin } from "./picking.js";
import { grown, toMap, toScreen } from "./viewport.js";
import { markWish, nameWishes, titleWishes, topicWishes } from "./wishes.js";

/** @import { Anchor } from "../page.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Look } from "./wishes.js" */

// Titles need this much room between papers, and no more than this many papers in sight.
const [TITLE_SPACING, MOST_TITLES] = [85, 350];
const MOST_RINGS = 12;

/** Makes a value again only when one of its inputs is another object. @template T */
function latest() {
  /** @type {{inputs: unknown[], value: T} | undefined} */
  let last;
  return (/** @type {unknown[]} */ inputs, /** @type {() => T} */ make) => {
    if (!last || inputs.length !== last.inputs.length || inputs.some((input, i) => input !== last?.inputs[i])) last = { inputs, value: make() };
    return last.value;
  };
}

/** Turns the state of the page into a picture. A part that has not changed stays the same object. */
export class Composer {
  #colouring = /** @type {ReturnType<typeof latest<import("./colouring.js").Colouring>>} */ (latest());
  #lit = /** @type {ReturnType<typeof latest<Uint8Array | null>>} */ (latest());
  #batches = /** @type {ReturnType<typeof latest<Picture["batches"]>>} */ (latest());
  #land = /** @type {ReturnType<typeof latest<Picture["land"]>>} */ (latest());
  #labels = /** @type {ReturnType<typeof latest<Picture["labels"]>>} */ (latest());

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.page = stage.page;
  }

  get colouring() {
    const { scene, records, colourBy } = this.page;
    const source = colourBy === "region" ? [scene] : [scene.keys, records.version];
    return this.#colouring([colourBy, this.stage.theme, ...source], () => colouring(colourBy, scene, records, this.stage.theme));
  }

  /** Which papers are not dimmed; null for all. */
  get lit() {
    const { scene, emphasis } = this.page;
    return this.#lit([scene.row, ...emphasis.values()], () => litBy(scene.row, [...emphasis.values()]));
  }

  /** @returns {Picture} */
  compose() {
    const { camera, motion, theme, screen } = this.stage;
    const { scene, selection, drawings, records, colourBy } = this.page;
    const { view } = camera;
    const look = { view, screen, theme, span: view.scale * camera.extent };
    const { spacing } = this.stage;
    const radius = dotRadius(spacing);
    const { lit, colouring: tones } = this;
    const setting = [scene, view, screen, theme, colourBy];
    return {
      width: screen.right,
      height: screen.bottom,
      density: devicePixelRatio,
      theme,
      view,
      radius,
      positions: { x: motion.x, y: motion.y, version: motion.version },
      batches: this.#batches([scene, tones, lit, selection], () =>
        batchesOf(scene.status, tones, lit, selection.length > MOST_RINGS ? rowsOf(scene, selection) : [], theme),
      ),
      land: this.#land([...setting, motion.former, motion.load?.island && motion.load], () => this.#landShapes(look)),
      annotations: this.#annotations(radius),
      labels: this.#labels([...setting, motion.version, lit, records.version, ...drawings.values()], () => this.#placeLabels(look, spacing, radius, lit)),
    };
  }

  /** With the island in hand where it is being held. */
  get #regions() {
    const { load } = this.stage.motion;
    return this.page.scene.regions.map((region) => (load && region.id === load.island ? shifted(region, load.dx, load.dy) : region));
  }

  /** @param {Look} look */
  #landShapes(look) {
    const { former } = this.stage.motion;
    const style = { ...look, tinted: this.page.colourBy === "region" };
    if (!former) return landShapes(this.#regions, style);
    const [now, before] = [landShapes(this.#regions, style), landShapes(former.regions, style)];
    const [kept, wanted] = [before, now].map((shapes) => new Set(shapes.map(({ path }) => path)));
    return [
      ...before.filter(({ path }) => !wanted.has(path)).map((shape) => ({ ...shape, opacity: 1 - former.progress ** 2 })),
      ...now.map((shape) => (kept.has(shape.path) ? shape : { ...shape, opacity: former.progress })),
    ];
  }

  /** @param {Anchor} anchor */
  #onScreen(anchor) {
    const point = this.stage.locate(anchor);
    return point && toScreen(this.stage.camera.view, point);
  }

  /** @param {number} radius */
  #annotations(radius) {
    const { theme, pointed, loop, camera } = this.stage;
    const drawings = [...this.page.drawings.values()];
    /** @param {Anchor} anchor @param {string} colour */
    const ringAt = (anchor, colour) => {
      const at = this.#onScreen(anchor);
      return at ? ring(at, radius + 5, colour, theme) : [];
    };
    const lines = drawings.flatMap((drawing) => drawing.lines ?? []).flatMap((line) => {
      const [from, to] = [this.#onScreen(line.from), this.#onScreen(line.to)];
      return from && to ? [arc(from, to, line, theme)] : [];
    });
    const marks = drawings.flatMap((drawing) => drawing.marks ?? []).map(({ at }) => at);
    const ringed = this.page.selection.length > MOST_RINGS ? marks : [...marks, ...this.page.selection];
    return [
      ...lines,
      ...ringed.flatMap((anchor) => ringAt(anchor, theme.accent)),
      ...(pointed ? ringAt(pointed, theme.ink) : []),
      ...(loop ? lasso(loop.map((point) => toScreen(camera.view, point)), theme) : []),
    ];
  }

  /** @param {Look} look @param {number} spacing @param {number} radius @param {Uint8Array | null} lit */
  #placeLabels(look, spacing, radius, lit) {
    const { view, screen, theme } = look;
    const { scene, records, drawings, colourBy } = this.page;
    const { motion } = this.stage;
    const [from, to] = [toMap(view, { x: 0, y: 0 }), toMap(view, { x: screen.right, y: screen.bottom })];
    const inSight = rowsWithin(motion, { left: from.x, top: from.y, right: to.x, bottom: to.y }, MOST_TITLES);
    const few = inSight.length > MOST_TITLES ? [] : inSight;
    const at = (/** @type {number} */ row) => toScreen(view, { x: motion.x[row], y: motion.y[row] });
    const titled = spacing < TITLE_SPACING ? [] : few.filter((row) => !lit || lit[row]);
    const marks = [...drawings.values()].flatMap((drawing) => drawing.marks ?? []).flatMap((mark) => {
      const point = this.#onScreen(mark.at);
      return point && mark.text ? [markWish(mark.text, point, theme)] : [];
    });
    const wishes = [
      ...marks,
      ...nameWishes(this.#regions, look, colourBy === "region"),
      ...(motion.load?.island ? [] : topicWishes(scene, look)),
      ...titleWishes(titled, at, radius, scene, records, theme),
    ];
    return placeLabels(wishes, widthOf, few.map(at).map(({ x, y }) => grown({ left: x, top: y, right: x, bottom: y }, radius)));
  }
}
