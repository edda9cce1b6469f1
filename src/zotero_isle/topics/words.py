"""Text as one run of numbered words, which keeps their order and spelling."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.terms import fold, term
from zotero_isle.topics import german

CONTENT, LINK, STOP, ARTICLE, BREAK = range(5)
LONGEST_WORD = 44

# Chinese, Japanese and Thai are written without spaces: there a "word" is one character.
_UNSPACED = "\u0e00-\u0eff\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\uf900-\ufaff"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u0900-\u0963\u0971-\u0dff\u200c"
_LETTERS = rf"(?:[^\W_{_UNSPACED}]+|[{_MARKS}]+)++"
TOKEN = re.compile(
    rf"[A-Za-z]++(?=[ ,:;)])|[dlDL]['’](?=\w)|(?:[A-Z]\.){{2,}}"
    rf"|{_LETTERS}(?:[-‐'’]{_LETTERS})*+\+*|\S[\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]*"
)
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_CONTRACTION = re.compile("['’](?:t|re|ve|ll|m)$")
_JOINERS = re.compile(r"['’]s$|[-‐.'’]")

# Function words that may stand inside a name: "history of ideas", "Geschichte der Sprache".
_LINKS = frozenset(
    """of and to der des und de du la d' l' d’ l’ et del di della da do dos y e van и
    في بن""".split()  # noqa: SIM905
)
_ARTICLES = frozenset(["a", "an", "the", "its", "their"])  # the word before one is a verb
_PARTICLE = re.compile("[\u3041-\u3096]")  # hiragana spells Japanese grammar
# Chinese function words, and those with which titles frame their subject, except inside such
# words as 参与 (participation) and 土地利用 (land use). Most others are too often part of one.
_FRAMES = re.compile(
    "(?<![初高集空])中(?=[的之基使利以]|$)|(?<!目)的|之(?![路父])|(?<![参參给給])[与與]|[以涉]及|(?<![普埃])及其?|[了是或]"
    "|(?<![存潜潛内內外现現实實])在(?![线線地])|[基关關对對由][于於]|研究(?![生所院])|初探"
    "|[浅淺试試][析论論]|探[讨討析究]|[为為][例本]|一[种種个個]|本文|我[们們]|提出|[进進]行"
    "|[通透][过過]|面向|(?<![\u3400-\u9fff])(?:[以从從]|[使利运運应應]用(?![语語数數物心])|[结結]合)"
)
_BLESSINGS = re.compile(r"صل[ىي] الله عليه (?:وآله )?وسلم|رض[ىي] الله عنه\w*|رحمه الله|عز وجل")
_ARABIC_POSSESSED = re.compile(r"(?!.?.?ال|لل)\w{4,}(?:ته|ها|هم|هما)")  # "their care" names nothing


class Word(NamedTuple):
    term: str  # what its inflections and spellings share
    kind: int
    unspaced: bool


@lru_cache(maxsize=100_000)
def classify(token: str, stop: frozenset[str] = frozenset()) -> Word:
    lower = token.lower()
    if _IS_UNSPACED.match(token):
        return Word(token, STOP if _PARTICLE.match(token) else CONTENT, True)
    if len(token) > LONGEST_WORD or not any(map(str.isalpha, token)):
        return Word("", BREAK, False)
    if lower in _LINKS:
        return Word(lower, LINK, False)
    if lower in _ARTICLES:
        return Word(lower, ARTICLE, False)
    bare = _JOINERS.sub("", lower)
    is_acronym = len(token) in (2, 3) and token.isupper()  # "US" and "WHO" are no pronouns
    if len(bare) < 2 or _CONTRACTION.search(lower) or (fold(bare) in stop and not is_acronym):
        return Word(lower, STOP, False)
    if not bare.isascii() and _ARABIC_POSSESSED.fullmatch(bare):
        return Word(lower, STOP, False)
    return Word(german.stem(term(bare)) if german.prevails(stop) else term(bare), CONTENT, False)


def tokens(text: str) -> list[str]:
    return TOKEN.findall(text if text.isascii() else _FRAMES.sub("，", _BLESSINGS.sub("،", text)))


def terms_of(text: str, stop: frozenset[str]) -> tuple[str, ...]:
    """What identifies a phrase, however it is inflected or capitalised."""
    words = (classify(token, stop) for token in tokens(text))
    return tuple(word.term for word in words if word.kind == CONTENT)


def join(words: Iterable[str]) -> str:
    text = ""
    for word in words:
        tight = not text or text[-1] in "'’" or _IS_UNSPACED.match(word)
        text += word if tight or _IS_UNSPACED.match(text[-1]) else f" {word}"
    return text


class Words:
    """Arrays with one entry for each word of the texts, and a break before and after each text."""

    def __init__(self, texts: Iterable[str], stop: frozenset[str]) -> None:
        self.stop = stop
        numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
        run, lengths = array("i", [0]), []
        for text in texts:
            found = tokens(text)
            run.extend(map(numbers.__getitem__, found))
            run.append(0)
            lengths.append(len(found) + 1)

        self.spellings = list(numbers)
        words = [classify(spelling, stop) for spelling in self.spellings]
        term_numbers = {t: n for n, t in enumerate(dict.fromkeys(w.term for w in words))}
        self.terms, self._term_numbers = list(term_numbers), term_numbers
        self.spelling = np.frombuffer(run, dtype=np.int32)
        self.term = np.array([term_numbers[w.term] for w in words], np.int32)[self.spelling]
        self.kind = np.array([w.kind for w in words], np.int8)[self.spelling]
        self.unspaced = np.array([w.unspaced for w in words])[self.spelling]
        self.text = np.repeat(np.arange(-1, len(lengths), dtype=np.int32), [1, *lengths])
        self.text[0] = 0
        # For each text. It takes two function words to differ from the library's language.
        votes = np.array(
            [w.kind != CONTENT and german.VOTES.get(w.term, 0) for w in words], np.int8
        )
        lead = np.add.reduceat(votes[self.spelling], np.cumsum([0, *lengths])[:-1], dtype=np.int32)
        self.in_german = lead >= (0 if german.prevails(stop) else 2)

    @lazy
    def lower_case(self) -> NDArray[np.bool_]:
        return np.array([spelling[:1].islower() for spelling in self.spellings])[self.spelling]

    def numbers(self, terms: Iterable[str]) -> list[int]:
        """Of those of the terms that occur."""
        return [self._term_numbers[term] for term in terms if term in self._term_numbers]

    def written(self, start: int, length: int) -> tuple[str, ...]:
        return tuple(self.spellings[n] for n in self.spelling[start : start + length].tolist())
