"""The first release's files, from the git history."""

import subprocess

import pytest

from tests.support import LESSONS, ROOT

FIRST_RELEASE = "9c3d6e8"
RELEASED_LESSONS = [lesson for lesson in LESSONS if int(lesson[:2]) <= 26]


def released(path):
    found = subprocess.run(
        ["git", "show", f"{FIRST_RELEASE}:{path}"], cwd=ROOT, capture_output=True
    )
    if found.returncode:
        pytest.skip("This copy has no history.")
    return found.stdout.decode()
