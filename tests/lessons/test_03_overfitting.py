import re

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import plots
from lecture_lib.datasets import wells
from lecture_lib.explorers.depth import DepthExplorer, Survey
from lecture_lib.plots.details import Details
from lecture_lib.plots.regions import leaf_boxes
from lecture_lib.trees import DecisionTree
from tests.support.explorers import move
from tests.support.lessons import (
    SEEDS,
    assert_nearly_always,
    folded_answers,
    on_other_seeds,
    run_cells,
)
from tests.support.printed import numbers_after


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(3, "training, true =", "X_val, y_val =", "sizes =", "wiser =")


@pytest.fixture(scope="module")
def explorer():
    return run_cells(3, "DepthExplorer(").shown


ANSWERS = folded_answers(3)


def figures(explorer, **values):
    """The leaves, the training error and the validation error that the sentence gives."""
    found = re.search(r"(\d+) lea.*?error ([\d.]+),.*?error (\d\.\d+)", move(explorer, **values))
    return int(found[1]), float(found[2]), float(found[3])


def drawn_nodes(explorer):
    [details] = explorer.axes[2].findobj(Details)
    return [text for _, text in details.spots]


def test_every_leaf_of_the_largest_tree_is_drawn(explorer):
    leaves, *_ = figures(explorer, depth=15, noise=0.3)
    assert sum("Leaf:" in node for node in drawn_nodes(explorer)) == leaves


def test_answer_on_the_first_box_that_ignores_the_shore(explorer):
    X, y = wells.dig(300, noise=0.2, random_state=0)
    inland = pd.DataFrame({"east": 3, "north": np.linspace(0, 7, 141)})
    for depth in range(1, 5):
        model = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
        dry = inland.north[model.fit(X, y).predict(inland) == "dry"]
        assert dry.empty == (depth < 4)
    assert set(dry.round()) == {4}
    assert ANSWERS[0].startswith("At depth 4,") and "about 4 km north" in ANSWERS[0]
    before, after = (figures(explorer, depth=depth, noise=0.2)[2] for depth in (3, 4))
    assert f"from {before:.3f} to {after:.3f}" in ANSWERS[0]
    assert any(
        node.endswith("north ≤ 4.1\nLeaf: dry\n2 rows: dry 2") for node in drawn_nodes(explorer)
    )
    assert "2 unlucky wells" in ANSWERS[0]


def test_answers_on_the_deepest_trees(explorer):
    deepest = [figures(explorer, depth=15, noise=noise) for noise in explorer.stops("noise")]
    leaves, training, validation = np.transpose(deepest)
    assert "{:.0f}, {:.0f}, {:.0f} and {:.0f} leaves".format(*leaves) in ANSWERS[1]
    assert "{:.3f}, {:.3f}, {:.3f} and {:.3f}.".format(*validation - training) in ANSWERS[1]
    assert f"is {training[2]:.3f}, and the validation error is {validation[2]:.3f}" in ANSWERS[2]


def test_noise_adds_leaves_and_widens_the_gap_on_other_seeds():
    def holds(seed):
        surveys = [Survey.of(noise, 2 * seed) for noise in (0, 0.3)]
        sizes = [(s.trees[-1].get_n_leaves(), s.validation[-1] - s.training[-1]) for s in surveys]
        return (np.diff(sizes, axis=0) > 0).all()

    assert_nearly_always(map(holds, SEEDS))


def test_sentence_at_depth_0_is_the_majority_baseline(explorer):
    _, y = wells.dig(300, noise=0.1, random_state=0)
    _, y_val = wells.dig(1000, noise=0.1, random_state=1)
    majority = pd.Series(y).mode()[0]
    assert move(explorer, depth=0, noise=0.1).startswith(
        f"With a depth limit of 0 the tree has 1 leaf: training error {np.mean(y != majority):.3f},"
        f" validation error {np.mean(y_val != majority):.3f}."
    )


def test_what_the_lesson_says_of_the_explorer(explorer):
    assert move(explorer, depth=3, noise=0.2).endswith("0.221, at depth 3.")
    clean = explorer.surveys[0].validation
    assert 0 < clean[-1] == min(clean)
    leaves = [survey.trees[-1].get_n_leaves() for survey in explorer.surveys.values()]
    assert leaves == sorted(leaves)


def test_true_error_agrees_with_geometry_and_with_new_wells():
    X, y = wells.dig(300, noise=0.2, random_state=0)
    always_dry = DummyClassifier(strategy="constant", constant="dry").fit(X, y)
    lake = np.pi * 8**2 / 4 / 100
    assert wells.true_error(always_dry, noise=0) == pytest.approx(lake, abs=0.001)
    model = DecisionTree().fit(X, y)
    measured = 1 - model.score(*wells.dig(50_000, noise=0.2, random_state=7))
    assert wells.true_error(model, noise=0.2) == pytest.approx(measured, abs=0.007)


def test_boxes_on_the_map_follow_the_thresholds():
    X = pd.DataFrame({"east": [1, 1, 5, 5], "north": [2, 6, 2, 6]})
    _, ax = plots.figure("Three boxes.")
    leaf_boxes(ax, DecisionTree().fit(X, ["wet", "dry", "dry", "dry"]))
    dry, wet = (
        [[*box.min(axis=0), *box.max(axis=0)] for box in path.to_polygons()]
        for path in ax.collections[0].get_paths()
    )
    assert (wet, dry) == ([[0, 0, 3, 4]], [[0, 4, 3, 10], [3, 0, 10, 10]])


def test_bad_settings_are_refused():
    with pytest.raises(ValueError, match="noise"):
        wells.dig(10, noise=20)
    with pytest.raises(ValueError, match="random_state"):
        DepthExplorer(random_state=-1)


def test_depth_1_underfits_and_the_full_tree_overfits(runs):
    def holds(run):
        stump, middle, full = (numbers_after(run, name) for name in run.models)
        return full[0] < middle[0] < stump[0] and middle[1] < min(full[1], stump[1])

    assert_nearly_always(map(holds, runs))


def test_validation_error_falls_and_then_climbs(runs):
    def holds(run):
        first, *middle, last = (numbers_after(run, f"depth {d}:")[0] for d in (1, 2, 3, 4, 6, 10))
        return min(middle) < min(first, last)

    assert_nearly_always(map(holds, runs))


def test_without_noise_validation_error_hardly_climbs():
    curves = [Survey.of(0, seed=2 * seed).validation for seed in SEEDS]
    assert_nearly_always(0 < errors[-1] < min(errors) + 0.015 for errors in curves)
    assert np.mean(curves, axis=0)[-1] < np.mean(curves, axis=0)[4]


def test_scikit_learns_tree_has_the_same_validation_error_as_ours():
    lesson = run_cells(3, "X_val, y_val =", "def errors")
    assert [float(lesson.printed.split()[-1])] == numbers_after(lesson, "depth 3:")


def test_learning_curves(runs):
    # Indexed by run, then panel, then training or validation, then size.
    drawn = np.array([[[c.get_ydata() for c in ax.lines[:2]] for ax in run.axes] for run in runs])
    stump, middle, full = drawn[..., -1].mean(axis=0)
    assert stump == pytest.approx([0.34, 0.34], abs=0.02)
    assert middle == pytest.approx([0.21, 0.22], abs=0.02)
    assert full == pytest.approx([0, 0.32], abs=0.015)
    gaps = drawn[:, :, 1] - drawn[:, :, 0]
    assert_nearly_always(abs(gaps[:, 0, -1]) < 0.04)
    assert_nearly_always((gaps[:, 1, 0] > 0.2) & (gaps[:, 1, -1] < 0.04))
    assert_nearly_always(gaps[:, 2].min(axis=1) > 0.25)


def test_closing_conclusion_even_the_winning_depth_overfits_on_average(runs):
    assert_nearly_always(run.own[0] < run.other[0] and run.own[1] > run.other[1] for run in runs)
