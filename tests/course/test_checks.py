"""What a learner reads after a check."""

import sys
import warnings
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from lecture_lib.course.errors import CourseError
from lecture_lib.course.in_notebook import Feedback, NotebookChecks, load_checks
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_lib.course.tasks import FunctionTask, Mistake, ValueTask
from lecture_lib.course.values import pack, plain, same, unpack
from lecture_tools.master import Master
from tests.support.course import NAME, modules_after


@pytest.fixture(scope="module")
def checks(master):
    return {check.id: check for check in Master(master).checks}


def run_check(checks, task, **namespace):
    exec(f"check({task!r})", {"check": NotebookChecks(list(checks.values()))} | namespace)


@pytest.mark.parametrize(
    ("task", "answer", "said"),
    [
        ("half", ..., "not answered yet"),
        ("half", 2, "✗ Task 1 (half): you answered 2. Upside down."),
        ("half", 50, "looks like a percentage"),
        ("half", 0.51, "close, but not close enough"),
        ("half", "0.5", "That is text, and the task asks for a number."),
        ("half", [0.5], "That is a sequence"),
        ("double", lambda x: x**2, "for x=3 you returned 9. That is the square."),
        ("double", lambda x: x**2 * x / x, "That is the square."),
        ("double", lambda x: 3 * x, "for x=2 you returned 6. That is not right."),
        ("double", print, "Is a `return` missing?"),
        ("double", lambda x: 2 * x * x / x, "for x=0 your function raised ZeroDivisionError"),
        ("double", sys.exit, "raised SystemExit"),
        ("double", 4, "not callable"),
        ("letter", "(A)", "you chose (a). Not a."),
        ("letter", 2, "one letter in quotes"),
    ],
)
def test_a_failed_check_is_a_short_message(checks, task, answer, said):
    with pytest.raises(Feedback) as failure:
        run_check(checks, task, **{task: answer})
    lines = failure.value._render_traceback_()
    assert said in " ".join(lines)
    assert len(lines) <= 4 and max(map(len, lines)) <= 96


def test_a_passed_check_shows_its_points_and_keeps_stderr_clean(checks, capsys):
    def noisy(x):
        warnings.warn("Look out.", stacklevel=1)
        print("debugging", file=sys.stderr)
        return np.float32(2 * x)

    run_check(checks, "half", half=Fraction(1, 2))
    assert capsys.readouterr() == ("✓ Task 1 (half): 1 of 1 point.\n", "")
    run_check(checks, "double", double=noisy)
    out, err = capsys.readouterr()
    assert "2 of 2 points" in out and "hidden tests" in out and err == ""


def test_hints_come_one_at_a_time(checks, capsys):
    check = NotebookChecks(list(checks.values()))
    for seen, unseen in [("One.", "Two."), ("Two.", "next hint"), ("no more", "next hint")]:
        check.hint("half")
        out = capsys.readouterr().out
        assert seen in out and unseen not in out
    with pytest.raises(Feedback, match='"half", "double"'):
        check.hint("halve")


def test_missing_checks_are_explained():
    with pytest.raises(Feedback, match="beside the checks folder"):
        load_checks("99_nowhere")


def test_loading_checks_and_passing_one_imports_no_pandas(built):
    program = f"""from lecture_lib.course import load_checks
def double(x): return 2 * x
load_checks({NAME!r})("double")"""
    modules = modules_after(program, built / "exercises")
    assert not {"pandas", "matplotlib", "lecture_tools"} & modules


def test_an_answer_may_change_its_arguments():
    check = FunctionTask(points=1, cases=[{"x": [2, 1]}]).derive("f", 1, sorted)
    for _ in range(2):
        outcomes = observe({"f": lambda x: (x.pop(), x.pop())}, **check.trial)
        assert judge(check, outcomes).state == "passed"


def test_the_right_entries_in_the_wrong_order_are_told_so():
    check = ValueTask(points=1).derive("pair", 1, ["B", "D", "A"])
    assert "wrong order" in judge(check, observe({"pair": ["D", "B", "A"]}, "pair")).message


def test_a_mistake_that_no_case_shows_is_refused():
    task = FunctionTask(points=1, cases=[{"x": 2}], mistakes=[Mistake("sq", lambda x: x * x, "")])
    with pytest.raises(CourseError, match="can't tell the mistake 'sq'"):
        task.derive("double", 1, lambda x: 2 * x)


def test_values_survive_the_checks_file():
    frame = pd.DataFrame({"a": [1.5, np.nan], "b": ["x", "y"]})
    pd.testing.assert_frame_equal(unpack(pack(frame)), frame)
    assert unpack(pack(np.array([[True], [False]]))).dtype == bool
    assert same(plain(pd.Series([1, np.nan])), plain((1.0, float("nan"))), 0)
    assert plain(pd.Index(["a"])) == plain(pd.Categorical(["a"])) == ["a"]
    assert not same([1], [1, 1], 0) and not same(None, 0, 0) and not same(float("nan"), 0, 1)
