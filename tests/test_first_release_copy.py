"""A learner's copy of the first release, with every task answered, meets today's course."""

import json
import shutil

import nbformat
import pytest

from lecture_lib.course.checks import read_checks
from lecture_lib.course.in_notebook import checks_switched_off
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_tools.master import Master, role_of
from lecture_tools.notebooks import code_of, read_notebook, sources, unpaired, write_notebook
from tests.support import EXERCISES, ROOT
from tests.support.course import lecture, read_grades
from tests.support.first_release import RELEASED_LESSONS, released


def filled_in(exercise, solution):
    """The exercise, with the solution's answer in each cell that is still blank."""
    answers = {role_of(cell): cell.source for cell in solution.cells}
    for cell in exercise.cells:
        if role_of(cell)[0] == "answer" and "# replace th" in cell.source:
            cell.source = answers[role_of(cell)]
    return exercise


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    copy = tmp_path_factory.mktemp("first") / "my-course"
    for lesson in RELEASED_LESSONS:
        notebooks = {
            folder: unpaired(nbformat.reads(released(f"{folder}/{lesson}.ipynb"), 4))
            for folder in ("notebooks", "exercises", "solutions")
        }
        filled_in(notebooks["exercises"], notebooks["solutions"])
        for folder, notebook in notebooks.items():
            write_notebook(notebook, copy / folder / f"{lesson}.ipynb")
        (checks := copy / f"exercises/checks/{lesson}.json").parent.mkdir(exist_ok=True)
        checks.write_text(released(checks.relative_to(copy).as_posix()), "utf-8")
    return copy


@pytest.fixture(scope="module")
def updated(old):
    lecture("copy", copy := shutil.copytree(old, old.with_name("updated")))
    return copy


def states(notebook, checks_file):
    with checks_switched_off():
        exec(code_of(notebook), names := {})
    return {c.id: judge(c, observe(names, **c.trial)).state for c in read_checks(checks_file)}


@pytest.mark.parametrize("lesson", RELEASED_LESSONS)
def test_the_old_answers_stay_and_the_added_tasks_can_be_done(old, updated, lesson):
    name, checks = f"exercises/{lesson}.ipynb", f"exercises/checks/{lesson}.json"
    before, after = (json.loads((copy / name).read_bytes())["cells"] for copy in (old, updated))
    assert after[: len(before)] == before
    assert set(states(read_notebook(old / name), old / checks).values()) == {"passed"}  # format 1

    solution = read_notebook(ROOT / "solutions" / f"{lesson}.ipynb")
    now = states(filled_in(read_notebook(updated / name), solution), updated / checks)
    assert now == {check.id: "passed" for check in read_checks(ROOT / checks)}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("lesson", RELEASED_LESSONS)
def test_a_teachers_own_solutions_give_the_checks_that_they_gave(old, lesson):
    derived = Master(old / "solutions" / f"{lesson}.ipynb").checks
    stored = read_checks(old / "exercises" / "checks" / f"{lesson}.json")
    assert repr([(c.id, c.expected) for c in derived]) == repr([(c.id, c.expected) for c in stored])


def test_all_that_was_unchanged_is_as_in_a_new_copy(updated):
    names = [
        file.relative_to(ROOT)
        for f in ("notebooks", "solutions")
        for file in ROOT.glob(f"{f}/*.ipynb")
    ]
    names += [f"exercises/{name}.ipynb" for name in EXERCISES if name not in RELEASED_LESSONS]
    for name in names:
        assert sources(read_notebook(updated / name)) == sources(read_notebook(ROOT / name)), name
    assert "is complete" in lecture("copy", updated)


def test_an_old_notebook_keeps_its_full_marks(old, tmp_path):
    (tmp_path / "in").mkdir()
    shutil.copy(old / "exercises/11_precision_and_recall.ipynb", tmp_path / "in" / "ann.ipynb")
    lecture(
        "grade", tmp_path / "in", "--out", tmp_path / "out", "--solutions", ROOT, "--no-sandbox"
    )
    row = read_grades(tmp_path / "out")["ann"]
    assert (row["points"], row["max_points"], row["status"]) == ("7", "7", "graded")
