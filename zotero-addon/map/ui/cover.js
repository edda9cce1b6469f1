/** What stands in for the map until there is one: progress, or what is wrong. */
import { fill, h, part } from "./dom.js";
import { button, meter, note } from "./widgets.js";

/** @import { Page } from "../page.js" */

/** What is wrong, and the button that may put it right. @param {Page} page */
export function troubleOf(page) {
  const { problem, session } = page;
  if (problem?.message) {
    const { message, action, label } = problem;
    return {
      message,
      remedy:
        action && label
          ? button(label, () => page.attempt(() => page.host.fix?.(action)), "primary")
          : null,
    };
  }
  const message = session.status?.error?.message || session.failure;
  const retry = () => page.attempt(() => (session.failure ? session.load() : page.call("changed")));
  return message
    ? { message, remedy: button(page.text("isle-map-retry"), retry, "primary") }
    : null;
}

/** @param {Page} page */
export function installCover(page) {
  const cover = part("cover");
  page.on(["status", "changed", "problem"], () => {
    const { loaded, status, scene } = page.session;
    cover.hidden = loaded && scene.keys.length > 0;
    const trouble = troubleOf(page);
    if (cover.hidden) fill(cover);
    else if (trouble)
      fill(
        cover,
        h("h2", {}, page.text("isle-map-trouble")),
        h("p", { dir: "auto", role: "alert" }, trouble.message),
        trouble.remedy,
      );
    else if (loaded)
      fill(cover, h("h2", {}, page.text("isle-map-empty")), note(page.text("isle-map-empty-help")));
    else
      fill(
        cover,
        h("h2", {}, page.text("isle-map-phase", { phase: status?.phase ?? "starting" })),
        progress(page, status?.progress),
      );
  });
}

/** @param {Page} page @param {{done: number, total: number} | null | undefined} state */
function progress(page, state) {
  if (!state?.total) return h("span", { class: "meter waiting" }, h("span"));
  return [
    meter(state.done / state.total),
    note(page.text("isle-map-progress", { done: state.done, total: state.total })),
  ];
}
