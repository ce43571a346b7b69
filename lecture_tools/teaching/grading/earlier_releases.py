"""Answers to a copy of an exercise that was made before the exercise changed."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from nbformat import NotebookNode

from lecture_lib.course.checks import Check
from lecture_lib.course.judging import Judgement
from lecture_tools.notebooks import LINK, edition, mentions
from lecture_tools.teaching.results.outline import OPTION, options_in

SMALL_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
SPELLED = {word: number for number, word in enumerate(SMALL_NUMBERS.split())}


def never_had(notebook: NotebookNode, task_ids: Sequence[str]) -> list[str]:
    """The stamp tells new tasks from deleted ones. If it lists none, the new ones come last."""
    own = [task for task in task_ids if mentions(notebook, task)]
    if not own or not edition(notebook):
        return []
    listed = notebook.metadata.lecture.get("tasks")
    if isinstance(listed, list):
        return [task for task in task_ids if task not in own and task not in listed]
    return list(task_ids[task_ids.index(own[-1]) + 1 :])


def answers_another_question(check: Check, judgement: Judgement, asked: str, now: str) -> bool:
    """Whether the judgement is void, as the student's copy `asked` for other numbers or options."""
    if check.cases is not None or not _may_matter(check, judgement, asked, now):
        return False
    right = check.expected[0] if check.options else ""
    if _has_moved(right, options_in(asked), options_in(now)):
        return True
    old, new = _numbers(asked, right), _numbers(now, right)
    return judgement.state == "wrong" and bool(old - new and new - old)


def was_reworded(check: Check, judgement: Judgement, asked: str, now: str) -> bool:
    """Whether a wrong answer may be due to other words, which only a person can tell."""
    return judgement.state == "wrong" and _may_matter(check, judgement, asked, now)


def _may_matter(check: Check, judgement: Judgement, asked: str, now: str) -> bool:
    is_answered = judgement.state != "unanswered" and judgement.variant in ("", check.id)
    return is_answered and bool(asked) and _words(now) not in _words(asked)


def _words(question: str) -> str:
    """Without the heading, whose number and points may change, and the links' addresses."""
    body = re.sub(r"^#.*", "", LINK.sub(r"\1", question))
    return " ".join(str(SPELLED.get(word.lower(), word)) for word in body.split())


def _numbers(question: str, right: str) -> set[tuple[str, ...]]:
    """Each with the one before it, so that two which changed places count as changed."""
    text = f"{_words(OPTION.sub('', question))} {options_in(question).get(right, '')}"
    numbers = re.findall(r"-?\d+(?:[.,]\d+)*", text)
    return set(zip(["", *numbers], numbers, strict=False))


def _has_moved(right: str, asked: dict[str, str], now: dict[str, str]) -> bool:
    """Whether today's right option stood under another letter, or was not on offer."""
    if right not in now or not asked:
        return False
    likeness = {
        letter: SequenceMatcher(None, text[:500].split(), now[right].split()).ratio()
        for letter, text in asked.items()
    }
    return likeness.get(right, 0) < max(0.5, *likeness.values())
