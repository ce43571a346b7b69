import re
from itertools import product

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from lecture_lib import logistic
from lecture_lib.explorers.descent import DescentExplorer
from tests.support.explorers import assert_lively, move
from tests.support.lessons import assert_nearly_always, on_other_seeds, prose, run_cells
from tests.support.printed import numbers_after

TEXT = prose(4)


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(4, "guesses =", "w, b =", "for threshold", "neighbours =", "scaled =")


def test_explorer_is_lively_and_every_corner_leads_to_the_star():
    explorer = run_cells(4, "DescentExplorer(").shown
    assert_lively(explorer)
    assert explorer.best.fun < 0.39  # the lesson asks for a loss below 0.40
    for w, b in [(-6, -3), (-6, 3), (6, -3), (6, 3)]:
        end = logistic.gradient_descent(explorer.x, explorer.y, w, b, steps=500)[-1]
        assert end == pytest.approx(explorer.best.x, abs=0.01)


def test_sentence_on_a_case_worked_by_hand():
    # Three in four are positive at x = −1, and one in four at x = 1. The first slope by w is 1/4,
    # and the lowest loss is the entropy of (1/4, 3/4) in nats.
    explorer = DescentExplorer([-1] * 4 + [1] * 4, [1, 1, 1, 0, 1, 0, 0, 0])
    assert move(explorer, w=0, b=0, steps=1) == (
        "Your curve has log loss 0.693. From there, 1 step leads to w = -0.25, b = 0.00, "
        "with loss 0.638. At the star it is 0.562."
    )


def test_too_large_a_step_raises_the_loss():
    lesson = run_cells(4, "guesses =")
    x, y = lesson.x_train["alcohol"].to_numpy(), lesson.y_train.to_numpy()
    w, b = logistic.gradient_descent(x, y, steps=1, step_size=100)[-1]
    assert logistic.loss(w * x + b, y) > np.log(2)


def test_a_line_gives_chances_below_0_and_above_1(runs):
    assert_nearly_always(run.guesses.min() < 0 and run.guesses.max() > 1 for run in runs)


def test_the_weight_is_negative_and_scikit_learns_curve_is_flatter(runs):
    assert_nearly_always(run.w < run.model.coef_.item() < 0 for run in runs)


def test_unscaled_neighbours_lose_to_alcohol_alone(runs):
    assert_nearly_always(
        numbers_after(run, "attributes, neighbours") < numbers_after(run, "alone, logistic")
        for run in runs
    )


def test_closing_conclusion_scaling_mends_the_neighbours(runs):
    def holds(run):
        [raw], [scaled] = (numbers_after(run, words) for words in ("neighbours", "scaled first"))
        return scaled > raw + 0.05 and scaled > 0.9

    assert_nearly_always(map(holds, runs))


def test_answers():
    lesson = run_cells(4, "DescentExplorer(")
    explorer, x, y = lesson.shown, lesson.x_train, lesson.y_train
    best = LogisticRegression(C=1e9, tol=1e-8).fit(x, y)
    star = best.coef_.item(), best.intercept_.item()
    w, b = min(
        product(explorer.stops("w"), explorer.stops("b")),
        key=lambda p: np.hypot(*np.subtract(p, star)),
    )
    loss = f"{log_loss(y, expit(w * x + b)):.3f}"
    assert f"log loss {loss}." in move(explorer, w=w, b=b)
    assert f"$w = {w:g}$, $b = {b:g}$, with loss {loss}." in TEXT
    (start, early), (_, late) = (
        re.findall(r"loss (\d\.\d+)", move(explorer, w=6, b=3, steps=steps)) for steps in (20, 50)
    )
    assert f"20 steps take the loss from {start} to {early}, and the next 30 only to {late}" in TEXT
    for w, b in product((-6, 6), (-3, 3)):
        assert f"w = {star[0]:.2f}, b = {star[1]:.2f}" in move(explorer, w=w, b=b, steps=500)
    assert f"500 steps lead to $w = {star[0]:.2f}$, $b = {star[1]:.2f}$" in TEXT


def test_on_other_splits_too_descent_is_quick_at_first_and_then_crawls(runs):
    for run in runs:
        x, y = run.x_train["alcohol"].to_numpy(), run.y_train.to_numpy()
        path = logistic.gradient_descent(x, y, 6, 3, steps=50)[[0, 20, 50]]
        start, early, late = (log_loss(y, expit(w * x + b)) for w, b in path)
        assert start - early > 10 * (early - late) > 0


@pytest.mark.parametrize(("w", "b"), [(6, -3), (-3, 1), (0.5, 0), (0, 2), (0.13, 3)])
def test_the_curves_few_points_stay_close_to_the_logistic_curve(w, b):
    explorer, x = DescentExplorer([-2, 0, 1, 2], [0, 1, 0, 1]), np.linspace(-2, 2, 401)
    move(explorer, w=w, b=b)
    drawn = np.interp(x, *explorer.axes[0].lines[-1].get_data())
    assert drawn == pytest.approx(expit(w * x + b), abs=0.004)


def test_many_rows_all_count_but_few_are_drawn_and_too_many_are_refused():
    x = np.random.default_rng(0).normal(size=20_001)
    y = np.sin(40 * x) < x
    explorer = DescentExplorer(x[:2000], y[:2000])
    assert f"log loss {log_loss(y[:2000], expit(2 * x[:2000] + 1)):.3f}" in explorer.sentence
    rows = explorer.axes[0]
    assert sum(len(line.get_xdata()) for line in rows.lines[:2]) == 400
    assert rows.texts[0].get_text() == "400 of the 2,000 rows are drawn"
    with pytest.raises(ValueError, match="at most 20,000 rows"):
        DescentExplorer(x, y)
