/** Zooming and panning by wheel, trackpad and two fingers. */
import { clamp } from "../view/viewport.js";

/** @import { Stage } from "../view/stage.js" */
/** @import { Point } from "../view/viewport.js" */

const PAUSE_MS = 250; // ends a swipe

/** @param {Stage} stage */
export function installWheel(stage) {
  let [swiping, lastAt] = [false, -Infinity];
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    event.preventDefault();
    const unit = [1, 30, 300][event.deltaMode];
    const [dx, dy] = [event.deltaX * unit, event.deltaY * unit];
    // A swipe that sets off sideways can only be a trackpad's, and pans for as long as it lasts.
    if (event.timeStamp - lastAt > PAUSE_MS) swiping = Math.abs(dx) > Math.abs(dy);
    lastAt = event.timeStamp;
    if (!event.ctrlKey && (swiping || event.shiftKey)) return stage.camera.pan(-dx, -dy);
    const notch = Math.abs(dy) >= 50; // a mouse's wheel jumps, so its zoom is eased
    const rate = event.ctrlKey && !notch ? 0.012 : 0.003; // a pinch arrives as a wheel with Ctrl
    stage.camera.zoom(Math.exp(clamp(-dy * rate, -0.33, 0.33)), stage.pointOf(event), notch);
  };
  stage.element.addEventListener("wheel", onWheel, { passive: false });
  installPinch(stage);
}

/** @param {Stage} stage */
function installPinch(stage) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  const grip = () => {
    const [a, b] = fingers.values();
    return {
      x: (a.x + b.x) / 2,
      y: (a.y + b.y) / 2,
      spread: Math.hypot(a.x - b.x, a.y - b.y) || 1,
    };
  };
  stage.element.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "touch") fingers.set(event.pointerId, stage.pointOf(event));
  });
  stage.element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = fingers.size === 2 && grip();
    fingers.set(event.pointerId, stage.pointOf(event));
    if (!before) return;
    const now = grip();
    stage.camera.pan(now.x - before.x, now.y - before.y);
    stage.camera.zoom(now.spread / before.spread, now, false);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    stage.element.addEventListener(end, (event) => fingers.delete(event.pointerId));
  }
}
