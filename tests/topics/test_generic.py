import random

import numpy as np
import pytest
from scipy import sparse

from tests.topics.shelves import explore, shelves
from zotero_isle.library.paper import Paper
from zotero_isle.topics.generic import entropy_gaps


def column(frequencies):
    return sparse.csr_array(np.array(frequencies, dtype=float)[:, None])


def test_a_power_law_with_a_cut_off_has_the_greatest_entropy():
    k = np.arange(1, 31)
    papers = np.round(1e5 * k**-1.5 * np.exp(-0.3 * k)).astype(int)
    assert entropy_gaps(column(np.repeat(k, papers)))[0] == pytest.approx(0, abs=1e-3)


def test_the_gap_is_that_of_a_direct_optimisation():
    from scipy.optimize import minimize
    from scipy.special import entr

    k, frequencies = np.arange(1, 31), np.array([1] * 10 + [2] + [6] * 5)
    same = [
        {"type": "eq", "fun": lambda p, f=f: p @ f(k) - f(frequencies).mean()}
        for f in (np.ones_like, np.positive, np.log)
    ]
    best = minimize(
        lambda p: -entr(p).sum(), np.full(30, 1 / 30), bounds=[(1e-12, 1)] * 30, constraints=same
    )
    seen = entr(np.array([10, 1, 5]) / 16).sum()
    assert entropy_gaps(column(frequencies))[0] == pytest.approx(-best.fun - seen, abs=2e-3)


@pytest.fixture(scope="module")
def papers():
    """Subjects come in bursts; "notably" is in as many papers as each, evenly."""
    rng = random.Random(0)
    subjects = [f"subject{a}{b}" for a in "abcdefgh" for b in "klmnopqr"]

    def abstract():
        words = [word for word in rng.sample(subjects, 12) for _ in range(rng.choice([1, 1, 5]))]
        words += ["notably"] * rng.choices([0, 1, 2], [80, 18, 2])[0]
        return " of ".join(rng.sample(words, len(words)))

    return [Paper(f"K{row}", abstract=abstract()) for row in range(200)]


def test_an_evenly_spread_term_is_the_most_generic(papers):
    assert explore(papers).generic_terms()[0] == "notably"


def test_a_rescued_term_is_no_longer_generic(papers):
    assert "notably" not in explore(papers, generic={"Notably": False}).generic_terms()


def test_titles_alone_give_the_test_nothing_to_go_on(papers):
    titles = "|".join(" ".join(dict.fromkeys(paper.abstract.split())) for paper in papers)
    assert explore(shelves(titles)[0]).generic_terms() == []
