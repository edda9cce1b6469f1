"""The add-on inside a real Zotero."""

from zotero_isle.errors import IsleError
from zotero_isle.install.xpi import addon_id, write_xpi
from zotero_isle.zotero.operations import Outcome, to_json

NO_SERVICE = {"extensions.zotero-isle.service": "/no/such/zotero-isle"}
NO_TAB = {"extensions.zotero-isle.welcomed": True}
PAGE = "Zotero.Isle.tabIn().frame?.contentWindow"


def install(zotero):
    """As from the Plugins window: at once, and for good."""
    xpi = zotero.home / "zotero-isle.xpi"
    write_xpi(xpi)
    zotero.install_addon(xpi)
    zotero.wait_for("Zotero.Isle")


def set_enabled(zotero, enabled):
    zotero.js(
        """
        const { AddonManager } = ChromeUtils.importESModule(
          "resource://gre/modules/AddonManager.sys.mjs");
        await (await AddonManager.getAddonByID(args.id))[args.enabled ? "enable" : "disable"]();
        """,
        id=addon_id(),
        enabled=enabled,
    )
    zotero.wait_for("Boolean(Zotero.Isle) === args.enabled", enabled=enabled)


def call(zotero, command, /, **body):
    """A command of the service, as the add-on's page sends it."""
    return zotero.js(
        "return Zotero.Isle.commands.call(args.command, args.body)", command=command, body=body
    )


def wait_until_ready(zotero, library="user", seconds=60):
    phase = "Zotero.Isle?.service.statuses.get(args.library)?.phase"
    zotero.wait_for(f"{phase} === 'ready'", library=library, seconds=seconds)


def errors(zotero):
    """What the add-on has logged to Zotero's error console."""
    return [error for error in zotero.errors() if "chrome://zotero-isle/" in error]


class AddonWriter:
    """The add-on's writer as a `Writer`, without a service in between."""

    def __init__(self, zotero, library="user"):
        self._zotero, self._library = zotero, library

    def apply(self, operations):
        try:
            outcomes = self._zotero.js(
                "return Zotero.Isle.writer.apply(args.library, args.operations)",
                library=self._library,
                operations=[to_json(operation) for operation in operations],
            )
        except RuntimeError as error:
            raise IsleError(str(error)) from error
        return [Outcome(outcome) for outcome in outcomes]
