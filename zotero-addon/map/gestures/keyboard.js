import { byline } from "../model/records.js";
import { regionOf } from "../model/scene.js";
import { part } from "../ui/dom.js";
import { titleOf } from "../ui/widgets.js";
import { nearest, nextTowards } from "../view/picking.js";
import { centreOf, toMap } from "../view/viewport.js";

/** @import { Point } from "../view/viewport.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Pointer } from "./pointer.js" */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const [PAN_STEP, CARRY_STEP, ZOOM_STEP] = [90, 16, 1.6];

/** @param {Hand} hand @param {Pointer} pointer */
export function installKeyboard(hand, pointer) {
  const { page, stage } = hand;
  const search = () => part("search").focus();
  /** @type {Record<string, () => unknown>} Wherever the focus is, but for a text field. */
  const anywhere = {
    "+": () => stage.camera.zoom(ZOOM_STEP),
    "=": () => stage.camera.zoom(ZOOM_STEP),
    "-": () => stage.camera.zoom(1 / ZOOM_STEP),
    0: () => stage.camera.goHome(true),
    "/": search,
    "?": () => page.openPanel("help", undefined, { focus: true }),
    t: () => page.openPanel("teach", undefined, { focus: true }),
    i: () => page.openPanel("inbox", undefined, { focus: true }),
    l: () => page.openPanel("list", undefined, { focus: true }),
    m: () => takeByKeyboard(hand, page.selection),
    "ctrl+f": search,
    "ctrl+z": () => page.change("undo"),
    "ctrl+shift+z": () => page.change("redo"),
    "ctrl+y": () => page.change("redo"),
    Escape: () => pointer.cancel() || escape(hand),
  };

  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (
      event.defaultPrevented ||
      event.altKey ||
      target.closest?.("input:not([type=checkbox]), dialog, [role=menu]")
    )
      return;
    const control = event.ctrlKey || event.metaKey;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const name = control ? `ctrl+${event.shiftKey ? "shift+" : ""}${key}` : key;
    const onMap = target === stage.element || target === document.body;
    const run = anywhere[name] ?? (onMap ? mapKey(hand, name, event.shiftKey) : undefined);
    if (!run || !page.session.loaded) return;
    event.preventDefault();
    run();
  });
  stage.element.addEventListener("blur", () => hand.cancel());
}

/** @param {Hand} hand @param {string[]} keys @param {string} [island] */
export function takeByKeyboard(hand, keys, island) {
  hand.stage.element.focus();
  hand.take(keys, island);
  if (hand.load) hand.page.say(hand.page.text("isle-map-carrying"));
}

/** Backs out of one thing at a time. @param {Hand} hand */
function escape(hand) {
  const { page } = hand;
  if (hand.load) hand.cancel();
  else if (page.lassoing) page.useLasso(false);
  else if (page.preview) page.showPreview(null);
  else if (!part("panel").hidden) page.closePanel();
  else page.pick([]);
}

/**
 * @param {Hand} hand
 * @param {string} name
 * @param {boolean} shift
 * @returns {(() => unknown) | undefined}
 */
function mapKey(hand, name, shift) {
  const { page, stage } = hand;
  const [arrow, only] = [
    ARROWS[name],
    page.selection.length === 1 && stage.locate(page.selection[0]),
  ];
  if (arrow && hand.load) return () => carry(hand, arrow, shift ? 5 * CARRY_STEP : CARRY_STEP);
  if (arrow && only && !shift) return () => step(hand, nextTowards(page.scene, only, arrow));
  if (arrow) return () => stage.camera.pan(-arrow.x * PAN_STEP, -arrow.y * PAN_STEP, true);
  if (name === "Enter" && hand.load) return () => hand.drop();
  if (name === "Enter" && only) return () => page.openPaper(page.selection[0]);
  if (name === "Enter" || name === " ")
    return () =>
      step(
        hand,
        nearest(
          page.scene,
          toMap(stage.camera.target, centreOf(stage.camera.clearing())),
          Infinity,
        ),
      );
  if (name === "ctrl+a")
    return () => page.pick(page.scene.keys.filter((_, row) => stage.composer.lit?.[row] ?? true));
  return undefined;
}

/** @param {Hand} hand @param {Point} direction @param {number} pixels */
function carry(hand, direction, pixels) {
  const { camera } = hand.stage;
  const bounds = hand.load && hand.stage.boundsOf(hand.load.keys);
  if (!hand.load || !bounds) return;
  const [dx, dy] = [
    hand.load.dx + (direction.x * pixels) / camera.target.scale,
    hand.load.dy + (direction.y * pixels) / camera.target.scale,
  ];
  hand.moveTo(dx, dy);
  const { x, y } = centreOf(bounds);
  camera.keepInSight({ left: x + dx, right: x + dx, top: y + dy, bottom: y + dy });
}

/**
 * Selects a row, and speaks it.
 * @param {Hand} hand
 * @param {number} row
 */
function step({ page, stage }, row) {
  const key = page.scene.keys[row];
  const bounds = key && stage.boundsOf([key]);
  if (!bounds) return;
  page.pick([key]);
  stage.camera.keepInSight(bounds);
  const record = page.records.get(key);
  part("spoken").textContent = [
    titleOf(page, record),
    record && byline(record),
    regionOf(page.scene, key)?.name,
  ]
    .filter(Boolean)
    .join(". ");
}
