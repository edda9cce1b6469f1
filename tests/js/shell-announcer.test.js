import assert from "node:assert/strict";
import { test } from "node:test";

import { Announcer } from "../../zotero-addon/shell/writes/announcer.js";

test("a backlog of writes is announced in order, and in parts", async () => {
  const announced = [];
  globalThis.requestIdleCallback = setImmediate;
  globalThis.Zotero = {
    getMainWindows: () => [],
    Notifier: { commit: async (queues) => announced.push(queues) },
    Promise: { delay: () => new Promise(() => {}) },
  };
  const announcer = new Announcer();
  const transactions = Array.from({ length: 100 }, (_, number) => number);
  for (const transaction of transactions) announcer.add(transaction);
  await announcer.flush();
  assert.deepEqual(announced.flat(), transactions);
  assert.ok(announced.every((queues) => queues.length <= 20));
  assert.ok(announced.length <= 20);
});
