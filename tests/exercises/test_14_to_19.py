"""What exercises 14 to 19 say about their real tables, and their variants' answers."""

import re
from functools import cache

import numpy as np
import pytest
from scipy import stats
from sklearn.model_selection import StratifiedKFold, train_test_split

from lecture_lib import costs, significance
from lecture_lib.course.checks import read_checks
from lecture_tools.master import Master
from tests.support import ROOT


@cache
def names_in(number):
    """All that the solution's cells define."""
    [file] = (ROOT / "solutions").glob(f"{number}_*.py")
    return next(f for _, f in Master(file).tasks.values() if callable(f)).__globals__


def variants_of(number, task):
    """The numbers in each variant's question, and its answer."""
    [file] = (ROOT / "exercises" / "checks").glob(f"{number}_*.json")
    [first] = (check for check in read_checks(file) if check.id == task)
    assert len(first.family()) == 10
    for check in first.family():
        yield [*map(float, re.findall(r"\d+(?:\.\d+)?", check.question))], check.expected[0]


def prices(miss, false_alarm):
    return {"false_negative_cost": miss, "false_positive_cost": false_alarm}


def test_the_scrap_thresholds_are_the_librarys():
    for numbers, answer in variants_of(14, "scrap_threshold"):
        assert answer == pytest.approx(costs.theoretical_threshold(**prices(*numbers)))


def test_the_honest_threshold_looks_dearer_and_still_beats_the_clerk():
    names = names_in(14)
    honest, flattering = names["honest_threshold"], names["flattering_threshold"]
    assert honest(*names["heart_split"], 4, 1) == pytest.approx([0.25, 34 / 99, 53 / 99])
    assert flattering(*names["heart_split"], 4, 1)[1] == pytest.approx(28 / 99)
    X, y = names["patients"].to_numpy(), names["is_ill"]
    assert len(y) == 297
    for seed in range(1, 11):
        split = train_test_split(X, y, test_size=1 / 3, stratify=y, random_state=seed)
        _, cost, clerk = honest(*split, 4, 1)
        assert flattering(*split, 4, 1)[1] <= cost < clerk


def test_the_factory_costs_are_the_librarys():
    y = np.arange(40) < 20
    for (tpr, fpr, percent, *both), answer in variants_of(15, "factory_normalized_cost"):
        flagged = np.r_[np.arange(20) < round(20 * tpr), np.arange(20) < round(20 * fpr)]
        x = costs.probability_cost(percent / 100, **prices(*both))
        assert answer == pytest.approx(costs.normalized_cost(y, flagged, x))


def test_the_drawn_curves_have_the_heights_that_are_asked_for():
    for (seed, percent, miss, *_), (x, *heights) in variants_of(15, "harbour_curve_heights"):
        assert x == pytest.approx(costs.probability_cost(percent / 100, **prices(miss, 1)))
        [ax] = names_in(15)["draw_cost_curves"](int(seed)).axes
        drawn = [np.interp(x, *line.get_data()) for line in ax.lines]
        assert drawn == pytest.approx(heights, abs=0.001)
        assert max(line.get_ydata().max() for line in ax.lines) < ax.get_ylim()[1]


def test_the_radar_models_help_one_station_and_not_another():
    names = names_in(15)
    given = names["radar_models"], names["echoes_valid"], names["kinds_valid"]
    assert names["costs_at_station"](*given, 0.05, 4, 2) == pytest.approx([0.08, 0.14], abs=0.005)
    assert names["costs_at_station"](*given, 0.8, 4, 1) == pytest.approx([0.2, 0.2])


def test_the_binomial_pvalues_are_scipys():
    for (promise, errors, m, *_), answer in variants_of(16, "three_of_four_pvalue"):
        assert answer == pytest.approx(stats.binom.sf(errors - 1, m, promise))


def test_six_missed_tumours_in_71_certify_nothing():
    names = names_in(16)
    _, X_test, _, y_test = split = names["tumour_split"]
    result = names["certify_miss_rate"](names["tumour_model"], *split, 0.1)
    missed = ~names["tumour_model"].predict(X_test[y_test])
    assert (missed.sum(), len(missed), len(y_test)) == (6, 71, 190)
    assert result == pytest.approx([0.43, 0.03, 0.17], abs=0.005)


def test_the_corrected_ts_are_the_librarys():
    for (k, *_, n, mean, s), answer in variants_of(17, "corrected_t_by_hand"):
        differences = mean + s * stats.zscore(np.arange(n), ddof=1)
        assert answer == pytest.approx(significance.t_statistic(differences, 1 / (k - 1)))


def test_the_correction_takes_away_the_evidence_on_sonar():
    names = names_in(17)
    given = *names["sonar_contest"], 4, 5
    assert names["overconfident_comparison"](*given) == pytest.approx([0.045, 0.001], abs=0.0005)
    assert names["sound_comparison"](*given) == pytest.approx([0.045, 0.19], abs=0.001)


def test_mcnemars_statistics_are_the_librarys():
    for (_, a, b, shared, _), answer in variants_of(18, "shared_errors_chi_squared"):
        chi_squared, _ = significance.mcnemar_chi_squared(int(b - shared), int(a - shared))
        assert answer == pytest.approx(chi_squared)


def test_the_new_camera_wins_by_44_to_24():
    names = names_in(18)
    result = names["head_to_head"](*names["cameras"], names["outlines_test"], names["kinds_test"])
    assert len(names["kinds_test"]) == 282
    assert result == pytest.approx([44, 24, 1 / 50], abs=0.001)


def test_friedmans_statistics_are_the_librarys():
    for numbers, answer in variants_of(19, "four_sets_chi_squared"):
        errors = np.reshape(numbers[-16:], (4, 4))[:, 1:]
        test = significance.friedman_test(errors, higher_is_better=False)
        assert answer == pytest.approx(test.chi_squared)
        assert sum(len(set(row)) for row in errors) == 11  # one tie


def test_the_contest_tells_one_pair_apart_and_other_folds_tell_none():
    names = names_in(19)
    contest, given = names["rank_the_learners"], (names["four_learners"], names["six_tables"])
    ranks, pvalue = contest(*given, names["three_folds"])
    assert round(pvalue, 2) == 0.03
    assert round(significance.critical_difference(4, 6), 2) == 1.91
    assert np.argwhere(ranks - ranks[:, None] >= 1.91).tolist() == [[0, 3]]
    assert contest(*given, StratifiedKFold(3, shuffle=True, random_state=0))[1] > 0.05
