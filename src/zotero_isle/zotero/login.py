"""Checking a zotero.org key, and keeping it in the system's keyring."""

from zotero_isle.zotero import keys
from zotero_isle.zotero.connection import Connection
from zotero_isle.zotero.source import Source


def login(key: str) -> str:
    """Returns the account's user name. A key that zotero.org refuses is not kept."""
    key = keys.well_formed(key)
    with Connection(Source(web=True), key) as connection:
        account = connection.get("/keys/current").json(dict)
    keys.keep_web_key(key)
    return str(account.get("username") or account.get("userID"))


def logout() -> bool:
    """Returns whether a key was kept."""
    return keys.forget_web_key()
