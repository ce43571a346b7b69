"""What the exercises on entropy, overfitting, gain ratio and cuts say about their numbers."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import completeness_score, mutual_info_score
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets, trees
from lecture_lib.course.checks import read_checks
from lecture_lib.trees.cuts import Tally, candidate_cuts
from tests.support import ROOT


@cache
def check_of(number, task):
    [file] = ROOT.glob(f"exercises/checks/{number}_*.json")
    return next(check for check in read_checks(file) if check.id == task)


def variants_of(number, task):
    return [(each.question, each.expected[0]) for each in check_of(number, task).family()]


def cells_of(question):
    lines = [line for line in question.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def test_every_basket_gains_what_scikit_learn_says():
    words = ["Two", "Three", "Four", "Five", "Six"]
    for question, answer in variants_of("02", "mushroom_spots_gain"):
        m, poisonous = map(int, re.findall(r"\d+", question)[:2])
        spotted = 2 + words.index(re.search(r"(\w+) have spots", question)[1])
        nats = mutual_info_score(np.arange(m) < spotted, np.arange(m) < poisonous)
        assert answer == pytest.approx(nats / np.log(2))


def test_every_reading_of_a_heart_tree_agrees_with_its_predictions():
    heart = datasets.load("heart_cleveland")
    for question, answer in variants_of("02", "heart_tree_reading"):
        seed = int(re.search(r"\((\d+)\)", question)[1])
        told = re.findall(r"`(\w+)` (\d+|atypical ang|[a-z-]+)", question)
        patient = pd.DataFrame([{name: int(v) if v.isdigit() else v for name, v in told}])
        X = heart.X[patient.columns].sample(200, random_state=seed)
        model = trees.DecisionTree(max_depth=2).fit(X, y := heart.y[X.index])
        assert answer[0] == model.predict(patient)[0]
        [leaf] = model.path(patient.iloc[0]).leaves
        share = model.predict_proba(patient)[0, 1]
        assert answer[1] == pytest.approx(share * model.tree_.nodes[leaf].size)
        assert answer[2] == np.sum(model.predict(X) != y)


def test_the_banks_best_question_depends_on_the_branch():
    loans = datasets.load("german_credit")
    X = loans.X[check_of("02", "gains_in_branch").cases[0]["columns"]]

    def best(rows):
        return max(X, key=lambda name: trees.information_gain(X[name][rows], loans.y[rows]))

    assert best(X.index) == "checking_status"
    assert best(X["checking_status"] == "<0") == "credit_history"
    assert best(X["checking_status"] == "no checking") == "purpose"


def test_every_list_of_overfitting_trees_follows_the_definition():
    for question, answer in variants_of("03", "trees_proved_to_overfit"):
        rows = [(h, float(s), float(e)) for h, s, e in cells_of(question)[1:]]
        assert answer == [h for h, s, e in rows if any(s < s2 and e > e2 for _, s2, e2 in rows)]


def test_every_price_of_noise_agrees_with_a_simulation():
    luck = np.random.default_rng(0).random((2, 200_000)) * 100
    for question, answer in variants_of("03", "copied_noise_error"):
        old, new = map(int, re.findall(r"(\d+)%", question))
        assert answer == pytest.approx(np.mean((luck[0] < old) != (luck[1] < new)), abs=0.004)


def test_choosing_on_test_rows_flatters_on_some_splits_and_not_on_others():
    radar = datasets.load("ionosphere")
    X, y = radar.X.to_numpy(), radar.y.to_numpy(str)
    honest, flattering = [], []
    for seed in range(20):
        train, validation, test = np.array_split(np.random.default_rng(seed).permutation(351), 3)
        tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
        wrong = (
            np.array(
                [
                    tree.set_params(max_depth=d).fit(X[train], y[train]).predict(X)
                    for d in range(1, 7)
                ]
            )
            != y
        )
        errors = wrong[:, test].mean(axis=1)
        honest.append(errors[wrong[:, validation].sum(axis=1).argmin()])
        flattering.append(errors.min())
    assert [honest[10], flattering[10]] == pytest.approx([0.137, 0.103], abs=0.0005)
    assert 4 <= np.sum(np.equal(honest, flattering)) <= 12


def test_every_couriers_ratio_is_scikit_learns():
    for question, answer in variants_of("20", "courier_gain_ratio"):
        counts = np.array([row[1:] for row in cells_of(question)[1:]], dtype=int).ravel()
        courier, late = np.divmod(np.repeat(np.arange(6), counts), 2)
        assert answer == pytest.approx(completeness_score(late, courier))


def test_gain_ratio_moves_the_patients_code_from_first_to_third():
    heart = datasets.load("heart_cleveland")
    X = heart.X[check_of("20", "ranked_by_ratio").cases[0]["columns"]].dropna()
    X, y = X.assign(code=X.index).astype(str), heart.y[X.index]
    by_gain = sorted(X, key=lambda name: -trees.information_gain(X[name], y))
    by_ratio = sorted(X, key=lambda name: -trees.gain_ratio(X[name], y))
    assert by_gain[:2] == ["code", "cholesterol"]
    assert by_ratio[:5] == ["thal", "exercise_angina", "code", "chest_pain", "cholesterol"]


def test_every_list_of_candidate_cuts_is_the_librarys():
    for question, answer in variants_of("21", "loaf_candidate_cuts"):
        (_, *minutes), (_, *good) = cells_of(question)
        assert answer == candidate_cuts(Tally.of(np.array(minutes, dtype=float), good))


def test_thirty_intervals_help_the_training_wines_and_not_the_test_wines():
    wines = datasets.load("wine")
    X, y = wines.X[["flavanoids"]].to_numpy(), wines.y.to_numpy(str)
    errors = np.zeros((20, 2, 2))  # seed; 3 or 30 intervals; training or test rows
    for seed in range(20):
        test, train = np.split(np.random.default_rng(seed).permutation(178), [59])
        for i, intervals in enumerate([3, 30]):
            tree = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=intervals)
            wrong = tree.fit(X[train], y[train]).predict(X) != y
            errors[seed, i] = wrong[train].mean(), wrong[test].mean()
    training_fall, test_fall = (errors[:, 0] - errors[:, 1]).T
    assert errors[0, 0, 1] == pytest.approx(0.25, abs=0.03)
    assert training_fall.min() > 0.07
    assert test_fall[0] < 0 and test_fall.mean() < 0
    assert np.sum(test_fall < training_fall / 2) >= 19
