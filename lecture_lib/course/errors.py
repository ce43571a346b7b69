"""What can go wrong, and how to say it in one line."""

import re


class CourseError(ValueError):
    """Something that the user can put right; the message says what and how."""


class Fault(Exception):
    """What a probe saw an answer do wrong: a name for teachers, and a message for learners."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def describe_error(error: BaseException) -> str:
    """An exception in one line. When all of its fits fail, scikit-learn quotes the cause last."""
    causes = re.findall(r"^(?:\w+\.)*(\w*Error: .*)", str(error), re.M)
    line = causes[-1] if causes else f"{type(error).__name__}: {str(error).strip()}"
    return line.splitlines()[0][:200].rstrip(": .")
