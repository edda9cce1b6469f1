/** What a press on the map becomes once the pointer moves. */
import { rowsInLasso } from "../view/picking.js";
import { toMap } from "../view/viewport.js";

/** @import { Stage } from "../view/stage.js" */
/** @import { Point } from "../view/viewport.js" */
/** @import { Hand } from "./hand.js" */
/**
 * @typedef {{cursor: string, move: (to: Point) => void, end?: () => void, cancel?: () => void}}
 *   Drag
 */

const LASSO_STEP = 5; // pixels

/** @param {Stage} stage @param {Point} from @returns {Drag} */
export function panning(stage, from) {
  return {
    cursor: "grabbing",
    move(to) {
      stage.camera.pan(to.x - from.x, to.y - from.y);
      from = to;
    },
  };
}

/**
 * Of what the hand already holds.
 * @param {Hand} hand
 * @param {Point} from
 * @returns {Drag}
 */
export function carrying(hand, from) {
  const { camera } = hand.stage;
  const start = toMap(camera.view, from);
  return {
    cursor: "grabbing",
    move(to) {
      const { x, y } = toMap(camera.view, to);
      hand.moveTo(x - start.x, y - start.y);
    },
    end: () => hand.drop(),
    cancel: () => hand.cancel(),
  };
}

/**
 * @param {Stage} stage
 * @param {Point} from
 * @param {(keys: string[]) => void} caught
 * @returns {Drag}
 */
export function lassoing(stage, from, caught) {
  const loop = (stage.loop = [toMap(stage.camera.view, from)]);
  const cancel = () => {
    stage.loop = null;
    stage.redraw();
  };
  return {
    cursor: "crosshair",
    move(to) {
      if (Math.hypot(to.x - from.x, to.y - from.y) < LASSO_STEP) return;
      loop.push(toMap(stage.camera.view, (from = to)));
      stage.redraw();
    },
    end() {
      cancel();
      const { lit } = stage.composer;
      caught(
        rowsInLasso(stage.motion, loop)
          .filter((row) => !lit || lit[row])
          .map((row) => stage.page.scene.keys[row]),
      );
    },
    cancel,
  };
}
