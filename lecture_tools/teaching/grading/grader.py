"""Marking a download, side by side, in a way that can be interrupted."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tqdm import tqdm

from lecture_lib.course.errors import CourseError
from lecture_tools.material import PACKAGES
from lecture_tools.runner import Runner, RunnerError
from lecture_tools.teaching.credit import paper_for
from lecture_tools.teaching.grading.one_notebook import mark
from lecture_tools.teaching.grading.scheme import Scheme
from lecture_tools.teaching.results.records import Cells, Record, Records, digest_of
from lecture_tools.teaching.submissions.recognising import HandedIn, Submission
from lecture_tools.teaching.submissions.uploads import Student


@cache
def _code_version() -> str:
    """A later release may judge differently."""
    return digest_of(*(f.read_bytes() for root in PACKAGES for f in sorted(root.rglob("*.py"))))


@dataclass(frozen=True)
class Grader:
    """Adds downloads to the records of the folder `results`."""

    schemes: Mapping[str, Scheme]
    records: Records
    results: Path
    runner: Runner
    workers: int
    were_named: bool = False  # the teacher chose the exercises, so none is a stray

    def grade(
        self, handed_in: Mapping[Student, HandedIn], source: str, days_late: float | None = None
    ) -> set[str]:
        """Gives the records' keys. `days_late` holds for what no earlier download had."""
        unmarked = list(self._unmarked(handed_in))
        batch = self.records.batch_number(digest_of(*sorted(record.key for record, _ in unmarked)))
        editions = {name: scheme.outline.edition for name, scheme in self.schemes.items()}
        for scheme in self.schemes.values():
            self.records.store_outline(scheme.outline)
        self.records.remember("editions", self.records.recall("editions", {}) | editions)
        strays, new = self._strays([record for record, _ in unmarked], batch), []
        for record, submission in unmarked:
            is_stray = bool(record.sender.platform) and record.exercise in strays
            record = replace(record, batch=batch, source=source, days_late=days_late)
            new.append((replace(record, is_stray=is_stray), submission))
        pool = ThreadPoolExecutor(self.workers)
        try:
            # No list of the jobs is kept, since a finished one holds a student's pictures.
            jobs = as_completed([pool.submit(self._marked, *each) for each in new])
            for job in tqdm(jobs, total=len(new), desc="Grading", unit="notebook"):
                # Stored here, not by the workers: after Ctrl-C theirs would be false crashes.
                if changed := job.result():
                    self.records.store(*changed)
        finally:
            self.runner.close()
            pool.shutdown(cancel_futures=True)
        return {record.key for record, _ in unmarked}

    def _strays(self, records: Sequence[Record], batch: int) -> set[str]:
        """Earlier weeks' exercises in a later week's download, as in zips of a whole folder."""
        files = Counter(record.exercise for record in records if record.file)
        due = [name for name in files if 2 * files[name] > max(files.values())]  # some work ahead
        known = dict.fromkeys(due, batch) | self.records.recall("first_batches", {})
        self.records.remember("first_batches", known)
        first = dict.fromkeys(self.schemes, batch) | known
        return {
            old
            for old in (() if self.were_named else self.schemes)
            if any(first[new] > first[old] and 2 * files[new] >= files[old] for new in files)
        }

    def _unmarked(
        self, handed_in: Mapping[Student, HandedIn]
    ) -> Iterator[tuple[Record, Submission | None]]:
        for student, files in sorted(handed_in.items(), key=lambda item: item[0]):
            for exercise in self.schemes or [""]:
                record = Record(exercise, student, return_as=files.return_as(exercise))
                if not (found := files.counted.get(exercise)):
                    cause = files.why_not(exercise)
                    # With Canvas's number in it, so that a second broken upload is a new record.
                    digest = digest_of(cause, record.return_as)
                    yield replace(record, digest=digest, cause=cause), None
                    continue
                upload = found.upload
                record = replace(record, file=upload.name, late=upload.late, attempt=upload.attempt)
                record = replace(record, worked_in=found.worked_in, is_solution=found.is_solution)
                yield replace(record, digest=found.digest, remarks=found.remarks), found

    def _marked(
        self, record: Record, submission: Submission | None
    ) -> tuple[Record, dict[str, Cells]] | None:
        """The record to store, unless it is stored already."""
        if earlier := self.records.earlier(record):
            is_restated = earlier.batch == record.batch and record.days_late is not None
            days = record.days_late if is_restated else earlier.days_late
            record = replace(record, batch=earlier.batch, source=earlier.source, days_late=days)
            # Once lifted, as by an extension on the platform, neither comes back with an old zip.
            is_stray, late = record.is_stray and earlier.is_stray, record.late and earlier.late
            record = replace(record, is_stray=is_stray, late=late)
        work: dict[str, Cells] = {}
        if submission:
            try:
                record, work = self._run(record, submission, earlier)
            except RunnerError:
                raise
            except CourseError as error:
                record = replace(record, cause=str(error))
        return None if record == earlier else (record, work)

    def _run(
        self, record: Record, submission: Submission, earlier: Record | None
    ) -> tuple[Record, dict[str, Cells]]:
        notebook = submission.notebook()
        paper = paper_for(notebook, self.schemes[record.exercise], self.results)
        scheme, runner = paper.scheme, self.runner
        everything = digest_of(
            *(scheme.outline.edition, scheme.checks, record.remarks),
            *(runner.limits, bool(runner.wrapper), _code_version()),
        )
        if earlier and earlier.marked_with == everything:
            restated = {name: getattr(record, name) for name in ("days_late", "late", "is_stray")}
            return replace(earlier, **restated), {}
        marked = mark(notebook, submission.files(), paper, runner)
        record = replace(record, answers=marked.answers, remarks=record.remarks + marked.remarks)
        record = replace(record, signed=paper.signed, edition=scheme.outline.edition)
        return replace(record, marked_with=everything * marked.lasting), marked.work
