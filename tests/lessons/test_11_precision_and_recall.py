import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, fbeta_score, precision_score, recall_score

from lecture_lib import curves
from lecture_lib.explorers.threshold import BETAS, ThresholdExplorer
from tests.support.explorers import assert_lively, move, picture_of
from tests.support.lessons import assert_nearly_always, on_other_seeds, prose, run_cells
from tests.support.printed import numbers_after

PROSE = prose(11)


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(11, "at that clinic")


@pytest.mark.parametrize("with_beta", [True, False])
def test_explorer_is_lively(with_beta):
    lesson = run_cells(11, "predicted = scores")
    assert_lively(ThresholdExplorer(lesson.y_val, lesson.scores, with_beta=with_beta))


def test_sentence_on_a_case_worked_by_hand():
    explorer = ThresholdExplorer([1, 1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.3, 0.2])
    assert move(explorer, threshold=0.1 + 0.2, beta=2) == (
        "At threshold 0.30 the model finds 3 of 3 positive rows and raises 2 false alarms: "
        "recall 1.000, precision 0.600. F2 is 0.882; the best on these rows is 0.938, "
        "at threshold 0.6."
    )
    assert "precision undefined" in move(explorer, threshold=1)


@pytest.mark.parametrize("seed", range(3))
def test_the_printed_threshold_gives_the_printed_best(seed):
    run = run_cells(11, "predicted = scores", seed=seed)
    y, scores = run.y_val, run.scores
    explorer = ThresholdExplorer(y, scores)
    for beta in BETAS:
        best, at = re.search(r"is (\S+), at threshold (\S+)\.$", move(explorer, beta=beta)).groups()
        assert f"{fbeta_score(y, scores >= float(at), beta=beta):.3f}" == best


def test_accuracy_is_higher_than_the_share_of_cancers_found(runs):
    assert_nearly_always(
        run.predicted[run.y_val].mean() < np.mean(run.predicted == run.y_val) for run in runs
    )


def test_a_large_beta_lowers_the_best_threshold_and_a_small_one_raises_it(runs):
    def holds(run):
        curve = curves.precision_recall_curve(run.y_val, run.scores)
        low, high = (curve.thresholds[curve.f_beta(beta).argmax()] for beta in (4, 0.25))
        return low < 0.5 < high

    assert_nearly_always(map(holds, runs))


def test_closing_conclusion_where_cancer_is_rare_most_alarms_are_false(runs):
    assert_nearly_always(
        numbers_after(run, "at that clinic")[0] < 0.5 < run.y_val[run.predicted].mean()
        for run in runs
    )


def test_answer_1_what_it_takes_to_miss_at_most_three():
    lesson = run_cells(11, "ThresholdExplorer(")
    explorer, y, scores = lesson.shown, lesson.y_val, lesson.scores
    at = max(t for t in explorer.stops("threshold") if sum(y & (scores < t)) <= 3)
    (fp, tp), (fp_before, tp_before) = (confusion_matrix(y, scores >= t)[:, 1] for t in (at, 0.5))
    assert f"{tp} of 64 malignant tumours and raises {fp} false" in move(explorer, threshold=at)
    assert tp - tp_before == 10
    assert (
        f"At {at} the model finds {tp} of the 64 cancers, with {fp} false alarms. At 0.5 it found "
        f"{tp_before}, with {fp_before}: ten more cancers cost {fp - fp_before} more"
    ) in PROSE


def test_answer_2_the_star_moves_right_and_down():
    lesson = run_cells(11, "ThresholdExplorer(")
    high, low = (float(move(lesson.shown, beta=beta).split()[-1][:-1]) for beta in (0.25, 4))
    assert f"its threshold falls from {high} to {low}." in PROSE
    before, after = ((lesson.y_val, lesson.scores >= t) for t in (high, low))
    assert recall_score(*after) > recall_score(*before)
    assert precision_score(*after) < precision_score(*before)


def test_answer_3_precision_is_undefined_and_the_sentence_says_so_once():
    lesson = run_cells(11, "ThresholdExplorer(")
    sentence = move(lesson.shown, threshold=1)
    assert lesson.scores.max() < 1 and "No tumour scores 1" in PROSE
    assert "precision undefined, as nothing is flagged. F1 is 0.000;" in sentence
    assert sentence.lower().count("undefined") == 1


def test_many_rows_are_all_counted_and_make_a_small_frame():
    rng = np.random.default_rng(0)
    q = rng.random(100_000)
    y = rng.random(100_000) < q
    explorer = ThresholdExplorer(y, q)
    assert f"recall {recall_score(y, q >= 0.5):.3f}" in explorer.sentence
    assert len(picture_of(explorer)) < 200_000
