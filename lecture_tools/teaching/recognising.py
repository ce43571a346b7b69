"""Which exercise a file answers, and which of a student's files counts."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_tools.notebooks import code_of, parse_notebook, was_edited
from lecture_tools.teaching.uploads import Upload

MARKED_TASK = re.compile(r"""^(?:# Task: |check\(["'])(\w+)""", re.M)
DEFINED_NAME = re.compile(r"^(?:def )?(\w+) *[(=]", re.M)

TaskIds = Mapping[str, Sequence[str]]  # by exercise


@dataclass(frozen=True)
class Signs:
    """An exercise's tasks, and the texts that mark a file which is, as a whole, its answer."""

    task_ids: Sequence[str]
    known_by: Sequence[str] = ()


@dataclass
class Submission:
    """The file that counts for an exercise. `digest` changes with it and with its helpers."""

    upload: Upload
    digest: str
    worked_in: bool
    is_solution: bool
    remarks: list[str]

    def notebook(self) -> NotebookNode:
        """Read again each time, so that a class's notebooks are never all in memory."""
        return parse_notebook(self.upload.read(), self.upload.name)

    def files(self) -> dict[str, bytes]:
        """The modules and data that came with it, by their path from the notebook."""
        return {}


@dataclass
class HandedIn:
    """A student's files, sorted out: the one that counts for each exercise, and the remarks."""

    counted: dict[str, Submission] = field(default_factory=dict)
    unusable: list[tuple[str, str]] = field(default_factory=list)  # exercise, if named, and cause

    def exercises(self) -> set[str]:
        """Those that were handed in, or that an unusable file is named after."""
        return {*self.counted, *(meant for meant, _ in self.unusable if meant)}

    def return_as(self, exercise: str) -> str:
        """The name for this exercise's feedback, also if what came could not be graded."""
        return self.counted[exercise].upload.return_as if exercise in self.counted else ""

    def why_not(self, exercise: str) -> str:
        """What was wrong with the files that may have been meant for this exercise."""
        causes = [cause for meant, cause in self.unusable if meant in (exercise, "")]
        return " ".join(causes[:3])


def _marked(code: str, task_ids: TaskIds) -> set[str]:
    """The tasks that the code names. A variant, such as x_v2, stands for its task."""
    known = {task for ids in task_ids.values() for task in ids}
    return {n if n in known else re.sub(r"_v\d+$", "", n) for n in MARKED_TASK.findall(code)}


def exercises_in(notebook: NotebookNode, task_ids: TaskIds) -> list[str]:
    """The exercises whose tasks stand in the cells' text. The file's name plays no part."""
    code = code_of(notebook)
    marked, defined = _marked(code, task_ids), set(DEFINED_NAME.findall(code))
    return [
        name
        for name, ids in task_ids.items()
        if marked & set(ids) or len(defined & set(ids)) >= 2 or f'load_checks("{name}")' in code
    ]


def sort_out(uploads: Sequence[Upload], catalogue: Mapping[str, Signs]) -> HandedIn:
    """Of several files for one exercise, the latest that the student worked in counts."""
    result, task_ids = HandedIn(), {name: signs.task_ids for name, signs in catalogue.items()}
    known = {task for ids in task_ids.values() for task in ids}
    candidates: dict[str, list[tuple[tuple, Upload, list[str]]]] = {}
    for upload in uploads:
        try:
            notebook = parse_notebook(upload.read(), upload.name)
            if not (exercises := exercises_in(notebook, task_ids)):
                raise CourseError(f"{upload.name} has no exercise's tasks in it: is it the lesson?")
        except CourseError as error:
            meant = next((name for name in task_ids if name in upload.name), "")
            result.unusable.append((meant, str(error)))
            continue
        code = code_of(notebook)
        is_solution = "### BEGIN HIDDEN TESTS" in code
        remarks = []
        if strange := sorted(_marked(code, task_ids) - known):
            remarks.append(f"has tasks that these solutions lack: {', '.join(strange[:5])}")
        rank = not is_solution, was_edited(notebook), upload.recency, upload.name
        for exercise in exercises:
            candidates.setdefault(exercise, []).append((rank, upload, remarks))
    for exercise, found in candidates.items():
        (rank, counted, remarks), *others = sorted(found, key=lambda entry: entry[0], reverse=True)
        digest = hashlib.sha256(counted.read()).hexdigest()
        result.counted[exercise] = Submission(counted, digest, rank[1], not rank[0], list(remarks))
        ignored = [upload.name for _, upload, _ in others]
        ignored += [cause for meant, cause in result.unusable if meant == exercise]
        if ignored:
            result.counted[exercise].remarks.append(
                f"{len(ignored) + 1} submissions, and {counted.name} counted, "
                f"not: {', '.join(ignored[:3])}"
            )
    return result
