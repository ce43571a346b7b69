"""What a tree says in words and pictures is read back, and held against the rows themselves."""

import re

import numpy as np
import pandas as pd
import pytest

from lecture_lib import datasets, plots
from lecture_lib.trees import C45, DecisionTree
from lecture_lib.trees.explaining import answers

TENNIS = datasets.load("play_tennis")
COMPARISON = re.compile(r"([≤>]) (-?[\d.]+(?:e[+-]\d+)?)")


def holds(label, values):
    """Whether each value passes every comparison in a label such as "> 1.5, ≤ 2"."""
    passes = [
        values <= float(cut) if sign == "≤" else values > float(cut)
        for sign, cut in COMPARISON.findall(label)
    ]
    assert passes, label
    return np.all(passes, axis=0)


def assert_labels_are_true(model, X):
    tree = model.tree_
    ways = [number for number, _ in tree.walk()][1:]
    line_of = dict(zip(ways, model.to_text().splitlines(), strict=False))
    last_of = dict(zip(tree.leaves(), model.rules(), strict=True))
    for number, _ in tree.walk():
        node = tree.nodes[number]
        if not (node.question and node.question.cuts):
            continue
        values = X.iloc[:, node.question.attribute].dropna().to_numpy(dtype=float)
        drawn = answers(tree, node.question, digits=plots.tree_words.DIGITS)
        for branch, child in enumerate(node.children):
            labels = [drawn[branch], line_of[child].partition(" → ")[0]]
            if child in last_of:
                labels.append(last_of[child].partition(" then ")[0].rpartition(" and ")[2])
            for label in labels:
                assert np.array_equal(
                    holds(label, values), node.question.branches(values) == branch
                )


@pytest.mark.parametrize(
    "model", [C45(prune=False), DecisionTree(), DecisionTree(intervals=3, missing="node_mode")]
)
@pytest.mark.parametrize("name", datasets.names())
def test_every_label_separates_the_rows_as_its_cut_does(name, model):
    data = datasets.load(name)
    assert_labels_are_true(model.fit(data.X, data.y), data.X)


@pytest.mark.parametrize("model", [C45(prune=False, min_rows=1), DecisionTree(intervals=3)])
@pytest.mark.parametrize(("middle", "spread"), [(0, 1), (-1, 1e-4), (1.7e12, 1), (0, 1e-20)])
def test_labels_are_true_of_awkward_numbers(model, middle, spread):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(middle + spread * rng.normal(size=(200, 2)), columns=["a", "b"])
    y = (X.a > middle) ^ (X.b > middle + spread / 2) ^ (rng.random(200) < 0.1)
    assert_labels_are_true(model.fit(X, y), X)


@pytest.mark.parametrize("model", [C45(), DecisionTree(max_depth=3)])
def test_a_path_and_its_picture_are_true_of_a_new_row_beside_the_cut(model):
    x = np.random.default_rng(0).normal(size=40)
    model.fit(pd.DataFrame({"x": x}), x > 0.2)
    [cut] = model.tree_.nodes[0].question.cuts
    for value in (cut, *np.nextafter(cut, [-9, 9]), *(cut + np.array([-1e-4, 5e-7, 2e-6, 1e-4]))):
        row = pd.DataFrame({"x": [value]})
        [answer] = model.predict(row)
        step, last = str(model.path(row)).splitlines()
        assert holds(step, value) and last == f"Predicted: {answer}"
        _, ax = plots.figure("A tree.")
        plots.trees.draw_tree(ax, model, row=row)
        labels = [text.get_text() for text in ax.texts if COMPARISON.match(text.get_text())]
        assert [holds(label, value) for label in labels] == [not answer, answer]


def test_a_value_equal_to_a_midpoint_goes_to_the_lower_branch():
    model = DecisionTree().fit(pd.DataFrame({"x": [0.1, 0.7]}), ["low", "high"])
    assert model.rules()[0] == "if x ≤ 0.4 then low (1 of 1)"
    assert model.predict(pd.DataFrame({"x": [0.4]})).tolist() == ["low"]


def test_candidates_show_their_cuts_with_enough_digits():
    model = DecisionTree().fit(pd.DataFrame({"x": [1.5171901, 1.5171902]}), [0, 1])
    assert "(1.51719015)" in str(model.candidates().round(3))
    assert model.candidates().loc["x", "cuts"] == (1.51719015,)


def test_a_path_shows_what_became_of_a_gap():
    day = {"outlook": None, "temperature": "mild", "humidity": "high", "windy": "no"}
    assert str(DecisionTree().fit(TENNIS.X, TENNIS.y).path(day)).splitlines() == [
        "outlook = overcast [unknown: 0.29 of the row] → yes (4 of 4)",
        "outlook = rainy [unknown: 0.36 of the row]",
        "|  windy = no [0.36 of the row] → yes (3 of 3)",
        "outlook = sunny [unknown: 0.36 of the row]",
        "|  humidity = high [0.36 of the row] → no (3 of 3)",
        "The 3 leaves, mixed by their fractions: yes 0.64, no 0.36",
        "Predicted: yes",
    ]
    assert str(
        DecisionTree(missing="node_mode").fit(TENNIS.X, TENNIS.y).path(day)
    ).splitlines() == [
        "outlook = rainy [unknown: filled in]",
        "|  windy = no → yes (3 of 3)",
        "Predicted: yes",
    ]


@pytest.mark.parametrize("model", [C45(), DecisionTree()])
def test_a_path_with_many_gaps_is_brief_and_accounts_for_the_whole_row(model):
    soybean = datasets.load("soybean")
    model.fit(soybean.X, soybean.y)
    rows = soybean.X[soybean.X.isna().any(axis=1)].iloc[::10]
    for row in [*rows.to_dict("records"), dict.fromkeys(rows)]:
        text = str(model.path(row))
        assert text.endswith(f"\nPredicted: {model.predict(pd.DataFrame([row]))[0]}")
        assert "0.00" not in text and text.count("→") <= 5
        if parts := re.findall(r"([\d.]+) of the row\](?: →|\nThe)", text):
            assert sum(map(float, parts)) == pytest.approx(1, abs=0.04)
