"""How an author says what a task checks. docs/authoring.md has an example of each kind."""

import inspect
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from lecture_lib.course.checks import Check
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import earned_by, judge
from lecture_lib.course.observing import Outcome, observe, short_name
from lecture_lib.course.values import pack, same, unpack

RANDOM_CASES = 20
MORE_VARIANTS = 9
MOST_DRAWS = 300
VARYING = ("question", "worked", "afterwards", "hints", "expected", "mistakes", "options")


@dataclass(frozen=True)
class Mistake:
    """A common wrong value or function, with a name for teachers and a message for learners."""

    name: str
    answer: Any
    message: str
    share: float = 0  # of the task's points, which this answer still earns

    def __post_init__(self) -> None:
        if not 0 <= self.share < 1:
            raise CourseError(f"The share of {self.name!r} must be at least 0, and under 1")


def altered(function: Callable[..., Any], *edits: str) -> Callable[..., Any]:
    """A copy of a function with its source edited: the old text, the new, the next old, and so on.

    Most mistakes are the solution with one thing changed. A recursive copy calls itself.
    """
    source = inspect.getsource(function)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        if old not in source:
            raise CourseError(f"{function.__name__} has no `{old}` to alter")
        source = source.replace(old, new)
    exec(source, names := dict(function.__globals__))
    return names[function.__name__]


@dataclass(frozen=True)
class Pitfall:
    """A kind of case, such as one with ties. It names any mistake that shows only on those."""

    name: str
    applies: Callable[..., Any]  # takes the answer's own arguments
    where: str  # goes on from "Your function goes wrong only where"
    message: str


@dataclass(frozen=True, kw_only=True)
class Task:
    """What all kinds of task have. The last four fields are for `with_variants`."""

    points: float
    optional: bool = False
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    also_right: Sequence[Any] = ()
    afterwards: str = ""
    question: str = ""
    answer: Any = None
    worked: str = ""
    another: Callable[[np.random.Generator], "Task"] | None = None

    def _settings(self, task_id: str) -> dict[str, Any]:
        """The fields of the `Check` that are particular to this kind of task."""
        raise NotImplementedError

    def derive(self, task_id: str, number: int, solution: Any) -> Check:
        """The check for this task, once it has been shown to tell the known answers apart."""
        shared = {name: getattr(self, name) for name in ("optional", "afterwards", "worked")}
        check = Check(task_id, number, self.points, list(self.hints), [], question=self.question)
        check = replace(check, **shared, **self._settings(task_id))
        right = observe({task_id: solution}, **check.trial)
        if problems := [o for o in right if "value" not in o]:
            problem = problems[0].get("error") or problems[0].get("message", "it is blank")
            raise CourseError(f"The solution of {task_id} fails: {problem}.")
        check = replace(
            check,
            expected=[outcome["value"] for outcome in right],
            expects_frame="frame" in right[0],
            mistakes=[
                {"name": m.name, "message": m.message, "outcomes": _outcomes_of(check, m.answer)}
                | ({"share": m.share} if m.share else {})
                for m in self.mistakes
            ],
        )
        for answer in [*self.also_right, *([] if self.answer is None else [self.answer])]:
            judgement = judge(check, observe({task_id: answer}, **check.trial))
            if judgement.state != "passed":
                raise CourseError(f"A right answer is refused. {judgement.message}")
        _require_apart(check)
        others = islice(self._variants(check), MORE_VARIANTS)
        return replace(check, variants=[_differences(other, check) for other in others])

    def _variants(self, first: Check) -> Iterator[Check]:
        """Draws that work, and that no earlier answer fits."""
        rng, drawn = np.random.default_rng(zlib.crc32(first.id.encode())), [first]
        for _ in range(MOST_DRAWS if self.another else 0):
            task = self.another(rng)  # type: ignore[misc]
            if any(task.question == earlier.question for earlier in drawn):
                continue
            try:
                check = task.as_variant(first)
            except CourseError:
                continue
            if not repeats(check, first) and not repeats(check, drawn[-1]):
                drawn.append(check)
                yield check

    def as_variant(self, first: Check) -> Check:
        """The check for a drawn task. Raises unless its mistakes stay apart even when rounded."""
        check = self.derive(first.id, first.number, self.answer)
        _require_apart(replace(check, tolerance=2 * check.tolerance))
        return check


def repeats(variant: Check, other: Check) -> bool:
    """Whether the answer to the other would do for this variant. Letters have to recur."""
    return not variant.options and same(other.expected, variant.expected, 2 * variant.tolerance)


def _outcomes_of(check: Check, answer: Any) -> list[Outcome]:
    """What an answer does, without an error's wording, which changes and may quote the code."""
    outcomes = observe({check.id: answer}, **check.trial)
    return [{"error": o["error"].split(":")[0]} if "error" in o else o for o in outcomes]


def _require_apart(check: Check) -> None:
    for mistake in check.mistakes:
        judgement = judge(check, mistake["outcomes"])
        if judgement.mistake != mistake["name"] or not judgement.message.endswith(
            mistake["message"] + earned_by(check, judgement.share)
        ):
            taken_for = repr(judgement.mistake) if judgement.mistake else "the solution"
            raise CourseError(
                f"{check.id} can't tell the mistake {mistake['name']!r} from {taken_for}. "
                "Add a case on which they differ, or drop it if the probe already catches it."
            )


def _differences(variant: Check, first: Check) -> dict[str, Any]:
    names = (*VARYING, "tolerance")
    return {name: v for name in names if (v := getattr(variant, name)) != getattr(first, name)}


def with_variants(
    make: Callable[..., Task],
    first: Mapping[str, Any],
    draw: Callable[[np.random.Generator], Mapping[str, Any]],
) -> Task:
    """The task `make(**first)`, with more of its kind from `make(**draw(rng))`."""
    return replace(make(**first), another=lambda rng: make(**draw(rng)))


@dataclass(frozen=True, kw_only=True)
class ValueTask(Task):
    """A number, a word or a list, worked out by hand. Two decimals are enough by default."""

    tolerance: float = 0.005

    def _settings(self, task_id: str) -> dict[str, Any]:
        return {"tolerance": self.tolerance}


@dataclass(frozen=True, kw_only=True)
class ChoiceTask(Task):
    """One letter. `options` maps each letter to why it is right or wrong."""

    options: dict[str, str]

    def _settings(self, task_id: str) -> dict[str, Any]:
        return {"options": self.options}


@dataclass(frozen=True, kw_only=True)
class FunctionTask(Task):
    """A function. A case maps its parameters, in order, to arguments; put the smallest first."""

    cases: Sequence[dict[str, Any]]
    random_case: Callable[[np.random.Generator], dict[str, Any]] | None = None
    tolerance: float = 1e-6
    pitfalls: Sequence[Pitfall] = ()
    refuses: Sequence[Any] = ()  # the functions and classes that would do the task's work

    def _settings(self, task_id: str) -> dict[str, Any]:
        cases = list(self.cases)
        if self.random_case:
            rng = np.random.default_rng(zlib.crc32(task_id.encode()))
            cases += [self.random_case(rng) for _ in range(RANDOM_CASES)]
        packed = [{name: pack(argument) for name, argument in case.items()} for case in cases]
        return {
            "cases": packed,
            "tolerance": self.tolerance,
            "pitfalls": [_located(pitfall, packed, task_id) for pitfall in self.pitfalls],
            "refuses": _names(self.refuses),
        }


def _located(pitfall: Pitfall, cases: list[dict[str, Any]], task_id: str) -> dict[str, Any]:
    inside = [i for i, case in enumerate(cases) if pitfall.applies(*map(unpack, case.values()))]
    if not 0 < len(inside) <= len(cases) * 2 / 3:
        raise CourseError(
            f"{task_id}: the pitfall {pitfall.name!r} applies to {len(inside)} of {len(cases)} "
            "cases. To say anything, it needs some of them, and at most two thirds."
        )
    return {
        "name": pitfall.name,
        "where": pitfall.where,
        "message": pitfall.message,
        "cases": inside,
    }


def _names(shortcuts: Sequence[Any]) -> list[str]:
    return [short_name(shortcut.__module__, shortcut.__qualname__) for shortcut in shortcuts]


@dataclass(frozen=True, kw_only=True)
class TableTask(Task):
    """A function on a real table, tried by the code of the task's `# Probe:` cell.

    `cases` maps a few words on each case to the probe's keyword arguments. `caught` has wrong
    answers, each under the name of the `Fault` that the probe must raise for it.
    """

    cases: Mapping[str, dict[str, Any]]
    caught: Sequence[tuple[str, Any]] = ()
    tolerance: float = 1e-3
    refuses: Sequence[Any] = ()
    probe: str = ""

    def _settings(self, task_id: str) -> dict[str, Any]:
        if not self.probe:
            raise CourseError(f"{task_id} needs a cell that starts with `# Probe: {task_id}`.")
        return {
            "cases": [{name: pack(v) for name, v in case.items()} for case in self.cases.values()],
            "labels": list(self.cases),
            "probe": self.probe,
            "tolerance": self.tolerance,
            "refuses": _names(self.refuses),
        }
