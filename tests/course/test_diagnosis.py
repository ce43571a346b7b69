"""What a wrong answer is told when it is none of its task's known mistakes."""

import random
from functools import cache

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error

from lecture_lib.course.checks import read_checks
from lecture_lib.course.errors import CourseError
from lecture_lib.course.in_notebook import Feedback, NotebookChecks
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_lib.course.tasks import FunctionTask, Pitfall, ValueTask, altered
from tests.support import ROOT

TIES = Pitfall("ties", lambda x: len(set(x)) < len(x), "values repeat", "Count each.")


def check_of(solution, **settings):
    def draw(rng):
        return {"x": rng.integers(1, 30, size=rng.integers(3, 6)) / 40}

    cases = [{"x": np.array([0.3, 0.1, 0.25])}]
    return FunctionTask(points=1, cases=cases, random_case=draw, **settings).derive(
        "f", 1, solution
    )


def judged(check, answer):
    return judge(check, observe({check.id: answer}, **check.trial))


def ranks(x):
    return np.argsort(np.argsort(x, kind="stable")) + 1


@pytest.mark.parametrize(
    ("solution", "answer", "name"),
    [
        (np.argmax, lambda x: np.argmax(x) + 1, "is off by one"),
        (np.mean, lambda x: 100 * np.mean(x), "gives a percentage"),
        (np.mean, lambda x: round(np.mean(x), 2), "rounds too much"),
        (np.mean, np.sum, "does not divide"),
        (np.var, np.std, "takes a root"),
        (np.var, lambda x: np.var(x, ddof=1), "divides by one too few"),
        (np.diff, lambda x: abs(np.diff(x)), "loses the sign"),
        (np.log2, np.log, "uses the wrong logarithm"),
        (lambda x: (x.min(), x.max()), lambda x: (x.min(), 1 - x.max()), "gives the complement"),
        (np.sort, lambda x: np.sort(x)[::-1], "reverses the order"),
        (np.sort, lambda x: x, "has the wrong order"),
        (ranks, lambda x: np.argsort(x, kind="stable") + 1, "gives the sorting order for ranks"),
        (np.sum, lambda x: sum(set(x)), "ties"),
        (np.sum, lambda x: np.sum(x**3), ""),
        (np.sum, lambda x: total(x), "uses an unknown name"),  # noqa: F821
    ],
)
def test_a_slip_is_named_by_how_the_results_stand_to_the_right_ones(solution, answer, name):
    judgement = judged(check_of(solution, pitfalls=[TIES]), answer)
    assert (judgement.state, judgement.mistake) == ("wrong", name)


def test_the_wrong_axis_is_named():
    check = FunctionTask(points=1, cases=[{"x": np.eye(2, 3)}]).derive("f", 1, lambda x: x.sum(0))
    assert "one for each row of `x`" in judged(check, lambda x: x.sum(1)).message


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ([0.25], "That has 1 entry, and there should be 2."),
        ([0.25, 0.9], "Entry 2 is wrong, and the rest is right."),
        ([0.25, 0.7], "Entry 2 is close, but not close enough."),
        ([25, 66.67], "That looks like a percentage."),
        (["0.25", 0.67], "Entry 1 is text, and the task asks for a number."),
        (pd.DataFrame({"a": [1]}), "That is a DataFrame, and the task asks for a sequence."),
        (10**400, "OverflowError"),
    ],
)
def test_a_list_gets_the_advice_that_a_number_gets(answer, said):
    assert said in judged(ValueTask(points=1).derive("pair", 1, [0.25, 2 / 3]), answer).message


def test_a_task_that_wants_a_dataframe_says_so():
    check = check_of(lambda x: pd.DataFrame({"x": x}))
    assert "the task asks for a DataFrame" in judged(check, lambda x: x).message


def feedback(check, **notebook):
    with pytest.raises(Feedback) as failure:
        exec('check("f")', {"check": check} | notebook)
    return str(failure.value)


def test_a_second_try_shows_the_right_result_for_the_smallest_case():
    check = NotebookChecks([check_of(np.sum)])
    assert "0.65" not in feedback(check, f=np.prod)
    assert "The right result for this case is 0.65." in feedback(check, f=np.prod)


def test_after_a_restart_the_learner_is_sent_to_the_cells_above():
    said = feedback(NotebookChecks([check_of(np.sum)]))
    assert "Run All Above" in said and "not answered" not in said


def test_only_the_function_that_would_do_the_work_is_refused():
    def by_the_library(x):
        return mean_squared_error(x, 0 * x)

    def only_imports(x):
        from sklearn.linear_model import Ridge  # noqa: F401
        from sklearn.metrics import mean_absolute_error

        return mean_absolute_error(x**2, 0 * x)

    check = check_of(lambda x: np.mean(x**2), refuses=[mean_squared_error, Ridge])
    assert "`mean_squared_error` from scikit-learn" in judged(check, by_the_library).message
    assert "`Ridge`" in judged(check, lambda x: Ridge()).message
    assert judged(check, only_imports).state == "passed"


def test_a_pitfall_that_nearly_every_case_has_is_refused():
    with pytest.raises(CourseError, match="applies to 21 of 21"):
        check_of(np.sum, pitfalls=[Pitfall("all", lambda x: True, "", "")])


def factorial(n):
    return n * factorial(n - 1) if n else 1


def test_an_altered_function_calls_itself_and_leaves_the_original():
    assert (altered(factorial, "n *", "n +")(4), factorial(4)) == (11, 24)
    with pytest.raises(CourseError, match="has no `n /`"):
        altered(factorial, "n /", "n +")


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "a", "<A>"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=8,
)


@cache
def course_checks():
    return [c for f in sorted(ROOT.glob("exercises/checks/*.json")) for c in read_checks(f)]


def spoiled(value, junk, rng):
    """The value with one part, at any depth, replaced."""
    if not value or not isinstance(value, list | dict) or rng.random() < 0.3:
        return junk
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    (copy := value.copy())[key] = spoiled(value[key], junk, rng)
    return copy


@given(ANYTHING, st.integers(0, 1000))
def test_whatever_an_answer_returns_it_is_judged(junk, seed):
    rng = random.Random(seed)
    for check in course_checks():
        results = [spoiled(e, junk, rng) if rng.random() < 0.6 else e for e in check.expected]
        outcomes = [observe({"x": result}, "x")[0] for result in results]
        outcomes[-1] = outcomes[-1] if seed % 3 else {"error": "KeyError: 1"}
        assert check.title in judge(check, outcomes).message
