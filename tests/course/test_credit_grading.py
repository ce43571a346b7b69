"""Grading a release for credit: each notebook against what its own student was asked."""

import re
import shutil
from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell, new_output

from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_tools.notebooks import read_notebook
from lecture_tools.teaching.credit import paper_for
from lecture_tools.teaching.grading.scheme import scheme_of
from tests.support.course import contents, lecture, read_grades, save
from tests.support.credit import NAME, SAME_FOR_ALL, Handout, filled_in, fix_seed, write_master

PUBLIC = SAME_FOR_ALL | {"area": "area = 21", "animal": "animal = 'b'"}
WRONG_KEY = ("area = 3 * 7", "area = 3 * 7 + 1", "answer=wide * long", "answer=wide * long + 1")
REWORDED = ("What is its area?", "How large is it?")


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    root = tmp_path_factory.mktemp("term")
    master, results = write_master(root), fix_seed(root / "marks")
    return Handout(master, results), scheme_of(master), results


def test_a_class_from_the_release_to_the_marks(term, tmp_path):
    given, scheme, _ = term
    marks, solutions = fix_seed(tmp_path / "marks"), scheme.master.file.parent
    lecture("release", tmp_path / "week", "--credit", marks, "--solutions", solutions)
    blank = read_notebook(tmp_path / "week" / "exercises" / f"{NAME}.ipynb")
    ada, bo = given.right_answers("ada"), given.right_answers("bo")
    assert ada["area"] != bo["area"] and ada["animal"] != bo["animal"]
    notebooks = {
        "ada": filled_in(blank, "check.sign('Ada')", **ada),
        "bo": filled_in(blank, "check.sign('Bo')", **ada),
        "cy": given.answered_by("cy", area=f"area = {sum(given.sides('cy'))}"),
        "unsigned": filled_in(blank, **ada),
        "practised": filled_in(scheme.master.exercise(), **PUBLIC),
    }
    for student, notebook in notebooks.items():
        save(notebook, tmp_path / "in" / f"{student}.ipynb")
    lecture("grade", tmp_path / "in", "--out", marks, "--solutions", solutions, "--no-sandbox")
    grades = read_grades(marks)
    points = {student: row["points"] for student, row in grades.items()}
    assert points == {"ada": "15", "bo": "12", "cy": "13.5", "unsigned": "", "practised": ""}
    assert all(grades[s]["status"].startswith("to be marked") for s in ("unsigned", "practised"))


def test_a_paper_has_the_questions_that_its_student_saw(term):
    given, scheme, results = term
    paper = paper_for(given.answered_by("A da"), scheme, results)
    assert paper.signed == "ada" and not paper.undecided
    assert paper.questions == {
        "area": f"## Task 1. A field (2 points)\n\n{given.question('ada', 'area')}",
        "animal": f"## Task 2. A sound (1 point)\n\n{given.question('ada', 'animal')}",
    }
    assert [check.id for check in paper.scheme.checks] == ["area", "animal", "halve", "letter"]
    assert not any(check.variants for check in paper.scheme.checks)


def test_an_unsigned_paper_has_the_question_that_was_saved_in_it(term):
    given, scheme, results = term
    notebook = filled_in(given.notebook)
    asks = next(cell for cell in notebook.cells if 'question("area"' in cell.source)
    asks.outputs = [new_output("display_data", {"text/markdown": "It is 8 by 9."})]
    questions = paper_for(notebook, scheme, results).questions
    assert questions["area"].endswith("It is 8 by 9.") and "does not show" in questions["animal"]


def test_progress_asks_for_a_signature(term, tmp_path):
    solutions = term[1].master.file.parent
    lecture(
        "release", week := tmp_path / "week", "--credit", tmp_path / "m", "--solutions", solutions
    )
    save(filled_in(read_notebook(file := week / "exercises" / f"{NAME}.ipynb"), **PUBLIC), file)
    assert "Write your student id" in lecture("progress", week)


def test_a_shuffled_option_keeps_its_explanation(term):
    given, scheme, results = term
    for student in ("ada", "bo", "cy"):
        paper = paper_for(given.answered_by(student), scheme, results)
        for letter, animal in re.findall(r"\((\w)\)\*\* (\w+)", paper.questions["animal"]):
            assert f"SECRET {animal}." in judge(paper.scheme.checks[1], [{"value": letter}]).message


def test_a_table_of_the_public_results_fails_on_a_case_that_is_shown(term):
    given, scheme, results = term
    table = {case["n"]: case["n"] // 2 for case in scheme.checks[2].cases}
    check = paper_for(given.notebook, scheme, results).scheme.checks[2]
    judgement = judge(check, observe({"halve": lambda n: table.get(n, 0)}, **check.trial))
    failed = int(re.search(r"for n=(\d+) you returned 0", judgement.message)[1])
    assert failed not in table and check.cases[:2] == [{"n": 4}, {"n": 0}]


@pytest.mark.parametrize(
    ("code", "signed"),
    [
        ("check.sign(4711)", "4711"),
        ("%pip list\ncheck.sign( 'Zoë #1' )  # me", "zoë#1"),
        ('check.sign("O\'Neil")\r\n', "o'neil"),
        ("check.sign('ada')\ncheck.sign('bo')", "bo"),
        ("check.sign('ada')\n# check.sign('bo')\ncheck.sign('')", "ada"),
        ("me = 'ada'  # my id\ncheck.sign(student_id=me)", "ada"),
        ("me = 'ada'\nme = me + '2'\ncheck.sign(me)", ""),
        ("check.sign('ada')\ncheck.sign(input())", ""),
        ("check.sign('a' + 'b')", ""),
        ("check.sign(ada)", ""),
    ],
)
def test_a_signature_is_read_or_else_its_tasks_are_left_to_the_teacher(term, code, signed):
    given, scheme, results = term
    paper = paper_for(filled_in(given.notebook, code), scheme, results)
    assert paper.signed == signed
    assert list(paper.undecided) == ([] if signed else ["area", "animal"])


def test_either_the_metadata_or_a_question_cell_names_the_release(term):
    given, scheme, results = term
    whole = given.answered_by("ada")
    bare, cut = deepcopy(whole), deepcopy(whole)
    bare.metadata = {}
    cut.cells = [cell for cell in cut.cells if "check.question" not in cell.source]
    asked = [paper_for(notebook, scheme, results).questions for notebook in (whole, bare, cut)]
    assert asked[0] and asked == [asked[0]] * 3
    cut.metadata = {}
    assert list(paper_for(cut, scheme, results).undecided) == ["area", "animal"]
    with pytest.raises(CourseError, match="released for credit, but its key is not in"):
        paper_for(cut, scheme, results.with_name("elsewhere"))


def test_a_missing_or_damaged_key_is_named(term, tmp_path):
    given, scheme, results = term
    Handout(scheme.master, tmp_path / "last year")
    with pytest.raises(CourseError, match="its key is not in last year"):
        paper_for(given.answered_by("ada"), scheme, tmp_path / "last year")
    copy = shutil.copytree(results, tmp_path / "copy")
    next(copy.rglob(f"{given.release}.json")).write_text('{"format": 2, "val')
    with pytest.raises(CourseError, match="is damaged"):
        paper_for(given.answered_by("ada"), scheme, copy)


def test_a_practice_copy_counts_only_where_nothing_was_released_for_credit(term, tmp_path):
    _, scheme, results = term
    practice = filled_in(scheme.master.exercise(), **PUBLIC)
    assert paper_for(practice, scheme, tmp_path).scheme is scheme
    practice.cells.append(new_code_cell("check.sign('ada')"))
    assert list(paper_for(practice, scheme, results).undecided) == ["area", "animal"]


def test_a_mended_solution_holds_for_the_questions_that_were_asked(tmp_path):
    results = fix_seed(tmp_path / "marks")
    given = Handout(write_master(tmp_path, *WRONG_KEY, "n // 2", "n // 2 + 1"), results)
    notebook, (wide, long) = given.answered_by("ada"), given.sides("ada")
    mended = write_master(tmp_path)
    paper = paper_for(notebook, scheme_of(mended), results)
    assert paper.scheme.checks[0].expected == [wide * long] and not paper.undecided
    assert paper.scheme.checks[2].expected[:2] == [2, 0]
    assert Handout(mended, results).sides("ada") == [wide, long]

    paper = paper_for(notebook, scheme_of(write_master(tmp_path, *REWORDED)), results)
    assert list(paper.undecided) == ["area"]
    assert "changed since the release" in paper.undecided["area"]


def test_an_earlier_release_keeps_its_key_and_its_questions(tmp_path):
    results = fix_seed(tmp_path / "marks")
    first, stored = Handout(write_master(tmp_path), results), contents(results)
    edited = write_master(tmp_path, *REWORDED, "(11, 30)", "(61, 90)", "points=2", "points=3")
    second = Handout(edited, results)
    assert stored.items() < contents(results).items()
    assert second.question("ada", "area", first.release) == first.question("ada", "area")
    assert first.sides("ada")[0] < 30 < second.sides("ada")[0]
    for given in (first, second):
        paper = paper_for(given.answered_by("ada"), scheme_of(edited), results)
        (wide, long), check = given.sides("ada"), paper.scheme.checks[0]
        assert (check.expected, check.points, paper.undecided) == ([wide * long], 3, {})
    mixed = first.answered_by("ada")
    mixed.cells += second.notebook.cells
    assert "several releases" in paper_for(mixed, scheme_of(edited), results).undecided["area"]
