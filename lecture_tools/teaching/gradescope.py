"""The autograder zip for Gradescope, and the program that runs inside it."""

import io
import json
import re
import sys
import zipfile
from collections.abc import Collection
from importlib import metadata
from pathlib import Path
from typing import Any

from lecture_lib.course.checks import checks_as_json, read_checks
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement
from lecture_tools.files import write_files
from lecture_tools.master import Master
from lecture_tools.material import PACKAGES
from lecture_tools.process import Limits
from lecture_tools.runner import Marking, points_for
from lecture_tools.teaching.grading import Grade, Grader
from lecture_tools.teaching.recognising import sort_out
from lecture_tools.teaching.uploads import Student, open_uploads

SETUP = """#!/usr/bin/env bash
set -euo pipefail
cd "${{AUTOGRADER:-/autograder}}/source"
python3 -m pip install --quiet --target tools uv
tools/bin/uv venv --quiet --python {python} venv
tools/bin/uv pip install --quiet --python venv/bin/python -r requirements.txt
"""
RUN = """#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER:-/autograder}"
export PYTHONPATH="$root/source"
"$root/source/venv/bin/python" -P -m lecture_tools.teaching.gradescope "$root"
"""


def write_autograder(masters: Collection[Master], file: Path) -> None:
    """The checks, the hidden tests and this library, at the teacher's versions. No solutions."""
    if file.exists():  # the teacher may have added to it
        raise CourseError(f"{file} is there already. Delete it, or give another name.")
    needed = [re.split(r"[^\w.-]", line)[0] for line in metadata.requires("lecture-lib") or ()]
    hidden = {m.name: {"hidden_tests": m.hidden_tests, "imports": m.imports()} for m in masters}
    texts = {
        "setup.sh": SETUP.format(python=f"3.{sys.version_info.minor}"),
        "run_autograder": RUN,
        "requirements.txt": "".join(f"{name}=={metadata.version(name)}\n" for name in needed),
        "hidden.json": json.dumps(hidden),
    } | {f"checks/{master.name}.json": checks_as_json(master.checks) for master in masters}
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if text.startswith("#!") else 0o100644) << 16
            archive.writestr(member, text)
        for package in PACKAGES:
            for source in sorted(package.rglob("*")):
                if source.is_file() and "__pycache__" not in source.parts:
                    archive.write(source, source.relative_to(package.parent))
    write_files({file: zipped.getvalue()})


def _tests_of(grade: Grade) -> list[dict[str, Any]]:
    # Gradescope needs a score for every test. The student sees the cause at once, and can resubmit.
    ungraded = Judgement("unanswered", f"Hand it in again. Status: {grade.status}")
    judgements = grade.judgements or [ungraded] * len(grade.checks)
    return [
        {
            "name": f"{grade.exercise}: {check.title}",
            "score": points_for(check, judgement),
            "max_score": check.points,
            "output": judgement.message,
            "output_format": "text",
            "visibility": "visible",
        }
        for check, judgement in zip(grade.checks, judgements, strict=True)
    ]


def run_autograder(root: Path) -> None:
    """Grade root/submission. Gradescope gives each one a container, which is its sandbox."""
    markings = {
        name: Marking(read_checks(root / "source" / "checks" / f"{name}.json"), **hidden)
        for name, hidden in json.loads((root / "source" / "hidden.json").read_bytes()).items()
    }
    task_ids = {name: [check.id for check in marking.checks] for name, marking in markings.items()}
    results: dict[str, Any]
    try:
        with open_uploads(root / "submission", markings) as uploads:
            files = sort_out([upload for own in uploads.values() for upload in own], task_ids)
            grader = Grader(markings, root / "results" / ".memory", Limits(), wrapper=(), workers=1)
            grades = grader.grade({Student(""): files})
        results = {"tests": [test for grade in grades for test in _tests_of(grade)]}
    except CourseError as error:
        results = {"score": 0, "output": f"Could not grade: {error}"}
    write_files({root / "results" / "results.json": json.dumps(results).encode()})


if __name__ == "__main__":
    run_autograder(Path(sys.argv[1]))
