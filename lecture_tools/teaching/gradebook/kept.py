"""The teacher's latest export, kept with the records so that every run can fill it again."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.gradebook.cells import as_heading, id_in
from lecture_tools.teaching.gradebook.export import Export
from lecture_tools.teaching.gradebook.filling import Filling
from lecture_tools.teaching.gradebook.moodle import translations_in
from lecture_tools.teaching.gradebook.placing import Assignment, Placing, recognised
from lecture_tools.teaching.gradebook.platforms import read_export
from lecture_tools.teaching.gradebook.sheet import Sheet
from lecture_tools.teaching.results.records import Records, digest_of
from lecture_tools.teaching.results.roster import Roster
from lecture_tools.teaching.results.term import Term
from lecture_tools.teaching.submissions.uploads import Student


@dataclass
class Memory:
    """One record, so that an export is never stored without what goes with it."""

    headings: dict[str, str] = field(default_factory=dict)
    assignments: list[Assignment] = field(default_factory=list)
    last_filled: dict[str, str] = field(default_factory=dict)  # a digest of each exercise's marks
    # The rest is about the latest export.
    name: str = ""
    content: str = ""  # in base 64
    returned: list[int] = field(default_factory=list)  # its columns that go back to the platform
    replaced: list[int] = field(default_factory=list)  # those where others' marks give way
    first_filled: str = ""  # a digest of the first file that was made of it


class KeptGradebook:
    """`take` is called before the grading, so that a wrong file is refused before the long wait."""

    def __init__(self, records: Records) -> None:
        self._records = records

    def take(
        self,
        file: Path,
        exercises: Sequence[str],
        *,
        column: str | None,
        add_up: bool,
        replace: bool,
        headings: Sequence[str],
        senders: Sequence[Student] = (),
        is_guess: bool = False,
    ) -> None:
        """Keep an export for these exercises' marks, and its students as a roster.

        `senders` are those of the download that comes with it. `is_guess` if neither a download
        nor the teacher has named the exercises.
        """
        memory, translated = self._recall(), translations_in(headings)
        memory.headings |= translated
        export = read_export(Sheet(file), memory.headings)
        if unknown := [theirs for theirs in translated.values() if not export.has(theirs)]:
            titles = ", ".join(map(repr, export.titles))
            raise CourseError(f"{file.name} has no heading {unknown[0]!r}. It has: {titles}.")
        held = [""]
        if exercises:
            is_known = any(a.exercises for a in recognised(export, memory.assignments).values())
            if export.platform == "Moodle" and not is_known:
                self._refuse_another_worksheet(export, exercises, senders, is_guess)
            held = self._place(export, memory, exercises, column, add_up, replace)
        for roster in self._rosters(export, held):
            self._records.store_roster(roster)
        self._records.remember("gradebook", asdict(memory))

    def filled(self, term: Term) -> tuple[bytes | None, list[str]]:
        """The file to upload, if there is an export, and what to know before uploading it."""
        memory = self._recall()
        if not memory.name:
            return None, []
        export = read_export(Sheet(Path(memory.name), b64decode(memory.content)), memory.headings)
        notes = export.notes()
        for column, assignment in recognised(export, memory.assignments).items():
            if assignment.exercises:
                filling = Filling(export, column, assignment, replace=column in memory.replaced)
                filling.fill(term.grades)
                # Once returned, always: a change that was uploaded may be taken back.
                if filling.has_changed and column not in memory.returned:
                    memory.returned.append(column)
                notes += filling.notes(in_full=column in memory.returned)
                memory.last_filled |= {name: _marks(term, name) for name in assignment.exercises}
        content = export.to_upload(memory.returned)
        memory.first_filled = memory.first_filled or digest_of(content)
        if memory.first_filled != digest_of(content):
            notes.append(f"{memory.name} is filled anew. {export.if_uploaded}")
        for name in (name for name, was in memory.last_filled.items() if was != _marks(term, name)):
            notes.append(
                f"Marks for {name} have changed, and {memory.name} has no place for them. "
                f"Give their export with --gradebook and --lesson {name}."
            )
        if memory != self._recall():
            self._records.remember("gradebook", asdict(memory))
        return content, notes

    def _recall(self) -> Memory:
        stored = self._records.recall("gradebook", {})
        assignments = [Assignment(**each) for each in stored.get("assignments", [])]
        return Memory(**stored | {"assignments": assignments})

    def _place(
        self,
        export: Export,
        memory: Memory,
        exercises: Sequence[str],
        wanted: str | None,
        add_up: bool,
        replace: bool,
    ) -> list[str]:
        """Make this the latest export, and return all the exercises that go in it."""
        columns = recognised(export, memory.assignments)
        earlier = {name for assignment in memory.assignments for name in assignment.exercises}
        Placing(export, columns, add_up).place(exercises, wanted, earlier)
        used = {column: found for column, found in columns.items() if found.exercises}
        memory.assignments += [found for found in used.values() if found not in memory.assignments]
        for column in used:
            export.maximum(column)  # to refuse now one that is no number
        content = b64encode(export.sheet.data).decode()
        if content != memory.content:
            memory.content, memory.returned, memory.first_filled = content, [], ""
        given = [c for c in used if set(used[c].exercises) & set(exercises)] or list(used)
        memory.name, memory.replaced = export.file_name, given * replace
        memory.returned = sorted({*given, *memory.returned} & used.keys())
        return [name for assignment in used.values() for name in assignment.exercises]

    def _refuse_another_worksheet(
        self, export: Export, exercises: Sequence[str], senders: Sequence[Student], is_guess: bool
    ) -> None:
        """Its participants' numbers are one assignment's. Its groups' names may be any week's."""
        senders = senders or [r.sender for r in self._records if r.exercise in exercises]
        sent = [sender for sender in senders if sender.platform == "Moodle"]
        rows = export.students.values()
        groups = {as_heading(row.group) for row in rows}
        own_ids = {id_in(s.id) for s in sent if as_heading(s.name) not in groups}
        if own_ids & {row.id for row in rows}:
            return
        if is_guess:
            raise CourseError(f"Say with --lesson which exercise {export.file_name} is for.")
        if sent and not groups & {as_heading(sender.name) for sender in sent}:
            raise CourseError(
                f"{export.file_name} has none of the participants or groups who handed in "
                f"{', '.join(exercises)}. Is it another assignment's? Name its exercise with "
                "--lesson, or its column of groups with --heading."
            )

    def _rosters(self, export: Export, exercises: Sequence[str]) -> Iterator[Roster]:
        """A worksheet may be for one tutorial group, so the others' rows stay."""
        students = list(export.students.values())
        if export.platform == "Canvas":
            yield Roster("Canvas", students)
            return
        ids, names = {s.id for s in students}, {s.name for s in students}
        before = {r.exercise: r.rows for r in self._records.rosters() if r.platform == "Moodle"}
        for exercise in before.keys() - set(exercises):  # for which it was given by mistake
            if ids & {row.id for row in before[exercise]} and any(exercises):
                yield Roster("Moodle", [r for r in before[exercise] if r.id not in ids], exercise)
        for exercise in exercises:
            others = [
                s for s in before.get(exercise, []) if s.id not in ids and s.name not in names
            ]
            yield Roster("Moodle", others + students, exercise)


def _marks(term: Term, exercise: str) -> str:
    given = (g for g in term.grades if g.exercise == exercise and g.points is not None)
    return digest_of(sorted((float(g.points or 0), g.max_points) for g in given))
