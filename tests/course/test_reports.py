"""The summary, the students' pages and the tables, from made-up records."""

import csv
import io

import nbformat
import pytest
from bs4 import BeautifulSoup

from lecture_lib.course.judging import Judgement, judge
from lecture_lib.course.observing import BLANK
from lecture_tools.master import Master
from lecture_tools.teaching.reports import all_reports
from lecture_tools.teaching.results.folder import ResultsFolder
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.records import Answer
from lecture_tools.teaching.results.roster import Listed, Roster
from lecture_tools.teaching.submissions.uploads import Student
from tests.support.browser import chromium
from tests.support.course import NAME, RIGHT, answered, lecture, need_sandbox, save
from tests.support.term import hand_in, term_of

OPTIONS = "- **(a)** {}\n- **(b)** {}\n- **(c)** Nothing"
QUESTIONS = [
    Question("f", 1, 2, "## Task 1. Halve (2 points)\n\nSee [it](01.ipynb).", solution="SECRET"),
    Question("pick", 2, 1, f"## Task 2. Flaw\n\nWhich?\n\n{OPTIONS.format('Leak', 'Luck')}"),
    Question("essay", 3, 4, "Why?", "", "SECRET", True, {"Clear": 1, "Fair": 3}, "SECRET"),
]
PASSED = Answer(Judgement("passed", "✓ Task 1 (f): 2 of 2 points. Well put."), "f = 1 / 2")
SAID = "✗ Task 1 (f): for x=4 you returned 8. This still earns 0.5 of 2 points."
WRONG = Answer(Judgement("wrong", SAID, "doubles", "The right result is 2.", 0.25), "f = 2")
WAITING = Answer(Judgement("to be marked", "○ Task 3 (essay): a teacher marks it."), "Because")
HEADER = "student,exercise,task,points,comment,rubric,days_late,late_rule\n"


def chose(letter, question=""):
    return Answer(Judgement("wrong", "✗ No.", f"option ({letter})"), question=question)


@pytest.fixture
def root(tmp_path):
    """Cy's options are in another order, so that Cy's (a) is the class's (b)."""
    own = f"Which, for Cy?\n\n{OPTIONS.format('Luck', 'Leak')}"
    answers = {"Ann": (PASSED, chose("b")), "Bob": (WRONG, "passed")}
    answers |= {"Cy": (WRONG, chose("a", own)), "Di": ("unanswered", chose("a"))}
    for name, (f, pick) in answers.items():
        given = {"f": f, "pick": pick, "essay": WAITING}
        record = hand_in(tmp_path, name, questions=QUESTIONS, answers=given)
        work = {"essay": [{"cell_type": "markdown", "source": f"Because of *{name}*"}]}
        ResultsFolder(tmp_path).records.store(record, work)
    hand_in(tmp_path, "Ed", questions=QUESTIONS, cause="a.pdf is not a notebook")
    hand_in(tmp_path, "Flo", questions=QUESTIONS, answers={})
    return tmp_path


def report(root, name, decisions=""):
    return dict(all_reports(term_of(root, HEADER + decisions)))[name]


def page(root, name, decisions=""):
    return BeautifulSoup(report(root, f"{name}.html", decisions), "html.parser")


def table(root, name, decisions=""):
    return list(csv.reader(io.StringIO(report(root, name, decisions).decode("utf-8-sig"))))


def words(tag):
    return " ".join(tag.get_text(" ").split())


def rows(soup):
    return [words(row) for row in soup("tr")]


def test_the_summary_puts_problems_before_absences(root):
    hand_in(root, "Gus", "02_more", worked_in=False)
    said = words(page(root, "summary", "Nobody,01,f,1\nAnn,01,f,9\n"))
    order = ["a.pdf is not a notebook Ed", "4 essay Ann", "the notebook is untouched Gus"]
    order += ["f is given 9 of 2 points Ann", "row 2 is not applied", "not handed in Flo"]
    places = [said.index(text) for text in order]
    assert places == sorted(places)


def test_the_summary_has_each_question_with_its_share_and_its_mistakes(root):
    summary = page(root, "summary", "Ann,01,essay,4,,Clear | Fair\nBob,01,essay,1,,Clear\n")
    said = words(summary)
    assert "Task 1. Halve f 25% right (1 of 4). Mean: 0.75 of 2 points. 1 gave no answer." in said
    assert "50% have full points (1 of 2). Mean: 2.5 of 4 points. 2 to be marked. Why?" in said
    expected = ["2 doubles Bob ; Cy", "2 option (b): Luck Ann ; Cy", "1 option (a): Leak Di"]
    assert rows(summary)[-5:] == [*expected, "2 Clear Ann ; Bob", "1 Fair Ann"]


def test_every_link_of_the_summary_leads_somewhere_and_the_newest_is_first(root):
    lesson = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("On halving")])
    file = save(lesson, root / "notebooks" / "01_sums.ipynb")
    records = ResultsFolder(root).records
    records.store_outline(Outline("01_sums", "e", "Sums", str(file), QUESTIONS))
    hand_in(root, "Ann", "02_more")
    hand_in(root, "Hal", "", cause="a.txt is not a notebook")
    reports, summary = dict(all_reports(term_of(root))), page(root, "summary")
    assert [link.text for link in summary.nav("a")] == ["02", "01"]
    links = {link["href"] for link in summary("a")}
    assert links >= {"copying.html", "#lesson-01_sums", "feedback/Hal.html#files"}
    for target, _, place in (link.partition("#") for link in links):
        assert f'id="{place}"'.encode() * bool(place) in reports[target or "summary.html"]
    assert "On halving" in summary.find(id="lesson-01_sums").text
    file.unlink()
    assert b"#lesson-" not in report(root, "summary.html")


def test_feedback_has_the_question_the_answer_and_the_failing_case(root):
    feedback = page(root, "feedback/Cy")
    f, pick, essay = map(words, feedback("section"))
    assert f == (
        "Task 1. Halve ◐ 0.5 of 2 points See it. Your answer f = 2 Feedback For x=4 you returned "
        "8. This still earns 0.5 of 2 points. The right result is 2."
    )
    assert "Which, for Cy? (a) Luck" in pick
    assert "To be marked Why? Your answer Because of Cy" in essay and "0 of" not in essay
    assert feedback.h2.text == "01_sums: to be marked" and not feedback.a


def test_feedback_does_not_ask_to_check_again(tmp_path, master):
    judgement = judge(Master(master).checks[0], [BLANK])
    hand_in(tmp_path, "Ann", answers={"a": Answer(judgement)})
    assert words(page(tmp_path, "feedback/Ann").section).endswith("Feedback Not answered.")


def test_points_that_a_person_set_are_not_contradicted(root):
    decisions = "Ann,01,f,0,Copied <sic>\nBob,01,f,2\nAnn,01,essay,3,,Fair\nBob,01,essay,2,,Fair\n"
    f, _, essay = map(words, page(root, "feedback/Ann", decisions)("section"))
    assert "✗ 0 of 2 points" in f and "Copied <sic>" in f and "✓" not in f and "2 of 2" not in f
    assert essay.endswith("Fair (+3)") and "a teacher marks" not in essay.lower()
    f, _, essay = map(words, page(root, "feedback/Bob", decisions)("section"))
    assert "✓ 2 of 2 points" in f and "✗" not in f and "0.5" not in f
    assert essay.endswith("Fair") and "Clear" not in essay


@pytest.mark.parametrize(
    ("decisions", "heading", "said"),
    [
        ("Ann,01,,,Mind the date,,2,10% a day", "3.6 of 7 points", "earned 5 points, less 1.4"),
        ("Ann,01,,7,Mind the date,,2,10% a day", "7 of 7 points", "in place of the sum"),
        ("Ann,01,,EX,Mind the date,,2,10% a day", "excused", "does not count"),
    ],
)
def test_decisions_on_a_whole_exercise(root, decisions, heading, said):
    feedback = page(root, "feedback/Ann", f"Ann,01,essay,3\n{decisions}")
    assert feedback.h2.text == f"01_sums: {heading}"
    assert said in words(feedback) and "Mind the date" in words(feedback)
    assert ("less" in words(feedback)) == ("less" in said)


def test_feedback_has_nothing_that_is_for_the_teacher(root):
    given = {"f": PASSED, "pick": "passed", "essay": WAITING}
    hand_in(root, "Gus", questions=QUESTIONS, answers=given, is_solution=True)
    feedback = report(root, "feedback/Gus.html", "Gus,01,f,9\nAnn,01,f,1,For Ann\n").decode()
    assert "9 of 2 points" in feedback
    for text in ("SECRET", "solution", "copying", "is given", "Ann", "Clear"):
        assert text not in feedback


def test_a_record_without_texts_has_no_empty_parts(tmp_path):
    hand_in(tmp_path, "Ann")
    tasks = [words(task) for task in page(tmp_path, "feedback/Ann")("section")]
    assert tasks == ["Task 1 (a) ✓ 1.5 of 1.5 points", "Task 2 (b) ✗ 0 of 2.5 points"]


def test_the_term_table(tmp_path):
    listed = [Listed("7", "Abel, Ann", ["20270007", "aa7"]), Listed("8", "=Bob")]
    listed.append(Listed("9", "Cole, Cy"))
    ResultsFolder(tmp_path).records.store_roster(Roster("Canvas", listed))
    ann, bob = Student("abelann", "Canvas", "7"), Student("bob", "Canvas", "8")
    hand_in(tmp_path, ann)
    hand_in(tmp_path, ann, "02_more", answers={"a": "passed", "b": "passed"})
    hand_in(tmp_path, bob, cause="it is cut off")
    hand_in(tmp_path, bob, "02_more", answers={"a": "passed", "b": "to be marked"})
    hand_in(tmp_path, Student("dunndi", "Canvas", "10"))
    flag = "NOT FINAL; could not grade: 01_sums; to be marked: 02_more"
    assert table(tmp_path, "term.csv", "dunndi,02,,EX\n") == [
        ["student", "id", "login", "01_sums", "02_more", "total", "out_of", "status"],
        ["Abel, Ann", "7", "aa7", "1.5", "4", "5.5", "8", "complete"],
        ["'=Bob", "8", "", "could not grade", "to be marked", "0", "8", flag],
        ["Cole, Cy", "9", "", "not handed in", "not handed in", "0", "8", "complete"],
        ["dunndi", "10", "", "1.5", "excused", "1.5", "4", "NOT FINAL; not on the roster: 01_sums"],
    ]


def test_the_table_of_tasks(root):
    tasks = table(root, "tasks.csv", "Cy,01,pick,1\n")
    assert len(tasks) == 1 + 4 * 3
    assert [tasks[0], *tasks[7:10]] == [
        ["student", "exercise", "task", "points", "max_points", "result", "mistake"],
        ["Cy", "01_sums", "f", "0.5", "2", "wrong", "doubles"],
        ["Cy", "01_sums", "pick", "1", "1", "set by the teacher", "option (a): Luck"],
        ["Cy", "01_sums", "essay", "", "4", "to be marked", ""],
    ]


def test_the_pages_of_a_graded_class(master, tmp_path):
    need_sandbox()
    changes = {
        "<b>bold": {"half": "half = '<script>alert(1)</script>'"},
        "mistypes": {"half": "half = 2", "double": "def double(x)\n    return 2 * x"},
        "hard-codes": {"double": "double = {2: 4, 3: 6, 0: 0}.get"},
    }
    for student, answers in changes.items():
        save(answered(master, **RIGHT | answers), tmp_path / "in" / student / f"{NAME}.ipynb")
    lecture(
        "grade", tmp_path / "in", "--out", out := tmp_path / "out", "--solutions", master.parent
    )
    pages = {file.stem: file.read_text(encoding="utf-8") for file in out.rglob("*.html")}
    assert not any("<script" in page or "<b>bold" in page for page in pages.values())
    assert "<title>Feedback for &lt;b&gt;bold</title>" in pages["b_bold"]
    assert f"{NAME}: 6 of 7 points" in pages["b_bold"] and "&lt;script&gt;" in pages["b_bold"]
    assert "cell failed with SyntaxError" in pages["mistypes"]
    assert "fails a hidden test" in pages["hard_codes"]
    assert not any("987654" in pages[name] for name in ("hard_codes", "mistypes", "b_bold"))
    assert "1 inverts mistypes" in rows(BeautifulSoup(pages["summary"], "html.parser"))
    header = b"\xef\xbb\xbfstudent,exercise,points,max_points,status\r\n"
    assert (out / "grades.csv").read_bytes().startswith(header)


def test_the_pages_fit_a_phone(root):
    wide = Answer(Judgement("wrong", "✗ " + "8" * 200, "m" * 100), "f = " + "1 + " * 100)
    hand_in(root, "W" * 60, questions=QUESTIONS, answers={"f": wide}, cause="")
    hand_in(root, "W" * 60, "02_" + "more" * 20)
    with chromium() as browser:
        tab = browser.new_page(viewport={"width": 360, "height": 700}, is_mobile=True)
        for name in ("summary.html", f"feedback/{'W' * 60}.html"):
            tab.set_content(report(root, name).decode())
            assert tab.evaluate("document.documentElement.scrollWidth") == 360
