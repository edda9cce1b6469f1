// A paper's region, and a small map of the islands with the paper on it.

import { regionOf, STATUS_NAMES, statusOf } from "../../map/model/scene.js";
import { DARK, LIGHT, regionColour } from "../../map/view/theme.js";
import { html } from "../dom.js";
import { text } from "../strings.js";
import { button, twoLines } from "./widgets.js";

/** @typedef {import("../../map/model/scene.js").Scene} Scene */

const MARGIN = 0.06;
const DOT = 0.028; // of the picture's height

/**
 * @param {import("./paper-view.js").PaperView} view
 * @param {Scene | undefined} scene
 */
export function place(view, scene) {
  const { doc, item } = view;
  const open = (/** @type {string} */ className, /** @type {(Node | string)[]} */ ...content) =>
    button(doc, className, text("isle-show-on-map"), () => view.showOnMap(), ...content);
  if (!scene?.row.has(item.key)) {
    const why = text(scene ? "isle-not-on-map" : "isle-no-map");
    return [open("isle-entry", ...twoLines(doc, why, text("isle-open-map")))];
  }
  const name = regionOf(scene, item.key)?.name ?? text("isle-open-water");
  const status = text(`isle-status-${STATUS_NAMES[statusOf(scene, item.key) ?? 0]}`);
  const caption = html(doc, "span", { className: "isle-caption" }, ...twoLines(doc, name, status));
  return [open("isle-place", miniMap(doc, scene, item.key), caption)];
}

/**
 * @param {Document} doc
 * @param {Scene} scene
 * @param {string} key
 */
function miniMap(doc, scene, key) {
  const svg = (/** @type {string} */ name, /** @type {object} */ attributes) => {
    const element = doc.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [each, value] of Object.entries(attributes)) element.setAttribute(each, value);
    return element;
  };
  const row = Number(scene.row.get(key));
  const [x, y] = [scene.x[row], scene.y[row]];
  const box = frame(scene, x, y);
  const map = svg("svg", { viewBox: box.join(" "), "aria-hidden": true });
  for (const [index, { outline, colour }] of scene.regions.entries()) {
    const island = svg("path", {
      d: outline.map((ring) => `M${ring.join(" ")}Z`).join(""),
      class: index === scene.region[row] ? "isle-island isle-own" : "isle-island",
    });
    island.style.setProperty("--light", regionColour(LIGHT, colour));
    island.style.setProperty("--dark", regionColour(DARK, colour));
    map.append(island);
  }
  const r = DOT * Math.max(box[2] / 2, box[3]);
  map.append(svg("circle", { cx: x, cy: y, r, class: "isle-dot" }));
  return map;
}

/**
 * Left, top, width and height of a box around the islands and the paper.
 *
 * @param {Scene} scene
 * @param {number} x
 * @param {number} y
 */
function frame({ regions }, x, y) {
  const [low, high] = [
    [x, y],
    [x, y],
  ];
  for (const ring of regions.flatMap(({ outline }) => outline)) {
    ring.forEach((value, index) => {
      low[index % 2] = Math.min(low[index % 2], value);
      high[index % 2] = Math.max(high[index % 2], value);
    });
  }
  const [width, height] = [high[0] - low[0], high[1] - low[1]];
  const margin = MARGIN * Math.max(width, height) || 1;
  return [low[0] - margin, low[1] - margin, width + 2 * margin, height + 2 * margin];
}
