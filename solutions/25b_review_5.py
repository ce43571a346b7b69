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
# # Review 5. Lessons 20 to 25
#
# *20 minutes · read up to [lesson 25](../notebooks/25_attribute_costs.ipynb) first*
#
# At work, a problem does not say which lesson it comes from, and nor do these eight. Two of them
# reach back to earlier lessons. Try each from memory. Where you are asked what is wrong, the
# answer may be that nothing is.
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. Answer a choice with a letter in quotes, such as `"a"`. For another version of a
# question, run `check.another("lift_engineers")` in a new cell, with that task's name. Read it
# closely: a small change can change the answer.

# %%
import numpy as np  # noqa: F401

from lecture_lib.course import load_checks

check = load_checks("25b_review_5")

# %% [markdown]
# ## Task 1. The lift engineers (1 point)
#
# A firm predicts which lifts will break down. It divides its records at random into sets 1, 2 and
# 3, and grows a tree on set 1 until the leaves are pure. To get a small tree, it then works up
# from the leaves, and replaces a question with a leaf whenever that makes no more errors on set 1.
# It quotes the final tree's error on set 3. What is wrong, if anything?
#
# - **(a)** The rows that judge the questions won't let any of them go.
# - **(b)** A question that ties with a leaf should have been kept.
# - **(c)** The quoted error tends to be lower than the true error.
# - **(d)** Nothing is wrong, with the small tree or the quoted error.

# %%
# Task: lift_engineers
### BEGIN SOLUTION
lift_engineers = "a"
### END SOLUTION

# %%
check("lift_engineers")

# %%
# Definition: lift_engineers
from lecture_lib.course.reviews import choice, pointing_to
from lecture_lib.course.tasks import Mistake, ValueTask, with_variants

task = choice(
    story="""
A firm predicts which lifts will break down. It divides its records at random into sets 1, 2 and 3,
and grows a tree on set 1 until the leaves are pure. To get a small tree, it then works up from the
leaves, and replaces a question with a leaf whenever that makes no more errors on set {judge}. It
quotes the final tree's error on set {quote}. What is wrong, if anything?
""",
    options=[
        "The rows that judge the questions won't let any of them go.",
        "A question that ties with a leaf should have been kept.",
        "The quoted error tends to be lower than the true error.",
        "Nothing is wrong, with the small tree or the quoted error.",
    ],
    versions=[
        {
            "gaps": {"judge": "1", "quote": "3"},
            "answer": "a",
            "worked": "The pure leaves make no errors on set 1, and a leaf in place of any "
            "question makes at least one. So nothing is pruned. The judging has to be done on set "
            "2.",
            "why": {
                "a": "The full tree is perfect on the rows that grew it, so every question seems "
                "to be needed.",
                "b": "A question that saves no errors only makes the tree larger, so a tie goes "
                "to the leaf.",
                "c": "Set 3 had no part in growing or in pruning, so it measures the final tree "
                "fairly.",
                "d": "The firm wanted a small tree, and this procedure won't give it one.",
            },
            "source": (23, "Let other rows judge"),
        },
        {
            "gaps": {"judge": "2", "quote": "3"},
            "answer": "d",
            "worked": "This is reduced-error pruning, with one set to grow the tree, one to prune "
            "it, and one to measure it.",
            "why": {
                "a": "Set 2 is new to the tree, so a question that only fitted noise tends to "
                "save nothing there, and goes.",
                "b": "A question has to save errors to stay. With a tie, the smaller tree does as "
                "well.",
                "c": "Set 3 had no say in any step, so its error leans neither way.",
                "d": "Growing, pruning and measuring each have rows of their own.",
            },
            "source": (23, "Let other rows judge"),
        },
        {
            "gaps": {"judge": "2", "quote": "2"},
            "answer": "c",
            "worked": "Every pruning step was chosen to suit set 2, accidents included. Rows that "
            "prune a tree can't also measure it, and set 3 was there for that.",
            "why": {
                "a": "The tree did not grow on set 2, so plenty of its questions will fail to "
                "help there.",
                "b": "A tie means that the question did no good on these rows, and the rule "
                "rightly drops it.",
                "c": "Each step was chosen to suit set 2, so the error on that set flatters the "
                "tree.",
                "d": "The firm has used only two of its three sets, and is likely to be "
                "disappointed in use.",
            },
            "source": (23, "The validation set gets overfitted too"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [23. Pruning](../notebooks/23_pruning.ipynb), under "Let other rows judge".
#
# </details>

# %% [markdown]
# ## Task 2. The shipping line (1 point)
#
# A shipping line has two trees that judge an engine. The first uses only an oil test at €6, and is
# wrong on 14% of engines. The second starts with the same test, sends 25% of the engines on to an
# inspection at €120, and is wrong on 10% of all engines. Both kinds of mistake cost the same.
# Above what price of a mistake, in euros, is the second tree the better buy? Give a whole number.

# %%
# Task: oil_samples
### BEGIN SOLUTION
oil_samples = 0.25 * 120 / (0.14 - 0.10)
### END SOLUTION

# %%
check("oil_samples")


# %%
# Definition: oil_samples
def engines(quick, lab, sent, cheap_error, dear_error):
    extra, saved = sent * lab / 100, (cheap_error - dear_error) / 100
    return ValueTask(
        points=1,
        question="A shipping line has two trees that judge an engine. The first uses only an oil "
        f"test at €{quick}, and is wrong on {cheap_error}% of engines. The second starts with the "
        f"same test, sends {sent}% of the engines on to an inspection at €{lab}, and is wrong on "
        f"{dear_error}% of all engines. Both kinds of mistake cost the same. Above what price of a "
        "mistake, in euros, is the second tree the better buy? Give a whole number.",
        answer=extra / saved,
        worked=f"Both trees pay the €{quick}. The second spends {sent / 100:g} × {lab} = "
        f"{extra:g} euros more on the mean engine, and lowers the chance of a mistake by "
        f"{cheap_error / 100:.2f} − {dear_error / 100:.2f} = {saved:g}. The totals are equal when "
        f"a mistake costs {extra:g} / {saved:g} = {extra / saved:.0f} euros.",
        tolerance=1.01,  # the next whole euro up is a fair answer too
        mistakes=[
            Mistake("inspects every engine", lab / saved, "Only some engines get the inspection."),
            Mistake(
                "charges one tree for the oil test",
                (quick + extra) / saved,
                "The first tree pays for the oil test too.",
            ),
            Mistake(
                "gives the extra bill",
                extra,
                "That is the extra cost of the tests. How many mistakes does it prevent?",
            ),
            Mistake(
                "divides by the second error",
                100 * extra / dear_error,
                "The inspections pay for the mistakes that they prevent, not those that are left.",
            ),
            Mistake(
                "divides by the first error",
                100 * extra / cheap_error,
                "The inspections do not prevent all of the first tree's mistakes.",
            ),
        ],
        **pointing_to(25, "Where it misleads"),
    )


def draw_engines(rng):
    dear_error = int(rng.integers(6, 13))
    return {
        "quick": int(rng.integers(4, 13)),
        "lab": 20 * int(rng.integers(3, 11)),
        "sent": int(rng.choice([20, 25, 30, 40])),
        "cheap_error": dear_error + int(rng.choice([2, 4, 5])),
        "dear_error": dear_error,
    }


first = {"quick": 6, "lab": 120, "sent": 25, "cheap_error": 14, "dear_error": 10}
task = with_variants(engines, first, draw_engines)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [25. Attribute costs](../notebooks/25_attribute_costs.ipynb), under "Where it misleads".
#
# </details>

# %% [markdown]
# ## Task 3. The weather buoys (1 point)
#
# A harbour predicts fog from the readings of its buoys, on days that are far enough apart to be
# unrelated. Radio faults erase readings at random, so half of the rows have a gap, and new rows
# will too. `accuracy` is reported as what to expect on all new rows. What is wrong, if anything?
#
# ```python
# imputer = SimpleImputer(strategy="median")
# model = make_pipeline(imputer, DecisionTreeClassifier())
# accuracy = cross_val_score(model, X, y, cv=folds).mean()
# ```
#
# - **(a)** Nothing is wrong: the figure is a fair one to report.
# - **(b)** The figure leaves out a kind of row that is common in use.
# - **(c)** A gap should be filled with 0, and not with a typical value.
# - **(d)** The tested rows carry a trace of the answer in their readings.

# %%
# Task: weather_buoys
### BEGIN SOLUTION
weather_buoys = "a"
### END SOLUTION

# %%
check("weather_buoys")

# %%
# Definition: weather_buoys
task = choice(
    story="""
A harbour predicts fog from the readings of its buoys, on days that are far enough apart to be
unrelated. Radio faults erase readings at random, so half of the rows have a gap, and new rows will
too. `accuracy` is reported as what to expect on all new rows. What is wrong, if anything?

```python
{code}
accuracy = cross_val_score(model, {rows}, cv=folds).mean()
```
""",
    options=[
        "Nothing is wrong: the figure is a fair one to report.",
        "The figure leaves out a kind of row that is common in use.",
        "A gap should be filled with 0, and not with a typical value.",
        "The tested rows carry a trace of the answer in their readings.",
    ],
    versions=[
        {
            "gaps": {
                "code": 'imputer = SimpleImputer(strategy="median")\n'
                "model = make_pipeline(imputer, DecisionTreeClassifier())",
                "rows": "X, y",
            },
            "answer": "a",
            "worked": "The imputer is inside the pipeline. It learns its medians from each "
            "split's training rows, without their classes, and fills a test row just as it will "
            "fill a new one.",
            "why": {
                "a": "The filling is learned inside each split, and can be done in the same way "
                "for a new row.",
                "b": "No row is dropped. Those with gaps are filled, and tested like the others.",
                "c": "A 0 would be a guess as well, and for a reading such as air pressure an "
                "absurd one.",
                "d": "The medians come from the training rows of each split, and no class is used "
                "in finding them.",
            },
            "source": (22, "Real gaps"),
        },
        {
            "gaps": {
                "code": 'filled = X.fillna(X.groupby(y).transform("median"))\n'
                "model = DecisionTreeClassifier()",
                "rows": "filled, y",
            },
            "answer": "d",
            "worked": "Each gap is filled with the median of its own row's class, before the "
            "split. That writes the answer into the test rows, and a new row can't be filled in "
            "that way.",
            "why": {
                "a": "Tomorrow's row could not be prepared in the way that the tested rows were.",
                "b": "Every row is kept and tested, whether it had a gap or not.",
                "c": "0 is no more the lost reading than a median is, and it is usually further "
                "off.",
                "d": "Each gap was filled from its own row's class, which nobody knows for a new "
                "day.",
            },
            "source": (22, "Where it misleads"),
        },
        {
            "gaps": {
                "code": "whole = X.notna().all(axis=1)\nmodel = DecisionTreeClassifier()",
                "rows": "X[whole], y[whole]",
            },
            "answer": "b",
            "worked": "Only complete rows are tested, and half of the new rows will not be "
            "complete. Those have less to go on, and the figure says nothing about them.",
            "why": {
                "a": "The model would be likely to do worse in use than this figure says.",
                "b": "Rows with gaps are never tested, and they will be half of the model's work.",
                "c": "This code fills in no typical value, and a 0 would pass for a real reading.",
                "d": "No reading is changed or filled in, so nothing of the class can have got "
                "into one.",
            },
            "source": (22, "One contract left"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [22. Missing values](../notebooks/22_missing_values.ipynb), under "Real gaps".
#
# </details>

# %% [markdown]
# ## Task 4. The permit office (1 point)
#
# A council tries two finished trees on the same 600 fresh applications for permits. The small tree
# gets 40 wrong, and the large one 52. Both get most of the applications right. The council
# compares them row by row, at α = 0.05. What will its test find?
#
# - **(a)** There is evidence that the two trees are equally good.
# - **(b)** There is no evidence of a difference between the trees.
# - **(c)** It could go either way, for all that we have been told.
# - **(d)** There is evidence that the small tree has the lower error.

# %%
# Task: permit_office
### BEGIN SOLUTION
permit_office = "c"
### END SOLUTION

# %%
check("permit_office")

# %%
# Definition: permit_office
task = choice(
    story="""
A council tries two finished trees on the same 600 fresh applications for permits. The small tree
gets 40 wrong, and the large one 52. {shared} The council compares them row by row, at α = 0.05.
What will its test find?
""",
    options=[
        "There is evidence that the two trees are equally good.",
        "There is no evidence of a difference between the trees.",
        "It could go either way, for all that we have been told.",
        "There is evidence that the small tree has the lower error.",
    ],
    versions=[
        {
            "gaps": {"shared": "Both get most of the applications right."},
            "answer": "c",
            "worked": "McNemar's test needs the rows that just one tree gets right. They could "
            "split 12 to 0, with a p-value of 0.0005, or 52 to 40, with 0.25.",
            "why": {
                "a": "A test like this can find a difference or fail to. It never finds equality.",
                "b": "If the large tree makes all of the small one's errors, the score is 12 to "
                "0, and a fair coin hardly ever does that.",
                "c": "The verdict depends on how many errors the trees share, and the two totals "
                "don't say.",
                "d": "If the trees share no error, the score is 52 to 40, and a fair coin often "
                "does that.",
            },
            "source": (18, "The same accuracies, another verdict"),
        },
        {
            "gaps": {"shared": "There are 38 that both get wrong."},
            "answer": "d",
            "worked": "Take away the 38 shared errors, and the small tree leads by 14 to 2. "
            "McNemar's exact test gives a p-value of 0.004.",
            "why": {
                "a": "Sharing most of their errors does not make them equal, and this test could "
                "never show that.",
                "b": "The error rates are close, but both trees sat the same exam. Count the rows "
                "on which just one is right.",
                "c": "The two totals and the shared errors fix the whole agreement table, and the "
                "test needs no more.",
                "d": "Where just one tree is right, the score is 14 to 2, and the p-value is "
                "0.004.",
            },
            "source": (18, "A fair coin"),
        },
        {
            "gaps": {"shared": "There are 10 that both get wrong."},
            "answer": "b",
            "worked": "Take away the 10 shared errors, and the small tree leads by 42 to 30. "
            "McNemar's exact test gives a p-value of 0.19.",
            "why": {
                "a": "A test of a difference can't show that there is none. A real gap may be too "
                "small for 600 rows.",
                "b": "A lead of 42 to 30 has a p-value of 0.19.",
                "c": "With the shared errors known, both counts of disagreements follow, and so "
                "does the p-value.",
                "d": "The score is 42 to 30 where just one is right, and a fair coin is that "
                "uneven about one time in five.",
            },
            "source": (18, "A fair coin"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [18. McNemar's test](../notebooks/18_mcnemar.ipynb), under "The same accuracies, another
# verdict".
#
# </details>

# %% [markdown]
# ## Task 5. The shoe shop (1 point)
#
# A shoe shop has 64 orders, of which half were sent back. All four columns are nominal. Which of
# them goes at the root of a tree that chooses by gain ratio, with both of C4.5's guards?
#
# | Column | Rows in each branch | Gain | Split information |
# | --- | --- | --- | --- |
# | Order code | 1 in each of 64 | 1.00 | 6.00 |
# | Brand | 16, 16, 16, 16 | 0.48 | 2.00 |
# | Sale item | 12, 52 | 0.22 | 0.70 |
# | Paid by card | 32, 32 | 0.19 | 1.00 |
#
# - **(a)** Order code
# - **(b)** Brand
# - **(c)** Sale item
# - **(d)** Paid by card

# %%
# Task: shoe_shop
### BEGIN SOLUTION
shoe_shop = "b"
### END SOLUTION

# %%
check("shoe_shop")

# %%
# Definition: shoe_shop
task = choice(
    story="""
A shoe shop has 64 orders, of which half were sent back. All four columns are nominal. Which of
them goes at the root of a tree that chooses {rule}?

| Column | Rows in each branch | Gain | Split information |
| --- | --- | --- | --- |
| Order code | 1 in each of 64 | 1.00 | 6.00 |
| Brand | 16, 16, 16, 16 | 0.48 | 2.00 |
| Sale item | 12, 52 | 0.22 | 0.70 |
| Paid by card | 32, 32 | 0.19 | 1.00 |
""",
    options=[
        "Order code",
        "Brand",
        "Sale item",
        "Paid by card",
    ],
    versions=[
        {
            "gaps": {"rule": "by gain ratio, with both of C4.5's guards"},
            "answer": "b",
            "worked": "The order code has no two branches of two rows, so it is refused. The sale "
            "item and the card have less than the average gain, with or without the code. That "
            "leaves the brand.",
            "why": {
                "a": "No branch of it has two rows, so one of the guards refuses it.",
                "b": "It is the only column that passes both guards.",
                "c": "It has the highest ratio, 0.31, but its gain is below the average, so it "
                "may not compete.",
                "d": "It has the lowest gain of all, which is well below the average.",
            },
            "source": (20, "Where it misleads"),
        },
        {
            "gaps": {"rule": "by gain ratio alone, with no guards"},
            "answer": "c",
            "worked": "The ratios are 1.00/6.00 = 0.17, 0.48/2.00 = 0.24, 0.22/0.70 = 0.31 and "
            "0.19/1.00 = 0.19. The lopsided split wins, on its small split information.",
            "why": {
                "a": "It pays 6 bits for its 64 branches, which leaves a ratio of 0.17, the "
                "lowest here.",
                "b": "It gains a good deal, but it pays 2 bits for that, and 0.24 is not the "
                "highest ratio.",
                "c": "Its ratio is 0.31. Gain ratio leans towards lopsided splits.",
                "d": "Two equal branches cost a whole bit, so its ratio is just its gain, 0.19.",
            },
            "source": (20, "Where it misleads"),
        },
        {
            "gaps": {"rule": "by gain alone, with no guards"},
            "answer": "a",
            "worked": "Every branch of the order code is pure, so it gains the whole bit. Gain "
            "does not charge for branches, although this split predicts nothing.",
            "why": {
                "a": "It gains all that there is to gain, and is useless for a new order.",
                "b": "It may be the most useful column, but this tree looks only at the gain, and "
                "0.48 is not the highest.",
                "c": "Its low split information is no help, because this tree does not divide by "
                "it.",
                "d": "Plain gain gives no credit for few or equal branches, and 0.19 is the "
                "lowest.",
            },
            "source": (20, "One more column"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [20. Gain ratio](../notebooks/20_gain_ratio.ipynb), under "Where it misleads".
#
# </details>

# %% [markdown]
# ## Task 6. The repair shop (1 point)
#
# A repair shop's tree asks one question: has the phone been wet? It scores wet phones 0.7 for
# being beyond repair, and dry ones 0.2. Among the test rows, 12 wet and 8 dry phones are beyond
# repair, and 5 wet and 45 dry ones can be mended. The owner wants the usual single number for how
# well the scores rank these phones, whatever the threshold. What is it? Give at least two
# decimals.

# %%
# Task: phone_repairs
### BEGIN SOLUTION
phone_repairs = (12 * 45 + (12 * 5 + 8 * 45) / 2) / (20 * 50)
### END SOLUTION

# %%
check("phone_repairs")


# %%
# Definition: phone_repairs
def phones(tp, fn, fp, tn):
    pairs, wins, ties = (tp + fn) * (fp + tn), tp * tn, tp * fp + fn * tn
    area = (wins + ties / 2) / pairs
    return ValueTask(
        points=1,
        question="A repair shop's tree asks one question: has the phone been wet? It scores wet "
        f"phones 0.7 for being beyond repair, and dry ones 0.2. Among the test rows, {tp} wet and "
        f"{fn} dry phones are beyond repair, and {fp} wet and {tn} dry ones can be mended. The "
        "owner wants the usual single number for how well the scores rank these phones, whatever "
        "the threshold. What is it? Give at least two decimals.",
        answer=area,
        worked=f"That is the AUC. There are {tp + fn} × {fp + tn} = {pairs:,} pairs of a positive "
        f"and a negative. In {tp} × {tn} = {wins:,} the positive scores higher, and "
        f"{tp} × {fp} + {fn} × {tn} = {ties:,} are ties, which count a half. So it is "
        f"({wins:,} + {ties / 2:g}) / {pairs:,} = {area:.3f}.",
        tolerance=0.0051,  # some areas end in a 5, and may be rounded either way
        mistakes=[
            Mistake("drops the ties", wins / pairs, "Two phones in one leaf tie. That counts too."),
            Mistake("counts ties as wins", (wins + ties) / pairs, "A tie is not worth a full win."),
            Mistake("ranks backwards", 1 - area, "That counts the pairs in the wrong order."),
            Mistake(
                "gives the accuracy",
                (tp + tn) / (tp + fn + fp + tn),
                "That is the accuracy at one threshold. Think of pairs of phones.",
            ),
            Mistake(
                "gives the recall",
                tp / (tp + fn),
                "That is the recall at one threshold. The other phones matter too.",
            ),
        ],
        also_right=[round(area, 2)],
        **pointing_to(12, "The area is a chance"),
    )


def draw_phones(rng):
    tp, fp = int(rng.integers(11, 19)), 5 * int(rng.integers(1, 4))
    return {"tp": tp, "fn": 20 - tp, "fp": fp, "tn": 50 - fp}


task = with_variants(phones, {"tp": 12, "fn": 8, "fp": 5, "tn": 45}, draw_phones)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [12. ROC and AUC](../notebooks/12_roc_and_auc.ipynb), under "The area is a chance".
#
# </details>

# %% [markdown]
# ## Task 7. The brewery (1 point)
#
# A brewery's tree has searched 30 numeric columns, and split on the temperature of the mash. To
# test that one split, the brewer counts 40 new batches. With 1 degree of freedom, χ² is 6.79 and
# the p-value 0.009. She reports that figure as roughly the chance of so large a χ² from a useless
# split. What is wrong, if anything?
#
# | Mash | Sour | Fine |
# | --- | --- | --- |
# | Warm | 2 | 1 |
# | Cool | 4 | 33 |
#
# - **(a)** Nothing is wrong: the p-value means what she says it does.
# - **(b)** The split was picked for looking good on these very rows.
# - **(c)** A table of four cells has three degrees of freedom, not one.
# - **(d)** Some expected counts are too small for the χ² distribution.

# %%
# Task: brewery_batches
### BEGIN SOLUTION
brewery_batches = "d"
### END SOLUTION

# %%
check("brewery_batches")

# %%
# Definition: brewery_batches
task = choice(
    story="""
A brewery's tree has searched 30 numeric columns, and split on the temperature of the mash. To test
that one split, the brewer counts {rows}. With 1 degree of freedom, χ² is {statistic} and the
p-value {pvalue}. She reports that figure as roughly the chance of so large a χ² from a useless
split. What is wrong, if anything?

| Mash | Sour | Fine |
| --- | --- | --- |
| Warm | {warm} |
| Cool | {cool} |
""",
    options=[
        "Nothing is wrong: the p-value means what she says it does.",
        "The split was picked for looking good on these very rows.",
        "A table of four cells has three degrees of freedom, not one.",
        "Some expected counts are too small for the χ² distribution.",
    ],
    versions=[
        {
            "gaps": {
                "rows": "40 new batches",
                "statistic": "6.79",
                "pvalue": "0.009",
                "warm": "2 | 1",
                "cool": "4 | 33",
            },
            "answer": "d",
            "worked": "Only 3 batches are warm, and 6 of the 40 are sour. So the warm row expects "
            "0.45 sour and 2.55 fine, far below the 5 that the approximation asks for.",
            "why": {
                "a": "Shuffle the sour batches among these 40, and a χ² this large comes up about "
                "5% of the time.",
                "b": "These batches were brewed afterwards, so they had no say in the split.",
                "c": "Once the totals are fixed, one cell settles the other three: (2 − 1) × (2 − "
                "1) = 1.",
                "d": "The warm row expects 0.45 and 2.55 batches, and the usual rule asks for 5 "
                "in each cell.",
            },
            "source": (24, "Could it be chance?"),
        },
        {
            "gaps": {
                "rows": "the 100 batches that the tree was grown on",
                "statistic": "5.67",
                "pvalue": "0.017",
                "warm": "20 | 20",
                "cool": "16 | 44",
            },
            "answer": "b",
            "worked": "The tree tried every cut of 30 columns on these batches, and kept the "
            "best. The test treats it as the only one tried, so even pure noise would nearly "
            "always pass.",
            "why": {
                "a": "With 30 columns of pure noise, her procedure would nearly always give a "
                "p-value this small.",
                "b": "It is the best of a great many cuts, and the test takes it for the only one "
                "tried.",
                "c": "The degrees of freedom are (branches − 1) × (classes − 1), which is 1.",
                "d": "The smallest expected count is 40 × 36 / 100 = 14.4, well above 5.",
            },
            "source": (24, "Could it be chance?"),
        },
        {
            "gaps": {
                "rows": "100 new batches",
                "statistic": "5.67",
                "pvalue": "0.017",
                "warm": "20 | 20",
                "cool": "16 | 44",
            },
            "answer": "a",
            "worked": "One split, fixed beforehand, is tested on new rows, and the smallest "
            "expected count is 14.4. Two branches and two classes have 1 degree of freedom.",
            "why": {
                "a": "It is one test, on fresh rows, with large enough expected counts.",
                "b": "The search was done on other batches. On these, just one split has been "
                "tried.",
                "c": "The totals of the rows and of the columns are all fixed, which leaves one "
                "cell free.",
                "d": "Every cell expects at least 14 batches, and the usual rule asks for 5.",
            },
            "source": (24, "Could it be chance?"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [24. χ² and description length](../notebooks/24_chi_squared_and_mdl.ipynb), under "Could
# it be chance?"
#
# </details>

# %% [markdown]
# ## Task 8. The tyre maker (1 point)
#
# A tyre maker wants a one-question tree that tells good tyres from bad by the time that they spent
# in the mould. It has tried cutting that time into more and more intervals. Which tree should it
# expect to do best on new tyres?
#
# | Intervals | 2 | 3 | 5 | 12 |
# | --- | --- | --- | --- | --- |
# | Gain | 0.20 | 0.54 | 0.58 | 0.69 |
# | Training error | 0.29 | 0.10 | 0.09 | 0.06 |
# | Cross-validated error | 0.31 | 0.11 | 0.15 | 0.20 |
#
# - **(a)** The one with 2 intervals
# - **(b)** The one with 3 intervals
# - **(c)** The one with 5 intervals
# - **(d)** The one with 12 intervals

# %%
# Task: tyre_maker
### BEGIN SOLUTION
tyre_maker = "b"
### END SOLUTION

# %%
check("tyre_maker")

# %%
# Definition: tyre_maker
task = choice(
    story="""
A tyre maker wants a one-question tree that tells good tyres from bad by the time that they spent
in the mould. It has tried cutting that time into more and more intervals. Which tree should it
expect to do best on new tyres?

| Intervals | 2 | 3 | 5 | 12 |
| --- | --- | --- | --- | --- |
| Gain | {gain} |
| Training error | {train} |
| Cross-validated error | {error} |
""",
    options=[
        "The one with 2 intervals",
        "The one with 3 intervals",
        "The one with 5 intervals",
        "The one with 12 intervals",
    ],
    versions=[
        {
            "gaps": {
                "gain": "0.20 | 0.54 | 0.58 | 0.69",
                "train": "0.29 | 0.10 | 0.09 | 0.06",
                "error": "0.31 | 0.11 | 0.15 | 0.20",
            },
            "answer": "b",
            "worked": "More cuts never lower the gain or raise the training error, so neither can "
            "say when to stop. The error on held-out rows is lowest at 3 intervals.",
            "why": {
                "a": "It is the simplest, but it is poor even on its own training rows. One cut "
                "misses part of the pattern.",
                "b": "It has the lowest error on rows that it was not grown on. Later cuts only "
                "fence off luck.",
                "c": "Its two extra cuts help a little on the training rows, and do harm on the "
                "others.",
                "d": "It has the highest gain, but more cuts never lower the gain, even when they "
                "only fit noise.",
            },
            "source": (21, "How many intervals?"),
        },
        {
            "gaps": {
                "gain": "0.10 | 0.22 | 0.55 | 0.66",
                "train": "0.36 | 0.27 | 0.10 | 0.07",
                "error": "0.38 | 0.30 | 0.12 | 0.19",
            },
            "answer": "c",
            "worked": "Gain and training error always favour more cuts, so go by the held-out "
            "rows. Their error is lowest at 5 intervals.",
            "why": {
                "a": "Its two errors are close together, but both are high. That is underfitting.",
                "b": "It is wrong on more than a quarter of its own training rows, so there is "
                "pattern left to find.",
                "c": "Its cross-validated error is the lowest. Up to here the cuts find pattern, "
                "and after it luck.",
                "d": "Its gain and training error are the best, as they would be with any extra "
                "cuts. They were measured on the rows that chose the cuts.",
            },
            "source": (21, "How many intervals?"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [21. Continuous attributes](../notebooks/21_continuous_attributes.ipynb), under "How many
# intervals?"
#
# </details>

# %% [markdown]
# ## What next
#
# If a question caught you out, read its section again, and then try another version of it.
#
# Next: [26. Your own data](../notebooks/26_your_own_data.ipynb).
