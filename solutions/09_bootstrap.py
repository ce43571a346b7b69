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
# # Exercise 09. The bootstrap
#
# *30 minutes, and 5 more for the side puzzle · goes with
# [lesson 09](../notebooks/09_bootstrap.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check below
# it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this: then it
# counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("09_bootstrap")

# %% [markdown]
# ## Task 1. Four rows, by hand (1 point)
#
# You draw 4 times, with replacement, from 4 rows, and keep the sample whatever it holds. How many
# *different* rows does it hold on average? Give at least two decimals, or write the arithmetic.

# %%
# Task: different_rows_of_four
### BEGIN SOLUTION
# Each of the 4 rows is in the sample unless all 4 draws miss it.
different_rows_of_four = 4 * (1 - (3 / 4) ** 4)
### END SOLUTION

# %%
check("different_rows_of_four")

# %%
# Definition: different_rows_of_four
from lecture_lib.course.tasks import (
    ChoiceTask,
    FunctionTask,
    Mistake,
    Pitfall,
    TableTask,
    ValueTask,
    altered,
    with_variants,
)


def different_rows(m, draws):
    missed = (1 - 1 / m) ** draws
    right = m * (1 - missed)
    if draws == m:
        limit = Mistake(
            "uses the limit", m * 0.632, f"0.632 is the limit for large m, and {m} is not large."
        )
    else:
        limit = Mistake(
            "uses the limit",
            m * 0.632,
            "0.632 is the limit for m draws from m rows, when m is large. Work out the exact "
            "chance for these numbers.",
        )
    m_draws = Mistake(
        "draws as often as there are rows",
        m * (1 - (1 - 1 / m) ** m),
        f"That is for {m} draws. Here there are {draws}.",
    )
    return ValueTask(
        points=1,
        question=f"You draw {draws} times, with replacement, from {m} rows, and keep the sample "
        "whatever it holds. How many *different* rows does it hold on average? Give at least two "
        "decimals, or write the arithmetic.",
        answer=right,
        worked=f"One draw misses a given row with probability {m - 1}/{m}, so all {draws} miss it "
        f"with probability $({m - 1}/{m})^{{{draws}}} = {missed:.4f}$. Each of the {m} rows is in "
        f"the sample otherwise, which makes {m} × {1 - missed:.4f} = {right:.2f} rows on average.",
        mistakes=[
            limit,
            *[m_draws] * (draws != m),
            Mistake("counts the out-of-bag rows", m * missed, "That many rows are left out."),
            Mistake("gives a share", 1 - missed, "That is the share. How many rows does it make?"),
            Mistake(
                "gives the chance of a miss",
                missed,
                "That is the chance that a given row is missed. How many rows are not?",
            ),
            Mistake(
                "counts the draws",
                draws,
                "That is the number of draws, and some of them may repeat a row.",
            ),
            Mistake(
                "takes a hit for a miss",
                m * (1 - (1 / m) ** draws),
                f"1/{m} is the chance that a draw hits a given row. What is the chance of a miss?",
            ),
        ],
        also_right=[round(right, 2)],
        hints=[f"What is the chance that one given row is missed by all {draws} draws?"],
    )


def draw_sizes(rng):
    m = int(rng.integers(3, 9))
    return {"m": m, "draws": int(rng.choice([m, m, m - 1, m + 1]))}


task = with_variants(different_rows, {"m": 4, "draws": 4}, draw_sizes)

# %% [markdown]
# ## Task 2. From one sample to .632 (3 points)
#
# Write `one_sample_632(y, drawn, predicted, training_error)`. `y` is the array of all m true
# labels, and `drawn` is the array of the m row positions in one bootstrap sample. A model was
# trained on that sample, and `predicted` is the array of its labels for *all* m rows, in the order
# of `y`. `training_error` is the error of a model fitted and tested on all rows. Return the .632
# estimate from this one sample, or `np.nan` if no row is out-of-bag.


# %%
# Task: one_sample_632
def one_sample_632(y, drawn, predicted, training_error):
    ### BEGIN SOLUTION
    wrong = np.delete(predicted != y, drawn)
    return 0.632 * wrong.mean() + 0.368 * training_error if len(wrong) else np.nan
    ### END SOLUTION


# %%
check("one_sample_632")
### BEGIN HIDDEN TESTS
assert np.isclose(
    one_sample_632(np.arange(4), np.array([3, 3, 3, 3]), np.array([0, 3, 3, 3]), 0.5),
    0.632 * 2 / 3 + 0.184,
)
assert np.isnan(one_sample_632(np.arange(3), np.array([2, 0, 1]), np.arange(3), 0.07))
### END HIDDEN TESTS


# %%
# Definition: one_sample_632
def sample_case(y, drawn, predicted, training_error):
    arrays = {"y": np.array(y), "drawn": np.array(drawn), "predicted": np.array(predicted)}
    return arrays | {"training_error": training_error}


def left_out_error(y, drawn, predicted):
    return np.mean(
        [predicted[row] != y[row] for row in range(len(y)) if row not in drawn] or np.nan
    )


def tested_on(rows):
    return lambda y, d, p, e: 0.632 * np.mean((p != y)[rows(y, d)]) + 0.368 * e


task = FunctionTask(
    points=3,
    cases=[
        sample_case([0, 1, 1], [0, 0, 1], [0, 1, 0], 0.0),
        sample_case([0, 1, 1, 0], [1, 3, 3, 1], [0, 1, 0, 0], 0.25),
        sample_case([0, 1], [1, 0], [0, 1], 0.5),
        sample_case([0, 1, 1], [1, 2, 2], [0, 1, 1], 0.25),
        sample_case([2, 0, 1, 2], [2, 2, 3, 3], [0, 0, 1, 2], 0.0),
        sample_case([1, 0, 1], [2, 1, 1], [0, 0, 1], 0.0),
        sample_case([0, 1, 0], [0, 2, 2], [0, 1, 0], 0.0),
    ],
    random_case=lambda rng: sample_case(
        rng.integers(2, size=8),
        rng.integers(8, size=8),
        rng.integers(2, size=8),
        rng.choice([0, 0, 0.125, 0.25]),
    ),
    mistakes=[
        Mistake(
            "tests on all rows",
            lambda y, d, p, e: 0.632 * np.mean(p != y) + 0.368 * e,
            "That tests on all rows, also those that the model was trained on.",
        ),
        Mistake(
            "swaps the weights",
            lambda y, d, p, e: 0.368 * left_out_error(y, d, p) + 0.632 * e,
            "The weights are the wrong way round. Which error deserves more trust?",
        ),
        Mistake(
            "stops at the out-of-bag error",
            lambda y, d, p, e: left_out_error(y, d, p),
            "That is the out-of-bag error. Now blend it with the training error.",
        ),
        Mistake(
            "counts no test as no error",
            lambda y, d, p, e: 0.632 * np.nan_to_num(left_out_error(y, d, p)) + 0.368 * e,
            "No row is out-of-bag here. No test is not the same as no error.",
        ),
        Mistake(
            "tests on the drawn rows",
            tested_on(lambda y, d: d),
            "That tests on the rows of the sample, which the model was trained on.",
        ),
        Mistake(
            "tests on the different drawn rows",
            tested_on(lambda y, d: np.unique(d)),
            "That tests on the rows that were drawn. Out-of-bag rows are those that never were.",
        ),
        Mistake(
            "looks for labels among the positions",
            tested_on(lambda y, d: ~np.isin(y, d)),
            "That looks for each row's label in `drawn`, which holds positions, not labels.",
        ),
        Mistake(
            "negates the positions",
            tested_on(lambda y, d: ~d),
            "`~` turns a mask round, but `drawn` holds positions. Which positions are not in it?",
        ),
        Mistake(
            "misses the last row",
            tested_on(lambda y, d: np.setdiff1d(range(len(y) - 1), d)),
            "The last row is never tested. The positions run from 0 to m − 1, both included.",
        ),
        Mistake(
            "misses the first row",
            tested_on(lambda y, d: np.setdiff1d(range(1, len(y)), d)),
            "The first row is never tested. Positions are counted from 0.",
        ),
        Mistake(
            "uses accuracy",
            altered(one_sample_632, "!=", "=="),
            "That blends the out-of-bag accuracy with an error. Count the wrong labels.",
        ),
        Mistake(
            "counts the errors",
            altered(one_sample_632, "mean()", "sum()"),
            "That blends the number of out-of-bag errors. Make it a rate first.",
        ),
        Mistake(
            "divides by all rows",
            altered(one_sample_632, "mean()", "sum() / len(y)"),
            "That divides the out-of-bag errors by m. How many rows were tested?",
        ),
        Mistake(
            "divides by the drawn rows",
            altered(one_sample_632, "mean()", "sum() / len(set(drawn))"),
            "That divides the out-of-bag errors by the number of different rows in the sample. How "
            "many rows were tested?",
        ),
        Mistake(
            "subtracts the labels",
            altered(one_sample_632, "predicted != y", "abs(predicted - y)"),
            "That measures how far apart two labels are. Labels are names: they are equal or not.",
        ),
        Mistake(
            "squares the labels' difference",
            altered(one_sample_632, "predicted != y", "(predicted - y) ** 2"),
            "That is a squared error. Labels are names: they are equal or not.",
        ),
        Mistake(
            "lets errors cancel",
            altered(one_sample_632, "predicted != y", "predicted - y"),
            "That subtracts the labels, so errors can cancel. Count the rows where they differ.",
        ),
        Mistake(
            "uses the sample's training error",
            lambda y, d, p, e: one_sample_632(y, d, p, np.mean(p[d] != y[d])),
            "That blends in the model's error on its own sample. Use the given `training_error`.",
        ),
        Mistake(
            "uses the error on the different drawn rows",
            lambda y, d, p, e: one_sample_632(y, np.unique(d), p, np.mean((p != y)[np.unique(d)])),
            "That blends in the model's error on the rows that were drawn. Use the given "
            "`training_error`.",
        ),
        Mistake(
            "works out another training error",
            lambda y, d, p, e: one_sample_632(y, d, p, np.mean(p != y)),
            "That blends in this model's error on all rows. `training_error` comes from another "
            "model, and is given.",
        ),
        Mistake(
            "drops the training error",
            altered(one_sample_632, " + 0.368 * training_error", ""),
            "That is only the out-of-bag part of the blend. The training error has a part too.",
        ),
        Mistake(
            "does not weight the training error",
            altered(one_sample_632, "0.368 * ", ""),
            "The training error needs its weight too. The two weights add up to 1.",
        ),
        Mistake(
            "takes the plain mean",
            altered(one_sample_632, "0.632", "0.5", "0.368", "0.5"),
            "That weights both errors alike. The estimate is named after its weight.",
        ),
        Mistake(
            "uses 1/e",
            altered(one_sample_632, "0.632", "(1 - 1 / np.e)", "0.368", "1 / np.e"),
            "That takes the weights from 1/e itself. By convention they are rounded to three "
            "decimals.",
        ),
        Mistake(
            "weights by this sample",
            altered(
                one_sample_632, "0.632", "(1 - len(wrong) / len(y))", "0.368", "len(wrong) / len(y)"
            ),
            "That takes the weights from this sample's share of rows. They are the same for any "
            "sample.",
        ),
        Mistake(
            "falls back on the training error",
            altered(one_sample_632, "np.nan", "training_error"),
            "No row is out-of-bag here, and the training error alone is no estimate. What does the "
            "task ask for then?",
        ),
        Mistake(
            "takes row 0 for no row",
            altered(one_sample_632, "if len(wrong)", "if np.setdiff1d(range(len(y)), drawn).any()"),
            "Row 0 is out-of-bag here. `any` asks whether some position is not 0, so ask for the "
            "number of positions instead.",
        ),
        Mistake(
            "takes no errors for no test",
            altered(one_sample_632, "if len(wrong)", "if wrong.any()"),
            "Every out-of-bag row is right here. No error is not the same as no test: 0 is "
            "blended like any other error.",
        ),
        Mistake(
            "divides by the expected rows",
            altered(one_sample_632, "mean()", "sum() / (0.368 * len(y))"),
            "That divides by the expected number of out-of-bag rows. Count those of this sample.",
        ),
        Mistake(
            "divides all errors by the out-of-bag rows",
            altered(one_sample_632, "wrong.mean()", "np.sum(predicted != y) / len(wrong)"),
            "That counts the errors on all rows, and divides by the out-of-bag ones. Count only "
            "their errors.",
        ),
        Mistake(
            "gives the out-of-bag share",
            altered(one_sample_632, "wrong.mean()", "len(wrong) / len(y)"),
            "That blends the share of rows that are out-of-bag. It needs the error on them.",
        ),
        Mistake(
            "subtracts the training error",
            altered(one_sample_632, "+ 0.368", "- 0.368"),
            "That subtracts the training error's part. A blend adds its two parts.",
        ),
        Mistake(
            "weights both by 0.632",
            altered(one_sample_632, "0.368", "0.632"),
            "Both errors have the weight 0.632. The two weights add up to 1.",
        ),
        Mistake(
            "does not weight the out-of-bag error",
            altered(one_sample_632, "0.632 * ", ""),
            "The out-of-bag error needs its weight too. The two weights add up to 1.",
        ),
        Mistake(
            "takes a training accuracy",
            altered(one_sample_632, "* training_error", "* (1 - training_error)"),
            "That blends in 1 minus `training_error`, which is an error already.",
        ),
        Mistake(
            "rounds the weights",
            altered(one_sample_632, "0.632", "0.63", "0.368", "0.37"),
            "That rounds the weights to two decimals. Keep three.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles an empty test",
            lambda y, d, p, e: len(set(d)) == len(y),
            "no row is out-of-bag",
            "Then there is nothing to test on, and the result is `np.nan`.",
        ),
        Pitfall(
            "mishandles no errors",
            lambda y, d, p, e: left_out_error(y, d, p) == 0,
            "every out-of-bag row is predicted rightly",
            "No error is not the same as no test: an out-of-bag error of 0 is blended like any "
            "other.",
        ),
        Pitfall(
            "assumes two classes",
            lambda y, d, p, e: max(*y, *p) > 1,
            "there are more than two classes",
            "A row is wrong whenever its two labels differ, whatever they are.",
        ),
        Pitfall(
            "mishandles the training error",
            lambda y, d, p, e: e > 0,
            "the training error is above 0",
            "Look at its weight and its sign in your blend.",
        ),
    ],
    also_right=[lambda y, d, p, e: e + 0.632 * (left_out_error(y, d, p) - e)],
    hints=[
        "First find the positions from 0 to m − 1 that are not in `drawn`.",
        "Compare `predicted` with `y` at those positions only, then blend.",
    ],
)

# %% [markdown]
# ## Task 3. Drawn exactly twice (2 points, optional)
#
# Write `chance_drawn_twice(m)`. It returns the exact probability that a given row appears exactly
# twice in a sample of m draws, with replacement, from m rows. `m` is a whole number from 2 up.
# Afterwards, compare it with the share of 2s in the lesson's explorer.


# %%
# Task: chance_drawn_twice
def chance_drawn_twice(m):
    ### BEGIN SOLUTION
    # Choose the two draws that hit the row. All the others must miss it.
    return m * (m - 1) / 2 * (1 / m) ** 2 * (1 - 1 / m) ** (m - 2)
    ### END SOLUTION


# %%
check("chance_drawn_twice")
### BEGIN HIDDEN TESTS
assert np.isclose(chance_drawn_twice(4), 54 / 256)
assert np.isclose(chance_drawn_twice(100_000), 0.5 / np.e, atol=1e-5)
### END HIDDEN TESTS

# %%
# Definition: chance_drawn_twice
task = FunctionTask(
    points=2,
    optional=True,
    cases=[{"m": 2}, {"m": 3}],
    random_case=lambda rng: {"m": int(rng.integers(5, 60))},
    mistakes=[
        Mistake(
            "fixes which two draws",
            lambda m: (1 / m) ** 2 * (1 - 1 / m) ** (m - 2),
            "That is the chance that the first two draws hit the row and no other does. "
            "How many pairs of draws are there?",
        ),
        Mistake(
            "ignores the other draws",
            lambda m: (m - 1) / (2 * m),
            "For exactly twice, all the other draws must miss the row.",
        ),
        Mistake(
            "gives at least twice",
            lambda m: 1 - (1 - 1 / m) ** m - (1 - 1 / m) ** (m - 1),
            "That also counts three times or more.",
        ),
        Mistake(
            "counts each pair twice",
            lambda m: (1 - 1 / m) ** (m - 1),
            "That is double the chance, and also the chance of exactly once. Draws 1 and 2 are the "
            "same pair as draws 2 and 1.",
        ),
        Mistake(
            "has m misses",
            altered(chance_drawn_twice, "(m - 2)", "m"),
            "That has all m draws miss the row. Two of them are hits.",
        ),
        Mistake(
            "has one miss too many",
            altered(chance_drawn_twice, "(m - 2)", "(m - 1)"),
            "That has one miss too many. Hits and misses together make m draws.",
        ),
        Mistake(
            "has one miss",
            altered(chance_drawn_twice, " ** (m - 2)", ""),
            "That has just one draw miss the row. How many must miss it?",
        ),
        Mistake(
            "multiplies for a power",
            altered(chance_drawn_twice, "** (m - 2)", "* (m - 2)"),
            "That multiplies the chance of a miss by the number of misses. They must all happen.",
        ),
        Mistake(
            "has one hit",
            altered(chance_drawn_twice, "(1 / m) ** 2", "(1 / m)"),
            "That has the chance of a hit only once, and two draws must hit.",
        ),
        Mistake(
            "swaps hits and misses",
            lambda m: m * (m - 1) / 2 * (1 - 1 / m) ** 2 * (1 / m) ** (m - 2),
            "That is the chance of exactly two misses. A draw hits the row with probability 1/m.",
        ),
        Mistake(
            "counts m pairs",
            altered(chance_drawn_twice, "m * (m - 1) / 2", "m"),
            "That counts m ways to place the two hits. How many pairs of draws are there?",
        ),
        Mistake(
            "counts two pairs",
            altered(chance_drawn_twice, "m * (m - 1) / 2", "2"),
            "That counts two ways to place the two hits. How many pairs of draws are there?",
        ),
        Mistake(
            "pairs a draw with itself",
            altered(chance_drawn_twice, "m * (m - 1)", "m * m"),
            "That counts too many pairs of draws. The second hit can't be the same draw as the "
            "first.",
        ),
        Mistake(
            "counts m + 1 draws",
            altered(chance_drawn_twice, "m * (m - 1)", "m * (m + 1)"),
            "That counts too many pairs of draws. Try your count on 2 draws, which make one pair.",
        ),
        Mistake(
            "tosses a coin",
            lambda m: m * (m - 1) / 2 / 2**m,
            "That gives each draw an even chance to hit the row. It is one row among m.",
        ),
        Mistake(
            "gives two hits in two draws",
            lambda m: 1 / m**2,
            "That is the chance that two given draws hit the row. There are m draws, any two may "
            "hit, and the others must miss.",
        ),
        Mistake(
            "gives at most twice",
            lambda m: (1 - 1 / m) ** m + 1.5 * (1 - 1 / m) ** (m - 1),
            "That also counts never and once.",
        ),
        Mistake(
            "gives never",
            lambda m: (1 - 1 / m) ** m,
            "That is the chance that the row is never drawn.",
        ),
        Mistake(
            "gives at least once",
            lambda m: 1 - (1 - 1 / m) ** m,
            "That is the chance that the row is drawn at all.",
        ),
        Mistake(
            "uses the limit",
            lambda m: 0.5 / np.e,
            "That is the limit for large m. The exact chance depends on m.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles two rows",
            lambda m: m == 2,
            "m is 2",
            "Then both draws must hit the row, and no draw is left to miss it.",
        )
    ],
    also_right=[lambda m: (1 - 1 / m) ** (m - 1) / 2],
    hints=["Each draw hits the row with probability 1/m, so the number of hits is binomial."],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report on two equally common classes says: "Our fully grown tree makes no training errors. Its
# out-of-bag error is 0.49, but that is known to be pessimistic. The .632 estimate is 0.31, so the
# tree has found a real pattern." What should you conclude? Answer with a letter, such as `"a"`.
#
# - **(a)** Nothing here shows that the tree is better than a coin.
# - **(b)** The report is right, since .632 corrects the pessimism.
# - **(c)** The arithmetic is wrong: the .632 estimate is 0.18.
# - **(d)** More bootstrap samples would bring the two estimates together.

# %%
# Task: grown_tree_632_flaw
### BEGIN SOLUTION
grown_tree_632_flaw = "a"
### END SOLUTION

# %%
check("grown_tree_632_flaw")

# %%
# Definition: grown_tree_632_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "A grown tree memorises any labels, so coin tosses would give about the same numbers. "
        "The .632+ estimate allows for that, and is 0.48.",
        "b": "The correction leans on the training error. What would that be on random labels?",
        "c": "That gives the out-of-bag error the weight 0.368. The report's arithmetic is right.",
        "d": "More samples steady the out-of-bag error. Do they change the training error of 0?",
    },
    hints=["Work out all three numbers for a memorising model on labels that are coin tosses."],
)

# %% [markdown]
# ## Task 5. Three verdicts on one model (3 points)
#
# A navy has only 208 sonar echoes, of mines and of rocks, and wants to know how often its model
# will be wrong. Write `three_bootstrap_errors(model, X, y, samples)`. `model` is a scikit-learn
# model that has not been fitted, and `X` and `y` are arrays. `samples` is a list of bootstrap
# samples, each an array of m row positions with repeats, and each leaves some rows out. Return
# three **error rates**:
#
# 1. the out-of-bag estimate, which is the mean of these samples' out-of-bag errors;
# 2. the training error, $E_\text{train}$ in the lesson;
# 3. the .632 estimate.
#
# You can fit the same model again and again, because each `fit` forgets the one before. Ten samples
# keep this quick. For a report, you would draw 100 or more.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets

sonar = datasets.load("sonar")
echoes, objects = sonar.X.to_numpy(), sonar.y.to_numpy()
echo_model = make_pipeline(StandardScaler(), LogisticRegression())
echo_samples = list(np.random.default_rng(0).integers(208, size=(10, 208)))
# Try your function in a new cell: three_bootstrap_errors(echo_model, echoes, objects, echo_samples)
sonar


# %%
# Task: three_bootstrap_errors
def three_bootstrap_errors(model, X, y, samples):
    ### BEGIN SOLUTION
    errors = []
    for drawn in samples:
        left_out = np.setdiff1d(np.arange(len(y)), drawn)
        model.fit(X[drawn], y[drawn])
        errors.append(np.mean(model.predict(X[left_out]) != y[left_out]))
    out_of_bag = np.mean(errors)
    training = np.mean(model.fit(X, y).predict(X) != y)
    return out_of_bag, training, 0.632 * out_of_bag + 0.368 * training
    ### END SOLUTION


# %%
check("three_bootstrap_errors")
### BEGIN HIDDEN TESTS
from sklearn.dummy import DummyClassifier

# Both samples' majority is "a". It is wrong on 2 of 3 and 2 of 3 left-out rows, and 2 of all 6.
six = np.arange(6.0).reshape(6, 1), np.array(list("aaaabb"))
two_samples = [np.array([0, 0, 1, 1, 2, 2]), np.array([3, 1, 2, 3, 3, 1])]
errors = list(three_bootstrap_errors(DummyClassifier(), *six, two_samples))
assert np.allclose(errors, [2 / 3, 1 / 3, 0.544], atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: three_bootstrap_errors
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, step, repeats, seed):
    data = datasets.load(table)
    X, y = data.X.to_numpy()[::step], data.y.to_numpy()[::step]
    logistic = make_pipeline(StandardScaler(), LogisticRegression())
    model = logistic if table == "sonar" else KNeighborsClassifier(3)
    samples = list(np.random.default_rng(seed).integers(len(y), size=(repeats, len(y))))
    given = [set(drawn.tolist()) for drawn in samples]
    with watching(X) as watch:
        result = answer(model, X, y, samples)
    watch.require_honest_test()
    for fit in watch.fits:
        if 0 < len(fit.rows) < len(y) and fit.rows not in given:
            raise Fault(
                "trains on other rows",
                "your model was fitted on rows that are neither one of the given samples nor the "
                "whole table. Each sample holds the positions of its training rows.",
            )
    return result


# %%
# Definition: three_bootstrap_errors
from sklearn.model_selection import cross_val_score


def as_splits(model, X, y, samples):
    splits = [(drawn, np.delete(np.arange(len(y)), drawn)) for drawn in samples]
    out_of_bag = 1 - cross_val_score(model, X, y, cv=splits).mean()
    training = 1 - model.fit(X, y).score(X, y)
    return np.array([out_of_bag, training, training + 0.632 * (out_of_bag - training)])


def predicting_all_rows(model, X, y, samples):
    wrong = [np.delete(model.fit(X[s], y[s]).predict(X) != y, s).mean() for s in samples]
    two = [np.mean(wrong), np.mean(model.fit(X, y).predict(X) != y)]
    return [round(error, 3) for error in [*two, np.dot(two, [0.632, 0.368])]]


def changed(*edits):
    return altered(three_bootstrap_errors, *edits)


marked = {}


def wrong_rows(model, X, y, rows):
    """Which rows a model trained on `rows` gets wrong. Sharing the fits keeps the build quick."""
    if (key := tuple(rows)) not in marked:
        marked[key] = model.fit(X[rows], y[rows]).predict(X) != y
    return marked[key]


def from_marks(model, X, y, samples):
    m, pairs = len(y), [(wrong_rows(model, X, y, drawn), drawn) for drawn in samples]
    errors = [np.delete(wrong, drawn).mean() for wrong, drawn in pairs]
    out_of_bag = np.mean(errors)
    training = wrong_rows(model, X, y, np.arange(m)).mean()
    return out_of_bag, training, 0.632 * out_of_bag + 0.368 * training


def slipped(*edits):
    return altered(from_marks, *edits)


task = TableTask(
    points=3,
    cases={
        "sonar with three samples": {"table": "sonar", "step": 1, "repeats": 3, "seed": 0},
        "45 wines with three neighbours": {"table": "wine", "step": 4, "repeats": 4, "seed": 8},
    },
    mistakes=[
        Mistake(
            "tests on all rows",
            changed("np.setdiff1d(np.arange(len(y)), drawn)", "np.arange(len(y))"),
            "That tests each sample's model on all the rows, most of which it was trained on.",
        ),
        Mistake(
            "negates the positions",
            changed("np.setdiff1d(np.arange(len(y)), drawn)", "~drawn"),
            "`~` turns a mask round, but a sample holds positions. Which positions are not in it?",
        ),
        Mistake(
            "drops the copies",
            changed("X[drawn], y[drawn]", "X[np.unique(drawn)], y[np.unique(drawn)]"),
            "That trains on each drawn row once. A bootstrap sample keeps its copies.",
        ),
        Mistake(
            "gives accuracies",
            changed("!=", "=="),
            "Those are accuracies, which is what `score` reports for a classifier.",
        ),
        Mistake(
            "does not refit",
            changed("model.fit(X, y).", "model."),
            "Your training error comes from the last sample's model. Fit one more, on all the "
            "rows.",
        ),
        Mistake(
            "takes the samples' training errors",
            changed(
                "np.mean(model.fit(X, y).predict(X) != y)",
                "np.mean([1 - model.fit(X[s], y[s]).score(X[s], y[s]) for s in samples])",
            ),
            "Your training error is that of the samples' own models. The blend takes it from one "
            "model, fitted and tested on the whole table.",
        ),
        Mistake(
            "swaps the weights",
            changed("0.632 * out_of_bag + 0.368", "0.368 * out_of_bag + 0.632"),
            "The blend's weights are the wrong way round. Which error deserves more trust?",
        ),
        Mistake(
            "keeps the last sample",
            changed("np.mean(errors)", "errors[-1]"),
            "That is the last sample's out-of-bag error. Keep every sample's, and average.",
        ),
        Mistake(
            "divides by all rows",
            changed("!= y[left_out])", "!= y[left_out]) * len(left_out) / len(y)"),
            "That divides each sample's out-of-bag errors by m. How many rows were tested?",
        ),
        Mistake(
            "gives the training accuracy",
            slipped("training = ", "training = 1 - "),
            "The second number is the training accuracy, which is what `score` reports. Give the "
            "error.",
        ),
        Mistake(
            "gives the out-of-bag accuracy",
            slipped("np.mean(errors)", "1 - np.mean(errors)"),
            "The first number is the out-of-bag accuracy, which is what `score` reports. Give the "
            "error.",
        ),
        Mistake(
            "takes the samples' errors on all rows",
            slipped(
                "wrong_rows(model, X, y, np.arange(m)).mean()",
                "np.mean([wrong for wrong, _ in pairs])",
            ),
            "Your training error is that of the samples' models on all rows. It comes from one "
            "more model, fitted on the whole table.",
        ),
        Mistake(
            "takes the last sample's training error",
            slipped(
                "wrong_rows(model, X, y, np.arange(m)).mean()", "pairs[-1][0][samples[-1]].mean()"
            ),
            "Your training error is the last model's on its own sample. Fit one more, on the "
            "whole table.",
        ),
        Mistake(
            "takes the first sample's model",
            slipped("wrong_rows(model, X, y, np.arange(m)).mean()", "pairs[0][0].mean()"),
            "Your training error comes from the first sample's model. Fit one more, on all the "
            "rows.",
        ),
        Mistake(
            "takes the different drawn rows for training",
            slipped(
                "wrong_rows(model, X, y, np.arange(m)).mean()",
                "np.mean([w[np.unique(d)].mean() for w, d in pairs])",
            ),
            "Your training error is that of the samples' models on the rows that they drew. It "
            "comes from one more model, fitted on the whole table.",
        ),
        Mistake(
            "assumes no training error",
            slipped("wrong_rows(model, X, y, np.arange(m)).mean()", "0"),
            "Your training error is 0, but these models do get some of their own rows wrong. "
            "Measure it.",
        ),
        Mistake(
            "counts the training errors",
            slipped("arange(m)).mean()", "arange(m)).sum()"),
            "The second number counts the wrong rows. Make it a rate.",
        ),
        Mistake(
            "counts the out-of-bag errors",
            slipped("np.delete(wrong, drawn).mean()", "np.delete(wrong, drawn).sum()"),
            "The first number counts wrong rows. Make each sample's count a rate, and then "
            "average.",
        ),
        Mistake(
            "counts all the errors",
            slipped(").mean()", ").sum()"),
            "Those are numbers of wrong rows. Make them rates.",
        ),
        Mistake(
            "divides by the drawn rows",
            slipped(
                "np.delete(wrong, drawn).mean()", "np.delete(wrong, drawn).sum() / len(set(drawn))"
            ),
            "That divides each sample's out-of-bag errors by its number of different training "
            "rows. How many rows were tested?",
        ),
        Mistake(
            "pools the samples",
            slipped(
                "np.mean(errors)", "np.concatenate([np.delete(*pair) for pair in pairs]).mean()"
            ),
            "That pools all the out-of-bag rows, so a sample that leaves out more counts more. "
            "Average the samples' error rates.",
        ),
        Mistake(
            "misses the last row",
            slipped("np.delete(wrong, drawn)", "np.delete(wrong, [*drawn, m - 1])"),
            "The last row is never tested. The positions run from 0 to m − 1, both included.",
        ),
        Mistake(
            "misses the first row",
            slipped("np.delete(wrong, drawn)", "np.delete(wrong, [*drawn, 0])"),
            "The first row is never tested. Positions are counted from 0.",
        ),
        Mistake(
            "keeps the first sample",
            slipped("np.mean(errors)", "errors[0]"),
            "That is the first sample's out-of-bag error. Is the `return` inside your loop?",
        ),
        Mistake(
            "takes the best sample",
            slipped("np.mean(errors)", "min(errors)"),
            "That is the luckiest sample's out-of-bag error. Average them all.",
        ),
        Mistake(
            "takes the median",
            slipped("np.mean(errors)", "np.median(errors)"),
            "That is the median of the samples' errors. Return the mean.",
        ),
        Mistake(
            "adds the samples up",
            slipped("np.mean(errors)", "sum(errors)"),
            "That is the sum of the samples' errors. Divide by their number.",
        ),
        Mistake(
            "assumes ten samples",
            slipped("np.mean(errors)", "sum(errors) / 10"),
            "That divides by 10, but `samples` may hold another number.",
        ),
        Mistake(
            "divides the samples' errors by m",
            slipped("np.mean(errors)", "sum(errors) / m"),
            "That divides the sum of the samples' errors by the number of rows. It is a mean over "
            "the samples.",
        ),
        Mistake(
            "does not average",
            slipped("np.mean(errors)", "np.array(errors)"),
            "Those are the single samples' errors. Return their mean.",
        ),
        Mistake(
            "blends the last sample",
            slipped("0.632 * out_of_bag", "0.632 * errors[-1]"),
            "The blend has only the last sample's error. Use the mean of them all.",
        ),
        Mistake(
            "takes the plain mean",
            slipped("0.632", "0.5", "0.368", "0.5"),
            "The blend weights both errors alike. The estimate is named after its weight.",
        ),
        Mistake(
            "drops the training error",
            slipped(" + 0.368 * training", ""),
            "The blend has only its out-of-bag part. The training error has a part too.",
        ),
        Mistake(
            "does not weight the training error",
            slipped("0.368 * ", ""),
            "The training error needs its weight too. The two weights add up to 1.",
        ),
        Mistake(
            "subtracts the training error",
            slipped("+ 0.368", "- 0.368"),
            "That subtracts the training error's part. A blend adds its two parts.",
        ),
        Mistake(
            "weights both by 0.632",
            slipped("0.368", "0.632"),
            "Both errors have the weight 0.632. The two weights add up to 1.",
        ),
        Mistake(
            "ignores the model",
            lambda model, *rest: three_bootstrap_errors(echo_model, *rest),
            "Those are the errors of `echo_model`. Use the argument `model`.",
        ),
    ],
    caught=[
        ("tests on training rows", changed("model.fit(X[drawn], y[drawn])", "model.fit(X, y)")),
        ("tests on training rows", changed("np.setdiff1d(np.arange(len(y)), drawn)", "drawn")),
        (
            "trains on other rows",
            changed("in samples", "in np.random.default_rng(5).integers(len(y), size=(3, len(y)))"),
        ),
    ],
    also_right=[as_splits, predicting_all_rows],
    afterwards="On sonar the out-of-bag error is about a quarter, and the training error under a "
    "tenth. With 60 attributes and 208 rows the model overfits, which is when the .632 blend can't "
    "be trusted. Here it comes out below the error of ten-fold cross-validation.",
    hints=[
        "For each sample, fit on `X[drawn]` and `y[drawn]`, and test on the positions that are not "
        "in `drawn`.",
        "`np.setdiff1d(a, b)` gives the entries of `a` that are not in `b`. The training error "
        "needs one more fit, on all the rows.",
    ],
)
