"""What only the user can decide."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple


class Choice(NamedTuple):
    id: str
    label: str


@dataclass(frozen=True)
class Question:
    id: str
    kind: str
    text: str
    details: Mapping[str, Any]
    choices: tuple[Choice, ...]


Action = Callable[[], object]


class Asked(NamedTuple):
    """A question, and what each answer does. One that does nothing dismisses the question."""

    question: Question
    actions: dict[str, Action | None]


def ask(
    kind: str,
    text: str,
    choices: Mapping[str, tuple[str, Action | None]],
    *,
    about: str = "",
    **details: Any,
) -> Asked:
    listed = tuple(Choice(id_, label) for id_, (label, _) in choices.items())
    question = Question(f"{kind}:{about}" if about else kind, kind, text, details, listed)
    return Asked(question, {id_: action for id_, (_, action) in choices.items()})
