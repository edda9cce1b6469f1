"""Which items the desktop's API would damage.

Any write through it applies the whole item again, and on the way takes lines such as `Number: 12`
or `type: dataset` out of Extra. Lines that name no field, such as `arXiv: 1234`, are left alone.
"""

import re
from collections.abc import Mapping
from typing import Any

_LINE = re.compile(r"^(?:\{:)?([^:\n]+):.", re.MULTILINE)


def line_names(extra: str) -> set[str]:
    return {_letters(name) for name in _LINE.findall(extra)}


def field_names(schema: Mapping[str, Any]) -> set[str]:
    """Every name that Zotero would take for a field: its own, and those of CSL."""
    fields = [field for item_type in schema["itemTypes"] for field in item_type["fields"]]
    names = {"type", *(name for field in fields for name in field.values())}
    names.update(name for group in schema["csl"]["fields"].values() for name in group)
    return set(map(_letters, names))


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
