# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: -all
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Exercise 00. How checking works
#
# *3 minutes · goes with [lesson 00](../notebooks/00_start_here.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("00_start_here")

# %% [markdown]
# ## Task 1. A number (1 point)
#
# A test finds 45 of 60 cancers. What share of them does it **miss**, as a number from 0 to 1?
#
# First get it wrong on purpose: replace the dots with `45 / 60`, run the cell, and run the check.
# Then put it right.

# %%
# Task: share_missed
### BEGIN SOLUTION
share_missed = (60 - 45) / 60
### END SOLUTION

# %%
check("share_missed")

# %%
# Definition: share_missed
from lecture_lib.course.tasks import (
    ChoiceTask,
    FunctionTask,
    Mistake,
    Pitfall,
    ValueTask,
    altered,
    with_variants,
)


def missed_cancers(found, cancers):
    missed = cancers - found
    return ValueTask(
        points=1,
        question=f"A test finds {found} of {cancers} cancers. What share of them does it **miss**, "
        "as a number from 0 to 1?",
        answer=missed / cancers,
        worked=f"It misses {cancers} − {found} = {missed} of them. As a share of all, that is "
        f"{missed}/{cancers} = {missed / cancers:g}.",
        mistakes=[
            Mistake(
                "gives the share found",
                found / cancers,
                "That is the share that it finds. And the rest?",
            ),
            Mistake(
                "gives a count",
                missed,
                f"That is how many it misses. What share of all {cancers} is that?",
            ),
            Mistake(
                "divides by those found",
                missed / found,
                "That divides by the cancers found, not by all.",
            ),
            Mistake(
                "subtracts the wrong way",
                -missed / cancers,
                "A share is never negative. What is taken from what?",
            ),
        ],
        hints=["How many cancers does it miss?", "Divide that by the number of cancers."],
    )


def draw_cancers(rng):
    cancers = int(rng.choice([20, 40, 60, 80, 200]))
    return {"found": cancers * int(rng.integers(11, 18)) // 20, "cancers": cancers}


task = with_variants(missed_cancers, {"found": 45, "cancers": 60}, draw_cancers)

# %% [markdown]
# A question like this one comes in several versions. Whenever you want one with new numbers, add a
# cell with the **+** button, and run `check.another("share_missed")` in it. A right answer to any
# version earns the point. To give up on a version and see it worked out, run
# `check.solution("share_missed")`, with that version's name in the quotes.

# %% [markdown]
# ## Task 2. A function (1 point)
#
# `scores` is a NumPy array. Return how many of them raise the alarm, by being **at least** the
# threshold. The check tries your function on several inputs. If you are stuck, run
# `check.hint("count_alarms")` in a new cell.


# %%
# Task: count_alarms
def count_alarms(scores, threshold):
    ### BEGIN SOLUTION
    return np.sum(scores >= threshold)
    ### END SOLUTION


# %%
check("count_alarms")
### BEGIN HIDDEN TESTS
assert count_alarms(np.array([0.33, 0.34, 0.35, 0.36]), 0.34) == 3
### END HIDDEN TESTS

# %%
# Definition: count_alarms
task = FunctionTask(
    points=1,
    cases=[
        {"scores": np.array([0.9, 0.7, 0.2]), "threshold": 0.5},
        {"scores": np.array([0.5, 0.2]), "threshold": 0.5},
        {"scores": np.array([0.1]), "threshold": 0.5},
        {"scores": np.array([0.2, 0.42, 0.48, 0.48]), "threshold": 0.45},
    ],
    random_case=lambda rng: {
        "scores": rng.integers(11, size=rng.integers(4, 8)) / 10,
        "threshold": rng.integers(2, 9) / 10,
    },
    mistakes=[
        Mistake(
            "leaves out scores at the threshold",
            lambda s, t: np.sum(s > t),
            "A score that equals the threshold raises the alarm too.",
        ),
        Mistake("counts the rest", lambda s, t: np.sum(s < t), "Those are below the threshold."),
        Mistake("gives a share", lambda s, t: np.mean(s >= t), "That is a share, not a count."),
        Mistake("does not count", lambda s, t: s >= t, "Those are the alarms. Now count them."),
        Mistake(
            "counts those at most the threshold",
            altered(count_alarms, ">=", "<="),
            "Those are at most the threshold. Which way should the comparison point?",
        ),
        Mistake(
            "counts only equal scores",
            altered(count_alarms, ">=", "=="),
            "Those equal the threshold. A higher score raises the alarm too.",
        ),
        Mistake(
            "adds the scores up",
            altered(count_alarms, "scores >= threshold", "scores[scores >= threshold]"),
            "That adds up the scores that raise the alarm. Each should count as 1.",
        ),
        Mistake(
            "fixes the threshold",
            altered(count_alarms, ">= threshold", ">= 0.5"),
            "That always compares with 0.5. Use the threshold that is passed in.",
        ),
        Mistake(
            "counts every score",
            altered(count_alarms, "np.sum", "len"),
            "That is the number of all scores. The length of an array of True and False counts "
            "both.",
        ),
        Mistake(
            "says whether there is an alarm",
            altered(count_alarms, "np.sum", "np.any"),
            "That says only whether there is an alarm. Count them all: a `return` inside a loop "
            "ends it.",
        ),
        Mistake(
            "looks at the first score only",
            lambda s, t: int(s[0] >= t),
            "Only the first score counts in that. A `return` inside a loop ends it.",
        ),
        Mistake(
            "looks at the last score only",
            lambda s, t: int(s[-1] >= t),
            "Only the last score counts in that. Does your count start again for each score?",
        ),
        Mistake(
            "skips the first score",
            altered(count_alarms, "scores >=", "scores[1:] >="),
            "That skips the first score. Positions start at 0.",
        ),
        Mistake(
            "skips the last score",
            altered(count_alarms, "scores >=", "scores[:-1] >="),
            "That skips the last score. `range(n)` already stops before n.",
        ),
        Mistake(
            "counts equal scores once",
            altered(count_alarms, "scores >=", "np.unique(scores) >="),
            "Two rows with the same score are two alarms.",
        ),
        Mistake(
            "returns the scores",
            lambda s, t: s[s >= t],
            "Those are the scores that raise the alarm. Now count them.",
        ),
        Mistake(
            "returns the positions",
            lambda s, t: np.flatnonzero(s >= t),
            "Those are the alarms' positions. Now count them.",
        ),
        Mistake(
            "always counts one",
            lambda s, t: 1,
            "That is 1 for every input. If you used `np.where`, it gives a tuple with one array "
            "inside.",
        ),
        Mistake(
            "gives a share of those above",
            lambda s, t: np.mean(s > t),
            "That is a share, not a count. And a score that equals the threshold raises the alarm "
            "too.",
        ),
        Mistake(
            "stops at the first low score",
            altered(count_alarms, "scores >= threshold", "np.cumprod(scores >= threshold)"),
            "That stops counting at the first low score. The scores need not be in order.",
        ),
        Mistake(
            "gives the first alarm's position",
            altered(count_alarms, "np.sum", "np.argmax"),
            "That is the position of the first alarm. Count all of them.",
        ),
        Mistake(
            "starts again after a low score",
            altered(count_alarms, "scores >= threshold", "np.cumprod(scores[::-1] >= threshold)"),
            "That count goes back to 0 at each low score. A low score should leave it as it is.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a score at the threshold",
            lambda s, t: t in s,
            "a score equals the threshold",
            "Such a score raises one alarm.",
        ),
        Pitfall(
            "mishandles no alarm",
            lambda s, t: s.max() < t,
            "no score reaches the threshold",
            "No alarms is a count too.",
        ),
    ],
    also_right=[lambda s, t: len([score for score in s if score >= t])],
    hints=[
        "Comparing an array with a number gives an array of True and False.",
        "`np.sum` counts each True as 1.",
    ],
)

# %% [markdown]
# ## Task 3. A choice (1 point)
#
# You lower the threshold. What can **not** happen? Answer with a letter in quotes, such as `"a"`.
#
# - **(a)** There are more false alarms.
# - **(b)** More cancers are missed.
# - **(c)** Nothing changes.

# %%
# Task: never_when_lowered
### BEGIN SOLUTION
never_when_lowered = "b"
### END SOLUTION

# %%
check("never_when_lowered")

# %%
# Definition: never_when_lowered
task = ChoiceTask(
    points=1,
    options={
        "a": "That can happen: benign tumours with lower scores now raise the alarm.",
        "b": "Every tumour that raised the alarm before still does.",
        "c": "That can happen, if no score lies between the old threshold and the new one.",
    },
    hints=["Go back to the lesson's slider, and watch the middle panel."],
)

# %% [markdown]
# That is all there is to it. Save, and go back to [lesson 00](../notebooks/00_start_here.ipynb).
