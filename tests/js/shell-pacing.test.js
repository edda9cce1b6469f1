import assert from "node:assert/strict";
import { test } from "node:test";

import { debounced, limited } from "../../zotero-addon/shell/pacing.js";
import { Teardown } from "../../zotero-addon/shell/teardown.js";

function fakeClock(context) {
  let now = 0;
  context.mock.timers.enable({ apis: ["setTimeout"] });
  context.mock.method(performance, "now", () => now);
  return (milliseconds) => {
    now += milliseconds;
    context.mock.timers.tick(milliseconds);
  };
}

test("a burst runs once, and an endless one runs now and then", (context) => {
  const pass = fakeClock(context);
  let runs = 0;
  const call = debounced(() => runs++, 100, 1000);
  call();
  call();
  pass(100);
  assert.equal(runs, 1);
  for (let step = 0; step < 40; step++) {
    call();
    pass(50);
  }
  assert.equal(runs, 3);
  call();
  call.cancel();
  pass(5000);
  assert.equal(runs, 3);
});

test("teardown runs last first, once, and past a step that fails", async () => {
  const [order, logged] = [[], []];
  globalThis.Zotero = { logError: (error) => logged.push(error.message) };
  const teardown = new Teardown();
  teardown.add(
    () => order.push("first"),
    () => assert.fail("broken"),
    () => order.push("last"),
  );
  await teardown.run();
  await teardown.run();
  assert.deepEqual([order, logged], [["last", "first"], ["broken"]]);
});

test("limited tasks wait their turn, also after one that fails", async () => {
  const [inTurn, started, ends] = [limited(2), [], []];
  const settle = () => new Promise(setImmediate);
  const task = (name) => () =>
    new Promise((resolve, reject) => started.push(name) && ends.push({ resolve, reject }));
  const results = Promise.allSettled(["a", "b", "c", "d"].map((name) => inTurn(task(name))));
  await settle();
  assert.deepEqual(started, ["a", "b"]);
  ends[1].reject(new Error("b"));
  await settle();
  assert.deepEqual(started, ["a", "b", "c"]);
  ends[0].resolve(1);
  await settle();
  for (const end of ends.slice(2)) end.resolve(2);
  assert.deepEqual((await results).map(({ value }) => value), [1, undefined, 2, 2]);
});
