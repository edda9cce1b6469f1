/** What can be done with selected papers. */
import { takeByKeyboard } from "../gestures/keyboard.js";
import { PLACED, statusOf } from "../model/scene.js";
import { askName, askToChoose } from "../ui/dialogs.js";
import { swatch } from "../ui/widgets.js";

/** @import { Action, Page, Target } from "../page.js" */

/** @param {Page} page @param {string} key */
export async function moveToRegion(page, key) {
  const region = await askToChoose(
    page,
    page.text("isle-map-which-region"),
    page.scene.regions,
    swatch,
  );
  if (region) await page.change("answer", { key, region: region.id });
}

/** @param {Page} page @param {string[]} keys */
export async function makeRegion(page, keys) {
  const name = await askName(page, page.text("isle-map-region-name"), {
    placeholder: page.text("isle-map-region-name-auto"),
  });
  if (name !== undefined) await page.change("make-region", { keys, name: name || undefined });
}

/**
 * @param {Page} page
 * @param {string} command
 * @param {object} body
 * @param {string} done A message id.
 */
export async function write(page, command, body, done) {
  page.say(page.text("isle-map-writing"), { busy: true });
  const answer = await page.attempt(() => page.call(command, body));
  if (answer) page.say(page.text(done, { count: answer.written }));
}

/**
 * Those that make sense for a region's papers as well.
 * @param {Page} page
 * @returns {Omit<Action, "on">[]}
 */
export function libraryActions(page) {
  const writable = () => page.session.status?.writable;
  return [
    {
      label: "isle-map-show-in-library",
      when: () => Boolean(page.host.showInLibrary),
      run: (/** @type {Target} */ { keys }) =>
        page.host.showInLibrary?.(keys, page.session.library),
    },
    {
      label: "isle-map-tag",
      when: () => Boolean(writable()),
      async run(/** @type {Target} */ { keys }) {
        const tag = await askName(page, page.text("isle-map-tag-name", { count: keys.length }));
        if (tag) await write(page, "tag-papers", { keys, tag }, "isle-map-tag-done");
      },
    },
    {
      label: "isle-map-make-collection",
      when: () => Boolean(writable()),
      async run(/** @type {Target} */ { keys, region }) {
        const name = await askName(page, page.text("isle-map-collection-name"), {
          value: region?.name,
        });
        if (name)
          await write(page, "make-collection", { keys, name }, "isle-map-make-collection-done");
      },
    },
  ].map((action) => ({ ...action, group: "library" }));
}

/** @param {import("../gestures/hand.js").Hand} hand */
export function addPaperActions(hand) {
  const { page } = hand;
  const one = (/** @type {Target} */ { keys }) => keys.length === 1;
  const placed = (/** @type {string[]} */ keys) =>
    keys.filter((key) => statusOf(page.scene, key) === PLACED);
  /** @type {Omit<Action, "on">[]} */
  const actions = [
    {
      label: "isle-map-open",
      group: "read",
      when: one,
      run: ({ keys }) => page.openPaper(keys[0]),
    },
    {
      label: "isle-map-why",
      group: "read",
      when: (target) => one(target) && page.shownPanel !== "paper",
      run: ({ keys }) => page.openPanel("paper", keys[0], { back: true, focus: true }),
    },
    {
      label: "isle-map-move-to-region",
      group: "place",
      when: one,
      run: ({ keys }) => moveToRegion(page, keys[0]),
    },
    { label: "isle-map-make-region", group: "place", run: ({ keys }) => makeRegion(page, keys) },
    { label: "isle-map-move", group: "place", run: ({ keys }) => takeByKeyboard(hand, keys) },
    {
      label: "isle-map-release",
      group: "place",
      when: ({ keys }) => placed(keys).length > 0,
      run: ({ keys }) => page.change("release", { keys: placed(keys) }),
    },
    {
      label: "isle-map-leave-off",
      group: "place",
      run: async ({ keys }) => (await page.change("leave-off", { keys })) && page.pick([]),
    },
    ...libraryActions(page),
  ];
  for (const action of actions) page.addAction({ ...action, on: "papers" });
}
