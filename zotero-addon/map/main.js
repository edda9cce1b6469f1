/** Puts the page together. */
import { installMapName } from "./actions/maps.js";
import { addPaperActions } from "./actions/papers.js";
import { addRegionActions } from "./actions/regions.js";
import { browserHost } from "./browser/host.js";
import { install as addExplorer } from "./explore/index.js";
import { addExports } from "./export/images.js";
import { followHost } from "./follow-host.js";
import { Hand } from "./gestures/hand.js";
import { installItemDrop } from "./gestures/item-drop.js";
import { installKeyboard } from "./gestures/keyboard.js";
import { Pointer } from "./gestures/pointer.js";
import { installWheel } from "./gestures/wheel.js";
import { Page } from "./page.js";
import { addPanels } from "./panels/index.js";
import { installBanners } from "./ui/banners.js";
import { installContextMenu } from "./ui/context-menu.js";
import { installControls, installLegend } from "./ui/corners.js";
import { installCover } from "./ui/cover.js";
import { Dock } from "./ui/dock.js";
import { fill, h, part } from "./ui/dom.js";
import { HoverCard } from "./ui/hover-card.js";
import { clearing, followColourScheme } from "./ui/surface.js";
import { installToast } from "./ui/toast.js";
import { installToolbar } from "./ui/toolbar.js";
import { Stage } from "./view/stage.js";

/** @param {import("./host.js").Host} host */
function start(host) {
  const page = new Page(host);
  const stage = new Stage(
    page,
    part("map"),
    clearing,
    new URLSearchParams(location.hash.slice(1)).get("renderer"),
  );
  stage.element.setAttribute("aria-label", page.text("isle-map-canvas"));
  followColourScheme(stage);

  const hand = new Hand(stage);
  installKeyboard(hand, new Pointer(hand, new HoverCard(page)));
  for (const install of [
    installWheel,
    installItemDrop,
    installContextMenu,
    installLegend,
    installControls,
  ])
    install(stage);
  new Dock(page);
  for (const install of [
    installMapName,
    installToolbar,
    installToast,
    installCover,
    installBanners,
  ])
    install(page);

  // Menus list their entries in this order.
  addPaperActions(hand);
  addRegionActions(hand);
  addExplorer(page);
  addPanels(page);
  addExports(stage);
  page.addAction({
    on: "map",
    group: "help",
    label: "isle-map-help",
    run: () => page.openPanel("help", undefined, { focus: true }),
  });

  window.addEventListener("pagehide", followHost(page));
  // For tests and benchmarks, which cannot see into a canvas.
  Object.assign(window, { isle: { page, stage } });
}

try {
  start(/** @type {any} */ (window.frameElement)?.isleHost ?? (await browserHost()));
} catch (/** @type {any} */ error) {
  fill(part("cover"), h("p", { role: "alert" }, error.message)).hidden = false;
  throw error;
}
