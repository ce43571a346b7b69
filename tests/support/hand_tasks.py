"""An exercise with an essay and a plot, as a master's text, and made-up answers to the essay."""

from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.results.outline import Question
from lecture_tools.teaching.results.records import Answer, Records
from tests.support.term import hand_in

WRITTEN = "02_words"
WRITTEN_MASTER = """# %% [markdown]
# # Exercise 2. In your own words

# %%
from lecture_lib.course import load_checks

check = load_checks("02_words")

# %% [markdown]
# ## Task 1. Why recall? (3 points)
#
# Say why a screening test is judged by its **recall**.

# %% [markdown]
# <!-- Task: why_recall -->
# ### BEGIN SOLUTION
# A missed tumour costs far more than a second test.
# ### END SOLUTION

# %%
check("why_recall")

# %%
# Definition: why_recall
from lecture_lib.course.hand_tasks import HandTask

task = HandTask(
    points=3,
    rubric={"Names the costly error": 2, "Compares the two costs": 1, "Confuses FP and FN": -1},
)

# %% [markdown]
# ## Task 2. A curve (2 points)
#
# Plot the squares of 0 to 3.

# %%
# Task: squares_plot
from matplotlib.figure import Figure

### BEGIN SOLUTION
Figure().subplots().plot([0, 1, 4, 9])
### END SOLUTION

# %%
check("squares_plot")

# %%
# Definition: squares_plot
task = HandTask(points=2, rubric={"No labels": -0.5, "Wrong curve": -2}, worked="It bends upward.")
"""


def write_master(root, text=WRITTEN_MASTER):
    file = root / "solutions" / f"{WRITTEN}.py"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return file


def hand_in_essay(results, sender, text="A miss is worse.", fingerprint="a1", **fields):
    """Store an answer to why_recall, as if it had been graded."""
    rubric = {"Names the costly error": 2, "Compares the two costs": 1, "Confuses FP and FN": -1}
    question = Question("why_recall", 1, 3, "Why recall?", by_hand=True, rubric=rubric)
    answers = {question.id: Answer(Judgement("to be marked", ""), text, fingerprint=fingerprint)}
    record = hand_in(results, sender, WRITTEN, [question], answers, **fields)
    work = {question.id: [{"cell_type": "markdown", "source": text}]}
    Records(results / "records").store(record, work)
