"""The shortcuts to leave-one-out predictions agree with really leaving one out."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit

from tests.libraries import planted_library, real_library
from zotero_isle.graph.relations import Relations
from zotero_isle.library.zotero_json import read_papers
from zotero_isle.tagging import calibration, ridge
from zotero_isle.tagging.calibration import left_out, logistic, sure_threshold
from zotero_isle.tagging.lately import Lately
from zotero_isle.tagging.odds import WordOdds
from zotero_isle.tagging.rules import Rules
from zotero_isle.tagging.tagger import Tagger

RELATIONS = Relations(read_papers(planted_library(fields=3, each=20)[0]))
LABELS = sparse.csr_array(np.repeat(np.eye(3, dtype=np.float32), 20, axis=0))
ROWS = np.arange(60)


def test_ridge(monkeypatch):
    monkeypatch.setattr(ridge, "choose_landmarks", lambda *_: ROWS[::2])
    similarity = ridge.kernel(RELATIONS, ROWS[:1], ROWS[::2])
    shortcut = ridge.Ridge(RELATIONS, ROWS, LABELS).left_out(similarity, LABELS[:1].toarray())
    refitted = similarity @ ridge.Ridge(RELATIONS, ROWS[1:], LABELS).coefficients
    assert shortcut == pytest.approx(refitted, abs=1e-3)


def test_rules():
    rules, without = (Rules(RELATIONS, "words", rows, LABELS) for rows in (ROWS, ROWS[1:]))
    shortcut = rules.left_out(RELATIONS, ROWS[:1], LABELS[:1].toarray())
    assert shortcut == pytest.approx(without.scores(RELATIONS, ROWS[:1]), abs=0.01)
    assert shortcut[0, 0] < rules.scores(RELATIONS, ROWS[:1])[0, 0] - 0.005


def test_word_odds():
    odds, without = (WordOdds(RELATIONS, rows, LABELS) for rows in (ROWS, ROWS[1:]))
    asked = RELATIONS, ROWS[:1], np.array([[0, 1, 2]])
    shortcut = odds.scores(*asked, LABELS[:1].toarray())
    assert shortcut == pytest.approx(without.scores(*asked, None), abs=0.15)
    assert shortcut[0, 1] < 0 < shortcut[0, 0] < odds.scores(*asked, None)[0, 0] - 0.15


def test_recent_filing_is_that_of_earlier_days():
    def score(day):
        days = ["2020-01-01"] * 20 + ["2024-03-01"] * 20 + ["2024-03-09"] * 19 + [day]
        papers = [replace(p, date_added=day) for p, day in zip(RELATIONS.papers, days, strict=True)]
        dated = Relations(papers)
        return Lately(dated, ROWS[:-1], LABELS).scores(dated, ROWS[-1:], np.array([[0, 1, 2]]))[0]

    assert np.sign(score("2024-03-09")).tolist() == [-1, 1, -1]
    assert np.sign(score("2024-03-10")).tolist() == [-1, 1, 1]
    assert not score("2025-01-01").any() and not score("").any()


def test_logistic():
    rng, prior, penalty = np.random.default_rng(0), np.ones(4), calibration.OWN_PENALTY
    inputs, truth = rng.normal(size=(40, 4)), rng.random(40) < 0.5
    refitted = [
        expit(inputs[i] @ logistic(np.delete(inputs, i, 0), np.delete(truth, i), prior, penalty))
        for i in range(40)
    ]
    shortcut = left_out(inputs, truth, logistic(inputs, truth, prior, penalty))
    assert shortcut == pytest.approx(refitted, abs=2e-3)


def test_sure_is_the_widest_set_that_is_right_nine_times_in_ten():
    """The first ten hold three misses, and are made up for by those after them."""
    probabilities, right = np.linspace(0.99, 0.6, 200), np.arange(200) < 100
    right[:3] = False
    sure = probabilities >= sure_threshold(probabilities, right)
    assert sure.sum() > 100
    assert right[sure].mean() >= 0.9
    assert sure_threshold(probabilities[3:13], right[3:13]) == np.inf


def test_sure_holds_for_a_real_librarys_new_papers():
    items = real_library("software-product-lines")["items"]
    items = [item for item in items if item["collections"]]
    truth = {item["key"]: item["collections"] for item in items[::4]}
    hidden = [item | {"collections": []} if item["key"] in truth else item for item in items]
    tagger = Tagger(Relations(read_papers(hidden)))
    right = [each.value in truth[key] for key in truth for each in tagger.suggest(key) if each.sure]
    assert len(right) > 30
    assert np.mean(right) > 0.85
