"""A release for credit: what the class gets, and what `check` tells a student there."""

import json
import os
import re

import nbformat
import pytest

from lecture_lib.course.checks import Check
from lecture_lib.course.forms import form_of
from lecture_lib.course.in_notebook import Feedback, NotebookChecks, checks_switched_off
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_lib.course.tasks import FunctionTask, Mistake, ValueTask, with_variants
from lecture_tools.master import Master
from lecture_tools.material import material_root
from lecture_tools.teaching.credit.drawing import pool_of, with_fresh_cases
from lecture_tools.teaching.results.folder import holds_marks
from tests.support import hand_tasks
from tests.support.course import contents
from tests.support.credit import Handout, fix_seed, printed, write_master


@pytest.fixture(scope="module")
def fields(tmp_path_factory):
    return write_master(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def given(fields, tmp_path_factory):
    return Handout(fields, fix_seed(tmp_path_factory.mktemp("term") / "marks"))


def real(name, folder):
    master = Master(next((material_root() / "solutions").glob(f"{name}_*.py")))
    return master, Handout(master, fix_seed(folder / "marks"))


def said_of(given, task, answer):
    """What `check` says, and whether it raised."""
    try:
        return printed(exec, f"check({task!r})", {"check": given.check(), task: answer}), False
    except Feedback as feedback:
        return str(feedback), True


def test_the_class_gets_no_answer_and_no_first_numbers(given):
    nbformat.validate(given.notebook)
    page = "\n".join(cell.source for cell in given.notebook.cells)
    assert "SECRET" not in given.text + page
    assert "3 by 7" not in page and "fence(3, 7)" not in page and "moo" not in page
    assert "## Task 1. A field (2 points)\n\nThe next cell defines `fence`.\ndef fence(" in page
    stored = json.loads(given.text)["tasks"]
    allowed = {"id", "number", "points", "hints", "expected", "for_credit", "form"}
    assert {name for task in stored for name in task} == allowed | {"questions", "cases"}
    assert not any(task["expected"] or task["hints"] for task in stored)
    assert stored[2]["cases"] == [{"n": 4}]


def test_the_pool_is_large_and_has_no_public_question(given, fields):
    area, animal = (set(check.questions[given.release].values()) for check in given.checks[:2])
    assert len(area) == 100
    assert len(animal) == 2 * (24 - 1)  # each wording, in each order but the public one
    assert not (area | animal) & {v.question for check in fields.checks for v in check.family()}
    assert len({given.question(f"s{n}", "area") for n in range(100)}) > 50  # 63 are expected


def test_the_teacher_is_told_which_answers_are_public(given, tmp_path):
    assert given.said.endswith("with the answers of the practice copy: Task 4 (letter).\n")
    few = write_master(tmp_path, "(11, 30)", "(11, 13)", "(31, 60)", "(31, 33)")
    said = Handout(few, tmp_path / "marks").said
    assert "Task 1 (area) has only 4 variants, 4 of them in the practice copy." in said


def test_a_seed_is_made_once_and_for_its_owner(fields, tmp_path):
    first, stored = Handout(fields, tmp_path / "a"), contents(tmp_path / "a")
    again, other = Handout(fields, tmp_path / "a"), Handout(fields, tmp_path / "b")
    assert (again.notebook, again.text) == (first.notebook, first.text)
    assert contents(tmp_path / "a") == stored and holds_marks(tmp_path / "a")
    assert other.checks[0].questions[other.release] != first.checks[0].questions[first.release]
    seed = tmp_path / "a" / "records" / "keys" / "seed"
    assert seed.read_text() not in first.text + nbformat.writes(first.notebook)
    if os.name == "posix":
        assert [path.stat().st_mode & 0o777 for path in (seed, seed.parent)] == [0o600, 0o700]


def test_case_and_spaces_in_an_id_make_no_difference(given):
    assert given.question(" AB 12\N{NO-BREAK SPACE}", "area") == given.question("ab12", "area")
    assert given.question(4711, "area") == given.question("4711", "area")


def test_what_a_student_is_told_before_signing_or_with_the_wrong_files(given, fields):
    check = given.check()
    for blank in ("", "  ", ..., None):
        with pytest.raises(Feedback, match="Write your student id between the quotes"):
            check.sign(blank)
    with pytest.raises(Feedback, match="shows here once you have signed"):
        check.question("area", given.release)
    assert printed(check.sign, "Ada").startswith("Signed as ada.")
    assert "run each question's cell again" in printed(check.sign, "Bo")
    with pytest.raises(Feedback, match="did not come with this notebook"):
        check.question("area", "0" * 12)
    with pytest.raises(Feedback, match="These checks are for practice"):
        NotebookChecks(fields.checks).sign("Ada")
    with checks_switched_off():
        assert printed(NotebookChecks([]).question, "area", given.release) == ""


@pytest.mark.parametrize(
    ("task", "answers"),
    [
        ("area", [21, 10, -0.5]),
        ("animal", ["a", "B", "(c)", "d"]),
        ("halve", [lambda n: n // 2, lambda n: 2 * n]),
        ("letter", ["a", "b"]),
    ],
)
def test_check_says_the_same_of_right_and_wrong(given, task, answers):
    [(said, raised)] = {said_of(given, task, answer) for answer in answers}
    assert not raised and said.startswith("○") and "Only grading will tell" in said


@pytest.mark.parametrize(
    ("task", "answer", "words"),
    [
        ("area", ..., "not answered yet"),
        ("area", "21", "your answer is text, and the task asks for a number."),
        ("animal", "cow", "one letter in quotes: 'a', 'b', 'c', 'd'."),
        ("halve", lambda n: None, "your function returned None, and the task asks for a number."),
        ("halve", lambda n: n / 0, "your function raised ZeroDivisionError"),
    ],
)
def test_check_names_a_flaw_of_form(given, task, answer, words):
    said, raised = said_of(given, task, answer)
    assert raised and words in said and "hint" not in said


@pytest.mark.parametrize("help_", ["hint", "another", "solution"])
def test_help_is_refused_with_its_reason(given, help_):
    said = printed(getattr(given.check(), help_), "area")
    assert said.startswith("This exercise is for credit, so")


def test_a_length_is_told_only_where_it_is_not_part_of_the_task():
    def derived(answer, *wrong):
        mistakes = [Mistake("errs", each, "No.") for each in wrong]
        return ValueTask(points=1, mistakes=mistakes).derive("x", 1, answer)

    form = form_of([derived([1, 2], [2, 1]), derived([3, 4])])
    check = Check("x", 1, 1, [], [], for_credit=True, form=form)
    assert "has 1 entry, and there should be 2" in judge(check, [{"value": [1]}]).message
    assert "length" not in form_of([derived([1, 2], [1, 2, 3])])
    assert "length" not in form_of([derived([1, 2]), derived([3])])


def test_a_task_marked_by_hand_passes_without_its_model_answer(tmp_path):
    given = Handout(Master(hand_tasks.write_master(tmp_path)), tmp_path / "marks")
    assert "tumour" not in given.text and "costly error" not in given.text and not given.said
    assert "A teacher marks it" in said_of(given, "why_recall", None)[0]


def test_options_that_point_at_each_other_keep_their_order(tmp_path):
    master = write_master(tmp_path, "owl", "none of these")
    pool = pool_of(master.tasks["animal"][0], master.checks[1], "seed")
    assert sorted(variant.expected for variant in pool.values()) == [["b"], ["c"]]


def test_a_draw_that_fails_is_passed_over():
    def share(n):
        return ValueTask(points=1, question=f"1/{n}?", answer=1 / n, tolerance=1e-9)

    task = with_variants(share, {"n": 90}, lambda rng: {"n": int(rng.integers(1, 30))})
    risky = with_variants(share, {"n": 90}, lambda rng: {"n": int(rng.integers(0, 30))})
    assert len(pool_of(risky, task.derive("x", 1, 1 / 90), "seed")) == 29 - 9


def fresh_numbers(solution, **fields):
    task = FunctionTask(points=1, cases=[{"n": 4}], **fields)
    public = task.derive("f", 1, solution)
    fresh = with_fresh_cases(task, solution, public, "seed")
    return fresh, *([case["n"] for case in check.cases] for check in (public, fresh))


def test_a_fresh_case_on_which_right_answers_disagree_is_dropped():
    def draw(rng):
        return {"n": int(rng.integers(60))}

    _, public, _ = fresh_numbers(abs, random_case=draw)
    agreed = {*public, *range(0, 60, 2)}
    other = [lambda n: n if n in agreed else -1]
    _, _, fresh = fresh_numbers(abs, random_case=draw, also_right=other)
    assert len(fresh) == 21 and fresh[0] == 4 and set(public) != set(fresh) <= agreed


def test_a_mistake_that_only_a_public_case_shows_is_still_caught():
    def draw(rng):
        return {"n": int(rng.integers(10**9))}

    _, public, _ = fresh_numbers(abs, random_case=draw)
    rare = Mistake("slips once", lambda n: n * (n != public[5]), "Once.")
    check, _, fresh = fresh_numbers(abs, random_case=draw, mistakes=[rare])
    assert len(set(fresh) - set(public)) == 20
    assert judge(check, observe({"f": rare.answer}, **check.trial)).mistake == "slips once"


@pytest.mark.parametrize(
    ("share", "ending"), [(0.25, "Upside down. This still earns 0.5 of 2 points."), (0, "down.")]
)
def test_a_mistake_with_a_share_says_what_it_still_earns(share, ending):
    task = ValueTask(points=2, mistakes=[Mistake("inverts", 2, "Upside down.", share=share)])
    judgement = judge(task.derive("half", 1, 0.5), [{"value": 2}])
    assert judgement.message.endswith(ending) and judgement.credit == share


@pytest.mark.parametrize("name", ["12", "15b"])
def test_a_real_exercise_keeps_nothing_of_its_first_questions_or_its_answers(name, tmp_path):
    master, given = real(name, tmp_path)
    page = " ".join(" ".join(cell.source for cell in given.notebook.cells).split())
    assert "show_loan_roc(0)" not in page and "```" not in page
    for check in master.checks:
        assert not check.variants or " ".join(check.question.split()[:12]) not in page
        told = [*check.hints, *(check.options or {}).values(), check.worked, check.afterwards]
        for text in filter(None, [*told, *(mistake["message"] for mistake in check.mistakes)]):
            assert json.dumps(text, ensure_ascii=False)[1:-1] not in given.text


def test_exercise_11_as_a_student_meets_it(tmp_path):
    master, given = real("11", tmp_path)
    numbers = re.findall(r"\d+", given.question("ada", "spam_f2"))
    assert len(numbers) == 5 and numbers != ["200", "40", "25", "20", "2"]
    task, solution = master.tasks["threshold_report"]
    leaky = dict(task.caught)["chooses on the test rows"]
    assert said_of(given, "threshold_report", leaky) == said_of(given, "threshold_report", solution)
    assert "test rows" not in given.text
    said, raised = said_of(given, "threshold_report", lambda *arguments: None)
    assert raised and "your code gave None" in said
