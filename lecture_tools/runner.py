"""Run an answered exercise from the top and mark it, whatever its cells do."""

import re
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from lecture_lib.course.checks import Check
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement, judge, wrong
from lecture_lib.course.observing import BLANK
from lecture_tools.notebooks import sources
from lecture_tools.process import Limits, Stopped, WorkerProcess

START_SECONDS = 120


class RunnerError(CourseError):
    """Python did not start, which is no fault of the notebook."""


@dataclass(frozen=True)
class Marking:
    """An exercise's checks, and what only a teacher has: hidden tests and the imports they need."""

    checks: Sequence[Check]
    hidden_tests: Mapping[str, str] = field(default_factory=dict)
    imports: str = ""


def points_for(check: Check, judgement: Judgement) -> float:
    """All of a task's points, the share that its mistake is worth, or none."""
    return check.points * judgement.credit


def points_of(checks: Sequence[Check], judgements: Sequence[Judgement]) -> float:
    """What a whole exercise earns."""
    return sum(points_for(*task) for task in zip(checks, judgements, strict=True))


@dataclass(frozen=True)
class Result:
    """A judgement for each task, and what a teacher should look at."""

    judgements: list[Judgement]
    remarks: list[str] = field(default_factory=list)
    lasting: bool = True  # not if the clock stopped something, which a busy machine may cause


class Runner:
    """Marks notebooks, from any number of threads. `wrapper` is a command, such as a sandbox."""

    def __init__(self, limits: Limits, wrapper: Sequence[str] = ()) -> None:
        self.limits, self.wrapper = limits, wrapper
        self._cancelled = threading.Event()

    def run(self, notebook: NotebookNode, marking: Marking, files: Mapping[str, bytes]) -> Result:
        """Run the notebook in a folder of its own, which holds `files`."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            run = Run(notebook, marking, Path(scratch), self.limits, self.wrapper, self._cancelled)
            return Result(run.judgements())

    def close(self) -> None:
        """Interrupt the runs that are under way."""
        self._cancelled.set()


class Run:
    """One notebook's run. A cell that has to be stopped is cut short, and the rest run again."""

    def __init__(
        self,
        notebook: NotebookNode,
        marking: Marking,
        folder: Path,
        limits: Limits,
        wrapper: Sequence[str] = (),
        cancelled: threading.Event | None = None,
    ) -> None:
        self._cells = [text for kind, text in sources(notebook) if kind == "code"]
        self._marking, self._folder, self._limits, self._wrapper = marking, folder, limits, wrapper
        self._cancelled = cancelled or threading.Event()
        self._worker: WorkerProcess | None = None
        self._cut_at: dict[int, int] = {}
        self._problems: dict[int, str] = {}
        self._deadline = time.monotonic() + START_SECONDS + limits.notebook_seconds

    def judgements(self) -> list[Judgement]:
        """A judgement for each task, in order."""
        try:
            return [self._best(check) for check in self._marking.checks]
        except (TypeError, KeyError, AttributeError, IndexError, ValueError) as error:
            if isinstance(error, CourseError):
                raise
            raise CourseError("The notebook's code interfered with its checks.") from error
        finally:
            self._stop()

    def _stop(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _ask(self, worker: WorkerProcess, **request: Any) -> Any:
        if self._cancelled.is_set():
            raise CourseError("The run was interrupted.")
        if time.monotonic() > self._deadline:
            raise CourseError(f"The notebook ran for over {self._limits.notebook_seconds:g} s.")
        try:
            return worker.ask(self._limits.seconds, **request)
        except Stopped:
            self._stop()
            raise

    def _start(self) -> WorkerProcess:
        worker = self._worker = WorkerProcess(self._folder, self._limits, self._wrapper)
        try:
            error = worker.ask(START_SECONDS, do="run", code=self._marking.imports)
        except Stopped as stop:
            error = f"it {stop}. {worker.last_output.decode(errors='replace')}"
        if error:
            raise RunnerError(f"Python could not be set up for the exercise: {error}")
        self._deadline = min(self._deadline, time.monotonic() + self._limits.notebook_seconds)
        return worker

    def _ready(self) -> WorkerProcess:
        """A worker in which all the cells have run."""
        while self._worker is None:
            worker = self._start()
            try:
                for number, code in enumerate(self._cells):
                    cut = self._cut_at.get(number)
                    if error := self._ask(worker, do="run", code=code, statements=cut):
                        self._problems[number] = f"failed with {error}"
            except Stopped as stop:
                self._cut_at[number], self._problems[number] = worker.statement, str(stop)
        return self._worker

    def _best(self, check: Check) -> Judgement:
        """A right answer to any variant earns the points. Otherwise the last one tried speaks."""
        tried = [self._mark(variant) for variant in check.family()]
        passed = [judgement for judgement in tried if judgement.state == "passed"]
        failed = [judgement for judgement in tried if judgement.state == "wrong"]
        return (passed or failed[::-1] or tried)[0]

    def _mark(self, check: Check) -> Judgement:
        try:
            outcomes = self._ask(self._ready(), do="observe", **check.trial)
            if BLANK in outcomes and (problem := self._problem_with(check.id)):
                return wrong(check, f"its cell {problem}.")
            judgement = judge(check, outcomes)
            if judgement.state == "passed" and (hidden := self._marking.hidden_tests.get(check.id)):
                code = f"{self._marking.imports}\n{hidden}"
                if self._ask(self._ready(), do="test", code=code):
                    said = "it passes the checks in the notebook, but fails a hidden test."
                    return wrong(check, said, "fails a hidden test")
        except Stopped as stop:
            return wrong(check, f"your code {stop}.")
        return judgement

    def _problem_with(self, task_id: str) -> str:
        """What went wrong in the last cell that was to define this answer."""
        defines = re.compile(rf"^(def {task_id}\b|{task_id} *=)", re.M)
        cells = [number for number, code in enumerate(self._cells) if defines.search(code)]
        return self._problems.get(cells[-1], "") if cells else ""
