import { fill, h, part } from "./dom.js";
import { iconButton, note } from "./widgets.js";

/** @import { Page } from "../page.js" */
/** @typedef {{id: string, subject?: any, scroll?: number, focus?: number}} Visit */

const FOCUSABLE = "button, input, summary, [tabindex]";
const [SLOW_MS, DOUBLE_CLICK_MS] = [150, 450];

/** Shows one panel at a time beside the map. */
export class Dock {
  /** @type {Visit[]} The open panel is last. */
  #trail = [];
  #shown = new AbortController();
  #renderings = 0;
  #stale = false;
  #element = part("panel");
  #body = h("div", { class: "body" });

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("panel", (request) => (request ? this.#open(request) : this.#close()));
    page.on("picked", (visit) => this.#inspect(visit));
    page.on("refresh", () => this.#refresh());
    page.on("visible", () => this.#stale && this.#refresh());
    page.on("selection", () => this.#markSelected());
  }

  get #panel() {
    return this.page.panels.get(this.#trail.at(-1)?.id ?? "");
  }

  /**
   * What is picked on the map is described, unless the panel is in other use.
   * @param {Visit | null} visit
   */
  #inspect(visit) {
    if (this.#panel && !this.#panel.inspector) return;
    if (visit && !this.#panel) this.#letDoubleClickThrough();
    if (this.#panel) this.#trail.pop();
    if (visit) this.#trail.push(visit);
    if (this.#trail.length) this.#render(true);
    else this.#close();
  }

  /** The panel may open over the very dot that was clicked. */
  #letDoubleClickThrough() {
    this.#element.style.pointerEvents = "none";
    setTimeout(() => {
      this.#element.style.pointerEvents = "";
      const { id, subject } = this.#trail.at(-1) ?? {};
      const region = id === "region" && this.page.scene.regions.find((one) => one.id === subject);
      if (region || id === "paper") this.page.emit("keep-in-sight", [region || subject]);
    }, DOUBLE_CLICK_MS);
  }

  /** @param {Visit & {back?: boolean, focus?: any}} request */
  #open({ id, subject, back, focus }) {
    if (!this.page.panels.has(id)) return;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#remember();
    this.#trail = [...(back ? this.#trail : []), { id, subject }];
    this.#render(true);
    if (focus || hadFocus) this.#element.focus();
  }

  #goBack() {
    this.#trail.pop();
    this.#render(true);
    this.#element.focus();
  }

  #close() {
    const hadFocus = this.#element.contains(document.activeElement);
    this.#trail = [];
    this.#renderings++;
    this.#shown.abort();
    this.#announce();
    fill(this.#element, fill(this.#body)).hidden = true;
    if (hadFocus) part("map").focus();
  }

  #announce() {
    this.page.shownPanel = this.#panel?.id ?? null;
    this.page.emit("point", null);
    this.page.emit("tool");
  }

  #refresh() {
    this.#stale = !this.page.visible;
    if (this.page.visible && this.#panel) this.#render(false);
  }

  #remember() {
    const focus = [...this.#body.querySelectorAll(FOCUSABLE)].findIndex(
      (element) => element === document.activeElement,
    );
    Object.assign(this.#trail.at(-1) ?? {}, { scroll: this.#body.scrollTop, focus });
  }

  /** @param {boolean} fresh Another panel or subject, rather than news for the same one. */
  async #render(fresh) {
    const [{ page }, panel, visit] = [this, this.#panel, this.#trail[this.#trail.length - 1]];
    if (!panel) return;
    const rendering = ++this.#renderings;
    this.#shown.abort();
    const { signal } = (this.#shown = new AbortController());
    // Several events in one turn make one rendering.
    page.on(
      panel.refreshOn ?? [],
      () => queueMicrotask(() => signal.aborted || this.#refresh()),
      signal,
    );
    if (fresh) this.#frame(page.text(panel.title));
    const slow = setTimeout(
      () => fresh && !signal.aborted && fill(this.#body, note(page.text("isle-map-working"))),
      SLOW_MS,
    );
    const content = await (async () => panel.render(visit.subject, signal))().catch((error) =>
      h("p", { class: "problem", role: "alert" }, error.message),
    );
    clearTimeout(slow);
    if (rendering !== this.#renderings) return;
    if (!fresh) this.#remember();
    const hadFocus = this.#element.contains(document.activeElement);
    page.emit("point", null); // a row that is removed never reports that the pointer left
    fill(this.#body, content).scrollTop = visit.scroll ?? 0;
    this.#markSelected();
    const stops = /** @type {HTMLElement[]} */ ([...this.#body.querySelectorAll(FOCUSABLE)]);
    const stop = stops[Math.min(visit.focus ?? -1, stops.length - 1)];
    if (hadFocus && (stop || !this.#element.contains(document.activeElement)))
      (stop ?? this.#element).focus({ preventScroll: true });
  }

  /** @param {string} title */
  #frame(title) {
    const { page } = this;
    const header = h(
      "header",
      {},
      this.#trail.length > 1 &&
        iconButton("back", page.text("isle-map-back"), () => this.#goBack()),
      h("h2", { id: "panel-title" }, title),
      iconButton("close", page.text("isle-map-close"), () => page.closePanel()),
    );
    const hadFocus = this.#element.contains(document.activeElement);
    // The last paper stays up until the next is ready, or stepping through them would flash.
    fill(
      this.#element,
      header,
      page.shownPanel === this.#panel?.id ? this.#body : fill(this.#body),
    ).hidden = false;
    if (hadFocus) this.#element.focus();
    this.#announce();
  }

  #markSelected() {
    const rows = [...this.#body.querySelectorAll("[data-key]")];
    // A set of the whole selection would take far longer than one of the few rows.
    const listed = new Set(rows.map((row) => row.getAttribute("data-key")));
    const selected = new Set(this.page.selection.filter((key) => listed.has(key)));
    for (const row of rows) {
      row.setAttribute("aria-current", `${selected.has(row.getAttribute("data-key") ?? "")}`);
    }
  }
}
