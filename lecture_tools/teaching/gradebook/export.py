"""What Canvas's gradebook and Moodle's grading worksheet have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.cells import id_in, number_in
from lecture_tools.teaching.gradebook.sheet import Sheet
from lecture_tools.teaching.gradebook.table import LOGINS, NAMES, Table, require_own_ids
from lecture_tools.teaching.results.roster import Listed

THOUSANDS = re.compile(r"[.,'\s](?=\d{3}[.,])")
SHORTENED = re.compile(r"\d[eE]\+?\d+$")  # as a spreadsheet shows a long number


class Export(Table, ABC):
    """A platform's file. `students` are by their rows."""

    platform: str
    id_heading: str
    excused: str  # what the platform takes for a student who is, if anything
    if_uploaded: str  # what goes wrong when a file is uploaded again, and what to do

    def __init__(self, sheet: Sheet, header: int, translated: Mapping[str, str]) -> None:
        super().__init__(sheet, header, translated)
        ids = {row: self.cell(row, self.id_heading) for row in self.rows()}
        if spoiled := next(filter(SHORTENED.search, ids.values()), None):
            raise CourseError(
                f"A spreadsheet has shortened an id in {self.file_name} to {spoiled}. "
                "Export it again."
            )
        self.students = {row: self._student(row) for row in ids if id_in(ids[row])}
        if not self.students:
            raise CourseError(f"{self.file_name} has no student with an {self.id_heading}.")
        require_own_ids(list(self.students.values()), self.file_name)

    def _student(self, row: int) -> Listed:
        own_id = self.cell(row, self.id_heading)
        return Listed(id_in(own_id), self.name_in(row) or own_id, self.cells(row, *LOGINS))

    def maximum(self, column: int) -> float | None:
        """The most that an assignment gives, if the file says."""
        stated = sorted(set(self._stated_maxima(column)) - {""})
        numbers = {number_in(THOUSANDS.sub("", text)) for text in stated}
        if None in numbers or len(numbers) > 1:
            raise CourseError(
                f"{self.file_name} gives {' and '.join(map(repr, stated[:3]))} as the maximum of "
                f"{self.titles[column]!r}. It must be one number."
            )
        return next(filter(None, numbers), None)

    def to_upload(self, marked: Collection[int]) -> bytes:
        """Only these columns of marks: any other could undo what was entered since the export."""
        columns = {*self.columns(self.id_heading, *NAMES, *LOGINS), *self._also_needed(), *marked}
        above = [row for row in self.rows() if row < min(self.students)]  # Canvas's maxima
        return self.sheet.to_bytes([self.header, *above, *self.students], sorted(columns))

    def notes(self) -> list[str]:
        """What the file does not tell."""
        return []

    @abstractmethod
    def assignments(self) -> dict[int, set[str]]:
        """The columns that take marks. In a later export, each has some of the same signs."""

    @abstractmethod
    def why_closed(self, row: int, column: int) -> str:
        """Why the platform takes no mark in this cell, if it does not."""

    @abstractmethod
    def _stated_maxima(self, column: int) -> list[str]: ...

    @abstractmethod
    def _also_needed(self) -> Collection[int]: ...
