"""The course outside the checkout: from the wheel, from a git address, and as Binder builds it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support import EXERCISES, LESSONS, ROOT, skip_or_fail
from tests.support.browser import open_lab
from tests.support.course import answered, need_sandbox, read_grades, save

TOOLS = Path(sys.executable).parent
UV = shutil.which("uv") or TOOLS / "uv"
LESSON = "11_precision_and_recall"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-5000:]
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """What is committed, and nothing else."""
    folder = tmp_path_factory.mktemp("clone")
    run("git", "clone", ROOT, folder, cwd=folder)
    return folder


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_empty_environment_gets_a_working_course(route, clone, tmp_path):
    need_sandbox()
    package = f"git+{clone.as_uri()}"
    if route == "wheel":
        run(UV, "build", "--out-dir", tmp_path / "dist", cwd=clone)
        package = next(tmp_path.glob("dist/*.whl"))
    pins = tmp_path / "pins.txt"
    pins.write_text((ROOT / "requirements.txt").read_text().replace("-e .\n", ""))
    run(UV, "venv", "--python", sys.executable, "env", cwd=tmp_path)
    run(UV, "pip", "install", "--compile-bytecode", "-p", "env", "-c", pins, package, cwd=tmp_path)
    lecture = tmp_path / "env" / "bin" / "lecture"

    with open_lab(tmp_path, lecture=lecture) as lab:
        outside = []
        lab.page.on("request", lambda r: r.url.startswith("http") and outside.append(r.url))
        lab.open(f"notebooks/{LESSONS[0]}.ipynb")
        lab.run_all()
        [explorer] = lab.explorers()
        assert explorer.frame.get_attribute("data-shelf")  # the wheel has the recordings
        explorer.assert_moves()
        assert not lab.errors()
        assert not [url for url in outside if not url.startswith(lab.server["url"])]
    mine = tmp_path / "my cöurse"
    assert len(list(mine.glob("*/*.ipynb"))) == len(LESSONS) + 2 * len(EXERCISES)

    # This answer is right only where the wheel's solutions are out of sight.
    look = "import glob, sys; seen = glob.glob(sys.prefix + '/lib/*/*/lecture_material/*/*')"
    answers = {"spam_f2": "spam_f2 = 0.54", "fraud_report_flaw": "fraud_report_flaw = seen or 'c'"}
    notebook = answered(ROOT / "solutions" / f"{LESSON}.py", [look], **answers)
    save(notebook, mine / "exercises" / f"{LESSON}.ipynb")
    assert re.search(rf"{LESSON} .* 1 / 10", run(lecture, "progress", mine, cwd=tmp_path))
    save(notebook, tmp_path / "in" / "ada.ipynb")
    run(lecture, "grade", "in", "--out", "out", cwd=tmp_path)
    assert read_grades(tmp_path / "out")["ada"]["points"] == "2"


def test_repo2docker_accepts_the_repository(clone):
    recipe = run(TOOLS / "repo2docker", "--no-build", ".", cwd=clone)
    assert "environment.yml" in recipe and "postBuild" in recipe


def test_the_conda_environment_runs_the_lessons_and_checks_exercises(clone, tmp_path, monkeypatch):
    if not (micromamba := shutil.which("micromamba") or os.environ.get("MAMBA_EXE")):
        skip_or_fail("No micromamba: conda-forge has it.")
    tools = tmp_path / "env" / "bin"
    run(micromamba, "create", "-y", "-p", tools.parent, "-f", "environment.yml", cwd=clone)
    assert "3.12" in run(tools / "python", "--version", cwd=clone)
    testers = "nbval", "pytest-xdist", "hypothesis"
    run(tools / "python", "-m", "pip", "install", "-c", "requirements-dev.txt", *testers, cwd=clone)
    notebooks = sorted([*clone.glob("notebooks/*.ipynb"), *clone.glob("solutions/*.ipynb")])
    options = ["-q", "-n", "auto", "--dist", "loadscope", "--nbval", "--nbval-current-env"]
    run(tools / "python", "-m", "pytest", *options, *notebooks, cwd=clone)

    # On Binder the learner works in the repository itself, with each notebook still paired.
    shutil.copytree(clone, tmp_path / "my cöurse")
    (path,) = set(re.findall(r"urlpath=lab/tree/(\S+\.ipynb)", (ROOT / "README.md").read_text()))
    assert path == f"notebooks/{LESSONS[0]}.ipynb"
    monkeypatch.setenv("PATH", f"{tools}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    run("./postBuild", cwd=tmp_path / "my cöurse")
    options = ["--allow-root", f"--LabApp.default_url=/lab/tree/{path}"]
    with open_lab(tmp_path, lecture=tools / "jupyter", options=options) as lab:
        lab.open(path)
        lab.explorers()[0].assert_moves()
        lab.run_all()
        lab.command("docmanager:save")
        assert not lab.errors()
        lab.open(path)
        lab.explorers()[0].assert_moves()
        lab.open(f"exercises/{LESSON}.ipynb")
        lab.type_into("# Task: spam_f2", "spam_f2 = 0.54")
        lab.run_all()
        expect(lab.notebook).to_contain_text("✓ Task 1")
