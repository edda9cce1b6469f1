"""Which items the desktop's API would damage.

Any write through it applies the whole item again, and on the way takes lines such as `Number: 12`
or `type: dataset` out of Extra. It leaves a line alone that names no field of the item's type, or
one that is filled in.
"""

import re
from collections.abc import Mapping
from typing import Any

_LINE = re.compile(r"^(?:\{:)?([^:\n]+):.", re.MULTILINE)


def named_fields(data: Mapping[str, Any]) -> set[str]:
    """What the lines of an item's Extra might be taken for."""
    names = set(map(_letters, _LINE.findall(data.get("extra", ""))))
    return names - {_letters(field) for field, value in data.items() if value and field != "type"}


def fields_by_type(schema: Mapping[str, Any]) -> dict[str, set[str]]:
    """Every name for a field of each item type: its own, its base field's, and those of CSL."""
    by_type = {}
    for item_type in schema["itemTypes"]:
        own = {name for field in item_type["fields"] for name in field.values()}
        csl = {
            variable
            for group in schema["csl"]["fields"].values()
            for variable, fields in group.items()
            if own.intersection([fields] if isinstance(fields, str) else fields)
        }
        by_type[item_type["itemType"]] = set(map(_letters, {"type", *own, *csl}))
    return by_type


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
