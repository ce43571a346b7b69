import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score

from lecture_lib import datasets, trees
from lecture_lib.explorers.growth import ID3, GrowthExplorer
from lecture_lib.plots.details import Details
from tests.support.explorers import assert_legible, move, picture_of
from tests.support.lessons import SEEDS, assert_nearly_always, folded_answers, run_cells

TENNIS = datasets.load("play_tennis")
OUTLOOK, TEMPERATURE, HUMIDITY, WINDY = range(4)


@pytest.fixture
def explorer():
    return run_cells(2, "GrowthExplorer(").shown


ANSWERS = folded_answers(2)


def gain_on(rows, attribute):
    return f"{mutual_info_score(rows[attribute], TENNIS.y[rows.index]) / np.log(2):.3f}"


def bar_labels(explorer):
    return [text.get_text() for text in explorer.axes[1].texts]


def drawn_nodes(explorer):
    [details] = explorer.axes[0].findobj(Details)
    return [text for _, text in details.spots]


def finish(explorer):
    return move(explorer, step=explorer.controls["step"].max)


def test_sentences_on_the_splits_worked_by_hand(explorer):
    assert move(explorer, step=2) == (
        "On these 5 rows, humidity gains 0.971 bits, and nothing gains more. "
        "The tree so far has 4 leaves and gets 2 of 14 training rows wrong."
    )
    # Of the sunny days, hot and cool are pure and mild is even: 0.971 − 2/5.
    assert "temperature gains 0.571 bits; humidity would gain 0.971" in move(
        explorer, then=TEMPERATURE
    )
    assert move(explorer, then=OUTLOOK).startswith(
        "All these 5 rows have the same outlook, so ID3 chooses: humidity gains 0.971 bits"
    )
    assert "finished tree has 5 leaves and gets 0 of 14" in move(explorer, step=3)
    assert move(explorer, step=4) == (
        "There is no split 4: this tree needs only 3 splits. "
        "The finished tree has 5 leaves and gets 0 of 14 training rows wrong."
    )


def test_a_frame_does_not_depend_on_the_frames_before_it(explorer):
    direct = move(explorer, step=3), picture_of(explorer), explorer.stops("step")
    move(explorer, step=1, pick=TEMPERATURE, then=WINDY)
    finish(explorer)
    assert (move(explorer, step=3, pick=ID3, then=ID3), picture_of(explorer)) == direct[:2]
    assert explorer.stops("step") == direct[2]


@pytest.mark.parametrize(("pick", "then"), [(ID3, ID3), (TEMPERATURE, ID3), (TEMPERATURE, WINDY)])
def test_every_leaf_and_every_split_so_far_is_drawn(explorer, pick, then):
    for step in explorer.stops("step"):
        sentence = move(explorer, step=step, pick=pick, then=then)
        nodes = drawn_nodes(explorer)
        assert f"has {sum('Leaf:' in node for node in nodes)} leaves" in sentence
        if split := re.match(r"On these (\d+) rows, (\w+) gains", sentence):
            assert sum("Asks:" in node for node in nodes) == step
            assert f"{split[2]}?\n{split[1]} rows" in [t.get_text() for t in explorer.axes[0].texts]


def test_the_slider_ends_where_the_longest_tree_does(explorer):
    pairs = product(explorer.stops("pick"), repeat=2)
    finish(explorer)
    ends = [move(explorer, pick=pick, then=then) for pick, then in pairs]
    assert all("finished tree" in sentence for sentence in ends)
    assert not all(sentence.startswith("There is no split") for sentence in ends)


def test_the_entropy_left_after_each_of_id3s_splits(explorer):
    mixed = 5 / 14 * entropy([2, 3], base=2)  # the sunny days, and likewise the rainy ones
    expected = [entropy([9, 5], base=2), 2 * mixed, mixed, 0]
    assert explorer.axes[2].lines[1].get_ydata() == pytest.approx(expected)


def test_answers_on_gains(explorer):
    sunny = TENNIS.X[TENNIS.X.outlook == "sunny"]
    assert bar_labels(explorer)[HUMIDITY] == gain_on(TENNIS.X, "humidity")
    assert f"14 days humidity gains {bar_labels(explorer)[HUMIDITY]} bits" in ANSWERS[0]
    assert f"these {len(sunny)} rows" in move(explorer, step=2, pick=OUTLOOK, then=OUTLOOK)
    gains = bar_labels(explorer)
    assert gains == [gain_on(sunny, attribute) for attribute in sunny]
    assert (
        f"{len(sunny)} sunny days" in ANSWERS[0] and f"their {gains[HUMIDITY]} bits" in ANSWERS[0]
    )
    assert f"gains {gains[OUTLOOK]} bits. All {len(sunny)} rows" in ANSWERS[2]
    assert f"gains {gains[TEMPERATURE]} bits at split 2" in ANSWERS[3]


def test_answers_on_sizes(explorer):
    def size(**picks):
        move(explorer, **picks)
        return re.search(r"only (\d+) splits.* (\d+) leaves", finish(explorer)).groups()

    splits, leaves = size(pick=ID3)
    assert f"ID3 needs {leaves} leaves and {splits} splits" in ANSWERS[1]
    assert size(pick=OUTLOOK, then=TEMPERATURE)[1] == str(2 * int(leaves))
    assert f"ends with {2 * int(leaves)} leaves, twice" in ANSWERS[3]
    splits, leaves = size(pick=TEMPERATURE, then=ID3)
    assert f"{leaves} leaves after {splits} splits" in ANSWERS[1]
    [empty] = [node for node in drawn_nodes(explorer) if "Empty" in node]
    assert (
        empty.startswith("temperature = hot\noutlook = rainy") and "(1 empty)" in explorer.sentence
    )
    assert TENNIS.X.query("temperature == 'hot' and outlook == 'rainy'").empty


@pytest.mark.parametrize("root", [TEMPERATURE, HUMIDITY, WINDY])
def test_a_worse_root_still_fits_but_with_a_larger_tree(explorer, root):
    assert "tree so far" in move(explorer, pick=root, step=3)
    assert "gets 0 of 14" in finish(explorer)
    assert_legible(explorer.figure)


def test_the_order_of_the_rows_does_not_change_the_tree():
    texts = set()
    for seed in range(20):
        X = TENNIS.X.sample(frac=1, random_state=seed)
        texts.add(trees.DecisionTree().fit(X, TENNIS.y[X.index]).to_text())
    assert len(texts) == 1
    assert "temperature" not in texts.pop()


def test_attributes_with_no_gain_can_be_decisive_together():
    X = pd.DataFrame(product(["down", "up"], repeat=2), columns=["top", "bottom"])
    explorer = GrowthExplorer(X, X.top != X.bottom)
    assert "gains 0.000 bits, and nothing gains more" in explorer.sentence
    assert "bottom gains 1.000 bits" in move(explorer, step=2)


def test_tables_that_the_explorer_cannot_grow_are_refused():
    with pytest.raises(ValueError, match=r"nominal.*'humidity'"):
        GrowthExplorer(datasets.load("play_tennis_numeric").X, TENNIS.y)
    with pytest.raises(ValueError, match="nothing to split"):
        GrowthExplorer(TENNIS.X, ["yes"] * 14)
    with pytest.raises(ValueError, match="At most 30 attributes"):
        GrowthExplorer(pd.DataFrame({f"a{i}": TENNIS.X.windy for i in range(31)}), TENNIS.y)


def test_on_a_wide_table_the_slider_still_reaches_the_finished_tree():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.choice(["u", "v"], (40, 12))).add_prefix("$a").drop_duplicates()
    explorer = GrowthExplorer(X, rng.choice(["no", "yes"], len(X)))
    move(explorer, pick=3, then=7)
    assert re.search(r"finished tree .* gets 0 of", finish(explorer))
    assert_legible(explorer.figure)


def test_closing_conclusion_most_women_survived_except_in_third_class():
    def holds_in(text):
        women, _ = text.split("sex = male")
        leaves = re.findall(r"status = (\w+) → (\w+) \((\d+) of (\d+)\)", women)
        said = {status: (label, int(right) / int(rows)) for status, label, right, rows in leaves}
        return (
            text.startswith("sex = female")
            and all(said[status][0] == "yes" for status in ("crew", "first", "second"))
            and said["third"][1] < 0.62  # little better than a coin
        )

    lesson = run_cells(2, "titanic =")
    assert holds_in(lesson.printed)
    # The cell has no seed, so draw the 2,201 people again from among themselves.
    X, y = lesson.titanic.X, lesson.titanic.y
    redrawn = (X.sample(frac=1, replace=True, random_state=seed) for seed in SEEDS)
    assert_nearly_always(
        holds_in(trees.DecisionTree(max_depth=2).fit(rows, y[rows.index]).to_text())
        for rows in redrawn
    )
