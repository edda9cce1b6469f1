"""Finding Zotero's profile, the folder that holds its settings and add-ons."""

import configparser
import os
import sys
from pathlib import Path

from zotero_isle.errors import IsleError


def find_profile(chosen: Path | None = None) -> Path:
    """The chosen profile, or else the one that Zotero starts with."""
    if chosen:
        if not (chosen / "prefs.js").is_file():
            raise IsleError(
                f"{chosen} is not a Zotero profile. Name the folder that holds prefs.js, "
                "not the data folder that holds zotero.sqlite."
            )
        return chosen
    profiles = [profile for root in _roots() if (profile := _default_profile(root))]
    if not profiles:
        raise IsleError(
            "No Zotero profile was found. Start Zotero once and try again, "
            "or name its profile with --profile."
        )
    return max(profiles, key=lambda profile: (profile / "prefs.js").stat().st_mtime)


def _roots() -> list[Path]:
    home = Path.home()
    if sys.platform == "win32":
        return [Path(os.environ.get("APPDATA", home / "AppData/Roaming")) / "Zotero/Zotero"]
    if sys.platform == "darwin":
        return [home / "Library/Application Support/Zotero"]
    flatpak, snap = home / ".var/app/org.zotero.Zotero", home / "snap/zotero-snap/common"
    return [folder / ".zotero/zotero" for folder in (home, flatpak, snap)]


def _default_profile(root: Path) -> Path | None:
    index = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        index.read(root / "profiles.ini", encoding="utf-8-sig")
    except (configparser.Error, UnicodeDecodeError) as error:
        raise IsleError(
            f"{root / 'profiles.ini'} cannot be read. Name Zotero's profile with --profile."
        ) from error
    listed = [section for section in index.values() if "Path" in section]
    listed.sort(key=lambda section: section.get("Default") != "1")
    folders = (root / section["Path"] for section in listed)  # an absolute path stays as it is
    return next((folder for folder in folders if (folder / "prefs.js").is_file()), None)
