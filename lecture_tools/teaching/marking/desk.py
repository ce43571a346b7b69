"""A results folder, as markers read it and add to it while others do the same."""

import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from lecture_lib.course.errors import CourseError
from lecture_lib.course.hand_tasks import RUBRIC_JOINT
from lecture_tools.teaching.gradebook.cells import number_in
from lecture_tools.teaching.marking.log import Entry, Mark, add_to_log, read_log
from lecture_tools.teaching.marking.pieces import Piece, decided, undecided_pieces
from lecture_tools.teaching.results.addressing import Addressed
from lecture_tools.teaching.results.decisions import EVERYONE, add_decision, read_decisions
from lecture_tools.teaching.results.folder import ResultsFolder
from lecture_tools.teaching.results.term import Term

LONGEST_COMMENT = 10_000
LONGEST_NAME = 100


class Overtaken(Exception):
    """The answer or its mark is no longer what the marker saw."""


class Desk:
    """It reads again only what has changed: a term's records take seconds, its decisions don't."""

    _term: Term
    _undecided: list[Piece]
    _pieces: dict[str, Piece]

    def __init__(self, root: Path) -> None:
        self.results = ResultsFolder(root)
        self._log = self.results.records.root / "marking.jsonl"
        self._lock = threading.RLock()
        self._term_from: object = None
        self._pieces_from: object = None

    def pieces(self) -> Mapping[str, Piece]:
        """By id, as the files stand now."""
        root, records = self.results.root, self.results.records
        with self._lock:
            stored = _stamps([*records.root.glob("*.json"), *records.root.glob("submissions/*")])
            written = _stamps([*root.glob("decisions*.csv"), *records.root.glob(self._log.name)])
            if (stored, written) != self._pieces_from:
                self._read_again(stored)
                self._pieces_from = stored, written
            return self._pieces

    def _read_again(self, stored: object) -> None:
        decisions = read_decisions(self.results.root)
        groups = [row for row in decisions if row.group]
        if (stored, groups) != self._term_from:
            self._term = Term(self.results.records, groups)
            self._undecided = undecided_pieces(self._term)
            self._term_from, self._pieces = (stored, groups), {}
        addressed = Addressed(decisions, self._term.people, self._term.outlines)
        log, old = read_log(self._log), self._pieces
        new = (decided(piece, addressed, log) for piece in self._undecided)
        # One that is as it was keeps what it has worked out.
        self._pieces = {p.id: old[p.id] if old.get(p.id) == p else p for p in new}

    def piece(self, piece_id: str) -> Piece:
        if piece := self.pieces().get(piece_id):
            return piece
        raise CourseError("A new submission or a new group has taken this answer's place.")

    def save(self, piece_id: str, version: str, mark: Mark, marker: str) -> None:
        """Append one row, if the piece is still at the `version` that the marker saw."""
        if not 0 < len(marker := " ".join(marker.split())) <= LONGEST_NAME:
            raise CourseError(f"Give your name as Marker, in at most {LONGEST_NAME} characters.")
        with self._lock, FileLock(self.results.root / ".marking.lock"):
            if (piece := self.piece(piece_id)).version != version:
                raise Overtaken
            self._require_a_clear_name(piece)
            when = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            answer, rows = piece.task.answer.fingerprint, piece.rows_from_page + 1
            entry = Entry(*piece.subject, _tidied(mark, piece), marker, when, answer, rows)
            add_decision(self.results.root, _cells(entry))
            with suppress(OSError):  # the mark is saved, and the next one will meet the full disk
                add_to_log(self._log, entry)

    def forget_lost(self, piece_id: str) -> None:
        """Its row was deleted on purpose."""
        with self._lock, FileLock(self.results.root / ".marking.lock"):
            if lost := self.piece(piece_id).lost:
                add_to_log(self._log, replace(lost, rows=0))

    def update_reports(self) -> list[str]:
        """Derive them from the marks so far, and return the notes on that."""
        with self.results.opened():
            term = self.results.term()
            return [*term.notes, *self.results.write(term)]

    def _require_a_clear_name(self, piece: Piece) -> None:
        student, exercise, _ = piece.subject
        meant = set(self._term.people.named(student, exercise))
        if student.casefold() in EVERYONE or meant != {grade.person for grade in piece.grades}:
            raise CourseError(
                "In decisions.csv, the name on this work would also stand for someone else. "
                "Give its folder or its group another name, and grade it again."
            )


def _stamps(paths: Iterable[Path]) -> dict[Path, tuple[int, int]]:
    """A folder's time changes whenever a record in it is written."""
    return {path: ((stat := path.stat()).st_mtime_ns, stat.st_size) for path in paths}


def _tidied(mark: Mark, piece: Piece) -> Mark:
    """As it will be read back. A slip of the finger must not give 25 for 2.5."""
    question, points = piece.task.question, mark.points.strip().upper()
    if points not in ("", "EX", Mark.of(piece.decision).points):
        number = number_in(f"0{points}")
        if number is None or number > question.points:
            raise CourseError(f"Points must be from 0 to {question.points:g}, or EX to excuse.")
        points = f"{number:g}"
    if len(mark.comment) > LONGEST_COMMENT:
        raise CourseError(f"A comment can have at most {LONGEST_COMMENT:,} characters.")
    ticked = [item for item in question.rubric if item in mark.ticked]
    return Mark(points, ticked, mark.comment.strip())


def _cells(entry: Entry) -> dict[str, str]:
    names = ("student", "exercise", "task", "marker", "when", "answer")
    return {name: getattr(entry, name) for name in names} | {
        "points": entry.mark.points,
        "comment": entry.mark.comment,
        "rubric": RUBRIC_JOINT.join(entry.mark.ticked),
    }
