"""An exercise with variants, and a student who reads their questions and answers them."""

import io
import re
from contextlib import redirect_stdout
from copy import deepcopy

from lecture_lib.course.checks import read_checks
from lecture_lib.course.in_notebook import NotebookChecks
from lecture_tools.master import Master, role_of
from lecture_tools.teaching.credit import handout

NAME = "03_fields"
MASTER = """# %% [markdown]
# # Exercise 3. Fields

# %%
from lecture_lib.course import load_checks

check = load_checks("03_fields")

# %% [markdown]
# ## Task 1. A field (2 points)
#
# The next cell defines `fence`.
#
# A field is 3 by 7, as `fence(3, 7)` shows.
# What is its area?

# %%
def fence(wide, long):
    return "#" * wide, "#" * long


fence(3, 7)

# %%
# Task: area
### BEGIN SOLUTION
area = 3 * 7
### END SOLUTION

# %%
check("area")
### BEGIN HIDDEN TESTS
assert area < 25
### END HIDDEN TESTS

# %%
# Definition: area
from lecture_lib.course.reviews import choice
from lecture_lib.course.tasks import ChoiceTask, FunctionTask, Mistake, ValueTask, with_variants


def field(wide, long):
    return ValueTask(
        points=2,
        question=f"A field is {wide} by {long}, as `fence({wide}, {long})` shows. "
        "What is its area?",
        answer=wide * long,
        worked=f"SECRET: {wide * long}",
        afterwards="SECRET praise",
        hints=["SECRET hint"],
        mistakes=[Mistake("adds", wide + long, "SECRET sum.", share=0.25)],
    )


def draw(rng):
    return {"wide": int(rng.integers(11, 30)), "long": int(rng.integers(31, 60))}


task = with_variants(field, {"wide": 3, "long": 7}, draw)

# %% [markdown]
# ## Task 2. A sound (1 point)
#
# Which animal says moo?
#
# - **(a)** cat
# - **(b)** cow
# - **(c)** dog
# - **(d)** owl

# %%
# Task: animal
### BEGIN SOLUTION
animal = "b"
### END SOLUTION

# %%
check("animal")

# %%
# Definition: animal
animals = ["cat", "cow", "dog", "owl"]
why = {letter: f"SECRET {name}." for letter, name in zip("abcd", animals)}
versions = [
    {"gaps": {"sound": sound}, "answer": letter, "worked": "SECRET", "why": why, "source": (1, "A")}
    for sound, letter in [("moo", "b"), ("woof", "c")]
]
task = choice("Which animal says {sound}?", animals, versions)

# %% [markdown]
# ## Task 3. Half (4 points)

# %%
# Task: halve
def halve(n):
    ### BEGIN SOLUTION
    return n // 2
    ### END SOLUTION

# %%
check("halve")

# %%
# Definition: halve
task = FunctionTask(
    points=4,
    cases=[{"n": 4}, {"n": 0}],
    random_case=lambda rng: {"n": rng.integers(10**6)},
    mistakes=[Mistake("doubles", lambda n: 2 * n, "SECRET double.")],
)

# %% [markdown]
# ## Task 4. Yes or no (8 points)

# %%
# Task: letter
### BEGIN SOLUTION
letter = "b"
### END SOLUTION

# %%
check("letter")

# %%
# Definition: letter
task = ChoiceTask(points=8, options={"a": "SECRET no.", "b": "SECRET yes."})
"""
SAME_FOR_ALL = {"halve": "def halve(n):\n    return n >> 1", "letter": "letter = 'b'"}


def write_master(root, *edits):
    """With these edits: the old text, the new, the next old, and so on."""
    text = MASTER
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    file = root / "solutions" / f"{NAME}.py"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return Master(file)


def fix_seed(results):
    (results / "records" / "keys").mkdir(parents=True, exist_ok=True)
    (results / "records" / "keys" / "seed").write_text("the same in every test")
    return results


def printed(action, *arguments):
    with redirect_stdout(output := io.StringIO()):
        action(*arguments)
    return output.getvalue().strip()


def filled_in(notebook, signing="", **answers):
    """A copy with these answers, and with `signing` as the code of the cell for the id."""
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        role, task = role_of(cell)
        if role == "answer" and task in answers:
            cell.source = f"# Task: {task}\n{answers[task]}"
        elif signing and cell.source == 'check.sign("")':
            cell.source = signing
    return notebook


class Handout:
    """What a class gets."""

    def __init__(self, master, results):
        with redirect_stdout(said := io.StringIO()):
            self.notebook, self.text = handout(master, results)
        self.said, self.release = said.getvalue(), self.notebook.metadata.lecture.release
        (file := results.with_name("checks.json")).write_text(self.text, "utf-8")
        self.checks = read_checks(file)

    def check(self):
        return NotebookChecks(self.checks, NAME)

    def question(self, student, task, release=""):
        printed((check := self.check()).sign, student)
        return printed(check.question, task, release or self.release)

    def sides(self, student):
        return [int(side) for side in re.findall(r"\d+", self.question(student, "area"))[:2]]

    def right_answers(self, student):
        """Worked out from what the student sees."""
        (wide, long), asked = self.sides(student), self.question(student, "animal")
        letter = re.search(rf"\((\w)\)\*\* {'cow' if 'moo' in asked else 'dog'}", asked)[1]
        return SAME_FOR_ALL | {"area": f"area = {wide * long}", "animal": f"animal = '{letter}'"}

    def answered_by(self, student, **others):
        signing = f"check.sign({student!r})"
        return filled_in(self.notebook, signing, **self.right_answers(student) | others)
