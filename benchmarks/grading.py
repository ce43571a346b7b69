"""`lecture grade` in its sandbox against `nbgrader autograde`, on the same submissions."""

import compileall
import random
import shutil
import sys
import tempfile
from pathlib import Path

from nbgrader.api import Gradebook

from benchmarks.measuring import seconds_and_megabytes
from lecture_tools.material import PACKAGES
from tests.support import ROOT
from tests.support.browser import LECTURE
from tests.support.course import answered, lecture, read_grades, save
from tests.support.first_release import released

NAME = "11_precision_and_recall"
MASTER = f"solutions/{NAME}.py"
REPORT = """def threshold_report(model, X_val, y_val, X_test, y_test, positive):
    def judged(measure, X, y, t):
        flagged = model.predict_proba(X)[:, list(model.classes_).index(positive)] >= t
        return measure(y == positive, flagged)

    t = max(np.arange(1, 10) / 10, key=lambda t: judged(f1_score, X_val, y_val, t))
    return t, *(judged(m, X_test, y_test, t) for m in (precision_score, recall_score))"""
PRECISION = "precision_at = lambda y, s, t: y[s >= t].mean() if any(s >= t) else np.nan"
THRESHOLD = """def threshold_for_recall(y, s, wanted):
    return max(t for t in s[y == 1] if np.mean(s[y == 1] >= t) >= wanted)"""
# By task: a right answer, and a wrong one, which a quarter of the students give.
ANSWERS = {
    "spam_f2": ("spam_f2 = 0.54", "spam_f2 = 0.62"),
    "precision_at": (PRECISION, PRECISION.replace(">=", ">")),
    "threshold_for_recall": (THRESHOLD, THRESHOLD.replace("max", "min")),
    "fraud_report_flaw": ("fraud_report_flaw = 'c'", "fraud_report_flaw = 'a'"),
    "threshold_report": (REPORT, REPORT.replace("f1_score", "recall_score")),
}
RACES = [("today's", 40), ("the first", 40), ("the first", 200)]
NBGRADER, OPTIONS = [sys.executable, "-m", "nbgrader"], [NAME, "--CourseDirectory.course_id=c"]
OURS = [LECTURE, "grade", "submitted", "--solutions", "solutions", "--out"]


def set_up(course: Path, master: str, checks: str) -> None:
    for name, text in {MASTER: master, f"exercises/checks/{NAME}.json": checks}.items():
        (course / name).parent.mkdir(parents=True)
        (course / name).write_text(text, "utf-8")
    lecture("nbgrader", course, NAME, "--solutions", course)
    seconds_and_megabytes([*NBGRADER, "generate_assignment", *OPTIONS], course)


def hand_in(course: Path, students: int) -> None:
    """Each answer differs from all others, so that none can be marked from memory."""
    for student in range(students):
        folder, rng = course / "submitted" / f"s{student}" / NAME, random.Random(student)
        shutil.copytree(course / "release" / NAME, folder, dirs_exist_ok=True)
        answers = {
            task: f"{pair[rng.random() < 0.25]}\nnote = {student}" for task, pair in ANSWERS.items()
        }
        save(answered(course / MASTER, **answers), folder / f"{NAME}.ipynb")


def race(course: Path, students: int) -> None:
    """nbgrader uses one core, so the row with one worker compares like with like."""
    hand_in(course, students)
    theirs = 0.0
    for name, command in {
        "nbgrader": [*NBGRADER, "autograde", *OPTIONS],
        "one worker": [*OURS, "one", "--workers", "1"],
        "all cores": [*OURS, "all"],
    }.items():
        seconds, megabytes = seconds_and_megabytes(command, course)
        theirs = theirs or seconds
        print(
            f"  {name:11}{seconds:6.1f} s {megabytes:5.0f} MB {theirs / seconds:5.1f}×", flush=True
        )
    with Gradebook(f"sqlite:///{course}/gradebook.db", "c") as book:
        points = {row["student"]: row["score"] for row in book.submission_dicts(NAME)}
    ours = {student: float(row["points"]) for student, row in read_grades(course / "all").items()}
    assert ours == points, "The two graders gave different points."


def main(classes: tuple[int, ...] = (100, 1000)) -> None:
    for package in PACKAGES:  # as an installed one is; the sandbox can't store bytecode itself
        compileall.compile_dir(package, quiet=1)
    editions = {"today's": lambda path: (ROOT / path).read_text("utf-8"), "the first": released}
    with tempfile.TemporaryDirectory() as folder:
        for edition, students in RACES:
            print(f"Exercise 11 of {edition} release, {students} submissions", flush=True)
            course, read = Path(tempfile.mkdtemp(dir=folder)), editions[edition]
            set_up(course, read(MASTER), read(f"exercises/checks/{NAME}.json"))
            race(course, students)
        print("The grader's own process, without its workers", flush=True)
        for size in classes:
            shutil.rmtree(course / "submitted")
            hand_in(course, size)
            command = [*OURS, f"class of {size}"]
            seconds, megabytes = seconds_and_megabytes(command, course, with_children=False)
            print(f"  {size:4} submissions {seconds:6.1f} s {megabytes:5.0f} MB", flush=True)
