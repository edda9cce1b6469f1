from contextlib import ExitStack

import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.errors import PasswordDeleteError

from tests.double import ZoteroDouble
from tests.libraries import field_items
from zotero_isle.store.cache import Cache
from zotero_isle.zotero.remote import Remote


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password

    def delete_password(self, service, username):
        if self.passwords.pop((service, username), None) is None:
            raise PasswordDeleteError


@pytest.fixture(autouse=True)
def private_keyring(monkeypatch):
    """No test touches the keyring of whoever runs it."""
    monkeypatch.setattr(keyring.core, "_keyring_backend", MemoryKeyring())


@pytest.fixture
def serve(monkeypatch):
    """Starts a double with some papers, and returns it with a remote for it."""
    with ExitStack() as stack:

        def serve(mode, papers=3):
            double = stack.enter_context(ZoteroDouble(mode, field_items("opera", papers)))
            return double.install(monkeypatch), stack.enter_context(Remote(double.source))

        yield serve


@pytest.fixture
def cache(tmp_path):
    with Cache(tmp_path / "cache") as cache:
        yield cache
