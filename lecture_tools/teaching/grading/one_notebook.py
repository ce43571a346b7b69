"""Marking one notebook against what its student was asked."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from nbformat import NotebookNode

from lecture_lib.course.checks import Check
from lecture_lib.course.judging import Judgement, to_be_marked
from lecture_tools.runner import Result, Runner
from lecture_tools.teaching.grading.answers import Answers
from lecture_tools.teaching.grading.earlier_releases import (
    answers_another_question,
    never_had,
    was_reworded,
)
from lecture_tools.teaching.grading.scheme import Paper
from lecture_tools.teaching.results.records import Answer, Cells, digest_of

OTHER_QUESTION = "this copy's question differs from today's, so a teacher will mark the answer."


@dataclass
class Marked:
    """One notebook's answers, and the cells of those that a person has to mark."""

    remarks: list[str]
    lasting: bool
    answers: dict[str, Answer] = field(default_factory=dict)
    work: dict[str, Cells] = field(default_factory=dict)

    def add(self, check: Check, judgement: Judgement, asked: str, found: Answers) -> None:
        text = found.text(check)
        if judgement.state == "to be marked":
            self.work[check.id] = [_as_seen(cell) for cell in found.work(check)]
        cells = [cell for cell in found.around(check) if cell.source.strip() or check.known_by]
        seen = digest_of([_as_seen(cell) if check.by_hand else cell.source for cell in cells])
        # With a letter first, or a spreadsheet might take it for a number.
        self.answers[check.id] = Answer(judgement, text, asked, f"a{seen[:8]}")


def mark(
    notebook: NotebookNode, files: Mapping[str, bytes], paper: Paper, runner: Runner
) -> Marked:
    """Judge each task that the notebook had. `files` are those that were handed in with it."""
    scheme, found = paper.scheme, Answers(notebook, paper.scheme)
    newer = never_had(notebook, [check.id for check in scheme.checks])
    by_hand = {check.id: "a teacher marks it." for check in scheme.checks if check.by_hand}
    undecided = by_hand | dict(paper.undecided)
    marking, result = scheme.marking(without=[*newer, *undecided]), Result([])
    if marking.checks:
        result = runner.run(notebook, marking, {**files, **scheme.files})
    judged = dict(zip((check.id for check in marking.checks), result.judgements, strict=True))
    marked = Marked(list(result.remarks), result.lasting)
    for check, question in zip(scheme.checks, scheme.outline.questions, strict=True):
        if check.id in newer:
            continue
        judgement = judged.get(check.id) or to_be_marked(check, undecided[check.id])
        variants = {variant.id: variant.question for variant in check.family()[1:]}
        asked = paper.questions.get(check.id) or variants.get(judgement.variant, "")
        if check.id in judged and not asked:
            printed = found.question(check.id)
            if answers_another_question(check, judgement, printed, question.text):
                judgement, asked = to_be_marked(check, OTHER_QUESTION), printed
            elif was_reworded(check, judgement, printed, question.text):
                marked.remarks.append(f"{check.id} is worded differently in this copy")
                asked = printed
        marked.add(check, judgement, asked, found)
    return marked


def _as_seen(cell: NotebookNode) -> dict[str, object]:
    """Without the ids and counters that change when a notebook is merely run and saved again."""
    outputs = cell.get("outputs")
    shown = [
        {name: value for name, value in output.items() if name != "execution_count"}
        for output in (outputs if isinstance(outputs, list) else [])
        if isinstance(output, dict)
    ]
    kept = {name: cell[name] for name in ("cell_type", "source", "attachments") if name in cell}
    return kept | {"outputs": shown}
