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
# # Review 4. Lessons 16 to 19
#
# *20 minutes · read up to [lesson 19](../notebooks/19_friedman_and_nemenyi.ipynb) first*
#
# At work, a problem does not say which lesson it comes from, and nor do these eight. Two of them
# reach back to earlier lessons. Try each from memory. Where you are asked what is wrong, the
# answer may be that nothing is.
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. Answer a choice with a letter in quotes, such as `"a"`. For another version of a
# question, run `check.another("sorting_office")` in a new cell, with that task's name. Read it
# closely: a small change can change the answer.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("19b_review_4")

# %% [markdown]
# ## Task 1. The sorting office (1 point)
#
# A postal service reads handwritten addresses by machine. It has one table of 2,000 letters, and
# two learners. The one that it picks will be trained again each month, on a new table of that kind
# and size. It asks which learner is better. Which test fits the question?
#
# - **(a)** A binomial test of an error count against a fixed rate
# - **(b)** Friedman's test on the ranks within each data set
# - **(c)** The corrected t-test on differences over shared folds
# - **(d)** McNemar's test on the rows that just one gets right

# %%
# Task: sorting_office
### BEGIN SOLUTION
sorting_office = "c"
### END SOLUTION

# %%
check("sorting_office")

# %%
# Definition: sorting_office
from lecture_lib.course.reviews import choice, pointing_to
from lecture_lib.course.tasks import Mistake, ValueTask, with_variants

task = choice(
    story="""
A postal service reads handwritten addresses by machine. {situation} Which test fits the question?
""",
    options=[
        "A binomial test of an error count against a fixed rate",
        "Friedman's test on the ranks within each data set",
        "The corrected t-test on differences over shared folds",
        "McNemar's test on the rows that just one gets right",
    ],
    versions=[
        {
            "gaps": {
                "situation": "It has one table of 2,000 letters, and two learners. The one that "
                "it picks will be trained again each month, on a new table of that kind and size. "
                "It asks which learner is better.",
            },
            "answer": "c",
            "worked": "The question is about two learners on one kind of data, so the luck of the "
            "training rows counts too. Folds vary those, and the correction allows for their "
            "overlap.",
            "why": {
                "a": "No rate has been promised. Both errors are measured, and each has its own "
                "luck.",
                "b": "That needs many independent data sets, and folds of one table are not that.",
                "c": "It compares learners, over several training sets, and allows for the rows "
                "that those share.",
                "d": "That judges two fitted models, and allows for no luck in the training rows. "
                "These models will be replaced.",
            },
            "source": (17, "Two repairs"),
        },
        {
            "gaps": {
                "situation": "It is offered two sealed machines, which can't be trained again, "
                "and runs both on the same 2,000 fresh letters. It asks which machine is better.",
            },
            "answer": "d",
            "worked": "There are two fitted models and one test set. Only the letters that just "
            "one of them reads rightly can tell them apart.",
            "why": {
                "a": "That would treat one machine's measured error as a known rate, and ignore "
                "that both read the same letters.",
                "b": "There is one set of letters here, and so just one ranking.",
                "c": "Folds are for training a learner several times, and these machines can't be "
                "trained.",
                "d": "It compares two fitted models on one shared test set.",
            },
            "source": (18, "Where it misleads"),
        },
        {
            "gaps": {
                "situation": "It has bought one sealed machine, with a promise of at most 2% "
                "errors, and runs it on 2,000 fresh letters. It asks whether the promise is "
                "broken.",
            },
            "answer": "a",
            "worked": "There is one fitted model, one test set and one promised rate. Under the "
            "promise, the number of errors is binomial.",
            "why": {
                "a": "Each letter is a toss of a coin, and the promise says how that coin may "
                "fall.",
                "b": "One machine on one set of letters leaves nothing to rank.",
                "c": "There is no second learner to take differences from, and nothing is being "
                "trained.",
                "d": "That needs two models' answers for each letter, and there is only one "
                "machine.",
            },
            "source": (16, "A test from scratch"),
        },
        {
            "gaps": {
                "situation": "It has tried five learners on tables from 15 countries, each with "
                "its own script. It asks whether any of them tend to do better than others, on "
                "scripts in general.",
            },
            "answer": "b",
            "worked": "There are several learners and many independent data sets, whose errors "
            "are not on one scale. So rank the learners within each, and test the mean ranks.",
            "why": {
                "a": "No rate has been promised, and an error means something else in each script.",
                "b": "It asks whether several learners differ across many data sets.",
                "c": "That is for a pair of learners on one table. It says nothing about scripts "
                "that are not in that table.",
                "d": "That compares two fitted models on one test set. Here there are five "
                "learners, and 15 test sets.",
            },
            "source": (19, "First: is there any difference?"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [17. The paired t-test](../notebooks/17_paired_t_test.ipynb), under "Two repairs". Other
# versions draw on lessons [16. The binomial test](../notebooks/16_binomial_test.ipynb),
# [18. McNemar's test](../notebooks/18_mcnemar.ipynb) and
# [19. Friedman and Nemenyi](../notebooks/19_friedman_and_nemenyi.ipynb).
#
# </details>

# %% [markdown]
# ## Task 2. The bicycle hire (1 point)
#
# A city forecasts each day's demand for hire bicycles, which drifts from month to month. It has
# five years of days. It trains on the first three years, validates on the fourth and tests on the
# fifth. It tunes a model on the first two sets, refits it on both, and scores it on the test days.
# The score disappoints, so it tries five other sets of columns, and reports the best test score.
# What is wrong, if anything?
#
# - **(a)** The validation days should have been kept out of the refit.
# - **(b)** The test days have had a say in which model is reported.
# - **(c)** The model has learned from days after those that it forecasts.
# - **(d)** Nothing is wrong: the figure is a fair one to report.

# %%
# Task: bicycle_hire
### BEGIN SOLUTION
bicycle_hire = "b"
### END SOLUTION

# %%
check("bicycle_hire")

# %%
# Definition: bicycle_hire
task = choice(
    story="""
A city forecasts each day's demand for hire bicycles, which drifts from month to month. It has five
years of days. {split} It tunes a model on the first two sets, refits it on both, and scores it on
the test days. {then} What is wrong, if anything?
""",
    options=[
        "The validation days should have been kept out of the refit.",
        "The test days have had a say in which model is reported.",
        "The model has learned from days after those that it forecasts.",
        "Nothing is wrong: the figure is a fair one to report.",
    ],
    versions=[
        {
            "gaps": {
                "split": "It trains on the first three years, validates on the fourth and tests "
                "on the fifth.",
                "then": "The score disappoints, so it tries five other sets of columns, and "
                "reports the best test score.",
            },
            "answer": "b",
            "worked": "The split follows time, as it should. But six models were compared on the "
            "test days, which makes those a validation set, and the best score flatters.",
            "why": {
                "a": "Once the settings are chosen, those days have done their job, and more rows "
                "tend to make a better model.",
                "b": "Going back after a look turns the test set into a validation set.",
                "c": "The test days are the last year, and all that the model learns from comes "
                "before them.",
                "d": "The first score was a fair one. The one that was reported tends to be "
                "better than the model deserves.",
            },
            "source": (10, "Three sets, three jobs"),
        },
        {
            "gaps": {
                "split": "It deals the days at random into training, validation and test sets.",
                "then": "It reports that score.",
            },
            "answer": "c",
            "worked": "After shuffling, most test days lie between training days, so the model "
            "only fills in small gaps. A real forecast knows nothing of the days after it.",
            "why": {
                "a": "Refitting on both sets is the usual third step, and it touches no test day.",
                "b": "The tuning used the other two sets, and the test days were scored once.",
                "c": "Shuffled, a test day has training days on both sides. In use there will be "
                "none after it.",
                "d": "This test is much easier than the job that the model will have to do.",
            },
            "source": (10, "Three leaks"),
        },
        {
            "gaps": {
                "split": "It trains on the first three years, validates on the fourth and tests "
                "on the fifth.",
                "then": "The score disappoints, but it reports that score.",
            },
            "answer": "d",
            "worked": "The test days come last, as they will in use. They had no say in the "
            "tuning, and were scored once.",
            "why": {
                "a": "The figure comes from the fifth year, so training on the fourth does it no "
                "harm.",
                "b": "The settings were chosen on the fourth year, and nothing was changed after "
                "the test.",
                "c": "Four years train and tune the model, and the year that it forecasts comes "
                "after them.",
                "d": "The split follows time, and the order is tune, refit, and test once.",
            },
            "source": (10, "Three sets, three jobs"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [10. Tuning and the test set](../notebooks/10_tuning_and_the_test_set.ipynb), under "Three
# sets, three jobs".
#
# </details>

# %% [markdown]
# ## Task 3. The gas meters (1 point)
#
# A gas company runs two finished models on the same 300 fresh photographs of meters. The old one
# misreads 20, and the new one 13. There are 12 photographs that both misread. Could the gap be
# luck? Give the exact two-sided p-value of the test that fits, to three decimals.

# %%
# Task: meter_readers
### BEGIN SOLUTION
meter_readers = 2 * (1 + 9) / 2**9
### END SOLUTION

# %%
check("meter_readers")

# %%
# Definition: meter_readers
from math import comb


def meters(m, shared, only_old, only_new):
    n = only_old + only_new
    ways = [comb(n, i) for i in range(only_old + 1)]
    pvalue = 2 * sum(ways) / 2**n
    return ValueTask(
        points=1,
        question=f"A gas company runs two finished models on the same {m} fresh photographs of "
        f"meters. The old one misreads {shared + only_new}, and the new one {shared + only_old}. "
        f"There are {shared} photographs that both misread. Could the gap be luck? Give the exact "
        "two-sided p-value of the test that fits, to three decimals.",
        answer=pvalue,
        worked=f"This is McNemar's test. Take away the {shared} shared errors: the new model alone "
        f"is right on {only_new}, and the old one alone on {only_old}. For {n} tosses of a fair "
        f"coin, the p-value is 2 × ({' + '.join(map(str, ways))}) / {2**n} = {pvalue:.3f}.",
        tolerance=0.0006,
        mistakes=[
            Mistake("takes one tail", pvalue / 2, "That is one tail. Either model might have won."),
            Mistake(
                "takes one count",
                2 * ways[-1] / 2**n,
                "That is the chance of just this gap. Wider ones count too.",
            ),
            Mistake(
                "leaves out the count seen",
                2 * sum(ways[:-1]) / 2**n,
                "That is the chance of a wider gap. The one that was seen counts too.",
            ),
            Mistake(
                "keeps the shared errors",
                sum(comb(n + 2 * shared, i) for i in range(only_old + shared + 1))
                / 2 ** (n + 2 * shared - 1),
                "A photograph that both misread says nothing about which is better.",
            ),
            Mistake(
                "gives χ²",
                (only_new - only_old - 1) ** 2 / n,
                "That is the χ² statistic, and not a p-value.",
            ),
            Mistake(
                "gives the gap", (only_new - only_old) / m, "That is the gap between the errors."
            ),
        ],
        also_right=[round(pvalue, 3)],
        **pointing_to(18, "A fair coin"),
    )


def draw_meters(rng):
    m, shared = 100 * int(rng.integers(2, 7)), int(rng.integers(5, 20))
    only_old, only_new = int(rng.integers(1, 3)), int(rng.integers(5, 10))
    return {"m": m, "shared": shared, "only_old": only_old, "only_new": only_new}


task = with_variants(meters, {"m": 300, "shared": 12, "only_old": 1, "only_new": 8}, draw_meters)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [18. McNemar's test](../notebooks/18_mcnemar.ipynb), under "A fair coin".
#
# </details>

# %% [markdown]
# ## Task 4. The forest survey (1 point)
#
# A forestry agency compares learners A, B and C on 12 independent data sets. Their mean ranks are
# 1.25, 2.00 and 2.75. At α = 0.05, Friedman's test rejects, and the critical difference is 0.96.
# What may the agency report?
#
# - **(a)** A ranks better than C, and no other pair is told apart.
# - **(b)** There is no evidence of a difference for any of the pairs.
# - **(c)** A ranks better than B, and it ranks better than C as well.
# - **(d)** A ranks better than C, and B is shown to be as good as A.

# %%
# Task: forest_survey
### BEGIN SOLUTION
forest_survey = "a"
### END SOLUTION

# %%
check("forest_survey")

# %%
# Definition: forest_survey
task = choice(
    story="""
A forestry agency compares learners A, B and C on 12 independent data sets. Their mean ranks are
{ranks}. At α = 0.05, Friedman's test {verdict}, and the critical difference is 0.96. What may the
agency report?
""",
    options=[
        "A ranks better than C, and no other pair is told apart.",
        "There is no evidence of a difference for any of the pairs.",
        "A ranks better than B, and it ranks better than C as well.",
        "A ranks better than C, and B is shown to be as good as A.",
    ],
    versions=[
        {
            "gaps": {"ranks": "1.25, 2.00 and 2.75", "verdict": "rejects"},
            "answer": "a",
            "worked": "Friedman's test rejects, so go on to the pairs. The gaps are 0.75 from A "
            "to B, 0.75 from B to C, and 1.50 from A to C. Only the last reaches 0.96.",
            "why": {
                "a": "Only the gap of 1.50 reaches 0.96. The other two leave the question open.",
                "b": "Friedman's test rejects, and not every gap is below 0.96.",
                "c": "A leads B by 0.75, which is short of the critical difference.",
                "d": "A gap that is too small to count is no proof of equality. By that rule B "
                "would be as good as C too.",
            },
            "source": (19, "Then: which pairs?"),
        },
        {
            "gaps": {"ranks": "1.25, 2.25 and 2.50", "verdict": "rejects"},
            "answer": "c",
            "worked": "Friedman's test rejects, so go on to the pairs. A leads B by 1.00 and C by "
            "1.25, and both reach 0.96. B leads C by only 0.25.",
            "why": {
                "a": "The gap from A to C is not the only one that reaches 0.96.",
                "b": "Friedman's test rejects, and the widest gap is well beyond 0.96.",
                "c": "Its leads of 1.00 and 1.25 both reach the critical difference.",
                "d": "This test can never show that two learners are equally good.",
            },
            "source": (19, "Then: which pairs?"),
        },
        {
            "gaps": {"ranks": "1.75, 2.00 and 2.25", "verdict": "does not reject"},
            "answer": "b",
            "worked": "Friedman's test comes first, and it does not reject, so no claim is made "
            "about any pair. The widest gap, 0.50, is short of 0.96 anyway.",
            "why": {
                "a": "A leads C by 0.50, which is about half of what it would take.",
                "b": "When Friedman's test does not reject, that is all there is to say.",
                "c": "A has the best mean rank, but some learner always has. Leads of 0.25 and "
                "0.50 come easily by luck.",
                "d": "A's lead over C is too small to count, and a small gap does not show that "
                "two learners are equal.",
            },
            "source": (19, "Then: which pairs?"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [19. Friedman and Nemenyi](../notebooks/19_friedman_and_nemenyi.ipynb), under "Then: which
# pairs?"
#
# </details>

# %% [markdown]
# ## Task 5. The pharmacy (1 point)
#
# A pharmacy may use a pill sorter only if its true error is below 5%. It fixes its plan
# beforehand, with α = 0.05, and tries the sorter on 400 fresh pills, picked at random. It counts
# 10 errors, and the code gives 0.009. The report says: "There is evidence that the true error is
# below 5%." What is wrong, if anything?
#
# ```python
# stats.binomtest(10, 400, 0.05, alternative="less").pvalue
# ```
#
# - **(a)** A failure to reject has been taken for proof of the claim.
# - **(b)** The p-value has been read as the chance of a hypothesis.
# - **(c)** The test counts rows as independent, and these are not.
# - **(d)** Nothing is wrong: the test supports what the report says.

# %%
# Task: pharmacy_robot
### BEGIN SOLUTION
pharmacy_robot = "d"
### END SOLUTION

# %%
check("pharmacy_robot")

# %%
# Definition: pharmacy_robot
task = choice(
    story="""
A pharmacy may use a pill sorter only if its true error is below 5%. It fixes its plan beforehand,
with α = 0.05, and tries the sorter on {rows}. It counts {errors} errors, and the code gives
{pvalue}. The report says: "{claim}" What is wrong, if anything?

```python
stats.binomtest({errors}, 400, 0.05, alternative="{side}").pvalue
```
""",
    options=[
        "A failure to reject has been taken for proof of the claim.",
        "The p-value has been read as the chance of a hypothesis.",
        "The test counts rows as independent, and these are not.",
        "Nothing is wrong: the test supports what the report says.",
    ],
    versions=[
        {
            "gaps": {
                "rows": "400 fresh pills, picked at random",
                "errors": "10",
                "pvalue": "0.009",
                "side": "less",
                "claim": "There is evidence that the true error is below 5%.",
            },
            "answer": "d",
            "worked": "The null hypothesis is an error of 5% or more, and 10 errors in 400 "
            "independent rows are few enough to reject it. The report claims evidence, and no "
            "more.",
            "why": {
                "a": "The p-value is below α, so the test did reject. It was the sorter that had "
                "to prove itself.",
                "b": "The report speaks of evidence. It puts no probability on the sorter's being "
                "good or bad.",
                "c": "Each pill was picked at random and used once, so each is a separate toss of "
                "the coin.",
                "d": "The test points the right way, its rows are fresh and independent, and it "
                "rejects.",
            },
            "source": (16, "Not rejected is not certified"),
        },
        {
            "gaps": {
                "rows": "400 fresh pills, picked at random",
                "errors": "18",
                "pvalue": "0.71",
                "side": "greater",
                "claim": "There is evidence that the true error is below 5%.",
            },
            "answer": "a",
            "worked": 'With `"greater"`, the null hypothesis is that the sorter is good, and not '
            'rejecting that shows nothing. The test that could certify it, `"less"`, gives 0.38.',
            "why": {
                "a": "This test could only have convicted the sorter. To certify it, the other "
                "one has to reject.",
                "b": "The report does not turn 0.71 into a chance that the sorter is good. It "
                "gives no chance at all.",
                "c": "The pills were picked at random, one for each row, so they are independent.",
                "d": "A sorter with a true error of 6% would get this same report about three "
                "times in four.",
            },
            "source": (16, "Not rejected is not certified"),
        },
        {
            "gaps": {
                "rows": "8 fresh pills, photographed 50 times each",
                "errors": "10",
                "pvalue": "0.009",
                "side": "less",
                "claim": "There is evidence that the true error is below 5%.",
            },
            "answer": "c",
            "worked": "A pill that is misread once is likely to be misread again. So this is "
            "nearer to 8 tosses of the coin than to 400, and the p-value can't be trusted.",
            "why": {
                "a": "The p-value is below α, and the null hypothesis is that the sorter is bad. "
                "So this is a rejection.",
                "b": "The report claims evidence, and says nothing of how probable either "
                "hypothesis is.",
                "c": "Fifty pictures of one pill are not fifty tosses of a coin.",
                "d": "A sorter that can't read one pill in ten would often pass this trial "
                "without a single error.",
            },
            "source": (16, "Where it misleads"),
        },
        {
            "gaps": {
                "rows": "400 fresh pills, picked at random",
                "errors": "10",
                "pvalue": "0.009",
                "side": "less",
                "claim": "The chance that the true error is 5% or more is only 0.009.",
            },
            "answer": "b",
            "worked": "0.009 is the chance of 10 errors or fewer if the true error is 5%. It was "
            "worked out by assuming that, so it can't be the chance that this is so.",
            "why": {
                "a": "The test did reject, since 0.009 is below α.",
                "b": "A p-value is the chance of such a result if the null hypothesis holds, and "
                "not the other way round.",
                "c": "There are 400 different pills, picked at random, which is what the test "
                "assumes.",
                "d": "The report states something that neither the trial nor the code has worked "
                "out.",
            },
            "source": (16, "A test from scratch"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [16. The binomial test](../notebooks/16_binomial_test.ipynb), under "Not rejected is not
# certified".
#
# </details>

# %% [markdown]
# ## Task 6. The nature reserve (1 point)
#
# A nature reserve has a model that names the species in each recording of a bird. Two of its 12
# species make up 90% of the recordings. The warden asks what share of a species' recordings get
# its name, on average, with a rare species counting as much as a common one. Which call gives that
# number?
#
# - **(a)** `recall_score(y, named, average="micro")`
# - **(b)** `recall_score(y, named, average="macro")`
# - **(c)** `f1_score(y, named, average="macro")`
# - **(d)** `precision_score(y, named, average="macro")`

# %%
# Task: bird_recorder
### BEGIN SOLUTION
bird_recorder = "b"
### END SOLUTION

# %%
check("bird_recorder")

# %%
# Definition: bird_recorder
task = choice(
    story="""
A nature reserve has a model that names the species in each recording of a bird. Two of its 12
species make up 90% of the recordings. {wish} Which call gives that number?
""",
    options=[
        '`recall_score(y, named, average="micro")`',
        '`recall_score(y, named, average="macro")`',
        '`f1_score(y, named, average="macro")`',
        '`precision_score(y, named, average="macro")`',
    ],
    versions=[
        {
            "gaps": {
                "wish": "The warden asks what share of a species' recordings get its name, on "
                "average, with a rare species counting as much as a common one.",
            },
            "answer": "b",
            "worked": "The share of a species' recordings that are found is its recall. The macro "
            "average gives each species the same weight.",
            "why": {
                "a": "That counts every recording alike, so it could be 0.90 with ten species "
                "never found.",
                "b": "That is each species' share found, averaged with all twelve counting alike.",
                "c": "That blends in how often each name is given wrongly, which the warden did "
                "not ask about.",
                "d": "That starts from the names that the model gave, and not from the birds that "
                "really sang.",
            },
            "source": (11, "More than two classes"),
        },
        {
            "gaps": {
                "wish": "The warden asks what share of all the recordings get the right name, "
                "with each recording counting as much as any other.",
            },
            "answer": "a",
            "worked": "Every recording counts alike, so this is the accuracy. With one class for "
            "each row, micro recall is the same number.",
            "why": {
                "a": "A micro average counts every row alike, and here it equals the accuracy.",
                "b": "That gives ten rare species ten twelfths of the say, though they have a "
                "tenth of the recordings.",
                "c": "That is a mean of twelve scores, in which a recording of a rare bird weighs "
                "far more than others.",
                "d": "That averages over the twelve names, however seldom each is given.",
            },
            "source": (11, "More than two classes"),
        },
        {
            "gaps": {
                "wish": "The warden asks how often a name is right when the model gives it, on "
                "average, with a rare name counting as much as a common one.",
            },
            "answer": "d",
            "worked": "How often a name is right, when it is given, is that species' precision. "
            "The macro average gives each name the same weight.",
            "why": {
                "a": "That counts every recording alike, so the two common species all but decide "
                "it.",
                "b": "That starts from the birds that really sang, and asks how many were found.",
                "c": "That also falls when a species is missed, even if its name is right "
                "whenever it is given.",
                "d": "That is how often each name is right, averaged with all twelve counting "
                "alike.",
            },
            "source": (11, "More than two classes"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [11. Precision and recall](../notebooks/11_precision_and_recall.ipynb), under "More than
# two classes".
#
# </details>

# %% [markdown]
# ## Task 7. The energy supplier (1 point)
#
# An energy supplier compares two learners on one table of 500 unrelated customers. `a` and `b`
# hold their error rates on the same folds, from ten runs of ten-fold cross-validation that it
# fixed beforehand. The code gives a p-value of 0.002, and the report says: "There is evidence that
# the learners differ." What is wrong, if anything?
#
# ```python
# stats.ttest_rel(a, b)
# ```
#
# - **(a)** Nothing is wrong: the test supports what the report says.
# - **(b)** Each learner should have been given a set of folds of its own.
# - **(c)** The test takes the differences to be independent of each other.
# - **(d)** A lack of evidence has been reported as a finding of equality.

# %%
# Task: energy_supplier
### BEGIN SOLUTION
energy_supplier = "c"
### END SOLUTION

# %%
check("energy_supplier")

# %%
# Definition: energy_supplier
task = choice(
    story="""
An energy supplier compares two learners on one table of 500 unrelated customers. `a` and `b` hold
their error rates on the same folds, from {runs} of ten-fold cross-validation that it fixed
beforehand. The code gives a p-value of {pvalue}, and the report says: "{claim}" What is wrong, if
anything?

```python
{code}
```
""",
    options=[
        "Nothing is wrong: the test supports what the report says.",
        "Each learner should have been given a set of folds of its own.",
        "The test takes the differences to be independent of each other.",
        "A lack of evidence has been reported as a finding of equality.",
    ],
    versions=[
        {
            "gaps": {
                "runs": "ten runs",
                "pvalue": "0.002",
                "claim": "There is evidence that the learners differ.",
                "code": "stats.ttest_rel(a, b)",
            },
            "answer": "c",
            "worked": "All 100 differences come from the same 500 customers, but the plain t-test "
            "divides by 100 as if each were new. It needs the correction.",
            "why": {
                "a": "Run on two learners that are equally good, this analysis finds a difference "
                "far more often than 1 time in 20.",
                "b": "Shared folds are what makes pairing possible: a hard fold is then hard for "
                "both.",
                "c": "Every run reuses the same customers, so the plain test's standard error is "
                "far too small.",
                "d": "The report claims a difference. It says nothing about the learners' being "
                "equal.",
            },
            "source": (17, "A difference out of nothing"),
        },
        {
            "gaps": {
                "runs": "one run",
                "pvalue": "0.40",
                "claim": "The two learners are equally good.",
                "code": "significance.corrected_t_test(a, b, test_train_ratio=1 / 9)",
            },
            "answer": "d",
            "worked": "The test is the right one, but a p-value of 0.40 only says that luck could "
            "explain the gap. The interval would show how large a gap is still possible.",
            "why": {
                "a": "The same code would often give such a p-value for two learners of which one "
                "is truly better.",
                "b": "Separate folds would add the luck of the folds to the gap, and leave "
                "nothing to pair.",
                "c": "The corrected test adds a term for the rows that the splits share.",
                "d": "On a few hundred rows this test often misses a real gap. No evidence is not "
                "the same as equal.",
            },
            "source": (17, "Where it misleads"),
        },
        {
            "gaps": {
                "runs": "one run",
                "pvalue": "0.40",
                "claim": "We found no evidence of a difference, though there may be one.",
                "code": "significance.corrected_t_test(a, b, test_train_ratio=1 / 9)",
            },
            "answer": "a",
            "worked": "The folds are shared and were fixed beforehand. The test is corrected, "
            "with 1/9 for ten folds, and the report claims no more than it found.",
            "why": {
                "a": "It is the corrected test, on shared folds, and the report does not "
                "overstate it.",
                "b": "The test works on each fold's difference, which means something only if "
                "both learners had that fold.",
                "c": "The ratio of 1/9 is there to allow for the overlap between ten folds' "
                "training sets.",
                "d": "The report leaves open that there is a difference, and says only that none "
                "was shown.",
            },
            "source": (17, "Two repairs"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [17. The paired t-test](../notebooks/17_paired_t_test.ipynb), under "A difference out of
# nothing".
#
# </details>

# %% [markdown]
# ## Task 8. The software house (1 point)
#
# A software house ranked four learners on 10 data sets, with 5 folds in each. Two learners had to
# be 1.48 apart in mean rank to be told apart. Next year it will use 40 data sets, with 10 folds in
# each, and the same learners and α. How far apart will they have to be then? Give at least two
# decimals.

# %%
# Task: software_house
### BEGIN SOLUTION
software_house = 1.48 * (10 / 40) ** 0.5
### END SOLUTION

# %%
check("software_house")


# %%
# Definition: software_house
def benchmark(sets, times, folds):
    gap = round(2.569 * np.sqrt(4 * 5 / (6 * sets)), 2)
    narrower = gap / np.sqrt(times)
    return ValueTask(
        points=1,
        question=f"A software house ranked four learners on {sets} data sets, with 5 folds in "
        f"each. Two learners had to be {gap:.2f} apart in mean rank to be told apart. Next year it "
        f"will use {sets * times} data sets, with {folds} folds in each, and the same learners and "
        "α. How far apart will they have to be then? Give at least two decimals.",
        answer=narrower,
        worked="The critical difference has the number of data sets under its root, and the folds "
        f"play no part in it. With {times} times the data sets, it is {gap:.2f} / √{times} = "
        f"{narrower:.3f}.",
        tolerance=0.01,  # working from the formula gives a slightly different last digit
        mistakes=[
            Mistake("takes no root", gap / times, "Luck does not shrink as fast as that."),
            Mistake("goes the wrong way", gap * np.sqrt(times), "More data sets leave less luck."),
            Mistake("changes nothing", gap, "A mean of more ranks is steadier."),
            Mistake(
                "counts the folds too",
                narrower / np.sqrt(folds / 5),
                "A data set gives one ranking, however many folds went into it.",
            ),
            Mistake(
                "counts only the folds",
                gap / np.sqrt(folds / 5),
                "What is a mean rank a mean over?",
            ),
        ],
        also_right=[round(narrower, 2), round(2.57 * np.sqrt(20 / (6 * sets * times)), 2)],
        **pointing_to(19, "Then: which pairs?"),
    )


def draw_benchmark(rng):
    sets, times = int(rng.integers(6, 16)), int(rng.integers(2, 6))
    return {"sets": sets, "times": times, "folds": 10 if times > 3 else 20}


task = with_variants(benchmark, {"sets": 10, "times": 4, "folds": 10}, draw_benchmark)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [19. Friedman and Nemenyi](../notebooks/19_friedman_and_nemenyi.ipynb), under "Then: which
# pairs?"
#
# </details>

# %% [markdown]
# ## What next
#
# If a question caught you out, read its section again, and then try another version of it.
#
# Next: [20. Gain ratio](../notebooks/20_gain_ratio.ipynb).
