"""Export after export. Unless told otherwise, a student has 1.5 of 4 points."""

import pytest

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.submissions.uploads import Student
from tests.support.gradebook import Book, cells_of, column_of, worksheet
from tests.support.term import term_of

ANN, BO = Student("abelann", "Canvas", "1"), Student("birdbo", "Canvas", "2")
DECISIONS = "student,exercise,points,comment\n"
RIGHT, BOTH = {"a": "passed", "b": "passed"}, "01_sums 02_more"


def canvas(ann=",", bo=",", titles="Week 1 (11),Week 2 (12)"):
    return (
        f"Student,ID,Section,{titles}\nPoints Possible,,,4,4\n"
        f'"Abel, Ann",1,A,{ann}\n"Bird, Bo",2,A,{bo}\n'
    )


def marks(filled):
    """Ann's and Bo's, by assignment."""
    header, _, ann, bo = cells_of(filled)
    return {title: list(pair) for title, *pair in zip(header[3:], ann[3:], bo[3:], strict=True)}


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path)


@pytest.fixture
def week_1(book):
    book.hand_in(ANN)
    assert marks(book.take(canvas(), column="Week 1")) == {"Week 1 (11)": ["1.5", ""]}
    return book


def test_the_kept_export_is_filled_again(week_1):
    week_1.fill()
    assert "anew" not in week_1.notes
    week_1.decide(f"{DECISIONS}Ann Abel,01,EX,\nBo Bird,01,2,")
    assert marks(week_1.fill()) == {"Week 1 (11)": ["EX", "2"]}
    assert "book.csv is filled anew. If anyone has entered marks since" in week_1.notes


def test_a_late_batch_needs_no_column_even_if_it_was_renamed(week_1):
    week_1.hand_in(BO, batch=2)
    week_1.hand_in(ANN, answers=RIGHT, batch=2)
    filled = week_1.take(canvas("1.50,", titles="First (11),Sums (12)"))
    assert marks(filled) == {"First (11)": ["4", "1.5"]}


def test_an_earlier_week_comes_back_only_if_it_changed(week_1):
    week_1.hand_in(ANN, "02_more")
    filled = week_1.take(canvas("1.50,"), "02_more", column="Week 2")
    assert marks(filled) == {"Week 2 (12)": ["1.5", ""]} and "Week 1" not in week_1.notes
    week_1.decide(f"{DECISIONS}Ann Abel,01,3,")
    assert marks(week_1.fill()) == {"Week 1 (11)": ["3", ""], "Week 2 (12)": ["1.5", ""]}
    week_1.decide(DECISIONS)  # the 3 may have been uploaded
    assert marks(week_1.fill())["Week 1 (11)"] == ["1.50", ""]


def test_a_change_on_the_platform_stays_even_to_a_mark_that_was_once_ours(week_1):
    week_1.decide(f"{DECISIONS}Ann Abel,01,3,")
    week_1.fill()
    week_1.take(canvas("3.00,"))
    assert marks(week_1.take(canvas("1.50,"))) == {"Week 1 (11)": ["1.50", ""]}
    assert "Abel, Ann (1.50, not 3)" in week_1.notes


def test_replacing_is_for_the_exercise_and_the_export_at_hand(week_1):
    week_1.hand_in(ANN, "02_more")
    filled = week_1.take(canvas("2,2"), "02_more", column="Week 2", replace=True)
    assert marks(filled) == {"Week 2 (12)": ["1.5", ""]}
    assert "Abel, Ann (2, not 1.5)" in week_1.notes
    assert marks(week_1.take(canvas("2,3"), "02_more")) == {"Week 2 (12)": ["3", ""]}


def test_our_own_excuse_can_be_taken_back(week_1):
    week_1.decide(f"{DECISIONS}Ann Abel,01,EX,")
    week_1.fill()
    week_1.decide(DECISIONS)
    assert marks(week_1.take(canvas("EX,"))) == {"Week 1 (11)": ["1.5", ""]}


def test_an_earlier_mark_with_none_to_follow_it_is_named(week_1):
    week_1.hand_in(ANN, answers={"a": "passed", "b": "to be marked"}, batch=2)
    assert marks(week_1.take(canvas("1.50,"))) == {"Week 1 (11)": ["1.50", ""]}
    assert "An earlier mark stays, though there is none now: Abel, Ann (1.50)" in week_1.notes


def test_an_old_notebook_in_this_weeks_download_is_not_added_to_it(week_1):
    week_1.hand_in(ANN, "02_more", answers=RIGHT)
    filled = week_1.take(canvas(), BOTH, column="Week 2")
    assert marks(filled) == {"Week 1 (11)": ["1.5", ""], "Week 2 (12)": ["4", ""]}


def test_an_exercise_can_move_to_another_column(week_1):
    assert marks(week_1.take(canvas(), column="Week 2")) == {"Week 2 (12)": ["1.5", ""]}


def test_an_assignment_that_holds_another_exercise_must_be_asked_for(week_1):
    week_1.hand_in(ANN, "02_more", answers=RIGHT)
    single = 'Student,ID,Section,Week 1 (11)\nPoints Possible,,,4\n"Abel, Ann",1,A,1.5\nBo,2,A,\n'
    for text in (single, canvas(titles="More (11),Week 2 (12)")):
        with pytest.raises(CourseError, match="has the marks for 01_sums"):
            week_1.take(text, "02_more", add_up=True)
    with pytest.raises(CourseError, match="--lesson and --column"):
        week_1.take(single, "02_more", column="Week 1")
    assert week_1.take(single, "02_more", column="Week 1", add_up=True) == single
    assert "Abel, Ann (1.5, not 4)" in week_1.notes


def test_a_sum_is_asked_for_and_then_stays_one(book):
    book.hand_in(ANN)
    book.hand_in(ANN, "02_more", answers=RIGHT)
    book.hand_in(BO, "02_more", answers=RIGHT)
    with pytest.raises(CourseError, match="--lesson"):
        book.take(canvas(), BOTH, column="Week 1")
    filled = book.take(canvas(), BOTH, column="Week 1", add_up=True)
    assert marks(filled) == {"Week 1 (11)": ["2.75", "2"]}
    assert "01_sums + 02_more" in book.notes and "01_sums adds nothing: Bird, Bo" in book.notes
    book.hand_in(BO, answers=RIGHT, batch=2)
    for options in ({}, {"column": "Week 1"}, {"column": "Week 1", "add_up": True}):
        assert marks(book.take(canvas("2.75,", "2,"), **options)) == {"Week 1 (11)": ["2.75", "4"]}


@pytest.mark.parametrize(
    ("fields", "decisions", "mark"),
    [
        ({"cause": "a PDF"}, "", ""),
        ({"answers": {"a": "passed", "b": "to be marked"}}, "", ""),
        ({"cause": "a PDF"}, "Ann Abel,02,2.5,", "2"),
        ({}, "Ann Abel,02,EX,", "1.5"),
        ({}, "Ann Abel,01,EX,\nAnn Abel,02,EX,", "EX"),
    ],
)
def test_no_sum_is_partial(book, fields, decisions, mark):
    book.hand_in(ANN)
    book.hand_in(ANN, "02_more", **fields)
    book.decide(DECISIONS + decisions)
    filled = book.take(canvas(), BOTH, column="Week 1", add_up=True)
    assert marks(filled) == {"Week 1 (11)": [mark, ""]}


def test_with_no_exercise_only_the_roster_is_taken(book):
    assert book.take(canvas(), "") is None
    assert [p.full_name for p in term_of(book.root).people.everyone()] == ["Abel, Ann", "Bird, Bo"]


def on_moodle(book, number, exercise="01_sums", name="Ann Abel", **fields):
    book.hand_in(Student(name, "Moodle", str(number)), exercise, **fields)
    return {number: name}


@pytest.mark.parametrize(
    ("edit", "is_ours"),
    [
        (lambda comment: comment, True),
        (lambda comment: comment.replace("<br>", "<br />\n").replace("<p>", '<p dir="ltr">'), True),
        (lambda comment: "<p><br></p>", True),
        (lambda comment: comment + "<p>Well done.</p>", False),
        (lambda comment: comment + '<img src="sketch.png">', False),
    ],
)
def test_only_our_own_comment_is_updated(book, edit, is_ours):
    ann = on_moodle(book, 7)
    (first,) = column_of(book.take(worksheet(ann)), "Feedback comments")
    book.decide(f"{DECISIONS}Ann Abel,01,3,On appeal.")
    filled = book.take(worksheet(ann, grade="37.50", comment=edit(first)), replace=not is_ours)
    (comment,) = column_of(filled, "Feedback comments")
    assert column_of(filled, "Grade") == ["75"]
    assert "On appeal." in comment if is_ours else comment == edit(first)
    assert ("Comments that someone else wrote stay: Ann Abel" in book.notes) != is_ours


def test_no_comment_contradicts_a_mark_that_stays(book):
    filled = book.take(worksheet(on_moodle(book, 7), grade="80.00"))
    assert column_of(filled, "Grade") == ["80.00"]
    assert column_of(filled, "Feedback comments") == [""]


@pytest.mark.parametrize(
    ("points", "mark", "said"), [("EX", "", "Excused"), ("5", "125", "Moodle skips: Ann Abel")]
)
def test_what_moodle_does_not_take_is_said(book, points, mark, said):
    book.take(worksheet(on_moodle(book, 7)))
    book.decide(f"{DECISIONS}Ann Abel,01,{points},")
    assert column_of(book.fill(), "Grade") == [mark] and said in book.notes
    assert "Moodle skips each row that was graded since" in book.notes


def test_each_worksheet_is_known_again(book):
    first = worksheet(on_moodle(book, 7))
    book.take(first)
    second = worksheet(on_moodle(book, 70, "02_more", answers=RIGHT))
    with pytest.raises(CourseError, match="has the marks for 01_sums"):
        book.take(first, "02_more")
    assert column_of(book.take(second, "02_more"), "Grade") == ["100"]
    book.decide(f"{DECISIONS}Ann Abel,01,3,")
    assert column_of(book.fill(), "Grade") == ["100"]
    assert "Marks for 01_sums have changed" in book.notes
    assert column_of(book.take(first, "02_more"), "Grade") == ["75"]
    assert "have changed" not in book.notes


def test_a_worksheet_is_known_by_its_download_too(book):
    first = worksheet(on_moodle(book, 7))
    on_moodle(book, 70, "02_more")
    with pytest.raises(CourseError, match=r"none of the participants .* handed in 02_more"):
        book.take(first, "02_more")


def test_each_tutorial_group_may_have_its_own_worksheet(book):
    ann, bo = on_moodle(book, 7), on_moodle(book, 8, name="Bo Bird")
    book.take(worksheet(ann, status="Submitted for grading - 2 days late"))
    assert column_of(book.take(worksheet(bo)), "Grade") == ["37.5"]
    assert [grade.days_late for grade in term_of(book.root).grades] == [2, 0]
