"""Filling one export. The made-up student has 1.5 of 4 points."""

import pytest
from bs4 import BeautifulSoup

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.moodle import days_late_in
from lecture_tools.teaching.results.records import Records
from lecture_tools.teaching.results.roster import Listed
from lecture_tools.teaching.submissions.uploads import Student
from tests.support.gradebook import Book, cells_of, column_of, worksheet

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Notes,Essay (1),Week 1 (2),Current Score
,,,,,,,Manual Posting,
    Points Possible,,,,,,10.00,4.00,(read only)
"Doé, Jane",1011,007,jd@uni.example,"A ""late"" one",shy,9.50,{jane},95
"Roe, Rich",1012,008,rr@uni.example,B,,,,
"""
RETURNED = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (2)
,,,,,Manual Posting
    Points Possible,,,,,4.00
"Doé, Jane",1011,007,jd@uni.example,"A ""late"" one",{jane}
"Roe, Rich",1012,008,rr@uni.example,B,
"""
BLANK, FILLED = CANVAS.format(jane=""), RETURNED.format(jane="1.5")
GERMAN = """\
ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung),Kommentar
Teilnehmer/in7,Jane Doé,Zur Bewertung abgegeben - 2 Tage später,,"10,00",-,
"""
HEADINGS = ["Identifier=ID", "full name=Vollständiger Name", "Grade = Bewertung"]
JANE, ON_MOODLE = Student("doejane", "Canvas", "1011"), Student("Jane Doé", "Moodle", "7")
DECISIONS = "student,exercise,task,points,comment,late_rule\n"


@pytest.fixture
def book(tmp_path):
    return Book(tmp_path)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: text.replace(",", ";").replace(".00", ",00").encode(),
        lambda text: text.replace("4.00", "4.0E+00").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.replace("1011", "1011.0").encode(),
    ],
)
def test_the_file_keeps_its_form_and_the_mark_has_a_dot(book, resave):
    book.hand_in(JANE)
    book.take(resave(BLANK), column="week 1")
    assert book.content == resave(FILLED)
    assert "no submission matches: roe" in book.notes.lower()


@pytest.mark.parametrize(
    "text",
    [
        f"sep=,\n{BLANK}",
        f"Marks for autumn\n\n{BLANK},,,,,,,\n\nMean,,,,,,9.5\n",
        BLANK.replace("B,,,,\n", "B"),
        BLANK + BLANK.splitlines()[0],
    ],
)
def test_what_a_spreadsheet_added_or_dropped_does_not_reach_the_importer(book, text):
    book.hand_in(JANE)
    assert book.take(text, column="week 1") == FILLED


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "value",
    ["a\nb", "a\rb", "a\r\nb", "a\u2028b", '"', "  007 ", "C:\\", "word " * 40_000],
    ids=lambda value: ascii(value[:8]),
)
def test_every_returned_cell_keeps_its_value(book, value, line_end):
    quoted = '"{}"'.format(value.replace('"', '""'))
    book.hand_in(JANE)
    filled = book.take(BLANK.replace("\n", line_end).replace(",B,", f",{quoted},"), column="2")
    assert column_of(filled, "Section")[-1] == value


def test_a_space_before_a_quoted_name_shifts_no_column(book):
    book.hand_in(JANE)
    filled = book.take('ID, Student, Week 1 (2)\n1011, "Doe, Jane",\n')
    assert cells_of(filled)[1] == ["1011", "Doe, Jane", "1.5"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (BLANK.replace('"Roe, Rich"', '"Roe, Rich'), "quotation mark"),
        (BLANK.replace('"Roe, Rich"', '"Rich" Roe'), "quotation mark"),
        (BLANK.replace('"Doé, Jane"', "Doé, Jane"), "row 4 has more cells"),
        (BLANK.replace("1012", "1011"), "2 rows for '1011'"),
        (BLANK.replace("1012", "1.01E+12"), "shortened an id"),
        (BLANK.replace("4.00", "four"), "'four' as the maximum"),
        (BLANK + "Points Possible,,,,,,,5", "'4.00' and '5' as the maximum"),
        (BLANK.splitlines()[0], "no student"),
        ("name,mark\nJane,\n", "Its headings: 'name', 'mark'"),
        ("", "Its headings: none"),
        (b"PK\x03\x04\x00\x00\x08", "can't be read"),
        (b"x" * 21 * 2**20, "larger than 20 MB"),
        ('Identifier,Grade,Scale\nParticipant 7,,"1\n2\n3"\n', "a scale"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_refused_export_is_named_and_changes_nothing(book, data, said):
    book.hand_in(JANE)
    book.take(BLANK, column="week 1")
    before = book.stored()
    with pytest.raises(CourseError, match=said) as refusal:
        book.take(data, column="week 1", name="mine.csv")
    assert "mine.csv" in str(refusal.value) and book.stored() == before


@pytest.mark.parametrize("name", ["Jane Doe", "doe_jane", "JD", "1011", "007"])
def test_a_folders_name_is_matched_too(book, name):
    book.hand_in(name)
    assert book.take(BLANK, column="week 1") == FILLED


def test_names_may_be_in_two_columns(book):
    text = "LastName,FirstName,ID,Section,Sums (2)\nPoints Possible,,,,8\nDoe,Jane,1011,A,{}\n"
    book.hand_in("Jane Doe")
    assert book.take(text.format("")) == text.format(3)


@pytest.mark.parametrize(
    ("sender", "fields", "old", "said"),
    [
        (Student("doejane", "Canvas", "5"), {}, "", "No single row matches: doejane"),
        (JANE, {"cause": "a PDF"}, "", "No mark (could not grade): Doé, Jane"),
        (JANE, {"answers": {"a": "passed", "b": "to be marked"}}, "", "(to be marked): Doé"),
        (JANE, {}, "EX", "Excused on the platform, which stays: Doé, Jane (not 1.5)"),
        (JANE, {}, "N/A", "not assigned, or is anonymous: Doé, Jane (1.5)"),
    ],
)
def test_doubt_leaves_the_cell_alone_even_when_replacing(book, sender, fields, old, said):
    book.hand_in(sender, **fields)
    filled = book.take(CANVAS.format(jane=old), column="week 1", replace=True)
    assert filled == RETURNED.format(jane=old) and said in book.notes


@pytest.mark.parametrize("old", ["3.00", "0", "B+"])
def test_a_mark_that_is_there_stays_unless_it_is_to_be_replaced(book, old):
    book.hand_in(JANE)
    assert book.take(CANVAS.format(jane=old), column="week 1") == RETURNED.format(jane=old)
    assert f"--replace-marks: Doé, Jane ({old}, not 1.5)" in book.notes
    assert book.take(CANVAS.format(jane=old), replace=True) == FILLED == book.fill()


@pytest.mark.parametrize("title", ["Sums", "SUMS", "1 Sums", "Exercise 01. The sums", "01_sums"])
def test_an_exact_title_is_chosen_and_named(book, title):
    book.hand_in(JANE)
    assert book.take(BLANK.replace("Week 1", title)) == FILLED.replace("Week 1", title)
    assert f"01_sums go in '{title} (2)' of book.csv" in book.notes


@pytest.mark.parametrize("title", ["Reading quiz: sums", "Sums 2", "Exercise 1", "11 Sums"])
def test_any_other_title_is_asked_for(book, title):
    with pytest.raises(CourseError, match=rf"--column.*'Essay \(1\)', '{title} \(2\)'\."):
        book.take(BLANK.replace("Week 1", title))


@pytest.mark.parametrize(
    ("possible", "mark", "said"),
    [
        ("", "1.5", "no maximum, so they are out of 4"),
        ("0.00", "1.5", "no maximum"),
        ("1", "0.38", "scaled from 4 to 1 point."),
        ('"1,000.00"', "375", "scaled from 4 to 1,000 points"),
        ('"1.000,00"', "375", "scaled from 4 to 1,000 points"),
    ],
)
def test_marks_are_scaled_to_the_maximum(book, possible, mark, said):
    book.hand_in(JANE)
    filled = book.take(BLANK.replace("4.00", possible), column="week 1")
    assert column_of(filled, "Week 1 (2)")[2] == mark and said in book.notes


def test_a_large_class_gets_few_short_notes(book):
    book.hand_in(JANE)
    book.take(BLANK + "".join(f"Name {n},{n}\n" for n in range(1, 300)), column="week 1")
    assert book.notes.count("\n") == 1 and book.notes.endswith("Name 11; and 288 more.")


@pytest.mark.parametrize(
    ("status", "days"),
    [
        ("Submitted for grading - 2 days 3 hours late", 2.125),
        ("Submitted for grading - 1 day late - Graded", 1),
        ("Submitted for grading - 1 hour 30 mins late", 1 / 16),
        ("Draft (not submitted) - 1 min 48 secs late", 1 / 800),
        ("Submitted for grading - 1 year 2 days late", 367),
        ("Submitted for grading - 2 days 3 hours early", 0),
        ("No submission - Assignment is overdue by: 4 days 2 hours", 0),
        ("Submitted for grading - Extension granted until: Monday, 5 October 2026, 9:00 AM", 0),
    ],
)
def test_lateness(status, days):
    assert days_late_in(status) == pytest.approx(days)


def test_a_worksheets_roster(book):
    book.take(
        "Identifier,Full name,Email address,ID number,Status,Group,Grade\n"
        "Participant 7,Jane Doé,jd@uni.example,007,Draft (not submitted) - 12 hours late,Owls,\n"
        "Participant 8,,,,No submission,"
        '"Not a member of any group, so unable to make submissions.",'
    )
    (roster,) = Records(book.root / "records").rosters()
    assert roster.scope == "Moodle 01_sums"
    assert roster.rows == [
        Listed("7", "Jane Doé", ["jd@uni.example", "007", "Participant 7"], "Owls", 0.5, True),
        Listed("8", "Participant 8", ["Participant 8"]),
    ]


def test_a_worksheet_comes_back_with_what_its_importer_needs(book):
    book.hand_in(ON_MOODLE)
    header, row = cells_of(book.take(worksheet({7: "Jane Doé"})))
    returned = dict(zip(header, row, strict=True))
    assert [returned[name] for name in ("Identifier", "Grade")] == ["Participant 7", "37.5"]
    assert returned["Last modified (grade)"] == "-" and "Online text" not in returned


def test_a_row_without_its_maximum_is_scaled_like_the_others(book):
    book.hand_in(ON_MOODLE)
    filled = book.take(worksheet({7: "Jane Doé", 8: "Rich Roe"}).replace("100.00", "", 1))
    assert column_of(filled, "Grade") == ["37.5", ""]


def test_a_locked_grade_gets_neither_mark_nor_comment(book):
    book.hand_in(ON_MOODLE)
    filled = book.take(worksheet({7: "Jane Doé"}).replace("Yes", "No"), replace=True)
    assert column_of(filled, "Grade") == column_of(filled, "Feedback comments") == [""]
    assert "can't be changed in Moodle: Jane Doé (37.5)" in book.notes


def test_the_comment_says_what_the_student_may_know_and_stays_text(book):
    book.hand_in(ON_MOODLE, answers={"a": "passed", "b": "to be marked"}, is_solution=True)
    hostile = "=1+1 <script>x</script> &amp; 好"
    book.decide(
        f'{DECISIONS}Jane Doé,01,,,"{hostile}\nSee me.",\n'
        "Jane Doé,01,b,3,Clear.,\neveryone,,,,,10% a day"
    )
    late = worksheet({7: "Jane Doé"}, status="Submitted for grading - 1 day 2 hours late")
    book.take(late.encode("cp1252"))
    (comment,) = column_of(book.content.decode("cp1252"), "Feedback comments")
    page = BeautifulSoup(comment, "html.parser")
    assert comment.startswith("<p>") and {tag.name for tag in page.find_all()} == {"p", "br"}
    assert list(page.stripped_strings) == [
        "01_sums: 3.7 of 4 points.",
        "0.8 points off for 2 days late.",
        hostile,
        "See me.",
        "Task 1: right, 1.5 of 1.5 points.",
        "Task 2: 3 of 2.5 points. Clear.",
    ]


def test_a_worksheet_in_another_language(book):
    book.hand_in(ON_MOODLE)
    for headings, said in [
        ([], r"'ID', 'Vollständiger Name'.*--heading \"Grade=Bewertung\""),
        (HEADINGS, "Maximum grade=.*'Bestwertung'"),
        ([*HEADINGS, "Maximum grade=Best"], "no heading 'Best'"),
        (["Bewertung=Grade"], "must read like.*Identifier, Full name"),
    ]:
        with pytest.raises(CourseError, match=said):
            book.take(GERMAN, headings=headings)
    filled = book.take(GERMAN, headings=[*HEADINGS, "Maximum grade=Bestwertung"])
    assert filled == GERMAN.replace(",,", ",3.75,")
    assert "Lateness and drafts are unknown" in book.notes
    assert "--heading: Group, Feedback comments" in book.notes

    book.hand_in(Student("Jane Doé", "Moodle", "70"), "02_more")
    next_week = GERMAN.replace("in7", "in70")
    filled = book.take(next_week, "02_more", headings=["Feedback comments=Kommentar"])
    assert column_of(filled, "Bewertung") == ["3.75"]
    assert "1.5 of 4 points" in column_of(filled, "Kommentar")[0]
    assert column_of(book.take(worksheet({70: "Jane Doé"}), "02_more"), "Grade") == ["37.5"]
