/** The line that says what a change did. */

/** @import { Scene } from "./scene.js" */

/**
 * @param {string} command @param {any} body @param {{moved?: number}} answer
 * @param {Scene} before @param {import("../host.js").Host["text"]} text
 */
export function report(command, body, { moved = 0 }, before, text) {
  if (command === "undo" || command === "redo") {
    const action = before[command];
    return text(`isle-map-${command}-done`, { action: action ? text("isle-map-action", { action }) : "none" });
  }
  const count = body?.keys?.length ?? Object.keys(body?.placements ?? { one: 1 }).length;
  const done = text(`isle-map-${command === "answer" ? "place" : command}-done`, { count });
  const movesOthers = ["place", "answer", "release"].includes(command);
  return movesOthers || (moved && command === "make-region") ? `${done} ${text("isle-map-followed", { moved })}` : done;
}
