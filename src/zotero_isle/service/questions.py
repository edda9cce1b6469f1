"""The questions that wait for the user: the workspace's, and those that a failure raises."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from zotero_isle.store.sidecar import set_aside
from zotero_isle.sync.questions import Choice, Question
from zotero_isle.wording import counted

if TYPE_CHECKING:
    from zotero_isle.service.running import RunningLibrary

# For the code of a failure: what to ask, and the way out.
WAYS_OUT = {
    "empty-library": ("Is the library meant to be empty?", "Yes, carry on"),
    "other-database": ("Carry the map over to this library?", "Carry it over"),
    "sidecar-damaged": ("Set the damaged map aside, and restore it from Zotero?", "Restore it"),
}


def describe(question: Question) -> dict[str, Any]:
    tags: Mapping[str, int] = question.details.get("tags", {})
    return {
        "id": question.id,
        "kind": question.kind,
        "text": question.text,
        "details": [f"{name}: {counted(count, 'paper')}" for name, count in tags.items()],
        "choices": [choice._asdict() for choice in question.choices],
    }


def raised_by(error: Mapping[str, str] | None) -> list[Question]:
    if not error or (code := error["code"]) not in WAYS_OUT:
        return []
    text, label = WAYS_OUT[code]
    return [Question(code, code, text, {}, (Choice("yes", label),))]


def reply(library: "RunningLibrary", question_id: str, choice: str) -> None:
    raised = [question.id for question in raised_by(library.status.current["error"])]
    if question_id in raised and choice == "yes":
        with library.talking:
            if damaged := question_id == "sidecar-damaged":
                library.let_go()
                set_aside(library.paths.sidecar)
            library.pulling.pull(accept=not damaged)
    else:
        with library.locked() as workspace:
            workspace.reply(question_id, choice)
    library.writing.resume()
    library.refresh_status()
