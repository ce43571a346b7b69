"""What the page is sent. With names hidden, none is in it, and none decides its order."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from markupsafe import Markup

from lecture_tools.teaching.marking.fading import faded
from lecture_tools.teaching.marking.log import Mark
from lecture_tools.teaching.marking.masking import masked, names_of
from lecture_tools.teaching.marking.pieces import Piece
from lecture_tools.teaching.reports import rendering
from lecture_tools.teaching.results.records import Records

MARKER_LINE = re.compile(r"^ *(### (BEGIN|END) SOLUTION|# Task: \w+).*\n?", re.M)


def overview(
    pieces: Iterable[Piece], task: str, hidden: bool, open_elsewhere: Collection[str]
) -> dict[str, Any]:
    """Every task, and the answers to this one, or else to the first that has any left."""
    tasks: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        tasks[f"{piece.record.exercise}: {piece.task.question.id}"].append(piece)
    left = {name: sum(piece.is_waiting for piece in own) for name, own in tasks.items()}
    if task not in tasks:
        task = max(tasks, key=lambda name: left[name] > 0, default="")
    chosen = tasks.get(task, [])
    if hidden:
        chosen = sorted(chosen, key=lambda piece: piece.id)
    return {
        "task": task,
        "tasks": [
            {"name": name, "left": left[name], "lost": sum(bool(piece.lost) for piece in own)}
            for name, own in tasks.items()
        ],
        "answers": [
            {
                "id": piece.id,
                "label": f"Answer {number}" if hidden else piece.name,
                "version": piece.version,
                "fingerprint": piece.task.answer.fingerprint,
                "mark": vars(Mark.of(piece.decision)),
                "marker": piece.decision.marker,
                "lost": vars(piece.lost.mark) if piece.lost else None,
                "isWaiting": piece.is_waiting,
                "hasChanged": piece.task.changed_since_marked,
                "isOpenElsewhere": piece.id in open_elsewhere,
                "warnings": list(piece.warnings()),
            }
            for number, piece in enumerate(chosen, start=1)
        ],
    }


def paper(piece: Piece, records: Records, hidden: bool) -> dict[str, Any]:
    """All that a marker reads. Its question may be from the student's copy, so is no safer."""
    question, answer = piece.task.question, piece.task.answer
    work = records.work(piece.record, question.id) or _code(answer.text)
    written = rendering.cells(work) if work else Markup("<p><em>Nothing was written.</em></p>")
    asked = rendering.markdown(question.text)
    if answer.question:
        both = Markup("<h2>This student's question</h2>{}<h2>Their answer</h2>{}")
        written = both.format(rendering.markdown(answer.question), written)
    if question.by_hand:
        model = rendering.markdown(question.model_answer)
    else:
        model = rendering.cells(_code(MARKER_LINE.sub("", question.solution)))
        written = Markup('<p class="why">{}</p>{}').format(answer.judgement.message, written)
    heading = "Model answer" + ", to the question above" * bool(answer.question)
    shown = faded(str(written), piece.grades[0].outline.given)
    return {
        "reference": Markup("{}<h2>{}</h2>{}").format(asked, heading, model),
        "work": masked(shown, names_of(piece.grades)) if hidden else shown,
        "points": question.points,
        "rubric": list(question.rubric.items()),
    }


def _code(text: str) -> list[dict[str, str]]:
    return [{"cell_type": "code", "source": text}] if text else []
