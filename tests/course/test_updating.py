"""A copy follows the course, and a class is marked on the tasks that it was given."""

import json
import shutil

import nbformat
import pytest

from lecture_tools.progress import my_progress
from tests.support.course import MASTER, NAME, RIGHT, answered, contents, lecture, read_grades, save

LESSON, EXERCISE = f"notebooks/{NAME}.ipynb", f"exercises/{NAME}.ipynb"
CHECKS = f"exercises/checks/{NAME}.json"
NEW_TASK = """
# %% [markdown]
# ## Task 4. More (3 points, optional)

# %%
seven = 7

# %%
# Task: more
### BEGIN SOLUTION
more = seven + 1
### END SOLUTION

# %%
check("more")

# %%
# Definition: more
task = ValueTask(points=3, optional=True)
"""


@pytest.fixture(scope="module")
def later(pristine, tmp_path_factory):
    """The small course's next release."""
    root = shutil.copytree(pristine, tmp_path_factory.mktemp("later") / "course")
    (root / f"solutions/{NAME}.py").write_text(MASTER + NEW_TASK)
    (root / f"notebooks/{NAME}.py").write_text("# %%\nprint(2 + 2)\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        lecture("build")
    return root


@pytest.fixture
def upgraded(mine, built, later):
    return shutil.copytree(later, built, dirs_exist_ok=True)


def test_an_unchanged_copy_becomes_a_new_one(mine, upgraded, tmp_path):
    assert "Updated 4 files" in lecture("copy", mine)
    lecture("copy", new := tmp_path / "new")
    for file, content in contents(new).items():
        assert (mine / file.relative_to(new)).read_bytes() == content
    assert "is complete" in lecture("copy", mine)


@pytest.mark.parametrize("minor", [4, 5])
def test_a_begun_exercise_gains_the_new_task_and_keeps_every_cell(mine, master, upgraded, minor):
    stored = json.loads(nbformat.writes(answered(master, after=["# mine \ud83d"], **RIGHT)))
    stored["nbformat_minor"] = minor
    for cell in stored["cells"] if minor < 5 else []:
        del cell["id"]
    (mine / EXERCISE).write_text(json.dumps(stored))
    assert f"Added 1 task at the end of {EXERCISE}" in lecture("copy", mine)
    now = json.loads((mine / EXERCISE).read_bytes())
    assert now | {"cells": now["cells"][:-4]} == stored
    assert ["".join(cell["source"])[:9] for cell in now["cells"][-4:]] == [
        *("## Task 4", "seven = 7", "# Task: m", 'check("mo')
    ]
    nbformat.validate(now)
    before = contents(mine)
    assert "is complete" in lecture("copy", mine) and contents(mine) == before
    [row] = my_progress(mine).rows
    assert (row.score, row.status, row.next_step) == ("7 / 10", "done, but for 1 side puzzle", "")


def test_a_lesson_with_notes_stays_and_is_named(mine, upgraded):
    notes = (mine / LESSON).read_text().replace("1 + 1", "'my note'")
    (mine / LESSON).write_text(notes)
    assert f"Kept with your changes: {LESSON}" in lecture("copy", mine)
    assert (mine / LESSON).read_text() == notes


@pytest.mark.parametrize("own", ["source", "release", "task", "format"])
def test_what_a_teacher_or_a_later_release_made_is_left_alone(mine, upgraded, own):
    file, text = {
        "source": (f"solutions/{NAME}.py", MASTER),
        "release": ("START_HERE.txt", "Welcome."),
        "task": (CHECKS, (mine / CHECKS).read_text().replace('"half"', '"theirs"')),
        "format": (CHECKS, '{"format": 99}'),
    }[own]
    (mine / file).write_text(text)
    before = contents(mine)
    lecture("copy", mine)
    assert contents(mine) == before


def test_answers_in_the_checkout_are_not_taken_for_a_new_version(mine, upgraded):
    save(answered(upgraded / f"solutions/{NAME}.py", **RIGHT), upgraded / EXERCISE)
    lecture("copy", mine)
    assert "half = 0.5" not in (mine / EXERCISE).read_text()


def graded(tmp_path, later, **notebooks):
    for student, notebook in notebooks.items():
        save(notebook, tmp_path / "in" / f"{student}.ipynb")
    options = ["--out", tmp_path / "out", "--solutions", later, "--no-sandbox"]
    said = lecture("grade", tmp_path / "in", *options)
    rows = read_grades(tmp_path / "out")
    return said, {name: (r["points"], r["max_points"], r["status"]) for name, r in rows.items()}


def test_a_class_is_not_marked_on_a_task_that_came_later(master, later, tmp_path):
    said, rows = graded(tmp_path, later, old=answered(master, **RIGHT))
    assert rows == {"old": ("7", "7", "graded")} and "release lacks it: more" in said


def test_deleting_a_task_does_not_take_it_off_the_total(later, tmp_path):
    notebook = answered(later / f"solutions/{NAME}.py", **RIGHT)
    del notebook.cells[-4:]
    assert graded(tmp_path, later, new=notebook)[1] == {"new": ("7", "10", "graded")}


def test_one_old_notebook_among_new_ones_is_listed(master, later, tmp_path):
    new = answered(later / f"solutions/{NAME}.py", more="more = 8", **RIGHT)
    assert graded(tmp_path, later, old=answered(master, **RIGHT), new=new)[1] == {
        "old": ("7", "10", "graded; is from an earlier release, without more"),
        "new": ("10", "10", "graded"),
    }


def test_progress_in_a_lesson_links_to_the_next_step_and_follows_each_save(
    mine, master, monkeypatch
):
    monkeypatch.chdir(mine / "notebooks")
    assert f'<a href="../{LESSON}">' in my_progress()._repr_html_()
    for half, points in [("...", 6), ("0.5", 7), ("'<b>'", 6)]:
        save(answered(master, **RIGHT | {"half": f"half = {half}"}), mine / EXERCISE)
        page = my_progress()._repr_html_()
        assert f"You have {points} of 7 points" in page and f'<a href="../{EXERCISE}">' in page
    assert "&lt;b&gt;" in page and "<b>" not in page


def test_a_finished_exercise_is_not_run_again(mine, master):
    counting = "open('runs', 'a').write('x')"
    save(answered(master, after=[counting], **RIGHT), mine / EXERCISE)
    assert my_progress(mine) == my_progress(mine)
    assert (mine / "exercises" / "runs").read_text() == "x"
