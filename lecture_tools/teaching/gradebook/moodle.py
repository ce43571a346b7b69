"""Moodle's grading worksheet: one assignment, under headings in the teacher's language."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.cells import as_heading
from lecture_tools.teaching.gradebook.export import Export
from lecture_tools.teaching.gradebook.table import Table
from lecture_tools.teaching.results.roster import Listed

COMMENTS, MODIFIED, OPEN = "Feedback comments", "Last modified (grade)", "Grade can be changed"
NEEDED = ("Identifier", "Full name", "Grade", "Maximum grade")
OPTIONAL = ("Email address", "ID number", "Username", "Status", "Group", COMMENTS, MODIFIED)
STATUSES = ("submitted", "draft", "reopened", "no submission", "new submission")
LATE = re.compile(r"((?:\d+ [a-z]+ ){1,2})late\b")  # "2 days 3 hours late"
SECONDS_IN = {"year": 365 * 86_400, "day": 86_400, "hour": 3600, "min": 60, "sec": 1}
NO_GROUP = "unable to make submissions"  # ends what Group says of someone in none, or in two


def is_worksheet(table: Table) -> bool:
    return table.has("Identifier") and table.has("Grade")


def translations_in(options: Sequence[str]) -> dict[str, str]:
    """The teacher's heading for each English one, from options such as "Grade=Bewertung"."""
    known = {as_heading(heading): heading for heading in (*NEEDED, *OPTIONAL)}
    translated = {}
    for option in options:
        english, _, theirs = option.partition("=")
        if as_heading(english) not in known or not as_heading(theirs):
            raise CourseError(
                f'--heading {option!r} must read like "Grade=Bewertung", and start with one of: '
                f"{', '.join(known.values())}."
            )
        translated[known[as_heading(english)]] = theirs.strip()
    return translated


def days_late_in(status: str) -> float:
    """Work that was never handed in is "overdue", which is not late."""
    late = LATE.search(as_heading(status))
    parts = re.findall(rf"(\d+) ({'|'.join(SECONDS_IN)})", late[1] if late else "")
    return sum(int(count) * SECONDS_IN[unit] for count, unit in parts) / SECONDS_IN["day"]


class MoodleWorksheet(Export):
    platform, id_heading, excused = "Moodle", "Identifier", ""
    if_uploaded = "Moodle skips each row that was graded since: if any was, give a new worksheet."

    def _student(self, row: int) -> Listed:
        student, status = super()._student(row), self.cell(row, "Status")
        group = self.cell(row, "Group")
        return replace(
            student,
            logins=[*student.logins, self.cell(row, "Identifier")],
            group="" if NO_GROUP in as_heading(group) else group,
            days_late=days_late_in(status),
            draft=as_heading(status).startswith("draft"),
            submitted=as_heading(status).startswith("submitted"),
        )

    @property
    def _is_translated(self) -> bool:
        (grade,) = self.columns("Grade")
        return as_heading(self.titles[grade]) != "grade"

    def assignments(self) -> dict[int, set[str]]:
        """Moodle numbers the participants anew for each assignment, so its ids are its signs."""
        if self.has("Scale"):
            raise CourseError(
                f"{self.file_name} is graded with a scale, which takes no points. Set the "
                "assignment's grade type to Point, and download the worksheet again."
            )
        if self._is_translated and not self.has("Maximum grade"):
            raise CourseError(
                f'Say with --heading "Maximum grade=..." which heading of {self.file_name} that '
                f"is: {', '.join(map(repr, self.titles))}. A scale has none, and takes no points."
            )
        (grade,) = self.columns("Grade")
        return {grade: {f"Participant {student.id}" for student in self.students.values()}}

    def why_closed(self, row: int, column: int) -> str:
        return "the grade can't be changed in Moodle" * (as_heading(self.cell(row, OPEN)) == "no")

    def notes(self) -> list[str]:
        notes, statuses = [], (as_heading(self.cell(row, "Status")) for row in self.students)
        if not any(status.startswith(STATUSES) for status in statuses):
            notes.append(
                f"Lateness and drafts are unknown, as {self.file_name} has no Status in English. "
                "Give days_late in decisions.csv."
            )
        lacking = [heading for heading in ("Full name", "Group", COMMENTS) if not self.has(heading)]
        if self._is_translated and lacking:
            notes.append(
                f"If {self.file_name} has any of these, name it with --heading: "
                f"{', '.join(lacking)}."
            )
        return notes

    def _stated_maxima(self, column: int) -> list[str]:
        return [self.cell(row, "Maximum grade") for row in self.students]

    def _also_needed(self) -> Collection[int]:
        """The importer needs the date of the grade. Under an unknown heading, any may be that."""
        if not self.has(MODIFIED):
            return range(len(self.titles))
        return self.columns("Status", "Group", "Maximum grade", OPEN, MODIFIED, COMMENTS)
