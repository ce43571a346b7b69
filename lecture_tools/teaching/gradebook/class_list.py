"""The teacher's own list of the class, for `--roster`."""

import re
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.canvas import CanvasGradebook, is_gradebook
from lecture_tools.teaching.gradebook.cells import as_heading
from lecture_tools.teaching.gradebook.platforms import headings_shown, possible_tables
from lecture_tools.teaching.gradebook.sheet import Sheet
from lecture_tools.teaching.gradebook.table import LOGINS, NAMES, Table, require_own_ids
from lecture_tools.teaching.results.roster import Listed, Roster

IDS = ("Student ID", "Student number", "Student no", "Matriculation number", "ID number", "ID")
ONE_NAME = re.compile(r"[^,;\t|]+(, [^,;\t|]+)?")  # "Ann Abel" or "Abel, Ann"
AS_DECIMAL = re.compile(r"^(\d+)[.,]00?$")  # a spreadsheet may write the id 12 as 12.0
LIST_HEADINGS = {as_heading(heading) for heading in (*NAMES, *LOGINS, *IDS, "Names", "Students")}


def read_class_list(file: Path) -> Roster:
    """A table, either platform's export, or a name on each line. Groups are not read."""
    sheet = Sheet(file)
    tables = (t for t in possible_tables(sheet, {}) if sum(map(bool, t.titles)) > 1)
    table = next((table for table in tables if table.has(*NAMES, *LOGINS)), None)
    # A teacher's own list may have Student and ID too, but those are not Canvas's ids.
    if table and is_gradebook(table) and table.has("SIS Login ID"):
        return Roster("Canvas", list(CanvasGradebook(sheet, table.header, {}).students.values()))
    students = _in_table(table) if table else [Listed(name, name) for name in _names_in(sheet)]
    if not students:
        raise CourseError(f"{file.name} lists no student.")
    require_own_ids(students, file.name)
    return Roster("", students)


def _in_table(table: Table) -> list[Listed]:
    """An id is something of the student's own, so that it stays when rows are added."""
    students = []
    for row in table.rows():
        logins = [AS_DECIMAL.sub(r"\1", login) for login in table.cells(row, *IDS, *LOGINS)]
        name = table.name_in(row)
        own_id = next(iter(logins), name or table.cell(row, "Identifier"))
        student = Listed(own_id, name or table.cell(row, *LOGINS) or own_id, logins)
        if own_id and not (logins and student in students):  # one in two sections is listed twice
            students.append(student)
    return students


def _names_in(sheet: Sheet) -> list[str]:
    lines = [line.strip(',;\t |"') for line in sheet.text.splitlines()]
    headers = [n for n, line in enumerate(lines) if as_heading(line) in LIST_HEADINGS]
    names = list(filter(None, lines[headers[0] + 1 :] if headers else lines))
    if not all(map(ONE_NAME.fullmatch, names)):
        raise CourseError(
            f"{sheet.file.name} needs a column called Name, or First name and Last name, or else "
            f"one name on each line. Its headings: {headings_shown(sheet)}."
        )
    return [" ".join(name.split()) for name in names]
