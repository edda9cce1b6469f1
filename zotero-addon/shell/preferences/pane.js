// The preference pane. A library's settings are the service's; the rest are Zotero preferences.

import { libraryName } from "../libraries.js";
import { getPref, setPref } from "../prefs.js";
import { currentProblem } from "../service/problems.js";
import { text } from "../strings.js";
import { ACTIONS } from "./actions.js";

/**
 * @param {HTMLElement} pane
 * @param {import("../main.js").Shell} shell
 */
export function fillPreferences(pane, shell) {
  const win = /** @type {Window} */ (pane.ownerDocument.defaultView);
  const find = (/** @type {string} */ name) =>
    /** @type {any} */ (pane.querySelector(`#isle-${name}`));
  const all = (/** @type {string} */ selector) =>
    /** @type {any[]} */ ([...pane.querySelectorAll(selector)]);
  const valueName = (/** @type {Element} */ field) =>
    field.localName === "checkbox" ? "checked" : "value";
  const libraries = find("library");
  const call = (/** @type {string} */ command, body = {}) =>
    shell.commands.call(command, { library: libraries.value, ...body });

  /** Does something, then shows the settings as they are and what came of it. */
  async function attempt(/** @type {() => unknown} */ action = () => {}) {
    const outcome = await (async () => action())().catch((error) => error.message);
    find("program").value = getPref("service");
    const unavailable = await showSettings().catch((error) => error.message);
    find("settings").inert = Boolean(unavailable);
    const { message } = currentProblem(shell.service, shell.version);
    const said = typeof outcome === "string" ? outcome : undefined;
    find("message").textContent = message ?? said ?? unavailable ?? "";
  }

  async function showSettings() {
    if (!shell.commands.isMapped(libraries.value)) return text("isle-pref-unmapped");
    const settings = await call("settings");
    for (const field of all("[data-setting]"))
      field[valueName(field)] = settings[field.dataset.setting];
    all("[data-setting=groupWrites]")[0].hidden = libraries.value === "user";
    const { on } = await call("usage-settings");
    find("usage").checked = on;
    shell.usage.switch(libraries.value, on);
    return undefined;
  }

  /** @type {(field: Element, action: () => unknown) => void} */
  const onChange = (field, action) =>
    field.addEventListener(field.localName === "input" ? "change" : "command", () =>
      attempt(action),
    );

  for (const { libraryID, name } of Zotero.Libraries.getAll()) {
    if (libraryName(libraryID)) libraries.appendItem(name, libraryName(libraryID));
  }
  libraries.selectedIndex = 0;
  libraries.parentElement.hidden = libraries.itemCount === 1;
  onChange(libraries, () => {});
  for (const field of all("[data-setting]")) {
    onChange(field, () =>
      call("set-settings", { [field.dataset.setting]: field[valueName(field)] }),
    );
  }
  for (const button of all("[data-action]")) {
    onChange(button, () => ACTIONS[button.dataset.action]({ win, call, shell }));
  }
  onChange(find("usage"), () => call("usage-settings", { on: find("usage").checked }));
  onChange(find("program"), () => setPref("service", find("program").value));
  const modifiers = Zotero.isMac ? "⌘⇧" : "Ctrl+Shift+";
  find("shortcut").before(modifiers);

  const unsubscribe = shell.commands.subscribe(
    ({ type }) => type.endsWith("connected") && attempt(),
  );
  win.addEventListener("unload", unsubscribe);
  attempt();
}
