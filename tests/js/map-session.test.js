import assert from "node:assert/strict";
import { test } from "node:test";

import { dropPatch } from "../../zotero-addon/map/model/scene.js";
import { Session } from "../../zotero-addon/map/model/session.js";
import { columns, sent } from "./map-fixtures.js";

const settle = () => new Promise((resolve) => setImmediate(resolve));
const at = (x, revision) => sent([["A", x, 0]], { revision });
const patchEvent = (x, revision, more) => ({
  type: "patch",
  library: "user",
  map: "main",
  patch: at(x, revision),
  ...more,
});

/** A session whose service answers when the test says so. */
function begin() {
  const waiting = [];
  const call = (command, body) =>
    command === "records"
      ? Promise.resolve(columns(body.keys.map((key) => ({ key, title: `Title of ${key}` }))))
      : new Promise((resolve, reject) => waiting.push({ command, resolve, reject }));
  async function answer(command, value) {
    await settle();
    const index = waiting.findIndex((one) => one.command === command);
    assert.ok(index >= 0, `${command} was not called`);
    waiting.splice(index, 1)[0][value instanceof Error ? "reject" : "resolve"](value);
    await settle();
  }
  const session = new Session({ call }, undefined, "main");
  session.load();
  return { session, waiting, answer };
}

async function loaded() {
  const parts = begin();
  await parts.answer("status", { library: "user", phase: "ready" });
  await parts.answer("scene", at(0, 1));
  return parts;
}

test("patches apply in order; old ones and those of other maps are skipped", async () => {
  const { session, waiting } = await loaded();
  for (const event of [
    patchEvent(2, 2),
    patchEvent(1, 2),
    patchEvent(7, 3, { map: "thesis" }),
    patchEvent(8, 3, { library: "group:1" }),
  ]) {
    session.hear(event);
  }
  assert.deepEqual(
    [session.scene.x[0], waiting.length, session.records.get("A").title],
    [2, 0, "Title of A"],
  );
});

test("a gap fetches the scene, and again if a patch overtook that", async () => {
  const { session, answer } = await loaded();
  session.hear(patchEvent(3, 3));
  session.hear(patchEvent(4, 4));
  await answer("scene", at(3, 3));
  await answer("scene", at(4, 4));
  assert.equal(session.scene.x[0], 4);
});

test("a ready event that overtakes the status is not lost", async () => {
  const { session, answer } = begin();
  await answer("scene", Object.assign(new Error("Not yet."), { code: "not-ready" }));
  session.hear({ type: "status", library: "user", phase: "ready" });
  await answer("status", { library: "user", phase: "mapping" });
  await answer("scene", at(5, 1));
  assert.deepEqual([session.status.phase, session.scene.x[0], session.failure], ["ready", 5, ""]);
});

test("a drop shows at once, and goes back if the service refuses it", async () => {
  const { session, answer } = await loaded();
  const refused = assert.rejects(
    session.act("place", {}, dropPatch(session.scene, ["A"], 5, 0)),
    /disk/,
  );
  assert.equal(session.scene.x[0], 5);
  await answer("place", new Error("The disk is full."));
  await refused;
  assert.equal(session.scene.x[0], 0);
});

test("a second drop waits for the first, and the first's answer does not pull it back", async () => {
  const { session, waiting, answer } = await loaded();
  session.act("place", {}, dropPatch(session.scene, ["A"], 5, 0));
  session.act("place", {}, dropPatch(session.scene, ["A"], 2, 0));
  await settle();
  assert.equal(waiting.length, 1);
  await answer("place", { patch: at(5, 2) });
  assert.equal(session.scene.x[0], 7);
  await answer("place", { patch: at(7, 3) });
  assert.deepEqual([session.scene.x[0], session.scene.revision], [7, 3]);
});

test("a scene that a patch has overtaken is not shown", async () => {
  const { session, answer } = await loaded();
  session.hear({ type: "scene", library: "user", map: "main" });
  session.hear(patchEvent(6, 2));
  await answer("scene", at(0, 1));
  assert.equal(session.scene.x[0], 6);
});

test("topic labels that a patch has made wrong go at once, and are fetched after a pause", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { session, answer } = await loaded();
  session.hear({ type: "scene", library: "user", map: "main" });
  await answer("scene", { ...at(0, 2), labels: [{ text: "old" }] });
  session.hear(patchEvent(6, 3));
  assert.deepEqual(session.scene.labels, []);
  t.mock.timers.tick(5000);
  await answer("scene", { ...at(6, 3), labels: [{ text: "new" }] });
  assert.deepEqual(session.scene.labels, [{ text: "new" }]);
});

test("a restarted service counts its revisions afresh", async () => {
  const { session, answer } = await loaded();
  session.hear(patchEvent(2, 2));
  session.load();
  await answer("status", { library: "user", phase: "ready" });
  await answer("scene", at(2, 0));
  session.hear(patchEvent(9, 1));
  assert.equal(session.scene.x[0], 9);
});

test("a preview waits for a service that is starting, but a change is never sent twice", async (t) => {
  const { session, answer } = await loaded();
  const failure = (code) => Object.assign(new Error(code), { code });
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const previewed = session.call("rearrange-preview");
  await answer("rearrange-preview", failure("not-ready"));
  t.mock.timers.runAll();
  await answer("rearrange-preview", { moved: 3 });
  assert.deepEqual(await previewed, { moved: 3 });

  const refused = assert.rejects(session.call("undo"), /not-ready/);
  await answer("undo", failure("not-ready"));
  await refused;
});
