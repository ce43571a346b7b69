"""Which exercises go in which of the platform's assignments."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.canvas import ASSIGNMENT_ID
from lecture_tools.teaching.gradebook.cells import as_heading
from lecture_tools.teaching.gradebook.export import Export


@dataclass
class Assignment:
    """What is remembered of one, from export to export."""

    signs: list[str]  # by which an export's column is known to be it
    exercises: list[str] = field(default_factory=list)  # it takes their sum
    marks: dict[str, list[str]] = field(default_factory=dict)  # that we entered, by student's id
    comments: dict[str, list[str]] = field(default_factory=dict)  # the same, as fingerprints


def recognised(export: Export, known: Sequence[Assignment]) -> dict[int, Assignment]:
    """The export's assignments, by column."""
    found = {}
    for column, signs in export.assignments().items():
        found[column] = next((a for a in known if signs & set(a.signs)), Assignment([]))
        found[column].signs = sorted({*signs, *found[column].signs})
    return found


class Placing:
    """Adds exercises to the assignments of an export. `add_up` allows several in one."""

    def __init__(self, export: Export, columns: Mapping[int, Assignment], add_up: bool) -> None:
        self._export, self._columns, self._add_up = export, columns, add_up

    def place(self, exercises: Sequence[str], wanted: str | None, earlier: set[str]) -> None:
        """`earlier` have a place already, in this export or in another."""
        here = {name for assignment in self._columns.values() for name in assignment.exercises}
        new = [name for name in exercises if name not in earlier]
        if self._add_up or not (new or here):  # else they are strays, in another week's download
            new = [name for name in exercises if name not in here]
        if wanted is not None:
            column = self._named(wanted)
            moving = exercises if self._add_up or not (new or self._held(column)) else new
            self._put(moving, column, exercises, is_asked=True)
            return
        titled = {name: self._titled(name) for name in new}
        if all(len(columns) == 1 for columns in titled.values()):
            for name, (column,) in titled.items():
                self._put([name], column, exercises, is_asked=False)
        else:
            self._put(new, self._only(list(self._columns), new), exercises, is_asked=False)

    def _held(self, column: int) -> list[str]:
        return self._columns[column].exercises

    def _title(self, column: int) -> str:
        return as_heading(ASSIGNMENT_ID.sub("", self._export.titles[column]))

    def _titled(self, exercise: str) -> list[int]:
        """For 09_bootstrap: "Bootstrap", "9 Bootstrap" or "Exercise 09. The bootstrap"."""
        number, _, words = as_heading(exercise).partition(" ")
        title = rf"((exercise |lesson )?0*{number.lstrip('0')} )?(the )?{words}"
        return [
            column
            for column in self._columns
            if re.fullmatch(title, self._title(column))
            or self._title(column) == as_heading(exercise)
        ]

    def _named(self, wanted: str) -> int:
        """By its title, or else by some words of it."""
        text, titles = as_heading(wanted), self._export.titles
        same = [
            c for c in self._columns if text == self._title(c) or c == self._export.column(text)
        ]
        part = [c for c in self._columns if f" {text} " in f" {as_heading(titles[c])} "]
        return self._only(same or part, [])

    def _only(self, columns: Sequence[int], exercises: Sequence[str]) -> int:
        if len(columns) == 1:
            return columns[0]
        on_offer = ", ".join(repr(self._export.titles[column]) for column in self._columns)
        whose = f" for {', '.join(exercises)}" * bool(exercises)
        raise CourseError(
            f"Say with --column where the marks{whose} go. The assignments in "
            f"{self._export.file_name}: {on_offer or 'none'}."
        )

    def _put(
        self, moving: Sequence[str], column: int, given: Sequence[str], is_asked: bool
    ) -> None:
        assignment, title = self._columns[column], self._export.titles[column]
        held = assignment.exercises
        if held and not set(held) & set(given):
            if not (is_asked and moving and self._add_up):
                raise CourseError(
                    f"{title!r} in {self._export.file_name} is the assignment that has the marks "
                    f"for {', '.join(held)}. To fill in those, name them with --lesson. For "
                    f"{', '.join(given)}, give an export with its own assignment, or take this "
                    "one with --lesson and --column."
                )
            held, assignment.marks, assignment.comments = [], {}, {}  # not ours to update now
        together = sorted({*held, *moving})
        if len(together) > max(len(held), 1) and not self._add_up:
            raise CourseError(
                f"The class handed in {', '.join(together)}, and there is one column for the "
                "marks. Give --lesson for each exercise that counts towards it."
            )
        for other in self._columns.values():
            other.exercises = [name for name in other.exercises if name not in moving]
        assignment.exercises = together
