import { svg } from "./dom.js";

/** Strokes on a 16 by 16 grid. */
const ICONS = {
  back: "M10 3 5 8l5 5",
  check: "m3.5 8.5 3 3 6-7",
  close: "m4 4 8 8M12 4l-8 8",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  inbox: "M2 9l2-6h8l2 6v4H2zM2 9h3.5l1 2h3l1-2H14",
  lasso:
    "M4.5 9.7C3 9 2 7.9 2 6.5 2 4.3 4.7 2.5 8 2.5s6 1.8 6 4-2.7 4-6 4h-.8M7 10.5a1.3 1.3 0 1 1-2.6 0 1.3 1.3 0 0 1 2.6 0zM5.7 12c0 1-.7 1.8-1.7 2",
  list: "M6 4h7.5M6 8h7.5M6 12h7.5M2.5 4H3M2.5 8H3M2.5 12H3",
  minus: "M3.5 8h9",
  more: "M2.6 8a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0M7.4 8a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0M12.2 8a.6.6 0 1 0 1.2 0 .6.6 0 1 0-1.2 0",
  plus: "M3.5 8h9M8 3.5v9",
  rearrange:
    "M2 4.5h2c4 0 3.5 7 7.5 7H14M2 11.5h2c4 0 3.5-7 7.5-7H14M12 2.5l2 2-2 2M12 9.5l2 2-2 2",
  redo: "m10.5 3 3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.3 10.3l3.2 3.2",
  teach:
    "M8 14s4.5-4 4.5-7.5a4.5 4.5 0 0 0-9 0C3.5 10 8 14 8 14zM9.5 6.5a1.5 1.5 0 1 1-3 0 1.5 1.5 0 0 1 3 0z",
  undo: "m5.5 3-3 3 3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
