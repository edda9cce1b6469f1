"""Packing the add-on: a zip of its folder, told where this computer's service is."""

import json
import os
import shutil
import sys
import sysconfig
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from zotero_isle.bundled import ADDON
from zotero_isle.errors import IsleError

PROGRAM = "zotero-isle"


def addon_id() -> str:
    manifest = json.loads((ADDON / "manifest.json").read_bytes())
    return str(manifest["applications"]["zotero"]["id"])


def write_xpi(target: Path) -> None:
    """Replace `target` in one step, so that Zotero never sees half an add-on."""
    own_prefs = _this_computers_prefs()
    draft = target.with_name(f".{target.name}.part")
    try:
        with ZipFile(draft, "w", ZIP_DEFLATED) as xpi:
            for path in sorted(ADDON.rglob("*")):
                name = path.relative_to(ADDON).as_posix()
                if path.is_file() and not name.endswith(".d.ts"):
                    xpi.writestr(
                        name, path.read_bytes() + (own_prefs if name == "prefs.js" else b"")
                    )
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _this_computers_prefs() -> bytes:
    # Zotero is started from a desktop, without the PATH and variables of the user's shell.
    prefs = {"service": _program()}
    if home := os.environ.get("ZOTERO_ISLE_HOME"):
        prefs["home"] = str(Path(home).expanduser().absolute())
    lines = (
        f'pref("extensions.zotero-isle.{name}", {json.dumps(value)});\n'
        for name, value in prefs.items()
    )
    return "".join(lines).encode()


def _program() -> str:
    folders = [sysconfig.get_path("scripts"), str(Path(sys.argv[0]).parent), *os.get_exec_path()]
    found = shutil.which(PROGRAM, path=os.pathsep.join(folders))
    if not found:
        raise IsleError(
            f"The {PROGRAM} program is missing, and Zotero needs it to start the service. "
            "Install the package with uv, pipx or pip, and try again."
        )
    return str(Path(found).absolute())
