"""A stand-in for zotero.org and for the desktop's local API, spoken to over real HTTP.

with ZoteroDouble("web", items) as double:      # or "local10", "local9"
    double.install(monkeypatch)                 # points Source(web=double.web) at it
    double.library.trash(key)                   # act as the user
    double.faults.at(3, "commit-then-drop")     # break the third request from now
"""

from tests.double.faults import FAULTS
from tests.double.library import Library
from tests.double.server import MODES, ZoteroDouble

__all__ = ["FAULTS", "MODES", "Library", "ZoteroDouble"]
