"""Libraries to test on: generated ones, and real ones where they are at hand."""

import gzip
import json
import os
import random
from pathlib import Path

import pytest

REAL = Path(os.environ.get("ZOTERO_ISLE_LIBRARIES", Path(__file__).parent / "real_libraries"))
KEY_ALPHABET = "23456789ABCDEFGHIJKLMNPQRSTUVWXYZ"
FIELDS = {
    "espionage": "espionage spies covert agents defection surveillance embassy cipher informants",
    "genetics": "genome mutation alleles chromosome heredity sequencing phenotype enzyme proteins",
    "phonology": "vowels consonants syllable dialects intonation phonemes prosody accent loanwords",
    "glaciers": "glacier moraine meltwater icecap snowfall permafrost fjord crevasse icebergs",
    "banking": "inflation credit currency deposits lending bonds liquidity mortgages interest",
    "opera": "opera libretto soprano aria orchestra overture chorus composers baroque",
}


def real_library(name):
    """A public library in the layout of Zotero's API; the test is skipped without it."""
    path = REAL / f"{name}.json.gz"
    if not path.exists():
        pytest.skip(f"{name} is not in ZOTERO_ISLE_LIBRARIES")
    return json.loads(gzip.decompress(path.read_bytes()))


def field_items(field, count, seed=0):
    """API items on one of FIELDS, with words, authors and a journal of that field's own."""
    rng, words = random.Random(f"{field}{seed}"), FIELDS[field].split()
    return [
        {
            "key": "".join(rng.choices(KEY_ALPHABET, k=8)),
            "itemType": "journalArticle",
            "title": " ".join(rng.sample(words, 4)).capitalize(),
            "abstractNote": f"We study {' and '.join(rng.sample(words, 5))}.",
            "creators": [{"creatorType": "author", "name": f"{rng.choice(words).title()} Group"}],
            "publicationTitle": f"Journal of {field.title()}",
            "date": str(rng.randint(1990, 2024)),
            "tags": [],
            "collections": [],
        }
        for _ in range(count)
    ]


def planted_library(fields=4, each=20, seed=0):
    """Items, and the keys of each field."""
    groups = {field: field_items(field, each, seed) for field in list(FIELDS)[:fields]}
    items = [item for group in groups.values() for item in group]
    return items, {field: [item["key"] for item in group] for field, group in groups.items()}
