"""The program inside Gradescope's container, which takes the place of the sandbox."""

import base64
import json
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lecture_lib.course.checks import checks_as_json, read_checks
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement
from lecture_tools.files import write_files
from lecture_tools.process import MEGABYTE, WORKER_ENVIRONMENT, Limits
from lecture_tools.runner import Runner, points_for
from lecture_tools.teaching.credit.signatures import has_place_to_sign, releases_in
from lecture_tools.teaching.grading.one_notebook import mark
from lecture_tools.teaching.grading.scheme import Paper, Scheme
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.submissions.recognising import HandedIn, sort_out
from lecture_tools.teaching.submissions.signs import Signs
from lecture_tools.teaching.submissions.uploads import uploads_in

PRIVATE = "private"  # the folder in the zip that students' code can't read
NOBODY = 65534
# The default container has 768 MB, and half a core for ten minutes.
LIMITS = Limits(seconds=10, memory_mb=512)
FOR_CREDIT = (
    "It comes from a release for credit, which only your teacher's key can grade. The 0 shown "
    "here is not your mark. Tell your teacher."
)
NO_SCORE = "It is not in the autograder's score."


def packed(scheme: Scheme) -> dict[str, str]:
    """Two files with what marking needs. Solutions, model answers and rubrics stay behind."""
    rest = {
        "questions": [[q.id, q.number, q.points, q.text] for q in scheme.outline.questions],
        "files": {path: base64.b64encode(data).decode() for path, data in scheme.files.items()},
        "plain": {name: getattr(scheme, name) for name in ("hidden_tests", "imports", "given")},
    }
    checks = checks_as_json([check.without_worked_solutions() for check in scheme.checks])
    name = scheme.outline.name
    return {f"{name}.json": json.dumps(rest), f"checks/{name}.json": checks}


def _unpacked(file: Path) -> Scheme:
    rest = json.loads(file.read_bytes())
    return Scheme(
        outline=Outline(file.stem, questions=[Question(*fields) for fields in rest["questions"]]),
        checks=read_checks(file.parent / "checks" / file.name),
        files={path: base64.b64decode(text) for path, text in rest["files"].items()},
        master=None,  # type: ignore[arg-type]  # only a release for credit needs it
        **rest["plain"],
    )


@contextmanager
def _as_nobody(root: Path) -> Iterator[list[str]]:
    """The words before a command, so that it sees the library, but no test, result or setting."""
    if os.geteuid():
        yield []  # a trial on the teacher's own machine, where there is no other user to be had
        return
    (root / "results").mkdir(exist_ok=True)
    for path in [*root.iterdir(), root / "source" / PRIVATE]:
        path.chmod(0o755 if path.name == "source" else path.stat().st_mode & 0o700)
    root.chmod(0o711)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.chown(home, NOBODY, NOBODY)
        places = {"HOME": home, "PATH": os.defpath, "PYTHONPATH": str(root / "source")}
        settings = [f"{name}={value}" for name, value in (WORKER_ENVIRONMENT | places).items()]
        yield [
            *("env", "-i", "-C", home, *settings),
            *("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"),
            *("--no-new-privs", "prlimit", f"--data={LIMITS.memory_mb * MEGABYTE}", "--core=0"),
            *(f"--fsize={LIMITS.disk_mb * MEGABYTE}", f"--nproc={4 * LIMITS.processes}", "--"),
        ]


def _judged(
    scheme: Scheme, files: HandedIn, runner: Runner
) -> tuple[dict[str, Judgement], list[str]]:
    """A judgement for each task that the notebook had, and the remarks."""
    if not (found := files.counted.get(scheme.outline.name)):
        raise CourseError(files.why_not(scheme.outline.name) or "It was not handed in.")
    notebook = found.notebook()
    if has_place_to_sign(notebook) or releases_in(notebook, [c.id for c in scheme.checks]):
        raise CourseError(FOR_CREDIT)
    marked = mark(notebook, found.files(), Paper(scheme), runner)
    remarks = found.remarks + marked.remarks
    remarks += ["this is a file of solutions, not an answer"] * found.is_solution
    remarks += ["this notebook is as it was handed out. Was it saved?"] * (not found.worked_in)
    return {task: answer.judgement for task, answer in marked.answers.items()}, remarks


def _results(schemes: Mapping[str, Scheme], files: HandedIn, runner: Runner) -> dict[str, Any]:
    """What has not been judged gets no score, but the whole must have one."""
    tests: list[dict[str, Any]] = []
    lines = []
    for name, scheme in schemes.items():
        try:
            judgements, remarks = _judged(scheme, files, runner)
        except CourseError as error:
            lines.append(f"Could not grade {name}: {error}")
            continue
        lines += [f"{name}: {remark}" for remark in remarks]
        for check in scheme.checks:
            test: dict[str, Any] = {"name": f"{name}: {check.title}", "visibility": "visible"}
            if not (judgement := judgements.get(check.id)):
                test["output"] = f"Your copy of the exercise lacks this task. {NO_SCORE}"
            elif judgement.state == "to be marked":
                test["output"] = f"{judgement.message} {NO_SCORE}"
            else:
                test["output"] = judgement.message
                test |= {"score": points_for(check, judgement), "max_score": check.points}
            tests.append(test | {"output_format": "text"})
    score = sum(test.get("score", 0) for test in tests)
    return {"score": score, "output": "\n".join(lines), "tests": tests}


def run_autograder(root: Path) -> None:
    """Grade root/submission, and write root/results/results.json."""
    schemes = {f.stem: _unpacked(f) for f in sorted((root / "source" / PRIVATE).glob("*.json"))}
    catalogue = {
        name: Signs([c.id for c in scheme.checks], [s for c in scheme.checks for s in c.known_by])
        for name, scheme in schemes.items()
    }
    try:
        files = sort_out(uploads_in(root / "submission"), catalogue)
        with _as_nobody(root) as wrapper:
            results = _results(schemes, files, Runner(LIMITS, wrapper))
    except CourseError as error:
        results = {"score": 0, "output": f"Could not grade: {error}"}
    text = json.dumps(results | {"output_format": "text"})
    write_files({root / "results" / "results.json": text.encode()})


if __name__ == "__main__":
    run_autograder(Path(sys.argv[1]).resolve())
