"""`check`, as a learner uses it in an exercise."""

import builtins
import inspect
import textwrap
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from lecture_lib.course.checks import Check, read_checks
from lecture_lib.course.judging import Judgement, judge
from lecture_lib.course.observing import observe
from lecture_lib.course.signing import draw_for, plain_id

_switched_on = ContextVar("checks are switched on", default=True)


def _wrapped(text: str) -> str:
    """JupyterLab would break a long line in the middle of a word."""
    return "\n".join(textwrap.fill(line, 96) for line in text.splitlines())


class Feedback(AssertionError):
    """A check that did not pass. It is raised because that is what nbgrader counts as failing."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback."""
        return _wrapped(str(self)).splitlines()


class Markdown:
    """Text that a notebook shows with its formulas and links, and a terminal as it is."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def _show(*paragraphs: str) -> None:
    getattr(builtins, "display", print)(Markdown("\n\n".join(paragraphs)))


@contextmanager
def checks_switched_off() -> Iterator[None]:
    """For the build and the grader, which run a notebook's cells but do their own checking."""
    token = _switched_on.set(False)
    try:
        yield
    finally:
        _switched_on.reset(token)


class NotebookChecks:
    """The checks of one exercise."""

    def __init__(self, checks: list[Check], exercise: str = "") -> None:
        self._exercise = exercise
        self._tasks = [check.id for check in checks]
        self._families = {c.id: family for family in map(Check.family, checks) for c in family}
        self._hints_seen: Counter[str] = Counter()
        self._tries: Counter[str] = Counter()
        self._for_credit = any(check.for_credit for check in checks)
        self._student = ""

    def __call__(self, task: str) -> None:
        """Check the variable or function that has the task's name."""
        if not _switched_on.get():
            return
        check = self._find(task)
        if check.by_hand:
            print(f"○ {check.title}: no check can judge this one. A teacher marks it.")
            return
        notebook = inspect.currentframe().f_back.f_globals  # type: ignore[union-attr]
        if check.id not in notebook:
            raise Feedback(
                f"○ {check.title}: Python does not know `{check.id}` yet. If your answer is "
                "written above, run its cell. After a restart, choose Run → Run All Above "
                "Selected Cell."
            )
        judgement = judge(check, observe(notebook, **check.trial))
        if judgement.state in ("wrong", "unanswered"):
            raise Feedback("\n".join([judgement.message, *self._ways_on(check, judgement)]))
        print(_wrapped(judgement.message))
        if check.has_hidden_tests:
            print("If a teacher grades this, hidden tests on other inputs are still to come.")

    def _ways_on(self, check: Check, judgement: Judgement) -> Iterator[str]:
        if check.for_credit:
            return
        self._tries[check.id] += judgement.state == "wrong"
        again = self._tries[check.id] > 1
        if judgement.reveal:
            yield judgement.reveal if again else "Check again to see this case's right result."
        yield f'For a hint, run check.hint("{check.id}") in a new cell.'
        if again and check.worked:
            yield f'To give up and see it worked out, run check.solution("{check.id}").'

    def hint(self, task: str) -> None:
        """Show one more hint each time."""
        if not _switched_on.get():
            return
        check = self._find(task)
        if check.for_credit and not check.hints:
            print("This exercise is for credit, so it has no hints. The lesson is yours to use.")
            return
        self._hints_seen[check.id] += 1
        seen, hints = self._hints_seen[check.id], check.hints
        for number, hint in enumerate(hints[:seen], start=1):
            print(_wrapped(f"Hint {number} of {len(hints)}: {hint}"))
        more = seen < len(hints)
        print("Run this again for the next hint." if more else "There are no more hints.")

    def another(self, task: str) -> None:
        """Show the version after this one. Run again, it shows the same: an answer may follow."""
        if not _switched_on.get():
            return
        check = self._find(task)
        if check.for_credit:
            print("This exercise is for credit, so only the version that you were given counts.")
            return
        family = self._families[check.id]
        if len(family) == 1:
            why = "A function has to work for any numbers." if check.cases else ""
            print(f"{check.title} has no other version. {why}".strip())
            return
        later = family[[other.id for other in family].index(check.id) + 1 :]
        if not later:
            print(f"That was the last of the {len(family)} versions of task {check.number}.")
            return
        name = later[0].id
        _show(
            f"**Task {check.number}, version {name.rpartition('_v')[2]}.**",
            later[0].question,
            "Answer it in a new cell. A right answer to any version earns the task's points.",
            f'```python\n{name} = ...\ncheck("{name}")\n```',
            *[f'For one more after that, run `check.another("{name}")`.'] * (len(later) > 1),
        )

    def solution(self, task: str) -> None:
        """Give up on a question, and see it worked out."""
        if not _switched_on.get():
            return
        check = self._find(task)
        if check.for_credit:
            print("This exercise is for credit, so it has no worked solutions.")
            return
        if not check.worked:
            print(
                _wrapped(
                    f"The worked answer is in solutions/{self._exercise}.ipynb, unless a teacher "
                    "has left that folder out."
                )
            )
            return
        more = check.id != self._families[check.id][-1].id
        onward = [f'Now try one by yourself: `check.another("{check.id}")`.'] * more
        _show(f"**{check.title}.**", check.question, "**Worked out.**", check.worked, *onward)

    def sign(self, student_id: str | int) -> None:
        """In an exercise for credit, say who you are. Your numbers depend on it."""
        if not _switched_on.get():
            return
        if not self._for_credit:
            raise Feedback(
                "These checks are for practice, and need no signature. If the exercise is for "
                "credit, keep it beside the checks folder that came with it."
            )
        if not (student := plain_id(student_id)):
            raise Feedback("○ Write your student id between the quotes, and run this cell again.")
        changed, self._student = self._student not in ("", student), student
        print(f"Signed as {student}. Look at it once more, since your numbers depend on it.")
        if changed:
            print("That is another id than before, so run each question's cell again.")

    def question(self, task: str, release: str) -> None:
        """In an exercise for credit, show a task's question with your own numbers."""
        if not _switched_on.get():
            return
        questions = self._find(task).questions.get(release)
        if not questions:
            raise Feedback(
                f"checks/{self._exercise}.json did not come with this notebook, and lacks its "
                "questions. Get that file from your teacher again, and restart the kernel."
            )
        if not self._student:
            raise Feedback(
                "○ Your question shows here once you have signed. Write your student id in "
                'check.sign("") near the top, run that cell, and then run this one again.'
            )
        _show(questions[draw_for(self._student, task, questions)])

    def _find(self, task: str) -> Check:
        if not isinstance(task, str) or task not in self._families:
            names = ", ".join(f'"{name}"' for name in self._tasks)
            raise Feedback(f"Give the name of a task, in quotes: one of {names}.")
        return next(check for check in self._families[task] if check.id == task)


@cache  # so that running the first cell again after a chdir does no harm
def _checks_file(exercise: str) -> Path:
    for folder in ("checks", "../exercises/checks"):
        if (file := Path(folder, f"{exercise}.json")).is_file():
            return file.resolve()
    raise Feedback(
        f"Can't find checks/{exercise}.json. Keep this notebook in the exercises folder, "
        "beside the checks folder that came with it."
    )


def load_checks(exercise: str) -> NotebookChecks:
    """The `check` of an exercise, from the checks folder beside the notebook."""
    checks = read_checks(_checks_file(exercise)) if _switched_on.get() else []
    return NotebookChecks(checks, exercise)
