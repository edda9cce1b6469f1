/** Topics and bridges. Nothing of them is on the map until its panel is opened. */
import { bridgePanel } from "./bridge.js";
import { regionEnd } from "./ends.js";
import { genericPanel } from "./generic.js";
import { straddlersPanel, topicPanel, treePanel } from "./topics.js";

/** @param {import("../page.js").Page} page */
export function install(page) {
  for (const panel of [treePanel, topicPanel, straddlersPanel, genericPanel, bridgePanel]) page.addPanel(panel(page));

  const group = "explore";
  page.addAction({ on: "map", group, label: "isle-explore-topics", run: () => page.openPanel("topics") });
  page.addAction({ on: "map", group, label: "isle-explore-find-bridge", run: () => page.openPanel("bridge", {}) });
  page.addAction({
    on: "region",
    group,
    label: "isle-explore-bridge-from",
    run: ({ region }) => page.openPanel("bridge", { source: region && regionEnd(page, region) }),
  });
  for (const [count, label] of ["isle-explore-bridge-from", "isle-explore-bridge-between"].entries()) {
    page.addAction({
      on: "papers",
      group,
      label,
      when: ({ keys }) => keys.length === count + 1,
      run: ({ keys: [source, target] }) => page.openPanel("bridge", { source, target }),
    });
  }
}
