"""What exercises 08 to 13 say about their results, on other seeds too, and their variants."""

import re
from functools import cache
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure
from sklearn import metrics
from sklearn.model_selection import (
    GridSearchCV,
    StratifiedKFold,
    cross_val_score,
    train_test_split,
)
from sklearn.neighbors import KNeighborsClassifier

from lecture_lib.course.checks import read_checks
from lecture_lib.resampling import train_validation_test
from lecture_tools.master import Master
from tests.support import ROOT


@cache
def cells_of(number):
    """All that the cells of an exercise's master define."""
    [file] = ROOT.glob(f"solutions/{number}_*.py")
    function = next(answer for _, answer in Master(file).tasks.values() if callable(answer))
    return SimpleNamespace(**function.__globals__)


def variants_of(number, task):
    """Each variant's question, the numbers in it, and its answer."""
    [file] = ROOT.glob(f"exercises/checks/{number}_*.json")
    [first] = [check for check in read_checks(file) if check.id == task]
    assert len(first.family()) == 10
    for check in first.family():
        numbers = [float(n) for n in re.findall(r"\d+(?:\.\d+)?", check.question)]
        yield check.question, numbers, check.expected[0]


def folds(k, seed):
    return StratifiedKFold(k, shuffle=True, random_state=seed)


@pytest.mark.parametrize("seed", range(5))
def test_08_the_model_errs_on_a_quarter_and_the_baseline_on_nearly_half(seed):
    e = cells_of("08")
    model, baseline = e.beside_the_baseline(e.sonar.X, e.sonar.y, folds(5, seed))
    assert model == pytest.approx(0.25, abs=0.05)
    assert baseline == pytest.approx(97 / 208, abs=0.001)


def test_09_variants_agree_with_counting_the_rows_draw_by_draw():
    for _, (draws, m), answer in variants_of("09", "different_rows_of_four"):
        different = 0
        for _ in range(int(draws)):
            different += 1 - different / m  # the chance that this draw is a new row
        assert answer == pytest.approx(different)


@pytest.mark.parametrize("seed", range(4))
def test_09_the_blend_falls_below_cross_validation(seed):
    e = cells_of("09")
    rows = e.echo_model, e.echoes, e.objects
    samples = list(np.random.default_rng(seed).integers(208, size=(10, 208)))
    out_of_bag, training, blend = e.three_bootstrap_errors(*rows, samples)
    assert out_of_bag == pytest.approx(0.25, abs=0.03) and training < 0.1
    assert blend < 1 - cross_val_score(*rows, cv=folds(10, seed)).mean()


def test_10_variants_agree_with_the_fits_that_scikit_learn_makes():
    fits = []

    class Counted(KNeighborsClassifier):
        def fit(self, X, y):
            fits.append(self)
            return self

        def score(self, X, y):
            return 0

    X, y = np.zeros((40, 1)), np.arange(40) % 2
    for _, numbers, answer in list(variants_of("10", "nested_fit_count"))[:4]:
        outer, inner, candidates = map(int, numbers)
        fits.clear()
        search = GridSearchCV(Counted(), {"n_neighbors": range(candidates)}, cv=inner)
        cross_val_score(search, X, y, cv=outer)
        search.fit(X, y)
        assert answer == len(fits)


def test_10_selecting_first_flatters_the_pilot_study():
    e = cells_of("10")
    studies = e.flawed_pilot_study, e.five_band_error
    errors = [[f(e.pilot_echoes, e.pilot_objects, folds(5, s)) for f in studies] for s in range(10)]
    assert round(errors[0][0], 2) == 0.33 and errors[0][1] > 0.4
    assert np.diff(errors).mean() == pytest.approx(0.08, abs=0.02)
    assert 1 <= np.sum(np.diff(errors) < 0) <= 2


@pytest.mark.parametrize("seed", range(2))
def test_10_the_nested_error_is_about_a_fifth(seed):
    e = cells_of("10")
    error, _ = e.nested_neighbours(e.all_echoes, e.all_objects, folds(5, seed), folds(3, seed))
    assert error == pytest.approx(0.2, abs=0.04)


@pytest.mark.parametrize("seed", range(4))
def test_10_new_patients_are_misjudged_a_third_of_the_time(seed):
    e = cells_of("10")
    renumbered = np.random.default_rng(seed).permutation(100)[e.visitor]
    assert e.flawed_clinic_study(e.visits, e.diseased, renumbered) < 0.05
    assert e.new_patient_error(e.visits, e.diseased, renumbered) == pytest.approx(1 / 3, abs=0.06)


def test_11_variants_agree_with_scikit_learn():
    for _, (emails, spam, flagged, tp, beta), answer in variants_of("11", "spam_f2"):
        counts = [tp, spam - tp, flagged - tp, emails - spam - flagged + tp]
        assert min(counts) > 0
        f = metrics.fbeta_score([1, 1, 0, 0], [1, 0, 1, 0], beta=beta, sample_weight=counts)
        assert answer == pytest.approx(f)


def test_11_the_best_threshold_mostly_lies_below_a_half():
    e, lower = cells_of("11"), []
    for seed in range(10):
        S, V, T = train_validation_test(e.risks, 0.3, 0.3, random_state=seed)
        model = e.loan_model.fit(e.loans[S], e.risks[S])
        rows = e.loans[V], e.risks[V], e.loans[T], e.risks[T]
        threshold, _, recall = e.threshold_report(model, *rows, "bad")
        at_half = metrics.recall_score(e.risks[T], model.predict(e.loans[T]), pos_label="bad")
        lower.append(threshold < 0.5 and recall > at_half)
    assert (len(S), len(V), len(T)) == (400, 300, 300)
    assert lower[0] and sum(lower) >= 8


def test_12_variants_agree_with_scikit_learn():
    for question, scores, answer in variants_of("12", "seven_rows_auc"):
        positives = question.partition("negative")[0].count("0.")
        labels = np.arange(len(scores)) < positives
        assert answer == pytest.approx(metrics.roc_auc_score(labels, scores))


def test_12_readings_lie_on_the_drawn_line_even_for_an_eye_that_is_a_little_off():
    drawn = cache(lambda seed: cells_of("12").show_loan_roc(seed).axes[0].lines[-1].get_data())
    readings = variants_of("12", "loan_roc_readings")
    for (_, (seed, _, budget, wanted, *_), answer), off in product(readings, [-0.005, 0.005]):
        fpr, tpr = drawn(int(seed))
        read = np.interp(budget / 100 + off, fpr, tpr), np.interp(wanted / 100 + off, tpr, fpr)
        assert answer == pytest.approx(read, abs=0.025)


def test_12_the_auc_is_as_told_and_moves_with_the_split():
    e, aucs = cells_of("12"), []
    X, y, ax = e.sonar.X.to_numpy(), e.sonar.y.to_numpy(), Figure().subplots()
    for seed in range(8):
        S, T = train_test_split(np.arange(208), test_size=0.5, stratify=y, random_state=seed)
        aucs.append(e.draw_roc(ax, e.mine_model.fit(X[S], y[S]), X[T], y[T], "mine"))
    assert round(aucs[0], 2) == 0.88
    assert 0.03 < np.abs(np.subtract(aucs, aucs[0])).max() < 0.12


def test_13_variants_agree_with_scikit_learn():
    for question, forecasts, answer in variants_of("13", "rain_brier"):
        rained = [f"the {day}" in question for day in ("first", "second", "third", "fourth")]
        assert answer == pytest.approx(metrics.brier_score_loss(rained, forecasts))


@pytest.mark.parametrize("seed", range(6))
def test_13_recalibrating_halves_the_brier_score_and_keeps_the_auc(seed):
    e = cells_of("13")
    split = train_validation_test(e.malignant, 0.3, 0.3, random_state=seed)
    sets = [(e.concave.iloc[rows], e.malignant.iloc[rows]) for rows in split]
    before, after = e.brier_before_and_after(e.timid_model, *sets)
    assert after < before / 2
    repaired = e.CalibratedClassifierCV(e.FrozenEstimator(e.timid_model)).fit(*sets[1])
    X, y = sets[2]
    aucs = [metrics.roc_auc_score(y, m.predict_proba(X)[:, 1]) for m in (e.timid_model, repaired)]
    assert aucs[0] == pytest.approx(aucs[1])
