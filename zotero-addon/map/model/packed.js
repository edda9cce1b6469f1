/**
 * Many texts as one string. The garbage collector moves each new string that stays alive, in one
 * pause: about 150 ms for the records of a large library, were they kept apart.
 */
export class PackedTexts {
  #joined;
  #starts;

  /** @param {string[]} texts */
  constructor(texts) {
    this.#joined = texts.join("");
    this.#starts = new Uint32Array(texts.length + 1);
    texts.forEach((text, i) => (this.#starts[i + 1] = this.#starts[i] + text.length));
  }

  /** @param {number} index */
  at(index) {
    return this.#joined.slice(this.#starts[index], this.#starts[index + 1]);
  }
}
