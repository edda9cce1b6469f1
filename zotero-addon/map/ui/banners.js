/**
 * One line over the map for what most needs the user, and a quiet one for work in the background.
 */
import { previewRearrange } from "../actions/rearrange.js";
import { troubleOf } from "./cover.js";
import { fill, h, part } from "./dom.js";
import { button, iconButton, meter } from "./widgets.js";

/** @import { Page } from "../page.js" */
/** @import { Child } from "./dom.js" */
/**
 * @typedef {{name?: string, text: string, actions?: Child[], warning?: boolean}} Banner One with a
 *   name can be put away.
 */

/**
 * Most urgent first.
 * @param {Page} page
 * @returns {(Banner | false | null)[]}
 */
function candidates(page) {
  const { text } = page;
  const { scene, status } = page.session;
  const trouble = troubleOf(page);
  const [question] = page.shownPanel === "questions" ? [] : (status?.questions ?? []);
  const start = (/** @type {string} */ by) => () => page.change("start", { by });
  const review = () => page.openPanel("questions", undefined, { focus: true });
  return [
    page.preview && {
      text: previewText(page, page.preview),
      actions: [
        button(text("isle-map-cancel"), () => page.showPreview(null)),
        button(text("isle-map-keep"), () => page.change("rearrange-keep"), "primary"),
      ],
    },
    trouble && {
      name: trouble.message,
      text: trouble.message,
      actions: [trouble.remedy],
      warning: true,
    },
    !scene.started && {
      text: text("isle-map-start"),
      actions: [
        button(text("isle-map-start-topic"), start("topic"), "primary"),
        page.records.collectionNames.size > 0 &&
          button(text("isle-map-start-collections"), start("collections")),
      ],
    },
    question && {
      name: `question ${question.id}`,
      text: text("isle-map-question", { kind: question.kind }),
      actions: [button(text("isle-map-review"), review, "primary")],
    },
    scene.offerRearrange && {
      name: "rearrange",
      text: text("isle-map-rearrange-offer"),
      actions: [button(text("isle-map-rearrange-preview"), () => previewRearrange(page))],
    },
  ];
}

/** @param {Page} page @param {NonNullable<Page["preview"]>} preview */
function previewText({ text, session }, { moved = 0, regions }) {
  const [before, after] = [session.scene.regions.length, regions.length];
  const moves = text("isle-map-preview", { moved });
  return before === after
    ? moves
    : `${moves} ${text("isle-map-preview-regions", { before, after })}`;
}

/** @param {Page} page */
export function installBanners(page) {
  const [banner, hint, activity] = [part("banner"), part("hint"), part("activity")];
  const putAway = new Set();
  let shown = "";
  /** @param {string | undefined} name */
  function close(name) {
    putAway.add(name);
    update();
    part("map").focus();
  }
  fill(
    hint,
    h("span", {}, page.text("isle-map-hint")),
    iconButton("close", page.text("isle-map-close"), () => close("hint")),
  );

  function update() {
    const { scene, status } = page.session;
    const next =
      scene.keys.length > 0 && candidates(page).find((one) => one && !putAway.has(one.name));
    const look = next ? `${next.text} ${next.actions?.filter(Boolean).length}` : "";
    // Rebuilding it for every status would take the button from under the pointer.
    if (look !== shown) {
      shown = look;
      banner.hidden = !next;
      banner.classList.toggle("warning", Boolean(next && next.warning));
      if (!next) fill(banner);
      else
        fill(
          banner,
          h("span", { dir: "auto" }, next.text),
          h(
            "div",
            { class: "buttons" },
            next.actions,
            next.name && button(page.text("isle-map-later"), () => close(next.name)),
          ),
        );
    }
    if (scene.touched && scene.undo !== "start") putAway.add("hint");
    hint.hidden = putAway.has("hint") || scene.keys.length < 2 || Boolean(page.preview);
    const work = {
      "isle-map-phase": status?.progress,
      "isle-map-tagging": status?.writing,
      "isle-map-vectors": status?.vectors,
    };
    const [id, progress] = Object.entries(work).find(([, state]) => state?.total) ?? [];
    activity.hidden = !id || !scene.keys.length;
    if (id)
      fill(activity, page.text(id, { phase: status.phase }), meter(progress.done / progress.total));
  }
  page.on(["status", "changed", "records", "problem", "preview", "tool"], update);
}
