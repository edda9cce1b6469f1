"""A cached property that one thread's long computation does not make another wait for."""

from contextlib import nullcontext
from functools import cached_property
from typing import TypeVar

Value = TypeVar("Value")


class lazy(cached_property[Value]):
    """Python 3.11 has one lock per property for all instances; later versions have none."""

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.lock = nullcontext()
