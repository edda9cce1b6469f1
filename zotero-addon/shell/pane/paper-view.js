import { regionOf } from "../../map/model/scene.js";
import { html } from "../dom.js";
import { itemOf, libraryName } from "../libraries.js";
import { limited } from "../pacing.js";
import { isAway } from "../service/failure.js";
import { text } from "../strings.js";
import { concepts, suggestions } from "./filing.js";
import { nearest, usedWith } from "./neighbours.js";
import { place } from "./place.js";

// Holding an arrow key in the item list passes many papers that nobody wants to know about.
const SETTLE_MILLISECONDS = 80;
const PARTS = Object.entries({ suggestions, nearest, concepts, "used-with": usedWith });
// While the service learns, a request for every paper that the user passes would pile up.
const TURNS = PARTS.map(() => limited(1));

/** One paper in the section. It asks the service only while it is on screen. */
export class PaperView {
  #root;
  #summarise;
  #slots;
  #watcher;
  #onScreen = false;
  #outdated = true;
  #timer = 0;
  #fillings = 0;

  /**
   * @param {import("../main.js").Shell} shell
   * @param {HTMLElement} root
   * @param {ZoteroItem} item
   * @param {(summary: string) => void} summarise
   */
  constructor(shell, root, item, summarise) {
    this.shell = shell;
    this.item = item;
    this.library = String(libraryName(item.libraryID));
    this.doc = root.ownerDocument;
    this.win = /** @type {MainWindow & typeof globalThis} */ (this.doc.defaultView);
    this.#root = root;
    this.#summarise = summarise;
    this.alert = html(this.doc, "p", { className: "isle-alert", role: "alert" });
    this.#slots = PARTS.map(() => html(this.doc, "div"));
    root.append(html(this.doc, "div"), this.alert, ...this.#slots);
    this.#watcher = new this.win.IntersectionObserver((entries) => {
      this.#onScreen = Boolean(entries.at(-1)?.isIntersecting);
      this.#schedule();
    });
    this.#watcher.observe(root);
    this.#showPlace();
  }

  outdate() {
    this.#outdated = true;
    this.#showPlace();
    this.#schedule();
  }

  close() {
    clearTimeout(this.#timer);
    this.#watcher.disconnect();
    this.#onScreen = false;
    this.#fillings++;
  }

  /**
   * @param {string} command
   * @param {object} [body]
   */
  call(command, body) {
    const { library, item } = this;
    return this.shell.commands.call(command, { library, key: item.key, keys: [item.key], ...body });
  }

  /**
   * A click's command. Its failure is said in place.
   *
   * @param {string} command
   * @param {object} [body]
   */
  async act(command, body) {
    this.alert.textContent = await this.call(command, body).then(
      () => "",
      (error) => error.message,
    );
    this.outdate();
  }

  showOnMap() {
    this.shell.tabIn(this.win).show({ library: this.library, map: "main", keys: [this.item.key] });
  }

  /** @param {string} key */
  select(key) {
    const item = itemOf(this.library, key);
    if (item) this.win.ZoteroPane.selectItems([item.id]);
  }

  #showPlace() {
    const scene = this.shell.maps.get(this.library);
    this.#summarise((scene && regionOf(scene, this.item.key)?.name) ?? "");
    this.#root.firstElementChild?.replaceChildren(...place(this, scene));
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#onScreen || !this.#outdated) return;
    this.#timer = setTimeout(() => this.#fill(), SETTLE_MILLISECONDS);
  }

  #fill() {
    this.#outdated = false;
    if (!this.shell.maps.get(this.library)?.row.has(this.item.key)) return;
    const filling = ++this.#fillings;
    PARTS.forEach(async ([name, part], index) => {
      const ask = async () => (filling === this.#fillings ? part(this) : undefined);
      const content = await TURNS[index](ask).catch((error) => {
        if (!isAway(error)) this.alert.textContent = error.message;
        return [];
      });
      if (!content) return;
      const title = html(this.doc, "h3", {}, text(`isle-part-${name}`));
      this.#slots[index].replaceChildren(...(content.length ? [title, ...content] : []));
    });
  }
}
