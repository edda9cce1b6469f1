/** The line that says what a change did. */

/** @import { Scene } from "./scene.js" */

/**
 * @param {string} command
 * @param {any} body
 * @param {{moved?: number, queued?: boolean}} answer
 * @param {Scene} before
 * @param {import("../host.js").Host["text"]} text
 */
export function report(command, body, { moved = 0, queued }, before, text) {
  if (command === "start") return ""; // the hint has the floor
  if (command === "undo" || command === "redo") {
    const action = before[command];
    return text(`isle-map-${command}-done`, {
      action: action ? text("isle-map-action", { action }) : "none",
    });
  }
  const count = body?.keys?.length ?? Object.keys(body?.placements ?? { one: 1 }).length;
  const done = text(`isle-map-${command === "answer" ? "place" : command}-done`, { count });
  if (queued) return `${done} ${text("isle-map-queued")}`;
  const movesOthers = ["place", "answer", "release"].includes(command);
  return movesOthers || (moved && command === "make-region")
    ? `${done} ${text("isle-map-followed", { moved })}`
    : done;
}
