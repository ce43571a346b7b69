import re

import numpy as np
import pytest

from lecture_lib.datasets.waves import evenly_spaced
from lecture_lib.explorers.bias_variance import BiasVarianceExplorer
from tests.support.explorers import move
from tests.support.lessons import assert_nearly_always, on_other_seeds, prose, run_cells
from tests.support.printed import numbers_after

TEXT = prose(6)


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(6, "results =", "for penalty", "n_neighbors {n")


@pytest.fixture(scope="module")
def explorer():
    return run_cells(6, "BiasVarianceExplorer(").shown


def test_sentence_on_a_case_worked_by_hand(explorer):
    # Degree 0 predicts the mean of 15 readings. On average that is −sin(1/2) / 15 = −0.032, with
    # variance 0.09 / 15 = 0.006. At x = 0 the truth is 0.479, so bias² is 0.262.
    words = move(explorer, degree=0, x=0).partition("At x = 0.00 alone, bias² is ")[2].split()
    assert float(words[0]) == pytest.approx(0.262, abs=0.015)
    assert float(words[-1].rstrip(".")) == pytest.approx(0.006, abs=0.0015)


def test_what_the_lesson_says_of_the_explorer(explorer):
    errors = [result.error for result in explorer.results]
    assert set(np.argsort(errors)[:4]) == {3, 4, 5, 6}
    assert np.all(np.diff([result.variance for result in explorer.results]) > 0)
    for result in explorer.results:
        assert result.error == pytest.approx(result.bias_squared + result.variance + 0.09, rel=0.03)
    assert abs(evenly_spaced(101)[explorer.results[12].points.variance.argmax(), 0]) > 6 / 7


def test_rows_cure_variance_but_not_bias(runs):
    def holds(results):
        line, wild = results[1, 15], results[12, 15]
        return (
            line.bias_squared > 10 * line.variance
            and wild.variance > 10 * wild.bias_squared
            and results[1, 150].error > 0.9 * line.error
            and results[12, 150].error < 0.11
        )

    assert_nearly_always(holds(run.results) for run in runs)


def test_a_small_penalty_trades_well_and_a_large_one_badly(runs):
    def holds(run):
        mild_bias, mild_variance, *_ = numbers_after(run, "λ = 0.01")
        strong_bias, strong_variance, *_ = numbers_after(run, "λ = 1")
        return (
            mild_variance < run.results[12, 15].variance / 4
            and mild_bias < 0.01
            and strong_bias - mild_bias > mild_variance - strong_variance > 0
        )

    assert_nearly_always(map(holds, runs))


def test_closing_conclusion_neighbours_drain_the_variance_and_the_first_term_is_least_at_ten(runs):
    def holds(run):
        terms = [numbers_after(run, f"n_neighbors {n}:") for n in (1, 10, 200)]
        first, variance, _ = np.transpose(terms)
        return np.all(variance[1:] < variance[:-1] / 2) and 1.1 * first[1] < min(first[0], first[2])

    assert_nearly_always(map(holds, runs))


def figures(explorer, **values):
    names = ["bias", "variance", "noise", "sum", "measured", "x", "bias_here", "variance_here"]
    return dict(zip(names, re.findall(r"-?\d\.\d+", move(explorer, **values)), strict=True))


def test_answers(explorer):
    left, right = (figures(explorer, degree=1, x=x) for x in (-0.22, 0.7))
    assert f"At $x = {left['x']}$ and at $x = {right['x']}$" in TEXT
    assert f"bias² is {max(left['bias_here'], right['bias_here'])}. It crosses" in TEXT
    third = [float(figures(explorer, degree=1, x=x)["bias_here"]) for x in (-0.94, -0.92)]
    assert max(third) < 0.002 and "It crosses near $-0.93$ too" in TEXT
    assert f"averaged over $x$, bias² is {left['bias']}." in TEXT
    by_degree = [figures(explorer, degree=degree) for degree in range(13)]
    errors = [shown["measured"] for shown in by_degree[3:7]]
    assert f"measured errors from {min(errors)} to {max(errors)}." in TEXT
    assert f"{by_degree[4]['variance']} at degree 4, and {by_degree[0]['variance']} for the" in TEXT
    middle, end = (figures(explorer, degree=12, x=x)["variance_here"] for x in (0, 0.96))
    assert f"It is {middle} in the middle and {end} near the end" in TEXT
    assert f"about {round(float(end) / float(middle), -1):g} times as much" in TEXT
    # Whatever the seed, a least-squares prediction has variance σ² times its squared weights.
    weights = np.vander([0, 0.96], 13) @ np.linalg.pinv(np.vander(np.linspace(-1, 1, 15), 13))
    assert [float(middle), float(end)] == pytest.approx(0.09 * (weights**2).sum(axis=1), rel=0.25)


def test_fits_that_leave_the_panel_are_counted(explorer):
    move(explorer, degree=3)
    assert not explorer.axes[0].texts
    move(explorer, degree=12)
    count = np.sum(np.abs(explorer.results[12].predictions[:30]).max(axis=1) > 2.5)
    assert explorer.axes[0].texts[0].get_text() == f"{count} fits leave the panel"


def test_too_many_readings_are_refused():
    with pytest.raises(ValueError, match="between 13 and 2000"):
        BiasVarianceExplorer(2001)
