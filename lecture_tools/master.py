"""An exercise's master in solutions/, and all that is derived from it.

A code cell's first line gives its role: `# Task: name` is an answer, `check("name")` its check,
and `# Definition: name` says how it is checked, with the help of `# Probe: name` if it has one.
An essay's answer is a text cell that starts with `<!-- Task: name -->`. Other cells go to the
learner as they are.
"""

import ast
import io
import linecache
import os
import re
import textwrap
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from lecture_lib.course.checks import Check, read_checks
from lecture_lib.course.errors import CourseError, describe_error
from lecture_lib.course.hand_tasks import HandTask
from lecture_lib.course.in_notebook import checks_switched_off
from lecture_lib.course.tasks import TableTask, Task
from lecture_tools.material import checks_name
from lecture_tools.notebooks import edition, new_notebook, read_source
from lecture_tools.own_folder import working_in
from lecture_tools.runner import Marking

ROLES = {
    "answer": re.compile(r"# Task: (\w+)"),
    "check": re.compile(r"""check\(["'](\w+)["']\)"""),
    "probe": re.compile(r"# Probe: (\w+)"),
    "definition": re.compile(r"# Definition: (\w+)"),
}
TEXT_ROLES = {"answer": re.compile(r"<!-- Task: (\w+) -->")}
AUTHORS_ONLY = ("probe", "definition")
SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION(.*?)### END SOLUTION[^\n]*", re.M | re.S)
HIDDEN = re.compile(r"\s*^### BEGIN HIDDEN TESTS(.*?)### END HIDDEN TESTS[^\n]*", re.M | re.S)
ANY_MARKER = re.compile(
    r"#+ *(BEGIN|END) +(SOLUTION|HIDDEN)|\b(Value|Choice|Function|Table|Hand)Task\(", re.I
)


def role_of(cell: NotebookNode) -> tuple[str, str]:
    """A cell's role and its task's id; ("given", "") for a cell that belongs to no task."""
    roles = {"code": ROLES, "markdown": TEXT_ROLES}.get(cell.cell_type, {})
    for role, first_line in roles.items():
        if found := first_line.match(cell.source):
            return role, found[1]
    return "given", ""


@contextmanager
def _no_windows() -> Iterator[None]:
    """A plot's model answer must not open one, and wait. Kernels need their own backend later."""
    usual = os.environ.get("MPLBACKEND", "")
    os.environ["MPLBACKEND"] = "agg"
    try:
        yield
    finally:
        os.environ["MPLBACKEND"] = usual  # empty counts as not set


class Master:
    """One file of solutions/. Its code is run only when the checks have to be derived."""

    def __init__(self, file: Path) -> None:
        self.file, self.name = file.absolute(), file.stem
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
                    f"`# Definition: {task_id}`. A `# Probe:` cell goes before the last. For an "
                    f"essay, the first is a text cell that starts with `<!-- Task: {task_id} -->`."
                )
        self._answers = {task: cell for cell, role, task in self._cells if role == "answer"}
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
        with working_in(self.file.parent), _no_windows():
            return self._run_all()

    def _run_all(self) -> dict[str, tuple[Task, Any]]:
        namespace: dict[str, Any] = {}
        tasks, probes = {}, {}
        for cell, role, task_id in self._cells:
            if cell.cell_type != "code":
                continue
            self._run(cell.source, {} if role == "probe" else namespace)
            if role == "probe":
                probes[task_id] = cell.source
            elif role == "definition":
                task = namespace.pop("task", None)
                if isinstance(task, HandTask):
                    solution = self._model_answer(task_id)
                elif isinstance(task, Task) and task_id in namespace:
                    solution = namespace[task_id]
                else:
                    raise CourseError(
                        f"{self.file.name}: the answer cell must define `{task_id}`, and the "
                        "definition cell must set `task`. Only a HandTask needs no such variable."
                    )
                if isinstance(task, TableTask):
                    task = replace(task, probe=probes.get(task_id, ""))
                self._require_shown(task.question, task_id)
                tasks[task_id] = task, solution
        return tasks

    def _model_answer(self, task_id: str) -> str:
        """What stands between a hand task's solution markers, as Markdown."""
        if self.hidden_tests[task_id]:
            raise CourseError(
                f"{self.file.name}: a teacher marks {task_id}, so its hidden tests would never run."
            )
        cell = self._answers[task_id]
        regions = (region[2].partition("\n")[2] for region in SOLUTION.finditer(cell.source))
        text = "\n\n".join(textwrap.dedent(region).strip() for region in regions)
        return f"```python\n{text}\n```" if cell.cell_type == "code" else text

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
        with working_in(self.file.parent):
            checks = [
                task.derive(task_id, number, answer)
                for number, (task_id, (task, answer)) in enumerate(self.tasks.items(), start=1)
            ]
        return [replace(c, has_hidden_tests=bool(self.hidden_tests[c.id])) for c in checks]

    def marking(self, without: Collection[str] = ()) -> Marking:
        """The learner's checks, with the hidden tests added."""
        checks = [check for check in self.checks if check.id not in without]
        return Marking(checks, self.hidden_tests, self.imports(without))

    def solution(self, *, with_definitions: bool = True) -> NotebookNode:
        """The master with nbgrader's cell metadata, and its definitions folded away."""
        cells, checks = [], {check.id: check for check in self.checks}
        for cell, role, task_id in deepcopy(self._cells):
            if role in AUTHORS_ONLY:
                cell.metadata.jupyter = {"source_hidden": True}
            elif role != "given":
                is_check = role == "check"
                has_points = is_check != checks[task_id].by_hand  # a hand task's answer has them
                cell.metadata.nbgrader = {
                    "schema_version": 3,
                    "grade_id": f"{task_id}-check" if is_check else task_id,
                    "grade": has_points,
                    "locked": is_check,
                    "solution": not is_check,
                } | ({"points": checks[task_id].points} if has_points else {})
            if with_definitions or role not in AUTHORS_ONLY:
                cells.append(cell)
        return new_notebook(cells)

    def exercise(self) -> NotebookNode:
        """What the learner gets: no solution, no hidden test, no definition."""
        cells = self.solution(with_definitions=False).cells
        checks = {check.id: check for check in self.checks}
        for cell in cells:
            role, task_id = role_of(cell)
            if role == "answer":
                cell.source = self._blank(cell, checks[task_id])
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

    def _blank(self, cell: NotebookNode, check: Check) -> str:
        def gap(region: re.Match[str]) -> str:
            if cell.cell_type == "markdown":
                if check.known_by:
                    return "*Your answer is a file of its own, so nothing goes here.*"
                return "*Double-click this text, and replace it with your answer.*"
            if indent := region[1]:
                return f"{indent}raise NotImplementedError  # replace this line with your code"
            if check.by_hand:
                return "# replace this line with your code"
            return f"{check.id} = ...  # replace the dots with your answer"

        blank, regions = SOLUTION.subn(gap, cell.source)
        if not regions:
            raise CourseError(
                f"{self.file.name}: put the answer to {check.id} between `### BEGIN SOLUTION` and "
                "`### END SOLUTION`, or the learners will see it."
            )
        return blank
