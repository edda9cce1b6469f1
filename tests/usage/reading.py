"""Simulated reading, with the links that it was made from."""

import random
from itertools import combinations, count

from zotero_isle.usage.features import View


def simulate(tasks, seed, *, lingering=False):
    """Each task goes back and forth between a few papers, and often a draft.

    Stray papers are opened in between: briefly, or for minutes by a `lingering` reader.
    Returns the views, and the pairs that served one task.
    """
    rng, numbers = random.Random(seed), count()
    views, truth, now = [], set(), 0.0
    for _ in range(tasks):
        sources = [f"P{next(numbers):05}" for _ in range(rng.randint(2, 5))]
        draft = [f"D{next(numbers):05}"] if rng.random() < 0.6 else []
        opened = set()
        for _ in range(rng.randint(6, 24)):
            if rng.random() < 0.3:
                key, typical = f"S{next(numbers):05}", 150 if lingering else 15
            else:
                key, typical = rng.choice(sources + draft * 2), 100
                opened.add(key)
            seconds = min(typical * rng.lognormvariate(0, 1), 1500)
            views.append(View(key, now, seconds, key in draft or rng.random() < 0.05))
            now += seconds + rng.expovariate(1 / 20)
        truth.update(combinations(sorted(opened), 2))
        now += 4 * 3600
    return views, truth


def precision_and_recall(found, truth):
    return len(found & truth) / len(found), len(found & truth) / len(truth)
