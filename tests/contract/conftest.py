"""One suite for the double in its three modes and, given ZOTERO_BIN, for a real Zotero."""

from dataclasses import dataclass

import pytest

from tests.contract.real_user import RealUser
from tests.double import MODES, ZoteroDouble
from tests.real_zotero import RealZotero
from zotero_isle.zotero.remote import Remote
from zotero_isle.zotero.source import Source
from zotero_isle.zotero.writer import ApiWriter

pytest.register_assert_rewrite("tests.contract.writer_contract")


@dataclass
class Backend:
    user: object  # acts in Zotero, and looks at it
    remote: Remote


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    with RealZotero(tmp_path_factory.mktemp("zotero")) as zotero:
        zotero.js("await Zotero.Users.setCurrentUserID(4242)")  # as after a first sync
        yield zotero


@pytest.fixture(params=[*MODES, "real"])
def backend(request, monkeypatch):
    """An empty library."""
    if request.param in MODES:
        with ZoteroDouble(request.param) as double, Remote(double.source) as remote:
            yield Backend(double.install(monkeypatch).library, remote)
        return
    zotero = request.getfixturevalue("real")
    monkeypatch.setenv("ZOTERO_ISLE_LOCAL_URL", zotero.api_url)
    monkeypatch.setenv("ZOTERO_ISLE_LOCAL_KEY", zotero.write_key)
    user = RealUser(zotero)
    user.empty()
    with Remote(Source()) as remote:
        yield Backend(user, remote)


@pytest.fixture
def user(backend):
    return backend.user


@pytest.fixture
def writer(backend):
    if backend.remote.info.unwritable:
        pytest.skip("this Zotero's API is read-only")
    return ApiWriter(backend.remote)
