import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

from lecture_lib.explorers.prices import PriceExplorer
from lecture_lib.trees import DecisionTree
from tests.support.explorers import assert_lively, move
from tests.support.lessons import assert_nearly_always, folded_answers, on_other_seeds, run_cells


@pytest.fixture(scope="module")
def lesson():
    return run_cells(25, "PriceExplorer(")


ANSWERS = folded_answers(25)


def words_in_tree(explorer, **values):
    move(explorer, **values)
    return [text.get_text().replace("_\n", "_").split("\n")[0] for text in explorer.axes[0].texts]


def scan_or_question():
    # The scan gains 1 bit. The question is right for 3 in 4, and gains 0.19.
    y = pd.Series(["ill"] * 16 + ["well"] * 16)
    X = pd.DataFrame({"scan": y, "question": ["yes"] * 12 + ["no"] * 16 + ["yes"] * 4})
    return X, y


def test_explorer_is_lively_and_keeps_its_point_in_view():
    explorer = run_cells(25, "PriceExplorer(").shown
    assert_lively(explorer)
    assert explorer.outcome(0, 200).cost < explorer.axes[1].get_xlim()[1]
    assert "asks first for chest_pain" in explorer.sentence
    assert "asks first for thal" in move(explorer, w=1, price=0)


def test_sentence_on_a_case_worked_by_hand():
    X, y = scan_or_question()
    explorer = PriceExplorer(X, y, X, y, {"scan": 100, "question": 1}, "scan")
    assert explorer.sentence == (
        "With w = 0 and scan at $100.00, the tree asks first for scan, and no test in it is "
        "dearer than scan ($100.00). A patient costs $100.00 on average, and 32 of 32 are "
        "diagnosed correctly."
    )
    # At w = 1 the question scores 0.14 / 2, which beats 1 / 101 but not 1 / 11.
    assert move(explorer, w=1).endswith(
        "question ($1.00). A patient costs $1.00 on average, and 24 of 32 are diagnosed correctly."
    )
    assert re.search(r"first for scan,.* A patient costs \$10.00", move(explorer, price=10))
    with pytest.raises(ValueError, match="test must be one of"):
        PriceExplorer(X, y, X, y, {"scan": 100, "question": 1}, "x-ray")


def test_a_tree_beyond_the_axes_is_said_to_be_off_the_chart():
    X, y = scan_or_question()
    # At list prices the scan always wins. At 200 dollars it loses to the question.
    X_val, y_val = pd.concat([X] * 4), pd.concat([y] * 4)
    X_val["question"] = X_val.question.map({"yes": "no", "no": "yes"})
    explorer = PriceExplorer(X, y, X_val, y_val, {"scan": 1, "question": 1}, "scan")
    assert "32 of 128" in move(explorer, w=1, price=200)
    assert [text.get_text() for text in explorer.axes[1].texts] == ["this tree is off the chart"]


def test_every_question_of_every_tree_is_worded_and_its_point_is_on_the_chart(lesson):
    explorer = lesson.shown
    for w, price in product((0, 0.1, 0.2, 0.4, 0.7), explorer.stops("price")):
        words = words_in_tree(explorer, w=w, price=price)
        tree = explorer.outcome(w, price).model.tree_
        asked = [f"{tree.attributes[n.question.attribute].name}?" for n in tree.nodes if n.question]
        assert sorted(word for word in words if word.endswith("?")) == sorted(asked)
        assert not explorer.axes[1].texts


def test_answer_on_the_last_dear_test(lesson):
    explorer, prices = lesson.shown, lesson.prices
    asked = {w: words_in_tree(explorer, w=w, price=prices["thal"]) for w in explorer.stops("w")}
    dear = {w: [t for t in prices if prices[t] > 20 and f"{t}?" in asked[w]] for w in asked}
    thrifty = min(w for w in dear if not dear[w])
    assert ANSWERS[0].startswith(f"At $w = {thrifty}$.")
    assert f"scan goes at $w = {min(w for w in dear if 'thal' not in dear[w])}$" in ANSWERS[0]
    [last] = dear[round(thrifty - 0.1, 1)]
    assert f"`{last}`, at {prices[last]:.2f} dollars" in ANSWERS[0]
    text = explorer.outcome(0.6, prices["thal"]).model.to_text()
    assert re.match(rf"chest_pain = asymptomatic\n.*\n\|  sex = male\n\|  \|  {last}", text)
    bills = [re.search(r"costs \$([\d.]+)", move(explorer, w=w))[1] for w in (thrifty, 0)]
    assert "costs {} dollars, against {} at".format(*bills) in ANSWERS[0]
    # By hand: all pay for chest pain, and for age or sex if they go on; some pay for one more.
    V = lesson.X.iloc[lesson.V]
    third = V.query(
        "chest_pain == 'asymptomatic' and sex == 'male' or chest_pain == 'non-anginal' and age > 45"
    )
    assert bills[0] == f"{1 + (V.chest_pain != 'typical ang').mean() + len(third) / len(V):.2f}"


def test_answer_on_the_price_that_brings_the_scan_back(lesson):
    explorer = lesson.shown
    prices = explorer.stops("price")
    back = max(p for p in prices if "thal?" in words_in_tree(explorer, w=1, price=p))
    assert f"comes back at {back} dollars" in ANSWERS[1]
    assert (
        explorer.outcome(1, back).model.to_text().startswith("chest_pain = asymptomatic\n|  thal")
    )
    [first] = [p for p in prices if "first for thal" in move(explorer, price=p)]
    assert f"only {first} puts it first" in ANSWERS[1]


def test_answer_on_telling_the_trees_apart(lesson):
    explorer, y = lesson.shown, lesson.y.iloc[lesson.V].to_numpy()
    trees = [explorer.outcome(*at) for at in product(explorer.stops("w"), explorer.stops("price"))]
    worst, *_, best = sorted(trees, key=lambda tree: tree.right)
    spread = round(100 * (best.right - worst.right) / len(y))
    assert (
        f"{worst.right} to {best.right} patients right, a spread of {spread} points" in ANSWERS[2]
    )
    reaches = []
    for w in 0, 1:
        right = int(re.search(r"(\d+) of 101", move(explorer, w=w, price=102.9))[1])
        reaches += [*abs(explorer.axes[1].lines[1].get_ydata() - right / len(y))]
    assert f"reaches {int(100 * min(reaches))} points or more" in ANSWERS[2]
    # A paired test, which is sharper than the line, can't tell them apart either.
    a, b = (tree.model.predict(lesson.X.iloc[lesson.V]) == y for tree in (best, worst))
    assert binomtest(sum(a & ~b), sum(a != b)).pvalue > 0.05


def test_closing_conclusion_the_saving_is_beyond_doubt_and_a_loss_of_accuracy_is_not():
    runs = on_other_seeds(25, "records = ", "corrected_t_test")
    cost, accuracy = (
        pd.DataFrame(run.folds[name].groupby("tree").mean() for run in runs)
        for name in ("cost", "accuracy")
    )
    assert_nearly_always(
        (cost["w = 0.1"] < 0.75 * cost["w = 0"])
        & (cost["w = 1"] < 5 / 160 * cost["w = 0"])
        & (cost["Gain²/Cost"] < 0.15 * cost["w = 0"])
    )
    assert_nearly_always(np.ptp(accuracy.to_numpy(), axis=1) < 0.05)
    assert abs(np.mean(accuracy["w = 0"] - accuracy["w = 1"])) < 0.04
    # No evidence of a difference, and yet room for a loss of several points.
    assert_nearly_always(not run.shown.rejects and run.shown.interval[1] > 0.04 for run in runs)


def test_only_the_weighted_score_depends_on_the_unit():
    def first_question(criterion, unit):
        model = DecisionTree(criterion, costs={"scan": 10 * unit, "question": unit})
        return model.fit(*scan_or_question()).candidates().index[0]

    # 1 / 11 beats 0.14 / 2, but 1 / 1001 loses to 0.14 / 101.
    assert [first_question("cost_weighted_gain", unit) for unit in (1, 100)] == ["scan", "question"]
    assert [first_question("gain_squared_per_cost", unit) for unit in (1, 100)] == ["scan", "scan"]


def test_five_to_none_is_not_significant_and_the_last_dear_test_changes_no_diagnosis():
    assert f"p-value of {binomtest(5, 5).pvalue:.2f}" in ANSWERS[2]
    tree = run_cells(25, "PriceExplorer(").shown.outcome(0.6, 102.9).model.tree_
    asking = [n for n in dict(tree.walk()) if tree.nodes[n].question]
    names = {tree.attributes[tree.nodes[n].question.attribute].name: n for n in asking}
    below = tree.leaves(names["st_depression"])
    assert [tree.classes[tree.nodes[leaf].label] for leaf in below] == ["yes", "yes"]
