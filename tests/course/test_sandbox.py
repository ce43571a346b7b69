"""What a submission can and can't reach. Every target is one that the test sets up."""

import re
import socket
import subprocess
import sys
import sysconfig
import uuid
from pathlib import Path

import psutil
import pytest

import lecture_lib
from lecture_tools.material import PACKAGED
from lecture_tools.process import Limits, Stopped, WorkerProcess
from lecture_tools.teaching.grading.sandbox import sandbox_command
from tests.support import ROOT
from tests.support.course import RIGHT, answered, lecture, need_sandbox, read_grades, save

PRIVATE_INSIDE = Path(lecture_lib.__file__).parent / "datasets" / "tables"


@pytest.fixture
def worker(tmp_path, monkeypatch):
    need_sandbox()
    monkeypatch.setenv("TEACHERS_SECRET", "swordfish")
    limits = Limits(disk_mb=2, processes=8)
    process = WorkerProcess(tmp_path, limits, sandbox_command(limits, [PRIVATE_INSIDE]))
    yield process
    process.close()


def error_of(worker, code):
    imports = "import ctypes, mmap, os, pathlib, socket, subprocess"
    return worker.ask(60, do="run", code=f"{imports}\n{code}")["error"]


def test_it_has_a_scratch_folder_and_nothing_else(worker, tmp_path):
    (tmp_path / "marks.csv").write_text("private")
    assert error_of(worker, "open('mine', 'w').write('x'); import sklearn.linear_model") == ""
    solution = next(ROOT.glob("solutions/*.py"))
    for path in (tmp_path / "marks.csv", solution, PRIVATE_INSIDE / "iris.csv"):
        assert "FileNotFoundError" in error_of(worker, f"open({str(path)!r})")
    for folder in ("", "/dev/shm", PRIVATE_INSIDE, PRIVATE_INSIDE.parent):
        assert "Read-only" in error_of(worker, f"open('{folder}/new', 'w')")
    fill = "for n in range(3): pathlib.Path(str(n)).write_bytes(bytes(2**20))"
    assert "No space left" in error_of(worker, fill)

    environments = "b''.join(f.read_bytes() for f in pathlib.Path('/proc').glob('[0-9]*/environ'))"
    assert error_of(worker, f"assert b'swordfish' not in {environments}") == ""
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f"socket.create_connection({server.getsockname()})"
        assert re.search("Refused|not permitted", error_of(worker, connect))
    own = str(Path("/proc/self/ns/net").readlink())
    assert error_of(worker, f"assert os.readlink('/proc/self/ns/net') != {own!r}") == ""


def test_no_memory_can_be_held_where_the_limit_does_not_see_it(worker):
    for code in ("os.memfd_create('x')", "mmap.mmap(-1, 4096)"):
        assert "not permitted" in error_of(worker, code)
    assert "No such device" in error_of(worker, "mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096)")
    for call in ("shmget(0, 4096, 0o600)", "msgget(0, 0o600)", "semget(0, 1, 0o600)"):
        assert error_of(worker, f"assert ctypes.CDLL(None).{call} == -1") == ""
    ordinary = """
import asyncio, numpy as np
np.save('a', [1.5])
assert np.load('a.npy', mmap_mode='r')[0] == 1.5 and open('/dev/zero', 'rb').read(2) == bytes(2)
asyncio.run(asyncio.sleep(0))
"""
    assert error_of(worker, ordinary) == ""
    assert "Too many open files" in error_of(worker, "for _ in range(100): os.pipe()")


def test_it_starts_in_a_venv_that_was_made_from_a_linked_python(tmp_path):
    need_sandbox()
    real, link = Path(sys.executable).resolve(), tmp_path / "local" / "bin" / "python3"
    link.parent.mkdir(parents=True)
    link.symlink_to(real)
    subprocess.run([link, "-m", "venv", "--without-pip", tmp_path / "venv"], check=True)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "ours.pth").write_text(f"{ROOT}\n{sysconfig.get_path('purelib')}\n")
    program = """
from lecture_tools.process import Limits, WorkerProcess
from lecture_tools.teaching.grading.sandbox import sandbox_command
worker = WorkerProcess('.', Limits(), sandbox_command(Limits(), []))
print(worker.ask(60, do='run', code='import numpy; 1 / 0')['error'])
worker.close()
"""
    python = tmp_path / "venv" / "bin" / "python"
    done = subprocess.run([python, "-c", program], capture_output=True, text=True, cwd=tmp_path)
    assert "ZeroDivisionError" in done.stdout, done.stderr


def test_a_wheels_solutions_are_hidden_among_packages_that_show(tmp_path, monkeypatch, request):
    packages = tmp_path / "site-packages"
    module, solution = packages / "other" / "a.py", packages / PACKAGED / "solutions" / "a.py"
    for file in (module, solution):
        file.parent.mkdir(parents=True)
        file.touch()
    monkeypatch.syspath_prepend(packages)
    worker = request.getfixturevalue("worker")
    assert error_of(worker, f"open({str(module)!r})") == ""
    assert "FileNotFoundError" in error_of(worker, f"open({str(solution)!r})")
    assert error_of(worker, f"assert os.listdir({str(packages / PACKAGED)!r}) == []") == ""


def test_too_many_processes_stop_it_and_none_outlives_it(worker):
    mark = uuid.uuid4().hex
    start = f"subprocess.Popen(['sh', '-c', 'echo; sleep 60; :', {mark!r}], stdout=subprocess.PIPE,"
    start += "start_new_session=True)"
    assert error_of(worker, f"{start}.stdout.readline()") == ""  # by now it has its name
    started = [p for p in psutil.Process().children(recursive=True) if mark in p.cmdline()]
    with pytest.raises(Stopped, match="more than 8 processes"):
        error_of(worker, f"for _ in range(9): last = {start}\nlast.wait()")
    worker.close()
    _, alive = psutil.wait_procs(started, timeout=10)
    assert started and not [p for p in alive if p.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("x = b'x' * 400 * 2**20; import time; time.sleep(30)", "more than 300 MB of memory"),
        ("while True: print('x' * 1000)", "printed more than 5 MB"),
    ],
)
def test_caps_hold_without_a_sandbox_too(tmp_path, code, message):
    process = WorkerProcess(tmp_path, Limits(memory_mb=300))
    with pytest.raises(Stopped, match=message):
        process.ask(60, do="run", code=code)
    process.close()


def test_without_a_sandbox_it_takes_an_explicit_flag(master, tmp_path, monkeypatch):
    save(answered(master, **RIGHT), tmp_path / "in" / "ada.ipynb")
    monkeypatch.setenv("PATH", str(tmp_path))
    words = "grade", tmp_path / "in", "--out", tmp_path / "out", "--solutions", master.parent
    assert "apt install bubblewrap" in lecture(*words, fails=True)
    assert not (tmp_path / "out").exists()
    lecture(*words, "--no-sandbox")
    assert read_grades(tmp_path / "out")["ada"]["points"] == "7"
