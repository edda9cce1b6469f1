"""A fresh Zotero profile that reaches nothing beyond this computer."""

import json
import socket
from pathlib import Path

WRITE_KEY = "RealZoteroTestKey0123456789abcde"

OFFLINE = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "extensions.zotero.automaticScraperUpdates": False,
    "extensions.zotero.reportTranslationFailure": False,
    "extensions.zotero.retractions.enabled": False,
    "extensions.zotero.streaming.enabled": False,
    "extensions.zotero.sync.autoSync": False,
    "extensions.zotero.triggerProxyAuthentication": False,
}

NO_INTERRUPTIONS = {
    "extensions.zotero.firstRun2": False,
    "extensions.zotero.firstRunGuidance": False,
    "extensions.zotero.showPostUpgradeBanner": False,
    "extensions.zotero.sync.reminder.setUp.enabled": False,
    "extensions.zotero.sync.reminder.autoSync.enabled": False,
    "extensions.zotero.warnOnUnsafeDataDir": False,
    "extensions.zoteroOpenOfficeIntegration.skipInstallation": True,
    "toolkit.startup.max_resumed_crashes": -1,
}

AUTOMATION = {
    "extensions.autoDisableScopes": 0,
    # Marionette's own preferences would make this Zotero unlike a user's.
    "remote.prefs.recommended": False,
    "browser.dom.window.dump.enabled": True,
    "devtools.console.stdout.chrome": True,
}


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def create_profile(home, prefs):
    """Make the default profile of a Linux user whose home folder is `home`, and return it."""
    root = home / ".zotero" / "zotero"
    profile = root / "test.default"
    (profile / "extensions").mkdir(parents=True)
    (root / "profiles.ini").write_text(
        "[Profile0]\nName=default\nIsRelative=1\nPath=test.default\nDefault=1\n"
    )
    data = home / "Zotero"
    data.mkdir()
    own_data = {"extensions.zotero.useDataDir": True, "extensions.zotero.dataDir": str(data)}
    chosen = OFFLINE | NO_INTERRUPTIONS | AUTOMATION | own_data | prefs
    (profile / "prefs.js").write_text(
        "".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in chosen.items()
        )
    )
    ready_addon = Path(__file__).with_name("ready_addon")
    (profile / "extensions" / "ready@zotero-isle.invalid").write_text(str(ready_addon))
    granted = {"keys": [{"key": WRITE_KEY, "appName": "tests", "remember": True}]}
    (profile / "localAPIKeys.json").write_text(json.dumps(granted))
    return profile
