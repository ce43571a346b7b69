"""What students get, and the way through nbgrader."""

import re
import shutil

import pytest

from lecture_tools.master import SOLUTION, Master
from lecture_tools.notebooks import read_notebook, sources, was_edited
from tests.support import EXERCISES, ROOT
from tests.support.course import MASTER, NAME, RIGHT, answered, contents, lecture, read_grades, save
from tests.support.hand_tasks import WRITTEN, write_master
from tests.support.released import autograded, printed_by

LESSON, EXERCISE = f"notebooks/{NAME}.ipynb", f"exercises/{NAME}.ipynb"
CHECKS = f"exercises/checks/{NAME}.json"


def replace_in(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


def test_no_file_of_a_release_holds_a_solution_or_a_hidden_test(tmp_path):
    lecture("release", tmp_path, "--solutions", ROOT)
    assert sorted(file.stem for file in tmp_path.glob("exercises/*.ipynb")) == EXERCISES
    texts = {
        file: "\n".join(text for _, text in sources(read_notebook(file)))
        if file.suffix == ".ipynb"
        else file.read_text()
        for file in tmp_path.rglob("*.*")
    }
    everything = "\n".join(texts.values())
    assert not re.search("BEGIN SOLUTION|HIDDEN TESTS|# Definition|Mistake\\(", everything)
    assert '"worked": "' not in everything.replace('"worked": ""', "")
    for name in EXERCISES:
        master = Master(ROOT / "solutions" / f"{name}.py")
        own = texts[tmp_path / f"exercises/{name}.ipynb"] + "".join(c.probe for c in master.checks)
        regions = [found[0] for found in SOLUTION.finditer(master.file.read_text())]
        for secret in [*regions, *master.hidden_tests.values()]:
            code = [
                line.strip() for line in secret.splitlines() if not line.strip().startswith("#")
            ]
            longest = max(code, key=len, default="")
            if secret in regions and secret.startswith(" "):
                # A repair shares lines with the flawed code, and later exercises supply tree steps.
                assert not all(line in own for line in code), f"{name}: {longest}"
            else:
                assert not longest or longest not in everything, f"{name}: {longest}"


def test_a_chosen_release_stands_alone(tmp_path):
    lecture("release", tmp_path, "11", "--solutions", ROOT)
    assert "is complete" in lecture("copy", tmp_path)
    lesson, exercise = (next(tmp_path.glob(f"{f}/*.ipynb")) for f in ("notebooks", "exercises"))
    assert len(list(tmp_path.rglob("*.ipynb"))) == 2
    assert set(re.findall(r"\((\S+\.ipynb)\)", lesson.read_text())) == {
        f"../exercises/{lesson.name}"
    }
    assert not was_edited(read_notebook(exercise))


def test_a_teachers_own_task_and_hidden_test_count(course):
    master = course / "solutions" / f"{NAME}.py"
    extra = MASTER[MASTER.index("# %%\n# Task: letter") :].replace("letter", "bonus")
    master.write_text(
        MASTER.replace("assert math", "assert double('a') == 'aa'\nassert math") + extra
    )
    assert "holds solutions" in lecture("release", course, fails=True)
    lecture("release", "week")
    assert "bonus = ..." in (course / "week" / "exercises" / f"{NAME}.ipynb").read_text()
    answers = RIGHT | {"bonus": "bonus = 'b'", "double": "def double(x): return 2.0 * x"}
    save(answered(master, **answers), course / "in" / "ada.ipynb")
    lecture("grade", "in", "--out", "out", "--no-sandbox")
    assert list(read_grades(course / "out")["ada"].values())[2:4] == ["9", "11"]

    twin = Master(master).solution()
    twin.cells[0].source = "Edited only here."
    save(twin, master.with_suffix(".ipynb"))
    assert "has edits that" in lecture("release", "week2", fails=True)
    master.unlink()
    lecture("release", "week2")
    assert "Edited only here." in (course / "week2" / "exercises" / f"{NAME}.ipynb").read_text()


def test_an_edited_notebook_stays_with_its_checks_and_the_rest_is_written(built):
    lecture("release", week := built / "week")
    replace_in(week / EXERCISE, "half = ...", "half = 1")
    replace_in(master := built / "solutions" / f"{NAME}.py", "Upside down.", "Turn it over.")
    assert f"{EXERCISE} has been edited" in lecture("release", week)
    assert "Turn it over." in (week / CHECKS).read_text()

    before = contents(week)
    replace_in(master, "21 / 42", "21 / 84")
    replace_in(master, "See [the", "Now a quarter. See [the")
    write_master(built)
    assert f"{EXERCISE} has been edited" in lecture("release", week)
    assert all(file.read_bytes() == content for file, content in before.items())
    assert (week / "exercises" / f"{WRITTEN}.ipynb").exists()


def test_the_teachers_own_note_is_kept(built):
    lecture("release", week := built / "week")
    (week / "START_HERE.txt").write_text("Due on Friday.")
    lecture("release", week)
    assert (week / "START_HERE.txt").read_text() == "Due on Friday."


def test_nbgraders_source_does_not_go_into_a_release(built):
    lecture("release", "week")
    assert "is for students" in lecture("nbgrader", "week", fails=True)


def test_a_lesson_is_released_as_it_was_last_edited(built):
    script, week = built / "notebooks" / f"{NAME}.py", built / "week"
    script.write_text("# %%\nprint(2 + 3)\n")
    assert f"Running {NAME}.py" in lecture("release", week)
    assert read_notebook(week / LESSON).cells[0].outputs[0].text == "5\n"
    replace_in(built / LESSON, "1 + 1", "7")
    assert "both were edited" in lecture("release", week, fails=True)
    script.write_text("# %%\nprint(1 + 1)\n")
    lecture("release", week)
    assert read_notebook(week / LESSON).cells[0].source == "print(7)"


def test_a_lesson_needs_no_exercise(built):
    for name in ("02_more", "Untitled"):
        shutil.copy(built / LESSON, built / "notebooks" / f"{name}.ipynb")
    lecture("release", one := built / "one", "2")
    assert [file.name for file in one.rglob("*.ipynb")] == ["02_more.ipynb"]
    lecture("release", everything := built / "all")
    assert {file.stem for file in everything.glob("notebooks/*")} == {NAME, "02_more"}
    assert "There is no lesson '99'" in lecture("release", one, "99", fails=True)


@pytest.mark.parametrize(
    ("name", "text", "what"),
    [
        ("old/term/sums.py", MASTER, "solutions"),
        ("exercises/.ipynb_checkpoints/a.ipynb", '"### BEGIN SOLUTION\\n"', "solutions"),
        ("exercises/checks/a.json", '{"format": 3, "tasks": [{"worked": "1/2"}]}', "solutions"),
        ("a/b/records/batches.json", "[]", "marks"),
        ("a/.memory/written.json", "{}", "marks"),
        (".memory/written.json", "{}", "marks"),
        ("../records/batches.json", "[]", "marks"),
        ("a/copy.csv", "\ufeffstudent,exercise,points,max_points,status\n", "marks"),
    ],
)
def test_a_folder_with_solutions_or_marks_is_refused(built, name, text, what):
    (week := built / "out" / "week").mkdir(parents=True)
    (week / name).parent.mkdir(parents=True, exist_ok=True)
    (week / name).write_text(text, "utf-8")
    before = contents(built)
    assert f"holds {what}" in lecture("release", week, fails=True)
    assert contents(built) == before


def test_credit_and_practice_never_take_each_others_place(built, tmp_path):
    week, practice, marks = (tmp_path / name for name in ("week", "practice", "marks"))
    lecture("release", week, "1", "--credit", marks)
    assert "0.5" not in (week / CHECKS).read_text()
    before = contents(week)
    assert "is there for credit" in lecture("release", week)
    assert contents(week) == before
    other = tmp_path / "other marks"
    assert "another folder" in lecture("release", week, "1", "--credit", other, fails=True)
    lecture("release", practice)
    assert "already out" in lecture("release", practice, "1", "--credit", marks, fails=True)
    assert "keep it apart" in lecture("release", week, "1", "--credit", week / "m", fails=True)
    assert "holds marks" in lecture("release", marks / "week", fails=True)


def test_a_release_gains_nothing_public_even_without_its_note(built, tmp_path):
    lecture("release", week := tmp_path / "week", "1", "--credit", tmp_path / "marks")
    (week / "START_HERE.txt").unlink()
    before = contents(week)
    assert "is complete" in lecture("copy", week)
    assert contents(week) == before


@pytest.mark.parametrize("moved", [[EXERCISE, CHECKS], [EXERCISE], [CHECKS]])
def test_a_releases_files_stay_in_a_students_own_copy(built, mine, tmp_path, moved):
    lecture("release", week := tmp_path / "week", "1", "--credit", tmp_path / "marks")
    for name in (EXERCISE, CHECKS, f"solutions/{NAME}.ipynb"):
        (mine / name).unlink()
    for name in moved:
        shutil.copy(week / name, mine / name)
    before, is_half = contents(mine), len(moved) == 1
    assert ("your teacher" in lecture("copy", mine, fails=is_half)) == is_half
    assert contents(mine) == before


def test_worked_solutions_are_clean_and_run_and_block_nothing(built):
    write_master(built)
    replace_in(built / "solutions" / f"{NAME}.py", "points=1,", 'points=1, worked="21 of 42.",')
    assert "Name the lessons" in lecture("release", "week", "--worked", fails=True)
    lecture("release", week := built / "week", "1", "2", "--worked")
    sums, words = (read_notebook(file) for file in sorted(week.glob("worked/*.ipynb")))
    text = "\n".join(cell.source for cell in sums.cells + words.cells)
    for shown in ("x + x", "21 of 42.", "**(b) is right.** Yes, b.", "A missed tumour", "It bends"):
        assert text.count(shown) == 1
    assert not re.search("SOLUTION|HIDDEN|987654|Task\\(|check\\(|Upside|costly error", text)
    assert sums.metadata.lecture.worked is True and not any(cell.metadata for cell in sums.cells)
    assert printed_by(week / "worked" / f"{NAME}.ipynb", "print(half, double(4))") == "0.5 8\n"
    lecture("release", week)
    assert (week / EXERCISE).exists()


def test_nbgrader_keeps_the_points_that_were_changed_there(built):
    def points():
        marked = (cell.metadata.get("nbgrader", {}) for cell in read_notebook(file).cells)
        return [cell["points"] for cell in marked if "points" in cell]

    lecture("nbgrader", "course")
    file = built / "course" / "source" / NAME / f"{NAME}.ipynb"
    replace_in(file, '"points": 2', '"points": 10')
    for most in (5, 6):
        replace_in(built / "solutions" / f"{NAME}.py", f"points={most - 1}", f"points={most}")
        assert "double-check keeps the points" in lecture("nbgrader", "course")
        assert points() == [1, 10, most]


def test_nbgrader_grades_a_real_exercise(tmp_path):
    name = "11_precision_and_recall"
    lecture("nbgrader", course := tmp_path / "course", name, "--solutions", ROOT)
    answers = {
        "spam_f2": "spam_f2 = 0.54",
        "precision_at": "precision_at = lambda y, s, t: y[s>=t].sum() / (s>=t).sum()",  # it warns
        "fraud_report_flaw": "fraud_report_flaw = 'a'",
    }
    assert autograded(course, name, **answers) == (3, 10, False)
    assert "flagged.any()" not in (course / "release" / name / f"{name}.ipynb").read_text()
