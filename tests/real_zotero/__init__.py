"""A real Zotero desktop for tests: the one that ZOTERO_BIN names, on a profile of its own."""

from tests.real_zotero.zotero import RealZotero, needs_zotero

__all__ = ["RealZotero", "needs_zotero"]
