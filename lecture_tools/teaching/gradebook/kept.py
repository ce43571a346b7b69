"""The teacher's latest export, kept with the records so that every run can fill it again."""

from collections.abc import Sequence
from pathlib import Path

from lecture_tools.files import write_files
from lecture_tools.teaching.gradebook.filling import Gradebook
from lecture_tools.teaching.records import Records
from lecture_tools.teaching.term import Term


class KeptGradebook:
    """`take` is called before the grading, so that a wrong file is refused before the long wait."""

    def __init__(self, records: Records) -> None:
        self._records, self._copy = records, records.root / "gradebook.csv"

    def take(
        self,
        file: Path,
        exercises: Sequence[str],
        *,
        column: str | None,
        add_up: bool,
        replace: bool,
        headings: Sequence[str],
    ) -> None:
        """Keep an export for these exercises' marks, and its students as a roster."""
        options = {"exercises": list(exercises), "column": column, "add_up": add_up}
        for roster in Gradebook(file, exercises, column=column, add_up=add_up).rosters():
            self._records.store_roster(roster)
        write_files({self._copy: file.read_bytes()})
        self._records.remember("gradebook", options | {"replace": replace})

    def filled(self, term: Term) -> tuple[bytes | None, list[str]]:
        """The file to upload, if there is an export, and what to know before uploading it."""
        if not (options := self._records.recall("gradebook", None)):
            return None, []
        replace = options.pop("replace")
        book = Gradebook(self._copy, **options)
        notes = book.fill(term.grades, replace=replace)
        return book.sheet.to_bytes(), notes
