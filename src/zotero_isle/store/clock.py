"""A logical clock, which orders changes made on different computers whatever the time of day."""

import secrets
from datetime import UTC, datetime

from zotero_isle.store.values import Values

# A reading is a count times SALTS, plus a number drawn at each opening. So two computers never
# give the same reading, even if one began as a copy of the other.
SALTS = 2**20
FIRST_COUNT = 2


class Clock:
    def __init__(self, values: Values) -> None:
        self._values = values
        self._salt = 1 + secrets.randbelow(SALTS - 1)

    @property
    def count(self) -> int:
        """It rises with every change that the note should carry."""
        return int(self._values.get("clock", FIRST_COUNT))

    def tick(self, after: int = 0) -> int:
        """A reading later than all of ours, and than `after`."""
        self._values.stage("clock", max(self.count, after // SALTS) + 1)
        return self.count * SALTS + self._salt

    def early(self, preferred: bool = False) -> int:
        """A reading for a default, which must lose to anything that someone did anywhere."""
        return preferred * SALTS + self._salt


def is_early(reading: int) -> bool:
    return reading < FIRST_COUNT * SALTS


def time_of_day() -> str:
    """For people to read. It may jump, so no change of the user's is ever ordered by it."""
    return datetime.now(UTC).isoformat(timespec="seconds")
