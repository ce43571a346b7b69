import re

import pytest
from sklearn.metrics import accuracy_score

from lecture_lib.explorers.baseline import BaselineExplorer
from tests.support.explorers import assert_lively, move
from tests.support.lessons import assert_nearly_always, on_other_seeds, prose, run_cells
from tests.support.printed import numbers_after

TEXT = prose(1)

# Right on 3 of 4 positives and on 9 of 10 negatives.
TRUTH, CALLED = [1] * 4 + [0] * 10, [1, 1, 1, 0, 1] + [0] * 9


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(1, "memory =", "cut =", "on all of D", "majority =", "circle, average")


def test_explorer_is_lively():
    assert_lively(BaselineExplorer(TRUTH, CALLED, names=("malignant", "benign"), rows="tumours"))


def test_sentence_on_a_case_worked_by_hand():
    assert move(BaselineExplorer(TRUTH, CALLED), percent=2) == (
        'With 2 in 100 positive, always saying "negative" has accuracy 0.980 and finds none of the '
        "positive rows. The model has accuracy 0.897 and finds 75% of them."
    )


def test_explorer_needs_both_classes():
    with pytest.raises(ValueError, match="both classes"):
        BaselineExplorer([0, 0], [0, 1])


def test_the_memoriser_is_perfect_on_its_own_rows_and_the_baseline_on_new_ones(runs):
    for run in runs:
        assert numbers_after(run, "right on") == [400, 400]
        assert set(run.memoriser(run.T)) == {run.majority} == {"benign"}


def test_on_new_rows_the_memoriser_is_wrong_more_than_twice_as_often_as_the_size_rule(runs):
    assert_nearly_always(
        numbers_after(run, "memoriser:")[1] > 2 * numbers_after(run, "size_rule:")[1]
        for run in runs
    )


def test_on_all_the_rows_a_useless_model_looks_as_good_as_a_useful_one(runs):
    assert_nearly_always(
        numbers_after(run, "memoriser: error on all")
        == pytest.approx(numbers_after(run, "size_rule: error on all"), abs=0.035)
        for run in runs
    )


def test_the_size_rule_finds_most_cancers_but_loses_to_the_baseline_where_they_are_rare(runs):
    for run in runs:
        right = (run.size_rule(run.T) == run.T.y).groupby(run.T.y).mean()
        assert right["malignant"] > 0.5
        assert 0.01 * right["malignant"] + 0.99 * right["benign"] < 0.99


def test_closing_conclusion_the_circle_easily_beats_the_baseline(runs):
    # Its root is less than a tenth of the baseline's.
    assert_nearly_always(
        10 * numbers_after(run, "circle MSE")[1] < numbers_after(run, "baseline MSE")[1]
        for run in runs
    )


def test_answers():
    lesson = run_cells(1, "BaselineExplorer(")
    truth, called = lesson.T.y, lesson.size_rule(lesson.T)
    benign, model = {}, {}
    for percent in range(1, 100):
        sentence = move(lesson.shown, percent=percent)
        benign[percent], model[percent], *malignant = map(float, re.findall(r"\d\.\d+", sentence))
        assert malignant == [percent / 100] * (percent > 50)
        weights = truth.map({"malignant": percent, "benign": 100 - percent})
        weights /= truth.map(truth.value_counts())
        expected = accuracy_score(truth, called, sample_weight=weights)
        assert model[percent] == pytest.approx(expected, abs=0.00051)
    p = max(p for p in model if benign[p] > model[p])
    assert (
        f'At {p} in 100, where "benign" scores {benign[p]:.3f} and the model {model[p]:.3f}' in TEXT
    )
    p = max(model, key=lambda p: model[p] - max(benign[p], 1 - benign[p]))
    assert f"At {p} in 100. Either constant answer scores {benign[p]:.3f} there" in TEXT
    assert f"there, and the model {model[p]:.3f}." in TEXT
    assert f"it scores {1 - benign[99]:.2f}, and the model only {model[99]:.3f}" in TEXT
