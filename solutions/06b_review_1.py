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
# # Review 1. Lessons 01 to 06
#
# *20 minutes · read up to [lesson 06](../notebooks/06_bias_and_variance.ipynb) first*
#
# At work, a problem does not say which lesson it comes from, and nor do these eight. Try each from
# memory. Where you are asked what is wrong, the answer may be that nothing is.
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. Answer a choice with a letter in quotes, such as `"a"`. For another version of a
# question, run `check.another("water_company")` in a new cell, with that task's name. Read it
# closely: a small change can change the answer.

# %%
import numpy as np  # noqa: F401

from lecture_lib.course import load_checks

check = load_checks("06b_review_1")

# %% [markdown]
# ## Task 1. The water company (1 point)
#
# A water company predicts a household's daily use from 40 columns in all sorts of units, from
# litres to hectares. This loop is meant to choose `alpha`. A test set is kept for later. What is
# wrong, if anything?
#
# ```python
# errors = dict()
# for alpha in [0.01, 0.1, 1, 10, 100]:
#     model = make_pipeline(StandardScaler(), Ridge(alpha=alpha))
#     model.fit(X_train, y_train)
#     errors[alpha] = mean_squared_error(y_train, model.predict(X_train))
# best = min(errors, key=errors.get)
# ```
#
# - **(a)** Nothing is wrong: this is a sound way to make the choice.
# - **(b)** The last line keeps the candidate with the worst score.
# - **(c)** The penalty falls unevenly, because of the columns' units.
# - **(d)** The comparison is bound to favour the weakest penalty.

# %%
# Task: water_company
### BEGIN SOLUTION
water_company = "d"
### END SOLUTION

# %%
check("water_company")

# %%
# Definition: water_company
from lecture_lib.course.reviews import choice, pointing_to
from lecture_lib.course.tasks import Mistake, ValueTask, with_variants

task = choice(
    story="""
A water company predicts a household's daily use from 40 columns in all sorts of units, from litres
to hectares. This loop is meant to choose `alpha`. A test set is kept for later. What is wrong, if
anything?

```python
errors = dict()
for alpha in [0.01, 0.1, 1, 10, 100]:
    model = {model}
    model.fit(X_train, y_train)
    errors[alpha] = mean_squared_error(y_{rows}, model.predict(X_{rows}))
best = min(errors, key=errors.get)
```
""",
    options=[
        "Nothing is wrong: this is a sound way to make the choice.",
        "The last line keeps the candidate with the worst score.",
        "The penalty falls unevenly, because of the columns' units.",
        "The comparison is bound to favour the weakest penalty.",
    ],
    versions=[
        {
            "gaps": {
                "model": "make_pipeline(StandardScaler(), Ridge(alpha=alpha))",
                "rows": "train",
            },
            "answer": "d",
            "worked": "The loop scores each model on the rows that it was fitted to. A stronger "
            "penalty never lowers that error, so 0.01 wins whatever the data. The choice needs "
            "validation rows.",
            "why": {
                "a": "This loop would give the same `best` on any table at all, so it learns "
                "nothing about this one.",
                "b": "A mean squared error is better when it is lower, so `min` is what is wanted.",
                "c": "The scaler comes first, so the penalty sees every column on the same scale.",
                "d": "The errors are training errors, and a stronger penalty can only give up fit "
                "to those rows.",
            },
            "source": (5, "Put a price on weights"),
        },
        {
            "gaps": {"model": "make_pipeline(StandardScaler(), Ridge(alpha=alpha))", "rows": "val"},
            "answer": "a",
            "worked": "The columns are scaled, each model is fitted on the training rows, and the "
            "lowest error on the validation rows wins.",
            "why": {
                "a": "The columns are scaled, and the candidates are judged on rows that they "
                "were not fitted to.",
                "b": "The scores are errors, and `min` picks the `alpha` with the lowest one.",
                "c": "The pipeline rescales each column before `Ridge` sees it, so the units have "
                "gone.",
                "d": "The errors come from rows that `fit` never saw, and on those a stronger "
                "penalty can win.",
            },
            "source": (5, "Put a price on weights"),
        },
        {
            "gaps": {"model": "Ridge(alpha=alpha)", "rows": "val"},
            "answer": "c",
            "worked": "There is no scaler. A column whose numbers are small needs a large weight "
            "to have the same effect, and the penalty charges for the square of that weight.",
            "why": {
                "a": "A colleague with the same facts about the same households could get quite "
                "another model from this loop.",
                "b": "The lowest mean squared error is the best, and that is the one that `min` "
                "finds.",
                "c": "Without a scaler, a column of small numbers needs a large weight, and pays "
                "dearly for it.",
                "d": "These are validation errors, which often fall at first as the penalty grows.",
            },
            "source": (5, "Where it misleads"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [05. Regularization and dropout](../notebooks/05_regularization_and_dropout.ipynb), under
# "Put a price on weights".
#
# </details>

# %% [markdown]
# ## Task 2. The print shop (1 point)
#
# A print shop predicts whether a job will be on time, late or cancelled. Its 200 training rows
# have 140, 40 and 20 of these, and the model gets 8 of them wrong. Its 80 test rows have 52, 20
# and 8, and it gets 18 wrong. The owner asks how much accuracy on new jobs she gains over the best
# guess that looks at no attribute. What do the test rows say? Give a share from 0 to 1, to three
# decimals.

# %%
# Task: print_shop
### BEGIN SOLUTION
print_shop = (80 - 18) / 80 - 52 / 80
### END SOLUTION

# %%
check("print_shop")


# %%
# Definition: print_shop
def print_jobs(train, test, train_errors, test_errors):
    s, t = sum(train), sum(test)
    accuracy, baseline = 1 - test_errors / t, test[0] / t
    return ValueTask(
        points=1,
        question="A print shop predicts whether a job will be on time, late or cancelled. Its "
        f"{s} training rows have {train[0]}, {train[1]} and {train[2]} of these, and the model "
        f"gets {train_errors} of them wrong. Its {t} test rows have {test[0]}, {test[1]} and "
        f"{test[2]}, and it gets {test_errors} wrong. The owner asks how much accuracy on new "
        "jobs she gains over the best guess that looks at no attribute. What do the test rows "
        "say? Give a share from 0 to 1, to three decimals.",
        answer=accuracy - baseline,
        worked='The majority baseline always says "on time", and is right on '
        f"{test[0]} of the {t} test rows. The model is right on {t - test_errors}. It gains "
        f"({t - test_errors} − {test[0]}) / {t} = {accuracy - baseline:g}.",
        tolerance=0.001,
        mistakes=[
            Mistake("gives the accuracy", accuracy, "That is the model's accuracy, not its gain."),
            Mistake("gives the baseline", baseline, "That is the guess's accuracy, not the gain."),
            Mistake(
                "uses the training error",
                1 - train_errors / s - baseline,
                "The training rows can't say how the model does on new jobs.",
            ),
            Mistake(
                "uses only training rows",
                1 - train_errors / s - train[0] / s,
                "That is the gain on the rows that the model learned from.",
            ),
            Mistake(
                "scores the baseline on training rows",
                accuracy - train[0] / s,
                "Score the guess on the same rows as the model.",
            ),
            Mistake(
                "compares with a random guess",
                accuracy - 1 / 3,
                "A guess can do better than one in three without looking at any attribute.",
            ),
        ],
        also_right=[round(accuracy - baseline, 3)],
        **pointing_to(1, "Compared with what?"),
    )


def draw_jobs(rng):
    on_time, test_on_time = 10 * int(rng.integers(11, 16)), int(rng.integers(44, 58))
    return {
        "train": [on_time, 180 - on_time, 20],
        "test": [test_on_time, 72 - test_on_time, 8],
        "train_errors": int(rng.integers(4, 15)),
        "test_errors": int(rng.integers(9, 21)),
    }


first = {"train": [140, 40, 20], "test": [52, 20, 8], "train_errors": 8, "test_errors": 18}
task = with_variants(print_jobs, first, draw_jobs)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [01. Error and accuracy](../notebooks/01_error_and_accuracy.ipynb), under "Compared with
# what?"
#
# </details>

# %% [markdown]
# ## Task 3. The garden centre (1 point)
#
# A garden centre predicts which plants will not sell. It divides its records at random into
# training, validation and test rows, and grows trees of depths 1 to 12 on the training rows. It
# keeps the tree with the lowest validation error, and quotes that tree's error on the test rows as
# the one to expect. What is wrong, if anything?
#
# - **(a)** The rule for choosing favours a tree that is too complex.
# - **(b)** The quoted error tends to be lower than the true error.
# - **(c)** The rule for choosing favours a tree that is too simple.
# - **(d)** Nothing is wrong, with the choice or with the quoted error.

# %%
# Task: garden_centre
### BEGIN SOLUTION
garden_centre = "d"
### END SOLUTION

# %%
check("garden_centre")

# %%
# Definition: garden_centre
task = choice(
    story="""
A garden centre predicts which plants will not sell. It divides its records at random into
training, validation and test rows, and grows trees of depths 1 to 12 on the training rows. It
keeps the tree with {rule}, and quotes that tree's error on the {rows} rows as the one to expect.
What is wrong, if anything?
""",
    options=[
        "The rule for choosing favours a tree that is too complex.",
        "The quoted error tends to be lower than the true error.",
        "The rule for choosing favours a tree that is too simple.",
        "Nothing is wrong, with the choice or with the quoted error.",
    ],
    versions=[
        {
            "gaps": {"rule": "the lowest validation error", "rows": "test"},
            "answer": "d",
            "worked": "Each set of rows has one job. The training rows grow the trees, the "
            "validation rows choose one, and the test rows, which had no say, measure it.",
            "why": {
                "a": "A tree that has fitted the luck of its training rows gets no credit for it "
                "on the validation rows.",
                "b": "The test rows had no say in growing or in choosing, so their error leans "
                "neither way.",
                "c": "A tree that is too simple misses the pattern on the validation rows too, so "
                "this rule counts that against it.",
                "d": "The validation rows choose, and rows that had no say in anything give the "
                "final figure.",
            },
            "source": (3, "Where it misleads"),
        },
        {
            "gaps": {
                "rule": "the smallest gap between its training and validation errors",
                "rows": "test",
            },
            "answer": "c",
            "worked": "A tree of depth 1 can be poor on both sets of rows and have almost no gap. "
            "What matters is the validation error itself, and good trees have gaps too.",
            "why": {
                "a": "Deep trees fit their training rows far better than new ones, so this rule "
                "counts heavily against them.",
                "b": "Whichever tree is kept, the test rows had no say in it, and they measure it "
                "fairly.",
                "c": "A tree that underfits is about equally poor on both sets of rows, so its "
                "gap is tiny.",
                "d": "This procedure can pass over a tree with a validation error of 0.15 for one "
                "with 0.35.",
            },
            "source": (3, "Where it misleads"),
        },
        {
            "gaps": {"rule": "the lowest validation error", "rows": "validation"},
            "answer": "b",
            "worked": "The tree was kept because it did well on the validation rows, and part of "
            "doing well is luck. The figure to quote is its error on the test rows.",
            "why": {
                "a": "Fitting the training rows' luck does not lower the validation error, so "
                "depth gets no unfair credit.",
                "b": "The winner of twelve trees owes part of its validation score to luck, which "
                "new plants won't share.",
                "c": "Missing the pattern raises the validation error, so this rule does not "
                "reward a tree for being simple.",
                "d": "The garden centre made three sets of rows, for three jobs, and has used "
                "only two of them.",
            },
            "source": (3, "Where it misleads"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [03. Overfitting](../notebooks/03_overfitting.ipynb), under "Where it misleads".
#
# </details>

# %% [markdown]
# ## Task 4. The helpdesk (1 point)
#
# A helpdesk has 40 tickets, of which 20 had to be passed on to an engineer. Each cell shows how
# many were passed on, and then how many were not. Which question does ID3 put at the root?
#
# | Question | If yes | If no |
# | --- | --- | --- |
# | Did it come by phone? | 15 : 5 | 5 : 15 |
# | Is it about the network? | 10 : 0 | 10 : 20 |
# | Was it sent at night? | 2 : 0 | 18 : 20 |
# | Is the customer new? | 12 : 8 | 8 : 12 |
#
# - **(a)** Did it come by phone?
# - **(b)** Is it about the network?
# - **(c)** Was it sent at night?
# - **(d)** Is the customer new?

# %%
# Task: helpdesk_tickets
### BEGIN SOLUTION
helpdesk_tickets = "b"
### END SOLUTION

# %%
check("helpdesk_tickets")

# %%
# Definition: helpdesk_tickets
task = choice(
    story="""
A helpdesk has 40 tickets, of which 20 had to be passed on to an engineer. Each cell shows how many
were passed on, and then how many were not. Which question does ID3 put at the root?

| Question | If yes | If no |
| --- | --- | --- |
| Did it come by phone? | {phone} |
| Is it about the network? | {network} |
| Was it sent at night? | {night} |
| Is the customer new? | 12 : 8 | 8 : 12 |
""",
    options=[
        "Did it come by phone?",
        "Is it about the network?",
        "Was it sent at night?",
        "Is the customer new?",
    ],
    versions=[
        {
            "gaps": {
                "phone": "15 : 5 | 5 : 15",
                "network": "10 : 0 | 10 : 20",
                "night": "2 : 0 | 18 : 20",
            },
            "answer": "b",
            "worked": "The tickets start with 1 bit. The network leaves 30/40 × 0.92 = 0.69 bits, "
            "the phone 0.81, the night 0.95 and the new customer 0.97. The least entropy left is "
            "the most gained.",
            "why": {
                "a": "Both of its branches are still mixed three to one, so it gains 0.19 bits. "
                "Counting mistakes is too blunt here.",
                "b": "It settles a quarter of the tickets for good, and gains 0.31 bits.",
                "c": "Its pure branch holds just 2 tickets, and a branch counts by its size. It "
                "gains 0.05 bits.",
                "d": "Its branches are equal in size, but nearly as mixed as before. It gains "
                "0.03 bits.",
            },
            "source": (2, "Information gain"),
        },
        {
            "gaps": {
                "phone": "18 : 2 | 2 : 18",
                "network": "10 : 0 | 10 : 20",
                "night": "2 : 0 | 18 : 20",
            },
            "answer": "a",
            "worked": "The tickets start with 1 bit. The phone leaves 0.47 bits in each branch, "
            "the network 30/40 × 0.92 = 0.69, the night 0.95 and the new customer 0.97.",
            "why": {
                "a": "Neither branch is pure, but both are nearly so, and it gains 0.53 bits.",
                "b": "One branch is pure, but three quarters of the tickets land in the other. It "
                "gains 0.31 bits.",
                "c": "It settles 2 tickets and leaves 38 as mixed as ever, for a gain of 0.05 "
                "bits.",
                "d": "A mix of 12 to 8 is hardly better than an even one. It gains 0.03 bits.",
            },
            "source": (2, "Information gain"),
        },
        {
            "gaps": {
                "phone": "15 : 5 | 5 : 15",
                "network": "10 : 0 | 10 : 20",
                "night": "16 : 0 | 4 : 20",
            },
            "answer": "c",
            "worked": "The tickets start with 1 bit. The night leaves 24/40 × 0.65 = 0.39 bits, "
            "the network 0.69, the phone 0.81 and the new customer 0.97.",
            "why": {
                "a": "A mix of three to one still has 0.81 bits, so it gains only 0.19.",
                "b": "Its pure branch is small, and the other is mixed one to two. It gains 0.31 "
                "bits.",
                "c": "It has a large pure branch, and the other is far from even. It gains 0.61 "
                "bits.",
                "d": "Gain does not reward branches for being equal in size. These gain 0.03 bits.",
            },
            "source": (2, "Information gain"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [02. Entropy and gain](../notebooks/02_entropy_and_gain.ipynb), under "Information gain".
#
# </details>

# %% [markdown]
# ## Task 5. The bottling line (1 point)
#
# A bottling plant labels each bottle `"sound"` or `"cracked"`. It wants to pull out every new
# bottle whose score for `"cracked"` is at least 0.2. What is wrong, if anything?
#
# ```python
# scaler = StandardScaler().fit(X_train)
# model = LogisticRegression().fit(scaler.transform(X_train), y_train)
# scores = model.predict_proba(scaler.transform(X_new))[:, 1]
# pull_out = scores >= 0.2
# ```
#
# - **(a)** Nothing is wrong: it pulls out the bottles that were meant.
# - **(b)** The new rows are not on the scale that the model learned.
# - **(c)** The scores that it takes belong to the other class.
# - **(d)** This model's scores may be cut only at a threshold of 0.5.

# %%
# Task: bottling_line
### BEGIN SOLUTION
bottling_line = "c"
### END SOLUTION

# %%
check("bottling_line")

# %%
# Definition: bottling_line
task = choice(
    story="""
A bottling plant labels each bottle `"{good}"` or `"{bad}"`. It wants to pull out every new bottle
whose score for `"{bad}"` is at least 0.2. What is wrong, if anything?

```python
scaler = StandardScaler().fit(X_train)
model = LogisticRegression().fit(scaler.transform(X_train), y_train)
scores = model.predict_proba({rows})[:, 1]
pull_out = scores >= 0.2
```
""",
    options=[
        "Nothing is wrong: it pulls out the bottles that were meant.",
        "The new rows are not on the scale that the model learned.",
        "The scores that it takes belong to the other class.",
        "This model's scores may be cut only at a threshold of 0.5.",
    ],
    versions=[
        {
            "gaps": {"good": "sound", "bad": "cracked", "rows": "scaler.transform(X_new)"},
            "answer": "c",
            "worked": '`predict_proba` has its columns in sorted order, and "cracked" comes '
            'before "sound". So the score for "cracked" is `[:, 0]`.',
            "why": {
                "a": "Run on real bottles, this code would pull out most of the good ones.",
                "b": "The new rows go through the same scaler as the training rows did.",
                "c": 'The columns are in sorted order, so column 1 is the score for "sound".',
                "d": "0.5 is only what `predict` uses. A lower threshold is a fair way to find "
                "more of the bad bottles.",
            },
            "source": (4, "From a score to a decision"),
        },
        {
            "gaps": {"good": "fine", "bad": "leaking", "rows": "scaler.transform(X_new)"},
            "answer": "a",
            "worked": '"fine" sorts before "leaking", so column 1 is the wanted score. Old and '
            "new rows go through one scaler, and the threshold is the plant's to choose.",
            "why": {
                "a": "The column is the right one, the rows are scaled alike, and any threshold "
                "may be chosen.",
                "b": "The scaler learned from the training rows, and applies the same numbers to "
                "the new ones.",
                "c": 'The columns are in sorted order, and "leaking" comes second.',
                "d": "One model allows many thresholds. At 0.2 it finds more leaks, for more "
                "false alarms.",
            },
            "source": (4, "From a score to a decision"),
        },
        {
            "gaps": {"good": "fine", "bad": "leaking", "rows": "X_new"},
            "answer": "b",
            "worked": "The weights were learned on scaled columns, and `X_new` goes in raw. A "
            "pipeline would have scaled both.",
            "why": {
                "a": "A bottle from the training rows, sent through again as a new one, would not "
                "get its old score.",
                "b": "The model was fitted on scaled rows and is asked about raw ones. A pipeline "
                "prevents that.",
                "c": 'In sorted order "fine" is column 0 and "leaking" is column 1, as the code '
                "assumes.",
                "d": "The threshold is a choice, and 0.2 is allowed as much as 0.5 is.",
            },
            "source": (4, "Ask the neighbours"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [04. Models that score](../notebooks/04_models_that_score.ipynb), under "From a score to a
# decision".
#
# </details>

# %% [markdown]
# ## Task 6. The concrete lab (1 point)
#
# A lab predicts the strength of concrete. It trains the same learner on each of 30 separate
# batches of records, and tries all 30 models on a typical mix whose true strength is known to be
# 40. Their predictions have a mean of 41 and a standard deviation of 6. Single readings of that
# mix scatter around 40 with a standard deviation of 2. What makes up most of the squared error on
# a new reading, and what follows?
#
# - **(a)** Variance, so give the same learner many more rows.
# - **(b)** Bias, so try a learner that is more flexible.
# - **(c)** Bias, so give the same learner many more rows.
# - **(d)** Noise, so no change of learner can help very much.

# %%
# Task: concrete_lab
### BEGIN SOLUTION
concrete_lab = "a"
### END SOLUTION

# %%
check("concrete_lab")

# %%
# Definition: concrete_lab
task = choice(
    story="""
A lab predicts the strength of concrete. It trains the same learner on each of 30 separate batches
of records, and tries all 30 models on a typical mix whose true strength is known to be 40. Their
predictions have a mean of {mean} and a standard deviation of {spread}. Single readings of that mix
scatter around 40 with a standard deviation of {noise}. What makes up most of the squared error on
a new reading, and what follows?
""",
    options=[
        "Variance, so give the same learner many more rows.",
        "Bias, so try a learner that is more flexible.",
        "Bias, so give the same learner many more rows.",
        "Noise, so no change of learner can help very much.",
    ],
    versions=[
        {
            "gaps": {"mean": "41", "spread": "6", "noise": "2"},
            "answer": "a",
            "worked": "Bias² is (41 − 40)² = 1, the variance is 6² = 36, and the noise is 2² = 4. "
            "Variance dominates, and more rows average it away.",
            "why": {
                "a": "The variance is 36 of the 41. Each model follows the luck of its own batch.",
                "b": "The mean prediction is off by only 1, so bias² is 1 in a total of 41.",
                "c": "On average the models are nearly right: bias² is just 1 of the 41.",
                "d": "The noise is 2² = 4, which is about a tenth of the total of 41.",
            },
            "source": (6, "Three ways to miss"),
        },
        {
            "gaps": {"mean": "34", "spread": "1", "noise": "2"},
            "answer": "b",
            "worked": "Bias² is (34 − 40)² = 36, the variance is 1² = 1, and the noise is 2² = 4. "
            "The models agree on a wrong answer, which is underfitting.",
            "why": {
                "a": "The models differ by very little: the variance is 1 in a total of 41.",
                "b": "Bias² is 36 of the 41. All 30 models make nearly the same mistake.",
                "c": "More rows make the models agree more closely, and these 30 agree already.",
                "d": "The noise is 4 of the 41, so a better learner could remove most of this "
                "error.",
            },
            "source": (6, "Three ways to miss"),
        },
        {
            "gaps": {"mean": "39", "spread": "2", "noise": "6"},
            "answer": "d",
            "worked": "Bias² is (39 − 40)² = 1, the variance is 2² = 4, and the noise is 6² = 36. "
            "Even the true strength would miss a reading by that much.",
            "why": {
                "a": "With no variance at all, the error would fall only from 41 to 37.",
                "b": "Bias² is 1 in a total of 41, so there is next to nothing for flexibility to "
                "remove.",
                "c": "The mean prediction is within 1 of the truth, so bias² is only 1 of the 41.",
                "d": "The noise is 36 of the 41, and no model gets below it.",
            },
            "source": (6, "Three ways to miss"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [06. Bias and variance](../notebooks/06_bias_and_variance.ipynb), under "Three ways to
# miss".
#
# </details>

# %% [markdown]
# ## Task 7. The gearbox (1 point)
#
# A wind farm predicts gearbox faults from the oil's temperature alone, with
# `make_pipeline(StandardScaler(), LogisticRegression())`. The training temperatures have a mean of
# 60 °C and a standard deviation of 8 °C. The fitted weight is 2, and the intercept is −3. An
# engineer wants to replace `predict` with a mark on the thermometer. At how many °C does the mark
# go? Give one decimal.

# %%
# Task: gearbox_alarm
### BEGIN SOLUTION
gearbox_alarm = 60 + 8 * 3 / 2
### END SOLUTION

# %%
check("gearbox_alarm")


# %%
# Definition: gearbox_alarm
def gearbox(mean, spread, w, b):
    scaled = -b / w
    turn = mean + spread * scaled
    return ValueTask(
        points=1,
        question="A wind farm predicts gearbox faults from the oil's temperature alone, with "
        "`make_pipeline(StandardScaler(), LogisticRegression())`. The training temperatures have "
        f"a mean of {mean} °C and a standard deviation of {spread} °C. The fitted weight is "
        f"{w:g}, and the intercept is −{-b:g}. An engineer wants to replace `predict` with a mark "
        "on the thermometer. At how many °C does the mark go? Give one decimal.",
        answer=turn,
        worked="`predict` changes its answer at a score of 0.5, which is where z = 0. So the "
        f"scaled temperature is {-b:g}/{w:g} = {scaled:g}. Undo the scaling: "
        f"{mean} + {scaled:g} × {spread} = {turn:g} °C.",
        tolerance=0.06,
        mistakes=[
            Mistake("stays on the scale", scaled, "That is a scaled temperature, not one in °C."),
            Mistake("forgets the intercept", mean, "At the mean, z is the intercept, and not 0."),
            Mistake("forgets the spread", mean + scaled, "The scaler divides by something, too."),
            Mistake("forgets the mean", spread * scaled, "The scaler subtracts something, too."),
            Mistake("forgets the weight", mean - spread * b, "z has the weight in it as well."),
            Mistake("turns the sign", mean - spread * scaled, "Put that into z. Check the sign."),
            Mistake(
                "sets z to a half",
                mean + spread * (0.5 - b) / w,
                "That is where z is 0.5. It is the score that has to be 0.5.",
            ),
        ],
        also_right=[round(turn, 1)],
        **pointing_to(4, "From a score to a decision"),
    )


def draw_gearbox(rng):
    mean, spread = 5 * int(rng.integers(10, 15)), 2 * int(rng.integers(2, 6))
    return {"mean": mean, "spread": spread, "w": int(rng.choice([2, 4])), "b": -rng.integers(2, 8)}


task = with_variants(gearbox, {"mean": 60, "spread": 8, "w": 2, "b": -3}, draw_gearbox)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [04. Models that score](../notebooks/04_models_that_score.ipynb), under "From a score to a
# decision".
#
# </details>

# %% [markdown]
# ## Task 8. The apple sorter (1 point)
#
# A packing house has written its own network to grade apples. In each training step, each hidden
# unit is set to 0 with probability 0.2, and the others are divided by 0.8. When the network grades
# a new apple, it does the same. What is wrong, if anything?
#
# - **(a)** On average, the units are smaller in training than in use.
# - **(b)** The same apple can get another score each time it is graded.
# - **(c)** On average, the units are larger in training than in use.
# - **(d)** Nothing is wrong, in training or in grading a new apple.

# %%
# Task: apple_sorter
### BEGIN SOLUTION
apple_sorter = "b"
### END SOLUTION

# %%
check("apple_sorter")

# %%
# Definition: apple_sorter
task = choice(
    story="""
A packing house has written its own network to grade apples. In each training step, each hidden
unit is set to 0 with probability 0.2, and the others are divided by {divisor}. When the network
grades a new apple, {use}. What is wrong, if anything?
""",
    options=[
        "On average, the units are smaller in training than in use.",
        "The same apple can get another score each time it is graded.",
        "On average, the units are larger in training than in use.",
        "Nothing is wrong, in training or in grading a new apple.",
    ],
    versions=[
        {
            "gaps": {"divisor": "0.8", "use": "it does the same"},
            "answer": "b",
            "worked": "Dropout belongs to training. Dividing by 0.8 there has already made up for "
            "the dropped units, so prediction should use all of them as they are.",
            "why": {
                "a": "A unit survives with probability 0.8 and is then divided by 0.8, here as in "
                "grading. Its average stays put.",
                "b": "Units are still being dropped at random. At prediction, dropout must be off.",
                "c": "Training and grading treat the units alike, so their average size is the "
                "same in both.",
                "d": "Each apple is graded by only part of the network that was trained, and that "
                "has a price.",
            },
            "source": (5, "Dropout"),
        },
        {
            "gaps": {"divisor": "0.8", "use": "it uses every unit as it is"},
            "answer": "d",
            "worked": "A unit with value u averages 0.2 × 0 + 0.8 × u/0.8 = u in training, and is "
            "u in use. That is inverted dropout.",
            "why": {
                "a": "A fifth of the units are 0, but dividing the rest by 0.8 makes up for "
                "exactly that.",
                "b": "Nothing random happens in grading, so one apple always gets one score.",
                "c": "The survivors are larger, but a fifth of the units are 0, and the two "
                "effects cancel.",
                "d": "This is inverted dropout: each unit keeps its expected value, and none is "
                "dropped in use.",
            },
            "source": (5, "Dropout"),
        },
        {
            "gaps": {"divisor": "0.2", "use": "it uses every unit as it is"},
            "answer": "c",
            "worked": "A unit with value u averages 0.8 × u/0.2 = 4u in training, and is only u "
            "in use. The survivors should be divided by 1 − 0.2.",
            "why": {
                "a": "A fifth of the units are lost, but that is not all that happens to them in "
                "training.",
                "b": "Grading drops no unit, so there is nothing random in it.",
                "c": "They are four times as large. The divisor should be the chance of "
                "surviving, 0.8.",
                "d": "The weights are tuned to sums that are not the ones that a new apple will "
                "give.",
            },
            "source": (5, "Dropout"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [05. Regularization and dropout](../notebooks/05_regularization_and_dropout.ipynb), under
# "Dropout".
#
# </details>

# %% [markdown]
# ## What next
#
# If a question caught you out, read its section again, and then try another version of it.
#
# Next: [07. Hold-out](../notebooks/07_hold_out.ipynb).
