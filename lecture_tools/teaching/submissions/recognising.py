"""Which exercise a file answers, and which of a student's files counts."""

import hashlib
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.submissions.companions import DOCUMENTS, beside, within_limits
from lecture_tools.teaching.submissions.file_names import FEEDBACK
from lecture_tools.teaching.submissions.signs import (
    Attempt,
    NoAttempt,
    Signs,
    attempt_in,
    notebook_in,
)
from lecture_tools.teaching.submissions.uploads import Upload

MOST_SECONDS = 20  # of the processor, to read one student's files


@dataclass
class Submission:
    """The file that counts for an exercise. `digest` changes with it and with its helpers."""

    upload: Upload
    digest: str
    worked_in: bool
    is_solution: bool
    remarks: list[str]
    companions: Mapping[str, Upload] = field(default_factory=dict)

    def notebook(self) -> NotebookNode:
        """Read again each time, so that a class's notebooks are never all in memory."""
        return notebook_in(self.upload)

    def files(self) -> dict[str, bytes]:
        """The modules and data that came with it, by their path from the notebook."""
        return {path: upload.read() for path, upload in self.companions.items()}


@dataclass(frozen=True)
class Unusable:
    """A file that answers nothing. `meant` is the exercise that it is named after, if any."""

    upload: Upload
    meant: str
    cause: str
    is_broken: bool  # rather than something else, such as a lesson, a PDF or data

    def may_be_an_answer(self) -> bool:
        is_document = self.upload.suffix in DOCUMENTS and not self.upload.instead
        return self.is_broken or (is_document and bool(self.meant or _is_loose(self.upload)))


@dataclass
class HandedIn:
    """A student's files, sorted out: the one that counts for each exercise, and the remarks."""

    counted: dict[str, Submission] = field(default_factory=dict)
    unusable: list[Unusable] = field(default_factory=list)

    def exercises(self) -> set[str]:
        """Those that the student meant to hand in, and not all that a course's folder holds."""
        found = [(e, s.upload, s.worked_in and not s.is_solution) for e, s in self.counted.items()]
        found += [(u.meant, u.upload, u.is_broken) for u in self.unusable if u.meant]
        is_alone = len({exercise for exercise, _, _ in found}) == 1
        return {e for e, upload, has_work in found if has_work or is_alone or _is_loose(upload)}

    def return_as(self, exercise: str) -> str:
        """The name for this exercise's feedback, also if what came could not be graded."""
        counted = self.counted.get(exercise)
        files: Sequence[Submission | Unusable] = [counted] if counted else self._meant_for(exercise)
        name = next(filter(None, (file.upload.return_as for file in files)), "")
        start, _, suffix = name.rpartition(FEEDBACK)
        return name and start + f"{exercise}_{FEEDBACK}".lstrip("_") + suffix

    def why_not(self, exercise: str) -> str:
        """What was wrong with the files that may have been meant for this exercise."""
        return " ".join(list(dict.fromkeys(u.cause for u in self._meant_for(exercise)))[:3])

    def _meant_for(self, exercise: str) -> list[Unusable]:
        files = [file for file in self.unusable if file.meant in (exercise, "")]
        return sorted(files, key=lambda file: (not file.is_broken, not file.meant))


def sort_out(uploads: Sequence[Upload], catalogue: Mapping[str, Signs]) -> HandedIn:
    """Of several files for one exercise, the latest that the student worked in counts."""
    files, attempts, unusable = _look_through(uploads, catalogue)
    result = HandedIn(unusable=[u for u in unusable if not attempts or u.may_be_an_answer()])
    attempts = _best_first(attempts)
    digest_of = cache(_digest_of)
    for exercise in sorted({exercise for attempt in attempts for exercise in attempt.exercises}):
        best, *others = [attempt for attempt in attempts if exercise in attempt.exercises]
        submission = result.counted[exercise] = _submission(best, files, digest_of)
        broken = [u.cause for u in unusable if u.is_broken and u.meant in (exercise, "")]
        submission.remarks += _about_the_others(best, others, broken)
    return result


def _look_through(
    uploads: Sequence[Upload], catalogue: Mapping[str, Signs]
) -> tuple[list[Upload], list[Attempt], list[Unusable]]:
    """All the files, with those in zips; the ones that answer something; and the rest."""
    waiting, deadline = deque(_likeliest_first(uploads)), time.thread_time() + MOST_SECONDS
    files, attempts, unusable = [], [], []
    while waiting:
        files.append(upload := waiting.popleft())
        try:
            if time.thread_time() >= deadline:
                waiting.clear()
                raise CourseError(f"There is too much to read, so it stopped at {upload.name}.")
            if upload.suffix == ".zip" and not upload.packed_in:
                waiting.extend(_likeliest_first(upload.unpacked()))
            else:
                attempts.append(attempt_in(upload, catalogue))
        except CourseError as error:
            named = [name for name in catalogue if name in upload.name]
            meant = max(named, key=upload.name.rfind, default="")
            unusable.append(Unusable(upload, meant, str(error), not isinstance(error, NoAttempt)))
    return files, attempts, unusable


def _likeliest_first(uploads: Sequence[Upload]) -> list[Upload]:
    return sorted(uploads, key=lambda upload: upload.suffix != ".ipynb")


def _best_first(attempts: Sequence[Attempt]) -> list[Attempt]:
    # A script has no stamp, so it takes its paired notebook to show that it is untouched.
    blank = {attempt.cells_digest for attempt in attempts if not attempt.worked_in}
    own = [a for a in attempts if not a.worked_in or a.cells_digest not in blank]
    # Beside anything else, an untouched report is only the lesson from which reports start.
    own = [a for a in own if a.worked_in or not a.is_report] or own
    return sorted(own, key=lambda attempt: (attempt.rank, attempt.upload.path.stem), reverse=True)


def _is_loose(upload: Upload) -> bool:
    """Whether the student picked this very file, rather than a folder or a zip that holds it."""
    return not upload.packed_in and len(upload.path.parts) == 1


def _digest_of(upload: Upload) -> str:
    """Empty if it can't be read."""
    try:
        return hashlib.sha256(upload.read()).hexdigest()
    except CourseError:
        return ""


def _submission(
    attempt: Attempt, files: Sequence[Upload], digest_of: Callable[[Upload], str]
) -> Submission:
    # A report is read, and not run.
    found = {} if attempt.is_report else beside(attempt.upload, files)
    kept = {path: file for path, file in within_limits(found).items() if digest_of(file)}
    remarks = []
    if attempt.strange_tasks:
        remarks.append(f"has tasks that these solutions lack: {', '.join(attempt.strange_tasks)}")
    if left_out := [file.name for path, file in found.items() if path not in kept]:
        remarks.append(f"was run without {', '.join(left_out[:3])} (too much, or unreadable)")
    digests = [attempt.digest, *sorted(f"{path}\0{digest_of(file)}" for path, file in kept.items())]
    digest = hashlib.sha256("\0".join(digests).encode()).hexdigest()
    # Canvas lets a student hand in the same notebook again, with a new module.
    latest = max(file.attempt for file in (attempt.upload, *kept.values()))
    upload = replace(attempt.upload, attempt=latest)
    return Submission(upload, digest, attempt.worked_in, attempt.is_solution, remarks, kept)


def _about_the_others(best: Attempt, others: Sequence[Attempt], broken: Sequence[str]) -> list[str]:
    """Copies are nothing to remark on, nor is the rest of a course's folder."""
    rivals = [
        other
        for other in others
        if other.cells_digest != best.cells_digest
        and (_is_loose(other.upload) or (other.worked_in and not other.is_solution))
    ]
    remarks = []
    if ignored := [*(other.upload.name for other in rivals), *broken]:
        remarks.append(
            f"{len(ignored) + 1} submissions, and {best.upload.name} counted, "
            f"not: {', '.join(ignored[:3])}"
        )
    if tied := [other.upload.name for other in rivals if other.rank == best.rank]:
        remarks.append(f"a tie: {tied[0]} has the same time, so the name decided")
    return remarks
