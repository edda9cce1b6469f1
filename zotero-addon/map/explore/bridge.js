/** How the library connects two papers, regions or terms. */
import { askName, askToChoose } from "../ui/dialogs.js";
import { fill, h } from "../ui/dom.js";
import { button, buttons, note, paperList } from "../ui/widgets.js";
import { endField, endName } from "./ends.js";
import { routeDrawing } from "./route.js";
import { stepList } from "./steps.js";

/** @import { Page, Panel } from "../page.js" */
/** @import { Wanted } from "./ends.js" */
/** @import { Bridge } from "./route.js" */
/** @typedef {{source?: Wanted, target?: Wanted, via?: Wanted, detail?: number, favour?: string}} Request */

const [COARSEST, USUAL, FINEST] = [1, 3, 5];
const FAVOURS = ["phrases", "tags", "authors"];

/** @param {Page} page @returns {Panel} */
export const bridgePanel = (page) => ({
  id: "bridge",
  title: "isle-explore-bridge",
  /** @param {Request} request Changed in place, so that the way back finds the same bridge. */
  async render(request = {}, shown) {
    const result = h("div", { class: "bridge", "aria-live": "polite" });
    let latest = 0;

    /** @param {Request} [change] */
    async function search(change) {
      const asked = { ...Object.assign(request, change) };
      const turn = ++latest;
      if (!asked.source || !asked.target) return void fill(result, note(page.text("isle-explore-bridge-hint")));
      result.setAttribute("aria-busy", "true");
      const answer = await page.call("bridge", asked).catch((/** @type {Error} */ error) => error);
      if (turn !== latest || shown.aborted) return;
      const focused = result.contains(document.activeElement) && document.activeElement?.id;
      result.removeAttribute("aria-busy");
      overlay(page, "message" in answer ? null : answer, shown);
      fill(result, "message" in answer ? h("p", { role: "alert", dir: "auto" }, answer.message) : found(page, answer, asked, search));
      if (focused) document.getElementById(focused)?.focus();
    }

    const submit = () => search({ via: undefined });
    const ends = [endField(page, "source", request, submit), endField(page, "target", request, submit)];
    await search();
    return h("div", {}, ends, buttons(button(page.text("isle-explore-connect"), submit, "primary")), result);
  },
});

/** @param {Page} page @param {Bridge | null} bridge @param {AbortSignal} shown */
function overlay(page, bridge, shown) {
  const drawing = bridge && routeDrawing(page.scene, bridge);
  page.draw("bridge", drawing, shown);
  page.highlight("bridge", bridge && [bridge.source, ...bridge.steps, bridge.target].flatMap(({ keys }) => keys), shown);
  if (drawing) page.reveal(drawing.marks.map(({ at }) => at));
}

/** @param {Page} page @param {Bridge} bridge @param {Request} asked @param {(change: Request) => unknown} search */
function found(page, bridge, asked, search) {
  /** @param {string} id @param {() => unknown} run @param {Record<string, string>} [more] */
  const chip = (id, run, more = {}) => {
    const element = button(page.text(`isle-explore-${id}`, { name: endName(page, asked.via) }), run, "chip");
    for (const [name, value] of Object.entries({ id: `bridge-${id}`, ...more })) element.setAttribute(name, value);
    return element;
  };
  const leaveVia = Boolean(asked.via) && chip("not-via", () => search({ via: undefined }));
  if (!bridge.connected) return [h("p", { role: "alert" }, page.text("isle-explore-unconnected")), buttons(leaveVia)];

  const detail = asked.detail ?? USUAL;
  const chooseVia = async () => {
    const regions = page.scene.regions.filter(({ name }) => !bridge.detours.some((detour) => detour.name === name));
    const options = [...bridge.detours.map((via) => ({ name: via.name, via })), ...regions.map(({ name }) => ({ name, via: name }))];
    const chosen = await askToChoose(page, page.text("isle-explore-choose-via"), /** @type {{name: string, via: Wanted}[]} */ (options));
    if (chosen) await search({ via: chosen.via });
  };
  /** @param {"collection" | "note"} kind */
  const save = async (kind) => {
    const name = kind === "note" ? bridge.title : await askName(page, page.text("isle-explore-collection-name"), { value: bridge.title });
    if (name && (await page.attempt(() => page.call("save-bridge", { ...asked, kind, name })))) {
      page.say(page.text(`isle-explore-saved-${kind}`, { name }));
    }
  };
  return [
    buttons(
      chip("coarser", () => search({ detail: detail - 1 }), detail === COARSEST ? { disabled: "" } : {}),
      chip("finer", () => search({ detail: detail + 1 }), detail === FINEST ? { disabled: "" } : {}),
      leaveVia || chip("via", chooseVia),
    ),
    buttons(
      h("span", { class: "muted" }, page.text("isle-explore-favour")),
      FAVOURS.map((favour) => {
        const pressed = asked.favour === favour;
        return chip(favour, () => search({ favour: pressed ? undefined : favour }), { "aria-pressed": `${pressed}` });
      }),
    ),
    bridge.tenuous && note(page.text("isle-explore-tenuous")),
    stepList(page, bridge.steps),
    h("details", {}, h("summary", {}, page.text("isle-explore-path")), paperList(page, bridge.path)),
    buttons(
      button(page.text("isle-explore-save-collection"), () => save("collection")),
      button(page.text("isle-explore-save-note"), () => save("note")),
    ),
  ];
}
