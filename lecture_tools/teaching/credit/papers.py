"""What one student was asked, and the checks that go with it."""

import threading
from dataclasses import replace
from functools import cache
from pathlib import Path

from joblib.externals.loky import ProcessPoolExecutor
from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_lib.course.signing import draw_for
from lecture_tools.master import Master
from lecture_tools.teaching.credit.keys import Key, Keys, state_of
from lecture_tools.teaching.credit.mending import mended
from lecture_tools.teaching.credit.signatures import (
    has_place_to_sign,
    question_shown,
    releases_in,
    signature_in,
)
from lecture_tools.teaching.grading.scheme import Paper, Scheme

PRACTICE = "this is not the copy that was released for credit, so a teacher will decide."
LATER = "the release for credit did not have this task, so a teacher will decide."
UNSIGNED = 'no id could be read in check.sign("..."), so a teacher will decide.'
MIXED = "this copy has questions from several releases, so a teacher will decide."
IN_DOUBT = "its solution and its wording have changed since the release, so a teacher will decide."
NOT_SHOWN = "*The saved notebook does not show its version of this question.*"

_opening = threading.Lock()


def paper_for(notebook: NotebookNode, scheme: Scheme, results: Path) -> Paper:
    """What this notebook's student was asked. `results` is the folder that holds the keys."""
    stored = Keys(results, scheme.outline.name).releases()
    named = releases_in(notebook, [check.id for check in scheme.checks])
    if not named <= set(stored) or (not stored and has_place_to_sign(notebook)):
        raise CourseError(
            f"It was released for credit, but its key is not in {results.name}. Grade it with "
            "--out set to the folder that was given to --credit."
        )
    if not stored:
        return Paper(scheme)
    with _opening:
        key = _key_for(scheme.master, results.resolve(), min(named or stored))
    signed = signature_in(notebook)
    obstacle = PRACTICE if not named else MIXED if len(named) > 1 else "" if signed else UNSIGNED
    return _paper(notebook, scheme, key, signed, obstacle)


@cache
def _key_for(master: Master, results: Path, release: str) -> Key:
    key = Keys(results, master.name).read(release)
    if key.state == state_of(master):
        return key
    # A master's code changes the working folder and silences output, for all threads alike.
    with ProcessPoolExecutor(1) as process:
        return process.submit(mended, key, master.file.resolve()).result()


def _paper(notebook: NotebookNode, scheme: Scheme, key: Key, signed: str, obstacle: str) -> Paper:
    checks, questions, undecided = [], {}, {}
    for public, question in zip(scheme.checks, scheme.outline.questions, strict=True):
        task = public.id
        check, pool = key.checks.get(task, public), key.pools.get(task)
        heading = question.text.partition("\n")[0] + "\n\n" if question.text[:1] == "#" else ""
        if task not in key.checks:
            undecided[task] = LATER
        elif pool and obstacle:
            undecided[task] = obstacle
            if obstacle != PRACTICE:
                questions[task] = f"{heading}{question_shown(notebook, task) or NOT_SHOWN}"
        elif pool:
            own = pool[draw_for(signed, task, pool)]
            check = replace(own, number=public.number, points=public.points)
            questions[task] = f"{heading}{own.question}"
            if not own.expected:
                undecided[task] = IN_DOUBT
        checks.append(check)
    # A hidden test of a value is for its first numbers.
    hidden = {task: code for task, code in scheme.hidden_tests.items() if task not in key.pools}
    own_scheme = replace(
        scheme, checks=checks, hidden_tests=hidden, given=[*scheme.given, *key.given]
    )
    return Paper(own_scheme, signed, questions, undecided)
