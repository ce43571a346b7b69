import re
from itertools import product

import numpy as np
import pytest
from sklearn.neighbors import NearestCentroid

from lecture_lib import metrics, resampling
from lecture_lib.experiments.hold_out import Outcome, draw_test_rows, simulate
from lecture_lib.experiments.known_error import NearestMeans, as_counts, draw_clouds
from lecture_lib.explorers.hold_out import HoldOutExplorer
from tests.support.explorers import move
from tests.support.lessons import (
    SEEDS,
    assert_nearly_always,
    folded_answers,
    on_other_seeds,
    run_cells,
)
from tests.support.printed import numbers_after

Y = np.arange(100) < 40


ANSWERS = " ".join(folded_answers(7))


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(7, "[(train, test)] =", "lowest {", "len(y_test)")


@pytest.fixture(scope="module")
def explorer():
    return HoldOutExplorer()


def test_sentence_on_a_case_worked_by_hand(explorer, monkeypatch):
    assert "The 20 test rows are always 40% positive" in move(explorer, share=0.2, stratify=True)
    # The mean of 1, 49, 1, 49 is 25.
    outcome = Outcome(np.array([20, 50, 30, 60]), np.array([1, -7, -1, 7]), bias=0.5, noise=4)
    monkeypatch.setitem(explorer.outcomes[False], 0.1, outcome)
    assert move(explorer, share=0.1, stratify=False) == (
        "The 10 test rows are from 20% to 60% positive. One split typically misses the true error "
        "by 5.0 percentage points, and one in ten misses it by 7 or more. Training on only 90 rows "
        "adds a bias of 0.5 points."
    )


def test_the_simulated_learner_is_sklearns_and_its_true_error_is_true():
    rng = np.random.default_rng(0)
    [X], splits = draw_clouds(Y, 1, rng), resampling.bootstrap(Y, repeats=4, random_state=0)
    trained, tested = as_counts(splits)
    models = NearestMeans.fit(X, Y, trained)
    theirs = resampling.evaluate(NearestCentroid(), X, Y, splits, metrics.error_rate)
    assert models.error(X, Y, tested) == pytest.approx(theirs.scores)
    many = np.tile(Y, 500)
    [fresh] = draw_clouds(many, 1, rng)
    errors = [1 - NearestCentroid().fit(X[rows], Y[rows]).score(fresh, many) for rows, _ in splits]
    assert models.true_error(0.4) == pytest.approx(errors, abs=0.006)


@pytest.mark.parametrize("seed", range(5))
def test_noise_falls_and_bias_rises_with_the_test_share(seed):
    X = draw_clouds(Y, 300, np.random.default_rng(seed))
    tiny, usual, half, huge = (simulate(share, True, X, Y, seed) for share in (0.05, 0.3, 0.5, 0.8))
    assert tiny.noise > 2 * usual.noise > 2 * huge.noise
    assert 0 < tiny.bias < usual.bias < half.bias < huge.bias
    assert half.typical_miss < usual.typical_miss
    assert simulate(0.3, False, X, Y, seed).typical_miss == pytest.approx(
        usual.typical_miss, rel=0.2
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_miss_is_least_near_half_and_stratifying_does_nothing_at_40_percent(explorer, seed):
    X = draw_clouds(Y, 3000, np.random.default_rng(10 + seed))
    fresh = {
        stratify: {share: simulate(share, stratify, X, Y, seed) for share in (0.4, 0.5, 0.7)}
        for stratify in (False, True)
    }
    for outcomes in (explorer.outcomes, fresh):
        for by_share in outcomes.values():
            assert min(by_share, key=lambda share: by_share[share].typical_miss) == 0.5
            assert 1.6 < by_share[0.5].bias < 2
        at_random, stratified = (outcomes[kind][0.4].typical_miss for kind in (False, True))
        assert stratified == pytest.approx(at_random, rel=0.04)


def test_the_explorers_splits_are_fair():
    for stratify in (False, True):
        tested = draw_test_rows(0.3, stratify, Y, 4000, 0)
        assert (tested.sum(axis=1) == 30).all()
        assert tested.mean(axis=0) == pytest.approx(0.3, abs=0.03)
        assert (tested[:, Y].sum(axis=1) == 12).all() == stratify


def test_a_stratified_split_keeps_the_mix_and_clearly_beats_a_coin(runs):
    assert_nearly_always(
        numbers_after(run, "mines:") == pytest.approx([53, 53], abs=1)
        and numbers_after(run, "test error")[0] < 0.4
        for run in runs
    )


def test_single_splits_scatter_but_their_mean_hardly_depends_on_the_seed(runs):
    spread = pytest.approx(np.sqrt(0.24 * 0.76 / 70), rel=0.25)
    assert_nearly_always(run.result.scores.std() == spread for run in runs)
    assert_nearly_always(run.result.mean == pytest.approx(0.24, abs=0.015) for run in runs)


def test_closing_conclusion_one_split_misses_least_at_about_half_and_half():
    def best_share(seed):
        X = draw_clouds(Y, 3000, np.random.default_rng(100 + seed))
        shares = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7)
        return min(shares, key=lambda share: simulate(share, False, X, Y, seed).typical_miss)

    assert_nearly_always(0.4 <= best_share(seed) <= 0.6 for seed in SEEDS)


def test_closing_conclusion_scikit_learns_split_is_one_more_draw_from_the_same_range(runs):
    def holds(run):
        error = np.mean(run.model.predict(run.X_test) != run.y_test)
        return (
            len(run.y_test) == len(run.test)
            and abs(np.sum(run.y_test == "mine") - np.sum(run.y[run.test] == "mine")) <= 1
            and run.result.scores.min() <= error <= run.result.scores.max()
        )

    assert_nearly_always(map(holds, runs))


def figures(explorer, **values):
    sentence = move(explorer, **values)
    return re.search(r"are (.*) positive.* by (\S+) percentage.* bias of (\S+)", sentence).groups()


def test_answer_on_the_three_curves():
    explorer = run_cells(7, "HoldOutExplorer()").shown
    (_, first, least), (_, half, _), (_, last, most) = (
        figures(explorer, share=share) for share in (0.05, 0.5, 0.8)
    )
    assert f"Bias rises, from {least} to {most}," in ANSWERS
    assert f"{first} points at 5%, {half} at 50% and {last} at 80%" in ANSWERS
    noise = [outcome.noise for outcome in explorer.outcomes[False].values()]
    assert f"from about {noise[0]:.0f} points to {noise[-1]:.0f}," in ANSWERS
    assert noise == sorted(noise, reverse=True)


def test_answer_on_stratifying_ten_rows():
    explorer = run_cells(7, "HoldOutExplorer()").shown
    mixes, miss, _ = figures(explorer, share=0.1)
    mix, stratified_miss, _ = figures(explorer, stratify=True)
    assert f"are {mixes} positive; stratified, {mix}." in ANSWERS
    assert f"from {miss} to {stratified_miss} points" in ANSWERS


def test_stratifying_ten_rows_hardly_helps_on_other_seeds():
    def gain(seed):
        X = draw_clouds(Y, 1000, np.random.default_rng(100 + seed))
        at_random, stratified = (simulate(0.1, kind, X, Y, seed) for kind in (False, True))
        return 1 - stratified.typical_miss / at_random.typical_miss

    assert_nearly_always(abs(gain(seed)) < 0.07 for seed in SEEDS)


def test_only_the_stratified_bar_is_cut_short_and_it_says_so(explorer):
    positives, misses, _ = explorer.axes
    for stratify, share in product((False, True), explorer.stops("share")):
        move(explorer, share=share, stratify=stratify)
        assert [text.get_text() for text in positives.texts] == ["reaches 100%"] * stratify
        heights = misses.patches[0].get_data().values
        assert heights.sum() == pytest.approx(100) and heights.max() < misses.get_ylim()[1]
        assert explorer.outcomes[stratify][share].misses.min() > misses.get_xlim()[0]
