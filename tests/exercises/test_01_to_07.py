"""What exercises 01 and 04 to 07 say about their tables, and the answers of their variants."""

import re
from functools import cache

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss, mean_squared_error
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets
from lecture_lib.course.checks import read_checks
from lecture_tools.master import Master
from tests.support import ROOT


@cache
def solution_of(number, task):
    [file] = (ROOT / "solutions").glob(f"{number}_*.py")
    return Master(file).tasks[task][1]


def variants_of(number, task):
    """The numbers in each variant's question, as the learner reads them, and its answer."""
    [file] = (ROOT / "exercises" / "checks").glob(f"{number}_*.json")
    [first] = [check for check in read_checks(file) if check.id == task]
    for check in first.family():
        numbers = re.findall(r"-?\d+(?:\.\d+)?", check.question.replace("−", "-"))
        yield np.array(numbers, dtype=float), pytest.approx(check.expected[0])


def test_the_noon_forecasts_match_scikit_learn():
    for numbers, answer in variants_of("01", "noon_forecast_mse"):
        assert mean_squared_error(numbers[:4], numbers[4:]) == answer


def test_the_bottles_losses_match_scikit_learn():
    for (w, b, x1, y1, x0, y0), answer in variants_of("04", "two_bottles_loss"):
        loss = log_loss([y1, y0], expit([w * x1 + b, w * x0 + b]))
        assert loss == pytest.approx(answer.expected, abs=1e-4)


def test_the_thinned_sums_follow_from_the_mask():
    for numbers, answer in variants_of("05", "thinned_sum"):
        mask = np.array([1, 1, 1, 0]) / (1 - numbers[9])
        assert (numbers[:4] * mask) @ numbers[4:8] + numbers[8] == answer


def test_the_forecasts_errors_are_means_over_all_outcomes():
    for (truth, sigma, *predictions), answer in variants_of("06", "four_forecasts_error"):
        readings = [truth - sigma, truth + sigma]
        assert np.mean(np.subtract.outer(predictions, readings) ** 2) == answer


def test_the_test_sets_have_the_noise_that_was_asked_for():
    for (error, noise), answer in variants_of("07", "rows_for_low_noise"):
        assert binom(answer.expected, error).std() / answer.expected == pytest.approx(noise)


def test_the_nearest_tumour_is_perfect_in_training_and_beats_the_baseline():
    data, errors = datasets.load("breast_cancer_diagnostic"), []
    for seed in range(10):
        S = data.X.sample(400, random_state=seed)
        T = data.X.drop(S.index)
        parts = S, data.y[S.index], T, data.y[T.index]
        errors.append(solution_of("01", "first_model_errors")(*parts))
    assert np.round(errors[0], 2).tolist() == [0, 0.07, 0.38]
    assert all(training == 0 < test < baseline / 2 for training, test, baseline in errors)


def test_the_radar_counts_are_as_told():
    data = datasets.load("ionosphere")
    S, V, y, y_val = train_test_split(
        data.X, data.y, test_size=0.4, stratify=data.y, random_state=0
    )
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(S, y)
    [[found, missed], [false_alarms, _]] = confusion_matrix(y_val, model.predict(V))
    assert (found, found + missed, false_alarms) == (36, 51, 4)
    assert solution_of("04", "found_and_false_alarms")(S, y, V, y_val, "bad", 0.3) == (39, 12)


def test_fifteen_bottles_need_a_middling_penalty():
    wines, holds = datasets.load("wine").X, []
    for seed in range(10):
        S, V, y, y_val = train_test_split(
            wines.drop(columns="alcohol"), wines["alcohol"], train_size=15, random_state=seed
        )
        errors = solution_of("05", "errors_by_penalty")(S, y, V, y_val, [0.01, 1, 10, 1000])
        assert np.all(np.diff(errors[0]) > 0)
        holds.append((np.argmax(errors[1]), np.argmin(errors[1])) == (0, 2))
    assert holds[0]
    assert sum(holds) >= 8


def test_unlimited_trees_have_more_variance_and_little_less_of_the_rest():
    table, results = datasets.load("breast_cancer_diagnostic").X, []
    parts = solution_of("06", "tree_error_parts")
    for seed in range(10):
        rows = table.sample(frac=1, random_state=seed)
        X, y = rows[["mean_texture"]].to_numpy(), rows["worst_texture"].to_numpy()
        clinics = list(zip(np.split(X[:400], 10), np.split(y[:400], 10), strict=True))
        results.append([parts(clinics, X[400:], y[400:], depth) for depth in (3, None)])
    limited, free = np.swapaxes(results, 0, 1)
    assert np.round([limited[0, 1], free[0, 1]], 1).tolist() == [2.4, 5.2]
    assert free[0, 0] > limited[0, 0]
    assert np.all(free[:, 1] > 1.5 * limited[:, 1])
    assert np.all(free[:, 0] > 0.95 * limited[:, 0])


def test_the_colleague_reports_about_a_quarter_of_the_sonar_error():
    mended, data = solution_of("07", "mended_hold_out"), datasets.load("sonar")
    given = KNeighborsClassifier(1), data.X.to_numpy(), data.y.to_numpy(), 60
    honest, reported = mended(*given), mended.__globals__["colleagues_hold_out"](*given)
    assert honest == pytest.approx(0.18, abs=0.015)
    assert 3.3 < honest / reported < 4.7
