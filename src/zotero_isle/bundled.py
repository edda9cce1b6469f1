"""Where the add-on's files are: inside the package in a wheel, beside `src` in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
ADDON = (
    _PACKAGE / "addon" if (_PACKAGE / "addon").is_dir() else _PACKAGE.parents[1] / "zotero-addon"
)
