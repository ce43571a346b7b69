"""What an exercise asks: all that the reports need to know of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

OPTION = re.compile(r"^[-|] \*\*\((\w)\)\*\* (.*(?:\n +\S.*)*)", re.M)  # an item, or a row


@dataclass(frozen=True)
class Question:
    """One task. `text` is Markdown, and starts with the heading if the task has one."""

    id: str
    number: int
    points: float
    text: str = ""
    blank: str = ""  # the answer's cell, as students get it
    solution: str = ""  # and as the teacher wrote it
    by_hand: bool = False
    rubric: dict[str, float] = field(default_factory=dict)
    model_answer: str = ""

    def points_for(self, ticked: Sequence[str]) -> float:
        """A rubric with no positive item counts down from full marks."""
        start = 0 if any(worth > 0 for worth in self.rubric.values()) else self.points
        total = start + sum(self.rubric.get(item, 0) for item in ticked)
        return round(min(max(total, 0), self.points), 4)


@dataclass(frozen=True)
class Outline:
    """`edition` changes with the solution or its data, and `lesson` is the lesson's file."""

    name: str
    edition: str = ""
    title: str = ""
    lesson: str = ""
    questions: list[Question] = field(default_factory=list)
    given: list[str] = field(default_factory=list)  # each cell of the blank exercise and its lesson


def options_in(question: str) -> dict[str, str]:
    """The text of each letter that a question offers."""
    return {
        letter: " ".join(text.strip("| ").replace(" |", ",").split())
        for letter, text in OPTION.findall(question)
    }
