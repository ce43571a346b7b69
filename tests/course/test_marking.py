"""What the marking page is sent, and what its saves do to a results folder."""

import csv
import errno
import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.marking import desk as desk_module
from lecture_tools.teaching.marking import views
from lecture_tools.teaching.marking.desk import Desk, Overtaken
from lecture_tools.teaching.marking.fading import faded
from lecture_tools.teaching.marking.log import Mark
from lecture_tools.teaching.marking.masking import masked
from lecture_tools.teaching.marking.presence import open_elsewhere
from lecture_tools.teaching.reports import rendering
from lecture_tools.teaching.results.outline import Question
from lecture_tools.teaching.results.records import Answer
from lecture_tools.teaching.submissions.uploads import Student
from tests.support.course import lecture
from tests.support.hand_tasks import hand_in_essay
from tests.support.term import hand_in, term_of

ADA, BO = "Ada Lovelace", "Bo Diddley"


@pytest.fixture
def desk(tmp_path):
    for name in (ADA, BO):
        hand_in_essay(tmp_path, name)
    return Desk(tmp_path)


def piece_of(desk, name):
    [piece] = [piece for piece in desk.pieces().values() if piece.name == name]
    return piece


def save(desk, name, points, ticked=(), comment="", marker="Kim"):
    piece = piece_of(desk, name)
    desk.save(piece.id, piece.version, Mark(points, list(ticked), comment), marker)


def points_in(root):
    return {grade.person.name: grade.points for grade in term_of(root).grades}


def decide(root, text):
    (root / "decisions.csv").write_text(text, "utf-8")


def test_a_save_is_one_row(desk, tmp_path):
    comment = '=1+1, "so"\nzwölf'
    save(desk, ADA, " 2,5", ["Compares the two costs", "Names the costly error", "Gone"], comment)
    with (tmp_path / "decisions.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", row.pop("when"))
    assert {name: text for name, text in row.items() if text} == {
        "student": ADA,
        "exercise": "02_words",
        "task": "why_recall",
        "points": "2.5",
        "comment": f"'{comment}",
        "rubric": "Names the costly error | Compares the two costs",
        "marker": "Kim",
        "answer": "a1",
    }
    assert piece_of(desk, ADA).decision.comment == comment
    assert points_in(tmp_path) == {ADA: 2.5, BO: None}


def test_zero_is_a_mark_and_a_comment_alone_is_not(desk, tmp_path):
    save(desk, ADA, "0")
    save(desk, BO, "1")
    save(desk, BO, "", comment="To discuss")
    assert points_in(tmp_path) == {ADA: 0, BO: None}
    assert [piece.is_waiting for piece in desk.pieces().values()] == [False, True]


@pytest.mark.parametrize(
    ("entered", "message"),
    [
        *(({"points": p}, "from 0 to 3") for p in ("25", "-1", "nan", "1e9", "two", "1/2", ".")),
        ({"points": "1", "comment": "x" * 10_001}, "at most 10,000"),
        ({"points": "1", "marker": " "}, "your name"),
    ],
)
def test_a_slip_is_refused(desk, tmp_path, entered, message):
    with pytest.raises(CourseError, match=message):
        save(desk, ADA, **entered)
    assert not (tmp_path / "decisions.csv").exists()


def test_a_bonus_from_the_file_can_get_a_comment(desk, tmp_path):
    decide(tmp_path, f"student;exercise;task;points\n{ADA};2;1;4\n")
    save(desk, ADA, "4", comment="Splendid")
    save(desk, BO, "ex")
    assert points_in(tmp_path)[ADA] == 4
    assert piece_of(desk, BO).decision.excused


def test_namesakes_keep_their_own_marks(tmp_path):
    for number in "12":
        hand_in_essay(tmp_path, Student("lee", "Canvas", number))
    save(Desk(tmp_path), "lee (2)", "3")
    assert points_in(tmp_path) == {"lee (1)": None, "lee (2)": 3}


def test_a_student_called_all_does_not_mark_the_class(desk, tmp_path):
    hand_in_essay(tmp_path, "all")
    with pytest.raises(CourseError, match="also stand for someone else"):
        save(desk, "all", "3")


def test_a_group_is_marked_once(desk, tmp_path):
    assert len(desk.pieces()) == 2
    rows = f"{ADA},2,Owls,,\n{BO},2,Owls,,\n{BO},2,,1,1\n"
    decide(tmp_path, f"student,exercise,group,task,points\n{rows}")
    [piece] = desk.pieces().values()
    assert piece.is_waiting and "a mark of their own" in next(piece.warnings())
    save(desk, "Owls", "2")
    assert points_in(tmp_path) == {ADA: 2, BO: 2}
    assert not list(piece_of(desk, "Owls").warnings())


def test_an_excused_student_is_not_left_to_mark(desk, tmp_path):
    decide(tmp_path, f"student,exercise,points\n{ADA},2,EX\n")
    assert [piece.is_waiting for piece in desk.pieces().values()] == [False, True]


def test_of_two_commands_that_save_the_same_answer_one_is_told(desk, tmp_path):
    piece = piece_of(desk, ADA)

    def is_saved(points):
        try:
            Desk(tmp_path).save(piece.id, piece.version, Mark(points, [], ""), "Kim")
        except Overtaken:
            return False
        return True

    with ThreadPoolExecutor(3) as pool:
        saved = list(pool.map(is_saved, "012"))
    assert sum(saved) == 1
    assert piece_of(desk, ADA).task.points == saved.index(True)


def test_a_resubmission_is_flagged_and_takes_no_mark_that_was_meant_for_the_old(desk, tmp_path):
    save(desk, ADA, "1")
    old = piece_of(desk, ADA)
    hand_in_essay(tmp_path, ADA, "Better words.", fingerprint="a2", batch=2)
    with pytest.raises(Overtaken):
        desk.save(old.id, old.version, Mark("2", [], ""), "Kim")
    new = desk.piece(old.id)
    assert new.is_waiting and "changed since it was given 1 of 3" in next(new.warnings())
    save(desk, ADA, "1")
    assert not desk.piece(old.id).is_waiting


def test_marks_that_a_spreadsheet_saved_over_are_offered_again(desk, tmp_path):
    save(desk, ADA, "1")
    in_spreadsheet = (file := tmp_path / "decisions.csv").read_bytes()
    save(desk, ADA, "3", comment="On second thoughts")
    save(desk, BO, "2")
    file.write_bytes(in_spreadsheet)
    desk = Desk(tmp_path)
    assert piece_of(desk, ADA).lost.mark == Mark("3", [], "On second thoughts")
    assert all(piece.is_waiting for piece in desk.pieces().values())
    save(desk, ADA, "3", comment="On second thoughts")
    desk.forget_lost(piece_of(desk, BO).id)
    assert not any(piece.lost for piece in desk.pieces().values())
    assert points_in(tmp_path) == {ADA: 3, BO: None}


def test_rows_that_were_edited_or_tidied_are_not_lost(desk, tmp_path):
    for name, points in [(ADA, "1"), (ADA, "3"), (BO, "2")]:
        save(desk, name, points)
    header, _, ada, bo = (tmp_path / "decisions.csv").read_text("utf-8").splitlines()
    decide(tmp_path, "\n".join([header, bo.replace(",2,", ",0.5,"), ada]))
    assert points_in(tmp_path) == {ADA: 3, BO: 0.5}
    assert not any(piece.lost for piece in desk.pieces().values())


def test_a_failed_save_is_not_taken_for_a_lost_mark(desk, monkeypatch):
    def full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(desk_module, "add_decision", full_disk)
    with pytest.raises(OSError, match="No space"):
        save(desk, ADA, "1")
    assert not piece_of(desk, ADA).lost


def test_a_line_of_the_log_that_was_cut_off_spoils_no_other(desk, tmp_path):
    (tmp_path / "records" / "marking.jsonl").write_text('{"student": "A')
    save(desk, ADA, "1")
    (tmp_path / "decisions.csv").unlink()
    assert piece_of(desk, ADA).lost.mark.points == "1"


def test_hidden_names_are_not_sent_and_do_not_set_the_order(tmp_path):
    names = [f"Student {letter}son" for letter in "ABCDEFGH"]
    for name in names:
        hand_in_essay(tmp_path, name, f"By {name}.")
    desk = Desk(tmp_path)
    shown, hidden = (views.overview(desk.pieces().values(), "", h, ()) for h in (False, True))
    assert [answer["label"] for answer in shown["answers"]] == names
    assert [a["id"] for a in hidden["answers"]] != [a["id"] for a in shown["answers"]]
    papers = [views.paper(p, desk.results.records, True) for p in desk.pieces().values()]
    assert "Student" not in json.dumps([hidden, papers])
    assert "By [name]." in papers[0]["work"]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>By May O&#x27;Neil, in May.</p>", "<p>By [name], in May.</p>"),
        ("O’NEIL, Máy &lt;b&gt;", "[name] &lt;b&gt;"),
        ("/home/may_oneil/data", "/home/[name]/data"),
        ('<img alt="mayoneil"> May, or Neil', '<img alt="mayoneil"> May, or Neil'),
    ],
)
def test_only_a_whole_name_is_masked(html, expected):
    assert masked(html, {"mayoneil"}) == expected


def test_a_report_shows_which_words_are_the_lessons():
    lesson = ["## Costs\n\nSettle the *costs* now.\n\n- One.\n- Two."]
    report = rendering.markdown("Settle the _costs_\nnow.\n\nMine are 5.\n\n- One.\n- Two, or so.")
    given = re.findall(r'class="given">(.*?)</[pl]', faded(str(report), lesson), re.S)
    assert given == ["Settle the <em>costs</em>\nnow.", "One."]


def test_an_automatic_task_that_was_left_to_a_teacher_is_served(tmp_path):
    solution = "# Task: a\n### BEGIN SOLUTION\na = 0.5\n### END SOLUTION"
    questions = [Question("a", 1, 1, "Half of 1?", solution=solution), Question("b", 2, 1)]
    answer = Answer(Judgement("to be marked", "Another question."), "a = 1.5", "Half of 3?")
    hand_in(tmp_path, ADA, questions=questions, answers={"a": answer, "b": "passed"})
    desk = Desk(tmp_path)
    paper = views.paper(piece_of(desk, ADA), desk.results.records, hidden=False)
    assert re.search(r"(?s)Half of 1\?.*>a = 0\.5<", paper["reference"])
    assert re.search(r"(?s)Another question\..*Half of 3\?.*a = 1\.5", paper["work"])


def test_markers_see_what_the_others_have_open(tmp_path):
    assert open_elsewhere(tmp_path, "one", "x") == set()
    assert open_elsewhere(tmp_path, "../two", "y") == {"x"}
    assert open_elsewhere(tmp_path, "one", "z") == {"y"}


def test_the_command_starts_no_server_in_vain(tmp_path):
    assert "holds no marks" in lecture("mark", tmp_path / "typo", fails=True)
    hand_in(tmp_path, ADA)
    assert "Nothing in" in lecture("mark", tmp_path)
    decide(tmp_path, f"student,exercise,points\n{ADA},1,many\n")
    assert "decisions.csv, row 2: points must be" in lecture("mark", tmp_path, fails=True)
