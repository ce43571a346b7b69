"""All that marking an exercise needs, taken from its master."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lecture_lib.course.checks import Check
from lecture_tools import attachments
from lecture_tools.master import Master, role_of
from lecture_tools.material import material_root
from lecture_tools.notebooks import LINK, whole_notebook
from lecture_tools.runner import Marking
from lecture_tools.sections import question_in, sections_of
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.records import digest_of


@dataclass(frozen=True)
class Scheme:
    """The same for the whole class."""

    outline: Outline
    checks: Sequence[Check]
    hidden_tests: Mapping[str, str]
    imports: Mapping[str, str]  # by task: those that stand before it
    given: Sequence[str]  # the text of each cell of the blank exercise
    files: Mapping[str, bytes]
    master: Master

    def marking(self, without: Collection[str] = ()) -> Marking:
        """For the runner. A notebook that lacks the later tasks need not wait for their imports."""
        checks = [check for check in self.checks if check.id not in without]
        return Marking(checks, self.hidden_tests, self.imports[checks[-1].id] if checks else "")


@dataclass(frozen=True)
class Paper:
    """What one student was asked. In a release for credit, that depends on how they signed."""

    scheme: Scheme
    signed: str = ""
    questions: Mapping[str, str] = field(default_factory=dict)  # by task: those with own numbers
    undecided: Mapping[str, str] = field(default_factory=dict)  # by task: why no check can tell


def scheme_of(master: Master) -> Scheme:
    """Raises if the master's markers are out of place."""
    cells, solved = master.exercise().cells, master.solution().cells
    sections = sections_of(cells)
    solutions = {role_of(cell)[1]: cell.source for cell in solved if role_of(cell)[0] == "answer"}
    questions = [
        Question(
            check.id,
            check.number,
            check.points,
            text=question_in(cells, sections[check.id]),
            blank=cells[sections[check.id].answer].source,
            solution=solutions[check.id],
            by_hand=check.by_hand,
            rubric=check.rubric,
            model_answer=check.worked if check.by_hand else "",
        )
        for check in master.checks
    ]
    title = re.match(r"# +(.+)", cells[0].source) if cells[0].cell_type == "markdown" else None
    blank, lesson = [cell.source for cell in cells], _lesson(master, cells[0].source)
    taught = whole_notebook(lesson) if lesson else None
    files = attachments.for_grading(master)
    edition = digest_of(master.edition, master.checks, files)
    outline = Outline(
        *(master.name, edition, title[1] if title else "", str(lesson or ""), questions),
        given=blank + [cell.source for cell in (taught.cells if taught else [])],
    )
    ids = master.task_ids
    return Scheme(
        outline,
        master.checks,
        master.hidden_tests,
        {task: master.imports(without=ids[n:]) for n, task in enumerate(ids, start=1)},
        blank,
        files,
        master,
    )


def _lesson(master: Master, introduction: str) -> Path | None:
    """The one of the exercise's name, or else the first that its introduction links to."""
    names = [f"{master.name}.ipynb", *(Path(path).name for _, path in LINK.findall(introduction))]
    places = (master.file.parent.parent, material_root())
    files = (place / "notebooks" / name for name in names for place in places)
    return next((file for file in files if file.suffix == ".ipynb" and file.exists()), None)
