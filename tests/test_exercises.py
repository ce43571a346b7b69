"""The checks themselves, for every task of every exercise.

The build has already shown that each known mistake gets its own message, and that each right
answer passes, in every variant.
"""

import re
from functools import cache

import numpy as np
import pytest

from lecture_lib.course.checks import read_checks
from lecture_lib.course.in_notebook import checks_switched_off
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_lib.course.tasks import TableTask, ValueTask
from lecture_lib.course.values import pack, unpack
from lecture_tools.master import Master
from lecture_tools.notebooks import read_notebook
from tests.support import EXERCISES, LESSONS, REPORT, ROOT

pytestmark = pytest.mark.parametrize("exercise", [e for e in EXERCISES if e != REPORT])


@cache
def master_of(exercise):
    return Master(ROOT / "solutions" / f"{exercise}.py")


def tasks_of(exercise):
    """Each stored check, with its definition and its solution."""
    checks = read_checks(ROOT / "exercises" / "checks" / f"{exercise}.json")
    return [(check, *master_of(exercise).tasks[check.id]) for check in checks]


def judgement_on(check, answer):
    return judge(check, observe({check.id: answer}, **check.trial))


def fails_hidden_tests(master, check, answer):
    try:
        exec(f"{master.imports()}\n{master.hidden_tests[check.id]}", {check.id: answer})
    except Exception:
        return True
    return False


def test_has_tasks_of_several_kinds_with_hints_and_points(exercise):
    tasks, text = tasks_of(exercise), master_of(exercise).file.read_text()
    assert 3 <= len(tasks) <= 9
    for check, task, _ in tasks:
        assert check.hints
        assert len(check.options or [*check.mistakes, *getattr(task, "caught", ())]) >= 2
        assert check.has_hidden_tests == bool(check.cases)
        worth = rf"{check.points:g} points?{', optional' * check.optional}"
        assert re.search(rf"## Task {check.number}\..*\({worth}\)", text)
    assert any(check.optional for check, _, _ in tasks) == ("side puzzle" in text)
    if exercise in LESSONS[1:]:
        assert any(isinstance(task, TableTask) and not task.optional for _, task, _ in tasks)


def test_task_ids_belong_to_one_exercise(exercise):
    others = {
        task for other in EXERCISES if other != exercise for task in master_of(other).task_ids
    }
    assert not others & set(master_of(exercise).task_ids)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")  # a right answer may divide 0 by 0
def test_the_solution_and_differently_written_answers_pass(exercise):
    for check, task, solution in tasks_of(exercise):
        assert task.also_right or check.cases is None
        assert judgement_on(check, solution).state == "passed"
        for answer in [solution, *task.also_right]:
            assert not fails_hidden_tests(master_of(exercise), check, answer)


def test_the_blank_exercise_gets_nothing(exercise):
    namespace = {}
    with checks_switched_off():
        for cell in read_notebook(ROOT / "exercises" / f"{exercise}.ipynb").cells:
            if cell.cell_type == "code":
                exec(cell.source, namespace)
    for check, _, _ in tasks_of(exercise):
        assert "not answered yet" in judgement_on(check, namespace[check.id]).message


def test_the_probes_catch_what_they_are_there_for(exercise):
    for check, task, _ in tasks_of(exercise):
        for fault, answer in getattr(task, "caught", ()):
            assert judgement_on(check, answer).mistake == fault, check.id


def test_every_value_task_has_variants_whose_mistakes_stay_wrong(exercise):
    for first, task, _ in tasks_of(exercise):
        family = first.family()
        if isinstance(task, ValueTask):
            assert len(family) >= 6, first.id
            assert len({check.question for check in family}) == len(family)
            assert len({check.worked for check in family}) == len(family)
        for check in family if first.cases is None else []:
            assert judgement_on(check, check.expected[0]).state == "passed"
            for mistake in check.mistakes:
                [value] = [outcome["value"] for outcome in mistake["outcomes"]]
                assert judgement_on(check, value).message.endswith(mistake["message"])
                if check.tolerance == 0.005 and np.asarray(value).dtype == float:
                    assert judgement_on(check, np.round(value, 2)).state == "wrong", check.id
            for letter, explanation in (check.options or {}).items():
                judgement = judgement_on(check, letter.upper())
                assert (judgement.state == "passed") == ([letter] == check.expected)
                assert explanation in judgement.message


def test_a_constant_function_fails(exercise):
    for check, _, _ in tasks_of(exercise):
        for constant in [0, 1, None, *check.expected] if check.cases else []:
            assert judgement_on(check, lambda *_, constant=constant: constant).state == "wrong"


def test_looking_up_the_visible_cases_fails_the_hidden_tests(exercise):
    for check, _, _ in tasks_of(exercise):
        if check.cases and not check.probe:
            keys = [repr([pack(unpack(a)) for a in case.values()]) for case in check.cases]
            table = dict(zip(keys, check.expected, strict=True))

            def looked_up(*arguments, table=table):
                return table[repr([pack(argument) for argument in arguments])]

            assert judgement_on(check, looked_up).state == "passed"
            assert fails_hidden_tests(master_of(exercise), check, looked_up)
