"""Canvas's gradebook: a column for each assignment, with its maximum in a row under the header."""

import re
from collections.abc import Collection
from functools import cached_property

from lecture_tools.teaching.gradebook.cells import NUMBER, as_heading
from lecture_tools.teaching.gradebook.export import Export
from lecture_tools.teaching.gradebook.table import Table

ASSIGNMENT_ID = re.compile(r"\(\d+\)$")  # it ends the heading, and outlasts a change of title


def is_gradebook(table: Table) -> bool:
    """Its headings are English in every language."""
    return table.has("ID") and table.has("Student", "LastName")


class CanvasGradebook(Export):
    platform, id_heading, excused = "Canvas", "ID", "EX"
    if_uploaded = "If anyone has entered marks since, it would undo them: give a new export."

    def assignments(self) -> dict[int, set[str]]:
        by_id = {column: ASSIGNMENT_ID.search(title) for column, title in enumerate(self.titles)}
        return {
            column: {found[0] if found else as_heading(self.titles[column])}
            for column, found in by_id.items()
            if found or any(map(NUMBER.fullmatch, self._stated_maxima(column)))
        }

    def why_closed(self, row: int, column: int) -> str:
        is_closed = self.sheet.cell(row, column).upper() == "N/A"
        return "Canvas has N/A for work that is not assigned, or is anonymous" * is_closed

    @cached_property
    def _points_possible(self) -> list[int]:
        return [row for row in self.rows() if as_heading(self.name_in(row)) == "points possible"]

    def _stated_maxima(self, column: int) -> list[str]:
        return [self.sheet.cell(row, column) for row in self._points_possible]

    def _also_needed(self) -> Collection[int]:
        """The importer refuses a file whose students' columns do not end with Section."""
        return self.columns("Integration ID", "Root Account", "Section")
