"""Made-up classes for the search for copying: honest answers, and the ways to disguise a copy.

A language model wrote the answers of honest_answers/, from the questions and in varied styles.
"""

import ast
import re
from functools import cache
from pathlib import Path

from lecture_lib.course.judging import Judgement
from lecture_tools.master import Master
from lecture_tools.material import material_root
from lecture_tools.teaching.grading.scheme import scheme_of
from lecture_tools.teaching.results.outline import Question
from lecture_tools.teaching.results.people import Person
from lecture_tools.teaching.results.records import Answer
from lecture_tools.teaching.similarity.findings import Work

TUNED_ON = ("09_bootstrap", "11_precision_and_recall")
SIMULATED = ("02_entropy_and_gain", "11_precision_and_recall")
HELD_OUT = ("12_roc_and_auc", "18_mcnemar")
ESSAY = Question(
    "verdict",
    1,
    2,
    text="1% of a bank's payments are fraud, and its model is 99% accurate. Are you impressed?",
    blank="<!-- Task: verdict -->\n*Your answer.*",
    by_hand=True,
)


@cache
def outline_of(exercise):
    return scheme_of(Master(material_root() / "solutions" / f"{exercise}.py")).outline


def _parts(name):
    file = Path(__file__).with_name("honest_answers") / f"{name}.txt"
    return file.read_text("utf-8").split("----\n")


def _functions(text):
    return {f[1]: f[0].strip() for f in re.finditer(r"(?ms)^def (\w+).*?(?=^def |\Z)", text)}


def honest_answers(exercise):
    """For each writer, the text of each task that asks for a function."""
    return [_functions(part) for part in _parts(exercise)]


def honest_essays():
    """On `ESSAY`."""
    return [{ESSAY.id: part.strip()} for part in _parts("essays")]


def simulated_answers(exercise, size, rng):
    """Students who all go the usual way. At each «a|b|c», they choose with odds of 1, 1/2, 1/3."""

    def pick(choice):
        options = choice[1].split("|")
        return rng.choices(options, [1 / n for n in range(1, len(options) + 1)])[0]

    def chosen(text):
        while "«" in text:
            text = re.sub("«([^«»]*)»", pick, text)
        return text

    def student():
        own = dict(line.split() for line in chosen(names).splitlines())
        return _functions(re.sub(r"\b[A-Z]+\b", lambda m: own.get(m[0], m[0]), chosen(code)))

    code, names = _parts(f"choices_{exercise}")
    return [student() for _ in range(size)]


def passed(texts):
    return {task: Answer(Judgement("passed", ""), text) for task, text in texts.items()}


def work_of(name, texts):
    return Work(passed(texts), people=[Person(name, name)])


def renamed(text, rng):
    """With other names for its variables, laid out anew, and without comments or docstrings."""
    tree = ast.parse(re.sub(r'(?m)^ *""".*"""\n', "", text))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    own = sorted({name.id for name in names if isinstance(name.ctx, ast.Store)})
    new = {name: f"v{rng.randrange(10**6)}" for name in own}
    for name in names:
        name.id = new.get(name.id, name.id)
    return ast.unparse(tree)


def reworked(text, rng):
    """Renamed, with a line added, a comparison turned round and the result put in a variable."""
    tree = ast.parse(renamed(text, rng))
    function = next(node for node in tree.body if isinstance(node, ast.FunctionDef))
    if comparisons := [node for node in ast.walk(tree) if isinstance(node, ast.Compare)]:
        node = rng.choice(comparisons)
        turned = {ast.Gt: ast.Lt, ast.Lt: ast.Gt, ast.GtE: ast.LtE, ast.LtE: ast.GtE}
        if (kind := type(node.ops[0])) not in (ast.In, ast.NotIn):
            node.left, node.comparators[0] = node.comparators[0], node.left
            node.ops[0] = turned.get(kind, kind)()
    body = function.body
    if isinstance(body[-1], ast.Return):
        body[-1:] = ast.parse(f"result = {ast.unparse(body[-1].value)}\nreturn result").body
    added = rng.choice(["print('here')", "count = 0", "import numpy as np", "done = False"])
    body.insert(rng.randrange(len(body)), ast.parse(added).body[0])
    return ast.unparse(tree)


DISGUISES = {"as it is": lambda text, rng: text, "renamed": renamed, "reworked": reworked}


def copy_of(texts, disguise, rng):
    return {task: DISGUISES[disguise](text, rng) for task, text in texts.items()}
