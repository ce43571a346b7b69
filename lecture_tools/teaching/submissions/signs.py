"""What one file is an answer to. It is known by its content, whatever its name."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_tools.master import role_of
from lecture_tools.notebooks import cells_hash, code_of, sources, was_edited
from lecture_tools.teaching.submissions import reading
from lecture_tools.teaching.submissions.uploads import Upload

MARKED_TASK = re.compile(r"""^(?:# Task: |check\(["'])(\w{1,80})""", re.M)
DEFINED_NAME = re.compile(r"^(?:def )?(\w++) *+[(=]", re.M)
FROM_AN_EXERCISE = re.compile(rb"""^(# (<!-- )?Task: |check\(["']|check = load_checks\()""", re.M)
PAGES = (".html", ".htm")


class NoAttempt(CourseError):
    """Nothing is wrong with the file, but it answers no exercise."""


@dataclass(frozen=True)
class Signs:
    """An exercise's tasks, and the texts that mark a file which is, as a whole, its answer."""

    task_ids: Sequence[str]
    known_by: Sequence[str] = ()


@dataclass(frozen=True)
class Attempt:
    """All that is kept of a file until it is graded. A report is an answer as a whole."""

    upload: Upload
    exercises: Sequence[str]
    digest: str
    cells_digest: str  # which a notebook shares with its copies, and with the script paired to it
    is_report: bool
    worked_in: bool = True
    is_solution: bool = False
    strange_tasks: Sequence[str] = ()

    @property
    def rank(self) -> tuple[object, ...]:
        """The higher counts. A page is made from a finished notebook; a script may be a module."""
        form = self.upload.suffix in PAGES, self.upload.suffix != ".py"
        return not self.is_solution, self.worked_in, self.is_report, form, self.upload.recency


def notebook_in(upload: Upload) -> NotebookNode:
    """The cells of a file in which `attempt_in` has found something."""
    return _cells_in(reading.as_utf_8(upload.read()), upload)


def attempt_in(upload: Upload, catalogue: Mapping[str, Signs]) -> Attempt:
    """Raises NoAttempt, or another CourseError if the file is damaged or too large."""
    data = _content_of(upload)
    digest = hashlib.sha256(data).hexdigest()
    if upload.suffix in PAGES:
        return Attempt(upload, _reports_on_page(data, upload, catalogue), digest, digest, True)
    notebook = _cells_in(data, upload)
    code, words = code_of(notebook), "\n".join(source for _, source in sources(notebook))
    known = {task for signs in catalogue.values() for task in signs.task_ids}
    exercises = _exercises_in(code, marked := _marked(notebook, known), catalogue)
    may_be_report = upload.suffix != ".py" and all(catalogue[e].known_by for e in exercises)
    reports = _reports_in(words, catalogue) if may_be_report else []
    if not exercises and not reports:
        raise NoAttempt(f"{upload.name} has no exercise's tasks in it: is it the lesson?")
    return Attempt(
        upload,
        exercises or reports,
        digest,
        cells_hash(notebook),
        is_report=bool(reports),
        worked_in=was_edited(notebook),
        is_solution=_is_solution(notebook, known),
        strange_tasks=sorted(marked - known)[:5],
    )


def _content_of(upload: Upload) -> bytes:
    """Unless it is plainly no answer. A notebook may have been saved as .txt or .json."""
    if upload.instead:
        raise NoAttempt(f"{upload.instead} was handed in, which is not a notebook.")
    if upload.suffix in (".ipynb", *PAGES):
        return reading.as_utf_8(upload.read())
    if upload.suffix == ".zip":
        raise NoAttempt(f"{upload.name} is a zip inside a zip, which is not opened.")
    try:
        data = reading.as_utf_8(upload.read())
    except CourseError as error:
        raise NoAttempt(error) from error
    if upload.suffix == ".py" and not FROM_AN_EXERCISE.search(data):
        raise NoAttempt(f"{upload.name} has no exercise's tasks in it.")
    if upload.suffix != ".py" and not (data.lstrip()[:1] == b"{" and b'"cell_type"' in data):
        raise NoAttempt(f"{upload.name} is not a notebook.")
    return data


def _cells_in(data: bytes, upload: Upload) -> NotebookNode:
    if upload.suffix in PAGES:
        return reading.from_page(data)
    return (reading.from_script if upload.suffix == ".py" else reading.from_json)(data, upload.name)


def _marked(notebook: NotebookNode, known: set[str]) -> set[str]:
    """The tasks that the cells name. A variant, such as x_v2, stands for its task."""
    essays = {role_of(cell)[1] for cell in notebook.cells if cell.cell_type == "markdown"} & known
    names = MARKED_TASK.findall(code_of(notebook))
    return essays | {name if name in known else re.sub(r"_v\d+$", "", name) for name in names}


def _is_solution(notebook: NotebookNode, known: set[str]) -> bool:
    """A file of solutions/, or the worked solutions that a teacher released."""
    defined = {task for role, task in map(role_of, notebook.cells) if role == "definition"}
    is_worked = notebook.metadata.get("lecture", {}).get("worked")
    return bool(is_worked or defined & known) or "### BEGIN HIDDEN TESTS" in code_of(notebook)


def _exercises_in(code: str, marked: set[str], catalogue: Mapping[str, Signs]) -> list[str]:
    defined = set(DEFINED_NAME.findall(code))
    return [
        name
        for name, signs in catalogue.items()
        if marked.intersection(signs.task_ids)
        or len(defined.intersection(signs.task_ids)) >= 2
        or f'load_checks("{name}")' in code
    ]


def _reports_in(words: str, catalogue: Mapping[str, Signs]) -> list[str]:
    def holds(text: str) -> bool:  # however its lines are wrapped
        return re.search(r"\s+".join(map(re.escape, text.split())), words) is not None

    return [name for name, s in catalogue.items() if s.known_by and all(map(holds, s.known_by))]


def _reports_on_page(data: bytes, upload: Upload, catalogue: Mapping[str, Signs]) -> list[str]:
    words = reading.words_of_page(data, upload.name)
    is_exercise = any(
        f'load_checks("{n}")' in words for n, s in catalogue.items() if not s.known_by
    )
    if is_exercise or not (reports := _reports_in(words, catalogue)):
        raise NoAttempt(f"{upload.name} is not a notebook, but a web page.")
    return reports
