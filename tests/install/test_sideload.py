import json
import re
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

from zotero_isle.cli import install as commands
from zotero_isle.errors import IsleError
from zotero_isle.install import sideload


@pytest.fixture
def profile(tmp_path):
    folder = tmp_path / "profile"
    folder.mkdir()
    (folder / "prefs.js").write_text('user_pref("extensions.zotero.firstRun2", false);\n')
    return folder


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def packed(xpi, name):
    with ZipFile(xpi) as archive:
        return archive.read(name).decode()


@pytest.mark.parametrize("own", [None, b'// caf\xe9\r\nuser_pref("mine", 1);'])
def test_uninstalling_leaves_the_profile_as_it_was(profile, own):
    if own:
        (profile / "user.js").write_bytes(own)
    before = files(profile)
    sideload.install(profile)
    assert sideload.installed_xpi(profile).exists()
    assert sideload.uninstall(profile)
    assert files(profile) == before
    assert not sideload.uninstall(profile)


def test_installing_twice_before_a_start_still_enables_it(profile):
    sideload.install(profile)
    once = (profile / "user.js").read_bytes()
    sideload.install(profile)
    assert (profile / "user.js").read_bytes() == once
    assert b"autoDisableScopes" in once


def test_a_users_own_choice_about_dropped_in_addons_stands(profile):
    (profile / "prefs.js").write_text('user_pref("extensions.autoDisableScopes", 15);\n')
    sideload.install(profile)
    assert b"autoDisableScopes" not in (profile / "user.js").read_bytes()


def test_a_profile_that_cannot_be_changed_is_explained(profile):
    (profile / "extensions").touch()
    with pytest.raises(IsleError, match="Quit Zotero"):
        sideload.install(profile)


def test_the_xpi_knows_this_computers_service_and_stores(tmp_path, monkeypatch):
    stores = tmp_path / 'Zoë’s "maps"'
    monkeypatch.setenv("ZOTERO_ISLE_HOME", str(stores))
    monkeypatch.chdir(tmp_path)
    commands.addon()

    lines = re.findall(r"^pref\((.*)\);$", packed("zotero-isle.xpi", "prefs.js"), re.MULTILINE)
    prefs = dict(json.loads(f"[{line}]") for line in lines)
    program = Path(prefs["extensions.zotero-isle.service"])
    assert (program.stem, program.is_file()) == ("zotero-isle", True)
    assert prefs["extensions.zotero-isle.home"] == str(stores)


def test_the_manifest_has_our_version_and_an_update_host_that_nobody_can_own(profile):
    sideload.install(profile)
    manifest = json.loads(packed(sideload.installed_xpi(profile), "manifest.json"))
    assert manifest["version"] == version("zotero-isle")
    assert urlsplit(manifest["applications"]["zotero"]["update_url"]).hostname.endswith(".invalid")
