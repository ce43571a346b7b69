"""Each command means the same course from every folder inside it."""

import os
import shutil

import pytest

from lecture_tools import lab
from tests.support.course import NAME, RIGHT, answered, contents, lecture, save

INSIDE = [".", "notebooks", "exercises/checks", "my dätä/raw"]


@pytest.fixture
def enter(monkeypatch):
    def go(folder):
        folder.mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(folder)

    return go


@pytest.fixture
def served(monkeypatch):
    """The folders that `lecture lab` has opened."""
    folders = []
    monkeypatch.setattr(lab, "start_lab", lambda course, options: folders.append(course))
    return folders


@pytest.mark.parametrize("inside", INSIDE)
def test_a_copy_is_found_from_inside_it(mine, master, inside, enter, served):
    save(answered(master, **RIGHT), mine / f"exercises/{NAME}.ipynb")
    before = contents(mine.parent)
    enter(mine / inside)
    for named in [[], [mine.name], [mine], [mine / "exercises"]]:
        assert "is complete" in lecture("copy", *named)
        lecture("lab", *named, "--no-browser")
    assert served == [mine] * 4
    assert contents(mine.parent) == before
    assert "7 / 7" in lecture("progress")
    assert contents(mine.parent) | before == contents(mine.parent)
    assert contents(mine.parent).keys() - before.keys() == {mine / f".progress/{NAME}.json"}


@pytest.mark.parametrize("inside", [*INSIDE, "my-course", "my-course/exercises"])
def test_the_checkout_stands_for_its_my_course(built, inside, enter, served):
    lecture("copy")
    (built / f"my-course/exercises/{NAME}.ipynb").unlink()
    (built / "my-course/notebooks/helper.py").touch()
    enter(built / inside)
    assert "missing" in lecture("progress")
    assert "Added 1 file" in lecture("copy")
    lecture("lab")
    lecture("lab", "my-course")
    assert served == [built / "my-course"] * 2
    assert "up to date" in lecture("build", "--check", "--no-rerun")


def test_a_stray_copy_inside_the_learners_own_does_not_count(mine, enter, served):
    lecture("copy", mine / "notebooks/my-course")
    enter(mine / "notebooks")
    lecture("lab")
    assert served == [mine]


@pytest.mark.parametrize("inside", [".", "notebooks"])
def test_a_copy_that_ended_in_its_first_file_is_found(built, tmp_path, inside, enter):
    enter(tmp_path / "cut/notebooks")
    (tmp_path / f"cut/notebooks/{NAME}.ipynb").touch()
    enter(tmp_path / "cut" / inside)
    assert "Added 3 files" in lecture("copy")
    assert len(contents(tmp_path / "cut")) == 4


def test_a_copy_without_its_exercises_is_found(mine, enter):
    shutil.rmtree(mine / "exercises")
    enter(mine / "data")
    assert "Added 2 files" in lecture("copy")


def test_a_copy_with_a_teachers_own_source_is_still_the_copy(mine, master, enter):
    shutil.copy(master, mine / "solutions")
    enter(mine / "notebooks")
    assert "is complete" in lecture("copy")


def test_another_project_is_not_taken_for_the_course(built, tmp_path, enter, served):
    for folder in ("notebooks", "exercises", "solutions", "src"):
        enter(tmp_path / "other" / folder)
    (tmp_path / "other/solutions/one.py").write_text("raise SystemExit")
    shutil.copy(built / f"notebooks/{NAME}.ipynb", tmp_path / "other/notebooks")
    lecture("lab")
    assert served == [tmp_path / "other/src/my-course"]
    assert "no notebooks/*.py" in lecture("build", fails=True)


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a folder away.")
def test_a_course_in_someone_elses_folder_is_not_run(built, enter):
    enter(built / "guest")
    os.chown(built / "guest", 12345, -1)
    assert "no notebooks/*.py" in lecture("build", fails=True)


@pytest.mark.parametrize("made_first", [False, True])
def test_a_new_name_makes_a_new_copy(mine, enter, made_first):
    enter(mine / "second")  # a namesake that is no course
    enter(mine / "tries")
    if made_first:
        (mine / "tries/second").mkdir()
    assert "Added 4 files to second." in lecture("copy", "second")


def test_without_a_copy_the_learner_works_in_the_checkout_as_on_binder(built, enter):
    exercise = built / f"exercises/{NAME}.ipynb"
    exercise.unlink()
    enter(built / "notebooks")
    advice = lecture("progress").split("`")[1]
    lecture(*advice.split()[1:])
    assert "not started" in lecture("progress")
    assert not list(built.rglob("my-course"))


@pytest.mark.parametrize("inside", [*INSIDE, "solutions"])
def test_a_teacher_gets_the_solutions_and_lessons_around_them(built, tmp_path, inside, enter):
    enter(built / inside)
    lecture("release", week := tmp_path / "week")
    assert {file.stem for file in week.glob("*/*.ipynb")} == {NAME}
    assert (week / f"notebooks/{NAME}.ipynb").exists()
    enter(week / "exercises")
    assert "is complete" in lecture("copy")
    assert "0 / 7" in lecture("progress", "week")
