"""What each task's check expects, and the file in exercises/checks/ that stores it."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lecture_lib.course.errors import CourseError

FORMAT = 3  # earlier formats have some of its fields, with the same meanings


@dataclass(frozen=True)
class Check:
    """What the solution and each known mistake return, and never their code."""

    id: str
    number: int
    points: float
    hints: list[str]
    expected: list[Any]  # one for each case, or a single value if there are no cases
    cases: list[dict[str, Any]] | None = None
    mistakes: list[dict[str, Any]] = field(default_factory=list)  # name, message, outcomes, share
    options: dict[str, str] | None = None
    tolerance: float = 0
    has_hidden_tests: bool = False
    optional: bool = False
    expects_frame: bool = False
    pitfalls: list[dict[str, Any]] = field(default_factory=list)  # name, where, message, cases
    refuses: list[str] = field(default_factory=list)  # such as "sklearn.precision_score"
    probe: str = ""  # code that tries the answer on a case, in place of a plain call
    labels: list[str] = field(default_factory=list)  # the probe's cases, in words
    afterwards: str = ""
    question: str = ""
    worked: str = ""
    variants: list[dict[str, Any]] = field(default_factory=list)  # the fields that differ
    by_hand: bool = False  # a teacher marks it, and `worked` is its model answer
    rubric: dict[str, float] = field(default_factory=dict)
    known_by: list[str] = field(default_factory=list)  # texts in a file that is the whole answer
    for_credit: bool = False  # then it holds no result, and tests only the answer's `form`
    form: dict[str, Any] = field(default_factory=dict)  # kind, length, letters
    questions: dict[str, dict[str, str]] = field(default_factory=dict)  # by release, then by draw

    @property
    def title(self) -> str:
        return f"Task {self.number} ({self.id})"

    @property
    def trial(self) -> dict[str, Any]:
        """The arguments of `observe`. They hold no result, so they may enter the sandbox."""
        return {"name": self.id, "cases": self.cases, "probe": self.probe, "refuses": self.refuses}

    def family(self) -> list["Check"]:
        """This check, then its variants. Each has an answer of its own name: x, x_v2, x_v3."""
        others = enumerate(self.variants, start=2)
        return [self, *(replace(self, id=f"{self.id}_v{n}", variants=[], **v) for n, v in others)]

    def without_worked_solutions(self) -> "Check":
        """For a class: `check.solution` must not hand out the answers that a teacher will mark."""
        variants = [variant | {"worked": ""} for variant in self.variants]
        return replace(self, worked="", rubric={}, variants=variants)


def checks_as_json(checks: list[Check], source: str = "") -> str:
    """The text of an exercise's checks file, a task a line. `source` is its master's hash."""
    unset = vars(Check("", -1, -1, [""], [...]))
    stored = [{name: v for name, v in vars(c).items() if v != unset[name]} for c in checks]
    tasks = ",\n".join(json.dumps(task, ensure_ascii=False) for task in stored)
    return f'{{"format": {FORMAT}, "source": "{source}", "tasks": [\n{tasks}\n]}}\n'


class NewerFormat(CourseError):
    """A checks file that is whole, but was written by a later release."""


def read_checks(file: Path, source: str = "") -> list[Check]:
    """The checks in a file of this release or an earlier one, and of this `source`, if given."""
    try:
        stored = json.loads(file.read_bytes())
        if source and stored["source"] != source:
            raise ValueError("It was made from another master.")
        if stored["format"] <= FORMAT:
            return [Check(**task) for task in stored["tasks"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{file} is missing or damaged. Run `lecture copy`.") from error
    raise NewerFormat(f"{file} comes from a later release. Update the course's package.")
