"""A stored recording is played only for the inputs and the code that it was made from."""

import re
import shutil

import numpy as np
import pandas as pd
import pytest

from lecture_lib import metrics
from lecture_lib.explorers.player import fingerprints, shelf
from lecture_lib.explorers.threshold import ThresholdExplorer
from tests.support.explorers import page_of, recording_in

Y, Q = np.array([0, 0, 1, 0, 1, 1]), np.array([0.1, 0.3, 0.3, 0.5, 0.7, 0.9])


def make(y=Y, q=Q, kind=ThresholdExplorer, **options):
    return kind(y, q, with_beta=False, **options)


def is_shelved(explorer):
    return bool(re.search(r'data-shelf="(.*?)"', page_of(explorer))[1])


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(shelf.RECORD_INTO, str(folder))
        page_of(make())
    return folder


@pytest.fixture(autouse=True)
def own_shelf(recorded, monkeypatch):
    monkeypatch.setattr(shelf, "SHELF", recorded)
    monkeypatch.setattr(shelf, "SECONDS", 0)


def test_the_same_inputs_get_every_position_however_they_are_spelled():
    assert len(recording_in(page_of(make()))["frames"]) == 101
    assert is_shelved(
        ThresholdExplorer(probabilities=Q.copy(), y_true=Y, rows="rows", with_beta=False)
    )


def test_another_processors_last_digits_do_not_matter():
    assert is_shelved(make(q=Q + np.array([1e-15, 0, 0, 0, -1e-14, 1e-14])))


@pytest.mark.parametrize(
    "change",
    [
        {"y": Y[::-1]},
        {"q": Q + np.array([0, 0, 0, 0, 0, 1e-6])},
        {"q": Q + np.array([0, 0, 1e-14, 0, 0, 0])},  # breaks a tie
        {"pos_label": 0},
        {"names": ("positive", "other")},
    ],
)
def test_other_inputs_do_not(change):
    assert not is_shelved(make(**change))


def test_other_steps_do_not():
    explorer = make()
    explorer.controls["threshold"].step = 0.02
    assert not is_shelved(explorer)


def test_a_subclass_or_a_replaced_function_does_not(monkeypatch):
    assert not is_shelved(make(kind=type("ThresholdExplorer", (ThresholdExplorer,), {})))
    with monkeypatch.context() as patch:
        patch.setattr(metrics, "recall", metrics.precision)
        assert not is_shelved(make())
    draw = ThresholdExplorer.draw
    monkeypatch.setattr(ThresholdExplorer, "draw", lambda self, **values: draw(self, **values))
    assert not is_shelved(make())


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("explorers/threshold.py", True),
        ("plots/palette.py", True),
        ("curves.py", True),
        ("trees/pruning.py", False),
    ],
)
def test_a_changed_file_matters_if_the_explorer_imports_it(file, matters, tmp_path, monkeypatch):
    library = shutil.copytree(fingerprints.LIBRARY, tmp_path / "lecture_lib")
    (library / file).write_bytes((library / file).read_bytes() + b"CHANGED = True\n")
    monkeypatch.setattr(fingerprints, "LIBRARY", library)
    monkeypatch.setattr(fingerprints, "is_the_librarys", lambda explorer: True)
    assert is_shelved(make()) != matters


def test_recording_twice_gives_the_same_bytes(recorded, tmp_path, monkeypatch):
    monkeypatch.setattr(shelf, "SHELF", tmp_path)
    monkeypatch.setenv(shelf.RECORD_INTO, str(tmp_path))
    page_of(make())
    [first], [second] = recorded.iterdir(), tmp_path.iterdir()
    assert (first.name, first.read_bytes()) == (second.name, second.read_bytes())


def test_a_build_keeps_only_the_start_of_an_explorer_with_too_many_positions(tmp_path, monkeypatch):
    monkeypatch.setenv(shelf.RECORD_INTO, str(tmp_path))
    monkeypatch.setattr(shelf, "MOST_POSITIONS", 100)
    assert list(recording_in(page_of(make(rows="loans")))["frames"]) == ["50"]
    assert not list(tmp_path.iterdir())


def test_tables_differ_by_any_cell_name_or_order_and_a_function_has_no_fingerprint():
    table = pd.DataFrame({"a": [1.0, np.nan], "b": ["x", "y"]})
    others = [
        table.fillna(0),
        table.replace("y", "z"),
        table.rename(columns={"a": "c"}),
        table[::-1],
        table[["b", "a"]],
        table.astype({"b": pd.CategoricalDtype(["y", "x"])}),
    ]
    assert fingerprints.of_inputs(table) == fingerprints.of_inputs(table.copy())
    assert len(set(map(fingerprints.of_inputs, [table, *others]))) == 7
    assert fingerprints.of_inputs([table, lambda: 1]) is None
