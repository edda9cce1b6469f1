import assert from "node:assert/strict";
import { test } from "node:test";

import { Views } from "../../zotero-addon/shell/views.js";

const paper = (key, library = "user") => ({ library, key });

function recording() {
  const recorded = [];
  return [new Views((library, view) => recorded.push({ library, ...view })), recorded];
}

test("a view lasts until something else is in front", () => {
  const [views, recorded] = recording();
  views.turnTo(paper("A"), 100);
  views.turnTo(paper("A"), 110);
  views.turnTo(paper("A", "group:1"), 130);
  views.turnTo(undefined, 135);
  views.turnTo(undefined, 500);
  assert.deepEqual(recorded, [
    { library: "user", key: "A", start: 100, seconds: 30, edited: false },
    { library: "group:1", key: "A", start: 130, seconds: 5, edited: false },
  ]);
});

test("a tab passed on the way counts only if it was edited", () => {
  const [views, recorded] = recording();
  views.turnTo(paper("A"), 0);
  views.markEdited("B");
  views.turnTo(paper("B"), 1);
  views.markEdited("B");
  views.turnTo(undefined, 2);
  assert.deepEqual(
    recorded.map(({ key, edited }) => [key, edited]),
    [["B", true]],
  );
});

test("a clock that jumps back makes no negative time", () => {
  const [views, recorded] = recording();
  views.turnTo(paper("A"), 100);
  views.markEdited("A");
  views.turnTo(undefined, 40);
  assert.equal(recorded[0].seconds, 0);
});
