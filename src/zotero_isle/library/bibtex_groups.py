"""JabRef's groups, which Better BibTeX also writes for Zotero's collections."""

import re
from collections.abc import Iterable

from zotero_isle.library.latex import from_latex
from zotero_isle.library.paper import Collection
from zotero_isle.library.text import plain

_GROUP = re.compile(r"^(\d{1,3}) (\w+):(.*?)(?<!\\)\\;(.*)", re.MULTILINE)


def group_name(written: str) -> str:
    """A group's name is its key too."""
    return plain(from_latex(re.sub(r"(?<!\\)\\++(?=[;,])", "", written)))


def read_groups(comments: Iterable[str]) -> tuple[dict[str, Collection], dict[str, list[str]]]:
    """The groups that are filled by hand, and the memberships that older files list with them."""
    groups: dict[str, Collection] = {}
    memberships: dict[str, list[str]] = {}
    for comment in comments:
        if not comment.startswith(("jabref-meta: grouping", "jabref-meta: groupstree")):
            continue
        ancestors: dict[int, str] = {}
        for level, kind, written, rest in _GROUP.findall(comment):
            depth, name = int(level), group_name(written)
            ancestors = {above: key for above, key in ancestors.items() if above < depth}
            if name and kind in ("StaticGroup", "ExplicitGroup"):
                parent = ancestors[max(ancestors)] if ancestors else None
                groups.setdefault(name, Collection(name, name, parent))
                ancestors[depth] = name
                for key in rest.split("\\;")[1:-1] if kind == "ExplicitGroup" else ():
                    memberships.setdefault(key, []).append(name)
    return groups, memberships
