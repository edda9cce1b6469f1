"""Which placements a computer may show, given what its user had seen when making each."""

from collections import defaultdict
from typing import NamedTuple


class Choice(NamedTuple):
    point: tuple | None  # None releases the paper
    supersedes: frozenset  # numbers of the paper's earlier choices


class Causality:
    def __init__(self):
        self.choices = defaultdict(list)
        self.seen = defaultdict(frozenset)  # by desk and key
        self.duplicates = defaultdict(set)

    def chose(self, desk, before, after):
        for key in differing(before, after):
            self.choices[key].append(Choice(after.get(key), self.seen[desk, key]))
            self.seen[desk, key] |= {len(self.choices[key]) - 1}

    def merged(self, survivor, loser):
        self.duplicates[survivor] |= {loser, *self.duplicates[loser]}

    def heard(self, desk, before, after):
        """A sync may change a placement only to a choice that is news on this desk."""
        for key in differing(before, after):
            news = [
                choice.supersedes | {number}
                for number, choice in enumerate(self.choices[key])
                if choice.point == after.get(key) and number not in self.seen[desk, key]
            ]
            if news:
                self.seen[desk, key] |= frozenset.intersection(*news)
            else:
                assert self.is_inherited(key, after.get(key)), f"{key} left {before.get(key)}"

    def check_final(self, placements):
        """Each paper is where one of the choices that nobody overruled put it."""
        for key, choices in self.choices.items():
            overruled = set().union(*(choice.supersedes for choice in choices))
            last = [each.point for number, each in enumerate(choices) if number not in overruled]
            point = placements.get(key)
            assert point in last or self.is_inherited(key, point), key

    def is_inherited(self, key, point):
        points = (
            each.point for loser in self.duplicates[key] for each in self.choices.get(loser, ())
        )
        return point is not None and point in points


def differing(before, after):
    return [key for key in before | after if before.get(key) != after.get(key)]
