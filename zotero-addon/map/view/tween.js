/** Eased progress from 0 to 1, over at once for those who ask for less motion. */
export class Tween {
  /** @type {number | undefined} */
  #start;

  /** @param {number} milliseconds */
  constructor(milliseconds) {
    this.duration = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)").matches
      ? 0
      : milliseconds;
  }

  /** The clock starts with the first frame. @param {number} now */
  at(now) {
    const elapsed = now - (this.#start ??= now - 16);
    return elapsed >= this.duration ? 1 : 1 - (1 - elapsed / this.duration) ** 3;
  }
}
