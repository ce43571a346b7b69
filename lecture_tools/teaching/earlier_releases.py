"""Answers to a copy of an exercise that was made before the exercise changed."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from nbformat import NotebookNode

from lecture_lib.course.checks import Check
from lecture_lib.course.judging import Judgement
from lecture_tools.notebooks import LINK, edition, mentions
from lecture_tools.teaching.outline import options_in


def never_had(notebook: NotebookNode, task_ids: Sequence[str]) -> list[str]:
    """New tasks come last. The stamp, after the first release, tells them from deleted ones."""
    own = [task for task in task_ids if mentions(notebook, task)]
    if not own or not edition(notebook):
        return []
    listed = notebook.metadata.lecture.get("tasks")
    later = task_ids[task_ids.index(own[-1]) + 1 :]
    return [task for task in later if not (isinstance(listed, list) and task in listed)]


def answers_another_question(check: Check, judgement: Judgement, asked: str, now: str) -> bool:
    """Whether the judgement can't be trusted, since the student's copy `asked` something else."""
    is_variant = judgement.variant not in ("", check.id)
    if not asked or is_variant or check.cases is not None or judgement.state == "unanswered":
        return False
    if _options_moved(options_in(asked), options_in(now)):
        return True
    return judgement.state == "wrong" and not _numbers(now) <= _numbers(asked)


def _numbers(question: str) -> set[tuple[str, ...]]:
    """Each with the one before it, so that two which changed places count as changed."""
    body = re.sub(r"^#.*", "", LINK.sub("", question))
    numbers = re.findall(r"\d+(?:[.,]\d+)*", body)
    return set(zip(["", *numbers], numbers, strict=False))


def _options_moved(asked: dict[str, str], now: dict[str, str]) -> bool:
    def likeness(one: str, other: str) -> float:
        return SequenceMatcher(None, one[:500].split(), other[:500].split()).ratio()

    return any(
        likeness(text, now.get(letter, "")) < max(0.5, *(likeness(text, o) for o in now.values()))
        for letter, text in asked.items()
        if now
    )
