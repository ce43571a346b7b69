"""An exercise with its answers worked out, for students to read and run after the deadline."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from lecture_lib.course.checks import Check
from lecture_tools.master import Master, role_of
from lecture_tools.notebooks import new_notebook

PREFACE = (
    "**Worked solutions**, to read and to run. If you had numbers of your own, they differ from "
    "these, and so may the options' letters. `check` works only in the exercise itself."
)
MARKER = re.compile(r"^ *### (BEGIN|END) SOLUTION.*\n?", re.M)
CHECKING = re.compile(r"^(from \S+ import load_checks$|check = load_checks\(|check[.(]).*\n?", re.M)


def worked_solutions(master: Master) -> NotebookNode:
    """The questions, the answers and their explanations. Nothing says how they are marked."""
    master.exercise()  # refuses a master whose markers would let something through
    checks, cells = {check.id: check for check in master.checks}, []
    for cell in master.solution(with_definitions=False).cells:
        role, task_id = role_of(cell)
        cell.metadata = {}
        if role == "answer":
            cell.source = MARKER.sub("", cell.source).rstrip()
        elif role == "check":
            cell = new_markdown_cell(_explanation(checks[task_id], master))
        elif cell.cell_type == "code":
            cell.source = re.sub(r"\n{4,}", "\n\n", CHECKING.sub("", cell.source)).strip()
        if cell.source:
            cells.append(cell)
    has_title = cells[0].source.startswith("# ") and cells[0].cell_type == "markdown"
    cells.insert(int(has_title), new_markdown_cell(PREFACE))
    notebook = new_notebook(cells)
    notebook.metadata.lecture.worked = True
    return notebook


def _explanation(check: Check, master: Master) -> str:
    """A hand task's check has the model answer in its worked text, and so would repeat it."""
    worked = master.tasks[check.id][0].worked if check.by_hand else check.worked
    right = check.expected[0]
    options = [
        f"- **({letter}) is {'right' if letter == right else 'wrong'}.** {why}"
        for letter, why in (check.options or {}).items()
    ]
    paragraphs = [worked and f"**Worked out.** {worked}", "\n".join(options), check.afterwards]
    return "\n\n".join(filter(None, paragraphs))
