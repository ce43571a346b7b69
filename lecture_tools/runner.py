"""Run an answered exercise from the top and mark it, whatever its cells do."""

import re
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.course.checks import Check
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement, judge, to_be_marked, wrong
from lecture_lib.course.observing import BLANK
from lecture_lib.course.values import writable
from lecture_tools.process import Limits, Starved, Stopped
from lecture_tools.workplace import RunnerError, Workplace

__all__ = ["Marking", "Result", "Run", "Runner", "RunnerError", "points_for", "points_of"]

STATES = ("unanswered", "wrong", "to be marked", "passed")  # from worst to best
FENCED = re.compile(r"```.*?```", re.S)
IN_A_TEXT_CELL = (
    "your answer is in a text cell, where it does not run. Make that a code cell: click beside "
    "it, and press Y."
)
TOO_BUSY = "the machine was too busy to finish your code, so this has not been judged yet."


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
        """Run the notebook in a folder of its own, which holds `files`. Later ones win a clash."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            place = Workplace(Path(scratch), self.limits, self.wrapper, files, self._cancelled)
            return Run(notebook, marking, place).result()

    def close(self) -> None:
        """Interrupt the runs that are under way."""
        self._cancelled.set()


class Run:
    """One notebook's run. A cell that has to be stopped is cut short, and the rest run again.

    An answer is judged where its check stands. What it earns there it keeps, unless it is defined
    anew. One that has not passed is judged again at the end.
    """

    def __init__(self, notebook: NotebookNode, marking: Marking, place: Workplace) -> None:
        self._cells = [c.source for c in notebook.cells if c.cell_type == "code"]
        self._texts = [FENCED.sub("", c.source) for c in notebook.cells if c.cell_type != "code"]
        self._marking, self._place = marking, place
        self._checks = {one.id: one for check in marking.checks for one in check.family()}
        self._cut_at: dict[int, int] = {}
        self._problems: dict[int, str] = {}
        self._remarks: list[str] = []
        self._judged: dict[tuple[int, int, str], Judgement] = {}  # by cell, statement and name
        self._stops: set[Judgement] = set()  # those that took a whole limit to reach
        # These two begin afresh with each worker.
        self._standing: dict[str, Judgement] = {}
        self._defined: set[str] = set()

    def result(self) -> Result:
        """A judgement for each task, in order."""
        try:
            self._run_cells()
            judgements = [self._best(check) for check in self._marking.checks]
        except (CourseError, OSError):
            raise
        except Exception as error:  # the replies come from a process that the notebook controls
            raise CourseError("The notebook's code interfered with its checks.") from error
        finally:
            self._place.close()
        left_out, stops = self._place.left_out, self._place.clock_stops
        remarks = [f"ran without {path}: {why}" for path, why in list(left_out.items())[:3]]
        remarks += dict.fromkeys(f"some code {stop}; the next run tries again" for stop in stops)
        if any(isinstance(stop, Starved) for stop in stops):
            judgements = [
                judgement if judgement.state == "passed" else to_be_marked(check, TOO_BUSY)
                for check, judgement in zip(self._marking.checks, judgements, strict=True)
            ]
        return Result(judgements, [*map(writable, self._remarks + remarks)], lasting=not stops)

    def _run_cells(self) -> None:
        """Make sure of a worker in which all the cells have run."""
        while not self._place.worker:
            self._standing, self._defined = {}, set()
            self._place.open(self._marking.imports)
            for number in range(len(self._cells)):
                self._run_cell(number)

    def _run_cell(self, number: int) -> None:
        start, cut = 0, self._cut_at.get(number, sys.maxsize)
        while self._place.worker and start is not None and start < cut:
            try:
                ran = self._place.ask(do="run", code=self._cells[number], start=start, stop=cut)
            except Stopped as stop:
                self._cut_at[number] = max(start, self._place.statement)
                self._problems[number] = str(stop)
                return
            if ran["error"]:
                self._problems[number] = f"failed with {ran['error']}"
            for name in [*self._unsettle(ran["defined"]), ran["checked"]]:
                if name in self._checks and self._place.worker and not self._is_settled(name):
                    if (here := (number, start, name)) not in self._judged:
                        self._judged[here] = self._judge(self._checks[name])
                    self._standing[name] = self._better(self._judged[here], name)
            start = ran["next"]

    def _unsettle(self, defined: Mapping[str, bool]) -> list[str]:
        """Forget what new definitions put in doubt. Return the answers that thereby lose points."""
        if self._defined & defined.keys():  # perhaps the helper that never ended
            self._standing = {n: j for n, j in self._standing.items() if j not in self._stops}
        self._defined |= defined.keys()
        # `recall = recall(y, guess)` tries a function out, and is no new version of it.
        anew = [n for n in defined if n in self._standing]
        anew = [n for n in anew if defined[n] or self._checks[n].cases is None]
        return [name for name in anew if self._standing.pop(name).credit]

    def _is_settled(self, name: str) -> bool:
        standing = self._standing.get(name)
        return standing is not None and (standing.state == "passed" or standing in self._stops)

    def _better(self, new: Judgement, name: str) -> Judgement:
        """Of this judgement and the standing one: more points, or else more to learn from."""
        both = new, self._standing.get(name, new)
        return max(both, key=lambda j: (j.credit, STATES.index(j.state), bool(j.mistake)))

    def _best(self, check: Check) -> Judgement:
        """The variant that earns the most counts. Among equals, the last one tried speaks."""
        tried = [j for variant in check.family() if (j := self._final(variant)).variant]
        if tried:
            return max(reversed(tried), key=lambda judgement: judgement.credit)
        if not any(map(_defining(rf"{check.id}(_v\d+)?").search, self._texts)):
            return judge(check, [BLANK])
        self._remarks.append(f"the answer to {check.id} is in a text cell, so it did not run")
        return Judgement("unanswered", f"○ {check.title}: {IN_A_TEXT_CELL}")

    def _final(self, check: Check) -> Judgement:
        if self._is_settled(check.id):
            return self._standing[check.id]
        self._run_cells()
        return self._better(self._judge(check), check.id)

    def _judge(self, check: Check) -> Judgement:
        """How the answer does now. `variant` stays empty if there is none."""
        try:
            judgement = self._tried(check)
        except Stopped as stop:
            judgement = replace(wrong(check, f"your code {stop}."), variant=check.id)
            self._stops.add(judgement)
        variant = "" if judgement.state == "unanswered" else check.id
        message, mistake = writable(judgement.message), writable(judgement.mistake)
        return replace(judgement, message=message, mistake=mistake, variant=variant)

    def _tried(self, check: Check) -> Judgement:
        outcomes = self._place.ask(do="observe", **check.trial)
        if BLANK in outcomes and (problem := self._problem_with(check.id)):
            return wrong(check, f"its cell {problem}.")
        judgement, hidden = judge(check, outcomes), self._marking.hidden_tests.get(check.id)
        code = f"{self._marking.imports}\n{hidden}"
        if judgement.state == "passed" and hidden and not self._place.ask(do="passes", code=code):
            said = "it passes the checks in the notebook, but fails a hidden test."
            return wrong(check, said, "fails a hidden test")
        return judgement

    def _problem_with(self, name: str) -> str:
        """What went wrong in the last cell that was to define this answer."""
        cells = [n for n, code in enumerate(self._cells) if _defining(name).search(code)]
        return self._problems.get(cells[-1], "") if cells else ""


def _defining(name: str) -> re.Pattern[str]:
    return re.compile(rf"^(# Task: {name}\b|def {name}\b|{name} *=)", re.M)
