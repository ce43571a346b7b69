import re

import numpy as np
import pandas as pd
import pytest

from lecture_lib import datasets
from lecture_lib.datasets.moody_tennis import moody_tennis
from lecture_lib.explorers.player.fingerprints import of_inputs
from lecture_lib.explorers.pruning import PruningExplorer
from lecture_lib.trees import DecisionTree
from tests.support.explorers import assert_lively, move, picture_of
from tests.support.lessons import assert_nearly_always, on_other_seeds, prose, run_cells

TENNIS = datasets.load("play_tennis")
RULE = DecisionTree().fit(TENNIS.X, TENNIS.y)
TEXT = prose(23)


def test_the_player_follows_the_play_tennis_tree_but_for_her_moods():
    assert RULE.score(*moody_tennis(500, 0, random_state=0)) == 1
    assert RULE.score(*moody_tennis(20_000, random_state=0)) == pytest.approx(0.85, abs=0.01)
    with pytest.raises(ValueError, match="noise must be"):
        moody_tennis(10, 1.5)


def test_explorer_is_lively_and_ends_at_the_true_rule():
    lesson = run_cells(23, "PruningExplorer(")
    explorer = lesson.shown
    assert_lively(explorer)
    assert "5 leaves. Errors: training 0.18, validation 0.10, test 0.15" in move(explorer, step=7)
    assert lesson.model.score(*moody_tennis(500, 0, random_state=1)) == 1


def test_the_answers():
    lesson = run_cells(23, "PruningExplorer(")
    sentences = [move(lesson.shown, step=step) for step in lesson.shown.stops("step")]
    leaves, validation, test = zip(
        *(re.search(r"has (\d+) .* validation (\S+), test (\S+)\.", s).groups() for s in sentences),
        strict=True,
    )
    assert lesson.shown.error_rates["validation"][:-1].nunique() == 1
    assert (
        f"Only the last step lowers it, from {validation[0]} to {validation[-1]}. The other "
        f"{len(sentences) - 2} are ties, and here they take the test error from {test[0]} to "
        f"{test[-2]}:"
    ) in TEXT
    assert f"PlayTennis tree, with its {leaves[-1]} leaves" in TEXT
    assert [rule.split(" (")[0] for rule in lesson.model.rules()] == [
        rule.split(" (")[0] for rule in RULE.rules()
    ]
    X, y = lesson.validation
    assert (
        f"It is {validation[-1]}, because only {sum(RULE.predict(X) != y)} of the {len(y)} "
        f"validation days were moody ones. The test error is {test[-1]}."
    ) in TEXT


def test_the_tree_keeps_its_words_and_shows_its_one_empty_leaf():
    explorer = run_cells(23, "PruningExplorer(").shown
    for step in explorer.stops("step"):
        move(explorer, step=step)
        words = [text.get_text() for text in explorer.axes[0].texts]
        assert sum("\n" in text for text in words) == len(explorer.model.tree_.nodes)
        assert words.count("yes\nno rows") == picture_of(explorer).count("Empty:") == 1


@pytest.mark.parametrize("pruning", ["reduced_error", "chi_squared", "mdl"])
def test_the_curves_are_what_each_stage_predicts_even_with_gaps_and_a_new_class(pruning):
    heart = datasets.load("heart_cleveland")
    X = heart.X.mask(np.random.default_rng(0).random(heart.X.shape) < 0.1)
    training, validation, (X_test, y_test) = ((X[i::3], heart.y[i::3]) for i in range(3))
    test = X_test, y_test.astype(object).mask(np.arange(101) < 10, "maybe")
    model = DecisionTree(pruning=pruning, alpha=0.01, random_state=0).fit(*training)
    explorer = PruningExplorer(model, training, validation, test)
    stages = map(model.after_pruning, explorer.stops("step"))
    expected = [
        [np.mean(h.predict(X) != y) for X, y in (training, validation, test)] for h in stages
    ]
    np.testing.assert_allclose(explorer.error_rates, expected)


def test_the_recording_is_found_only_for_the_same_tree_and_errors():
    lesson = run_cells(23, "PruningExplorer(")
    X, y = moody_tennis(90, random_state=0)

    def fingerprint(X, X_test, y_test):
        return of_inputs(PruningExplorer(*lesson.grow_and_prune(X, y), (X_test, y_test)).inputs())

    X_test, y_test = lesson.test
    assert fingerprint(X, X_test, y_test) == of_inputs(lesson.shown.inputs()) is not None
    others = {
        fingerprint(X, X_test[:100], y_test[:100]),
        fingerprint(X.add_suffix("!"), X_test.add_suffix("!"), y_test),
        fingerprint(X.replace("hot", "hotter"), X_test.replace("hot", "hotter"), y_test),
    }
    assert len(others - {of_inputs(lesson.shown.inputs())}) == 3


def test_sentence_on_the_case_worked_in_the_lesson():
    X = pd.DataFrame({"wind": ["calm"] * 3 + ["windy"] * 3})
    training = X, pd.Series(["yes", "yes", "yes", "yes", "no", "no"])
    validation = X, pd.Series(["yes", "yes", "no"] * 2)
    model = DecisionTree(pruning="reduced_error").fit(*training, X_val=X, y_val=validation[1])
    explorer = PruningExplorer(model, training, validation, (X, pd.Series(["yes"] * 6)))
    assert explorer.sentence.endswith("Errors: training 0.17, validation 0.50, test 0.50.")
    assert move(explorer, step=1) == (
        "Step 1 turns a question about wind into the leaf “yes”. The tree has 1 leaf. "
        "Errors: training 0.33, validation 0.33, test 0.00."
    )
    with pytest.raises(ValueError, match="no pruning to replay"):
        PruningExplorer(DecisionTree().fit(*training), training, validation, validation)


def test_xor_defeats_early_stopping_but_not_pruning():
    assert run_cells(23, "min_gain=0.01").printed.endswith("(30 of 60)\n")
    for run in on_other_seeds(23, 'pruning="reduced_error", random_state'):
        assert re.findall(r"→ (\w+)", run.printed) == ["off", "on", "on", "off"]


def test_pruning_helps_but_less_than_the_validation_rows_say():
    tables = [run.results for run in on_other_seeds(23, "diaries = ")]
    means = pd.DataFrame(table.mean() for table in tables)
    assert_nearly_always((means["grown", "validation"] - means["grown", "test"]).abs() < 0.03)
    drops = means["grown"] - means["pruned"]
    assert_nearly_always((drops["test"] > 0.01) & (drops["validation"] > drops["test"]))
    assert drops["validation"].mean() > drops["test"].mean() + 0.02
    pruned = [table["pruned"] for table in tables]
    assert_nearly_always(np.mean(trees["test"] > trees["validation"]) > 0.6 for trees in pruned)
    assert_nearly_always(np.mean(trees["test"] > 0.17) > 0.25 for trees in pruned)  # miss the rule


def test_closing_conclusion_on_the_loans_the_validation_error_flatters_the_pruned_tree():
    runs = on_other_seeds(23, "loans = ")
    for run in runs:
        assert run.model.get_n_leaves() < run.model.after_pruning(0).get_n_leaves() / 2
    errors = pd.DataFrame(run.loans for run in runs)
    assert_nearly_always(errors["pruned", "validation"] < errors["pruned", "test"])
    means = errors.mean()
    assert means["pruned", "test"] - means["pruned", "validation"] > 0.03
    assert 0.015 < means["grown", "test"] - means["pruned", "test"] < 0.06
    assert means["pruned", "test"] == pytest.approx(0.3, abs=0.02)  # approving everyone
