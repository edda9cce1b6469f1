"""What can go wrong between us and Zotero. Each message is one sentence that says what to do."""

from zotero_isle.errors import IsleError

KEYS_PAGE = "https://www.zotero.org/settings/keys"


class ZoteroError(IsleError):
    code = "zotero"
    sentence = ""

    def __init__(self, sentence: str | None = None) -> None:
        super().__init__(sentence or self.sentence)


class ZoteroClosedError(ZoteroError):
    code = "zotero-closed"
    sentence = "Zotero is not running: start it, or use --web to reach your library on zotero.org."


class LocalApiOffError(ZoteroError):
    code = "local-api-off"
    sentence = (
        "Zotero's local API is off: in Zotero's Settings, under Advanced, tick “Allow other "
        "applications on this computer to communicate with Zotero”."
    )


class OfflineError(ZoteroError):
    code = "offline"
    sentence = "zotero.org cannot be reached: check your network or proxy, and try again."


class BusyError(ZoteroError):
    code = "busy"


class NoKeyError(ZoteroError):
    code = "no-key"
    sentence = (
        f"zotero.org needs an API key: create one at {KEYS_PAGE}, then run `zotero-isle login` "
        "or set ZOTERO_API_KEY."
    )


class BadKeyError(ZoteroError):
    code = "bad-key"
    sentence = (
        f"zotero.org does not accept the API key: create a new one at {KEYS_PAGE}, then run "
        "`zotero-isle login` or correct ZOTERO_API_KEY."
    )


class ReadOnlyError(ZoteroError):
    code = "read-only"


class NoSuchLibraryError(ZoteroError):
    code = "no-such-library"


class EmptyLibraryError(ZoteroError):
    code = "empty-library"
    sentence = (
        "The library is suddenly empty, so the map was left as it is: restore your papers, or run "
        "`zotero-isle sync --accept-library` if it is meant to be empty."
    )


class OtherDatabaseError(ZoteroError):
    code = "other-database"
    sentence = (
        "This is not the library that the map was made from, so the map was left as it is: go "
        "back to that profile, account or file, or run `zotero-isle sync --accept-library` to "
        "carry the map over to this one."
    )
