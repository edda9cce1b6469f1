import assert from "node:assert/strict";
import { test } from "node:test";
import { centralKey, routeDrawing } from "../../zotero-addon/map/explore/route.js";
import { readScene } from "../../zotero-addon/map/model/scene.js";

const keys = ["A", "B", "C", "D", "FAR"];
const scene = readScene({ keys, x: [0, 1, 2, 3, 90], y: [0, 0, 0, 0, 0], region: [], status: [], regions: [] });
const end = (...keys) => ({ name: keys[0], keys });

test("a step is drawn on its middle paper, however far one has been dragged", () => {
  assert.equal(centralKey(scene, ["FAR", "A", "B", "C", "D"]), "C");
});

test("a route skips a step that is not on the map, and keeps the numbers of the rest", () => {
  const bridge = { source: end("A"), target: end("D"), steps: [end("GONE"), end("B")], connected: true, tenuous: true };
  const { marks, lines } = routeDrawing(scene, bridge);
  assert.deepEqual(marks, [{ at: "A" }, { at: "B", text: "2. B" }, { at: "D" }]);
  assert.deepEqual(lines.map(({ from, to, dashed }) => [from, to, dashed]), [["A", "B", true], ["B", "D", true]]);
});
