"""The data files and modules that travel with a lesson or an exercise."""

from lecture_tools.master import Master


def for_grading(master: Master) -> dict[str, bytes]:
    """What the exercise, its probes and its hidden tests read, by path from the notebook."""
    return {}
