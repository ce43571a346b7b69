"""Every command writes its files whole, or not at all."""

import errno
import os
import re
import stat
import subprocess
from itertools import count

import pytest
from typer.testing import CliRunner

from lecture_tools.cli import app
from lecture_tools.files import write_files
from tests.support import ROOT
from tests.support.browser import LECTURE
from tests.support.course import (
    MASTER,
    NAME,
    RIGHT,
    answered,
    contents,
    lecture,
    need_sandbox,
    read_grades,
    save,
)


def test_permissions_and_links_are_those_of_an_ordinary_write(tmp_path):
    ordinary, new, private, link = (tmp_path / name for name in ("a", "b", "c", "d"))
    ordinary.touch()
    private.touch(0o600)
    link.symlink_to(private)
    write_files({new: b"new", link: b"secret"})
    assert new.stat().st_mode == ordinary.stat().st_mode
    assert link.is_symlink() and private.read_bytes() == b"secret"
    assert stat.S_IMODE(private.stat().st_mode) == 0o600


def test_no_command_writes_in_another_way():
    writing = re.compile(r"""write_(bytes|text)|shutil\.copy|\.rename\(|\bopen\([^)]*["'][wxa]""")
    course = ROOT / "lecture_tools"
    writers = [f.name for f in course.rglob("*.py") if writing.search(f.read_text("utf-8"))]
    appending, in_passing = {"decisions.py", "sheet.py", "log.py"}, {"worker.py", "presence.py"}
    assert set(writers) == {"files.py", *appending, *in_passing}


def on_ever_larger_disks(monkeypatch, *words):
    """Run a command with room for no file, then for one, and so on. Yield after each failure."""
    for room in count():
        written = count()

        def fsync(_, written=written, room=room):
            if next(written) >= room:
                raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", fsync)
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        if not result.exit_code:
            assert room
            return
        last = result.stderr.splitlines()[-1]
        assert last.startswith("The disk is too full to write") and ".part" not in last
        yield


@pytest.mark.parametrize("command", ["copy", "release", "nbgrader", "gradescope"])
def test_a_full_disk_leaves_nothing_behind(built, monkeypatch, command):
    before = contents(built)
    for _ in on_ever_larger_disks(monkeypatch, command, "öut"):
        assert contents(built) == before


def test_a_full_disk_leaves_each_built_file_old_or_new(built, monkeypatch):
    (built / f"solutions/{NAME}.py").write_text(MASTER.replace("points=4", "points=5"))
    before = contents(built)
    states = [contents(built) for _ in on_ever_larger_disks(monkeypatch, "build", "--no-rerun")]
    after = contents(built)
    for state in states:
        assert state.keys() == before.keys()
        assert all(data in (before[file], after[file]) for file, data in state.items())


def test_a_full_disk_keeps_the_marks_and_the_teachers_edits(course, master, monkeypatch):
    save(answered(master, **RIGHT), course / "in/ada.ipynb")
    (course / "book.csv").write_text("Student,ID,Sums (5)\nada,11,\n")
    words = ["grade", "in", "--out", "out", "--no-sandbox", "--gradebook", "book.csv"]
    lecture(*words)
    (course / "out/grades.csv").write_text("ada,6.5")
    (course / "out/.memory/written.json").write_text('{"grades.cs')
    before = contents(course)
    for _ in on_ever_larger_disks(monkeypatch, *words):
        assert contents(course) == before
    assert [file.read_text() for file in course.glob("out/*.edited-*")] == ["ada,6.5"]
    assert read_grades(course / "out")["ada"]["points"] == "7"


def test_a_disk_that_really_is_full(tmp_path):
    need_sandbox()
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", "500000", "--tmpfs", tmp_path]
    script = ["sh", "-c", '"$0" copy; echo $?; find . -type f', LECTURE]
    done = subprocess.run(
        [*small_disk, "--chdir", tmp_path, *script], capture_output=True, text=True
    )
    assert done.stdout == "1\n"
    assert re.fullmatch(r"The disk is too full to write \S+\. .*\n", done.stderr)
