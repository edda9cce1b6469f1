"""Words of any language: how text is cut, and which spellings are one term."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from zotero_isle.graph.stop_words import HAN_PARTICLES, STOP_WORDS

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
_UNSPACED = f"{_HAN}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc"
_ACCENTS = "\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670"
_MARKS = f"{_ACCENTS}\u0900-\u0963\u0970-\u0dff"  # `\w` leaves out vowel signs
_WORD = re.compile(rf"[{_UNSPACED}]+|(?:[^\W_{_UNSPACED}]+|[{_MARKS}]+)+")
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ACCENT = re.compile(f"[{_ACCENTS}]")
_PARTICLE = re.compile(f"[{HAN_PARTICLES}\u3041-\u309f]")  # hiragana spells Japanese grammar
# Twice, for a word that itself begins like the article and loses that when it stands alone.
_ARABIC_ARTICLE = re.compile("^(?:[وف]?[بك]?ال|و?لل)(?:ال)?(?=...)")
_ARABIC_ENDING = re.compile("(?<=...)(?:ات|ون|ين|يه|ها|ه|ي)$")
_LETTERS = str.maketrans("ىةیکٱøłđı٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "يهيكاoldi" + 2 * "0123456789")
_STOP_WORD_SAMPLE = 2000


def tokens(text: str) -> list[str]:
    """Words as they are written. A script without spaces gives overlapping pairs of characters."""
    if text.isascii():
        return _ASCII_WORD.findall(text)
    words = _WORD.findall(unicodedata.normalize("NFKC", text))
    if not _IS_UNSPACED.search(text):
        return words
    return [piece for word in words for piece in (_pairs(word) if is_unspaced(word) else [word])]


def is_unspaced(word: str) -> bool:
    return _IS_UNSPACED.match(word) is not None


def _pairs(run: str) -> list[str]:
    parts = [part for part in _PARTICLE.split(run) if part]
    return [part[i : i + 2] for part in parts for i in range(max(len(part) - 1, 1))]


def fold(text: str) -> str:
    """Without case, accents, or variant letters and digits."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).translate(_LETTERS)


@lru_cache(maxsize=1 << 17)
def term(word: str) -> str:
    """What the spellings of one word share: folded, and without a plural or an Arabic article."""
    word = fold(word)
    if not word.isascii():
        return _ARABIC_ENDING.sub("", _ARABIC_ARTICLE.sub("", word))
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        return word[:-1]
    return word


def is_content(word: str, stop: frozenset[str]) -> bool:
    """Whether a token says something about a subject. Of numbers, only years do."""
    if word.isdigit():
        return len(word) == 4
    return (len(word) > 1 or is_unspaced(word)) and fold(word) not in stop


def terms(text: str, stop: frozenset[str]) -> list[str]:
    return [term(word) for word in tokens(text) if is_content(word, stop)]


@cache
def _languages_of() -> dict[str, list[str]]:
    languages = defaultdict(list)
    for language, words in STOP_WORDS.items():
        for word in sorted({fold(word) for word in words}):
            languages[word].append(language)
    return dict(languages)


def stop_words(texts: Sequence[str]) -> frozenset[str]:
    """The folded function words of these texts.

    "War" is one in German and not in English, so a word counts only if most texts that hold it
    are in a language where it is one.
    """
    languages_of = _languages_of()
    sample = texts[:: len(texts) // _STOP_WORD_SAMPLE + 1]
    found = [languages_of.keys() & tokens(fold(text[:300])) for text in sample]
    votes = [Counter(each for word in words for each in languages_of[word]) for words in found]
    support = dict.fromkeys(STOP_WORDS, 0.0)
    for vote in votes:
        for language, count in vote.items():
            support[language] += count - 0.9  # one word alone may well be chance
    usual = max(support, key=support.__getitem__)
    balance: Counter[str] = Counter()
    for words, vote in zip(found, votes, strict=True):
        vote[usual] += 1
        language = max(STOP_WORDS, key=lambda each: (vote[each], support[each]))
        for word in words:
            balance[word] += 1 if language in languages_of[word] else -1
    return frozenset(
        word
        for word, languages in languages_of.items()
        if balance[word] > 0 or usual in languages or "en" in languages
    )
