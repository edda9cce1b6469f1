/** What can be done with a region. */
import { takeByKeyboard } from "../gestures/keyboard.js";
import { askName, askToChoose } from "../ui/dialogs.js";
import { swatch } from "../ui/widgets.js";
import { chooseCollection } from "./maps.js";
import { libraryActions } from "./papers.js";

/** @import { Action } from "../page.js" */

/** @param {import("../gestures/hand.js").Hand} hand */
export function addRegionActions(hand) {
  const { page } = hand;
  /** @type {Omit<Action, "on">[]} */
  const actions = [
    {
      label: "isle-map-rename",
      async run({ region }) {
        const name = await askName(page, page.text("isle-map-region-name"), {
          value: region?.name,
        });
        if (name) await page.change("rename-region", { region: region?.id, name });
      },
    },
    {
      label: "isle-map-merge",
      when: () => page.scene.regions.length > 1,
      async run({ region }) {
        const others = page.scene.regions.filter(({ id }) => id !== region?.id);
        const into = await askToChoose(
          page,
          page.text("isle-map-merge-into", { name: region?.name ?? "" }),
          others,
          swatch,
        );
        if (into && (await page.change("merge-regions", { region: region?.id, into: into.id })))
          page.pickRegion(into.id);
      },
    },
    {
      label: "isle-map-split",
      when: ({ keys }) => keys.length > 1,
      run: ({ region }) => page.change("split-region", { region: region?.id }),
    },
    { label: "isle-map-move", run: ({ keys, region }) => takeByKeyboard(hand, keys, region?.id) },
    { label: "isle-map-select-papers", run: ({ keys }) => page.pick(keys) },
  ];
  for (const action of [
    ...actions.map((one) => ({ ...one, group: "edit" })),
    ...libraryActions(page),
  ]) {
    page.addAction({ ...action, on: "region" });
  }
  page.addAction({
    on: "map",
    group: "arrange",
    label: "isle-map-region-from-collection",
    when: () => page.records.collectionNames.size > 0,
    async run() {
      const collection = await chooseCollection(page, page.text("isle-map-which-collection"));
      if (collection) await page.change("make-region", { collection: collection.key });
    },
  });
}
