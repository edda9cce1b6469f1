import { dropPatch, keysIn } from "../model/scene.js";

/** @import { Stage } from "../view/stage.js" */

/** Carries papers or an island, for the pointer and the keyboard alike. */
export class Hand {
  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.page = stage.page;
    this.page.on(["opened", "preview"], () => this.cancel());
  }

  get load() {
    return this.stage.motion.load;
  }

  /** @param {string[]} keys @param {string} [island] */
  take(keys, island) {
    if (!this.page.preview && keys.length) this.#hold({ keys, island, dx: 0, dy: 0 });
  }

  /** @param {string} id */
  takeIsland(id) {
    this.take(keysIn(this.page.scene, id), id);
  }

  /** @param {number} dx @param {number} dy From where it was taken, in the map's units. */
  moveTo(dx, dy) {
    if (this.load) this.#hold({ ...this.load, dx, dy });
  }

  cancel() {
    if (this.load) this.#hold(null);
  }

  async drop() {
    if (!this.load) return;
    const { keys, island, dx, dy } = this.load;
    const expected = dropPatch(this.page.scene, keys, dx, dy, island);
    // Acting first starts the glide from under the hand.
    const done = island
      ? this.page.change("move-region", { region: island, dx, dy }, expected)
      : this.page.change(
          "place",
          {
            placements: Object.fromEntries(
              expected.keys.map((key, i) => [key, [expected.x[i], expected.y[i]]]),
            ),
          },
          expected,
        );
    this.#hold(null);
    await done;
  }

  /** @param {import("../view/motion.js").Load | null} load */
  #hold(load) {
    this.stage.motion.carry(load);
    this.stage.redraw();
  }
}
