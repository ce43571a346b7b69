"""`lecture grade`, run again and again into one folder."""

from unittest.mock import Mock

import nbformat
import pytest
from typer.testing import CliRunner

from lecture_tools.cli import app
from lecture_tools.teaching.grading import grader
from lecture_tools.teaching.results.records import Records
from tests.support.course import (
    MASTER,
    NAME,
    RIGHT,
    answered,
    contents,
    lecture,
    modules_after,
    read_grades,
    save,
)
from tests.support.gradebook import worksheet

HALF = {"half": "half = 0.5"}
QUESTIONS = {
    "half": "## Task 1\n\nWhat is 21 over 42?",
    "letter": "## Task 3\n\nWhich?\n\n- **(a)** It is too high.\n- **(b)** Nothing is wrong here.",
}


@pytest.fixture
def solutions(course):
    """The small course with its questions, and a second exercise."""
    text = MASTER
    for task, question in QUESTIONS.items():
        cell = "".join(f"# {line}\n" for line in question.splitlines())
        text = text.replace(
            f"# %%\n# Task: {task}", f"# %% [markdown]\n{cell}\n# %%\n# Task: {task}"
        )
    (first := course / "solutions" / f"{NAME}.py").write_text(text)
    for name in ("01_sums", "half", "double", "letter"):
        text = text.replace(name, "02_more" if name == NAME else f"new_{name}")
    (second := first.with_stem("02_more")).write_text(text)
    return first, second


def grade(*words, **expectation):
    return lecture("grade", *words, "--out", "out", "--no-sandbox", **expectation)


def rows(course):
    return (course / "out" / "grades.csv").read_text("utf-8-sig").splitlines()[1:]


def test_what_can_not_be_graded_has_a_cause_and_no_points(course, master):
    folder = course / "in"
    stripped = answered(master, **RIGHT)
    stripped.cells = [cell for cell in stripped.cells if "check" not in cell.source]
    for part in [stripped, *stripped.cells]:
        part.metadata = {}
    right = save(stripped, folder / "stripped" / "Copy of 10_precision (1).ipynb").read_bytes()
    save(answered(master), folder / "untouched" / "a.ipynb")
    save(answered(master), folder / "twice" / "z_blank.ipynb")
    save(answered(master, **RIGHT), folder / "twice" / "mine.ipynb")
    lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("half = 0.5")])
    save(lesson, folder / "lesson" / f"{NAME}.ipynb")
    for student, name, data in [("cut", "a.ipynb", right[:99]), ("pdf", "a.pdf", b"%PDF-1.7\xe2")]:
        (folder / student).mkdir()
        (folder / student / name).write_bytes(data)
    (folder / "absent").mkdir()
    (folder / "link").mkdir()
    (folder / "link" / "a.ipynb").symlink_to(folder / "twice" / "mine.ipynb")
    before = contents(folder)
    grade("in")
    assert contents(folder) == before
    found = read_grades(course / "out")
    for student, points, status in [
        ("stripped", "7", "graded"),
        ("untouched", "0", "graded; the notebook is untouched"),
        ("twice", "7", "2 submissions, and mine.ipynb counted, not: z_blank.ipynb"),
        ("cut", "", "could not grade: a.ipynb is cut off"),
        ("pdf", "", "could not grade: a.pdf is not a notebook"),
        ("lesson", "", "is it the lesson?"),
        ("link", "", "is a link"),
        ("absent", "", "not handed in"),
    ]:
        assert found[student]["points"] == points and status in found[student]["status"]


def test_results_add_up_and_an_old_download_stays_old(course, solutions):
    first, second = solutions
    save(answered(first, **HALF), course / "week1" / "ada.ipynb")
    save(answered(first, **RIGHT), course / "late" / "ada.ipynb")
    save(answered(first, **RIGHT), course / "late" / "bo.ipynb")
    save(answered(second, new_half="new_half = .5"), course / "week2" / "Ada.ipynb")
    grade("week1")
    (course / "out" / "decisions.csv").write_text("student,late_rule\n,10% a day\n")
    grade("late")
    grade("late", "--days-late", 1)
    grade("week2", "--lesson", 2)
    grade("week1")
    late = "graded; late; 0.7 points off for 1 day"
    assert rows(course) == [
        f'ada,01_sums,6.3,7,"{late}; 2 submissions, and ada.ipynb in late counted"',
        "ada,02_more,1,7,graded",
        f"bo,01_sums,6.3,7,{late}",
        "bo,02_more,,7,not handed in",
    ]
    assert (course / "out" / "decisions.csv").read_text() == "student,late_rule\n,10% a day\n"


def test_last_weeks_work_in_this_weeks_assignment_changes_no_mark_unasked(course, solutions):
    first, second = solutions
    save(answered(first, **HALF), course / "week1" / "ada_7_100_a.ipynb")
    save(answered(first, **RIGHT), course / "week2" / "ada_LATE_7_200_a.ipynb")
    save(answered(second), course / "week2" / "ada_LATE_7_201_b.ipynb")
    grade("week1")
    for _ in range(2):
        assert "counts with --lesson 01_sums" in grade("week2")
        assert rows(course)[0] == "ada,01_sums,1,7,graded"
    grade("week2", "--lesson", NAME)
    grade("week2")
    assert rows(course)[0].startswith('ada,01_sums,7,7,"graded; late; 2 submissions')


def test_a_page_that_is_no_longer_anyones_goes(course, master):
    save(answered(master, **RIGHT), course / "in" / "al7.ipynb")
    save(answered(master, **RIGHT), course / "in" / "Owls.ipynb")
    grade("in")
    (course / "class.csv").write_text("name,login\nAl,al7\nBo,bo8\n")
    (course / "out" / "decisions.csv").write_text("student,group\nBo,Owls\n")
    grade("--roster", "class.csv")
    assert sorted(file.name for file in course.glob("out/feedback/*")) == ["Bo.html", "al7.html"]


def test_an_answer_to_other_numbers_or_options_is_left_to_the_teacher(course, solutions):
    old = answered(solutions[0], **RIGHT)
    text = solutions[0].read_text().replace("21 over", "14 over").replace("21 /", "14 /")
    solutions[0].write_text(text.replace("(a)", "(?)").replace("(b)", "(a)").replace("(?)", "(b)"))
    save(old, course / "in" / "old.ipynb")
    save(answered(solutions[0], **RIGHT), course / "in" / "new.ipynb")
    grade("in")
    assert rows(course) == ["new,01_sums,6,7,graded", "old,01_sums,,7,to be marked"]
    (old,) = (r for r in Records(course / "out" / "records") if r.sender.name == "old")
    states = [answer.judgement.state for answer in old.answers.values()]
    assert states == ["to be marked", "passed", "to be marked"]
    assert old.answers["half"].question == QUESTIONS["half"]


def test_changed_solutions_mark_again_and_say_who_is_behind(course, solutions):
    for batch in ("ada", "bo"):
        save(answered(solutions[0], **HALF), course / batch / f"{batch}.ipynb")
        grade(batch)
    solutions[0].write_text(solutions[0].read_text().replace("points=1,", "points=3,"))
    assert "marked with other solutions: grade bo again" in grade("ada")
    assert rows(course) == ["ada,01_sums,3,9,graded", "bo,01_sums,1,7,graded"]


def test_changed_data_is_another_edition(course, solutions):
    (data := course / "solutions" / "whole.txt").write_text("42")
    solutions[0].write_text(
        solutions[0].read_text().replace("/ 42", '/ int(open("whole.txt").read())')
    )
    for batch in ("ada", "bo"):
        save(answered(solutions[0], **HALF), course / batch / f"{batch}.ipynb")
    grade("ada")
    data.write_text("84")
    assert "grade ada again" in grade("bo")
    assert "NOT FINAL; to be graded again" in (course / "out" / "term.csv").read_text()


def test_from_another_folder_the_terms_own_solutions_are_used(course, master, monkeypatch):
    save(answered(master, **HALF), course.parent / "in" / "ada.ipynb")
    lecture("grade", "../in", "--out", "../out", "--no-sandbox")
    monkeypatch.chdir(course.parent)
    grade("in")
    assert rows(course.parent) == ["ada,01_sums,1,7,graded"]
    course.rename("moved")
    assert "Give --solutions" in grade("in", fails=True)


def test_lateness_belongs_to_the_work_that_came_late(course, master):
    def download(name, ann, status):
        for student, answers in {"Ann_1": ann, "Bo_2": RIGHT}.items():
            file = course / name / f"{student}_assignsubmission_file" / "a.ipynb"
            save(answered(master, **answers or RIGHT), file)
            if not answers:
                file.write_text("%PDF")
            (file.parent / "notes.txt").write_text(name)
        (course / "book.csv").write_text(worksheet({1: "Ann", 2: "Bo"}, status))
        grade(name, "--gradebook", "book.csv")
        return [row["points"] for row in read_grades(course / "out").values()]

    (course / "out").mkdir()
    (course / "out" / "decisions.csv").write_text("student,late_rule\n,10% a day\n")
    on_time, late = "Submitted for grading", "Submitted for grading - 2 days late"
    assert download("first", HALF, on_time) == ["1", "7"]
    (course / "book.csv").write_text(worksheet({1: "Ann", 2: "Bo"}, late))
    assert "off for" not in grade("--gradebook", "book.csv")
    assert download("broken", None, late) == ["1", "7"]
    assert download("mended", RIGHT, late) == ["5.6", "7"]
    assert download("first", HALF, on_time) == ["5.6", "7"]


def test_a_fresh_worksheet_tells_of_work_that_a_stale_one_lacked(course, master):
    save(answered(master, **RIGHT), course / "in" / "Ann_1_assignsubmission_file" / "a.ipynb")
    (course / "out").mkdir()
    (course / "out" / "decisions.csv").write_text("student,late_rule\n,10% a day\n")
    for status, points in [
        ("No submission", "7"),
        ("Draft (not submitted)", "7"),
        ("Submitted for grading - 2 days late", "5.6"),
        ("Draft (not submitted)", "5.6"),
        ("Submitted for grading - 1 day late", "6.3"),  # after an extension
        ("Submitted for grading - 5 days late", "6.3"),
    ]:
        (course / "book.csv").write_text(worksheet({1: "Ann"}, status))
        said = grade("in", "--gradebook", "book.csv")
        assert read_grades(course / "out")["Ann"]["points"] == points
    assert "perhaps for another file" in said


def test_an_extension_on_canvas_lifts_the_lateness(course, master):
    for batch, name in {"early": "ada_LATE_7_1_a.ipynb", "later": "ada_7_1_a.ipynb"}.items():
        save(answered(master, **RIGHT), course / batch / name)
    assert ["; late" in grade(batch) for batch in ("early", "later", "early")] == [
        True,
        False,
        False,
    ]


def test_one_who_works_ahead_does_not_open_last_weeks_marks(course, solutions):
    first, second = solutions
    for week, answers in {1: HALF, 2: RIGHT}.items():
        for number, name in enumerate(("ada", "bo")):
            start = f"w{week}/{name}_{number + 1}_{week}{number}"
            save(answered(first, **answers), course / f"{start}1_a.ipynb")
            if week == 2 or name == "bo":
                save(answered(second), course / f"{start}2_b.ipynb")
        grade(f"w{week}")
    assert [row.split(",")[2] for row in rows(course) if NAME in row] == ["1", "1"]


def test_a_worksheet_is_not_given_to_a_week_by_guessing(course, solutions):
    for week, master in enumerate(solutions, start=1):
        save(answered(master), course / f"w{week}" / "Owls_9_assignsubmission_file" / "a.ipynb")
    (course / "book.csv").write_text(worksheet({1: "Ann"}, groups={1: "Owls"}))
    (course / "other.csv").write_text(worksheet({5: "Ann"}))
    assert "none of the participants" in grade("w1", "--gradebook", "other.csv", fails=True)
    grade("w1")
    grade("w2")
    assert "Say with --lesson" in grade("--gradebook", "book.csv", fails=True)
    said = grade("--gradebook", "book.csv", "--lesson", 1)
    assert "Owls, 02_more" in said and "matches nobody on the roster" in said
    assert rows(course)[0].startswith("Ann,01_sums,0,7")


def test_a_second_run_keeps_edits_and_runs_nothing_again(course, master, monkeypatch):
    save(answered(master, **RIGHT), course / "in" / f"ada_{NAME} (1).ipynb")
    grade("in")
    monkeypatch.delattr(grader, "mark")
    assert "edited" not in grade("in")
    (course / "out" / "grades.csv").write_text("ada,6.5")
    assert "grades.edited-1.csv" in grade("in")
    assert (course / "out" / "grades.edited-1.csv").read_text() == "ada,6.5"
    assert read_grades(course / "out")["ada"]["points"] == "7"


def test_mix_ups_are_refused_before_anything_is_written(course, master):
    save(answered(master, **RIGHT), course / "in" / "ada.ipynb")
    (course / "out").mkdir()
    (course / "out" / "grades.csv").write_text("Student,ID,Sums (5)\nAda,11,\n")
    before = contents(course)
    assert "Move it out of" in grade("in", "--gradebook", "out/grades.csv", fails=True)
    assert "outside" in grade(".", fails=True)
    assert "holds no marks yet" in grade(fails=True)
    assert contents(course) == before


def test_an_interrupted_run_goes_on_where_it_stopped(course, master, monkeypatch):
    for n in range(4):
        save(answered(master, [f"n = {n}"], **RIGHT), course / "in" / f"{n}.ipynb")

    def store_and_press_ctrl_c(*arguments, store=Records.store):
        store(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Records, "store", store_and_press_ctrl_c)
        words = ["grade", "in", "--out", "out", "--no-sandbox"]
        assert CliRunner().invoke(app, words).exit_code == 130
    monkeypatch.setattr(grader, "mark", runs := Mock(wraps=grader.mark))
    grade("in", "--workers", 1)
    assert runs.call_count == 3
    assert [row["points"] for row in read_grades(course / "out").values()] == ["7"] * 4


def test_the_grader_imports_no_plots(master, tmp_path):
    save(answered(master, **RIGHT), tmp_path / "in" / "ada.ipynb")
    (tmp_path / "book.csv").write_text("Student,ID,Sums (5)\nAda,11,\n")
    words = ["grade", "in", "--out", "out", "--gradebook", "book.csv", "--no-sandbox"]
    words += ["--solutions", str(master.parent)]
    program = f"from lecture_tools.cli import app; app({words}, standalone_mode=False)"
    modules = modules_after(program, tmp_path)
    assert (tmp_path / "out" / "summary.html").exists()
    assert not {"lecture_lib.plots", "matplotlib"} & modules
