"""Exports as the platforms write them, and a results folder to give them to."""

import csv
import io

from lecture_tools.teaching.results.folder import ResultsFolder
from tests.support.term import hand_in, term_of

WORKSHEET = (
    *("Identifier", "Full name", "Status", "Group", "Grade", "Maximum grade"),
    *("Grade can be changed", "Online text", "Last modified (grade)", "Feedback comments"),
)


def worksheet(names, status="Submitted for grading", grade="", comment="", groups=None):
    """Moodle's, out of 100, for these names by their participants' numbers."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(WORKSHEET)
    for number, name in names.items():
        student = f"Participant {number}", name, status, (groups or {}).get(number, "")
        writer.writerow([*student, grade, "100.00", "Yes", "=1+1", "-", comment])
    return text.getvalue()


def cells_of(text):
    return list(csv.reader(io.StringIO(text, newline="")))


def column_of(text, heading):
    header, *rows = cells_of(text)
    return [row[header.index(heading)] for row in rows]


class Book:
    """Each step is a run of its own. `content` and `notes` are the latest one's."""

    def __init__(self, folder):
        self.folder, self.root = folder, folder / "marks"

    def hand_in(self, sender, exercise="01_sums", **fields):
        hand_in(self.root, sender, exercise, **fields)

    def decide(self, decisions):
        (self.root / "decisions.csv").write_text(decisions, encoding="utf-8")

    def take(self, data, exercises="01_sums", name="book.csv", **options):
        """The teacher's file is gone before it is filled."""
        (file := self.folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        usual = {"column": None, "add_up": False, "replace": False, "headings": []}
        ResultsFolder(self.root).gradebook.take(file, exercises.split(), **usual | options)
        term_of(self.root).note_statuses(exercises.split(), ())
        file.unlink()
        return self.fill()

    def fill(self):
        self.content, notes = ResultsFolder(self.root).gradebook.filled(term_of(self.root))
        self.notes = "\n".join(notes)
        return self.content and self.content.decode(errors="replace")

    def stored(self):
        return {file: file.read_bytes() for file in self.root.rglob("*.json")}
