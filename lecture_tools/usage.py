"""What a process and its descendants use: time above all, measured so that load has no say."""

from contextlib import suppress
from dataclasses import dataclass

import psutil


@dataclass(frozen=True)
class Usage:
    """The three times add up from the start. The rest is as it is now."""

    working: float = 0  # processor time, with that of threads and of children that have ended
    waiting: float = 0  # with nothing to do, as in `sleep`
    clock: float = 0
    memory: int = 0
    processes: int = 0

    def after(self, seconds: float, family: list[psutil.Process]) -> "Usage":
        """The next reading, taken that much later."""
        working, memory = 0.0, 0
        for process in family:
            with suppress(psutil.Error):
                working += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
        seconds = min(seconds, 1)  # a longer gap is our own pause, as after Ctrl-Z
        is_waiting = working == self.working and not any(map(_is_held_up, family))
        waiting, clock = self.waiting + seconds * is_waiting, self.clock + seconds
        return Usage(working, waiting, clock, memory, len(family))


def _is_held_up(process: psutil.Process) -> bool:
    """Whether a thread is queueing for a core or for the disk. Only Linux tells."""
    with suppress(psutil.Error):
        threads = process.threads() if psutil.LINUX else []
        states = {psutil.Process(thread.id).status() for thread in threads}
        return bool(states & {psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP})
    return False
