"""Whether a record is in English, which decides the encoder that a library gets."""

import re

# Only function words that mean nothing on the other side: "war", "man" and "die" would mislead.
_ENGLISH = "the of and for with from on are this that by its their between how what"
_OTHER = """der das und von zur zum im für mit den dem ein eine einer eines über bei aus auf nach zu
    ist des le les du et un une dans pour sur au aux de la el los las del y en para por una con il
    di della delle dei nel nella degli sul da dos na uma um ao het een van voor och av för til og på
    af w oraz dla ve bir ile dan yang dalam ja és az"""
ENGLISH_WORDS, OTHER_WORDS = frozenset(_ENGLISH.split()), frozenset(_OTHER.split())
WORD = re.compile(r"[^\W\d_]+")
NOT_LATIN = re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]")
ACCENTED = re.compile(r"[ß-öø-\u024f\u1e00-\u1eff\u0300-\u036f]")


def is_foreign(title: str, abstract: str) -> bool | None:
    """Whether either is in another language than English; None if neither shows its language."""
    leads = [_foreign_lead(title), _foreign_lead(abstract)]
    if max(leads) >= 1:
        return True
    return False if min(leads) < 0 else None


def _foreign_lead(text: str) -> float:
    text = text[:200].lower()
    lead: float = sum(
        (word in OTHER_WORDS) - (word in ENGLISH_WORDS) for word in WORD.findall(text)
    )
    if not text.isascii():  # a Greek symbol or an accented name alone decides nothing
        lead += len(NOT_LATIN.findall(text)) / 3 + len(ACCENTED.findall(text)) / 2
    return lead
