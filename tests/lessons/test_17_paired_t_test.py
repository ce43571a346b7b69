import re

import numpy as np
import pytest
from scipy import stats

from lecture_lib import significance
from lecture_lib.experiments import twin_learners
from lecture_lib.experiments.twin_learners import Simulation, simulate
from lecture_lib.explorers.false_alarms import FalseAlarmExplorer
from tests.support.explorers import move
from tests.support.lessons import (
    SEEDS,
    assert_nearly_always,
    folded_answers,
    on_other_seeds,
    run_cells,
)

ANSWERS = folded_answers(17)


@pytest.fixture(scope="module")
def explorer():
    return run_cells(17, "FalseAlarmExplorer()").shown


def test_sentence_on_a_case_worked_by_hand():
    # Plain t 3.28, corrected t 2.26 and 5×2cv t 1.24; the second data set has mean 0.
    differences = np.array([[2, 1, -1, 3, 1, 3, 1, 0, 3, 1], [1, -1] * 5]) / 100
    explorer = FalseAlarmExplorer(data_sets=5)
    explorer.simulations["tree"] = Simulation(differences, differences)
    assert move(explorer, learner="tree") == (
        "The two learners are equally good. With 1 × 10 folds, the plain test finds a difference "
        "on 50.0% of 2 data sets and the corrected test on 0.0%. 5×2cv, on its own folds, finds "
        "one on 0.0%. Each promises at most 5%."
    )
    assert "corrected test on 50.0%" in move(explorer, alpha=0.1)


@pytest.mark.parametrize(
    ("item", "learner", "repeats", "tests"),
    [
        (0, "nearest mean", 1, ["plain"]),
        (0, "nearest mean", 10, ["plain", "corrected"]),
        (1, "tree", 1, ["plain", "corrected"]),
        (2, "tree", 10, ["corrected", "5×2cv"]),
        (2, "tree", 1, ["5×2cv"]),
    ],
)
def test_the_answers_give_the_explorers_rates(explorer, item, learner, repeats, tests):
    figures = re.findall(r"\d+\.\d%", move(explorer, learner=learner, repeats=repeats))
    shown = dict(zip(["plain", "corrected", "5×2cv"], figures, strict=True))
    assert all(f" {shown[test]}" in ANSWERS[item] for test in tests)
    scipys = stats.ttest_1samp(explorer.simulations[learner].differences(repeats), 0, axis=1)
    assert shown["plain"] == f"{np.mean(scipys.pvalue <= 0.05):.1%}"


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_answer_ten_repeats_make_t_about_three_times_as_wide(seed):
    differences = simulate("nearest mean", random_state=seed).differences(10)
    t = stats.ttest_1samp(differences, 0, axis=1).statistic
    assert round(t.std() / stats.t.std(99)) == 3 and "three times as wide" in ANSWERS[0]


def test_what_lies_beyond_the_histogram_is_counted(explorer):
    move(explorer, learner="tree", repeats=10)
    t = stats.ttest_1samp(explorer.simulations["tree"].ten_fold, 0, axis=1).statistic
    left, right = explorer.axes[0].get_xlim()
    assert [text.get_text() for text in explorer.axes[0].texts] == [
        f"{np.mean(t < left):.1%}\nfurther left",
        f"{np.mean(t > right):.1%}\nfurther right",
    ]


@pytest.mark.parametrize("learner", twin_learners.LEARNERS)
def test_the_size_of_a_batch_does_not_change_the_simulation(learner, monkeypatch):
    whole = simulate(learner, 7, random_state=0)
    monkeypatch.setattr(twin_learners, "AT_ONCE", 3)
    batched = simulate(learner, 7, random_state=0)
    assert np.array_equal(whole.ten_fold, batched.ten_fold)
    assert np.array_equal(whole.five_by_two, batched.five_by_two)


def test_the_opening_seed_is_a_false_alarm_that_the_correction_removes():
    lesson = run_cells(17, "one = ", "test_train_ratio=1 / 9")
    assert stats.ttest_rel(lesson.one.scores, lesson.two.scores).pvalue < 0.001
    assert "no evidence of a difference" in lesson.printed.splitlines()[1]


def test_false_alarms_are_as_the_lesson_says(explorer):
    fresh = {name: simulate(name, random_state=1) for name in explorer.simulations}
    for simulations in (explorer.simulations, fresh):
        stable, trees = simulations["nearest mean"], simulations["tree"]
        assert abs(stable.ten_fold.mean()) < 0.005 and abs(trees.ten_fold.mean()) < 0.005
        assert stable.alarms(10)["plain"] > 0.5 and trees.alarms(10)["plain"] > 0.5
        assert 0.03 < stable.alarms(1)["plain"] < 0.07 and 0.12 < trees.alarms(1)["plain"] < 0.18
        assert stable.alarms(1)["corrected"] < 0.05 and trees.alarms(1)["corrected"] < 0.06
        assert stable.alarms(10)["corrected"] < 0.06 and stable.alarms(10)["5×2cv"] < 0.06
        assert 0.09 < trees.alarms(10)["corrected"] < 0.16
        assert 0.09 < trees.alarms(10)["5×2cv"] < 0.16


@pytest.mark.parametrize(("learner", "attributes"), [("5 neighbours", 1), ("nearest mean", 50)])
def test_repeats_break_the_promise_for_steadier_learners_too(learner, attributes):
    twins = simulate(learner, 400, attributes=attributes, random_state=0)
    assert twins.alarms(10)["corrected"] > max(0.05, 2 * twins.alarms(1)["corrected"])


def test_on_other_folds_the_tree_stays_last_but_the_verdicts_come_and_go():
    # Each run of the cell tries five sets of folds.
    runs = [run_cells(17, "again = ", seed=seed) for seed in SEEDS[:4]]
    lines = [line for run in runs for line in run.printed.splitlines()]
    assert_nearly_always("tree is last" in line for line in lines)
    for name in ("logistic", "neighbours"):
        assert {name in line for line in lines} == {True, False}


def test_on_other_folds_the_two_leaders_are_not_told_apart():
    lesson = run_cells(17, "learners = ")
    X, y = lesson.tumours.X.to_numpy(), lesson.tumours.y
    results = (significance.compare_models(lesson.learners, X, y, random_state=s) for s in SEEDS)
    assert_nearly_always(not result.pair("logistic", "neighbours").rejects for result in results)


def test_closing_conclusion_repeats_add_power_but_nine_points_usually_go_unnoticed():
    simulations = [run.unequal for run in on_other_seeds(17, "unequal = ")]
    true_gap = stats.norm.cdf(-0.25) - stats.norm.cdf(-0.5)
    assert_nearly_always(
        unequal.ten_fold.mean() == pytest.approx(true_gap, abs=0.01)
        and 2 * unequal.alarms(1)["corrected"] < unequal.alarms(10)["corrected"] < 0.5
        for unequal in simulations
    )
