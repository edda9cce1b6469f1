"""Where the keys to Zotero's two APIs are kept."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import keyring
from keyring.errors import KeyringError, PasswordDeleteError

from zotero_isle.errors import IsleError
from zotero_isle.store.paths import home
from zotero_isle.zotero.errors import BadKeyError, NoKeyError

_ENTRY = ("zotero-isle", "zotero.org")


def web_key() -> str:
    """The zotero.org key, which is only ever in the environment or the system's keyring."""
    key = os.environ.get("ZOTERO_API_KEY", "").strip()
    if not key:
        with suppress(KeyringError):
            key = keyring.get_password(*_ENTRY) or ""
    if not key:
        raise NoKeyError
    return well_formed(key)


def well_formed(key: str) -> str:
    """A key as pasted, tidied. An HTTP library would quote a malformed one in its error."""
    key = key.strip().strip("\"'")
    if not (key.isascii() and key.isalnum()):
        raise BadKeyError
    return key


def keep_web_key(key: str) -> None:
    try:
        keyring.set_password(*_ENTRY, key)
    except KeyringError:
        raise IsleError(
            "This computer has no unlocked keyring to keep the key in: set ZOTERO_API_KEY instead."
        ) from None


def forget_web_key() -> bool:
    """Whether there was one."""
    try:
        keyring.delete_password(*_ENTRY)
    except (PasswordDeleteError, KeyringError):
        return False
    return True


def local_key(server_id: str) -> str | None:
    """The desktop's permission to write. It opens nothing beyond this computer."""
    key = os.environ.get("ZOTERO_ISLE_LOCAL_KEY", "")
    with suppress(OSError):
        key = key or _local_key_file(server_id).read_text("ascii", "replace")
    return key if key.isascii() and key.isalnum() else None


def keep_local_key(server_id: str, key: str) -> None:
    """In a private file, as Zotero itself keeps it: computers without a keyring need it too."""
    path = _local_key_file(server_id)
    with suppress(OSError):  # then Zotero asks again next time
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(key, "ascii")


def _local_key_file(server_id: str) -> Path:
    return home() / "permissions" / quote(server_id, safe="")
