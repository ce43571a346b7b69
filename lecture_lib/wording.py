"""Counts in words. It imports nothing, so that an exercise's checks can use it too."""

PLURALS = {"leaf": "leaves", "branch": "branches", "class": "classes", "entry": "entries"}


def counted(count: float, noun: str) -> str:
    """1 error, 2 errors, 1,200 leaves, 0.5 points."""
    return f"{count:,.12g} {noun if count == 1 else PLURALS.get(noun, noun + 's')}"
