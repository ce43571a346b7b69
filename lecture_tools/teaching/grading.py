"""Marking a download, side by side, in a way that can be interrupted."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from nbformat import NotebookNode
from tqdm import tqdm

from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import to_be_marked
from lecture_tools.material import PACKAGES
from lecture_tools.runner import Result, Runner, RunnerError
from lecture_tools.teaching.answers import Answers
from lecture_tools.teaching.credit import paper_for
from lecture_tools.teaching.earlier_releases import answers_another_question, never_had
from lecture_tools.teaching.recognising import HandedIn, Submission
from lecture_tools.teaching.records import Answer, Cells, Record, Records, digest_of
from lecture_tools.teaching.scheme import Paper, Scheme
from lecture_tools.teaching.uploads import Student

OTHER_QUESTION = "this copy's question differs from today's, so a teacher will mark the answer."


@dataclass(frozen=True)
class Marked:
    """One notebook's answers, and the cells of those that a person has to mark."""

    answers: dict[str, Answer]
    work: dict[str, Cells]
    remarks: list[str]
    lasting: bool


def mark(
    notebook: NotebookNode, files: Mapping[str, bytes], paper: Paper, runner: Runner
) -> Marked:
    """Judge each task that the notebook had. `files` are those that were handed in with it."""
    scheme, found = paper.scheme, Answers(notebook, paper.scheme)
    newer = never_had(notebook, [check.id for check in scheme.checks])
    by_hand = {check.id: "a teacher marks it." for check in scheme.checks if check.by_hand}
    undecided = by_hand | dict(paper.undecided)
    marking = scheme.marking(without=[*newer, *undecided])
    result = (
        runner.run(notebook, marking, {**files, **scheme.files}) if marking.checks else Result([])
    )
    judged = dict(zip((check.id for check in marking.checks), result.judgements, strict=True))
    answers, work = {}, {}
    for check, question in zip(scheme.checks, scheme.outline.questions, strict=True):
        if check.id in newer:
            continue
        judgement = judged.get(check.id) or to_be_marked(check, undecided[check.id])
        asked = paper.questions.get(check.id, "")
        if check.id in judged and not asked:
            printed = found.question(check.id)
            if answers_another_question(check, judgement, printed, question.text):
                judgement, asked = to_be_marked(check, OTHER_QUESTION), printed
            asked = next(
                (v.question for v in check.family()[1:] if v.id == judgement.variant), asked
            )
        text = found.text(check)
        if judgement.state == "to be marked":
            work[check.id] = [_as_seen(cell) for cell in found.work(check)]
        answers[check.id] = Answer(
            judgement, text, asked, f"a{digest_of(work.get(check.id, text))[:8]}"
        )
    return Marked(answers, dict(work), result.remarks, result.lasting)


def _as_seen(cell: NotebookNode) -> dict[str, object]:
    """Without the ids and counters that change when a notebook is merely run and saved again."""
    outputs = cell.get("outputs")
    shown = [
        {name: value for name, value in output.items() if name != "execution_count"}
        for output in (outputs if isinstance(outputs, list) else [])
        if isinstance(output, dict)
    ]
    kept = {name: cell[name] for name in ("cell_type", "source", "attachments") if name in cell}
    return kept | {"outputs": shown}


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

    def grade(
        self, handed_in: Mapping[Student, HandedIn], source: str, days_late: float | None = None
    ) -> None:
        """`days_late` holds for the submissions that no earlier download had."""
        unmarked = list(self._unmarked(handed_in))
        batch = self.records.batch_number(digest_of(*sorted(record.key for record, _ in unmarked)))
        editions = {name: scheme.outline.edition for name, scheme in self.schemes.items()}
        for scheme in self.schemes.values():
            self.records.store_outline(scheme.outline)
        self.records.remember("editions", self.records.recall("editions", {}) | editions)
        pool = ThreadPoolExecutor(self.workers)
        try:
            new = [
                (replace(r, batch=batch, source=source, days_late=days_late), s)
                for r, s in unmarked
            ]
            # No list of the jobs is kept, since a finished one holds a student's pictures.
            jobs = as_completed([pool.submit(self._marked, *each) for each in new])
            for job in tqdm(jobs, total=len(new), desc="Grading", unit="notebook"):
                # Stored here, not by the workers: after Ctrl-C theirs would be false crashes.
                if changed := job.result():
                    self.records.store(*changed)
        finally:
            self.runner.close()
            pool.shutdown(cancel_futures=True)

    def _unmarked(
        self, handed_in: Mapping[Student, HandedIn]
    ) -> Iterator[tuple[Record, Submission | None]]:
        for student, files in sorted(handed_in.items(), key=lambda item: item[0]):
            for exercise in self.schemes or [""]:
                record = Record(exercise, student, return_as=files.return_as(exercise))
                if not (found := files.counted.get(exercise)):
                    cause = files.why_not(exercise)
                    yield replace(record, digest=digest_of(cause), cause=cause), None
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
            *(scheme.outline.edition, scheme.checks, scheme.files, record.remarks),
            *(runner.limits, bool(runner.wrapper), _code_version()),
        )
        if earlier and earlier.marked_with == everything:
            return replace(earlier, days_late=record.days_late, return_as=record.return_as), {}
        marked = mark(notebook, submission.files(), paper, runner)
        record = replace(record, answers=marked.answers, remarks=record.remarks + marked.remarks)
        record = replace(record, signed=paper.signed, edition=scheme.outline.edition)
        return replace(record, marked_with=everything * marked.lasting), marked.work
