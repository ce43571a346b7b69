"""The autograder's own scripts, on a folder that is laid out as Gradescope's container is."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.course import MASTER, NAME, RIGHT, answered, lecture, need_sandbox, save
from tests.support.hand_tasks import WRITTEN_MASTER

ESSAY = WRITTEN_MASTER[WRITTEN_MASTER.index("# %% [markdown]\n# ## Task 1") :]
ESSAY = ESSAY[: ESSAY.index("# %% [markdown]\n# ## Task 2")]
ROOT = "/tmp/autograder"  # inside the container


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """Three tasks of 1, 2 and 4 points, the first of which reads a file, and an essay of 3."""
    root = tmp_path_factory.mktemp("course")
    (root / "solutions").mkdir()
    (root / "solutions" / "share.csv").write_text("0.5")
    text = MASTER.replace("21 / 42", 'float(open("share.csv").read())')
    (master := root / "solutions" / f"{NAME}.py").write_text(f"{text}\n{ESSAY}")
    said = lecture("gradescope", root / "grader.zip", "--solutions", root)
    with zipfile.ZipFile(root / "grader.zip") as archive:
        archive.extractall(source := root / "autograder" / "source")
    if os.environ.get("CI"):  # it downloads packages
        settings = os.environ | {"AUTOGRADER": str(source.parent)}
        subprocess.run(["bash", source / "setup.sh"], env=settings, check=True)
    else:
        (source / "venv").symlink_to(sys.prefix)
    return master, source.parent, said


@pytest.fixture
def graded(course):
    """As root, in a view of this machine where any user can reach Python, as one can there."""
    need_sandbox()
    _, root, _ = course
    shutil.rmtree(root / "submission", ignore_errors=True)
    (root / "submission").mkdir()

    def graded(notebook=None):
        if notebook:
            save(notebook, root / "submission" / "Untitled.ipynb")
        view = ["bwrap", "--dev-bind", "/", "/", "--tmpfs", Path.home(), "--tmpfs", "/tmp"]
        for folder in {
            sys.base_prefix,
            sys.prefix,
            str((root / "source/venv/bin/python").resolve().parents[1]),
        }:
            parents = [word for parent in Path(folder).parents[::-1] for word in ("--dir", parent)]
            view += [*parents, "--ro-bind", folder, folder]
        view += ["--bind", root, ROOT, "--chdir", "/", "--setenv", "AUTOGRADER", ROOT]
        view += ["--setenv", "TOKEN", "swordfish"]
        subprocess.run([*view, "bash", f"{ROOT}/source/run_autograder"], check=True)
        return json.loads((root / "results" / "results.json").read_text())

    return graded


def test_the_zip_holds_the_code_but_no_solution_model_answer_or_rubric(course):
    _, root, said = course
    with zipfile.ZipFile(root.parent / "grader.zip") as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
        # The runs below would find a missing package in the checkout.
        assert {"lecture_lib/course/judging.py", "lecture_tools/worker.py"} <= {*archive.namelist()}
    for secret in (b"x + x  # the secret", b"A missed tumour costs", b"Names the costly error"):
        assert secret not in everything
    assert "up to 7 points" in said and "question of 3 points for manual grading" in said


def test_scores_remarks_files_and_an_essay_that_is_left_alone(course, graded):
    master, root, _ = course
    (root / "submission" / "mine.py").write_text("double = {2: 4, 3: 6, 0: 0}.get")
    answers = {"half": "half = float(open('share.csv').read())", "double": "from mine import *"}
    notebook = answered(master, **RIGHT | answers)
    next(cell for cell in notebook.cells if "letter = 'b'" in cell.source).cell_type = "raw"
    results = graded(notebook)
    scores = [(test.get("score"), test.get("max_score")) for test in results["tests"]]
    assert scores == [(1, 1), (0, 2), (0, 4), (None, None)] and results["score"] == 1
    assert "hidden test" in results["tests"][1]["output"]
    assert "a teacher marks it" in results["tests"][3]["output"]
    assert "letter is in a text cell" in results["output"]


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can become another user.")
def test_students_code_is_not_root_and_stays_within_the_container(course, graded):
    half = f"""
import os
assert os.getuid() and os.getgid() and 'TOKEN' not in os.environ
assert not os.access('{ROOT}/source/private/{NAME}.json', os.R_OK)
assert not any(os.access('{ROOT}/' + path, os.W_OK) for path in ['', 'results', 'source'])
open('mine.txt', 'w')
half = 0.5"""
    assert (course[1] / "source" / "private" / f"{NAME}.json").exists()
    answers = {"half": half, "double": "def double(x): return len(b'x' * 600 * 2**20) * 0 + 2 * x"}
    tests = graded(answered(course[0], **RIGHT | answers))["tests"]
    assert [test.get("score") for test in tests] == [1, 0, 4, None], tests
    assert "MemoryError" in tests[1]["output"]


def test_a_release_for_credit_is_not_marked(course, graded):
    results = graded(answered(course[0], ["check.sign('ada')"], **RIGHT))
    assert not results["tests"] and "is not your mark" in results["output"]


def test_a_broken_file_gets_its_cause(course, graded):
    (course[1] / "submission" / "a.ipynb").write_text('{"cells": [')
    results = graded()
    assert results["score"] == 0 and "a.ipynb is cut off" in results["output"]
