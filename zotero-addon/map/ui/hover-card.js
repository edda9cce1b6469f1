import { byline } from "../model/records.js";
import { PREDICTED, STATUS_NAMES, regionOf, statusOf } from "../model/scene.js";
import { clamp } from "../view/viewport.js";
import { fill, h, part, styled } from "./dom.js";
import { swatch, titleOf } from "./widgets.js";

/** @import { Page } from "../page.js" */
/** @import { Point } from "../view/viewport.js" */

const REST_MS = 140;
const [OFFSET, EDGE] = [16, 8];

/** The record of the paper that the pointer rests on. */
export class HoverCard {
  /** @type {string | null} */
  showing = null;
  /** @type {string | null} */
  #wanted = null;
  #timer = 0;
  #element = part("hover-card");

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on(["picked", "opened"], () => this.hide());
  }

  /** @param {string} key @param {Point} at */
  show(key, at) {
    if (key === this.#wanted) return;
    this.hide();
    this.#wanted = key;
    this.#timer = setTimeout(() => this.#render(key, at), REST_MS);
  }

  hide() {
    clearTimeout(this.#timer);
    this.showing = this.#wanted = null;
    this.#element.hidden = true;
  }

  /** @param {string} key @param {Point} at */
  #render(key, at) {
    const { page } = this;
    const [record, region, status] = [
      page.records.get(key),
      regionOf(page.scene, key),
      statusOf(page.scene, key) ?? PREDICTED,
    ];
    const card = fill(
      this.#element,
      h("div", { class: "title", dir: "auto" }, titleOf(page, record)),
      record && h("div", { class: "byline", dir: "auto" }, byline(record)),
      h(
        "div",
        { class: "where" },
        swatch(region),
        h("bdi", {}, region?.name ?? page.text("isle-map-no-region")),
        status !== PREDICTED &&
          h("span", { class: "pill" }, page.text(`isle-map-status-${STATUS_NAMES[status]}`)),
      ),
    );
    card.hidden = false;
    const { clientWidth, clientHeight } = part("map");
    const below = at.y + OFFSET + card.offsetHeight < clientHeight - EDGE;
    const x = clamp(at.x + OFFSET, EDGE, clientWidth - card.offsetWidth - EDGE);
    const y = below ? at.y + OFFSET : at.y - OFFSET - card.offsetHeight;
    styled(card, { translate: `${Math.round(x)}px ${Math.round(y)}px` });
    this.showing = key;
  }
}
