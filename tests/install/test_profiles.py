import os
import sys
from pathlib import Path

import pytest

from zotero_isle.errors import IsleError
from zotero_isle.install.profiles import find_profile


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë 100%"
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setenv("APPDATA", str(folder / "Roaming"))
    monkeypatch.setattr(sys, "platform", "linux")
    return folder


def used_profile(folder):
    folder.mkdir(parents=True)
    (folder / "prefs.js").touch()
    return folder


def list_profiles(root, *sections):
    root.mkdir(parents=True, exist_ok=True)
    listed = "".join(f"[Profile{number}]\r\n{lines}\r\n" for number, lines in enumerate(sections))
    (root / "profiles.ini").write_bytes(f"\ufeff[General]\r\nVersion=2\r\n{listed}".encode())


@pytest.mark.parametrize(
    ("platform", "root"),
    [
        ("linux", ".zotero/zotero"),
        ("linux", ".var/app/org.zotero.Zotero/.zotero/zotero"),
        ("darwin", "Library/Application Support/Zotero"),
        ("win32", "Roaming/Zotero/Zotero"),
    ],
)
def test_the_default_profile_is_found_on_each_system(home, monkeypatch, platform, root):
    monkeypatch.setattr(sys, "platform", platform)
    used_profile(home / root / "Profiles/other")
    default = used_profile(home / root / "Profiles/mine")
    list_profiles(home / root, "Path=Profiles/other", "Path=Profiles/mine\r\nDefault=1")
    assert find_profile() == default


def test_a_profile_may_be_anywhere(home):
    elsewhere = used_profile(home / "Thèse" / "profile")
    list_profiles(home / ".zotero/zotero", f"IsRelative=0\r\nPath={elsewhere}")
    assert find_profile() == elsewhere


def test_of_two_installations_the_one_used_last_wins(home):
    roots = [home / ".zotero/zotero", home / "snap/zotero-snap/common/.zotero/zotero"]
    for root in roots:
        used_profile(root / "a")
        list_profiles(root, "Path=a")
    os.utime(roots[0] / "a/prefs.js", (0, 0))
    assert find_profile() == roots[1] / "a"


def test_without_a_profile_the_user_is_told_what_to_do(home):
    list_profiles(home / ".zotero/zotero", "Path=deleted")
    with pytest.raises(IsleError, match="Start Zotero once"):
        find_profile()


def test_a_damaged_list_is_named(home):
    list_profiles(home / ".zotero/zotero", "no equals sign")
    with pytest.raises(IsleError, match=r"profiles\.ini cannot be read"):
        find_profile()


def test_the_data_folder_is_not_taken_for_a_profile(tmp_path):
    (tmp_path / "zotero.sqlite").touch()
    with pytest.raises(IsleError, match="not the data folder"):
        find_profile(tmp_path)
