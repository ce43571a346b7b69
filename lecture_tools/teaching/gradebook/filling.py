"""Entering the marks, and saying what the teacher should know before uploading them."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from lecture_lib.wording import counted
from lecture_tools.teaching.gradebook.cells import number_in
from lecture_tools.teaching.gradebook.export import Export
from lecture_tools.teaching.gradebook.matching import match_columns
from lecture_tools.teaching.grades import Grade
from lecture_tools.teaching.roster import Listed, Roster


class Gradebook:
    """An export, and the columns that the exercises' marks go in."""

    def __init__(
        self, file: Path, exercises: Sequence[str], *, column: str | None, add_up: bool
    ) -> None:
        """`add_up` allows the sum of several exercises to go in one column."""
        self._export = Export(file)
        self._columns = match_columns(self._export, exercises, column, add_up=add_up)
        self.sheet = self._export.sheet

    def rosters(self) -> list[Roster]:
        """The export's students. Moodle's ids hold only for its assignment's exercises."""
        export = self._export
        rows = [
            Listed(export.id_of(row), export.names_of(row)[1], export.names_of(row))
            for row in export.student_rows
        ]
        exercises = chain(*self._columns.values()) if export.platform == "Moodle" else [""]
        return [Roster(export.platform, rows, exercise) for exercise in exercises]

    def fill(self, grades: Sequence[Grade], *, replace: bool) -> list[str]:
        """Put the marks in, and return the notes for the teacher."""
        notes, own = [], defaultdict(list)
        for column, exercises in self._columns.items():
            for grade in (grade for grade in grades if grade.exercise in exercises):
                if listed := grade.person.row_in(self._export.platform, grade.exercise):
                    own[listed.id, column].append(grade)
                elif grade.record:
                    notes.append(f"No single gradebook row matches {grade.person.name}.")
        for row in self._export.student_rows:
            for column in self._columns:
                notes += self._enter(own[self._export.id_of(row), column], row, column, replace)
        return list(dict.fromkeys(notes))

    def _enter(self, grades: list[Grade], row: int, column: int, replace: bool) -> list[str]:
        name, title, old = (
            grades[0].person.name,
            self._export.titles[column],
            self.sheet.cell(row, column),
        )
        if any(g.cause for g in grades) or all(g.points is None for g in grades):
            return [f"{name} gets no mark in {title}: see grades.csv."]
        notes = [f"{name} did not hand in {g.exercise}." for g in grades if g.points is None]
        mark, most = sum(g.points or 0 for g in grades), sum(g.max_points for g in grades)
        if not (possible := self._export.maximum(row, column)):
            notes.append(f"{title} states no maximum, so its marks are out of {most:g}.")
        elif possible != most:
            mark *= possible / most
            points = counted(possible, "point")
            notes.append(f"Marks in {title} are scaled from {most:g} to {points}.")
        text = f"{round(mark, 2):g}"
        if number_in(old) == float(text):
            return notes
        if old not in ("", "-") and not replace:
            return [*notes, f"{name} keeps {old} in {title}; --replace-marks would make it {text}."]
        self.sheet.write(
            row, column, text.replace(".", ",") if self._export.decimal_comma else text
        )
        return notes
