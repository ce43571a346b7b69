import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import roc_curve

from lecture_lib import costs, curves, datasets, plots
from lecture_lib.explorers.cost_curves import CostCurveExplorer, equal_cost_line
from lecture_lib.plots.costs import points_and_lines
from tests.support.explorers import assert_legible, move
from tests.support.lessons import SEEDS, assert_nearly_always, prose, run_cells

SIX = [1, 1, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.2]
PROSE = prose(15)


def test_sentence_on_a_case_worked_by_hand():
    explorer = CostCurveExplorer(SIX[0], {"constant": [1] * 6, "ranked": SIX[1]})
    assert move(explorer, false_negative_cost=3, positive_share=0.5) == (
        "At x = 0.750 the normalized costs are: constant 0.250, ranked 0.083, the better trivial "
        "classifier 0.250. The cheapest is ranked, with FPR 0.33 and FNR 0.00."
    )


def test_a_trivial_classifier_is_not_credited_to_a_model():
    explorer = CostCurveExplorer([1, 0], {"backwards": [0, 1]})
    assert "The cheapest is always flagging" in move(explorer, positive_share=0.9)
    assert "The cheapest is never flagging" in move(explorer, positive_share=0.1)


@pytest.mark.parametrize(
    "y, scores, cause",
    [([0, 1], [0.2, 0.7], "dictionary"), ([0, 1], {}, "dictionary"), ([1], {"a": [1]}, "both")],
)
def test_explorer_refuses_bad_input(y, scores, cause):
    with pytest.raises(ValueError, match=cause):
        CostCurveExplorer(y, scores)


def test_the_line_of_equal_cost_has_equal_cost():
    _, ax = plots.figure("ROC space")
    equal_cost_line(ax, 0.1, 0.7, 0.6)
    fpr, tpr = ax.lines[0].get_data()
    assert (1 - tpr) * 0.6 + fpr * 0.4 == pytest.approx([0.22, 0.22])


def test_the_letters_are_those_that_the_lesson_names():
    picture, (roc, space) = plots.figure("Six rows", 2)
    points_and_lines(roc, space, curves.roc_curve(*SIX), costs.cost_curve(*SIX))
    picture.canvas.draw()
    assert_legible(picture)
    points = {text.get_text(): text.xy for text in roc.texts}
    assert [points[letter] for letter in "aceg"] == [(0, 0), (0, 2 / 3), (1 / 3, 1), (1, 1)]


def test_closing_conclusion_radius_suits_screening_and_concavity_the_first_clinic(monkeypatch):
    tumours = datasets.load("breast_cancer_diagnostic")

    def curves_cross(seed):
        """The lesson has no seed, so it is handed a bootstrap sample of its tumours."""
        rows = np.random.default_rng(seed).integers(len(tumours.y), size=len(tumours.y))
        X, y = (part.iloc[rows].reset_index(drop=True) for part in (tumours.X, tumours.y))
        monkeypatch.setattr(datasets, "load", lambda _: replace(tumours, X=X, y=y))
        run = run_cells(15, "envelopes = ")
        radius, concavity = run.envelopes["radius"], run.envelopes["concavity"]
        screening, clinic = (radius.height(x) - concavity.height(x) for x in (0.09, run.x))
        return screening < 0 < clinic

    assert_nearly_always(map(curves_cross, SEEDS))


def test_the_lead_changes_where_the_lesson_says_though_the_area_prefers_radius():
    radius, concavity = run_cells(15, "envelopes = ").envelopes.values()
    assert radius.area < concavity.area
    assert all(radius.height(x) < concavity.height(x) for x in np.linspace(0.01, 0.45, 45))
    assert all(radius.height(x) > concavity.height(x) for x in np.linspace(0.55, 0.93, 39))


def brute_force(lesson, x):
    """Each model's least normalized cost, from scikit-learn's ROC points."""
    rocs = {name: roc_curve(lesson.y, scores) for name, scores in lesson.scores.items()}
    return {name: min((1 - tpr) * x + fpr * (1 - x)) for name, (fpr, tpr, _) in rocs.items()}


def test_answer_1_screening_should_use_radius():
    lesson, x = run_cells(15, "CostCurveExplorer("), 0.1 / (0.1 + 0.98)
    radius, concavity = brute_force(lesson, x).values()
    sentence = move(lesson.shown, positive_share=0.02)
    assert f"x = {x:.3f}" in sentence
    assert f"radius {radius:.3f}, concavity {concavity:.3f}" in sentence
    assert re.search(r"cheapest is radius, with FPR 0\.00 and FNR 0\.[0-4]", sentence)
    assert f"At $x = {x:.3f}$ it costs {radius:.3f}, and concavity {concavity:.3f}" in PROSE


def test_answer_2_where_the_winner_changes():
    lesson, wins = run_cells(15, "CostCurveExplorer("), []
    for p in lesson.shown.stops("positive_share"):
        heights = brute_force(lesson, p)
        winner = min(heights, key=heights.get)
        sentence = move(lesson.shown, false_negative_cost=1, positive_share=p)
        assert f"The cheapest is {winner}" in sentence
        wins += [p] * (winner == "concavity")
    assert np.diff(wins) == pytest.approx(0.01)
    assert f"up to $p = {wins[0] - 0.01:.2f}$, and concavity from {wins[0]:.2f}" in PROSE
    assert f"radius is narrowly ahead from {wins[-1] + 0.01:.2f}" in PROSE


def test_answer_3_the_same_x_gives_the_same_picture():
    lesson = run_cells(15, "CostCurveExplorer(")
    explorer, least = lesson.shown, min(brute_force(lesson, 0.5).values())

    def shown(**values):
        return move(explorer, **values), [drawn for _grips, *drawn in explorer.scene.layers()]

    first = shown(false_negative_cost=4, positive_share=0.2)
    assert first == shown(false_negative_cost=1, positive_share=0.5)
    assert "x = 0.500" in explorer.sentence and f"radius {least:.3f}" in explorer.sentence
    assert (
        f"$x = 0.500$, and so the same classifier and the same normalized cost, {least:.3f}"
        in PROSE
    )
    assert f"every row wrong costs {0.2 * 4 + 0.8:g} in one case and 1 in the other" in PROSE


def test_the_grip_lies_on_the_diamond_even_between_two_steps():
    explorer = CostCurveExplorer(SIX[0], {"ranked": SIX[1]})
    move(explorer, false_negative_cost=3, positive_share=0.125)
    stop = explorer.stops("positive_share").index(0.125)
    places = [track[stop] for grip in explorer.scene.grips for _, track in grip.tracks.values()]
    # x = 3/8 over 3/8 + 7/8, where the lesson's point c is cheapest.
    assert places == pytest.approx([0.3, 0.1])


@pytest.mark.parametrize(
    "scores, top", [([1, 1, 0, 1, 0, 0], 0.05), (SIX[1], 0.25), ([1] * 6, 0.5)]
)
def test_the_cost_axis_fits_the_highest_curve(scores, top):
    assert CostCurveExplorer(SIX[0], {"model": scores}).axes[1].get_yticks()[-1] == top
