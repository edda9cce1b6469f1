/** What is written to Zotero: the service's questions, and the history. */
import { write } from "../actions/papers.js";
import { askToConfirm } from "../ui/dialogs.js";
import { h } from "../ui/dom.js";
import { button, buttons, longList, note } from "../ui/widgets.js";

/** @import { Page, Panel } from "../page.js" */

/** @param {Page} page @returns {Panel} */
export const questionsPanel = (page) => ({
  id: "questions",
  title: "isle-map-questions",
  render(_, shown) {
    const current = () => page.session.status?.questions ?? [];
    const questions = current();
    // A status comes with every step of progress, and most leave the questions as they were.
    page.on("status", () => JSON.stringify(current()) === JSON.stringify(questions) || page.refreshPanel(), shown);
    return h("div", {}, questions.length ? questions.map((/** @type {any} */ one) => question(page, one)) : note(page.text("isle-map-no-questions")));
  },
});

/** @param {Page} page @param {{id: string, text: string, details: string[], choices: {id: string, label: string}[]}} asked */
function question(page, { id, text, details, choices }) {
  const reply = (/** @type {string} */ choice) =>
    page.attempt(async () => {
      const status = await page.call("reply", { id, choice });
      if (!status.questions.length) page.closePanel();
    });
  return h(
    "section",
    { class: "question" },
    h("p", { dir: "auto" }, text),
    buttons(choices.map((choice, i) => button(choice.label, () => reply(choice.id), i ? "" : "primary"))),
    longList(page, details, (line) => note(line)),
  );
}

/** @param {Page} page @returns {Panel} */
export const historyPanel = (page) => ({
  id: "history",
  title: "isle-map-history",
  async render() {
    const { batches } = await page.call("history");
    return batches.length ? longList(page, batches, (one) => batch(page, one)) : note(page.text("isle-map-history-empty"));
  },
});

/** @param {Page} page @param {{id: number, time: string, summary: string, undone: boolean}} written */
function batch(page, { id, time, summary, undone }) {
  const undo = async () => {
    await write(page, "undo-batch", { id }, "isle-map-undo-batch-done");
    page.refreshPanel();
  };
  const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return h(
    "div",
    { class: "batch" },
    h("div", { class: "lines" }, h("span", { dir: "auto" }, summary), h("span", { class: "byline" }, when)),
    undone ? h("span", { class: "pill" }, page.text("isle-map-undone")) : button(page.text("isle-map-undo"), undo, "chip"),
  );
}

/** @param {Page} page */
export async function takeOver(page) {
  const { text } = page;
  if (!(await askToConfirm(page, text("isle-map-take-over-title"), text("isle-map-take-over-help"), text("isle-map-take-over-title")))) return;
  await page.call("take-over");
  page.say(text("isle-map-take-over-done"));
}
