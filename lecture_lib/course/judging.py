"""Comparing what an answer did with what the solution and each known mistake do."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from lecture_lib.course.checks import Check
from lecture_lib.course.diagnosis import diagnose
from lecture_lib.course.forms import flaw_in, letter_of
from lecture_lib.course.observing import BLANK, Outcome
from lecture_lib.course.values import same, shown
from lecture_lib.wording import counted

LONGEST_MESSAGE = 2000


@dataclass(frozen=True)
class Judgement:
    """How an answer did. `mistake` names its mistake, and `reveal` is kept for a second try."""

    state: Literal["passed", "wrong", "unanswered", "to be marked"]
    message: str
    mistake: str = ""
    reveal: str = ""
    share: float = 0  # of the points, which a wrong answer still earns
    variant: str = ""  # the name that was answered, such as x_v3

    @property
    def credit(self) -> float:
        """The share of the task's points that the answer has earned."""
        return 1 if self.state == "passed" else self.share


def judge(check: Check, outcomes: list[Outcome]) -> Judgement:
    """Pass the answer, or name its mistake without giving the right answer away."""
    if BLANK in outcomes:
        return Judgement(
            "unanswered",
            f"○ {check.title}: not answered yet. Write your answer, run its cell, and check again.",
        )
    if check.for_credit:
        return _judge_form(check, outcomes[0])
    if check.options is not None:
        return _judge_choice(check, check.options, outcomes[0])
    for case, outcome in enumerate(outcomes):
        if "fault" in outcome:
            where = f"on {check.labels[case]}, " if check.labels else ""
            return wrong(check, f"{where}{outcome['message']}", str(outcome["fault"])[:100])
    failed = [
        i
        for i, (outcome, expected) in enumerate(zip(outcomes, check.expected, strict=True))
        if not _agree(outcome, {"value": expected}, check.tolerance)
    ]
    if not failed:
        return _passed(check, check.afterwards)
    mistake, explained = _closest_mistake(check, outcomes, failed)
    if mistake:
        said = f"{_what_happened(check, explained[0], outcomes)} {mistake['message']}"
        share = mistake.get("share", 0)
        return replace(wrong(check, said + earned_by(check, share), mistake["name"]), share=share)
    name, advice = diagnose(check, outcomes, failed)
    judgement = wrong(check, f"{_what_happened(check, failed[0], outcomes)} {advice}".strip(), name)
    if check.cases is None:
        return judgement
    right = _shown(check.expected[failed[0]], check.expects_frame)
    return replace(judgement, reveal=f"The right result for this case is {right}.")


def wrong(check: Check, said: str, mistake: str = "") -> Judgement:
    """The judgement on a wrong answer."""
    return Judgement("wrong", f"✗ {check.title}: {said}"[:LONGEST_MESSAGE], mistake)


def to_be_marked(check: Check, why: str) -> Judgement:
    """The judgement on an answer that a person has to look at."""
    return Judgement("to be marked", f"○ {check.title}: {why}")


def out_of(points: float, possible: float) -> str:
    """1 of 1 point, 2.5 of 4 points."""
    return f"{round(points, 4):g} of {counted(round(possible, 4), 'point')}"


def earned_by(check: Check, share: float) -> str:
    """What follows the message of a mistake that is worth this share of the points."""
    return f" This still earns {out_of(share * check.points, check.points)}." if share else ""


def _passed(check: Check, why: str) -> Judgement:
    points = out_of(check.points, check.points)
    return Judgement("passed", f"✓ {check.title}: {points}. {why}".strip())


def _judge_form(check: Check, outcome: Outcome) -> Judgement:
    """A right answer and a wrong one of the same form get the same words."""
    if flaw := flaw_in(check, outcome):
        return wrong(check, flaw)
    done = "it runs on a first case" if check.cases else "the form is fine"
    return to_be_marked(check, f"{done}. Only grading will tell if it is right or wrong.")


def _judge_choice(check: Check, options: dict[str, str], outcome: Outcome) -> Judgement:
    picked = letter_of(outcome)
    if picked not in options:
        return wrong(check, f"answer with one letter in quotes: {', '.join(map(repr, options))}.")
    if picked == check.expected[0]:
        return _passed(check, f"{options[picked]} {check.afterwards}")
    return wrong(check, f"you chose ({picked}). {options[picked]}", f"option ({picked})")


def _agree(one: Outcome, other: Outcome, tolerance: float) -> bool:
    if "error" in one and "error" in other:
        return one["error"].split(":")[0] == other["error"].split(":")[0]
    return "value" in one and "value" in other and same(one["value"], other["value"], tolerance)


def _is_ordinary(outcome: Outcome) -> bool:
    value = outcome.get("value", math.nan)
    entries = value if isinstance(value, list) else [value]
    return all(not isinstance(entry, float) or math.isfinite(entry) for entry in entries)


def _closest_mistake(
    check: Check, outcomes: list[Outcome], failed: list[int]
) -> tuple[dict[str, Any] | None, list[int]]:
    """The known mistake that explains the most failed cases, and those cases.

    Two versions of one mistake may treat a 0/0 differently, so only ordinary results must agree.
    """
    best, best_explained, best_rank = None, [], (0, 0)
    for mistake in check.mistakes:
        pairs = list(zip(outcomes, mistake["outcomes"], strict=True))
        agrees = [_agree(mine, known, check.tolerance) for mine, known in pairs]
        contradicted = any(
            not agreed and all(map(_is_ordinary, pair))
            for agreed, pair in zip(agrees, pairs, strict=True)
        )
        explained = [i for i in failed if agrees[i]]
        rank = len(explained), sum(agrees)
        if not contradicted and 2 * len(explained) >= len(failed) and rank > best_rank:
            best, best_explained, best_rank = mistake, explained, rank
    return best, best_explained


def _shown(value: Any, frame: bool) -> str:
    return shown({"$frame": value} if frame else value)


def _what_happened(check: Check, case: int, outcomes: list[Outcome]) -> str:
    outcome = outcomes[case]
    result = _shown(outcome.get("value"), "frame" in outcome)
    if check.cases is None:
        return f"you answered {result}." if "value" in outcome else f"{outcome['error']}."
    given = ", ".join(f"{name}={shown(value)}" for name, value in check.cases[case].items())
    where = f"on {check.labels[case]}," if check.labels else f"for {given}"
    if "error" in outcome:
        return f"{where} your function raised {outcome['error']}."
    return f"{where} {'your code gave' if check.labels else 'you returned'} {result}."
