"""Starting a worker, talking to it, and stopping it when it passes a limit."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import psutil

from lecture_lib.wording import counted
from lecture_tools.usage import Usage

MEGABYTE = 2**20
TICK = 0.1  # seconds between two looks at what a worker uses
WORKER = (sys.executable, "-P", "-X", "utf8", "-m", "lecture_tools.worker")
WORKER_ENVIRONMENT = {
    "MPLBACKEND": "agg",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "PIP_NO_INDEX": "1",  # `%pip install` fails at once
    "UV_OFFLINE": "1",
    "TQDM_DISABLE": "1",
}


@dataclass(frozen=True)
class Limits:
    """What a notebook may use. Time and output count for each cell and for each check."""

    seconds: float = 20  # of processor time; and as many of waiting, as in `sleep`
    memory_mb: int = 2048
    output_mb: int = 5
    disk_mb: int = 100
    processes: int = 64

    @property
    def notebook_seconds(self) -> float:
        """Enough for every task of an exercise to run out of time, twice."""
        return 15 * self.seconds

    @property
    def clock_seconds(self) -> float:
        """The backstop, which only a machine with far too much to do should reach."""
        return 60 + 10 * self.seconds


class Stopped(Exception):
    """The worker is gone. The message says why, and continues "the code ..."."""


class Waited(Stopped):
    """Stopped by the clock, while it had nothing to do."""


class Starved(Stopped):
    """Stopped by the clock before it had had its processor time, so it may be blameless."""


class WorkerProcess:
    """A running worker. `wrapper` is a command, such as a sandbox, to start it through."""

    def __init__(self, folder: Path, limits: Limits, wrapper: Sequence[str] = ()) -> None:
        self.limits = limits
        self.statement = 0  # the one that the last cell had reached
        self.last_output = b""
        self.usage, self._measured_at = Usage(), time.monotonic()
        self._printed = 0
        self._replies: queue.Queue[bytes] = queue.Queue(maxsize=8)
        self._closed = False
        self._process = psutil.Popen(
            [*wrapper, *WORKER],
            cwd=folder,
            env=os.environ | WORKER_ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        for reader in (self._read_replies, self._count_output):
            threading.Thread(target=reader, daemon=True).start()

    def _read_replies(self) -> None:
        line = b"\n"
        with self._process.stdout as pipe:
            while line.endswith(b"\n") and not self._closed:
                line = pipe.readline(self.limits.output_mb * MEGABYTE)
                self._replies.put(line)

    def _count_output(self) -> None:
        with self._process.stderr as pipe:
            while chunk := pipe.read1(65536):
                self._printed += len(chunk)
                self.last_output = (self.last_output + chunk)[-1000:]

    def _write(self, request: dict[str, Any]) -> None:
        with suppress(OSError, ValueError):  # a dead worker shows as a missing reply
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def ask(self, seconds: float, **request: Any) -> Any:
        """Send a request and wait for its result, or raise `Stopped`."""
        self._printed = self.statement = 0
        # On a thread, because a worker that has stopped reading must not hold us up.
        threading.Thread(target=self._write, args=[request], daemon=True).start()
        first = None  # a reading for each request would cost more than most requests do
        while True:
            if time.monotonic() > self._measured_at + TICK:
                self._measure()
                first = first or self.usage
                self._enforce(replace(self.limits, seconds=seconds), first)
            try:
                reply = json.loads(self._replies.get(timeout=TICK))
                if "result" in reply:
                    return reply["result"]
                self.statement = int(reply["statement"])
            except queue.Empty:
                continue
            except (ValueError, TypeError, KeyError, RecursionError, OverflowError):
                raise Stopped("ended or crashed Python") from None

    def _measure(self) -> list[psutil.Process]:
        """Bring `usage` up to date, and return the processes that it covers."""
        family = [self._process]
        with suppress(psutil.Error):
            family += self._process.children(recursive=True)
        earlier, self._measured_at = self._measured_at, time.monotonic()
        self.usage = self.usage.after(self._measured_at - earlier, family)
        return family

    def _enforce(self, limits: Limits, first: Usage) -> None:
        now, seconds = self.usage, counted(limits.seconds, "second")
        if self._printed > limits.output_mb * MEGABYTE:
            raise Stopped(f"printed more than {limits.output_mb} MB")
        if now.memory > limits.memory_mb * MEGABYTE:
            raise Stopped(f"used more than {limits.memory_mb} MB of memory")
        if now.processes > limits.processes:
            raise Stopped(f"started more than {limits.processes} processes")
        if now.working - first.working > limits.seconds:
            raise Stopped(f"timed out after {seconds}")
        if now.waiting - first.waiting > limits.seconds:
            raise Waited(f"timed out after {seconds} of waiting")
        if now.clock - first.clock > limits.clock_seconds:
            raise Starved(f"had not ended after {limits.clock_seconds:g} seconds by the clock")

    def close(self) -> None:
        """End the worker and whatever it started."""
        self._closed = True
        for process in self._measure():
            with suppress(psutil.Error):
                process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
        while not self._replies.empty():  # frees a reader that is waiting for room
            self._replies.get()
