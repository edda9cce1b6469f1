"""From tasks and the user's verdicts to links."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from zotero_isle.usage.classifier import KINDS, Classifier, Kind
from zotero_isle.usage.features import Quartiles, Task, Use

WEAKEST = 0.5
RECENT_TASKS = 100  # whose quartiles stand for the user's habits

Pair = tuple[str, str]  # in alphabetical order


class Link(NamedTuple):
    key: str
    other: str
    kind: Kind
    strength: float
    confirmed: bool = False

    def seen_from(self, key: str) -> "Link":
        if key == self.key:
            return self
        return self._replace(key=self.other, other=self.key, kind=self.kind.reversed)


class Verdict(NamedTuple):
    kind: Kind  # NONE if the link was rejected
    uses: tuple[Use, Use] | None  # the example to learn from, if they ever shared a task


class Linker:
    def __init__(self, tasks: Sequence[Task], verdicts: Mapping[Pair, Verdict]) -> None:
        self._tasks, self._verdicts = tasks, verdicts
        self._quartiles = quartiles = Quartiles.of(tasks[-RECENT_TASKS:])
        examples = []
        for kind, uses in verdicts.values():
            if uses:  # both ways round, as neither document comes first
                examples.append((quartiles.pair(*uses), kind))
                examples.append((quartiles.pair(*reversed(uses)), kind.reversed))
        self._classifier = Classifier(examples)

    def links(self, key: str | None = None) -> list[Link]:
        """Of one document or of all, strongest first. Each task adds to a link's strength."""
        found: dict[Pair, Link] = {}
        sightings = [link for link in self._sightings(key) if link.strength >= WEAKEST]
        for link in sorted(sightings, key=lambda link: -link.strength):
            if best := found.get(link[:2]):
                link = best._replace(strength=1 - (1 - best.strength) * (1 - link.strength))
            found[link[:2]] = link
        for pair, verdict in self._verdicts.items():
            found.pop(pair, None)
            if verdict.kind is not Kind.NONE and key in (None, *pair):
                found[pair] = Link(*pair, verdict.kind, 1.0, confirmed=True)
        return sorted(found.values(), key=lambda link: (-link.strength, link.key, link.other))

    def verdict(self, pair: Pair, linked: bool) -> Verdict:
        """On the task in which the two looked most linked."""
        shared = [(t[pair[0]], t[pair[1]]) for t in self._tasks if pair[0] in t and pair[1] in t]
        guesses = self._classify([self._quartiles.pair(*uses) for uses in shared])
        (kind, _), uses = max(
            zip(guesses, shared, strict=True),
            key=lambda guess: guess[0][1],
            default=((Kind.COMMON, 0.0), None),
        )
        return Verdict(kind if linked else Kind.NONE, uses)

    def _sightings(self, key: str | None) -> list[Link]:
        pairs, features = [], []
        for task in self._tasks:
            if key is None or key in task:
                described = {each: self._quartiles.document(use) for each, use in task.items()}
                for one, other in combinations(sorted(task), 2):
                    if key in (None, one, other):
                        near = self._quartiles.proximity(task[one], task[other])
                        pairs.append((one, other))
                        features.append((*described[one], *described[other], near))
        guesses = self._classify(features)
        return [Link(*pair, *guess) for pair, guess in zip(pairs, guesses, strict=True)]

    def _classify(self, features: Sequence[Sequence[int]]) -> Iterable[tuple[Kind, float]]:
        """The likeliest kind of link, and the probability of there being any."""
        posterior = self._classifier.posterior(features)
        kinds = [KINDS[1 + index] for index in posterior[:, 1:].argmax(axis=1).tolist()]
        return zip(kinds, (1 - posterior[:, 0]).tolist(), strict=True)
