import { ICON, ROOT } from "../dom.js";

const PANE = "isle-preferences";

/** @param {string} pluginID */
export function addPreferences(pluginID) {
  return Zotero.PreferencePanes.register({
    pluginID,
    id: PANE,
    image: ICON,
    src: `${ROOT}shell/preferences/pane.xhtml`,
    stylesheets: [`${ROOT}shell/preferences/pane.css`],
  });
}

export function openPreferences() {
  Zotero.Utilities.Internal.openPreferences(PANE);
}
