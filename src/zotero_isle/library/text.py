"""Zotero's fields as plain text."""

import html
import re
import unicodedata
from datetime import UTC, datetime

# Only known elements are markup: titles also hold things like "<TextCoop>" and "p < .05".
_INLINE = "a|b|bold|em|font|i|inf|italic|sc|scp|small|span|strong|sub|sup|tt|u|underline|xref"
_BLOCK = "abstract|blockquote|br|div|h[1-6]|hr|li|list|list-item|ol|p|pre|sec|title|ul"
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*/?"""
_INLINE_TAG = re.compile(rf"</?(?:(?:jats:)?(?:{_INLINE})|mml:\w+){_ATTRIBUTES}>", re.IGNORECASE)
_BLOCK_TAG = re.compile(rf"</?(?:(?:jats:)?(?:{_BLOCK})|jats:[\w-]+){_ATTRIBUTES}>", re.IGNORECASE)
# With its semicolon, or "R&D" and "x&not y" would be decoded too.
_ENTITY = re.compile(r"&(?:[A-Za-z]\w{1,30}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\ud800-\udfff\ufeff\ufffe\uffff]")
_YEAR = re.compile(r"(?<!\d)(\d{4})(?:[01]\d[0-3]\d)?(?!\d)|^\D*(\d{3})\D*$")
_HIJRI = re.compile(r"(?<!\d)(\d{1,4})\s?(?:هـ?|هجري[ةه]?|A\.?H)(?![\w.]\s?ش|\w)")
_MINGUO = re.compile(r"民[國国]?\s?(\d{1,3})(?!\d)")
_HAN_DIGITS = str.maketrans("〇○零一二三四五六七八九", "000123456789")


def plain(text: str) -> str:
    """One line without markup, with its accents composed."""
    if "<" in text:
        text = _BLOCK_TAG.sub(" ", _INLINE_TAG.sub("", text))
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if not text.isprintable() or "  " in text:
        text = " ".join(_UNPRINTABLE.sub("", text).split())
    if not unicodedata.is_normalized("NFC", text):  # by words, as a run of marks takes square time
        text = re.sub(r"\S{1,1000}", lambda word: unicodedata.normalize("NFC", word[0]), text)
    return text.strip()


def year_in(date: str) -> int | None:
    """The year of a date that was typed freely: "Spring 1998", "1998/99", "c. 850".

    One that is marked as of the Islamic or the Republic of China's calendar is converted.
    """
    if not date.isascii() or "H" in date:
        if hijri := _HIJRI.search(date):
            also_given = _YEAR.search(_HIJRI.sub("", date))
            date = also_given[0] if also_given else str(round(621.57 + 0.970224 * int(hijri[1])))
        elif minguo := _MINGUO.search(date):
            date = str(1911 + int(minguo[1]))
        date = date.translate(_HAN_DIGITS)
    found = _YEAR.search(date)
    return (int(found[1] or found[2]) or None) if found else None


def in_utc(moment: str) -> str:
    """As Zotero writes it, so that moments sort as text. Empty if it is not ISO 8601."""
    try:
        parsed = datetime.fromisoformat(moment)
        utc = parsed.astimezone(UTC).replace(tzinfo=None) if parsed.tzinfo else parsed
    except (ValueError, OverflowError):
        return ""
    return f"{utc.isoformat(timespec='seconds')}Z"
