/** How the map's canvas fits in with the document around it. */
import { DARK, LIGHT } from "../view/theme.js";
import { part, styled } from "./dom.js";

const SIDE = 36; // names reach past their islands

/**
 * The part of the map that no panel or banner covers.
 * @returns {import("../view/viewport.js").Box}
 */
export function clearing() {
  const [map, panel] = [part("map"), part("panel")];
  const box = { left: SIDE, top: 30, right: map.clientWidth - SIDE, bottom: map.clientHeight - 48 };
  if (panel.hidden) return box;
  const beside = panel.offsetLeft > map.clientWidth / 4;
  return beside
    ? { ...box, right: panel.offsetLeft - SIDE }
    : { ...box, bottom: panel.offsetTop - 12 };
}

/**
 * The styles take their colours from the map's theme.
 * @param {import("../view/stage.js").Stage} stage
 */
export function followColourScheme(stage) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const { water, land, ink, muted, accent, none, regions } = (stage.theme = dark.matches
      ? DARK
      : LIGHT);
    const colours = {
      water,
      land,
      ink,
      muted,
      accent,
      "region-none": none,
      ...Object.fromEntries(regions.map((colour, i) => [`region-${i}`, colour])),
    };
    styled(
      document.documentElement,
      Object.fromEntries(Object.entries(colours).map(([name, colour]) => [`--${name}`, colour])),
    );
    stage.page.emit("colouring");
  };
  dark.addEventListener("change", apply);
  apply();
}
