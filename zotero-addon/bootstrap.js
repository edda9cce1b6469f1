/* exported install, uninstall, startup, shutdown, onMainWindowLoad, onMainWindowUnload */

// The add-on runs in a hidden page of its own. Unlike this scope, a page has modules and the web's
// APIs; it outlives the main window on macOS; and closing it unloads every module for an upgrade.

/** @type {{frame: any, chrome: any, shell: import("./shell/main.js").Shell} | null} */
let running = null;

/** @param {{id: string, version: string, rootURI: string}} addon */
async function startup({ id, version, rootURI }) {
  const chrome = Cc["@mozilla.org/addons/addon-manager-startup;1"]
    .getService(Ci.amIAddonManagerStartup)
    .registerChrome(Services.io.newURI(`${rootURI}manifest.json`), [
      ["content", "zotero-isle", "./"],
    ]);
  const { HiddenFrame } = ChromeUtils.importESModule("resource://gre/modules/HiddenFrame.sys.mjs");
  const frame = new HiddenFrame();
  const { document } = await frame.get();
  const inner = document.createElementNS("http://www.w3.org/1999/xhtml", "iframe");
  inner.src = "chrome://zotero-isle/content/shell/background.html";
  await new Promise((loaded) => {
    inner.addEventListener("load", loaded, { capture: true, once: true });
    document.documentElement.append(inner);
  });
  running = { frame, chrome, shell: new inner.contentWindow.Shell({ id, version }) };
}

/**
 * @param {unknown} _addon
 * @param {number} reason
 */
async function shutdown(_addon, reason) {
  if (!running) return;
  const { frame, chrome, shell } = running;
  running = null;
  const stopped = shell.stop();
  // Zotero would wait for us before it closes its database. The service ends with its input.
  if (reason === APP_SHUTDOWN) return;
  await stopped;
  frame.destroy();
  chrome.destruct();
  // Or an upgrade would get this version's styles.
  ChromeUtils.clearResourceCache({ target: "chrome", types: ["stylesheet"] });
}

/** @param {{window: MainWindow}} event */
function onMainWindowLoad({ window }) {
  running?.shell.addWindow(window);
}

/** @param {{window: MainWindow}} event */
function onMainWindowUnload({ window }) {
  running?.shell.removeWindow(window);
}

function install() {}
function uninstall() {}
