// The add-on shares Zotero's thread, so long work is cut up and bursts are gathered.

const CHUNK = 2000;

/** Lets Zotero draw and take input. */
export function breathe() {
  return new Promise((resolve) => requestIdleCallback(resolve, { timeout: 50 }));
}

/**
 * @template T
 * @param {T[]} values
 * @returns {AsyncGenerator<T[]>} The values in chunks, with a breath between two.
 */
export async function* paced(values) {
  for (let start = 0; start < values.length; start += CHUNK) {
    if (start) await breathe();
    yield values.slice(start, start + CHUNK);
  }
}

/**
 * @param {() => unknown} action
 * @param {number} quiet Milliseconds without a call after which it runs.
 * @param {number} [longest] Milliseconds after which it runs even if the calls go on.
 */
export function debounced(action, quiet, longest = Infinity) {
  let timer = 0;
  let due = Infinity;
  const cancel = () => {
    clearTimeout(timer);
    due = Infinity;
  };
  const run = () => {
    cancel();
    action();
  };
  const call = () => {
    clearTimeout(timer);
    due = Math.min(due, performance.now() + longest);
    timer = setTimeout(run, Math.min(quiet, due - performance.now()));
  };
  return Object.assign(call, { cancel });
}

/**
 * Runs at most `most` tasks at a time, in the order in which they came.
 *
 * @param {number} most
 */
export function limited(most) {
  /** @type {((value?: unknown) => void)[]} */
  const waiting = [];
  let free = most;
  /** @template T @param {() => Promise<T>} task */
  async function inTurn(task) {
    if (free-- <= 0) await new Promise((resolve) => waiting.push(resolve));
    try {
      return await task();
    } finally {
      free++;
      waiting.shift()?.();
    }
  }
  return inTurn;
}
