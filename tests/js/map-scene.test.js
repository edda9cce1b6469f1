import assert from "node:assert/strict";
import { test } from "node:test";

import { Records } from "../../zotero-addon/map/model/records.js";
import {
  PLACED,
  applyPatch,
  dropPatch,
  keysIn,
  readScene,
  readSceneInParts,
  regionOf,
} from "../../zotero-addon/map/model/scene.js";
import { Motion } from "../../zotero-addon/map/view/motion.js";
import { columns, region, sent } from "./map-fixtures.js";

const labels = [{ text: "finer", x: 0, y: 0, level: 1, priority: 1 }];
const scene = readScene(
  sent(
    [
      ["A", 1, 2, 0],
      ["B", 3, 4, 1],
      ["C", 5, 6, -1],
    ],
    { regions: [region("r"), region("s")], labels },
  ),
);

test("a patch adds, moves and removes papers, and leaves the scene it was given alone", () => {
  const next = applyPatch(
    scene,
    sent(
      [
        ["D", 7, 8],
        ["C", 9, 9],
      ],
      { removed: ["A", "unknown"], revision: 5 },
    ),
  );
  assert.deepEqual([next.keys, [...next.x], next.row.get("D")], [["B", "C", "D"], [3, 9, 7], 2]);
  assert.deepEqual([next.revision, next.labels], [5, labels]);
  assert.deepEqual([...scene.x], [1, 3, 5]);
});

test("untouched papers keep their region when a patch renumbers the regions", () => {
  const next = applyPatch(
    scene,
    sent([], { regions: [region("new"), region("other"), region("s")] }),
  );
  assert.deepEqual(
    next.keys.map((key) => regionOf(next, key)?.id),
    [undefined, "s", undefined],
  );
  assert.deepEqual([keysIn(next, "s"), keysIn(next, "r")], [["B"], []]);
});

test("a dropped paper becomes placed, but the papers of a dropped island do not", () => {
  const paper = applyPatch(scene, dropPatch(scene, ["B"], 10, 20));
  assert.deepEqual([paper.x[1], paper.y[1], paper.status[1]], [13, 24, PLACED]);
  const island = applyPatch(scene, dropPatch(scene, ["B"], 10, 20, "s"));
  assert.deepEqual([island.x[1], island.status[1]], [13, 0]);
  assert.deepEqual(
    island.regions.map(({ outline }) => outline[0].slice(0, 2)),
    [
      [0, 0],
      [10, 20],
    ],
  );
});

test("papers glide, come to rest exactly, and then ask for no more frames", () => {
  const motion = new Motion();
  motion.show(scene, false);
  motion.show(
    applyPatch(
      scene,
      sent(
        [
          ["B", 3.7, 4],
          ["D", 8, 8],
        ],
        { removed: ["A"] },
      ),
    ),
    true,
  );
  assert.equal(motion.advance(0), true);
  assert.ok(motion.x[0] > 3 && motion.x[0] < 3.7);
  assert.equal(motion.x[2], 8);
  assert.equal(motion.advance(5000), false);
  const { version } = motion;
  assert.deepEqual(
    [motion.advance(5016), motion.version, ...motion.x],
    [false, version, 3.7, 5, 8],
  );
});

test("a paper stays in the hand when a patch changes its row", () => {
  const motion = new Motion();
  motion.show(scene, false);
  motion.carry({ keys: ["C"], dx: 1, dy: 1 });
  motion.show(applyPatch(scene, sent([], { removed: ["A"] })), true);
  motion.advance(0);
  assert.deepEqual([...motion.x], [3, 6]);
});

test("search wants every word, in any field, whatever the case and accents", () => {
  const records = new Records();
  records.add(
    columns([
      { key: "A", title: "Über formal unentscheidbare Sätze", creators: "Gödel", year: 1931 },
      { key: "B", title: "红楼梦研究", venue: "İstanbul (a.k.a.)" },
      { key: "C", title: "كِتَاب المناظر" },
    ]),
  );
  const found = (query) => records.search(query, ["A", "B", "C", "unfetched"]).join("");
  assert.deepEqual(
    ["GODEL 1931 uber", "godel 1932", "楼梦", "istanbul (a.", "كتاب", ".*"].map(found),
    ["A", "", "B", "B", "C", ""],
  );
});

test("a record comes back whole, and a later answer replaces it", () => {
  const records = new Records();
  const first = { key: "A", title: "𝒜 title", creators: "", year: 1931, venue: "Monatshefte" };
  const second = { key: "B", title: "", creators: "曹雪芹", year: null, venue: "" };
  records.add(columns([first, { ...second, collections: ['Read, "soon"', "K2"] }]));
  assert.deepEqual(
    ["A", "B", "C"].map((key) => records.get(key)),
    [first, second, undefined],
  );
  records.add(columns([{ ...first, title: "Edited" }]));
  assert.deepEqual([records.get("A").title, records.get("B")], ["Edited", second]);
  assert.deepEqual(records.collectionsOf("B"), ['Read, "soon"', "K2"]);
  assert.deepEqual(records.search("title", ["A", "B"]), []);
});

test("a large scene is the same when it is read in parts", async () => {
  const large = sent(Array.from({ length: 30_000 }, (_, i) => [`K${i}`, i, -i]));
  assert.deepEqual(await readSceneInParts(large), readScene(large));
});
