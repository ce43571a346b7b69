"""The folder that `lecture grade` writes to. A file that the teacher edited is never lost."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from lecture_lib.course.errors import CourseError
from lecture_tools.files import unused_name, write_each
from lecture_tools.teaching.gradebook.kept import KeptGradebook
from lecture_tools.teaching.reports import TABLES, all_reports
from lecture_tools.teaching.results.decisions import add_decision, read_decisions, start_decisions
from lecture_tools.teaching.results.first_format import read_first_format
from lecture_tools.teaching.results.records import Records
from lecture_tools.teaching.results.term import Term

FILLED = "gradebook-filled.csv"


def holds_marks(folder: Path) -> bool:
    """Whether this is a results folder, of any format."""
    return any(
        (folder / name).exists()
        for name in (".memory/written.json", "records/batches.json", "records/keys")
    )


class ResultsFolder:
    """It remembers a hash of each file that it derived, and so can tell which were edited."""

    def __init__(self, root: Path) -> None:
        self.root, self.records = root, Records(root / "records")
        self.gradebook = KeptGradebook(self.records)
        self._hashes = root / ".memory" / "written.json"

    @contextmanager
    def opened(self) -> Iterator[None]:
        """For one command at a time. A folder of the first format gets its records here."""
        self.root.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.root / ".grading.lock", timeout=30):
                # Reports with a term table are of this format, even if their records are gone.
                is_new = self.records.recall("batches", None) is None
                if is_new and "term.csv" not in self._written():
                    self._take_up_first_format()
                yield
        except Timeout as error:
            raise CourseError(f"Another command is at work in {self.root}. Wait for it.") from error

    def _take_up_first_format(self) -> None:
        found = read_first_format(self.root)
        for outline in found.outlines.values():
            self.records.store_outline(outline)
        for record in found.records:
            self.records.store(record)
        for row in found.decisions:
            add_decision(self.root, row)
        if FILLED in (
            written := self._written()
        ):  # its export is gone, so it can't be derived again
            del written[FILLED]
            write_each([(self._hashes, json.dumps(written).encode())])
        self.records.remember("batches", [])

    def refuse_to_displace(self, own: Path) -> None:
        """The teacher's own file must not lie where a report goes."""
        for name in (*TABLES, FILLED):
            is_there = own.resolve() == (self.root / name).resolve()
            if is_there and name not in self._written():
                raise CourseError(f"{own} is where a report goes. Move it out of {self.root}.")

    def term(self) -> Term:
        """As the records and the decisions stand now."""
        return Term(self.records, read_decisions(self.root))

    def write(self, term: Term) -> list[str]:
        """Derive every report, and return the notes on the gradebook and on edited files."""
        start_decisions(self.root)
        filled, notes = self.gradebook.filled(term)
        before = self._written()
        now: dict[str, str] = {}

        def contents() -> Iterator[tuple[Path, bytes]]:
            yield from placed(all_reports(term))
            yield from placed(iter([(FILLED, filled)] if filled else []))
            yield self._hashes, json.dumps(now).encode()

        def placed(reports: Iterator[tuple[str, bytes]]) -> Iterator[tuple[Path, bytes]]:
            for name, content in reports:
                file, now[name] = self.root / name, _hash(content)
                old = file.read_bytes() if file.exists() else None
                if old is not None and _hash(old) not in (now[name], before.get(name)):
                    kept = unused_name(file, ".edited-{n}{old}")
                    notes.append(
                        f"Your edited {name} is now {kept.name}."
                        + " A mark lasts if you put it in decisions.csv." * (name in TABLES)
                    )
                    yield kept, old
                if old != content:
                    yield file, content

        write_each(contents())
        for name in before.keys() - now.keys():
            file = self.root / name
            if file.is_file() and _hash(file.read_bytes()) == before[name]:
                file.unlink()
        return notes

    def _written(self) -> dict[str, str]:
        """Without a whole record, every file that differs counts as edited, and so is kept."""
        try:
            return json.loads(self._hashes.read_bytes())
        except (FileNotFoundError, ValueError):
            return {}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
