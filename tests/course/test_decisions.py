"""decisions.csv, on made-up records in which each student has earned 1.5 of 4 points."""

import subprocess
import sys

import pytest

from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.results.decisions import add_decision, read_decisions
from lecture_tools.teaching.results.outline import Question
from lecture_tools.teaching.results.records import Answer
from lecture_tools.teaching.submissions.uploads import Student
from tests.support.term import hand_in, term_of

HEADER = "student,exercise,task,points,comment\n"
LATE = "student,exercise,extension,days_late,late_rule,points\n"
RIGHT = {"a": "passed", "b": "passed"}


def grades(root, decisions=None):
    return {grade.person.name: grade for grade in term_of(root, decisions).grades}


@pytest.fixture
def two(tmp_path):
    hand_in(tmp_path, "Zoë Ng")
    hand_in(tmp_path, "Bo", answers={"a": "passed", "b": "to be marked"})
    return tmp_path


@pytest.mark.parametrize(
    ("rows", "zoe", "bo"),
    [
        ("", (1.5, 4), (None, 4)),
        ("Bo,01_sums,b,0", (1.5, 4), (1.5, 4)),
        ("bo,1,Task 2,.5\nzoe ng,Sums,1,1", (1, 4), (2, 4)),
        ("Bo,01,b,1\nBo,01,b,2\nBo,01,b,,Good", (1.5, 4), (3.5, 4)),
        ("Bo,01,,3\nBo,01,b,2.5", (1.5, 4), (3, 4)),
        ("Bo,01,b,1\neveryone,01,b,2.5", (4, 4), (2.5, 4)),
        ("everyone,01,b,EX", (1.5, 1.5), (1.5, 1.5)),
        ("Zoë Ng,01,,ex", (None, 4), (None, 4)),
    ],
)
def test_points(two, rows, zoe, bo):
    found = grades(two, HEADER + rows)
    assert [(found[n].points, found[n].max_points) for n in ("Zoë Ng", "Bo")] == [zoe, bo]
    assert (found["Bo"].state == "to be marked") == (bo[0] is None)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace(",", ";").replace(".", ",").encode(),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"Autumn term\n\n{text.upper()},,,,\n\n".encode(),
        lambda text: text.replace(",", ", ").rstrip().encode(),
        lambda text: (text + HEADER).encode(),
    ],
)
def test_however_it_was_saved_it_is_read_and_only_added_to(two, resave):
    (file := two / "decisions.csv").write_bytes(saved := resave(f"{HEADER}Zoë Ng,01,b,2.25,\n"))
    row = {"student": "Bo", "exercise": "01_sums", "task": "b", "points": "0.5", "marker": "Jo"}
    add_decision(two, row | {"comment": '-1 for "naïve"; see,\nabove'})
    found = grades(two)
    assert (found["Zoë Ng"].points, found["Bo"].points) == (3.75, 2)
    assert found["Bo"].tasks[1].decision.comment == '-1 for "naïve"; see,\nabove'
    assert file.read_bytes().startswith(saved)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEADER}Bo,01,b,two", "row 2: points must be a number"),
        (f"{HEADER}Bo,01,b,-1", "points must be a number"),
        (f"{HEADER}Bo,01,b,1\n,01,a,1", "row 3: a row with points must name the student"),
        (f"{HEADER}Bo,,b,1", "must name the exercise"),
        (f"{HEADER}Bo,01,b,1,Good, but long", "more cells than its header"),
        ("student,exercise,score\nBo,01,1", "no column 'score'"),
        ("Bo,01,b,1", "no header"),
        (f"{LATE}Bo,01,2027-01-05", "extension must be a number"),
        (f"{LATE},,,,0.1", "late_rule must read like"),
    ],
)
def test_a_row_that_is_unclear_stops_the_run(two, text, cause):
    with pytest.raises(CourseError, match=cause):
        term_of(two, text)


def test_what_fits_nothing_is_listed(two):
    term = term_of(two, f"{HEADER}Cy,01,b,1\nBo,02,b,1\nBo,01,c,1\nBo,01,b,25")
    assert [note.split(": ")[0] for note in term.notes] == [
        f"decisions.csv, row {row} is not applied" for row in (2, 3, 4)
    ]
    assert grades(two)["Bo"].concerns == ["b is given 25 of 2.5 points"]


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        ("", 4),
        (",,,,10% a day", 2.8),  # 2.2 days are three begun
        (",,,,10 %/day up to 25%", 3),
        (",,,,20%", 3.2),
        (",,,,50% per day", 0),
        (",01,,,none\n,,,,10% a day", 4),
        (",,,,10% a day\nBo,01,2 days", 3.6),
        (",,,,10% a day\nBo,,3", 4),
        (",,,,10% a day\nBo,01,,0", 4),
        (",,,,10% a day\nBo,01,,,,3.9", 3.9),
    ],
)
def test_the_late_rule(tmp_path, rows, points):
    hand_in(tmp_path, "Bo", answers=RIGHT, days_late=2.2)
    hand_in(tmp_path, "Cy", answers=RIGHT)
    found = grades(tmp_path, LATE + rows)
    assert (found["Bo"].points, found["Cy"].points) == (points, 4)


def test_canvas_says_only_that_it_was_late(tmp_path):
    hand_in(tmp_path, Student("bo", "Canvas", "7"), answers=RIGHT, late=True)
    (grade,) = term_of(tmp_path, f"{LATE},,,,10% a day").grades
    assert grade.status == "graded; late; 0.4 points off for 1 day"
    assert "does not say how late" in grade.concerns[0]


def test_a_named_mistake_can_be_given_points(tmp_path):
    for name, mistake in [("Al", "option (b)"), ("Bo", "option (b)"), ("Cy", "option (c)")]:
        hand_in(
            tmp_path, name, answers={"a": "wrong", "b": Answer(Judgement("wrong", "", mistake))}
        )
    found = grades(tmp_path, "student,exercise,task,mistake,points\nBo,1,b,,2\n,1,b,Option B,1")
    assert [grade.points for grade in found.values()] == [1, 2, 0]


def test_a_resubmission_keeps_a_mark_and_says_that_the_answer_changed(tmp_path):
    def essay(fingerprint):
        return {"a": "passed", "b": Answer(Judgement("to be marked", ""), fingerprint=fingerprint)}

    hand_in(tmp_path, "Bo", answers=essay("a1") | {"a": "wrong"})
    row = {"student": "Bo", "exercise": "01", "task": "b", "points": "2", "answer": "a1"}
    add_decision(tmp_path, row | {"comment": "Oops"})
    add_decision(tmp_path, row)
    hand_in(tmp_path, "Bo", answers=essay("a1"), batch=2)
    grade = grades(tmp_path)["Bo"]
    assert (grade.points, grade.concerns, grade.tasks[1].decision.comment) == (3.5, [], "")
    hand_in(tmp_path, "Bo", answers=essay("a2"), batch=3)
    grade = grades(tmp_path)["Bo"]
    assert grade.points == 3.5 and "changed since it was marked" in grade.concerns[0]


def test_markers_who_differ_are_listed_until_the_teacher_decides(two):
    (two / "decisions-jo.csv").write_text("student,exercise,task,points,marker\nBo,01,b,1,Jo\n")
    row = {"student": "Bo", "exercise": "01", "task": "b", "points": "2"}
    add_decision(two, row | {"marker": "Max"})
    assert grades(two)["Bo"].concerns == [
        "markers differ on b (Jo 1, Max 2), and Max's mark counts"
    ]
    add_decision(two, row)
    assert (grades(two)["Bo"].points, grades(two)["Bo"].concerns) == (3.5, [])


def test_two_markers_at_once_lose_nothing(tmp_path):
    program = (
        "import pathlib, sys\nfrom lecture_tools.teaching.results.decisions import add_decision\n"
        "for n in range(25):\n    add_decision(pathlib.Path(sys.argv[1]), "
        "{'student': f'{sys.argv[2]}{n}', 'exercise': '01', 'points': '1'})"
    )
    markers = [subprocess.Popen([sys.executable, "-c", program, tmp_path, who]) for who in "ab"]
    assert [marker.wait() for marker in markers] == [0, 0]
    students = sorted(row.student for row in read_decisions(tmp_path))
    assert students == sorted(f"{who}{n}" for who in "ab" for n in range(25))


def test_a_mark_from_a_rubric_that_has_been_reweighted_is_listed(tmp_path):
    for edition, worth in {"e1": 2, "e2": 1}.items():
        questions = [Question("b", 1, 3, by_hand=True, rubric={"Clear": worth, "True": 1})]
        for name in ("Al", "Bo"):
            hand_in(
                tmp_path,
                name,
                "01_sums",
                questions,
                {"b": "to be marked"},
                edition=edition,
                digest="",
            )
    found = grades(
        tmp_path, "student,exercise,task,points,rubric\nAl,1,b,2,Clear\nBo,1,b,2.5,Clear"
    )
    assert found["Al"].concerns == ["b keeps its mark from an earlier rubric; its ticks now give 1"]
    assert (found["Al"].points, found["Bo"].concerns) == (2, [])
