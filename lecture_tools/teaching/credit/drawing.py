"""Variants and cases that only the holder of a seed can know."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from lecture_lib.course.checks import Check
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_lib.course.tasks import RANDOM_CASES, ChoiceTask, FunctionTask, Task, repeats
from lecture_lib.course.values import pack
from lecture_tools.teaching.results.outline import OPTION

POOL = 100
ENOUGH = 5  # private variants, for the public ones to be left out
MOST_DRAWS = 1500
PATIENCE = 200  # draws with no new question, after which a task has no more
SETS_OF_CASES = 3
POINTS_AT_OPTIONS = re.compile(r"\([a-h]\)|\b(all|both|none|neither) of (these|the above)", re.I)

Pool = dict[str, Check]  # by the number of the draw, from which a variant can be made again


def _generator(seed: str, *purpose: object) -> np.random.Generator:
    return np.random.default_rng(list(hashlib.sha256(ascii((seed, *purpose)).encode()).digest()))


def pool_of(task: Task, first: Check, seed: str) -> Pool:
    """A value's or a choice's variants. It is empty if the task has none."""
    public = {variant.question for variant in first.family()}
    private: Pool = {}
    known: Pool = {}
    for draw, variant in _variants(task, first, seed):
        (known if variant.question in public else private)[draw] = variant
        if len(private) == POOL:
            break
    return private if len(private) >= ENOUGH else private | known


def _variants(task: Task, first: Check, seed: str) -> Iterator[tuple[str, Check]]:
    seen, last_new = set(), 0
    for number in range(MOST_DRAWS if first.variants else 0):
        if number > last_new + PATIENCE:
            return
        drawn = _drawn(task, first, seed, str(number))
        if drawn and drawn.question not in seen:
            seen.add(drawn.question)
            last_new = number
            with suppress(CourseError):
                if not repeats(variant := drawn.as_variant(first), first):
                    yield str(number), variant


def drawn_again(task: Task, first: Check, seed: str, draw: str) -> Check | None:
    """What a draw gives now. It has been asked, so mistakes that no longer fit can't veto it."""
    if drawn := _drawn(task, first, seed, draw):
        for version in (drawn, replace(drawn, mistakes=(), also_right=())):
            with suppress(CourseError):
                return version.as_variant(first)
    return None


def _drawn(task: Task, first: Check, seed: str, draw: str) -> Task | None:
    rng = _generator(seed, first.id, draw)
    try:
        drawn = task.another(rng) if task.another else None
    except Exception:  # the build tried only a few draws, and a rare one may divide by 0
        return None
    return _shuffled(drawn, rng) if isinstance(drawn, ChoiceTask) else drawn


def _shuffled(task: ChoiceTask, rng: np.random.Generator) -> ChoiceTask:
    """With its options in another order, so that a neighbour's letter is no better than a guess."""
    texts = dict(OPTION.findall(task.question))
    said = [OPTION.sub(r"\2", task.question), *task.options.values(), task.afterwards]
    if texts.keys() != task.options.keys() or POINTS_AT_OPTIONS.search(" ".join(said)):
        return task
    was = dict(zip(texts, map(str, rng.permutation(list(texts))), strict=True))
    return replace(
        task,
        question=OPTION.sub(lambda line: f"- **({line[1]})** {texts[was[line[1]]]}", task.question),
        options={letter: task.options[old] for letter, old in was.items()},
        answer=next(letter for letter, old in was.items() if old == task.answer),
        worked="",  # it names the old letter
        mistakes=(),
        also_right=(),
    )


def with_fresh_cases(task: Task, solution: Any, public: Check, seed: str) -> Check:
    """A function's check on the author's cases and on new random ones. Others stay as they are."""
    if not isinstance(task, FunctionTask) or not task.random_case:
        return replace(public, variants=[])
    cases = _fair_cases(task, solution, public, _generator(seed, public.id, "cases"))
    for _ in range(SETS_OF_CASES):
        given = [*task.cases, *islice(cases, RANDOM_CASES)]
        with suppress(CourseError):
            fresh = replace(task, cases=given, random_case=None)
            return fresh.derive(public.id, public.number, solution)
    # Some mistake shows only on a rare kind of case. The public ones are known to have that kind.
    return replace(task, cases=given, pitfalls=()).derive(public.id, public.number, solution)


def _fair_cases(
    task: FunctionTask, solution: Any, public: Check, rng: np.random.Generator
) -> Iterator[dict[str, Any]]:
    """Random cases on which the solution and all the other right answers agree."""
    for _ in range(MOST_DRAWS):
        case = task.random_case(rng)  # type: ignore[misc]
        packed = {name: pack(argument) for name, argument in case.items()}
        answers = (solution, *task.also_right)
        right, *others = (observe({public.id: each}, public.id, [packed]) for each in answers)
        if "value" in right[0]:
            alone = Check(public.id, 0, 0, [], [right[0]["value"]], [packed])
            alone = replace(alone, tolerance=public.tolerance)
            if all(judge(alone, outcomes).state == "passed" for outcomes in others):
                yield case
