const BRANCH = "extensions.zotero-isle.";

/** @param {string} name */
export function getPref(name) {
  return Zotero.Prefs.get(BRANCH + name, true);
}

/**
 * @param {string} name
 * @param {string | boolean} value
 */
export function setPref(name, value) {
  Zotero.Prefs.set(BRANCH + name, value, true);
}

/** @param {string} name */
export function chosenByUser(name) {
  return Services.prefs.prefHasUserValue(BRANCH + name);
}

/**
 * @param {string} name
 * @param {() => unknown} listener
 * @returns {Undo}
 */
export function watchPref(name, listener, branch = BRANCH) {
  const observer = Zotero.Prefs.registerObserver(branch + name, listener, true);
  return () => Zotero.Prefs.unregisterObserver(observer);
}
