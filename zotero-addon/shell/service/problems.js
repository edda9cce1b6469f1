// What keeps the map from working, and the button that puts it right.

import { openPreferences } from "../preferences/register.js";
import { watchPref } from "../prefs.js";
import { text } from "../strings.js";

const LOCAL_API = "httpServer.localAPI.enabled";

/** @typedef {import("./service.js").Service} Service */

/**
 * @param {Service} service
 * @param {string} version The add-on's.
 * @returns {{message: string | null, action?: string, label?: string}}
 */
export function currentProblem({ failure, address }, version) {
  const offer = (/** @type {string} */ message, /** @type {string} */ action) => ({
    message,
    action,
    label: text(`isle-fix-${action}`),
  });
  if (failure?.code === "not-installed") return offer(failure.message, "settings");
  if (failure) return offer(failure.message, "restart");
  if (!Zotero.Prefs.get(LOCAL_API)) return offer(text("isle-local-api-off"), "local-api");
  if (address && address.version !== version) {
    return { message: text("isle-other-version", { addon: version, service: address.version }) };
  }
  return { message: null };
}

/** @param {() => unknown} listener */
export function watchLocalAPI(listener) {
  return watchPref(LOCAL_API, listener, "extensions.zotero.");
}

/**
 * @param {Service} service
 * @param {() => unknown} listener Called when the problem may have changed.
 * @returns {Undo[]}
 */
export function watchProblem(service, listener) {
  const onConnection = service.subscribe(({ type }) => type.endsWith("connected") && listener());
  return [onConnection, watchLocalAPI(listener)];
}

/**
 * @param {Service} service
 * @param {string} action
 */
export function fix(service, action) {
  if (action === "local-api") Zotero.Prefs.set(LOCAL_API, true);
  if (action === "restart") service.start();
  if (action === "settings") openPreferences();
}
