"""Answers that are more alike than their tasks force, and answers that are the teacher's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.records import Answer
from lecture_tools.teaching.similarity.chance import coincidences
from lecture_tools.teaching.similarity.findings import (
    PLAIN_FACT,
    RING,
    Finding,
    Match,
    Work,
    clusters,
)
from lecture_tools.teaching.similarity.traits import (
    traits_of_code,
    traits_of_given,
    traits_of_prose,
)
from lecture_tools.teaching.similarity.weighing import Holdings, Overlap, Scale, blocks

MARKER = re.compile("### (BEGIN|END) (SOLUTION|HIDDEN TESTS)")
# The unit is one token of code that two answers share, and nobody else has.
ENOUGH = 45
SMALL_CLASS, MORE_IF_SMALL = 15, 20  # few answers show little of what is usual
PASTED = 30  # less will do for an exact copy of one known text
FORCED = 12  # of the code of each task: a short answer has no other way
SAME_FILE = 0.8  # the share of all their traits that two copies of one file have in common
PARTNERS = 6  # that are kept for each work, which is enough to hold a cluster together
SCALES = {  # one for each of the `Traits`, and one for mistakes
    "the same code, names and layout aside": Scale(near=0.6, worth=1, free=FORCED),
    "the same names": Scale(near=0.8, worth=3, free=2),
    "the same comments": Scale(near=0.5, worth=6, free=2),
    "the same wording": Scale(near=0.2, worth=4, free=5),
    "the same unusual mistake": Scale(near=1, worth=25),
}
ByTask = dict[str, list[list[NDArray]]]  # then by work, and then in the order of SCALES


class Clue(NamedTuple):
    what: str
    question: Question
    overlap: Overlap


def is_prose(question: Question) -> bool:
    """A person marks plots too, but they are code."""
    return question.by_hand and not question.blank.startswith("#")


def alike_answers(works: Sequence[Work], outline: Outline) -> Iterator[Finding]:
    """The solution is compared like any student's work."""
    passed = Judgement("passed", "")
    solution = Work({q.id: Answer(passed, without_markers(q.solution)) for q in outline.questions})
    compared = [solution, *works]
    traits = _own_traits(compared, outline)
    matches = [
        *_marked(works, solution),
        *_pasted(compared, traits),
        *_resemblances(compared, list(_clues(traits, outline))),
        *_identical(compared, traits),
    ]
    for cluster in clusters(matches):
        is_pasted = any(solution in (match.work, match.other) for match in cluster)
        yield Finding("Like the solution" if is_pasted else "Alike answers", outline, cluster)


def without_markers(solution: str) -> str:
    """Its first line names the task, and students' answers are kept without it."""
    return "\n".join(line for line in solution.splitlines()[1:] if not MARKER.search(line))


def _marked(works: Sequence[Work], solution: Work) -> Iterator[Match]:
    for work in works:
        tasks = [task for task in solution.answers if MARKER.search(work.answer(task).text)]
        if work.record and work.record.is_solution:
            reason = "the file is the solution itself, with its hidden tests"
            yield Match(work, solution, PLAIN_FACT, reason, tasks)
        elif tasks:
            yield Match(work, solution, PLAIN_FACT, "the solution's markers are left in", tasks)


def _pasted(works: Sequence[Work], traits: ByTask) -> Iterator[Match]:
    """The first work is the solution. Its own names and comments stay its own, however common."""
    solution = works[0]
    for row, work in enumerate(works[1:], start=1):
        worth = {
            task: sum(map(Scale.worth_of, SCALES.values(), by_work[0]))
            for task, by_work in traits.items()
            if any(map(len, by_work[0][1:])) and all(map(np.array_equal, by_work[0], by_work[row]))
        }
        if (strength := sum(worth.values()) / PASTED) >= 1:
            yield Match(work, solution, strength, "the solution, word for word", list(worth))


def _resemblances(works: Sequence[Work], clues: Sequence[Clue]) -> Iterator[Match]:
    enough = ENOUGH + MORE_IF_SMALL * min(1, SMALL_CLASS / len(works))
    for rows in blocks(len(works) if clues else 0):
        evidence = np.array([clue.overlap.evidence(rows) for clue in clues], dtype=np.float32)
        for row, by_clue in zip(rows, evidence.swapaxes(0, 1), strict=True):
            total = by_clue[:, :row].sum(axis=0)
            for other in np.argsort(-total, kind="stable")[:PARTNERS]:
                if total[other] >= enough:
                    seen = list(compress(clues, by_clue[:, other]))
                    tasks = list(dict.fromkeys(clue.question.id for clue in seen))
                    strength = float(total[other]) / enough
                    yield Match(works[row], works[other], strength, _reason(seen), tasks)


def _reason(clues: Sequence[Clue]) -> str:
    numbers = defaultdict(list)
    for clue in clues:
        numbers[clue.what].append(str(clue.question.number))
    return "; ".join(
        f"{what} (task{'s' * (len(numbers[what]) > 1)} {', '.join(numbers[what])})"
        for what in SCALES
        if numbers[what]
    )


def _identical(works: Sequence[Work], traits: ByTask) -> Iterator[Match]:
    """Even the usual code has small choices, and two students rarely make all of them alike."""
    for kinds, reason in ((3, "the very same code"), (1, "the very same code but for names")):
        values = {
            task: [
                len(own[0]) > FORCED and b"".join(each.tobytes() for each in own[:kinds])
                for own in by_work
            ]
            for task, by_work in traits.items()
        }
        yield from coincidences(works, values, reason)


def _clues(traits: ByTask, outline: Outline) -> Iterator[Clue]:
    if not traits:
        return
    by_work = zip(*traits.values(), strict=True)
    wholes = [np.unique(np.concatenate([*chain(*tasks)])) for tasks in by_work]
    files = Holdings(wholes, SAME_FILE).families()
    for question in outline.questions:
        for what, answers in zip(SCALES, zip(*traits[question.id], strict=True), strict=True):
            scale = SCALES[what]
            if sum(scale.worth_of(answer) > 0 for answer in answers) > 1:
                yield Clue(what, question, Overlap(answers, scale, files))


def _own_traits(works: Sequence[Work], outline: Outline) -> ByTask:
    """Without those of the exercise and its lesson, which anyone may use."""
    texts = {*outline.given, *(text for q in outline.questions for text in (q.text, q.blank))}
    texts |= {answer.question for work in works for answer in work.answers.values()}
    given = set().union(*map(traits_of_given, texts))
    traits: ByTask = defaultdict(list)
    for question in outline.questions:
        traits_of = traits_of_prose if is_prose(question) else traits_of_code
        for work, mistake in zip(works, _unusual_mistakes(works, question.id), strict=True):
            kinds = *traits_of(work.answer(question.id).text), mistake
            traits[question.id].append([np.array(sorted(k - given), np.int64) for k in kinds])
    return traits


def _unusual_mistakes(works: Sequence[Work], task: str) -> list[set[int]]:
    """A wrong result that the check has no name for, and that few got. The message has it."""
    judgements = [work.answer(task).judgement for work in works]
    messages = [j.message if j.state == "wrong" and not j.mistake else "" for j in judgements]
    rare = [message for message, count in Counter(messages).items() if message and count <= RING]
    numbers = {message: {number} for number, message in enumerate(rare)}
    return [numbers.get(message, set()) for message in messages]
