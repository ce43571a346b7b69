"""Where each task's question and answer stand, in a blank exercise or an answered one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nbformat import NotebookNode

from lecture_tools.master import role_of

TASK_HEADING = re.compile(r"#+ *Task\b")


@dataclass(frozen=True)
class Section:
    """Cell numbers: of the question's heading, of the answer, and of the next task's heading."""

    start: int
    answer: int
    end: int


def sections_of(cells: Sequence[NotebookNode]) -> dict[str, Section]:
    """By task. If an answer has lost the comment that marks it, its check stands in for it."""
    starts: dict[str, tuple[int, int]] = {}
    free = 0
    for number, cell in enumerate(cells):
        if task := role_of(cell)[1]:
            starts.setdefault(task, (_heading(cells, range(free, number)), number))
            free = number + 1
    ends = [*(start for start, _ in starts.values()), len(cells)][1:]
    return {task: Section(*starts[task], end) for task, end in zip(starts, ends, strict=False)}


def _heading(cells: Sequence[NotebookNode], among: range) -> int:
    texts = [n for n in among if cells[n].cell_type == "markdown"]
    headings = [n for n in texts if cells[n].source.lstrip().startswith("#")]
    tasks = [n for n in headings if TASK_HEADING.match(cells[n].source.lstrip())]
    return (tasks or headings or texts[:1] or [among.stop])[-1]


def question_in(cells: Sequence[NotebookNode], section: Section) -> str:
    """The question's text cells, from its heading on."""
    asked = cells[section.start : section.answer]
    return "\n\n".join(cell.source.strip() for cell in asked if cell.cell_type == "markdown")
