"""A CSV file that is written back in its own encoding, with its own separator and line ends."""

import codecs
import csv
import io
import os
import re
from collections.abc import Sequence
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_lib.datasets.text_files import decode, delimiter_of
from lecture_tools.process import MEGABYTE

MOST_MB = 20
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class Sheet:
    """Rows of text. A cell that is not written to keeps its value."""

    def __init__(self, file: Path, data: bytes | None = None) -> None:
        """`data` is what the file held when it was read earlier."""
        if data is None:
            with file.open("rb") as stream:
                data = stream.read(MOST_MB * MEGABYTE + 1)
        if len(data) > MOST_MB * MEGABYTE:
            raise CourseError(f"{file.name} is larger than {MOST_MB} MB, which no class needs.")
        self.file, self.data = file, data
        try:
            self.text, self.encoding = decode(data)
            self._delimiter = delimiter_of(self.text)
            self._rows = _rows_in(self.text, self._delimiter)
        except ValueError as error:
            raise CourseError(
                f"{file.name} can't be read as a CSV file. Save it as CSV UTF-8."
            ) from error
        except csv.Error as error:
            raise CourseError(
                f"{file.name} has a quotation mark that is out of place or never closed. "
                "Mend it, or export it again."
            ) from error
        self._mark = next((mark for mark in BYTE_ORDER_MARKS if data.startswith(mark)), b"")
        self._line_end = found[0] if (found := re.search(r"\r\n|\r|\n", self.text)) else "\n"
        self._is_ended = self.text[-1:] in "\r\n"

    def __len__(self) -> int:
        return len(self._rows)

    def row(self, number: int) -> list[str]:
        """A row's cells, without their outer spaces."""
        return [cell.strip() for cell in self._rows[number]]

    def cell(self, row: int, column: int) -> str:
        """A spreadsheet may have dropped the empty cells at a row's end."""
        return self._as_written(row, column).strip()

    def write(self, row: int, column: int, text: str) -> None:
        cells = self._rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text

    def append(self, rows: list[list[str]]) -> None:
        """Add rows to the file itself, and leave its bytes so far as they are."""
        text = self._line_end * (not self._is_ended) + "".join(map(self._line, rows))
        try:
            data = text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise CourseError(
                f"{self.file.name} was saved in an encoding that has no "
                f"{text[error.start]!r}. Save it as CSV UTF-8."
            ) from error
        size = self.file.stat().st_size
        try:
            with self.file.open("ab") as stream:
                stream.write(data)
        except OSError:
            os.truncate(self.file, size)  # half a row, on a full disk, would spoil the next
            raise
        self._rows, self._is_ended = self._rows + rows, True

    def to_bytes(self, rows: Sequence[int], columns: Sequence[int]) -> bytes:
        """A file of only these rows and columns."""
        lines = (self._line([self._as_written(row, column) for column in columns]) for row in rows)
        return self._mark + "".join(lines).encode(self.encoding)

    def _as_written(self, row: int, column: int) -> str:
        return "".join(self._rows[row][column : column + 1])

    def _line(self, cells: list[str]) -> str:
        # Given another line end than its own, csv may leave a cell's line break unquoted.
        line = io.StringIO()
        csv.writer(line, delimiter=self._delimiter).writerow(cells)
        return line.getvalue().removesuffix("\r\n") + self._line_end


def _rows_in(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(MOST_MB * MEGABYTE)  # Moodle puts a student's whole online text in a cell
    lines = io.StringIO(text, newline="").readlines()
    rows = list(csv.reader(lines, delimiter=delimiter, strict=True))
    # With a space before its opening quote, a name would fall apart and shift the row's columns.
    if any(re.match(' +"', cell) for row in rows for cell in row):
        return list(csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True))
    return rows
