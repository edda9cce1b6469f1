import { toggled } from "../ui/widgets.js";
import { carrying, lassoing, panning } from "./drags.js";

/** @import { HoverCard } from "../ui/hover-card.js" */
/** @import { Point } from "../view/viewport.js" */
/** @import { Drag } from "./drags.js" */
/** @import { Hand } from "./hand.js" */
/** @typedef {{key?: string, region?: string}} Hit */

const SLIP = 4; // pixels that a click may stray
// Closer than this, dots leave no room to pan by, so one is taken only once its record shows.
const CROWDED_SPACING = 11;

/** Mouse, pen and one finger. */
export class Pointer {
  /** @type {{id: number, at: Point, hit: Hit, begin: () => Drag, drag?: Drag} | null} */
  #press = null;

  /** @param {Hand} hand @param {HoverCard} card */
  constructor(hand, card) {
    this.hand = hand;
    this.card = card;
    this.stage = hand.stage;
    this.page = hand.page;
    const { element } = this.stage;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    for (const name of ["lostpointercapture", "contextmenu"])
      element.addEventListener(name, () => this.cancel());
    element.addEventListener("pointerleave", () => this.#press || this.#hover({}, null));
    element.addEventListener("wheel", () => this.#press || this.#hover({}, null), {
      passive: true,
    });
    element.addEventListener("dblclick", (event) => this.#doubleClick(this.stage.pointOf(event)));
  }

  /** Gives up the drag in progress. Answers whether there was one. */
  cancel() {
    const drag = this.#press?.drag;
    this.#press = null;
    drag?.cancel?.();
    if (drag) this.#hover({}, null);
    return Boolean(drag);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (!event.isPrimary) return void this.cancel(); // a second finger makes it a pinch
    if (event.button > 1) return;
    this.hand.cancel();
    const at = this.stage.pointOf(event);
    const hit = event.button ? {} : this.stage.hit(at);
    const canTake = this.#canTake(hit);
    this.#press = {
      id: event.pointerId,
      at,
      hit,
      begin: () => this.#begin(event, at, canTake ? hit : {}),
    };
    this.stage.element.setPointerCapture(event.pointerId);
  }

  /** @param {Hit} hit */
  #canTake({ key, region }) {
    if (this.page.preview) return false;
    if (!key) return Boolean(region);
    return (
      this.stage.spacing > CROWDED_SPACING ||
      this.card.showing === key ||
      this.page.selection.includes(key)
    );
  }

  /** @param {PointerEvent} event @param {Point} at @param {Hit} hit @returns {Drag} */
  #begin(event, at, { key, region }) {
    const { page, stage, hand } = this;
    this.card.hide();
    if (!event.button && (event.shiftKey || page.lassoing)) {
      const kept = event.ctrlKey || event.metaKey ? page.selection : [];
      stage.point(null);
      return lassoing(stage, at, (keys) => {
        page.useLasso(false);
        page.pick([...new Set([...kept, ...keys])]);
      });
    }
    const island = region ?? (event.altKey ? stage.islandAt(at) : undefined);
    if (island) hand.takeIsland(island);
    else if (key) hand.take(page.selection.includes(key) ? page.selection : [key]);
    if (!hand.load || island) stage.point(null);
    return hand.load ? carrying(hand, at) : panning(stage, at);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [at, press] = [this.stage.pointOf(event), this.#press];
    if (!press) return event.buttons ? undefined : this.#hover(this.stage.hit(at), at);
    if (event.pointerId !== press.id) return;
    if (!press.drag && Math.hypot(at.x - press.at.x, at.y - press.at.y) < SLIP) return;
    press.drag ??= press.begin();
    this.stage.element.style.cursor = press.drag.cursor;
    press.drag.move(at);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (event.pointerId !== press?.id) return;
    this.#press = null;
    press.drag?.end?.();
    if (press.drag) return this.#hover({}, null);
    const { key, region } = press.hit;
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    if (region) this.page.pickRegion(region);
    else if (key) this.page.pick(adding ? toggled(this.page.selection, key) : [key]);
    else if (!adding && !event.button) this.page.pick([]);
  }

  /** @param {Point} at */
  #doubleClick(at) {
    const { key, region } = this.stage.hit(at);
    const bounds = region && this.stage.boundsOf(this.page.keysIn(region));
    if (key) this.page.openPaper(key);
    else if (bounds) this.stage.camera.frame(bounds, this.stage.camera.target.scale * 12);
    else this.stage.camera.zoom(2, at);
  }

  /** @param {Hit} hit @param {Point | null} at */
  #hover({ key, region }, at) {
    this.stage.point(key ?? null);
    if (key && at) this.card.show(key, at);
    else this.card.hide();
    this.stage.element.style.cursor = this.page.lassoing
      ? ""
      : region
        ? "move"
        : key
          ? "pointer"
          : "";
  }
}
