"""Tasks that no check can judge: an essay, a plot, or a whole report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import isfinite
from typing import Any

from lecture_lib.course.checks import Check
from lecture_lib.course.errors import CourseError
from lecture_lib.course.tasks import Task

RUBRIC_JOINT = " | "  # between the ticked items, where they are stored as one text


@dataclass(frozen=True, kw_only=True)
class HandTask(Task):
    """A teacher marks it. Its model answer is the master's, followed by `worked`.

    `rubric` maps each item that a marker can tick to its points, which may be negative. With
    `known_by`, the answer is a file of its own: any notebook or page that holds all these texts.
    """

    rubric: Mapping[str, float] = field(default_factory=dict)
    known_by: Sequence[str] = ()

    def __post_init__(self) -> None:
        if isinstance(self.known_by, str) or not all(text.strip() for text in self.known_by):
            raise CourseError("known_by must be a list of texts, none of them empty")
        if self.mistakes or self.also_right:
            raise CourseError("No check judges a HandTask, so put its mistakes in the rubric")
        for item, points in self.rubric.items():
            if not item or item != " ".join(item.split()) or RUBRIC_JOINT in f" {item} ":
                raise CourseError(
                    f"The rubric item {item!r} must be one line, with no spare space and no "
                    f"{RUBRIC_JOINT!r}"
                )
            if not isfinite(points) or abs(points) > self.points:
                raise CourseError(f"The rubric item {item!r} is worth more than its task")

    def derive(self, task_id: str, number: int, solution: Any) -> Check:
        """`solution` is the model answer, in Markdown."""
        return Check(
            task_id,
            number,
            self.points,
            list(self.hints),
            expected=[None],
            optional=self.optional,
            worked=f"{solution}\n\n{self.worked}".strip(),
            by_hand=True,
            rubric=dict(self.rubric),
            known_by=list(self.known_by),
        )
