import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from lecture_lib import datasets, plots
from lecture_lib.plots.details import Details
from lecture_lib.plots.trees import GREYED, draw_tree
from lecture_lib.trees import C45, DecisionTree
from lecture_lib.trees.explaining import amount

TENNIS = datasets.load("play_tennis")
TENNIS_TREE = DecisionTree().fit(TENNIS.X, TENNIS.y)
SUNNY = TENNIS_TREE.tree_.nodes[0].children[2]
GAPPY_DAY = {"outlook": None, "temperature": "mild", "humidity": "high", "windy": "no"}


def drawn(model, size=(9, 4), dpi=192, **options):
    picture, ax = plots.figure("A tree.", size=size)
    picture.set_dpi(dpi)
    draw_tree(ax, model, **options)
    assert_tidy(ax)
    return ax


def texts(ax):
    return [text.get_text() for text in ax.texts]


def spots(ax):
    """Each node's rectangle in pixels, and its details."""
    [details] = ax.findobj(Details)
    to_pixels = details.get_transform()
    return [(Bbox.from_bounds(*box).transformed(to_pixels), text) for box, text in details.spots]


def strokes(ax, name):
    """The lines of one layer, as points in pixels."""
    lines = []
    for layer in (layer for layer in ax.collections if layer.get_label() == f"_{name}"):
        for path in layer.get_paths():
            starts = np.flatnonzero(path.codes == Path.MOVETO)[1:]
            lines += np.split(layer.get_transform().transform(path.vertices), starts)
    return lines


def words_in(ax, box):
    middles = (text.get_transform().transform(text.get_position()) for text in ax.texts)
    return "".join(t for t, middle in zip(texts(ax), middles, strict=True) if box.contains(*middle))


def overlaps(these, those):
    a, b = (np.reshape([box.extents for box in boxes], (-1, 4)) for boxes in (these, those))
    return ((a[:, None, :2] < b[:, 2:]) & (b[:, :2] < a[:, None, 2:])).all(axis=2)


def assert_tidy(ax):
    """All is inside the Axes. Nodes and words are clear of each other and of the branches."""
    point = ax.figure.dpi / 72
    nodes = [box.padded(-0.01) for box, _ in spots(ax)]
    words = [text.get_window_extent().padded(-point) for text in ax.texts]
    for box in nodes + words:
        assert ax.bbox.contains(*box.min) and ax.bbox.contains(*box.max)
    assert overlaps(nodes, nodes).sum() == len(nodes)
    assert overlaps(words, words).sum() == len(words)
    for word, node in np.argwhere(overlaps(words, nodes)):
        assert nodes[node].contains(*words[word].min) and nodes[node].contains(*words[word].max)
    legs = [
        Bbox(np.sort(line[leg : leg + 2], axis=0))
        for line in strokes(ax, "branches")
        for leg in range(3)
    ]
    unbacked = [box for box, text in zip(words, ax.texts, strict=True) if not text.get_bbox_patch()]
    assert not overlaps(legs, nodes + unbacked).any()


def assert_whole(ax, model):
    """Each node has an outline where its details are, with square corners only if it is a leaf."""
    tree, outlines = model.tree_, strokes(ax, "nodes")
    assert len(outlines) == len(spots(ax)) == len(strokes(ax, "branches")) + 1
    assert sum(len(np.unique(line, axis=0)) == 4 for line in outlines) == model.get_n_leaves()
    extents = np.array([[*line.min(axis=0), *line.max(axis=0)] for line in outlines])
    for (number, _), (box, text) in zip(tree.walk(), spots(ax), strict=True):
        node = tree.nodes[number]
        assert np.abs(extents - box.extents).max(axis=1).min() < 0.01
        assert ("Asks: " in text) == bool(node.children)
        assert ("Empty" in text) == (not node.size)


@pytest.mark.parametrize("seed", range(30))
def test_a_random_tree_is_drawn_whole_and_tidy(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(5, 90)
    X = pd.DataFrame(
        {
            "x": rng.normal(size=rows),
            "a rather long name": rng.normal(size=rows) * 1e4,
            "kind": rng.choice(["a", "bb", "a long-winded value", "d", "e"], rows),
        }
    )
    y = rng.choice(["no", "yes", "neither of these", *"abcdefg"][: rng.choice([2, 3, 10])], rows)
    model = DecisionTree(max_depth=int(rng.integers(1, 16))).fit(X, y)
    numbers = [number for number, _ in model.tree_.walk()]
    options = [
        {},
        {"row": X.iloc[0]},
        {"row": X.assign(x=np.nan).iloc[0]},
        {"node": rng.choice(numbers)},
    ][seed % 4]
    size, dpi = (rng.uniform(4, 9), rng.uniform(2.2, 4)), rng.choice([72, 100, 192])
    assert_whole(drawn(model, size, dpi, **options), model)
    drawn(model, size, dpi, pruned=rng.choice(numbers, 3))


@pytest.mark.parametrize("size", [(9, 4), (5, 2.2)])
@pytest.mark.parametrize("name", ["heart_cleveland", "soybean", "german_credit", "glass"])
def test_a_real_tree_is_drawn_whole(name, size):
    data = datasets.load(name)
    model = C45().fit(data.X, data.y)
    assert_whole(drawn(model, size, row=data.X.iloc[0]), model)


def test_a_tree_with_room_has_every_word():
    assert sorted(texts(drawn(TENNIS_TREE))) == sorted(
        [
            *("outlook?\n14 rows", "overcast", "yes\n4 of 4"),
            *("rainy", "windy?\n5 rows", "no", "yes\n3 of 3", "yes", "no\n2 of 2"),
            *("sunny", "humidity?\n5 rows", "high", "no\n3 of 3", "normal", "yes\n2 of 2"),
            *("no", "yes"),
        ]
    )


@pytest.mark.parametrize(
    "X",
    [
        pd.DataFrame({"id": [f"row {n}" for n in range(700)]}),
        pd.DataFrame({"x": range(100)}),
        pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 3))),
    ],
    ids=["broad", "deep", "large"],
)
def test_a_tree_beyond_the_limit_accounts_for_every_leaf_and_names_the_rows_leaf(X):
    model = DecisionTree().fit(X, ["even", "odd"] * (len(X) // 2))
    ax = drawn(model, row=X.iloc[-1])
    details, words = "\n".join(text for _, text in spots(ax)), " ".join(texts(ax))
    hidden = sum(map(int, re.findall(r"Not drawn: .*, (\d+) lea", details)))
    assert hidden + details.count("Leaf: ") == model.get_n_leaves()
    assert f"Triangles stand for {hidden} of the {model.get_n_leaves()} leaves." in words
    assert "?" in words_in(ax, spots(ax)[0][0])
    reached = [words_in(ax, box) for box, text in spots(ax) if "of the row" in text]
    assert reached[-1].startswith("odd") or "The row's leaf: odd" in words


def test_values_are_drawn_as_the_text_that_they_are():
    values = ["Joe's", "a<b", "$5 to $9", "<b>", r"$\nonsense$"]
    ax = drawn(DecisionTree().fit(pd.DataFrame({"$x$": values}), ["$a$", "b", "b", "b", "b"]))
    assert set(values) <= set(texts(ax))
    assert not any(text.get_parse_math() for text in ax.texts)


def test_pruned_branches_are_grey_and_a_path_is_bold():
    ax = drawn(TENNIS_TREE, pruned=[SUNNY], row=TENNIS.X.iloc[3])
    grey = {text.get_text() for text in ax.texts if text.get_color() == GREYED}
    assert grey == {"high", "normal", "no\n3 of 3", "yes\n2 of 2"}
    bold = [words_in(ax, Bbox([line.min(0), line.max(0)])) for line in strokes(ax, "way")]
    assert bold == ["outlook?\n14 rows", "windy?\n5 rows", "", "yes\n3 of 3", ""]


def test_details_tell_the_answers_the_rows_the_pruning_and_the_share_of_the_row():
    details = [text for _, text in spots(drawn(TENNIS_TREE, pruned=[SUNNY], row=GAPPY_DAY))]
    assert details[0] == "Asks: outlook?\n14 rows: yes 9, no 5\nAll of the row comes here"
    assert details[4] == "outlook = rainy\nwindy = yes\nLeaf: no\n2 rows: no 2"
    assert details[5].splitlines() == [
        "outlook = sunny",
        "Leaf: no",
        "5 rows: no 3, yes 2",
        "Pruned: it asked about humidity",
        "36% of the row comes here",
    ]
    assert details[7].endswith("\nPruned away")


def test_details_keep_the_last_answers_of_a_long_way():
    ax = drawn(DecisionTree().fit(pd.DataFrame({"x": range(8)}), ["even", "odd"] * 4))
    assert spots(ax)[-1][1].splitlines() == [
        "(3 earlier answers not shown)",
        *("x > 3.5", "x > 4.5", "x > 5.5", "x > 6.5"),
        *("Leaf: odd", "1 row: odd 1"),
    ]


def test_the_tree_stays_still_from_row_to_row():
    whole, split = (drawn(TENNIS_TREE, row=row) for row in (TENNIS.X.iloc[0], GAPPY_DAY))
    assert np.array_equal(np.vstack(strokes(whole, "nodes")), np.vstack(strokes(split, "nodes")))
    assert sorted(t for t in texts(split) if "%" in t) == ["29% of row"] + ["36% of row"] * 4


def test_each_pruning_step_changes_a_crowded_picture_and_moves_nothing():
    heart = datasets.load("heart_cleveland")
    model = DecisionTree(pruning="reduced_error", random_state=0).fit(heart.X, heart.y)
    steps, grown = model.pruning_steps_, model.after_pruning(0)
    frames = [drawn(grown, (6, 3), 72, pruned=steps[:step]) for step in range(len(steps) + 1)]
    assert len(frames) > 3
    for ax in frames:
        ax.figure.canvas.draw()
    for one, other in combinations(frames, 2):
        assert [box.bounds for box, _ in spots(one)] == [box.bounds for box, _ in spots(other)]
        assert bytes(one.figure.canvas.buffer_rgba()) != bytes(other.figure.canvas.buffer_rgba())


def test_any_split_being_decided_is_worded_with_its_branches():
    heart = datasets.load("heart_cleveland")
    tree = DecisionTree().fit(heart.X, heart.y).tree_
    numbers = [number for number, _ in tree.walk()]
    for number in [number for number in numbers if tree.nodes[number].children][::3]:
        ax, node = drawn(tree, (7, 3), node=number), tree.nodes[number]
        box, _ = spots(ax)[numbers.index(number)]
        assert (
            words_in(ax, box)
            .replace("\n", "")
            .startswith(tree.attributes[node.question.attribute].name)
        )
        for child in node.children:
            box, details = spots(ax)[numbers.index(child)]
            above = Bbox.from_bounds(box.x0, box.y1, box.width, 12 * ax.figure.dpi / 72)
            label = " ".join(words_in(ax, above).split())
            assert label and label in details


@pytest.mark.parametrize("size", [(9, 4), (3.5, 3)])
@pytest.mark.parametrize("model", [C45(), DecisionTree()])
@pytest.mark.parametrize("name", ["soybean", "glass"])
def test_the_leaf_that_gets_most_of_the_row_is_named(name, model, size):
    data = datasets.load(name)
    tree = model.fit(data.X, data.y).tree_
    for _, row in data.X.iloc[5 :: len(data.X) // 4].iterrows():
        fractions = model.path(row).fractions
        leaf = tree.nodes[max(tree.leaves(), key=lambda number: fractions.get(number, 0))]
        ax = drawn(model, size, row=row)
        bold = [words_in(ax, Bbox([line.min(0), line.max(0)])) for line in strokes(ax, "way")]
        note = " ".join(texts(ax)).partition("The row's")[2].partition(":")[2]
        wanted = f"{tree.classes[leaf.label]}{amount(leaf.weights.max())}of{amount(leaf.size)}"
        assert wanted.replace(" ", "") in [re.sub(r"[\s(]|\)\.", "", t) for t in [*bold, note]]


def test_a_negative_cut_keeps_its_sign_beside_it():
    X = pd.DataFrame({"x": [-1001, -1000, -999]})
    assert "> -1000.5,\n≤ -999.5" in texts(drawn(DecisionTree(intervals=3).fit(X, [0, 1, 0])))
