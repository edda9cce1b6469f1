import assert from "node:assert/strict";
import { test } from "node:test";

import { Camera } from "../../zotero-addon/map/view/camera.js";
import { placeLabels, wrap } from "../../zotero-addon/map/view/labels.js";
import {
  encloses,
  nearest,
  nextTowards,
  rowsInLasso,
} from "../../zotero-addon/map/view/picking.js";
import {
  between,
  boundsOf,
  grown,
  holds,
  overlap,
  toMap,
  toScreen,
} from "../../zotero-addon/map/view/viewport.js";
import { random } from "./map-fixtures.js";

const WINDOW = { left: 0, top: 0, right: 800, bottom: 600 };
const close = (a, b) =>
  assert.ok(
    Math.hypot(a.x - b.x, a.y - b.y) < 1e-6,
    `${JSON.stringify(a)} is not ${JSON.stringify(b)}`,
  );

function cameraOver(x, y) {
  const camera = new Camera(
    () => WINDOW,
    () => {},
  );
  camera.bounds = boundsOf(x, y);
  camera.goHome();
  return camera;
}

test("the whole map fits the window, whatever its scale or shape", () => {
  for (const [x, y] of [
    [
      [0, 1],
      [0, 1],
    ],
    [[0.5], [0.5]],
    [
      [-1e9, 1e9],
      [3, 3],
    ],
    [
      [2, 2],
      [0, 1e-6],
    ],
  ]) {
    const { view } = cameraOver(x, y);
    assert.ok(x.every((_, i) => holds(WINDOW, toScreen(view, { x: x[i], y: y[i] }))));
  }
});

test("the point under the pointer stays there all through a zoom, and zoom has limits", () => {
  const camera = cameraOver([0, 1], [0, 1]);
  const [from, pointer] = [camera.view, { x: 123, y: 456 }];
  camera.zoom(1e12, pointer);
  assert.ok(camera.target.scale > from.scale * 100 && camera.target.scale < from.scale * 1e4);
  for (const t of [0.1, 0.5, 1])
    close(toScreen(between(from, camera.target, t), toMap(from, pointer)), pointer);
});

test("the view moves only for what is out of sight", () => {
  const camera = cameraOver([0, 1], [0, 1]);
  const home = camera.view;
  camera.keepInSight(boundsOf([0.2], [0.2]));
  assert.equal(camera.target, home);
  camera.keepInSight(boundsOf([5], [5]));
  close(toScreen(camera.target, { x: 5, y: 5 }), { x: 400, y: 300 });
});

test("picking finds the nearest paper, the next one in a direction, and those in a lasso", () => {
  const papers = { x: [0, 4, 2, 2], y: [0, 0, 3, 1] };
  assert.deepEqual(
    [nearest(papers, { x: 3.5, y: 0 }, 1), nearest(papers, { x: 9, y: 9 }, 1)],
    [1, -1],
  );
  assert.deepEqual(
    [
      { x: 0, y: 1 },
      { x: 0, y: -1 },
    ].map((way) => nextTowards(papers, { x: 2, y: 0 }, way)),
    [3, -1],
  );
  const horseshoe = [
    [-1, -1],
    [1, -1],
    [1, 2],
    [3, 2],
    [3, -1],
    [5, -1],
    [5, 4],
    [-1, 4],
  ].map(([x, y]) => ({ x, y }));
  assert.deepEqual(rowsInLasso(papers, horseshoe), [0, 1, 2]);
});

test("a lake is not part of its island", () => {
  const rings = [
    [0, 0, 9, 0, 9, 9, 0, 9],
    [3, 3, 6, 3, 6, 6, 3, 6],
  ];
  assert.deepEqual(
    [1, 4, 10].map((x) => encloses(rings, x, 4)),
    [true, false, false],
  );
});

test("labels never overlap, titles cover no dot, and the first wish is granted", () => {
  for (let seed = 1; seed <= 20; seed++) {
    const next = random(seed);
    const wishes = Array.from({ length: 200 }, (_, i) => ({
      lettering: { lines: ["x".repeat(3 + next() * 20)], size: 12 },
      at: { x: next() * 800, y: next() * 600 },
      gap: 2,
      ...(i < 20 ? { region: `r${i}` } : { key: `k${i}`, beside: 6, shy: true }),
    }));
    const dots = wishes.map(({ at }) => grown(boundsOf([at.x], [at.y]), 3));
    const labels = placeLabels(wishes, ({ lines }) => lines[0].length * 6, dots);
    assert.ok(labels.length > 50 && labels[0].region === "r0");
    assert.ok(labels.every((a, i) => labels.slice(0, i).every((b) => !overlap(a, b))));
    assert.ok(labels.every((label) => label.region || dots.every((dot) => !overlap(dot, label))));
  }
});

test("text wraps evenly in two lines at most, in any script", () => {
  assert.deepEqual(wrap(" Cold War\nespionage ", 20), ["Cold War espionage"]);
  assert.deepEqual(wrap("Cold War espionage in Berlin", 20), ["Cold War espionage", "in Berlin"]);
  assert.deepEqual(wrap("Sprachwissenschaftsgeschichte", 24), ["Sprachwissenschaftsgeschichte"]);
  assert.deepEqual(wrap("红".repeat(50), 20), ["红".repeat(10), `${"红".repeat(10)}…`]);
  assert.ok(wrap("😀".repeat(50), 21).every((line) => line.isWellFormed()));
});
