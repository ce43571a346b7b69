"""One notebook's workers. When one has to be stopped, the next takes its place."""

import base64
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lecture_lib.course.errors import CourseError
from lecture_tools.process import Limits, Starved, Stopped, Waited, WorkerProcess

START_SECONDS = 120
CLOCKS = 3  # how many backstops a whole notebook may last


class RunnerError(CourseError):
    """Python did not start, which is no fault of the notebook."""


@dataclass
class Workplace:
    """Where a notebook runs: in `folder` itself or, given `files`, in a new one that holds them."""

    folder: Path
    limits: Limits
    wrapper: Sequence[str] = ()
    files: Mapping[str, bytes] | None = None
    cancelled: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        self.worker: WorkerProcess | None = None
        self.statement = 0  # the one at which the last worker was stopped
        self.clock_stops: list[Stopped] = []
        self.left_out: dict[str, str] = {}  # by file: why
        self._spent = self._clock = 0.0  # by the workers that are gone

    def open(self, imports: str) -> None:
        """Start a worker, hand it the files, and run the exercise's imports."""
        worker = self.worker = WorkerProcess(self.folder, self.limits, self.wrapper)
        try:
            if self.files is not None:
                worker.ask(START_SECONDS, do="enter")
                self._hand_over(worker, self.files)
            error = worker.ask(START_SECONDS, do="prepare", code=imports)
        except Stopped as stop:
            error = f"it {stop}. {worker.last_output.decode(errors='replace')}"
        if error:
            # A library may have found a module of the student's where it looks for an optional one.
            has_modules = any(path.endswith(".py") for path in self.files or ())
            kind = CourseError if has_modules else RunnerError
            raise kind(f"Python could not be set up for the exercise: {error}")

    def _hand_over(self, worker: WorkerProcess, files: Mapping[str, bytes]) -> None:
        """The last go first, and so win where names clash or room runs out."""
        for path in reversed(list(files)):
            content = base64.b64encode(files[path]).decode()
            if why := worker.ask(START_SECONDS, do="place", path=path, content=content):
                self.left_out[path] = why

    def ask(self, **request: Any) -> Any:
        """The worker's reply. After `Stopped` there is no worker, until `open` is called again."""
        assert self.worker
        used, limits = self.worker.usage, self.limits
        if self.cancelled.is_set():
            raise CourseError("The run was interrupted.")
        if self._spent + used.working + used.waiting > limits.notebook_seconds:
            raise CourseError(f"The notebook ran for over {limits.notebook_seconds:g} s.")
        if self._clock + used.clock > CLOCKS * limits.clock_seconds:
            raise CourseError("The notebook ran for too long by the clock. Is the machine busy?")
        try:
            return self.worker.ask(limits.seconds, **request)
        except Stopped as stop:
            self.clock_stops += [stop] if isinstance(stop, Waited | Starved) else []
            self.close()
            raise

    def close(self) -> None:
        """End the worker, if there is one."""
        if worker := self.worker:
            worker.close()
            self.worker, self.statement = None, worker.statement
            self._spent += worker.usage.working + worker.usage.waiting
            self._clock += worker.usage.clock
