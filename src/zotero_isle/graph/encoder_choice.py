"""Whether a record is in English, which decides the encoder that a library gets."""

import re

# Function words, and only those that are not also words or common abbreviations on the other side.
ENGLISH_WORDS = frozenset(
    "the of and for with from to on is are this that by we its their between how what".split()
)
OTHER_WORDS = frozenset(
    """der das und von zur zum im für mit den dem ein eine einer eines über bei aus auf nach zu ist
    des le les du et un une dans pour sur au aux de la el los las del y en para por una con
    il di della delle dei nel nella degli sul e da dos em na uma um ao het een van voor
    och av för til og på af w z oraz dla ve bir ile dan yang dalam ja és az""".split()
)
WORD = re.compile(r"[^\W\d_]+")
PAST_LATIN = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
ACCENTED = re.compile(r"[ß-öø-\u024f\u1e00-\u1eff]")


def is_foreign(text: str) -> bool | None:
    """Whether the text is in another language than English; None if it does not show."""
    text = text[:300].lower()
    words = WORD.findall(text)
    english = sum(word in ENGLISH_WORDS for word in words)
    other: float = sum(word in OTHER_WORDS for word in words)
    if not text.isascii():
        other += len(PAST_LATIN.findall(text)) / 3 + len(ACCENTED.findall(text)) / 2
    return other > english if english + other >= 0.5 else None
