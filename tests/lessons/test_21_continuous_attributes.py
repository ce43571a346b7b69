import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from lecture_lib import trees
from lecture_lib.explorers.cuts import CutsExplorer
from lecture_lib.trees.cuts import Tally, candidate_cuts, find_cuts
from tests.support.explorers import move
from tests.support.lessons import assert_nearly_always, on_other_seeds, prose, run_cells

TEXT = prose(21)

SIX = pd.Series([40, 48, 60, 72, 80, 90], name="temperature")
PLAY = ["no", "no", "yes", "yes", "yes", "no"]


def gain_at(cuts, values, y):
    return trees.information_gain(np.searchsorted(cuts, values), y)


def test_sentences_on_the_six_days():
    explorer = CutsExplorer(SIX, PLAY)
    assert move(explorer, a=54.5, b=39.5, c=54.5) == (
        "Your cuts divide the rows into 2 intervals, with a gain of 0.459 bits. "
        "The library's search gains 1.000, by cutting at 54, 85."
    )
    assert "3 intervals, with a gain of 1.000" in move(explorer, a=85.5)
    assert "1 interval, with a gain of 0.000" in move(explorer, a=90.5, c=39.5)


def test_no_cut_beats_the_best_boundary():
    for seed in range(20):
        rng = np.random.default_rng(seed)
        values, y = rng.integers(10, size=12), rng.integers(2, size=12)
        at_boundaries = max(
            gain_at([cut], values, y) for cut in candidate_cuts(Tally.of(values, y))
        )
        anywhere = max(mutual_info_score(values <= cut, y) for cut in range(10)) / np.log(2)
        assert at_boundaries == pytest.approx(anywhere)


def test_other_diaries_give_the_habits_to_within_a_degree():
    offers = [run.model.candidates() for run in on_other_seeds(21, "intervals=4")]
    cuts = [offer.loc["temperature", "cuts"] for offer in offers]
    assert np.median(np.abs(np.subtract(cuts, [52.5, 68.5, 82.5]))) <= 1


def test_gain_keeps_rising_but_the_error_stops_falling_at_four_intervals():
    runs = on_other_seeds(21, "cross-validated error")
    gains, errors = (
        np.array([re.findall(rf"{name} ([\d.]+)", run.printed) for run in runs], dtype=float)
        for name in ("gain", "error")
    )
    four = 2  # of 2, 3, 4, 8 and 16 intervals
    assert np.all(np.diff(gains) > 0)
    assert_nearly_always(errors.argmin(axis=1) == four)
    assert errors.mean(axis=0).argmin() == four


def test_the_greedy_search_can_miss_the_best_pair_of_cuts():
    shortfalls = []
    for seed in range(20):
        values, y = np.arange(9), np.random.default_rng(seed).integers(2, size=9)
        best = max(gain_at(pair, values, y) for pair in combinations(values[:-1] + 0.5, 2))
        shortfalls.append(best - gain_at(find_cuts(Tally.of(values, y), 3), values, y))
    assert min(shortfalls) > -1e-9 and max(shortfalls) > 0.01


def test_closing_conclusion_a_random_number_gains_about_four_times_as_much_as_a_coin():
    gains = [re.findall(r"gain (.+)", run.printed) for run in on_other_seeds(21, "coins, numbers")]
    assert_nearly_always(3 < float(number) / float(coin) < 5 for coin, number in gains)


def test_columns_that_cannot_be_cut_or_drawn_are_refused():
    with pytest.raises(ValueError, match="two different values"):
        CutsExplorer(SIX * 0, PLAY)
    with pytest.raises(ValueError, match="11 classes"):
        CutsExplorer(pd.Series(range(11)), range(11))


def bits(cuts, values, y):
    return f"{mutual_info_score(np.searchsorted(sorted(cuts), values), y) / np.log(2):.3f}"


def test_answers():
    lesson = run_cells(21, "CutsExplorer(")
    explorer, values, y = lesson.shown, lesson.X["temperature"], lesson.y
    unused, *stops = explorer.stops("a")
    assert unused < values.min() and stops == candidate_cuts(Tally.of(values, y))

    def gain(a, b, c):
        assert {a, b, c} <= {unused, *stops}
        expected = bits([a, b, c], values, y)
        assert f"a gain of {expected} bits" in move(explorer, a=a, b=b, c=c)
        return expected

    best = gain(52.5, 68.5, 81.5)
    assert f"search gains {best}," in explorer.sentence
    assert f"Cuts at 52.5, 68.5 and 81.5 gain {best} bits" in TEXT
    single = max(stops, key=lambda cut: gain(unused, unused, cut))
    assert f"At {single}, with a gain of {gain(unused, unused, single)} bits" in TEXT
    before, after = gain(unused, unused, 52.5), gain(43.5, 45, 52.5)
    assert f"Cuts at 43.5 and 45 raise the gain from {before} to {after} bits" in TEXT
    days = y[values == 44]
    assert f"{np.sum(days != 'stay in')} of the {len(days)} days at 44 °F" in TEXT


def test_a_column_with_few_values_has_a_stop_in_every_gap():
    assert CutsExplorer(SIX, PLAY).stops("a") == [39.5, 44, 54, 66, 76, 85]


def test_among_many_values_the_cuts_can_still_match_the_librarys():
    rng = np.random.default_rng(0)
    values = pd.Series(rng.normal(size=10_000), name="x")
    y = np.abs(values) + rng.normal(size=len(values)) > 1
    explorer, found = CutsExplorer(values, y), find_cuts(Tally.of(values, y), 4)
    assert len(explorer.stops("a")) <= 104 and set(found) <= set(explorer.stops("a"))
    assert move(explorer, **dict(zip("abc", found, strict=True))).count(bits(found, values, y)) == 2
