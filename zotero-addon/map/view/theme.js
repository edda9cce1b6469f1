/**
 * The map's colours, as #rrggbb. The ten for regions stay apart under each kind of colour
 * blindness, which a test checks, and the ramp runs from light to dark.
 */

import { recent } from "../model/memo.js";

export const LIGHT = {
  water: "#e6edf4",
  shallows: "#f4f8fb",
  land: "#ffffff",
  ink: "#1d232b",
  muted: "#5d6773",
  none: "#a3acb7",
  accent: "#2f5fd0",
  regions: [
    "#4682db",
    "#df822b",
    "#35ad91",
    "#d44e5e",
    "#7f4fba",
    "#d3b224",
    "#4abbe7",
    "#864a26",
    "#f28cc0",
    "#5b7f1e",
  ],
  ramp: ["#e3c02c", "#9cc24a", "#55b56c", "#25a187", "#25868e", "#31688e", "#3f4788", "#46206f"],
};

/** @typedef {typeof LIGHT} Theme */

/** @type {Theme} */
export const DARK = {
  water: "#0f141b",
  shallows: "#18202a",
  land: "#1c2129",
  ink: "#eef1f5",
  muted: "#a0a9b5",
  none: "#69727e",
  accent: "#8fb2ff",
  regions: [
    "#4c88dd",
    "#ff9c4a",
    "#2ab499",
    "#fb6d79",
    "#b393fc",
    "#eed262",
    "#8de2ff",
    "#a26d4e",
    "#eea6cd",
    "#7a9a20",
  ],
  ramp: ["#6a4aa8", "#5468b3", "#3b86ae", "#29a0a0", "#35b98a", "#6fce68", "#b5de42", "#fde74a"],
};

/** Red, green and blue from 0 to 255. @param {string} colour */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

const mixtures = recent(200);

/** @param {string} from @param {string} to @param {number} share Of `to`. */
export const mix = (from, to, share) =>
  mixtures(from + to + share, () => {
    const target = channels(to);
    const mixed = channels(from).map((value, i) => Math.round(value + (target[i] - value) * share));
    return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
  });

/** @param {Theme} theme @param {number} colour A region's. */
export const regionColour = (theme, colour) => theme.regions[colour % theme.regions.length];

/**
 * Land is not tinted when the dots' colours mean something else.
 * @param {{colour: number} | undefined} region
 * @param {{theme: Theme, tinted: boolean}} look
 */
export function landColours(region, { theme, tinted }) {
  const hue = tinted && region ? regionColour(theme, region.colour) : undefined;
  return {
    ground: hue ? mix(theme.land, hue, 0.11) : theme.land,
    coast: mix(theme.land, hue ?? theme.none, 0.6),
  };
}
