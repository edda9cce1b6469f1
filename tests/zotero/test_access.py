"""Getting in: keys, permissions and groups, and one sentence for each way of failing."""

import logging
import traceback
from dataclasses import replace

import keyring
import pytest
from keyring.backends import fail

from tests.libraries import field_items
from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Tag
from zotero_isle.store.paths import home
from zotero_isle.sync.pull import pull
from zotero_isle.zotero.connection import Connection
from zotero_isle.zotero.groups import resolve
from zotero_isle.zotero.login import login, logout
from zotero_isle.zotero.operations import ChangeTags
from zotero_isle.zotero.remote import Remote
from zotero_isle.zotero.source import Source
from zotero_isle.zotero.writer import ApiWriter


def tag_all(remote, cache, name="ours"):
    pull(remote, cache)
    return ApiWriter(remote).apply([ChangeTags(key, (Tag(name),)) for key in cache.papers])


FAILURES = [
    ("local10", lambda d, env: d.stop(), "zotero-closed", "start it"),
    ("local10", lambda d, env: setattr(d, "local_api", False), "local-api-off", "Allow other"),
    ("local10", lambda d, env: setattr(d, "dialog", "deny"), "read-only", "Always Allow"),
    ("local10", lambda d, env: setattr(d, "dialog", "once"), "read-only", "only one change"),
    ("local10", lambda d, env: setattr(d.library, "editing", "admins"), "read-only", "admins"),
    ("local9", lambda d, env: None, "read-only", "Zotero 9.0.6 .* `zotero-isle install`"),
    ("web", lambda d, env: d.stop(), "offline", "network"),
    ("web", lambda d, env: d.faults.at(1, "login-page"), "offline", "network"),
    ("web", lambda d, env: d.faults.at(1, "503", times=None), "busy", "try again"),
    ("web", lambda d, env: env.delenv("ZOTERO_API_KEY"), "no-key", "zotero-isle login"),
    ("web", lambda d, env: env.setenv("ZOTERO_API_KEY", d.key + "x"), "bad-key", "new one"),
    ("web", lambda d, env: env.setenv("ZOTERO_API_KEY", d.key + "\né"), "bad-key", "new one"),
    ("web", lambda d, env: d.access.update(library=False), "bad-key", "no library access"),
    ("web", lambda d, env: d.access.update(write=False), "read-only", "no write access"),
    ("web", lambda d, env: d.access.update(notes=False), "read-only", "no notes access"),
]


@pytest.mark.parametrize(("mode", "arrange", "code", "advice"), FAILURES)
def test_a_failure_is_one_sentence_without_the_key(
    serve, cache, monkeypatch, caplog, mode, arrange, code, advice
):
    caplog.set_level(logging.DEBUG)
    double, remote = serve(mode)
    arrange(double, monkeypatch)
    with pytest.raises(IsleError, match=advice) as raised:
        tag_all(remote, cache)
    assert raised.value.code == code
    assert str(raised.value).endswith(".") and ". " not in str(raised.value)
    assert double.key not in "".join(traceback.format_exception(raised.value)) + caplog.text


def test_the_key_is_in_no_url_log_or_file(serve, cache, tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    double, remote = serve("web")
    monkeypatch.delenv("ZOTERO_API_KEY")
    assert login(f' "{double.key}"\n') == "reader"
    assert tag_all(remote, cache) == ["done"] * 3
    files = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    urls = str([(request.path, request.query) for request in double.requests])
    assert double.key not in urls + caplog.text + files.decode("latin-1")
    assert [logout(), logout()] == [True, False]


def test_login_keeps_no_wrong_key_and_needs_a_keyring(serve):
    double, _ = serve("web")
    with pytest.raises(IsleError, match="does not accept"):
        login("wrong")
    assert not logout()
    keyring.set_keyring(fail.Keyring())
    with pytest.raises(IsleError, match="set ZOTERO_API_KEY"):
        login(double.key)


def test_a_new_key_is_picked_up_after_the_old_one_was_revoked(serve, cache, monkeypatch):
    double, remote = serve("web")
    pull(remote, cache)
    double.key = "NewKey"
    with pytest.raises(IsleError, match="does not accept"):
        pull(remote, cache)
    monkeypatch.setenv("ZOTERO_API_KEY", "NewKey")
    assert not pull(remote, cache)


def test_notes_that_a_key_cannot_see_are_not_taken_for_deleted(serve, cache):
    double, remote = serve("web")
    (note,) = double.library.add([{"itemType": "note", "note": "⠁"}])
    pull(remote, cache)
    double.access["notes"] = False
    (later,) = double.library.add([{"itemType": "note", "note": "⠂"}])
    with Remote(double.source) as limited:
        assert not pull(limited, cache)
        double.access["notes"] = True
        assert pull(limited, cache).notes == [later]
    assert note in cache.notes


def test_always_allow_is_asked_once_and_again_when_it_is_withdrawn(serve, cache):
    double, remote = serve("local10")
    tag_all(remote, cache)
    with Remote(double.source) as later:
        assert tag_all(later, cache, "second") == ["done"] * 3
        assert double.dialogs == 1
        double.local_keys.clear()
        assert tag_all(later, cache, "third") == ["done"] * 3
        assert double.dialogs == 2


def test_a_proxy_is_not_used_for_the_desktop(serve, cache, monkeypatch):
    proxy, _ = serve("web")
    _, remote = serve("local10")
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, proxy.url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    assert len(pull(remote, cache).changed) == 3
    assert proxy.requests == []


def test_an_unusable_proxy_is_named(monkeypatch):
    monkeypatch.setenv("https_proxy", "gopher://127.0.0.1")
    with pytest.raises(IsleError, match="HTTPS_PROXY"):
        Connection(Source(web=True))  # which contacts nothing


def test_a_desktop_without_an_account_has_no_owner(serve):
    double, remote = serve("local10")
    double.logged_in = False
    assert remote.info.owner == ""


@pytest.mark.parametrize("mode", ["web", "local10"])
class TestGroups:
    def test_a_group_by_name_is_a_library_of_its_own(self, serve, cache, mode):
        double, _ = serve(mode)
        group = double.add_group(77, "Café Society", field_items("banking", 2))
        source = resolve(replace(double.source, group="cafe\u0301 society "), home())
        assert source == Source(double.web, 77)
        with Remote(source) as remote:
            assert tag_all(remote, cache) == ["done"] * 2
        assert (cache.name, sorted(double.written)) == ("Café Society", sorted(group.items))

    def test_a_name_is_remembered_for_when_zotero_is_away(self, serve, mode):
        double, _ = serve(mode)
        double.add_group(77, "Lab")
        resolve(Source(double.web, "Lab"), home())
        double.stop()
        assert resolve(Source(double.web, "Lab"), home()).group == "77"
        with pytest.raises(IsleError, match=r"not running|cannot be reached"):
            resolve(Source(double.web, "Other"), home())

    def test_an_unknown_or_ambiguous_group(self, serve, mode):
        double, _ = serve(mode)
        double.add_group(1, "Lab")
        double.add_group(2, "lab")
        with pytest.raises(IsleError, match=r"choose from “Lab” \(1\), “lab” \(2\)"):
            resolve(Source(double.web, "Club"), home())
        with pytest.raises(IsleError, match="give the id"):
            resolve(Source(double.web, "LAB"), home())
        with (
            pytest.raises(IsleError, match="Group 3 is not"),
            Remote(Source(double.web, 3)) as three,
        ):
            three.describe()

    def test_a_group_that_only_admins_edit(self, serve, cache, mode):
        double, _ = serve(mode)
        double.add_group(77, "Lab", field_items("banking", 2)).editing = "admins"
        with pytest.raises(IsleError, match="admins"), Remote(Source(double.web, 77)) as remote:
            tag_all(remote, cache)
        assert len(cache.papers) == 2


def test_each_library_and_route_has_its_own_folder(tmp_path):
    sources = [Source(web, group) for web in (False, True) for group in (None, 1, 2)]
    sources += [Source(file=tmp_path / folder / "Bücher.bib") for folder in "ab"]
    assert len({source.folder_name for source in sources}) == len(sources)
    with pytest.raises(IsleError, match="leave out --web"):
        Source(web=True, file=tmp_path)
