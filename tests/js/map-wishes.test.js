import assert from "node:assert/strict";
import { test } from "node:test";

import { LIGHT } from "../../zotero-addon/map/view/theme.js";
import { topicWishes } from "../../zotero-addon/map/view/wishes.js";
import { region } from "./map-fixtures.js";

test("many new topics arrive over several frames, the chief ones first, and then stay", () => {
  const topic = (priority) => ({ text: `t${priority}`, x: 0.9, y: 0.1, level: 1, priority });
  const topics = () => Array.from({ length: 1000 }, (_, i) => topic(i));
  const scene = { labels: topics(), regions: [region("r")] };
  const screen = { left: 0, top: 0, right: 2000, bottom: 2000 };
  const look = { view: { scale: 2000, x: 0, y: 0 }, screen, span: 2000, theme: LIGHT };
  const frames = [];
  for (let again = true; again && frames.length < 50; ) {
    again = false;
    frames.push(topicWishes(scene, look, () => (again = true)));
  }
  assert.deepEqual(frames[0][0].lettering.lines, ["t999"]);
  assert.ok(frames[0].length < 500 && frames.length < 50);
  assert.equal(frames.at(-1).length, 1000);
  const fetchedAgain = { labels: topics(), regions: [region("r")] };
  assert.equal(topicWishes(fetchedAgain, look, assert.fail).length, 1000);
});
