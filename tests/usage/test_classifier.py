import pytest

from tests.usage.reading import precision_and_recall, simulate
from zotero_isle.usage.classifier import Classifier, Kind
from zotero_isle.usage.features import Quartiles, Use
from zotero_isle.usage.log import UsageLog


def test_a_case_computed_by_hand():
    long_both = (3, 3, 3, 0, 3, 3, 3, 0, 0)
    glances = (0, 0, 0, 0, 0, 0, 0, 0, 4)
    examples = [(long_both, Kind.COMMON), (glances, Kind.NONE), (glances, Kind.NONE)]
    (posterior,) = Classifier(examples, prior=False).posterior([(3, 3, 3, 0, 0, 0, 0, 0, 0)])
    # A value seen n times in a class of N has (n + 5/4) / (N + 5). Six values match the common
    # example, and five the two others.
    common = 1 * (2.25 / 6) ** 6 * (1.25 / 6) ** 3
    none = 2 * (3.25 / 7) ** 5 * (1.25 / 7) ** 4
    assert posterior == pytest.approx([none / (none + common), common / (none + common), 0, 0])


def test_features_are_cut_at_the_quartiles_and_interleaving_is_special():
    one, within, later = (
        Use(0, 600, 100, 2, True),
        Use(50, 60, 10, 1, False),
        Use(700, 720, 20, 1, False),
    )
    assert Quartiles().pair(one, within) == (2, 2, 1, 1, 0, 0, 0, 0, 0)
    assert Quartiles().proximity(one, later) == Quartiles().proximity(later, one) == 2


def test_the_users_own_quartiles_replace_the_stated_ones():
    tasks = [{"a": Use(0, n, n, 1, False)} for n in range(1, 44)]
    assert Quartiles.of(tasks[:10]) == Quartiles()
    assert Quartiles.of(tasks).seconds == (11, 22, 33)


def test_simulated_reading_is_linked_and_verdicts_improve_it():
    views, truth = simulate(60, seed=1)
    log = UsageLog()
    log.turn(True)
    log.record(views)
    found = set(log.strengths())
    judged = set(sorted(found)[::8])
    precision, recall = precision_and_recall(found - judged, truth - judged)
    assert precision > 0.45  # linking all that shared a task gives 0.16
    assert recall > 0.75
    for pair in judged:
        log.judge(*pair, pair in truth)
    taught, _ = precision_and_recall(set(log.strengths()) - judged, truth - judged)
    assert taught > precision + 0.03
