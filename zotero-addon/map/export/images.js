/** Saves what is in view as a picture. */
import { nextTask } from "../ui/dom.js";
import { Layers } from "../view/layers.js";
import { cleared } from "../view/picture.js";
import { asSvg } from "./svg.js";

/** @import { Picture } from "../view/picture.js" */

const PRINT_DENSITY = 2;

/**
 * Each of these canvases can take tens of milliseconds to allocate, so each has a task of its own.
 * @param {Picture} shown
 * @returns {Promise<Blob>}
 */
async function asPng(shown) {
  const picture = { ...shown, density: PRINT_DENSITY };
  const [layers, sheet] = [new Layers("pixels"), document.createElement("canvas")];
  for (const step of [layers.prepare, layers.drawLand, layers.drawDots]) {
    await nextTask();
    step.call(layers, picture);
  }
  do await nextTask();
  while (!layers.drawTop(picture));
  await nextTask();
  const context = cleared(sheet, picture);
  context.resetTransform();
  context.fillStyle = picture.theme.water;
  context.fillRect(0, 0, sheet.width, sheet.height);
  for (const canvas of layers.canvases) {
    await nextTask();
    context.drawImage(canvas, 0, 0);
  }
  await nextTask();
  return new Promise((resolve) => sheet.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}

/** A name that every file system takes. @param {string} name */
export const fileName = (name) =>
  name
    .replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]+/gu, " ")
    .replace(/^[\s.]+/, "")
    .slice(0, 80)
    .trim() || "map";

/** @param {import("../view/stage.js").Stage} stage */
export function addExports(stage) {
  const { page } = stage;
  for (const [format, encode] of Object.entries({ png: asPng, svg: asSvg })) {
    const run = async () => {
      stage.point(null);
      const name = fileName(page.mapName || page.session.status?.name || "");
      const picture = stage.composer.compose();
      const { x, y, version } = picture.positions; // which a glide would change meanwhile
      await page.host.saveFile(
        `${name}.${format}`,
        await encode({ ...picture, positions: { x: x.slice(), y: y.slice(), version } }),
      );
    };
    page.addAction({ on: "map", group: "export", label: `isle-map-export-${format}`, run });
  }
}
