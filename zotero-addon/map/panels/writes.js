/** What is written to Zotero: the service's questions, the history, and which computer writes. */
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
    page.on(
      "status",
      () => JSON.stringify(current()) === JSON.stringify(questions) || page.refreshPanel(),
      shown,
    );
    return h(
      "div",
      {},
      questions.length
        ? questions.map((/** @type {any} */ one) => question(page, one))
        : note(page.text("isle-map-no-questions")),
    );
  },
});

/**
 * @param {Page} page
 * @param {{id: string, text: string, details: string[], choices: {id: string, label: string}[]}}
 *   asked
 */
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
    buttons(
      choices.map((choice, i) => button(choice.label, () => reply(choice.id), i ? "" : "primary")),
    ),
    longList(page, details, (line) => note(line)),
  );
}

/** @param {Page} page @returns {Panel} */
export const historyPanel = (page) => ({
  id: "history",
  title: "isle-map-history",
  async render() {
    const { batches } = await page.call("history");
    return batches.length
      ? longList(page, batches, (one) => batch(page, one))
      : note(page.text("isle-map-history-empty"));
  },
});

/**
 * @param {Page} page
 * @param {{id: number, time: string, summary: string, undone: boolean}} written
 */
function batch(page, { id, time, summary, undone }) {
  const undo = async () => {
    await write(page, "undo-batch", { id }, "isle-map-undo-batch-done");
    page.refreshPanel();
  };
  return h(
    "div",
    { class: "batch" },
    lines(summary, when(time)),
    undone
      ? h("span", { class: "pill" }, page.text("isle-map-undone"))
      : button(page.text("isle-map-undo"), undo, "chip"),
  );
}

/** @param {Page} page @returns {Panel} */
export const computersPanel = (page) => ({
  id: "computers",
  title: "isle-map-computers",
  async render() {
    /**
     * @type {{computers: {id: string, name: string, this: boolean, tags: boolean, written:
     *   string}[]}}
     */
    const { computers } = await page.call("computers");
    const { text } = page;
    /** @param {string} command @param {object} body @param {string} name */
    const confirmed = (command, body, name) => async () => {
      const title = text(`isle-map-${command}-title`, { name });
      if (!(await askToConfirm(page, title, text(`isle-map-${command}-help`), text("isle-map-ok"))))
        return;
      if (await page.attempt(() => page.call(command, body)))
        page.say(text(`isle-map-${command}-done`));
      page.refreshPanel();
    };
    const rows = computers.map((computer) =>
      h(
        "div",
        { class: "batch" },
        lines(
          computer.name,
          computer.this ? text("isle-map-this-computer") : when(computer.written),
        ),
        computer.tags && h("span", { class: "pill" }, text("isle-map-writes-tags")),
        !computer.this &&
          button(
            text("isle-map-retire"),
            confirmed("retire", { id: computer.id }, computer.name),
            "chip",
          ),
      ),
    );
    const tagsHere = computers.some((computer) => computer.this && computer.tags);
    const takeOver =
      !tagsHere &&
      buttons(button(text("isle-map-take-over-title"), confirmed("take-over", {}, ""), "primary"));
    return h("div", {}, note(text("isle-map-computers-help")), h("div", {}, rows), takeOver);
  },
});

/** @param {string} time ISO 8601. */
const when = (time) =>
  time && new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} first @param {string} second */
const lines = (first, second) =>
  h(
    "div",
    { class: "lines" },
    h("span", { dir: "auto" }, first),
    h("span", { class: "byline" }, second),
  );
