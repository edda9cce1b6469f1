"""Parsing JSON that came from outside."""

from typing import Any

import orjson

# An empty list takes three bytes of text and over sixty of memory.
MOST_CONTAINERS = 3_000_000


def parse(text: bytes) -> Any:
    """Raises ValueError, also for more than 1,024 levels of nesting."""
    if text.count(b"[") + text.count(b"{") > MOST_CONTAINERS:
        raise ValueError("it has more entries than any map")
    return orjson.loads(text)
