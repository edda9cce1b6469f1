/* exported install, uninstall, startup, shutdown */

// Marionette opens no session before this notice, which Firefox sends and Zotero does not.
async function startup() {
  await Zotero.uiReadyPromise;
  Services.obs.notifyObservers(null, "browser-idle-startup-tasks-finished");
}

function shutdown() {}
function install() {}
function uninstall() {}
