import re
from itertools import product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from lecture_lib import metrics, resampling
from lecture_lib.experiments.luck import times_drawn
from lecture_lib.explorers.bootstrap import BootstrapExplorer
from tests.support.explorers import move
from tests.support.lessons import assert_nearly_always, folded_answers, on_other_seeds, run_cells
from tests.support.printed import numbers_after

ANSWERS = " ".join(folded_answers(9))


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(9, "samples =", "coin =", "mean true error")


def test_sentence_on_a_case_worked_by_hand():
    explorer = BootstrapExplorer()
    explorer.counts[5][0] = [2, 1, 0, 2, 0]  # the lesson's d, a, d, b, a
    assert move(explorer, m=5) == (
        "Of 5 rows, this sample draws 1 once, 2 more than once and 2 never: a share of 0.400 is "
        "out-of-bag. The expected share is 0.328."
    )
    for m, share in {10: "0.349", 14: "0.354", 100: "0.366"}.items():
        assert move(explorer, m=m).endswith(f"{share}.")


def test_a_sample_of_three_with_nothing_to_test_on_can_be_found():
    explorer = run_cells(9, "BootstrapExplorer()").shown
    samples = explorer.stops("sample")
    *some, last = (str(s) for s in samples if "draw again" in move(explorer, m=3, sample=s))
    assert f"Samples {', '.join(some)} and {last} draw each row once" in ANSWERS
    full = [len(set(draws)) == 3 for draws in product("abc", repeat=3)]
    assert f"Of the {len(full)} equally likely ways to draw three times, {sum(full)} " in ANSWERS


def test_out_of_bag_error_on_glass_is_above_cross_validations(runs):
    assert_nearly_always(
        numbers_after(run, "out-of-bag") > numbers_after(run, "10 folds") for run in runs
    )


def test_a_memoriser_fools_632_but_not_632_plus_on_coin_tosses(runs):
    assert_nearly_always(
        run.estimate.out_of_bag == pytest.approx(0.5, abs=0.1)
        and run.estimate.point_632 == pytest.approx(0.316, abs=0.07)
        and run.estimate.point_632_plus == pytest.approx(0.5, abs=0.1)
        for run in runs
    )


def test_so_does_logistic_regression_on_few_rows_of_noise():
    y, estimates = np.arange(40) % 2, []
    for seed in range(20):
        noise = np.random.default_rng(seed).normal(size=(40, 20))
        estimate = resampling.bootstrap_632(
            LogisticRegression(), noise, y, metrics.error_rate, repeats=15, random_state=seed
        )
        estimates.append((estimate.point_632, estimate.point_632_plus))
    assert np.mean(estimates, axis=0) == pytest.approx([0.38, 0.5], abs=0.04)


def test_closing_conclusion_the_blends_miss_least_and_one_hold_out_most(runs):
    def holds(run):
        misses = run.estimates.sub(run.truth, axis=0)
        bias, typical = misses.mean(), (misses**2).mean() ** 0.5
        return (
            bias["training error"] < -0.05
            and bias["out-of-bag"] > 0.02
            and bias[["10-fold", ".632", ".632+"]].abs().max() < 0.02
            and typical.idxmax() == "one hold-out"
            and set(typical.nsmallest(2).index) == {".632", ".632+"}
            and typical[".632+"] < typical[".632"] + 0.006
        )

    assert_nearly_always(map(holds, runs))


def test_answer_on_where_to_count_on_a_third():
    explorer = run_cells(9, "BootstrapExplorer()").shown
    for m, words in {400: "the share runs", 10: "it runs"}.items():
        sentences = [move(explorer, m=m, sample=sample) for sample in explorer.stops("sample")]
        shares = [float(re.search(r"a share of (\S+)", sentence)[1]) for sentence in sentences]
        assert f"{words} from {min(shares)} to {max(shares)}." in ANSWERS
        assert sentences[0].endswith(f"{(1 - 1 / m) ** m:.3f}.")
    assert f"{(399 / 400) ** 400:.3f} against {0.9**10:.3f}" in ANSWERS


def test_forty_times_the_rows_stray_about_a_sixth_as_far():
    rng = np.random.default_rng(1)
    few, many = ((times_drawn(m, 4000, rng) == 0).mean(axis=1).std() for m in (10, 400))
    assert round(few / many) == 6 and "about a sixth as far" in ANSWERS
