"""New numbers: how they are drawn, asked for, given up on and marked."""

import json

import pytest

from lecture_lib.course.checks import checks_as_json, read_checks
from lecture_lib.course.errors import CourseError
from lecture_lib.course.in_notebook import Feedback, NotebookChecks
from lecture_lib.course.tasks import Mistake, ValueTask, with_variants
from lecture_tools.master import Master
from tests.support.course import MASTER, NAME, RIGHT, answered, lecture, read_grades, save

VARIED = MASTER.replace("See [the", "What is 21 of 42? See [the").replace(
    "task = ValueTask(points=1,",
    """from lecture_lib.course.tasks import with_variants
def share(part, whole):
    asked, worked = f"What is {part} of {whole}?", f"The secret: {part}/{whole}."
    return ValueTask(points=1, question=asked, answer=part / whole, worked=worked)
draw = lambda rng: {"part": rng.integers(9), "whole": 9}
task = with_variants(share, {"part": 21, "whole": 42}, draw)
unused = ValueTask(points=1,""",
)


def square(n):
    return ValueTask(
        points=1,
        question=f"What is {n} squared?",
        answer=n * n,
        worked=f"{n} · {n} = {n * n}",
        mistakes=[Mistake("doubles", 2 * n, f"That is {n} + {n}.")],
    )


@pytest.fixture
def first():
    task = with_variants(square, {"n": 3}, lambda rng: {"n": int(rng.choice([-3, *range(10)]))})
    return task.derive("area", 1, 9)


def number_in(check):
    return int(check.question.split()[2])


def test_a_draw_is_kept_only_if_it_is_new_and_its_mistake_shows(first, tmp_path):
    (file := tmp_path / "checks.json").write_text(checks_as_json([first]))
    family = read_checks(file)[0].family()
    # 0 and 2 have their double as their square, and -3 has the first answer.
    assert sorted(map(number_in, family)) == [1, 3, 4, 5, 6, 7, 8, 9]
    assert [check.id for check in family[:3]] == ["area", "area_v2", "area_v3"]
    for check in family:
        n = number_in(check)
        assert check.expected == [n**2] and check.mistakes[0]["message"] == f"That is {n} + {n}."


def test_a_learner_gives_up_and_goes_on_with_new_numbers(first, capsys):
    notebook, family = {"check": NotebookChecks([first])}, first.family()

    def run(code):
        exec(code, notebook)
        return capsys.readouterr().out

    assert "3 · 3 = 9" in run('check.solution("area")')
    for _ in range(2):
        said = run('check.another("area")')
        assert family[1].question in said and "area_v2 = ..." in said and "·" not in said
    with pytest.raises(Feedback, match=r"\(area_v2\): you answered 9"):
        run('area_v2 = 9; check("area_v2")')
    assert "1 of 1 point" in run(f'area_v2 = {number_in(family[1]) ** 2}; check("area_v2")')
    assert run('check.another("area")') == said  # so Run All leaves it above its answer
    assert 'check.another("area_v2")' in said
    assert 'check.another("area_v3")' in run('check.solution("area_v3")')
    assert "area_v4 = ..." in run('check.another("area_v3")')
    assert "last of the 8" in run('check.another("area_v8")')
    with pytest.raises(Feedback, match="name of a task"):
        run('check("area_v9")')


def test_the_question_in_the_text_and_in_the_definition_cannot_drift(course):
    (file := course / f"solutions/{NAME}.py").write_text(VARIED.replace("21 of 42", "21 of 43"))
    with pytest.raises(CourseError, match="The text lacks: What is 21 of 42"):
        Master(file).exercise()


def test_any_right_variant_earns_the_points_and_a_wrong_one_costs_none(course, tmp_path):
    (file := course / f"solutions/{NAME}.py").write_text(VARIED)
    third = Master(file).checks[0].family()[2]
    right = f'check.another("half")\nhalf_v3 = {number_in(third)} / 9\ncheck("half_v3")'
    for student, half, extra in [
        ("first", "0.5", "half_v2 = 7"),
        ("third", "7", right),
        ("none", "...", "half_v3 = 0.5"),
    ]:
        notebook = answered(file, after=[extra], **RIGHT | {"half": f"half = {half}"})
        save(notebook, tmp_path / "in" / f"{student}.ipynb")
    lecture("grade", tmp_path / "in", "--out", tmp_path / "out", "--no-sandbox")
    rows = read_grades(tmp_path / "out")
    assert {name: row["points"] for name, row in rows.items()} == {
        "first": "7",
        "third": "7",
        "none": "6",
    }
    assert {row["status"] for row in rows.values()} == {"graded"}


@pytest.mark.parametrize("command", ["release", "nbgrader"])
def test_a_class_gets_the_variants_without_their_worked_solutions(course, tmp_path, command):
    (course / f"solutions/{NAME}.py").write_text(VARIED)
    lecture(command, tmp_path / "out")
    [checks] = (tmp_path / "out").rglob("checks/*.json")
    assert "secret" not in checks.read_text()
    assert len(json.loads(checks.read_text())["tasks"][0]["variants"]) >= 5
