"""Each lesson and answered exercise: from starting a fresh kernel to the end of its last cell."""

import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from tests.support import EXERCISES, LESSONS, ROOT

PEAK_MEMORY = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"  # Linux, kB


def seconds_and_megabytes(file: Path) -> tuple[float, float]:
    notebook, ends = nbformat.read(file, 4), []
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MEMORY))
    client = NotebookClient(
        notebook,
        extra_arguments=["--log-level=ERROR"],
        on_cell_executed=lambda **_: ends.append(time.perf_counter()),
    )
    start = time.perf_counter()
    client.execute(cwd=file.parent)
    return ends[-1] - start, int(notebook.cells[-1].outputs[0].text) / 1024


def main() -> None:
    for folder, names in {"notebooks": LESSONS, "solutions": EXERCISES}.items():
        for name in names:
            seconds, megabytes = seconds_and_megabytes(ROOT / folder / f"{name}.ipynb")
            print(f"{folder:10}{name:32}{seconds:5.1f} s {megabytes:5.0f} MB", flush=True)
