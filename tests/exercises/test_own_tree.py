"""Build your own tree: the steps agree with the library, and each exercise's copies with them."""

from functools import cache, partial
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency

from lecture_lib import datasets, trees
from lecture_lib.course.values import plain
from lecture_lib.datasets.moody_tennis import moody_tennis
from lecture_lib.trees import DecisionTree
from lecture_tools.master import Master
from tests.support import ROOT


@cache
def steps(number):
    """What an exercise's sections of the series define, when run without its other tasks."""
    [file] = (ROOT / "solutions").glob(f"{number:02}_*.py")
    names, inside = {"np": np}, False
    for cell, role, _ in Master(file)._cells:
        if cell.cell_type == "markdown" and cell.source.startswith("## Task"):
            inside = "Build your own tree" in cell.source.splitlines()[0]
        elif inside and cell.cell_type == "code" and role in ("given", "answer", "probe"):
            exec(cell.source, names)
    return SimpleNamespace(**names)


@cache
def table(name):
    if name.startswith("moody"):
        return moody_tennis(90, random_state=int(name[-1]))
    data = datasets.load(name.removesuffix("?"))
    return data.X.fillna("?") if name.endswith("?") else data.X, data.y


def rows(name, weighted=False):
    return steps(25 if weighted else 2).rows_of(*table(name))


def agrees(tree, model):
    return plain(tree) == plain(steps(25).as_dictionary(model.tree_))


def without_guesses(tree):
    if isinstance(tree, str):
        return tree
    branches = {value: without_guesses(below) for value, below in tree["branches"].items()}
    return {"ask": tree["ask"], "branches": branches}


NOMINAL = ["play_tennis", "contact_lenses", "vote?", "moody 0", "moody 1"]


@pytest.mark.parametrize("name", NOMINAL)
def test_growing_gives_the_librarys_tree_at_each_depth(name):
    for depth in 0, 1, 2, 99:
        tree = steps(3).my_shallow_grow(rows(name), depth)
        assert agrees(tree, DecisionTree(max_depth=depth).fit(*table(name)))
    assert steps(2).my_grow(rows(name)) == steps(3).grow_fully(rows(name)) == without_guesses(tree)


def test_predictions_are_the_librarys_also_where_a_branch_is_missing():
    (X, y), members = table("vote?"), rows("vote?")
    tree = steps(3).my_shallow_grow(members[:200], 99)
    predicted = steps(3).my_predict(tree, members[200:])
    assert predicted == DecisionTree().fit(X[:200], y[:200]).predict(X[200:]).tolist()
    assert predicted == [steps(23).predict_row(tree, row) for row in members[200:]]

    def is_stuck(node, row):
        if not isinstance(node, dict):
            return node is None
        return is_stuck(node["branches"].get(row[node["ask"]]), row)

    assert any(is_stuck(tree, row) for row in members[200:])


@pytest.mark.parametrize("name", NOMINAL)
@pytest.mark.parametrize("min_rows", [1, 2, 5])
def test_gain_ratio_gives_the_librarys_tree(name, min_rows):
    tree = steps(20).grow_tree(rows(name), partial(steps(20).my_ratios, min_rows=min_rows))
    assert agrees(tree, DecisionTree("gain_ratio", min_rows=min_rows).fit(*table(name)))


def test_the_date_wins_until_two_branches_need_two_rows():
    own = steps(20)
    loose, strict = (
        own.grow_tree(own.dated_rows, partial(own.my_ratios, min_rows=k)) for k in (1, 2)
    )
    assert loose["ask"] == "date"
    assert agrees(strict, DecisionTree().fit(*table("play_tennis")))


@pytest.mark.parametrize("name", ["play_tennis_numeric", "iris", "zoo"])
def test_cuts_give_the_librarys_tree(name):
    own = steps(21)
    tree = own.grow_tree(
        rows(name), lambda S: {q: own.gain_from(S, q) for q in own.my_questions(S)}
    )
    assert agrees(tree, DecisionTree().fit(*table(name)))
    if name == "play_tennis_numeric":
        assert tree["branches"]["sunny"]["ask"] == ("humidity", 77.5)


@pytest.mark.parametrize("depth", [2, 99])
def test_fractions_give_the_librarys_tree(depth):
    tree = steps(22).grow_tree(steps(22).member_rows, steps(22).my_divide, depth)
    assert agrees(tree, DecisionTree(max_depth=depth).fit(*table("vote")))


@pytest.mark.parametrize("name", ["vote?", "moody 0", "moody 1", "moody 2"])
def test_pruning_leaves_the_librarys_tree(name):
    (X, y), own = table(name), steps(23)
    m = 2 * len(y) // 3
    tree = own.my_prune(own.grow_tree(rows(name)[:m], own.gains_of), rows(name)[m:])
    model = DecisionTree(pruning="reduced_error").fit(X[:m], y[:m], X_val=X[m:], y_val=y[m:])
    assert model.pruning_steps_ and agrees(tree, model)


@pytest.mark.parametrize("name", NOMINAL)
def test_chi_squared_leaves_the_librarys_tree(name):
    grown = steps(24).grow_tree(rows(name), steps(24).gains_of)
    for alpha in 0.001, 0.05, 1:
        tree = steps(24).my_chi_prune(grown, rows(name), alpha)
        assert agrees(tree, DecisionTree(pruning="chi_squared", alpha=alpha).fit(*table(name)))
        assert steps(25).chi_prune(grown, rows(name, weighted=True), alpha) == tree


def test_a_split_goes_at_scipys_p_value():
    (X, y), lenses = table("contact_lenses"), rows("contact_lenses")
    stump = steps(24).grow_tree(lenses, steps(24).gains_of, 1)
    p = chi2_contingency(pd.crosstab(X[stump["ask"]], y), correction=False).pvalue
    assert steps(24).my_chi_prune(stump, lenses, 1.001 * p) == stump
    assert steps(24).my_chi_prune(stump, lenses, 0.999 * p) == "none"


def test_each_attributes_best_score_is_the_librarys():
    own, prices = steps(25), datasets.heart_test_costs()
    scores = own.my_thrifty_scores(own.cleveland_rows, prices, 0.4)
    model = DecisionTree("cost_weighted_gain", 1, costs=prices, cost_weight=0.4)
    for name, score in model.fit(*table("heart_cleveland")).candidates()["score"].items():
        assert max(s for q, s in scores.items() if name in (q, q[0])) == pytest.approx(score)


@pytest.mark.parametrize(
    ("name", "w", "depth", "alpha"),
    [("heart_cleveland", 0, 4, 0.05), ("heart_cleveland", 1, 3, 0.01), ("labor", 0.5, 99, 1)],
)
def test_the_whole_learner_gives_the_librarys_tree(name, w, depth, alpha):
    X, y = table(name)
    prices = {column: n for n, column in enumerate(X)} | datasets.heart_test_costs()
    prices = {column: prices[column] for column in X}
    settings = {"pruning": "chi_squared", "alpha": alpha, "costs": prices, "cost_weight": w}
    model = DecisionTree("cost_weighted_gain", depth, **settings).fit(X, y)
    assert agrees(steps(25).my_learner(X, y, prices, w, depth, alpha), model)


@pytest.mark.parametrize("number", [20, 21, 22, 23, 24, 25])
def test_the_supplied_grower_is_step_2(number):
    own, days = steps(number), steps(number).rows_of(*table("moody 0"))
    gains_of = getattr(own, "gains_of", steps(3).gains_of)
    second = own.my_divide if number == 22 else gains_of
    for depth in 0, 2, 99:
        assert own.grow_tree(days, second, depth) == steps(3).my_shallow_grow(
            rows("moody 0"), depth
        )


@pytest.mark.parametrize(("number", "name"), [(2, "vote?"), (22, "vote"), (25, "vote")])
def test_the_supplied_gains_are_the_librarys(number, name):
    X, y = table(name)
    gains = steps(number).gains_of(steps(number).rows_of(X, y))
    assert gains == pytest.approx({column: trees.information_gain(X[column], y) for column in X})


def test_the_last_exercise_supplies_steps_5_and_6():
    for name in "zoo", "iris":
        questions = steps(25).questions_on(rows(name, weighted=True))
        assert questions == steps(21).my_questions(rows(name))
    members = rows("vote", weighted=True)
    for name in table("vote")[0]:
        assert steps(25).divide_in_fractions(members, name) == steps(22).my_divide(members, name)
