"""The LaTeX in a BibTeX field, as text.

Fields are seldom valid LaTeX: a bare %, & or $ is meant as written. So only the commands are picked
out, and each distinct one is looked up once.
"""

import re
import unicodedata
from functools import cache, lru_cache

from pylatexenc.latex2text import LatexNodes2Text, get_default_latex_context_db
from pylatexenc.latexencode import get_builtin_uni2latex_dict

_SPECS = get_default_latex_context_db()
_CONVERTER = LatexNodes2Text(latex_context=_SPECS)

_GROUP = r"\{(?:[^{}]|\{[^{}]{0,12}\}){0,16}\}"
_PIECE = re.compile(
    rf"""
      (?P<hidden>\\(?:noopsort|vphantom|hphantom|[hv]space\*?|href|textcolor|foreignlanguage)
                 \{{(?:\\.|[^{{}}\\]){{0,2000}}\}})
    | \\url\{{(?P<url>[^{{}}]{{0,2000}})\}}
    | (?P<accent>\\(?:[`'^"~=.]|[bcdHkruv](?![a-zA-Z]))\ ?(?:{_GROUP}|\\[ij]\b\ ?|[^\W\d_]))
    | \\(?P<command>[a-zA-Z]+)(?P<space>\ ?)(?=(?P<argument>\{{[^}}])?)
    | \$(?P<math>(?=\S)(?:\\.|[^$\\]){{1,500}})(?<=\S)\$(?!\d)
    | \\. | --- | -- | `` | '' | (?<![/ ])~ | [{{}}]
    """,
    re.VERBOSE,
)
_SYMBOLS = {
    **{"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": ""},
    **dict.fromkeys((r"\\", r"\ ", r"\,", r"\;", r"\:"), " "),
    **dict.fromkeys((r"\-", r"\/", r"\@", r"\!", r"\(", r"\)", r"\[", r"\]"), ""),
}
_DOTTED = str.maketrans("ıȷ", "ij")
_SPACES = {"par", "newline", "quad", "qquad", "space", "item"}
_SWITCHES = re.compile(
    "em|it|bf|sc|sl|rm|sf|tt|cal|relax|protect|cyr|cyrchar|left|right|small|large|normalfont"
    "|noindent|[a-z]+(?:shape|series|family|size|style)"
)
# pylatexenc can write more commands than it reads. Of characters that share one, the first counts.
_NAMED = {
    latex.removeprefix("\\"): chr(code)
    for code, latex in sorted(get_builtin_uni2latex_dict().items(), reverse=True)
    if latex.startswith("\\text")
} | {
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "textbraceleft": "{",
    "textbraceright": "}",
    "pounds": "£",
    "euro": "€",
}


def from_latex(field: str) -> str:
    return _PIECE.sub(_replacement, field)


def _replacement(piece: re.Match[str]) -> str:
    if len(piece[0]) <= 3 and piece[0] in _SYMBOLS:
        return _SYMBOLS[piece[0]]
    if piece["hidden"]:
        return ""
    if piece["url"] is not None:
        return re.sub(r"\\(?=\W|_)", "", piece["url"])
    if piece["math"]:
        return from_latex(re.sub(r"(?<!\\)[_^]", "", piece["math"]))
    if piece["accent"]:
        return _accented(piece["accent"][1], piece["accent"][2:].lstrip())
    if name := piece["command"]:
        symbol = _symbol(name)
        if symbol is None:  # formatting around an argument, or a word such as \LaTeX
            return "" if piece["argument"] else name + piece["space"]
        # The space that ends a command belongs to it inside a word: "Stra\ss e".
        within_word = not symbol or (symbol.isalpha() and len(name) <= 2)
        return symbol if within_word else symbol + piece["space"]
    return piece[0][1]


def _accented(mark: str, argument: str) -> str:
    letters = from_latex(argument).translate(_DOTTED)
    return letters + _combining(mark) if letters else mark


@cache
def _combining(mark: str) -> str:
    return unicodedata.normalize("NFD", _CONVERTER.latex_to_text(f"\\{mark}{{a}}"))[1:]


@lru_cache(maxsize=4096)
def _symbol(name: str) -> str | None:
    if name in _SPACES:
        return " "
    if _SWITCHES.fullmatch(name):
        return ""
    spec = _SPECS.get_macro_spec(name)
    text = _NAMED.get(name) or (spec and spec.simplify_repl)
    return text if isinstance(text, str) and text and not re.search(r"%[s(]", text) else None
