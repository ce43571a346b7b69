"""Which platform an export comes from."""

from collections.abc import Iterator, Mapping

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.canvas import CanvasGradebook, is_gradebook
from lecture_tools.teaching.gradebook.export import Export
from lecture_tools.teaching.gradebook.moodle import NEEDED, MoodleWorksheet, is_worksheet
from lecture_tools.teaching.gradebook.sheet import Sheet
from lecture_tools.teaching.gradebook.table import Table

HEADER_WITHIN = 30  # rows, of which the first may be a title
MOST_SHOWN = 400  # characters


def possible_tables(sheet: Sheet, translated: Mapping[str, str]) -> Iterator[Table]:
    """The sheet, with each of its first rows taken for the header."""
    return (Table(sheet, row, translated) for row in range(min(len(sheet), HEADER_WITHIN)))


def headings_shown(sheet: Sheet) -> str:
    """For a message: the first of the fullest rows at the top."""
    rows = [list(filter(None, table.titles)) for table in possible_tables(sheet, {})]
    fullest = max([[], *rows], key=len)
    return ", ".join(map(repr, fullest))[:MOST_SHOWN] or "none"


def read_export(sheet: Sheet, translated: Mapping[str, str]) -> Export:
    """`translated` has the teacher's own headings in Moodle, by their English names."""
    for table in possible_tables(sheet, translated):
        if is_gradebook(table):
            return CanvasGradebook(sheet, table.header, {})
        if is_worksheet(table):
            return MoodleWorksheet(sheet, table.header, translated)
    raise CourseError(
        f"{sheet.file.name} has neither Student and ID (Canvas's gradebook) nor Identifier and "
        f"Grade (Moodle's grading worksheet). Its headings: {headings_shown(sheet)}. For a "
        'worksheet in another language, give an option such as --heading "Grade=Bewertung" for '
        f"each of: {', '.join(NEEDED)}."
    )
