"""The people in a BibTeX name list."""

from functools import lru_cache

from pybtex.database import Person
from pybtex.exceptions import PybtexError

from zotero_isle.library.bibtex_syntax import split
from zotero_isle.library.latex import from_latex
from zotero_isle.library.paper import Creator
from zotero_isle.library.text import plain

_LONGEST_NAME = 300  # beyond it, an institution or a mistake


def read_names(field: str) -> tuple[Creator, ...]:
    people = [
        person for name in split(field, " and ") if name != "others" for person in _read(name)
    ]
    return tuple(person for person in people if person.family)


@lru_cache(maxsize=65_536)
def _read(name: str) -> tuple[Creator, ...]:
    parts = split(name, ",")
    if any(part.startswith("family=") for part in parts):  # biblatex's extended form
        named = dict(part.partition("=")[::2] for part in parts)
        return (_creator([named.get("prefix", ""), named["family"]], [named.get("given", "")]),)
    if len(parts) > 3:  # several people, typed with commas
        return tuple(person for part in parts for person in _read(part))
    if len(name) <= _LONGEST_NAME:
        try:
            person = Person(name)
            return (_creator(person.prelast_names + person.last_names, person.bibtex_first_names),)
        except (PybtexError, IndexError):
            pass
    return (_creator([name], []),)


def _creator(family: list[str], given: list[str]) -> Creator:
    last, first = (plain(from_latex(" ".join(words))) for words in (family, given))
    return Creator(last, first) if last else Creator(first)
