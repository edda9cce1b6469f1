"""How much a library file may hold. Each limit is well above any real library's needs."""

from zotero_isle.errors import IsleError

MAX_BYTES = 256 * 1024 * 1024  # unpacked; also of the text that @string and crossref expand to
MAX_RECORDS = 200_000
MAX_VALUES = 16_000_000  # commas and opening brackets, which bound the work of parsing
MAX_FIELD_LENGTH = 1_000_000
MAX_KEY_LENGTH = 400
MAX_DEPTH = 100  # of collections


class FileError(IsleError):
    code = "file"


def check(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise FileError(f"it has more than {limit:,} {what}: export a part of the library")
