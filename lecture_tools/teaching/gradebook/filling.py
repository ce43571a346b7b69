"""Entering one assignment's marks, and saying what to know before uploading them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from lecture_lib.wording import counted
from lecture_tools.teaching.gradebook.cells import number_in
from lecture_tools.teaching.gradebook.comments import comment_on, fingerprint
from lecture_tools.teaching.gradebook.export import Export
from lecture_tools.teaching.gradebook.moodle import COMMENTS
from lecture_tools.teaching.gradebook.placing import Assignment
from lecture_tools.teaching.results.grades import Grade

MOST_NAMES = 12  # on one line
KEPT = "Marks that someone else entered stay, unless you pass --replace-marks"


class Filling:
    """Writes into the export's sheet, and adds what it wrote to the assignment's memory."""

    def __init__(
        self, export: Export, column: int, assignment: Assignment, *, replace: bool
    ) -> None:
        self._export, self._column, self._assignment = export, column, assignment
        self._replace, self._possible = replace, export.maximum(column)
        self._names: dict[str, list[str]] = defaultdict(list)  # by what there is to say of them
        self._out_of: Counter[float] = Counter()  # a student may be excused from a part
        self.has_changed = False

    def fill(self, grades: Sequence[Grade]) -> None:
        """From all the term's grades."""
        own: dict[str, list[Grade]] = defaultdict(list)
        listed_ids = {student.id for student in self._export.students.values()}
        for grade in grades:
            if grade.exercise in self._assignment.exercises:
                listed = grade.person.row_in(self._export.platform, grade.exercise)
                if listed and listed.id in listed_ids:
                    own[listed.id].append(grade)
                elif grade.state != "not handed in":
                    self._names["No single row matches"].append(grade.person.name)
        for row, student in self._export.students.items():
            if mark := self._mark(row, own[student.id]):
                self._enter(row, mark, own[student.id])
            elif _value(self._cell(row)) in self._assignment.marks.get(student.id, []):
                self._note("An earlier mark stays, though there is none now", row, self._cell(row))

    def notes(self, *, in_full: bool) -> list[str]:
        """Where the marks went, and a line for each kind of exception. Or only the marks kept."""
        if not in_full and KEPT not in self._names:
            return []
        exercises, title = " + ".join(self._assignment.exercises), self._export.titles[self._column]
        notes = [
            f"Marks for {exercises} go in {title!r} of {self._export.file_name}{self._scale()}."
        ]
        for said, names in self._names.items():
            names = list(dict.fromkeys(names))
            more = [f"and {len(names) - MOST_NAMES} more"] * (len(names) > MOST_NAMES)
            if in_full or said == KEPT:
                notes.append(f"  {said}: {'; '.join(names[:MOST_NAMES] + more)}.")
        return notes

    def _scale(self) -> str:
        most = max(self._out_of, key=self._out_of.__getitem__, default=self._possible)
        if most == self._possible:
            return ""
        if self._possible is None:
            return f", which states no maximum, so they are out of {most:g}"
        return f", scaled from {most:g} to {counted(self._possible, 'point')}"

    def _mark(self, row: int, grades: Sequence[Grade]) -> str:
        """In a sum, what was not handed in adds nothing, and what is excused does not count."""
        due = [grade for grade in grades if grade.state != "excused"]
        states, most = {grade.state for grade in due}, round(sum(g.max_points for g in due), 4)
        if waiting := sorted(states & {"to be marked", "could not grade"}):
            self._note(f"No mark ({waiting[0]})", row)
            return ""
        if states == {"not handed in"} or len(grades) < len(self._assignment.exercises):
            self._note("No submission matches", row)
            return ""
        if not most and not any(grade.points for grade in due):
            if not self._export.excused:
                self._note("Excused, which a worksheet can't say, so they get no mark", row)
            return self._export.excused
        for grade in due:
            if grade.points is None:
                self._note(f"Not handed in, so {grade.exercise} adds nothing", row)
        mark = sum(grade.points or 0 for grade in due)
        self._out_of[most] += 1
        if self._possible and most:
            if round(mark, 4) > most:
                self._note("Above the maximum, which Canvas takes and Moodle skips", row)
            mark *= self._possible / most
        return _value(f"{mark:.2f}")

    def _enter(self, row: int, mark: str, grades: Sequence[Grade]) -> None:
        old, student = _value(self._cell(row)), self._export.students[row]
        ours = self._assignment.marks.setdefault(student.id, [])
        if reason := self._export.why_closed(row, self._column):
            if old != mark:
                self._note(f"Not entered, as {reason}", row, mark)
        elif old == "EX" != mark and old not in ours:
            self._note("Excused on the platform, which stays", row, f"not {mark}")
        elif old not in ("", mark, *ours) and not self._replace:
            self._note(KEPT, row, f"{self._cell(row)}, not {mark}")
        else:
            self._update(row, self._column, mark, ours, old, mark)
            for column in self._export.columns(COMMENTS) * (self._export.platform == "Moodle"):
                self._comment(row, column, comment_on(grades, self._export.sheet.encoding))

    def _comment(self, row: int, column: int, comment: str) -> None:
        old, new = fingerprint(self._export.sheet.cell(row, column)), fingerprint(comment)
        ours = self._assignment.comments.setdefault(self._export.students[row].id, [])
        if old in ("", new, *ours):
            self._update(row, column, comment, ours, old, new)
        else:
            self._note("Comments that someone else wrote stay", row)

    def _update(
        self, row: int, column: int, text: str, ours: list[str], old: str, new: str
    ) -> None:
        """`ours` is what the platform may have from us: what it has now, and all written since."""
        if old in ours:
            del ours[: ours.index(old)]
        if new not in ours:
            ours.append(new)
        if new != old:
            self._export.sheet.write(row, column, text)
            self.has_changed = True

    def _cell(self, row: int) -> str:
        return self._export.sheet.cell(row, self._column)

    def _note(self, said: str, row: int, detail: str = "") -> None:
        self._names[said].append(self._export.students[row].name + f" ({detail})" * bool(detail))


def _value(cell: str) -> str:
    """One spelling for each mark. It has a dot, since Moodle in English reads 0,86 as 0."""
    number = number_in(cell)
    return cell.upper().strip("-") if number is None else f"{number:.12g}"
