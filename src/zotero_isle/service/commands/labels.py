"""The user's own tags and collections."""

from typing import get_args

from zotero_isle.service.command import (
    Answer,
    Body,
    Key,
    LabelKind,
    Limit,
    Name,
    OnePaper,
    SomePapers,
    command,
)
from zotero_isle.service.records import record
from zotero_isle.service.running import RunningLibrary

MOST_SUGGESTIONS = 8
LEAST_PROBABILITY = 0.15


class TagPapers(SomePapers):
    tag: Name


class MakeCollection(SomePapers):
    name: Name


class Label(Body):
    kind: LabelKind
    value: Key


class LabelOnPapers(Label, SomePapers):
    pass


class Rule(Label):
    on: bool


class Lacking(Label):
    limit: Limit = 200


@command("tag-papers")
def tag_papers(library: RunningLibrary, body: TagPapers) -> Answer:
    return library.writing.request(lambda it: it.requests.label(body.keys, "tag", body.tag))


@command("make-collection")
def make_collection(library: RunningLibrary, body: MakeCollection) -> Answer:
    return library.writing.request(lambda it: it.requests.make_collection(body.keys, body.name))


@command("accept-suggestion")
def accept_suggestion(library: RunningLibrary, body: LabelOnPapers) -> Answer:
    return library.writing.request(lambda it: it.requests.label(body.keys, body.kind, body.value))


@command("reject-suggestion")
def reject_suggestion(library: RunningLibrary, body: LabelOnPapers) -> Answer:
    with library.locked() as workspace:
        workspace.labels.reject(body.keys, body.kind, body.value)
    library.writing.after_pause()
    return {}


@command("auto-apply")
def auto_apply(library: RunningLibrary, body: Rule) -> Answer:
    with library.locked() as workspace:
        workspace.labels.auto_apply(body.kind, body.value, body.on)
    library.writing.after_pause()
    return {}


@command("suggestions")
def suggestions(library: RunningLibrary, body: OnePaper) -> Answer:
    library.learning.tagger()
    with library.locked() as workspace:
        rules, found = workspace.labels.rules(), workspace.labels.suggestions(body.key)
    return {
        "suggestions": [
            {
                "kind": each.kind,
                "value": each.value,
                "name": each.name,
                "probability": each.probability,
                "sure": each.sure,
                "reason": each.reason,
                "auto": (each.kind, each.value) in rules,
            }
            for each in found[:MOST_SUGGESTIONS]
            if each.probability >= LEAST_PROBABILITY
        ]
    }


@command("lacking")
def lacking(library: RunningLibrary, body: Lacking) -> Answer:
    library.learning.tagger()
    with library.locked() as workspace:
        found = workspace.labels.lacking(body.kind, body.value)[: body.limit]
        return {
            "papers": [
                record(workspace.papers[key], probability=probability, sure=sure)
                for key, probability, sure in found
                if probability >= LEAST_PROBABILITY
            ]
        }


@command("predictable")
def predictable(library: RunningLibrary, body: Body) -> Answer:
    tagger = library.learning.tagger()
    with library.locked() as workspace:
        rules = workspace.labels.rules()
        names = {("collection", each.key): each.name for each in workspace.collections}
    found = [(kind, value) for kind in get_args(LabelKind) for value in tagger.predictable(kind)]
    return {
        "labels": [
            {
                "kind": kind,
                "value": value,
                "name": names.get((kind, value), value),
                "auto": (kind, value) in rules,
            }
            for kind, value in dict.fromkeys([*found, *rules])
        ]
    }
