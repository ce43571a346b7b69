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
# # Review 3. Lessons 11 to 15
#
# *20 minutes · read up to [lesson 15](../notebooks/15_cost_curves.ipynb) first*
#
# At work, a problem does not say which lesson it comes from, and nor do these eight. Two of them
# reach back to earlier lessons. Try each from memory. Where you are asked what is wrong, the
# answer may be that nothing is.
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. Answer a choice with a letter in quotes, such as `"a"`. For another version of a
# question, run `check.another("roof_insurer")` in a new cell, with that task's name. Read it
# closely: a small change can change the answer.

# %%
import numpy as np  # noqa: F401

from lecture_lib.course import load_checks

check = load_checks("15b_review_3")

# %% [markdown]
# ## Task 1. The insurer (1 point)
#
# An insurer has two models that score each roof, from 0 to 1, for whether it will leak this year.
# It will multiply each score by the price of a repair to set that roof's premium, and wants the
# model whose scores suit this better. Which measure, on test rows, speaks most directly to that?
#
# - **(a)** The recall of the alarms
# - **(b)** The area under the ROC curve
# - **(c)** The Brier score of the scores
# - **(d)** The precision of the alarms

# %%
# Task: roof_insurer
### BEGIN SOLUTION
roof_insurer = "c"
### END SOLUTION

# %%
check("roof_insurer")

# %%
# Definition: roof_insurer
from lecture_lib.course.reviews import choice, pointing_to
from lecture_lib.course.tasks import Mistake, ValueTask, with_variants

task = choice(
    story="""
An insurer has two models that score each roof, from 0 to 1, for whether it will leak this year.
{use} Which measure, on test rows, speaks most directly to that?
""",
    options=[
        "The recall of the alarms",
        "The area under the ROC curve",
        "The Brier score of the scores",
        "The precision of the alarms",
    ],
    versions=[
        {
            "gaps": {
                "use": "It will multiply each score by the price of a repair to set that roof's "
                "premium, and wants the model whose scores suit this better.",
            },
            "answer": "c",
            "worked": "The scores are used as probabilities, so their sizes matter, and not only "
            "their order or their side of a threshold. Of these four, only the Brier score sees "
            "that.",
            "why": {
                "a": "Recall is perfect for a model that scores every roof 1, and would charge "
                "everyone for a full repair.",
                "b": "Halve every score and the area stays the same, while every premium is "
                "halved.",
                "c": "It charges for each gap between a probability and what happened.",
                "d": "No threshold is in use. Precision would treat scores of 0.6 and 0.99 alike, "
                "and the premiums don't.",
            },
            "source": (13, "One number for a probability"),
        },
        {
            "gaps": {
                "use": "A surveyor visits every roof that scores 0.5 or more, and wants to know "
                "how many of her visits, out of a hundred, will be worth the trip.",
            },
            "answer": "d",
            "worked": "The question is about the flagged roofs, and what share of them are "
            "positive: TP / (TP + FP).",
            "why": {
                "a": "Recall is a share of the leaking roofs, so a wasted visit does not enter it.",
                "b": "The area covers every threshold at once, and does not change when leaks are "
                "rare. Wasted visits do.",
                "c": "That averages over all roofs, and most of those may never get a visit.",
                "d": "Precision is the share of the flagged roofs that really leak.",
            },
            "source": (11, "Two questions, two shares"),
        },
        {
            "gaps": {
                "use": "Every roof will get a visit, in order of score, and it wants leaking "
                "roofs to come before sound ones as often as possible.",
            },
            "answer": "b",
            "worked": "No threshold is fixed, and the sizes of the scores are not used. What "
            "counts is whether a leaking roof outscores a sound one, and AUC is the chance of "
            "that.",
            "why": {
                "a": "Recall needs a threshold, and here there is none: every roof gets its visit.",
                "b": "It is the chance that a leaking roof comes before a sound one in the queue.",
                "c": "Halving every score changes the Brier score, and leaves the queue exactly "
                "as it was.",
                "d": "Precision belongs to one threshold, and ignores the order on either side of "
                "it.",
            },
            "source": (12, "The area is a chance"),
        },
        {
            "gaps": {
                "use": "It warns the owner of every roof that scores 0.5 or more, and wants to "
                "know how many leaks, out of a hundred, will have had a warning.",
            },
            "answer": "a",
            "worked": "The question is about the leaking roofs, and what share of them are "
            "flagged: TP / (TP + FN).",
            "why": {
                "a": "Recall is the share of the leaking roofs that were flagged.",
                "b": "A model can rank perfectly and still score every roof below 0.5, so that "
                "nobody is warned.",
                "c": "That mixes leaking and sound roofs in one mean, and takes no notice of the "
                "threshold.",
                "d": "Precision looks only at those who were warned, so a leak with no warning "
                "does not enter it.",
            },
            "source": (11, "Two questions, two shares"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [13. Calibration](../notebooks/13_calibration.ipynb), under "One number for a
# probability". Other versions draw on lessons
# [11. Precision and recall](../notebooks/11_precision_and_recall.ipynb) and
# [12. ROC and AUC](../notebooks/12_roc_and_auc.ipynb).
#
# </details>

# %% [markdown]
# ## Task 2. The seed merchant (1 point)
#
# A seed merchant's file lists 150 batches that sprouted, and then 150 that did not. The batches
# are unrelated. `accuracy` is reported as what to expect on new ones. What is wrong, if anything?
#
# ```python
# scores = []
# for seed in range(100):
#     X_train, X_test, y_train, y_test = train_test_split(
#         X, y, test_size=1 / 3, stratify=y, random_state=seed
#     )
#     scores.append(model.fit(X_train, y_train).score(X_test, y_test))
# accuracy = np.max(scores)
# ```
#
# - **(a)** Within a split, some of the rows are in both of the parts.
# - **(b)** The figure owes a good deal to one lucky choice of test rows.
# - **(c)** The two parts of a split hold very different mixes of classes.
# - **(d)** Nothing is wrong: the figure is a fair one to report.

# %%
# Task: seed_merchant
### BEGIN SOLUTION
seed_merchant = "b"
### END SOLUTION

# %%
check("seed_merchant")

# %%
# Definition: seed_merchant
task = choice(
    story="""
A seed merchant's file lists 150 batches that sprouted, and then 150 that did not. The batches are
unrelated. `accuracy` is reported as what to expect on new ones. What is wrong, if anything?

```python
scores = []
for seed in range(100):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=1 / 3, {how}
    )
    scores.append(model.fit(X_train, y_train).score(X_test, y_test))
accuracy = np.{summary}(scores)
```
""",
    options=[
        "Within a split, some of the rows are in both of the parts.",
        "The figure owes a good deal to one lucky choice of test rows.",
        "The two parts of a split hold very different mixes of classes.",
        "Nothing is wrong: the figure is a fair one to report.",
    ],
    versions=[
        {
            "gaps": {"how": "stratify=y, random_state=seed", "summary": "max"},
            "answer": "b",
            "worked": "The splits are sound, but `np.max` keeps the luckiest of a hundred. The "
            "mean is the figure to report.",
            "why": {
                "a": "`train_test_split` sends each row to one part or the other, and never to "
                "both.",
                "b": "The best of a hundred splits measures luck. The mean would hardly depend on "
                "it.",
                "c": "`stratify=y` gives both parts the same shares of the classes, however the "
                "file is sorted.",
                "d": "The more seeds this loop tried, the better the same learner would tend to "
                "look.",
            },
            "source": (7, "Where it misleads"),
        },
        {
            "gaps": {"how": "shuffle=False", "summary": "mean"},
            "answer": "c",
            "worked": "Without shuffling, every split is the same: the last 100 rows are the test "
            "set, and none of them sprouted. The model trains on 150 that did and 50 that did not.",
            "why": {
                "a": "The first 200 rows train and the last 100 test, with none in common.",
                "b": "Nothing is picked for its score, and nothing is left to luck: all hundred "
                "splits are the same.",
                "c": "The file is sorted, so no test row sprouted, while three quarters of the "
                "training rows did.",
                "d": 'A model that always says "did not sprout" would score 1 here, and about a '
                "half on new batches.",
            },
            "source": (7, "Mine or rock?"),
        },
        {
            "gaps": {"how": "stratify=y, random_state=seed", "summary": "mean"},
            "answer": "d",
            "worked": "Each split is random, stratified and disjoint, and the mean of a hundred "
            "averages away the luck of any one.",
            "why": {
                "a": "A row may train in one split and be tested in the next, but each fit starts "
                "afresh, and never sees its own test rows.",
                "b": "Every split counts alike in the mean, the unlucky ones as much as the lucky.",
                "c": "The rows are shuffled and stratified, so both parts are half and half.",
                "d": "This is a repeated, stratified hold-out, reported by its mean.",
            },
            "source": (7, "Ask a hundred times"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [07. Hold-out](../notebooks/07_hold_out.ipynb), under "Where it misleads".
#
# </details>

# %% [markdown]
# ## Task 3. The railway (1 point)
#
# A railway tried a detector on 100 worn wheels and 100 good ones. It flagged 90 of the worn and 5
# of the good. In service, 20 wheels in 1,000 are worn. A fitter is called out to a flagged wheel.
# What is the chance that it is worn? Give at least two decimals.

# %%
# Task: railway_wheels
### BEGIN SOLUTION
railway_wheels = 0.9 * 20 / (0.9 * 20 + 0.05 * 980)
### END SOLUTION

# %%
check("railway_wheels")


# %%
# Definition: railway_wheels
def wheels(found, flagged, worn):
    true, false = worn * found / 100, (1000 - worn) * flagged / 100
    share = true / (true + false)
    return ValueTask(
        points=1,
        question="A railway tried a detector on 100 worn wheels and 100 good ones. It flagged "
        f"{found} of the worn and {flagged} of the good. In service, {worn} wheels in 1,000 are "
        "worn. A fitter is called out to a flagged wheel. What is the chance that it is worn? Give "
        "at least two decimals.",
        answer=share,
        worked=f"This is the precision in service. Of 1,000 wheels, {worn} × {found / 100:g} = "
        f"{true:g} are worn and flagged, and {1000 - worn} × {flagged / 100:g} = {false:g} are "
        f"good and flagged. So it is {true:g} / {true + false:g} = {share:.3f}.",
        mistakes=[
            Mistake(
                "keeps the trial's mix",
                found / (found + flagged),
                "That holds in the trial, where half of the wheels were worn.",
            ),
            Mistake(
                "gives recall", found / 100, "That is the chance that a worn wheel gets flagged."
            ),
            Mistake("gives the rest", 1 - share, "That is the chance that the call is wasted."),
            Mistake("gives odds", true / false, "Divide by all the alarms, true and false."),
            Mistake("ignores the alarm", worn / 1000, "That is the chance before any alarm."),
        ],
        also_right=[round(share, 2)],
        **pointing_to(11, "Where it misleads"),
    )


def draw_wheels(rng):
    found, flagged = 5 * int(rng.integers(14, 20)), int(rng.integers(2, 11))
    return {"found": found, "flagged": flagged, "worn": 10 * int(rng.integers(1, 6))}


task = with_variants(wheels, {"found": 90, "flagged": 5, "worn": 20}, draw_wheels)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [11. Precision and recall](../notebooks/11_precision_and_recall.ipynb), under "Where it
# misleads".
#
# </details>

# %% [markdown]
# ## Task 4. The hotel (1 point)
#
# A hotel wants to know how well a logistic regression ranks its bookings. Those that will be
# cancelled should come first, and `y` is `True` for them. The model was fitted on other rows, and
# `roc_auc_score` is scikit-learn's AUC. What is wrong, if anything?
#
# ```python
# scores = model.decision_function(X_test)
# print(roc_auc_score(y_test, scores))
# ```
#
# - **(a)** Most of the order among the bookings has been thrown away.
# - **(b)** The bookings are ranked in exactly the opposite order.
# - **(c)** The measure needs calibrated probabilities, and has none.
# - **(d)** Nothing is wrong: this measures what the hotel asked for.

# %%
# Task: hotel_bookings
### BEGIN SOLUTION
hotel_bookings = "d"
### END SOLUTION

# %%
check("hotel_bookings")

# %%
# Definition: hotel_bookings
task = choice(
    story="""
A hotel wants to know how well a logistic regression ranks its bookings. Those that will be
cancelled should come first, and `y` is `True` for them. The model was fitted on other rows, and
`roc_auc_score` is scikit-learn's AUC. What is wrong, if anything?

```python
scores = model.{call}
print(roc_auc_score(y_test, scores))
```
""",
    options=[
        "Most of the order among the bookings has been thrown away.",
        "The bookings are ranked in exactly the opposite order.",
        "The measure needs calibrated probabilities, and has none.",
        "Nothing is wrong: this measures what the hotel asked for.",
    ],
    versions=[
        {
            "gaps": {"call": "decision_function(X_test)"},
            "answer": "d",
            "worked": "`decision_function` gives the log-odds z. The probability rises with z, so "
            "both put the bookings in the same order, and the order is all that AUC sees.",
            "why": {
                "a": "`decision_function` gives each booking its own z, before any threshold is "
                "applied.",
                "b": "A larger z means a higher chance of `True`, which is a cancellation.",
                "c": "AUC only asks which of two scores is the higher. They need not even lie "
                "between 0 and 1.",
                "d": "The log-odds rank the bookings just as the probabilities do, so the AUC is "
                "the same.",
            },
            "source": (12, "The area is a chance"),
        },
        {
            "gaps": {"call": "predict(X_test)"},
            "answer": "a",
            "worked": "`predict` gives only `True` or `False`. Bookings on the same side of 0.5 "
            "all tie, and the ROC curve has just one point between its ends.",
            "why": {
                "a": "`predict` has already cut the scores at 0.5, so all the bookings on one "
                "side tie.",
                "b": "`True` counts as 1 and `False` as 0, so the flagged bookings do come first.",
                "c": "AUC is the same for any scores in the same order, whether they are "
                "calibrated or not.",
                "d": "A model that ranks the bookings perfectly could get 0.5 from this code.",
            },
            "source": (12, "Back to the lab"),
        },
        {
            "gaps": {"call": "predict_proba(X_test)[:, 0]"},
            "answer": "b",
            "worked": "The columns are in sorted order, `False` and then `True`. Column 0 is the "
            "chance of no cancellation, so the code prints 1 minus the AUC.",
            "why": {
                "a": "Each booking has its own probability here, and no threshold has been "
                "applied.",
                "b": "Column 0 belongs to `False`, so the safest bookings come first.",
                "c": "Calibration plays no part in AUC, which counts the pairs that are in the "
                "right order.",
                "d": "A model that ranks the bookings perfectly would not get 1 from this code.",
            },
            "source": (12, "The area is a chance"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [12. ROC and AUC](../notebooks/12_roc_and_auc.ipynb), under "The area is a chance".
#
# </details>

# %% [markdown]
# ## Task 5. The fish market (1 point)
#
# Of 1,000 test crates at a fish market, 100 are spoiled. A model, whose threshold can't be
# changed, misses 30 of those and flags 150 good crates. Holding back a good crate costs €10, and
# selling a spoiled one costs €500. Right decisions cost nothing. Which policy is the cheapest on
# these crates?
#
# - **(a)** Hold back the crates that the model flags.
# - **(b)** Hold back half of the crates, at random.
# - **(c)** Sell every crate, without asking the model.
# - **(d)** Hold back every crate, without the model.

# %%
# Task: fish_market
### BEGIN SOLUTION
fish_market = "d"
### END SOLUTION

# %%
check("fish_market")

# %%
# Definition: fish_market
task = choice(
    story="""
Of 1,000 test crates at a fish market, 100 are spoiled. A model, whose threshold can't be changed,
misses 30 of those and flags 150 good crates. Holding back a good crate costs €10, and selling a
spoiled one costs €{miss}. Right decisions cost nothing. Which policy is the cheapest on these
crates?
""",
    options=[
        "Hold back the crates that the model flags.",
        "Hold back half of the crates, at random.",
        "Sell every crate, without asking the model.",
        "Hold back every crate, without the model.",
    ],
    versions=[
        {
            "gaps": {"miss": "500"},
            "answer": "d",
            "worked": "The model costs 30 × 500 + 150 × 10 = €16,500. Holding back all costs 900 "
            "× 10 = €9,000, and selling all 100 × 500 = €50,000. A random half costs the mean of "
            "those two.",
            "why": {
                "a": "Its 30 misses alone cost €15,000, and its false alarms bring that to "
                "€16,500. That can be beaten.",
                "b": "That sells 50 spoiled crates and holds back 450 good ones, on average, for "
                "€29,500.",
                "c": "That is right on 90% of the crates, but its 100 misses cost €50,000.",
                "d": "That costs €9,000, against the model's €16,500. The baseline is the "
                "cheapest constant prediction.",
            },
            "source": (14, "Put a price on each mistake"),
        },
        {
            "gaps": {"miss": "100"},
            "answer": "a",
            "worked": "The model costs 30 × 100 + 150 × 10 = €4,500. Holding back all costs 900 × "
            "10 = €9,000, and selling all 100 × 100 = €10,000. A random half costs the mean of "
            "those two.",
            "why": {
                "a": "It costs €4,500, which is half of what the cheapest constant prediction "
                "does.",
                "b": "On average that makes 50 misses and 450 false alarms, for €9,500.",
                "c": "That makes the fewest errors, but they are the dear kind, and cost €10,000.",
                "d": "That misses nothing, but it holds back 900 good crates, for €9,000.",
            },
            "source": (14, "Put a price on each mistake"),
        },
        {
            "gaps": {"miss": "15"},
            "answer": "c",
            "worked": "The model costs 30 × 15 + 150 × 10 = €1,950. Holding back all costs 900 × "
            "10 = €9,000, and selling all 100 × 15 = €1,500. A random half costs the mean of "
            "those two.",
            "why": {
                "a": "It finds 70 spoiled crates, which saves €1,050, and spends €1,500 on false "
                "alarms to do so.",
                "b": "The 450 good crates that this holds back cost €4,500, and the misses bring "
                "it to €5,250.",
                "c": "That costs €1,500, against the model's €1,950. At these prices its alarms "
                "are not worth having.",
                "d": "That spends €9,000 on false alarms, and a miss is no longer dear enough to "
                "be worth that.",
            },
            "source": (14, "Put a price on each mistake"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [14. Costs](../notebooks/14_costs.ipynb), under "Put a price on each mistake".
#
# </details>

# %% [markdown]
# ## Task 6. The recycling plant (1 point)
#
# A recycling plant sorts plastics with a tree of a fixed depth. These errors are means over
# several training sets. What should it expect from 32,000 rows, at the same depth?
#
# | Training rows | 500 | 2,000 | 8,000 |
# | --- | --- | --- | --- |
# | Training error | 0.26 | 0.28 | 0.28 |
# | Validation error | 0.30 | 0.28 | 0.28 |
#
# - **(a)** Both of the errors stay about where they are now.
# - **(b)** Validation error rises, and training error falls a little.
# - **(c)** Validation error falls, and training error rises a little.
# - **(d)** Both of the errors fall well below where they are now.

# %%
# Task: recycling_plant
### BEGIN SOLUTION
recycling_plant = "a"
### END SOLUTION

# %%
check("recycling_plant")

# %%
# Definition: recycling_plant
task = choice(
    story="""
A recycling plant sorts plastics with a tree of a fixed depth. These errors are means over several
training sets. What should it expect from 32,000 rows, at the same depth?

| Training rows | 500 | 2,000 | 8,000 |
| --- | --- | --- | --- |
| Training error | {train} |
| Validation error | {val} |
""",
    options=[
        "Both of the errors stay about where they are now.",
        "Validation error rises, and training error falls a little.",
        "Validation error falls, and training error rises a little.",
        "Both of the errors fall well below where they are now.",
    ],
    versions=[
        {
            "gaps": {"train": "0.26 | 0.28 | 0.28", "val": "0.30 | 0.28 | 0.28"},
            "answer": "a",
            "worked": "The two curves have met, and have stopped moving. More rows close a gap, "
            "and there is none left. Only another model, or other attributes, could do better.",
            "why": {
                "a": "The curves have met and gone flat. More rows will do little for a tree of "
                "this depth.",
                "b": "That is what more depth can do. More rows make it harder to fit the luck, "
                "not easier.",
                "c": "That happens while there is a gap between the two to close, and here it has "
                "closed.",
                "d": "Sixteen times the rows have gained 0.02, and the tree does no better on the "
                "rows that it has seen.",
            },
            "source": (3, "Would more wells help?"),
        },
        {
            "gaps": {"train": "0.02 | 0.07 | 0.11", "val": "0.33 | 0.25 | 0.19"},
            "answer": "c",
            "worked": "There is still a gap of 0.08, and it has narrowed at each step. With more "
            "rows the tree can fit less of their luck, so the two errors go on towards each other.",
            "why": {
                "a": "Both errors moved at each step, and they are still 0.08 apart. Nothing has "
                "levelled off.",
                "b": "That would be more overfitting, and more rows bring less of it.",
                "c": "The gap is still closing, from both sides, so more rows are worth having.",
                "d": "Training error has risen at each step. A tree of a fixed depth does not "
                "find more rows easier to fit.",
            },
            "source": (3, "Would more wells help?"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [03. Overfitting](../notebooks/03_overfitting.ipynb), under "Would more wells help?"
#
# </details>

# %% [markdown]
# ## Task 7. The vets (1 point)
#
# A chain of vets wants each dog's chance of a complication after surgery, which happens to 1 dog
# in 10. It takes a random sample of 6,000 past operations. It splits these at random into
# training, validation and test rows. A model is fitted on the training rows, and overfits
# somewhat. Platt scaling is then fitted on the training rows. The result is checked on the test
# rows, and will be quoted to the owners of new dogs. What is wrong, if anything?
#
# - **(a)** The repair learns from rows on which the model looks too good.
# - **(b)** The chances suit a population with far more complications.
# - **(c)** The repair reshuffles the dogs, and so it spoils the ranking.
# - **(d)** Nothing is wrong with the way that the chances are made.

# %%
# Task: vet_practice
### BEGIN SOLUTION
vet_practice = "a"
### END SOLUTION

# %%
check("vet_practice")

# %%
# Definition: vet_practice
task = choice(
    story="""
A chain of vets wants each dog's chance of a complication after surgery, which happens to 1 dog in
10. {data} It splits these at random into training, validation and test rows. A model is fitted on
the training rows, and overfits somewhat. Platt scaling is then fitted on the {rows} rows. The
result is checked on the test rows, and will be quoted to the owners of new dogs. What is wrong, if
anything?
""",
    options=[
        "The repair learns from rows on which the model looks too good.",
        "The chances suit a population with far more complications.",
        "The repair reshuffles the dogs, and so it spoils the ranking.",
        "Nothing is wrong with the way that the chances are made.",
    ],
    versions=[
        {
            "gaps": {
                "data": "It takes a random sample of 6,000 past operations.",
                "rows": "training",
            },
            "answer": "a",
            "worked": "On its own training rows an overfitted model seems to deserve its "
            "confidence, so the repair does not take that confidence away. It needs the "
            "validation rows.",
            "why": {
                "a": "On the training rows the model's confidence seems earned, so the repair "
                "won't turn it down.",
                "b": "The records are a random sample, so complications are as common in them as "
                "among new dogs.",
                "c": "Platt scaling replaces z by az + b. With a above 0, every dog keeps its "
                "place.",
                "d": "Made in this way, the chances would stay too near 0 and 1 for new dogs.",
            },
            "source": (13, "Let the data turn the knobs"),
        },
        {
            "gaps": {
                "data": "It takes 3,000 past operations with a complication, and 3,000 without.",
                "rows": "validation",
            },
            "answer": "b",
            "worked": "Half of the sample had a complication, against a tenth of new dogs. The "
            "chances can look perfect on the test rows, which share that mix, and still be far "
            "too high in use.",
            "why": {
                "a": "The model never trained on the validation rows, so they show its "
                "overconfidence as it is.",
                "b": "Calibration belongs to a population. These chances fit a world in which "
                "half of the dogs have one.",
                "c": "Stretching and shifting the log-odds leaves the order of the dogs as it was.",
                "d": "The test rows would show no fault, and yet the owners would be told the "
                "wrong chances.",
            },
            "source": (13, "Where it misleads"),
        },
        {
            "gaps": {
                "data": "It takes a random sample of 6,000 past operations.",
                "rows": "validation",
            },
            "answer": "d",
            "worked": "The sample is like the dogs to come. One set of rows fits the model, "
            "another repairs its probabilities, and a third checks them.",
            "why": {
                "a": "The validation rows played no part in the fit, so the model looks no better "
                "on them than it is.",
                "b": "A random sample has about the same 1 in 10 as the dogs to come.",
                "c": "The repair changes the sizes of the scores, and with a above 0 it does not "
                "change their order.",
                "d": "The model, the repair and the check each have rows of their own, from the "
                "right population.",
            },
            "source": (13, "Let the data turn the knobs"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [13. Calibration](../notebooks/13_calibration.ipynb), under "Let the data turn the knobs".
#
# </details>

# %% [markdown]
# ## Task 8. The tile factory (1 point)
#
# A supplier's leaflet gives these heights of the cost curve of a camera that finds flawed tiles.
# At your factory 20% of the tiles are flawed. A missed flaw costs €6, and a false alarm €1. By the
# leaflet, how many euros a tile will the camera's mistakes cost you, at its best threshold? Give
# at least two decimals.
#
# | x | 0.2 | 0.4 | 0.6 | 0.8 |
# | --- | --- | --- | --- | --- |
# | Height | 0.11 | 0.17 | 0.16 | 0.13 |

# %%
# Task: tile_factory
### BEGIN SOLUTION
tile_factory = 0.16 * (0.2 * 6 + 0.8 * 1)
### END SOLUTION

# %%
check("tile_factory")


# %%
# Definition: tile_factory
def tiles(points, p, miss, alarm):
    """`points` has the FPR and FNR of each of the model's thresholds."""

    def height(x):
        return min(fnr * x + fpr * (1 - x) for fpr, fnr in [(0, 1), *points, (1, 0)])

    stakes = p * miss + (1 - p) * alarm
    x = p * miss / stakes
    cost, heights = height(x) * stakes, " | ".join(f"{height(i / 5):.2f}" for i in range(1, 5))
    return ValueTask(
        points=1,
        question="A supplier's leaflet gives these heights of the cost curve of a camera that "
        f"finds flawed tiles. At your factory {p:.0%} of the tiles are flawed. A missed flaw costs "
        f"€{miss}, and a false alarm €{alarm}. By the leaflet, how many euros a tile will the "
        "camera's mistakes cost you, at its best threshold? Give at least two decimals.\n\n"
        "| x | 0.2 | 0.4 | 0.6 | 0.8 |\n| --- | --- | --- | --- | --- |\n"
        f"| Height | {heights} |",
        answer=cost,
        worked=f"Getting every tile wrong would cost {p:g} × {miss} + {1 - p:g} × {alarm} = "
        f"{stakes:g} a tile. The flawed tiles' share of that is x = {p * miss:g}/{stakes:g} = "
        f"{x:g}, where the height is {height(x):.2f}. Undo the normalization: "
        f"{height(x):.2f} × {stakes:g} = {cost:.2f} euros.",
        mistakes=[
            Mistake("stays normalized", height(x), "That height is a share, and not yet in euros."),
            Mistake("gives x", x, "That is the place at which to read the curve."),
            Mistake("gives the stakes", stakes, "That is the cost of getting every tile wrong."),
            Mistake(
                "reads the curve at p",
                height(p) * stakes,
                "x is the share of flawed tiles only when the two costs are equal.",
            ),
            Mistake(
                "reads the height at p",
                height(p),
                "That is the height at the share of flawed tiles. The two costs matter too.",
            ),
            Mistake(
                "adds the two costs",
                height(x) * (miss + alarm),
                "A tile is flawed or it is not. Weigh each cost by its class's share.",
            ),
        ],
        also_right=[round(cost, 2)],
        **pointing_to(15, "Two curves that cross"),
    )


def draw_tiles(rng):
    # These put x on a column of the table.
    factories = [(0.2, 6, 1), (0.2, 16, 1), (0.2, 8, 3), (0.4, 6, 1), (0.4, 9, 4), (0.2, 12, 2)]
    p, miss, alarm = factories[rng.integers(len(factories))]
    points = [(0.05, rng.integers(6, 10) / 20), (rng.integers(5, 9) / 20, 0.05)]
    return {"points": points, "p": p, "miss": miss, "alarm": alarm}


first = {"points": [(0.05, 0.35), (0.25, 0.1)], "p": 0.2, "miss": 6, "alarm": 1}
task = with_variants(tiles, first, draw_tiles)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [15. Cost curves](../notebooks/15_cost_curves.ipynb), under "Two curves that cross".
#
# </details>

# %% [markdown]
# ## What next
#
# If a question caught you out, read its section again, and then try another version of it.
#
# Next: [16. The binomial test](../notebooks/16_binomial_test.ipynb).
