"""What exercises 22 to 25 say about their tables, and their variants' answers by another route."""

import re
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.tree import DecisionTreeClassifier

from lecture_lib.course.checks import read_checks
from lecture_lib.trees import DecisionTree
from lecture_tools.master import Master
from tests.support import ROOT


@cache
def names_in(exercise):
    """What the exercise's cells define."""
    tasks = Master(ROOT / "solutions" / f"{exercise}.py").tasks
    return SimpleNamespace(**next(s.__globals__ for _, s in tasks.values() if callable(s)))


def check_of(exercise, task):
    checks = read_checks(ROOT / "exercises" / "checks" / f"{exercise}.json")
    return next(check for check in checks if check.id == task)


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def test_the_blank_house_is_answered_as_the_librarys_tree_would():
    for check in check_of("22_missing_values", "blank_house_probability").family():
        _, m1, a1, _, m2, a2, m3, a3 = numbers_in(check.question)
        y = np.repeat([1, 0] * 3, [a1, m1 - a1, a2, m2 - a2, a3, m3 - a3])
        # The owners' jobs are left unknown, and the root's choice is forced by the prices.
        X = pd.DataFrame(
            np.repeat([["yes", None], ["no", "yes"], ["no", "no"]], [m1, m2, m3], axis=0),
            columns=["house", "job"],
        )
        tree = DecisionTree("gain_squared_per_cost", costs={"house": 0, "job": 1}).fit(X, y)
        applicant = pd.DataFrame([{"house": None, "job": "no"}])
        assert tree.predict_proba(applicant)[0, 1] == pytest.approx(check.expected[0])


def test_filling_by_class_hides_errors_on_about_a_fifth_of_the_contracts():
    cells = names_in("22_missing_values")
    table = cells.contracts, cells.ratings
    assert cells.contracts.shape == (57, 8)
    assert cells.error_after_tidying(*table, cells.contract_folds) == 0
    folds = [StratifiedKFold(3, shuffle=True, random_state=seed) for seed in range(10)]
    assert max(cells.error_after_tidying(*table, each) for each in folds) < 0.02
    fair = [cells.error_with_gaps(*table, each) for each in folds]
    assert min(fair) > 0.1
    assert np.mean(fair) == pytest.approx(0.2, abs=0.02)


def test_the_outlook_errors_are_those_of_fitted_trees():
    for check in check_of("23_pruning", "outlook_pruning_errors").family():
        counts = np.reshape(numbers_in(check.question), (3, 2, 2))  # branch, set, class
        training, validation = (
            (np.repeat([0, 0, 1, 1, 2, 2], rows)[:, None], np.repeat([0, 1] * 3, rows))
            for rows in (counts[:, 0].ravel(), counts[:, 1].ravel())
        )
        trees = [DecisionTreeClassifier(ccp_alpha=alpha).fit(*training) for alpha in (0, 1)]
        errors = [np.sum(tree.predict(validation[0]) != validation[1]) for tree in trees]
        assert [errors] == check.expected


def test_the_chosen_trees_validation_error_is_a_little_too_low():
    cells = names_in("23_pruning")
    _, promised, real = cells.choose_leaf_price(*cells.echo_sets, cells.leaf_prices)
    assert [len(y) for _, y in cells.echo_sets] == [175, 88, 88]
    assert (round(promised, 2), round(real, 2)) == (0.07, 0.14)
    X, y = cells.ionosphere.X.to_numpy(), (cells.ionosphere.y == "good").to_numpy()
    results = np.array(
        [
            cells.choose_leaf_price(
                *cells.three_sets(SimpleNamespace(X=X, y=y), seed), cells.leaf_prices
            )
            for seed in range(20)
        ]
    )
    assert 0.01 <= np.mean(results[:, 2] - results[:, 1]) <= 0.02


def test_each_splits_chi_squared_is_scipys():
    for check in check_of("24_chi_squared_and_mdl", "uneven_split_chi_squared").family():
        counts = np.reshape(numbers_in(check.question), (2, 2))
        statistic = chi2_contingency(counts, correction=False).statistic
        assert check.expected[0] == pytest.approx(statistic)


def test_nine_of_the_overdrawn_splits_can_be_tested_and_three_are_significant():
    cells = names_in("24_chi_squared_and_mdl")
    pvalues = cells.by_the_library(cells.overdrawn, cells.overdrawn_risks)
    assert cells.overdrawn.shape == (274, 12)
    assert (len(pvalues), sum(pvalues < 0.05)) == (9, 3)


def test_the_blood_and_scan_cost_is_the_mean_of_the_patients_bills():
    very_high = {"a tenth": 10, "a fifth": 20, "a quarter": 25, "three quarters": 75}
    for check in check_of("25_attribute_costs", "blood_and_scan_cost").family():
        blood, low, scan = numbers_in(check.question)
        [done] = [share for words, share in very_high.items() if words in check.question]
        patients = [100 * low, (100 - low) * done, (100 - low) * (100 - done)]
        mean = np.average([blood, blood, blood + scan], weights=patients)
        assert check.expected[0] == pytest.approx(mean)


def test_each_drawn_tree_is_whole_and_bills_the_patient_in_its_question():
    cells = names_in("25_attribute_costs")
    for check in check_of("25_attribute_costs", "drawn_tree_bill").family():
        seed = numbers_in(check.question)[0]
        lines = re.findall(r"`(\w+)` \| ([\d.]+) \| ([\d.]+)", check.question)
        patient = pd.DataFrame([{test: float(result) for test, _, result in lines}])
        prices = {test: float(price) for test, price, _ in lines}
        assert cells.heart_tree(seed).expected_cost(patient, prices) == pytest.approx(
            check.expected
        )
        [ax] = cells.draw_heart_tree(seed).axes
        assert ax.texts and not any("left out" in text.get_text() for text in ax.texts)


def test_dear_tests_buy_about_four_right_diagnoses_in_a_hundred_for_200_dollars():
    cells = names_in("25_attribute_costs")
    X, y = cells.heart_results, cells.heart.y[cells.heart_results.index]
    results = np.zeros((40, 2, 2))  # seed, tree, bill or accuracy
    for seed in range(40):
        old, new, y_old, y_new = train_test_split(X, y, test_size=1 / 3, random_state=seed)
        for number, tests in enumerate([list(X), cells.cheap_tests]):
            tree = DecisionTreeClassifier(**cells.heart_limits).fit(old[tests], y_old)
            bill = cells.by_walking(tree, new[tests], cells.heart_prices)
            results[seed, number] = bill, tree.score(new[tests], y_new)
    assert results[4, :, 0].round().tolist() == [127, 6]
    dollars, accuracy = np.mean(results[:, 0] - results[:, 1], axis=0)
    assert dollars == pytest.approx(200, abs=15)
    assert accuracy == pytest.approx(0.04, abs=0.01)
