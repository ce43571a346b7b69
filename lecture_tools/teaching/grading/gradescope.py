"""The autograder zip for Gradescope. autograder.py is the program that runs inside it."""

import io
import re
import sys
import zipfile
from collections.abc import Collection
from importlib import metadata
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_lib.wording import counted
from lecture_tools.files import write_files
from lecture_tools.master import Master
from lecture_tools.material import PACKAGES
from lecture_tools.teaching.grading.autograder import PRIVATE, packed
from lecture_tools.teaching.grading.scheme import scheme_of
from lecture_tools.terminal import say

# Python goes beside the code, since students' code runs as a user who can't enter root's home.
SETUP = """#!/usr/bin/env bash
set -euo pipefail
umask 022
cd "${{AUTOGRADER:-/autograder}}/source"
export UV_PYTHON_INSTALL_DIR="$PWD/python"
python3 -m pip install --quiet --target tools uv
tools/bin/uv venv --quiet --python {python} venv
tools/bin/uv pip install --quiet --compile-bytecode --python venv/bin/python -r requirements.txt
chmod -R a+rX lecture_lib lecture_tools
"""
RUN = """#!/usr/bin/env bash
set -euo pipefail
root="${AUTOGRADER:-/autograder}"
export PYTHONPATH="$root/source"
"$root/source/venv/bin/python" -P -m lecture_tools.teaching.grading.autograder "$root"
"""


def write_autograder(masters: Collection[Master], file: Path) -> None:
    """The checks, the hidden tests and this library, at the teacher's versions. No solutions."""
    if file.exists():  # the teacher may have added to it
        raise CourseError(f"{file} is there already. Delete it, or give another name.")
    needed = [re.split(r"[^\w.-]", line)[0] for line in metadata.requires("lecture-lib") or ()]
    texts = {
        "setup.sh": SETUP.format(python=f"3.{sys.version_info.minor}"),
        "run_autograder": RUN,
        "requirements.txt": "".join(f"{name}=={metadata.version(name)}\n" for name in needed),
    }
    for master in masters:
        texts |= {f"{PRIVATE}/{name}": text for name, text in packed(scheme_of(master)).items()}
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in texts.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if text.startswith("#!") else 0o100644) << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
        for package in PACKAGES:
            for source in sorted(package.rglob("*")):
                if source.is_file() and "__pycache__" not in source.parts:
                    archive.write(source, source.relative_to(package.parent))
    write_files({file: zipped.getvalue()})
    _say_what_to_set_up(masters)


def _say_what_to_set_up(masters: Collection[Master]) -> None:
    checks = [(master.name, check) for master in masters for check in master.checks]
    automatic = sum(check.points for _, check in checks if not check.by_hand)
    say(f"The autograder gives up to {counted(automatic, 'point')}.")
    for name, check in checks:
        if check.by_hand:
            worth = counted(check.points, "point")
            say(f"Add a question of {worth} for manual grading: {name}, {check.title}.")
    say("It can't grade a release for credit, whose key stays with you: use `lecture grade`.")
