"""What students get, and the ways through nbgrader and Gradescope."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from lecture_tools.master import SOLUTION, Master
from lecture_tools.notebooks import read_notebook, sources, was_edited
from tests.support import EXERCISES, ROOT
from tests.support.course import MASTER, NAME, RIGHT, answered, lecture, read_grades, save


def test_no_file_of_a_release_holds_a_solution_or_a_hidden_test(tmp_path):
    lecture("release", tmp_path, "--solutions", ROOT)
    assert sorted(file.stem for file in tmp_path.glob("exercises/*.ipynb")) == EXERCISES
    texts = {
        file: "\n".join(text for _, text in sources(read_notebook(file)))
        if file.suffix == ".ipynb"
        else file.read_text()
        for file in tmp_path.rglob("*.*")
    }
    everything = "\n".join(texts.values())
    assert not re.search("BEGIN SOLUTION|HIDDEN TESTS|# Definition|Mistake\\(", everything)
    assert '"worked": "' not in everything.replace('"worked": ""', "")
    for name in EXERCISES:
        master = Master(ROOT / "solutions" / f"{name}.py")
        own = texts[tmp_path / f"exercises/{name}.ipynb"] + "".join(c.probe for c in master.checks)
        regions = [found[0] for found in SOLUTION.finditer(master.file.read_text())]
        for secret in [*regions, *master.hidden_tests.values()]:
            code = [
                line.strip() for line in secret.splitlines() if not line.strip().startswith("#")
            ]
            longest = max(code, key=len, default="")
            if secret in regions and secret.startswith(" "):
                # A repair shares lines with the flawed code, and later exercises supply tree steps.
                assert not all(line in own for line in code), f"{name}: {longest}"
            else:
                assert not longest or longest not in everything, f"{name}: {longest}"


def test_a_chosen_release_stands_alone_and_keeps_answers(tmp_path):
    lecture("release", tmp_path, "11", "--solutions", ROOT)
    assert "is complete" in lecture("copy", tmp_path)
    lesson, exercise = (next(tmp_path.glob(f"{f}/*.ipynb")) for f in ("notebooks", "exercises"))
    assert len(list(tmp_path.rglob("*.ipynb"))) == 2
    assert set(re.findall(r"\((\S+\.ipynb)\)", lesson.read_text())) == {
        f"../exercises/{lesson.name}"
    }
    assert not was_edited(read_notebook(exercise))
    exercise.write_text(exercise.read_text().replace("spam_f2 = ...", "spam_f2 = 1"))
    assert "has been edited" in lecture("release", tmp_path, "11", "--solutions", ROOT, fails=True)
    assert "spam_f2 = 1" in exercise.read_text()


def test_a_teachers_own_task_and_hidden_test_count(course):
    master = course / "solutions" / f"{NAME}.py"
    extra = MASTER[MASTER.index("# %%\n# Task: letter") :].replace("letter", "bonus")
    master.write_text(
        MASTER.replace("assert math", "assert double('a') == 'aa'\nassert math") + extra
    )
    assert "holds solutions" in lecture("release", course, fails=True)
    lecture("release", "week")
    assert "bonus = ..." in (course / "week" / "exercises" / f"{NAME}.ipynb").read_text()
    answers = RIGHT | {"bonus": "bonus = 'b'", "double": "def double(x): return 2.0 * x"}
    save(answered(master, **answers), course / "in" / "ada.ipynb")
    lecture("grade", "in", "--out", "out", "--no-sandbox")
    assert list(read_grades(course / "out")["ada"].values())[2:4] == ["9", "11"]

    twin = Master(master).solution()
    twin.cells[0].source = "Edited only here."
    save(twin, master.with_suffix(".ipynb"))
    assert "has edits that" in lecture("release", "week2", fails=True)
    master.unlink()
    lecture("release", "week2")
    assert "Edited only here." in (course / "week2" / "exercises" / f"{NAME}.ipynb").read_text()


def test_nbgrader_generates_and_autogrades_a_real_exercise(tmp_path):
    from nbgrader.api import Gradebook

    name = "11_precision_and_recall"
    lecture("nbgrader", tmp_path, name, "--solutions", ROOT)

    def nbgrader(command):
        program = [sys.executable, "-m", "nbgrader", command, name, "--CourseDirectory.course_id=c"]
        subprocess.run(program, cwd=tmp_path, check=True)

    nbgrader("generate_assignment")
    released = tmp_path / "release" / name
    assert "flagged.any()" not in (released / f"{name}.ipynb").read_text()
    submitted = shutil.copytree(released, tmp_path / "submitted" / "ada" / name)
    answers = {
        "spam_f2": "spam_f2 = 0.54",
        "precision_at": "precision_at = lambda y, s, t: y[s>=t].mean() if any(s>=t) else np.nan",
        "fraud_report_flaw": "fraud_report_flaw = 'a'",
    }
    save(answered(ROOT / "solutions" / f"{name}.py", **answers), submitted / f"{name}.ipynb")
    nbgrader("autograde")
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db", "c") as book:
        submission = book.find_submission(name, "ada")
        assert (submission.score, submission.max_score) == (3, 10)


def test_the_gradescope_scripts_run_on_a_local_folder(master, tmp_path):
    lecture("gradescope", tmp_path / "grader.zip", "--solutions", master.parent)
    with zipfile.ZipFile(tmp_path / "grader.zip") as archive:
        assert not any(b"the secret" in archive.read(name) for name in archive.namelist())
        # The run below would find a missing package in the checkout.
        assert {"lecture_lib/course/judging.py", "lecture_tools/worker.py"} <= {*archive.namelist()}
        archive.extractall(tmp_path / "source")
    environment = os.environ | {"AUTOGRADER": str(tmp_path)}

    def run(script):
        subprocess.run(["bash", tmp_path / "source" / script], env=environment, check=True)

    if os.environ.get("CI"):  # it downloads packages
        run("setup.sh")
    else:
        (tmp_path / "source" / "venv").symlink_to(Path(sys.prefix))
    cheat = RIGHT | {"double": "double = {2: 4, 3: 6, 0: 0}.get"}
    save(answered(master, **cheat), tmp_path / "submission" / "Untitled.ipynb")
    run("run_autograder")
    tests = json.loads((tmp_path / "results" / "results.json").read_text())["tests"]
    assert [(test["score"], test["max_score"]) for test in tests] == [(1, 1), (0, 2), (4, 4)]
    assert "hidden test" in tests[1]["output"]
