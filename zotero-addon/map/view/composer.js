import { shifted } from "../model/scene.js";
import { arc, lasso, ring } from "./annotations.js";
import { batchesOf, byPlace, litBy } from "./batches.js";
import { colouring } from "./colouring.js";
import { dotRadius } from "./glyphs.js";
import { placeLabels } from "./labels.js";
import { fading, landShapes } from "./land.js";
import { widthOf } from "./lettering.js";
import { latest } from "../model/memo.js";
import { nameWishes } from "./names.js";
import { rowsWithin } from "./picking.js";
import { grown, toMap, toScreen } from "./viewport.js";
import { markWish, titleWishes, topicWishes } from "./wishes.js";

/** @import { Anchor } from "../page.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Look } from "./wishes.js" */

// Titles need this much room between papers, and no more than this many papers in sight.
const [TITLE_SPACING, MOST_TITLES] = [85, 350];
const MOST_RINGS = 12;

/**
 * Turns the state of the page into a picture. A part that has not changed stays the same object.
 */
export class Composer {
  #colouring = latest();
  #lit = latest();
  #order = latest();
  #batches = latest();
  #land = latest();
  #labels = latest();

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.page = stage.page;
  }

  get colouring() {
    const { scene, records, colourBy } = this.page;
    const source = colourBy === "region" ? [scene] : [scene.keys, records.version];
    return this.#colouring([colourBy, this.stage.theme, ...source], () =>
      colouring(colourBy, scene, records, this.stage.theme),
    );
  }

  /** Which papers are not dimmed; null for all. */
  get lit() {
    const { scene, emphasis } = this.page;
    return this.#lit([scene.row, ...emphasis.values()], () =>
      litBy(scene.row, [...emphasis.values()]),
    );
  }

  /** @returns {Picture} */
  compose(labelled = true) {
    const { camera, motion, theme, screen } = this.stage;
    const { scene, selection, drawings, records, colourBy } = this.page;
    const { view } = camera;
    const look = {
      view,
      screen,
      theme,
      span: view.scale * camera.extent,
      tinted: colourBy === "region",
    };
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
        batchesOf(
          scene.status,
          tones,
          lit,
          selection.length > MOST_RINGS ? this.page.selectedRows : [],
          theme,
          this.#order([scene.x], () => byPlace(scene)),
        ),
      ),
      land: this.#land([...setting, motion.former, motion.load?.island && motion.load], () =>
        landShapes(this.#islands, look),
      ),
      ...this.#annotations(radius),
      labels: this.#labels(
        [...setting, labelled, motion.version, lit, records.version, ...drawings.values()],
        () => (labelled ? this.#placeLabels(look, spacing, radius, lit) : []),
      ),
    };
  }

  #placeLabelsAgain() {
    this.#labels = latest();
    this.stage.redraw();
  }

  /** With the island in hand where it is being held. */
  get #regions() {
    const { load } = this.stage.motion;
    return this.page.scene.regions.map((region) =>
      load && region.id === load.island ? shifted(region, load.dx, load.dy) : region,
    );
  }

  get #islands() {
    const { former } = this.stage.motion;
    return former
      ? fading(former.regions, this.#regions, former.progress)
      : this.#regions.map((region) => ({ region }));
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
    const lines = drawings
      .flatMap((drawing) => drawing.lines ?? [])
      .flatMap((line) => {
        const [from, to] = [this.#onScreen(line.from), this.#onScreen(line.to)];
        return from && to ? [arc(from, to, line, theme)] : [];
      });
    const marks = drawings.flatMap((drawing) => drawing.marks ?? []).map(({ at }) => at);
    const ringed =
      this.page.selection.length > MOST_RINGS ? marks : [...marks, ...this.page.selection];
    const drawn = loop?.map((point) => toScreen(camera.view, point));
    return {
      annotations: [...lines, ...(drawn ? lasso(drawn, theme) : [])],
      rings: [
        ...ringed.flatMap((anchor) => ringAt(anchor, theme.accent)),
        ...(pointed ? ringAt(pointed, theme.ink) : []),
      ],
    };
  }

  /**
   * @param {Look} look
   * @param {number} spacing
   * @param {number} radius
   * @param {Uint8Array | null} lit
   */
  #placeLabels(look, spacing, radius, lit) {
    const { view, screen, theme } = look;
    const { scene, records, drawings } = this.page;
    const { motion } = this.stage;
    const [from, to] = [
      toMap(view, { x: 0, y: 0 }),
      toMap(view, { x: screen.right, y: screen.bottom }),
    ];
    const inSight = rowsWithin(
      motion,
      { left: from.x, top: from.y, right: to.x, bottom: to.y },
      MOST_TITLES,
    );
    const few = inSight.length > MOST_TITLES ? [] : inSight;
    const at = (/** @type {number} */ row) =>
      toScreen(view, { x: motion.x[row], y: motion.y[row] });
    const titled = spacing < TITLE_SPACING ? [] : few.filter((row) => !lit || lit[row]);
    const marks = [...drawings.values()]
      .flatMap((drawing) => drawing.marks ?? [])
      .flatMap((mark) => {
        const point = this.#onScreen(mark.at);
        return point && mark.text ? [markWish(mark.text, point, theme)] : [];
      });
    const wishes = [
      ...marks,
      ...nameWishes(this.#regions, look, scene.keys.length),
      ...(motion.load?.island ? [] : topicWishes(scene, look, () => this.#placeLabelsAgain())),
      ...titleWishes(titled, at, radius, scene, records, look),
    ];
    return placeLabels(
      wishes,
      widthOf,
      few.map(at).map(({ x, y }) => grown({ left: x, top: y, right: x, bottom: y }, radius)),
    );
  }
}
