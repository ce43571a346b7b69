"""The bubblewrap command that a submission runs inside."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_tools.material import PACKAGED, PACKAGES
from lecture_tools.process import MEGABYTE, WORKER_ENVIRONMENT, Limits
from lecture_tools.teaching.grading.system_calls import refusals

SYSTEM = ("/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/ld.so.cache")
OPEN_FILES = 128  # each pipe has a buffer, which counts as no process's memory
ADVICE = (
    "A submission is someone else's code, so it is run in a bubblewrap sandbox (0.8 or later). "
    "On Debian or Ubuntu: `sudo apt install bubblewrap`. On Windows use WSL, and on macOS a Linux "
    "virtual machine. To run the code with all your own rights instead, pass --no-sandbox."
)


def _python_folders() -> list[Path]:
    """Just what Python needs: a prefix as a whole may also hold the teacher's files."""
    prefixes = [Path(sys.base_prefix), Path(sys.base_prefix).resolve(), Path(sys.prefix)]
    parts = [prefix / part for prefix in prefixes for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    packages = [Path(entry) for entry in sys.path if entry.endswith("-packages")]
    return [*parts, *packages, *PACKAGES, Path(sys.executable).resolve()]


def _links_to_python() -> Iterator[Path]:
    """A venv's Python is a link, perhaps to other links, such as one in ~/.local/bin."""
    hop = Path(sys.executable)
    while hop.is_symlink():
        yield hop
        hop = Path(os.path.normpath(hop.parent / hop.readlink()))
    yield hop


def sandbox_command(limits: Limits, private: Iterable[Path]) -> list[str]:
    """The words that go before a command. `private` paths stay hidden wherever they lie."""
    if not (bwrap := shutil.which("bwrap")):
        raise CourseError(f"There is no sandbox on this machine. {ADVICE}")
    visible = [p for p in dict.fromkeys([*map(Path, SYSTEM), *_python_folders()]) if p.exists()]
    hidden = [*private, *(folder / PACKAGED for folder in visible)]
    environment = WORKER_ENVIRONMENT | {
        "HOME": "/tmp/scratch",
        "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
        "PYTHONPATH": str(PACKAGES[0].parent),
    }
    # Emptied before bwrap starts, because its own environment can be read from inside.
    command = [shutil.which("env") or "env", "-i", *(f"{k}={v}" for k, v in environment.items())]
    if rules := "".join(f"\\{byte:o}" for byte in refusals()):  # bwrap reads them from a pipe
        command += [
            "/bin/bash",
            "--norc",
            "-c",
            f'exec "$0" --seccomp 9 "$@" 9< <(printf "{rules}")',
        ]
    command += [bwrap, "--unshare-all", "--unshare-user", "--disable-userns", "--uid", "65534"]
    command += ["--cap-drop", "ALL", "--die-with-parent", "--new-session"]
    command += ["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"]
    command += ["--dev-bind", "/dev/full", "/dev/zero"]  # reads alike, and maps no shared memory
    command += ["--size", str(limits.disk_mb * MEGABYTE), "--tmpfs", "/tmp"]
    command += ["--dir", "/tmp/scratch", "--chdir", "/tmp/scratch"]
    for path in visible:
        command += ["--ro-bind", str(path), str(path)]
    for link in _links_to_python():
        if not any(map(link.is_relative_to, visible)):
            command += ["--symlink", str(link.resolve()), str(link)]
    for place in _places_inside(hidden, visible):
        cover = (
            ["--tmpfs", place, "--remount-ro"] if Path(place).is_dir() else ["--bind", "/dev/null"]
        )
        command += [*cover, place]
    command += ["--remount-ro", "/", "prlimit", f"--as={limits.memory_mb * MEGABYTE}", "--core=0"]
    command += [f"--fsize={limits.disk_mb * MEGABYTE}", f"--nproc={4 * limits.processes}"]
    command += [f"--nofile={OPEN_FILES}", "--"]
    trial = subprocess.run([*command, sys.executable, "-c", ""], capture_output=True, text=True)
    if trial.returncode:
        raise CourseError(f"The sandbox does not start here: {trial.stderr.strip()}\n{ADVICE}")
    return command


def _places_inside(hidden: list[Path], visible: list[Path]) -> list[str]:
    """Every name under which a hidden path would show; a link can give it several."""
    places = {
        folder / path.resolve().relative_to(folder.resolve())
        for path in hidden
        for folder in visible
        if path.exists() and path.resolve().is_relative_to(folder.resolve())
    }
    return sorted(str(place) for place in places if not places & set(place.parents))
