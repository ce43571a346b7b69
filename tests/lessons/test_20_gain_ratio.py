import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

from lecture_lib import datasets, trees
from lecture_lib.experiments.luck import dealt_scores
from lecture_lib.explorers.many_values import ManyValuesExplorer
from tests.support.explorers import move
from tests.support.lessons import SEEDS, assert_nearly_always, on_other_seeds, prose, run_cells

TENNIS = datasets.load("play_tennis")
TEXT = prose(20)


@pytest.fixture(scope="module")
def explorer():
    return run_cells(20, "ManyValuesExplorer(").shown


def with_tags(X):
    return X.assign(tag=[f"no. {number}" for number in range(len(X))])


def test_sentences_for_a_value_for_each_row(explorer):
    # The ratio is 0.940286 / log₂ m, against outlook's 0.156428.
    assert move(explorer, values=280, rows=56) == (
        "With 56 rows and a value for each row, the useless attribute has a mean gain of 0.940 and "
        "a mean gain ratio of 0.162. Of 200 random deals, it beats outlook in 200 by gain and in "
        "200 by gain ratio."
    )
    sentence = move(explorer, rows=70)
    assert "ratio of 0.153" in sentence and "200 by gain and in 0 by gain ratio" in sentence


def figures(explorer, **values):
    """As the sentence has them: the mean gain and ratio, and the wins by each."""
    pattern = r"gain of (\S+) and .* ratio of (\S+)\. Of .* in (\d+) by gain and in (\d+) by"
    return re.search(pattern, move(explorer, **values)).groups()


def chance_to_beat_outlook(values):
    """Over every way to place the 5 days without play among 14."""
    piles = np.arange(14) % values
    sizes = np.bincount(piles)
    no = np.array([np.bincount(days, minlength=values) for days in combinations(piles, 5)])
    left = entropy([no, sizes - no], base=2) @ sizes / 14
    return np.mean(entropy([9, 5], base=2) - left > 0.24676)


def test_answer_1_chance_needs_seven_values(explorer):
    wins = {v: figures(explorer, values=v, rows=14)[2:] for v in (2, 3, 4, 5, 7)}
    assert wins[7][0] == wins[7][1]
    assert f"Seven values, which win {wins[7][0]} of the 200 deals by either measure" in TEXT
    assert f"Five win only {wins[5][0]} by gain" in TEXT
    for values, (by_gain, _) in wins.items():
        chance = chance_to_beat_outlook(values)
        assert int(by_gain) / 200 == pytest.approx(chance, abs=0.1)
        assert (chance > 0.5) == (int(by_gain) > 100) == (values == 7)


def test_answer_2_only_the_ratio_drops_below_outlook(explorer):
    means = {m: figures(explorer, values=280, rows=m)[:2] for m in explorer.stops("rows")}
    [gain] = {gain for gain, _ in means.values()}
    rows = min(m for m, (_, ratio) in means.items() if float(ratio) < 0.156)
    assert means[rows][1] == f"{entropy([9, 5], base=2) / np.log2(rows):.3f}"
    assert f"at {rows} rows: {means[rows][1]} against outlook's {explorer.rival[1]:.3f}" in TEXT
    assert f"the gain stays at {gain}" in TEXT


def test_answer_3_piles_of_two_fool_only_gain(explorer):
    gain, ratio, by_gain, by_ratio = figures(explorer, values=28, rows=56)
    assert f"Gain in {by_gain} deals, and gain ratio in {by_ratio}." in TEXT
    assert f"still gain {gain} bits" in TEXT
    assert f"cost {np.log2(28):.2f} bits, which leaves a ratio of {ratio}" in TEXT
    mixed = 2 * 36 * 20 / (56 * 55)  # the chance of a pile with both classes, which keeps a bit
    assert float(gain) == pytest.approx(entropy([9, 5], base=2) - mixed, abs=0.02)


def test_the_curves_end_at_a_value_a_row_and_each_grip_is_on_its_dot(explorer):
    for rows in explorer.stops("rows"):
        move(explorer, values=28, rows=rows)
        stop = explorer.stops("values").index(28)
        for ax, grip in zip(explorer.axes, explorer.scene.grips, strict=True):
            _, curve, dot = ax.lines
            assert curve.get_xdata()[-1] == rows < ax.get_xlim()[1]
            assert [p[stop] for _, p in grip.tracks.values()] == pytest.approx(dot.get_xydata()[0])


def test_a_large_table_is_copied_less_and_a_huge_one_is_refused():
    def explorer_of(rows, classes=2):
        return ManyValuesExplorer(pd.Series(np.arange(rows) % 3), np.arange(rows) % classes)

    assert explorer_of(600).stops("rows") == [600, 1200]
    for too_much in (10_001, 2), (100, 21):
        with pytest.raises(ValueError, match="at most 10,000 rows and 20 classes"):
            explorer_of(*too_much)


def test_deals_of_four_rows_into_two_piles():
    # One deal in three keeps the classes apart and gains a bit; the others gain nothing.
    gains, ratios = dealt_scores(np.array([0, 0, 1, 1]), 2, np.random.default_rng(0))
    assert set(gains) == set(ratios) == {0, 1}
    assert gains.mean() == pytest.approx(1 / 3, abs=0.1)


def test_chance_gains_more_with_more_values_and_less_with_more_rows():
    labels = (TENNIS.y == "yes").to_numpy().astype(int)
    for seed in range(20):
        rng = np.random.default_rng(seed)
        means = [dealt_scores(labels, values, rng)[0].mean() for values in (2, 4, 7, 14)]
        assert means == sorted(means)
        assert dealt_scores(np.tile(labels, 10), 7, rng)[0].mean() < means[2] / 5


def test_two_rows_in_two_branches_bring_the_old_tree_back():
    guarded = run_cells(20, "guarded = ").guarded
    assert guarded.to_text() == trees.DecisionTree().fit(TENNIS.X, TENNIS.y).to_text()


def test_closing_conclusion_tags_ruin_gain_at_the_zoo_and_leave_gain_ratio_unharmed():
    def holds(run):
        gain, ratio, tagged_gain, tagged_ratio = map(float, re.findall(r"error (.+)", run.printed))
        train, test = next(iter(run.folds))
        model = trees.DecisionTree().fit(run.tagged.iloc[train], run.zoo.y.iloc[train])
        return (
            max(gain, ratio) < 0.1
            and tagged_ratio == ratio
            and tagged_gain == round(60 / 101, 2)  # the animals that are no mammals
            and set(model.predict(run.tagged.iloc[test])) == {"mammal"}
        )

    assert_nearly_always(map(holds, on_other_seeds(20, "tagged = ")))


def test_closing_conclusion_gain_ratio_leans_towards_lopsided_splits():
    lesson = run_cells(20, "first = ")
    gain, ratio = map(float, re.findall(r"[\d.]+", lesson.printed))
    assert gain < 0.247 / 2 and 1.9 < ratio / 0.156 < 2  # outlook's gain and ratio

    def lean(score, seed):
        """What peeling off one day scores over halving the days, when both are useless."""
        shuffles = np.random.default_rng(seed).permuted(np.tile(lesson.y, (100, 1)), axis=1)
        peeled, halved = (
            np.mean([score(answers, y) for y in shuffles])
            for answers in (lesson.first, np.arange(14) < 7)
        )
        return peeled / halved

    assert_nearly_always(
        lean(trees.information_gain, seed) < 2 < lean(trees.gain_ratio, seed) for seed in SEEDS
    )


def test_an_identifier_that_loses_at_the_root_can_win_further_down():
    heart = datasets.load("heart_cleveland")
    model = trees.DecisionTree("gain_ratio").fit(with_tags(heart.X), heart.y)
    assert model.candidates().index[0] != "tag"
    assert "tag = " in model.to_text()


def test_a_constant_rival_is_refused():
    with pytest.raises(ValueError, match="two different values"):
        ManyValuesExplorer(pd.Series(["Saturday"] * 14), TENNIS.y)
