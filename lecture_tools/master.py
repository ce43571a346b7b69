"""An exercise's master in solutions/, and all that is derived from it.

A code cell's first line gives its role: `# Task: name` is an answer, `check("name")` its check,
and `# Definition: name` says how it is checked, with the help of `# Probe: name` if it has one.
Other cells go to the learner as they are.
"""

import ast
import io
import linecache
import re
from collections.abc import Collection
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from lecture_lib.course.checks import Check, read_checks
from lecture_lib.course.errors import CourseError, describe_error
from lecture_lib.course.in_notebook import checks_switched_off
from lecture_lib.course.tasks import TableTask, Task
from lecture_tools.material import checks_name
from lecture_tools.notebooks import edition, new_notebook, read_source
from lecture_tools.runner import Marking

ROLES = {
    "answer": re.compile(r"# Task: (\w+)"),
    "check": re.compile(r"""check\(["'](\w+)["']\)"""),
    "probe": re.compile(r"# Probe: (\w+)"),
    "definition": re.compile(r"# Definition: (\w+)"),
}
AUTHORS_ONLY = ("probe", "definition")
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION.*?### END SOLUTION[^\n]*", re.M | re.S)
HIDDEN = re.compile(r"\s*^### BEGIN HIDDEN TESTS(.*?)### END HIDDEN TESTS[^\n]*", re.M | re.S)
ANY_MARKER = re.compile(
    r"#+ *(BEGIN|END) +(SOLUTION|HIDDEN)|\b(Value|Choice|Function|Table)Task\(", re.I
)


def role_of(cell: NotebookNode) -> tuple[str, str]:
    """A cell's role and its task's id; ("given", "") for a cell that belongs to no task."""
    for role, first_line in ROLES.items():
        if cell.cell_type == "code" and (found := first_line.match(cell.source)):
            return role, found[1]
    return "given", ""


class Master:
    """One file of solutions/. Its code is run only when the checks have to be derived."""

    def __init__(self, file: Path) -> None:
        self.file, self.name = file, file.stem
        notebook = read_source(file)
        self.edition = str(edition(notebook))
        self._cells = [(cell, *role_of(cell)) for cell in notebook.cells]
        self.task_ids = list(dict.fromkeys(task for _, _, task in self._cells if task))
        for task_id in self.task_ids:
            roles = [role for _, role, task in self._cells if task == task_id]
            if roles not in (list(ROLES), ["answer", "check", "definition"]):
                raise CourseError(
                    f"{file.name}: the task {task_id} needs three code cells, in this order and "
                    f'starting with `# Task: {task_id}`, `check("{task_id}")` and '
                    f"`# Definition: {task_id}`. A `# Probe:` cell goes before the last."
                )
        self.hidden_tests = {
            task: "\n".join(HIDDEN.findall(cell.source))
            for cell, role, task in self._cells
            if role == "check"
        }

    def imports(self, without: Collection[str] = ()) -> str:
        """The imports on which answers and hidden tests may rely: those up to the last task."""
        counted = [i for i, (*_, task) in enumerate(self._cells) if task and task not in without]
        cells = self._cells[: max(counted, default=0)]
        given = [c.source for c, role, _ in cells if (role, c.cell_type) == ("given", "code")]
        statements = ast.parse("\n".join(given)).body
        return "\n".join(
            ast.unparse(s) for s in statements if type(s).__name__.startswith("Import")
        )

    @cached_property
    def tasks(self) -> dict[str, tuple[Task, Any]]:
        """Each task's definition and solution. The hidden tests are tried on the solution too."""
        namespace: dict[str, Any] = {}
        tasks, probes = {}, {}
        for cell, role, task_id in self._cells:
            if cell.cell_type != "code":
                continue
            self._run(cell.source, {} if role == "probe" else namespace)
            if role == "probe":
                probes[task_id] = cell.source
            elif role == "definition":
                if not isinstance(namespace.get("task"), Task) or task_id not in namespace:
                    raise CourseError(
                        f"{self.file.name}: the answer cell must define `{task_id}`, "
                        "and the definition cell must set `task`."
                    )
                if isinstance(task := namespace.pop("task"), TableTask):
                    task = replace(task, probe=probes.get(task_id, ""))
                self._require_shown(task.question, task_id)
                tasks[task_id] = task, namespace[task_id]
        return tasks

    def _require_shown(self, question: str, task_id: str) -> None:
        """The first variant is the one that the exercise prints, so the two must not drift."""
        shown = " ".join(
            " ".join(c.source for c, role, _ in self._cells if role == "given").split()
        )
        for paragraph in re.split(r"\n\s*\n|```\w*", question):
            if (words := " ".join(paragraph.split())) not in shown:
                raise CourseError(
                    f"{self.file.name}: with its first numbers, the question of {task_id} must "
                    f"read as the exercise's text does. The text lacks: {words}"
                )

    def _run(self, code: str, namespace: dict[str, Any]) -> None:
        cell = f"<cell {hash(code)}>"
        linecache.cache[cell] = len(code), None, code.splitlines(True), cell  # for `altered`
        try:
            with checks_switched_off(), redirect_stdout(io.StringIO()):
                exec(compile(code, cell, "exec"), namespace)
        except Exception as error:
            raise CourseError(
                f"{self.file.name}: the cell that starts with `{code.splitlines()[0]}` fails "
                f"with {describe_error(error)}."
            ) from error

    @cached_property
    def checks(self) -> list[Check]:
        """Those that the build stored for this very text, if any: learners have just those."""
        stored = self.file.parent.parent / checks_name(self.name)
        try:
            return read_checks(stored, self.edition)
        except CourseError:
            return self.derive_checks()

    def derive_checks(self) -> list[Check]:
        """Run the solutions and every known mistake, which takes a few seconds."""
        return [
            replace(task.derive(id_, number, answer), has_hidden_tests=bool(self.hidden_tests[id_]))
            for number, (id_, (task, answer)) in enumerate(self.tasks.items(), start=1)
        ]

    def marking(self, without: Collection[str] = ()) -> Marking:
        """The learner's checks, with the hidden tests added."""
        checks = [check for check in self.checks if check.id not in without]
        return Marking(checks, self.hidden_tests, self.imports(without))

    def solution(self, *, with_definitions: bool = True) -> NotebookNode:
        """The master with nbgrader's cell metadata, and its definitions folded away."""
        cells, points = [], {check.id: check.points for check in self.checks}
        for cell, role, task_id in deepcopy(self._cells):
            if role in AUTHORS_ONLY:
                cell.metadata.jupyter = {"source_hidden": True}
            elif role != "given":
                is_check = role == "check"
                cell.metadata.nbgrader = {
                    "schema_version": 3,
                    "grade_id": f"{task_id}-check" if is_check else task_id,
                    "grade": is_check,
                    "locked": is_check,
                    "solution": not is_check,
                } | ({"points": points[task_id]} if is_check else {})
            if with_definitions or role not in AUTHORS_ONLY:
                cells.append(cell)
        return new_notebook(cells)

    def exercise(self) -> NotebookNode:
        """What the learner gets: no solution, no hidden test, no definition."""
        cells = self.solution(with_definitions=False).cells
        for cell in cells:
            role, task_id = role_of(cell)
            if role == "answer":
                cell.source = self._blank(cell.source, task_id)
            elif role == "check":
                cell.source = HIDDEN.sub("", cell.source)
                cell.metadata.tags = ["raises-exception"]  # so that Run All goes on past it
            if marker := ANY_MARKER.search(cell.source):
                raise CourseError(
                    f"{self.file.name}: `{marker[0]}` would reach the learners. A solution belongs "
                    "in a `# Task:` cell, hidden tests in a check cell, each between both markers, "
                    "and a task's definition in a `# Definition:` cell."
                )
        exercise = new_notebook(cells)
        exercise.metadata.lecture.tasks = self.task_ids  # tells a later grader what was set
        return exercise

    def _blank(self, source: str, task_id: str) -> str:
        def gap(region: re.Match[str]) -> str:
            if indent := region[1]:
                return f"{indent}raise NotImplementedError  # replace this line with your code"
            return f"{task_id} = ...  # replace the dots with your answer"

        blank, regions = SOLUTION.subn(gap, source)
        if not regions:
            raise CourseError(
                f"{self.file.name}: put the answer to {task_id} between `### BEGIN SOLUTION` and "
                "`### END SOLUTION`, or the learners will see it."
            )
        return blank
