"""What several test files share."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LESSONS = sorted(file.stem for file in ROOT.glob("notebooks/*.py"))
EXERCISES = sorted(file.stem for file in ROOT.glob("solutions/*.py"))  # with reviews and project
REPORT = "26c_capstone_report"  # the one that no check can judge


def skip_or_fail(reason):
    """A missing tool skips a test on a laptop, but must not go unnoticed under CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
