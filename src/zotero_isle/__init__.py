"""A Zotero library as a map that learns how its owner arranges it."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from zotero_isle.atlas.library_map import LibraryMap

__all__ = ["LibraryMap"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line starts without the model.
    if name == "LibraryMap":
        from zotero_isle.atlas.library_map import LibraryMap

        return LibraryMap
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
