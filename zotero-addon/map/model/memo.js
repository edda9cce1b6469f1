/** Makes a value again only when one of its inputs is another object. */
export function latest() {
  /** @type {{inputs: unknown[], value: any} | undefined} */
  let last;
  /** @template T @param {unknown[]} inputs @param {() => T} make @returns {T} */
  function remembered(inputs, make) {
    const same =
      last?.inputs.length === inputs.length && last.inputs.every((input, i) => input === inputs[i]);
    if (!last || !same) last = { inputs, value: make() };
    return last.value;
  }
  return remembered;
}

/** Keeps the `limit` values most recently asked for. @param {number} limit */
export function recent(limit) {
  const kept = new Map();
  /** @template T @param {string} name @param {() => T} make @returns {T} */
  function remembered(name, make) {
    const value = kept.has(name) ? kept.get(name) : make();
    kept.delete(name);
    kept.set(name, value);
    if (kept.size > limit) kept.delete(kept.keys().next().value);
    return value;
  }
  return Object.assign(remembered, { has: (/** @type {string} */ name) => kept.has(name) });
}
