"""A sheet with a header, and a student in each row below it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.cells import as_heading, from_text
from lecture_tools.teaching.gradebook.sheet import Sheet
from lecture_tools.teaching.results.roster import Listed

FULL_NAME = ("Full name", "Student name", "Student")
FIRST_NAME = ("First name", "First names", "Given name", "Given names", "Forename", "First")
LAST_NAME = ("Last name", "Surname", "Family name", "Last")
NAMES = (*FULL_NAME, "Name", *FIRST_NAME, *LAST_NAME)
LOGINS = (
    *("Email address", "Email", "Mail", "Student email"),
    *("SIS Login ID", "Username", "Login", "Login ID", "NetID", "SIS User ID", "ID number"),
)


def _compared(heading: str) -> str:
    return as_heading(heading).replace(" ", "")


class Table:
    """Columns are asked for by their English headings. `translated` has the file's own for some."""

    def __init__(self, sheet: Sheet, header: int, translated: Mapping[str, str]) -> None:
        self.sheet, self.header, self.titles = sheet, header, sheet.row(header)
        self.file_name = sheet.file.name
        self._columns: dict[str, int] = {}
        for column, title in enumerate(self.titles):
            self._columns.setdefault(_compared(title), column)
        for english, theirs in translated.items():
            if (own := self.column(theirs)) is not None:
                self._columns[_compared(english)] = own

    def column(self, heading: str) -> int | None:
        return self._columns.get(_compared(heading))

    def columns(self, *headings: str) -> list[int]:
        """Of those of the headings that the file has."""
        return [column for column in map(self.column, headings) if column is not None]

    def has(self, *headings: str) -> bool:
        """Whether it has any of them."""
        return bool(self.columns(*headings))

    def cells(self, row: int, *headings: str) -> list[str]:
        """Those that are not empty."""
        cells = (from_text(self.sheet.cell(row, column)) for column in self.columns(*headings))
        return list(dict.fromkeys(filter(None, cells)))

    def cell(self, row: int, *headings: str) -> str:
        """The first that is not empty."""
        return next(iter(self.cells(row, *headings)), "")

    def rows(self) -> list[int]:
        """Those below the header, but for empty ones and the header itself, in joined files."""
        below = {row: self.sheet.row(row) for row in range(self.header + 1, len(self.sheet))}
        for row, cells in below.items():
            if any(cells[len(self.titles) :]):
                raise CourseError(
                    f"{self.file_name}, row {row + 1} has more cells than its header. "
                    "Put quotes around a comma."
                )
        return [row for row, cells in below.items() if any(cells) and cells != self.titles]

    def name_in(self, row: int) -> str:
        """Beside a first or a last name, a plain "Name" is the other one."""
        first, last = self.cell(row, *FIRST_NAME), self.cell(row, *LAST_NAME)
        plain = self.cell(row, "Name")
        parts = [last or plain, first or plain]
        name = self.cell(row, *FULL_NAME) or ", ".join(dict.fromkeys(filter(None, parts)))
        return " ".join(name.split())


def require_own_ids(students: Sequence[Listed], file_name: str) -> None:
    """Two rows with one id would share their marks."""
    for shared, count in Counter(student.id for student in students).items():
        if count > 1:
            raise CourseError(
                f"{file_name} has {count} rows for {shared!r}. Leave one row for each student, "
                "and give namesakes their own ids."
            )
