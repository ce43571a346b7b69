"""The clock and the scales."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil


def median_seconds(*contenders: Callable[[], Any], rounds: int = 5) -> list[float]:
    """The contenders take turns, so that a busy moment hits them alike."""
    times: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, own in zip(contenders, times, strict=True):
            start = time.perf_counter()
            contender()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def seconds_and_megabytes(
    command: Sequence[Any], folder: Path, *, with_children: bool = True
) -> tuple[float, float]:
    """A command's wall time, and the most memory that it and its children held together."""
    start, most = time.perf_counter(), 0
    process = psutil.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *(process.children(recursive=True) if with_children else [])]
            most = max(most, sum(member.memory_info().rss for member in family))
        time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - start, most / 2**20
