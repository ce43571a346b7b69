"""Using released notebooks as their students, and nbgrader, would."""

import shutil
import subprocess
import sys

from lecture_tools.notebooks import code_of, read_notebook, write_notebook


def answer(file, **answers):
    """Put these answers into a stored exercise."""
    notebook = read_notebook(file)
    for cell in notebook.cells:
        if (task := cell.metadata.get("nbgrader", {}).get("grade_id")) in answers:
            cell.source = f"{cell.source.splitlines()[0]}\n{answers[task]}"
    write_notebook(notebook, file)
    return file


def printed_by(file, afterwards=""):
    """What a notebook's code prints, in a fresh interpreter and in its own folder."""
    command = [sys.executable, "-B", "-c", f"{code_of(read_notebook(file))}\n{afterwards}"]
    done = subprocess.run(command, cwd=file.parent, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def autograded(course, name, **answers):
    """nbgrader's points for these answers, its most, and whether it waits for a person."""
    from nbgrader.api import Gradebook

    def nbgrader(command):
        program = [sys.executable, "-m", "nbgrader", command, name, "--CourseDirectory.course_id=c"]
        subprocess.run(program, cwd=course, check=True)

    nbgrader("generate_assignment")
    submitted = shutil.copytree(course / "release" / name, course / "submitted" / "ada" / name)
    answer(submitted / f"{name}.ipynb", **answers)
    nbgrader("autograde")
    with Gradebook(f"sqlite:///{course}/gradebook.db", "c") as book:
        submission = book.find_submission(name, "ada")
        return submission.score, submission.max_score, submission.needs_manual_grade
