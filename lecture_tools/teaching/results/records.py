"""What was computed, kept for the whole term: a file for each submission to each exercise."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement
from lecture_tools.files import write_files
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.roster import Listed, Roster
from lecture_tools.teaching.submissions.uploads import Student

FORMAT = 2  # format 1 is the first release's folder, which had only its reports
Cells = Sequence[Mapping[str, Any]]  # as a notebook stores them


def digest_of(*parts: object) -> str:
    """A short name for these values."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Answer:
    """One task of one submission."""

    judgement: Judgement
    text: str = ""  # the student's code or words
    question: str = ""  # if it was not the one that the whole class got
    fingerprint: str = ""  # changes when what a marker sees does


@dataclass(frozen=True)
class Record:
    """What one sender handed in for one exercise. With no `file`, it was nothing usable."""

    exercise: str
    sender: Student
    digest: str = ""  # of the files
    attempt: int = 0  # Canvas's number for the upload, which grows with time
    batch: int = 0  # the first of the term's downloads that held it
    source: str = ""  # that download's name
    file: str = ""
    return_as: str = ""  # the name under which its platform takes feedback back
    late: bool = False
    days_late: float | None = None
    is_stray: bool = False  # it came through a later exercise's assignment
    worked_in: bool = True
    is_solution: bool = False
    signed: str = ""
    cause: str = ""  # why it could not be graded
    remarks: list[str] = field(default_factory=list)
    edition: str = ""  # of the outline
    answers: dict[str, Answer] = field(default_factory=dict)  # but for tasks that it never had
    marked_with: str = ""  # a hash of all that the answers depend on, if they may be reused

    @property
    def key(self) -> str:
        return digest_of(*vars(self.sender).values(), self.digest, self.attempt)


class Records:
    """The folder records/. No command removes anything from it."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def __iter__(self) -> Iterator[Record]:
        return (self._record(file) for file in sorted(self.root.glob("submissions/*/*.json")))

    def exercises(self) -> set[str]:
        """Those that have been graded."""
        return {record.exercise for record in self} - {""}

    def earlier(self, record: Record) -> Record | None:
        """What is stored for the same sender's same files."""
        file = self._file("submissions", record)
        return self._record(file) if file.exists() else None

    def store(self, record: Record, work: Mapping[str, Cells] | None = None) -> None:
        """`work` has the cells of each task that a person marks."""
        contents = {self._file("work", record): work} if work else {}
        self._write(contents | {self._file("submissions", record): asdict(record)})

    def work(self, record: Record, task: str) -> Cells:
        """The student's cells for a task, if a person has to mark it."""
        return self._read(self._file("work", record), {}).get(task, [])

    def outline(self, exercise: str, edition: str) -> Outline:
        stored = self._read(self.root / "exercises" / f"{exercise}-{edition}.json", None)
        if stored is None:
            return Outline(exercise)
        return Outline(**stored | {"questions": [Question(**q) for q in stored["questions"]]})

    def outlines(self, exercise: str) -> list[Outline]:
        """Every edition that has been graded with."""
        stems = (file.stem.rpartition("-") for file in self.root.glob("exercises/*.json"))
        return [self.outline(name, edition) for name, _, edition in stems if name == exercise]

    def store_outline(self, outline: Outline) -> None:
        file = self.root / "exercises" / f"{outline.name}-{outline.edition}.json"
        self._write({file: asdict(outline)})

    def rosters(self) -> list[Roster]:
        return [
            Roster(**stored | {"rows": [Listed(**row) for row in stored["rows"]]})
            for stored in self.recall("rosters", {}).values()
        ]

    def store_roster(self, roster: Roster) -> None:
        """It takes an earlier list's place. Decisions may still name those who have left Canvas."""
        if roster.platform == "Canvas":
            ids = {row.id for row in roster.rows}
            rows = (row for old in self.rosters() if old.scope == roster.scope for row in old.rows)
            gone = [replace(row, has_left=True) for row in rows if row.id not in ids]
            roster = replace(roster, rows=roster.rows + gone)
        self.remember("rosters", self.recall("rosters", {}) | {roster.scope: asdict(roster)})

    def batch_number(self, digest: str) -> int:
        """Downloads are numbered as they first come, so one that is graded again stays old."""
        batches = self.recall("batches", [])
        if digest not in batches:
            self.remember("batches", batches := [*batches, digest])
        return batches.index(digest) + 1

    def recall(self, name: str, default: Any) -> Any:
        """What `remember` stored under this name."""
        return self._read(self.root / f"{name}.json", default)

    def remember(self, name: str, value: Any) -> None:
        self._write({self.root / f"{name}.json": value})

    def _file(self, kind: str, record: Record) -> Path:
        name = re.sub(r"\W+", "_", record.sender.name)[:40]  # for a teacher who must find it
        return self.root / kind / (record.exercise or "unknown") / f"{name}-{record.key}.json"

    def _record(self, file: Path) -> Record:
        stored = self._read(file, None)
        answers = {
            task: Answer(**answer | {"judgement": Judgement(**answer["judgement"])})
            for task, answer in stored["answers"].items()
        }
        return Record(**stored | {"sender": Student(**stored["sender"]), "answers": answers})

    def _write(self, values: Mapping[Path, Any]) -> None:
        texts = {f: json.dumps({"format": FORMAT, "value": value}) for f, value in values.items()}
        write_files({file: text.encode() for file, text in texts.items()})

    def _read(self, file: Path, default: Any) -> Any:
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] <= FORMAT:
                return stored["value"]
        except FileNotFoundError:
            return default
        except (ValueError, KeyError, TypeError) as error:
            raise CourseError(
                f"{file} is damaged. Restore it, or delete it and grade its download again."
            ) from error
        raise CourseError(f"{file} comes from a later release. Update the course's package.")
