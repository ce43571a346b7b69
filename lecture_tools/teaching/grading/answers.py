"""The cells of a submission that are the student's answer to a task."""

import re

from nbformat import NotebookNode

from lecture_lib.course.checks import Check
from lecture_tools.notebooks import LINK
from lecture_tools.sections import question_in, sections_of
from lecture_tools.teaching.grading.scheme import Scheme
from lecture_tools.teaching.submissions.exported import own_text_on_page

LONGEST_TEXT = 20_000
MARKER = re.compile(r"^(# Task: \w+|<!-- Task: \w+ -->)\s*")
ONLY_CHECKS = re.compile(r"(?>check(\.\w+)?\([^()\n]*\)\s*)+")


class Answers:
    """One notebook, read against the blank exercise."""

    def __init__(self, notebook: NotebookNode, scheme: Scheme) -> None:
        self._notebook, self._cells = notebook, notebook.cells
        self._sections = sections_of(self._cells)
        self._taught = set(scheme.outline.given)
        given = {"", *map(_plain, scheme.given)}
        self._own = [
            number
            for number, cell in enumerate(self._cells)
            if (_plain(cell.source) not in given and not ONLY_CHECKS.fullmatch(cell.source))
        ]

    def question(self, task: str) -> str:
        """As this notebook asks it, unless the student has deleted it."""
        return question_in(self._cells, self._sections[task]) if task in self._sections else ""

    def work(self, check: Check) -> list[NotebookNode]:
        """What a marker reads: the student's own cells, with the outputs that were saved."""
        if check.known_by:
            return list(self._cells)
        return [self._cells[number] for number in self._own if self._belongs(number, check.id)]

    def around(self, check: Check) -> list[NotebookNode]:
        """The same with the given cells, so that it does not change when the exercise does."""
        numbers = (
            n for n in range(len(self._cells)) if check.known_by or self._belongs(n, check.id)
        )
        return [self._cells[n] for n in numbers if not ONLY_CHECKS.fullmatch(self._cells[n].source)]

    def text(self, check: Check) -> str:
        """The answer's code and, where a person marks it, its words."""
        texts = [c.source for c in self.work(check) if check.by_hand or c.cell_type == "code"]
        if check.known_by:  # a report grows out of its lesson
            texts = [text for text in texts if text not in self._taught]
            texts += own_text_on_page(self._notebook, self._taught)
        own = (MARKER.sub("", text.strip()) for text in texts)
        return "\n\n".join(filter(None, own))[:LONGEST_TEXT]

    def _belongs(self, number: int, task: str) -> bool:
        section, cell = self._sections.get(task), self._cells[number]
        if section and section.start <= number < section.end:
            return True
        defines = rf"^(def {task}\(|{task}(_v\d+)? *=)"
        return cell.cell_type == "code" and re.search(defines, cell.source, re.M) is not None


def _plain(text: str) -> str:
    """A release drops some links, and an editor may wrap the lines anew."""
    return " ".join(LINK.sub(r"\1", text).split())
