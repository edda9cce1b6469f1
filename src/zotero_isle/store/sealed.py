"""JSON behind a checksum, since SQLite does not notice a changed byte inside a value."""

import zlib
from typing import Any

import orjson


def seal(value: object) -> bytes:
    text = orjson.dumps(value, default=tuple, option=orjson.OPT_SERIALIZE_NUMPY)
    return zlib.crc32(text).to_bytes(4) + text


def unseal(blob: object) -> Any:
    """Raises ValueError if it is damaged."""
    if not isinstance(blob, bytes) or zlib.crc32(blob[4:]).to_bytes(4) != blob[:4]:
        raise ValueError("the checksum does not match")
    return orjson.loads(blob[4:])
