import assert from "node:assert/strict";
import { test } from "node:test";

import { Records } from "../../zotero-addon/map/model/records.js";
import { readScene } from "../../zotero-addon/map/model/scene.js";
import { batchesOf, byPlace, litBy } from "../../zotero-addon/map/view/batches.js";
import { colouring } from "../../zotero-addon/map/view/colouring.js";
import { DARK, LIGHT, channels } from "../../zotero-addon/map/view/theme.js";
import { columns, sent } from "./map-fixtures.js";

// Machado, Oliveira and Fernandes (2009), at full severity, in linear RGB.
const VISION = {
  typical: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  protanopia: [
    [0.152, 1.053, -0.205],
    [0.115, 0.786, 0.099],
    [-0.004, -0.048, 1.052],
  ],
  deuteranopia: [
    [0.367, 0.861, -0.228],
    [0.28, 0.673, 0.047],
    [-0.012, 0.043, 0.969],
  ],
  tritanopia: [
    [1.256, -0.077, -0.179],
    [-0.078, 0.931, 0.148],
    [0.005, 0.691, 0.304],
  ],
};
const TO_CONES = [
  [0.4122, 0.5363, 0.0514],
  [0.2119, 0.6807, 0.1074],
  [0.0883, 0.2817, 0.63],
];
const TO_OKLAB = [
  [0.2105, 0.7936, -0.0041],
  [1.978, -2.4286, 0.4506],
  [0.0259, 0.7828, -0.8087],
];
const times = (matrix, vector) =>
  matrix.map((row) => row.reduce((sum, value, i) => sum + value * vector[i], 0));
const linear = (colour) =>
  channels(colour).map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
const seen = (colour, vision) =>
  times(
    TO_OKLAB,
    times(
      TO_CONES,
      times(vision, linear(colour)).map((value) => Math.min(1, Math.max(0, value))),
    ).map(Math.cbrt),
  );

test("region colours are three noticeable steps apart for every kind of colour vision", () => {
  for (const { regions } of [LIGHT, DARK]) {
    for (const [kind, vision] of Object.entries(VISION)) {
      const colours = regions.map((colour) => seen(colour, vision));
      const gaps = colours.flatMap((a, i) =>
        colours.slice(0, i).map((b) => Math.hypot(...a.map((value, axis) => value - b[axis]))),
      );
      assert.ok(Math.min(...gaps) > 3 * 0.02, kind);
    }
  }
});

function coloured(by, papers, names) {
  const records = new Records();
  records.add(
    columns(
      papers.map((paper, i) => ({ key: `K${i}`, ...paper })),
      names,
    ),
  );
  return colouring(by, readScene(sent(papers.map((_, i) => [`K${i}`]))), records, LIGHT);
}

test("one ancient source does not flatten the years, and no year gets no colour", () => {
  const { tone, key } = coloured("year", [
    {},
    { year: 1215 },
    ...Array.from({ length: 15 }, (_, i) => ({ year: 2000 + i })),
  ]);
  assert.deepEqual([...tone], [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8]);
  assert.deepEqual([key[0].name, key[7].name], ["1215 – 2000", "2013 – 2014"]);
  assert.deepEqual(coloured("added", [{}, {}]).key, []);
  assert.deepEqual(
    [
      ...coloured("added", [{ added: "2020-02-01T00:00:00Z" }, { added: "2019-12-31T00:00:00Z" }])
        .tone,
    ],
    [2, 1],
  );
});

test("a paper in several collections takes the colour of the smallest", () => {
  const { tone, key } = coloured(
    "collection",
    [{ collections: ["small", "big"] }, { collections: ["big"] }, {}],
    { big: "Big", small: "Small" },
  );
  assert.deepEqual(
    [...tone].map((index) => key[index - 1]?.name),
    ["Small", "Big", undefined],
  );
});

test("each status has its own shape, and a paper is dimmed unless every filter has it", () => {
  const scene = readScene(sent([0, 1, 2, 3, 4, 0].map((status, i) => [`K${i}`, 0, 0, 0, status])));
  const lit = litBy(scene.row, [
    [...scene.keys, "K5"],
    [...scene.keys.slice(0, 5), "K0", "elsewhere"],
  ]);
  const batches = batchesOf(scene.status, colouring("region", scene, null, LIGHT), lit, [], LIGHT);
  const looks = scene.keys.map((_, row) =>
    batches
      .filter(({ rows }) => rows.includes(row))
      .map(({ glyph, opacity }) => (opacity < 0.5 ? "dim" : glyph))
      .join(),
  );
  assert.deepEqual(looks, ["predicted", "placed,pin", "unsure", "new", "novel", "dim"]);
});

test("the drawing order has every paper once, and neighbours together", () => {
  const order = (x, y) => [...byPlace({ x: new Float64Array(x), y: new Float64Array(y) })];
  assert.deepEqual(order([9, -3, 9, -3], [5, -1, 5, -1]), [1, 3, 0, 2]);
  assert.deepEqual(order([2, 2], [7, 7]), [0, 1]);
  assert.deepEqual(order([], []), []);
});
