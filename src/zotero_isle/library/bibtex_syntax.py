"""The entries of a BibTeX file.

pybtex parses. It is taught here what Biber and JabRef also accept, and to run in linear time.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from pybtex.database.input.bibtex import LowLevelParser, month_names
from pybtex.scanner import Pattern, PybtexSyntaxError, Token
from pybtex.utils import CaseInsensitiveDict

from zotero_isle.library import limits
from zotero_isle.library.limits import FileError

# Between entries, anything is a comment, e-mail addresses included. But not the remains of one.
_BETWEEN = re.compile(
    r"""%.*
      | (?P<comment>(?:^\ *+)?@\s*+comment(?![^\s{(])\s*+\{?)
      | (?P<entry>@(?=\s*+\w++\s*+[{(]) | ^\ *+@)
      | (?P<remains>^\ *+(?:title|author)\ *+=\ *+["{])""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_KEY = r"[^\s,{}()=]++(?=\s*+[,})])|[^,{}\"]*+(?=,)|"
_REPEATABLE = {"keywords": ",", "groups": ",", "author": " and ", "editor": " and "}


class Entry(NamedTuple):
    kind: str
    key: str  # may be empty, or used twice
    fields: dict[str, str]  # as LaTeX, on one line


class Parser(LowLevelParser):
    pos: int
    WHITESPACE = Pattern(r"(?:\s++|%.*+)++", "whitespace")
    NAME = Pattern(r"[^\s\d\"#%'(),={}@][^\s\"#%'(),={}]*+", "a name")
    KEY_BRACE = KEY_PAREN = Pattern(_KEY, "a citation key")

    def __init__(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
        super().__init__(text, macros=CaseInsensitiveDict(month_names))
        self.comments: list[str] = []
        self._expanded = 0

    def entries(self) -> Iterator[Entry]:
        start = 0
        try:
            while found := _BETWEEN.search(self.text, self.pos):
                start, self.pos = found.span()
                if found["remains"]:
                    raise PybtexSyntaxError("a field outside any entry", self)
                if found["comment"] and found[0].endswith("{"):
                    self.comments.append(self.flatten_string(self.parse_string(self.RBRACE)))
                elif found["entry"]:
                    kind, body = self.parse_command()
                    if kind.lower() not in ("string", "preamble"):
                        yield Entry(kind.lower(), " ".join(body[0].split()), _fields(body[1]))
        except PybtexSyntaxError as error:
            line, last = (self.text.count("\n", 0, end) + 1 for end in (start, self.pos))
            raise FileError(
                f"the entry that starts in line {line} is broken ({error.args[0]} in line {last}): "
                "check its braces, quotes and commas"
            ) from None

    def substitute_macro(self, name: str) -> str:
        """An abbreviation that is defined in another file stands for itself."""
        value = self.macros.get(name, name)
        self.count_expansion(len(value))
        return value

    def count_expansion(self, length: int) -> None:
        self._expanded += length
        limits.check(length, limits.MAX_FIELD_LENGTH, "characters in one field")
        limits.check(self._expanded, limits.MAX_BYTES, "characters from @string and crossref")

    def skip_to(self, patterns: list[Any]) -> Token | None:
        # pybtex searches the rest of the file once for each pattern.
        found = _any_of(len(patterns) == 3).search(self.text, self.pos)
        if not found:
            return None
        value, self.pos = self.text[self.pos : found.end()], found.end()
        return Token(value, {"{": self.LBRACE, "}": self.RBRACE, '"': self.QUOTE}[found[0]])

    def update_lineno(self, value: str) -> None:
        """Lines are counted only for an error."""


@cache
def _any_of(quoted: bool) -> re.Pattern[str]:
    return re.compile(r'[{}]|"(?<!\\")' if quoted else "[{}]")


def _fields(parsed: list[tuple[str, list[str]]]) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for name, parts in parsed:
        if value := " ".join("".join(parts).split()):
            values.setdefault(name.lower(), []).append(value)
    return {
        name: _REPEATABLE[name].join(each) if name in _REPEATABLE else each[0]
        for name, each in values.items()
    }


def split(field: str, separator: str) -> list[str]:
    """At a pattern, outside braces."""
    parts, depth, start = [], 0, 0
    for found in re.finditer(rf"\\[^{{}}]|([{{}}])|({separator})", field, re.IGNORECASE):
        if found[1]:
            depth += 1 if found[1] == "{" else -1
        elif found[2] and depth == 0:
            parts.append(field[start : found.start()])
            start = found.end()
    return [part.strip() for part in (*parts, field[start:]) if part.strip()]
