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
# # Exercise 01. Error and accuracy
#
# *30 minutes · goes with [lesson 01](../notebooks/01_error_and_accuracy.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("01_error_and_accuracy")

# %% [markdown]
# ## Task 1. Four forecasts, by hand (1 point)
#
# The noon temperatures on four days were 20, 22, 19 and 25. A model had predicted 22, 22, 15 and
# 26. What is its mean squared error? Give the number, or write the arithmetic.

# %%
# Task: noon_forecast_mse
### BEGIN SOLUTION
# The misses are 2, 0, −4 and 1.
noon_forecast_mse = (4 + 0 + 16 + 1) / 4
### END SOLUTION

# %%
check("noon_forecast_mse")

# %%
# Definition: noon_forecast_mse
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


def listed(numbers):
    return "{}, {}, {} and {}".format(*numbers).replace("-", "−")


def four_noons(truths, predictions):
    misses = np.subtract(predictions, truths)
    total = int(np.sum(misses**2))
    return ValueTask(
        points=1,
        question=f"The noon temperatures on four days were {listed(truths)}. A model had predicted "
        f"{listed(predictions)}. What is its mean squared error? Give the number, or write the "
        "arithmetic.",
        answer=total / 4,
        worked=f"Prediction minus truth gives the misses {listed(misses)}. Their squares are "
        f"{listed(misses**2)}, which add up to {total}. The mean is {total}/4 = {total / 4:g}.",
        mistakes=[
            Mistake("gives the sum", total, "That is the sum of the squares. Now take their mean."),
            Mistake(
                "does not square",
                abs(misses).mean(),
                "That is the mean size of the misses, not squared.",
            ),
            Mistake(
                "squares the mean",
                misses.mean() ** 2,
                "Square each miss first, or they cancel each other.",
            ),
            Mistake("takes the root", (total / 4) ** 0.5, "That is the square root of the MSE."),
            Mistake(
                "skips the exact day", total / 3, "A day with no miss is still one of the m rows."
            ),
            Mistake(
                "averages the misses",
                misses.mean(),
                "That is the mean miss, in which too high cancels too low. Square each one first.",
            ),
            Mistake(
                "squares the mean size",
                abs(misses).mean() ** 2,
                "That averages first and squares afterwards. Do it the other way round.",
            ),
            Mistake(
                "keeps the minus in a square",
                np.mean(misses * abs(misses)),
                "A square is never negative. In Python, `-3**2` is −9, and `(-3)**2` is 9.",
            ),
        ],
        hints=["Write down prediction minus truth for each day.", "Square the four, then average."],
    )


def draw_noons(rng):
    truths = rng.integers(14, 29, size=4)
    misses = rng.permutation([0, *rng.integers(1, 6, size=3) * [1, -1, rng.choice([1, -1])]])
    return {"truths": truths, "predictions": truths + misses}


task = with_variants(
    four_noons, {"truths": [20, 22, 19, 25], "predictions": [22, 22, 15, 26]}, draw_noons
)

# %% [markdown]
# ## Task 2. The score to beat (2 points)
#
# Write `majority_test_accuracy(y_train, y_test)`, with no ready-made model. Both arguments are
# lists of class names, such as `["cat", "dog", "cat"]`, and there may be more than two classes.
# Return the accuracy of the majority baseline on the test rows, as a number from 0 to 1. The
# training rows never have a tie for the most common class.


# %%
# Task: majority_test_accuracy
def majority_test_accuracy(y_train, y_test):
    ### BEGIN SOLUTION
    # The baseline is a model too: it learns its one answer from the training rows.
    majority = max(y_train, key=y_train.count)
    return y_test.count(majority) / len(y_test)
    ### END SOLUTION


# %%
check("majority_test_accuracy")
### BEGIN HIDDEN TESTS
assert np.isclose(majority_test_accuracy(["x", "z", "z"], ["x", "x", "z", "y", "x"]), 0.2)
assert np.isclose(majority_test_accuracy(["up"], ["up", "up", "down"]), 2 / 3)
### END HIDDEN TESTS

# %%
# Definition: majority_test_accuracy
from sklearn.dummy import DummyClassifier

task = FunctionTask(
    points=2,
    cases=[
        {"y_train": ["cat", "dog", "cat"], "y_test": ["cat", "cat", "dog", "cat"]},
        {"y_train": ["cat", "dog", "dog"], "y_test": ["cat", "cat", "dog", "cat"]},
        {"y_train": ["owl"], "y_test": ["cat", "dog"]},
        {"y_train": ["cat", "dog", "dog"], "y_test": ["dog", "cat", "dog"]},
        {"y_train": ["cat", "cat", "cat", "dog", "dog", "owl"], "y_test": ["dog", "owl", "owl"]},
        {"y_train": ["owl", "cat", "dog", "cat", "fox"], "y_test": ["cat", "fox", "fox"]},
    ],
    random_case=lambda rng: {
        "y_train": rng.permutation(
            rng.permutation(["cat", "dog", "owl"]).repeat([3, 2, rng.integers(3)])
        ).tolist(),
        "y_test": rng.choice(["cat", "dog", "owl"], 5).tolist(),
    },
    mistakes=[
        Mistake(
            "takes the test set's majority",
            lambda train, test: max(map(test.count, test)) / len(test),
            "That picks the most common class of the test rows. May a model look at those?",
        ),
        Mistake(
            "scores on the training rows",
            lambda train, test: max(map(train.count, train)) / len(train),
            "That is the baseline's accuracy on the training rows. Score it on the test rows.",
        ),
        Mistake(
            "gives the error rate",
            lambda train, test: 1 - majority_test_accuracy(train, test),
            "That is the share that it gets wrong. Accuracy is the share that it gets right.",
        ),
        Mistake(
            "gives a count",
            lambda train, test: test.count(max(train, key=train.count)),
            "That is the number of rows that it gets right. Accuracy is a share.",
        ),
        Mistake(
            "compares a list with ==",
            lambda train, test: np.mean(test == max(train, key=train.count)),
            "That is 0 for every input. A list compared with `==` gives a single False, so use "
            "`count` or an array. And is your majority just a class's name, without its count?",
        ),
        Mistake(
            "takes the last class in the alphabet",
            altered(majority_test_accuracy, "max(y_train, key=y_train.count)", "max(y_train)"),
            "That predicts the class that comes last in the alphabet. `max` compares the names, "
            "unless you tell it to compare their counts.",
        ),
        Mistake(
            "takes the first class in the alphabet",
            altered(majority_test_accuracy, "max(y_train, key=y_train.count)", "min(y_train)"),
            "That predicts the class that comes first in the alphabet, however rare it is.",
        ),
        Mistake(
            "takes the rarest class",
            altered(majority_test_accuracy, "max(", "min("),
            "That predicts the rarest training class, not the commonest.",
        ),
        Mistake(
            "takes the first row's class",
            altered(majority_test_accuracy, "max(y_train, key=y_train.count)", "y_train[0]"),
            "That predicts the first training row's class, which need not be the commonest.",
        ),
        Mistake(
            "takes the last row's class",
            altered(majority_test_accuracy, "max(y_train, key=y_train.count)", "y_train[-1]"),
            "That predicts the last training row's class, which need not be the commonest.",
        ),
        Mistake(
            "takes the last new class",
            altered(
                majority_test_accuracy,
                "max(y_train, key=y_train.count)",
                "list(dict.fromkeys(y_train))[-1]",
            ),
            "That predicts the class that turns up last in training. Do you keep track of the "
            "highest count so far?",
        ),
        Mistake(
            "mixes up positions",
            altered(
                majority_test_accuracy,
                "max(y_train, key=y_train.count)",
                "y_train[np.unique(y_train, return_counts=True)[1].argmax()]",
            ),
            "That uses a position among the sorted classes as a position among the training rows.",
        ),
        Mistake(
            "pools both lists",
            altered(
                majority_test_accuracy,
                "max(y_train, key=y_train.count)",
                "max(y_train + y_test, key=(y_train + y_test).count)",
            ),
            "That finds the commonest class of both lists together. May a model look at the test "
            "rows?",
        ),
        Mistake(
            "pools both lists, in sorted order",
            altered(
                majority_test_accuracy,
                "max(y_train, key=y_train.count)",
                "max(sorted(y_train + y_test), key=(y_train + y_test).count)",
            ),
            "The test rows have a say in that majority. A model learns from the training rows "
            "alone.",
        ),
        Mistake(
            "chooses among the test classes",
            altered(majority_test_accuracy, "max(y_train,", "max(sorted(y_test),"),
            "That chooses only among classes that occur in the test rows. The baseline has not "
            "seen those rows, so it may name a class that they lack.",
        ),
        Mistake(
            "swaps the lists",
            lambda train, test: majority_test_accuracy(test, train),
            "That learns from the test rows, and scores on the training rows.",
        ),
        Mistake(
            "divides by the training rows",
            altered(majority_test_accuracy, "len(y_test)", "len(y_train)"),
            "That divides by the number of training rows. Which rows is the accuracy a share of?",
        ),
        Mistake(
            "divides by all the rows",
            altered(majority_test_accuracy, "len(y_test)", "len(y_train + y_test)"),
            "That divides by the rows of both lists. Only the test rows are scored.",
        ),
        Mistake(
            "divides by the classes",
            altered(majority_test_accuracy, "len(y_test)", "len(set(y_test))"),
            "That divides by the number of classes, not of test rows.",
        ),
        Mistake(
            "counts the training rows",
            altered(majority_test_accuracy, "y_test.count", "y_train.count"),
            "That counts the majority's training rows. How many of the test rows does it get "
            "right?",
        ),
        Mistake(
            "scores on both lists",
            altered(
                majority_test_accuracy,
                "y_test.count(majority) / len(y_test)",
                "(y_train + y_test).count(majority) / len(y_train + y_test)",
            ),
            "That scores the baseline on the training rows as well. Use the test rows alone.",
        ),
        Mistake(
            "returns the class",
            lambda train, test: max(train, key=train.count),
            "That is the class that the baseline predicts. How often is it right on the test rows?",
        ),
        Mistake(
            "compares the lists row by row",
            lambda train, test: sum(a == b for a, b in zip(train, test, strict=False)) / len(test),
            "That compares the two lists row by row. The baseline gives every test row the same "
            "class.",
        ),
        Mistake(
            "guesses at random",
            lambda train, test: 1 / len(set(train)),
            "That is 1 over the number of classes. The baseline does not guess at random: it "
            "always says the commonest class.",
        ),
        Mistake(
            "scores the first test row only",
            altered(
                majority_test_accuracy,
                "y_test.count(majority) / len(y_test)",
                "(y_test[0] == majority) / len(y_test)",
            ),
            "Only the first test row counts in that. Is the `return` inside the loop?",
        ),
        Mistake(
            "scores the last test row only",
            altered(
                majority_test_accuracy,
                "y_test.count(majority) / len(y_test)",
                "(y_test[-1] == majority) / len(y_test)",
            ),
            "Only the last test row counts in that. Does your loop add up, or overwrite?",
        ),
        Mistake(
            "counts one right row at most",
            altered(
                majority_test_accuracy,
                "y_test.count(majority) / len(y_test)",
                "(majority in y_test) / len(y_test)",
            ),
            "That counts one right row at most. Every test row of that class counts.",
        ),
        Mistake(
            "divides by the wrong rows",
            altered(
                majority_test_accuracy, "len(y_test)", "(len(y_test) - y_test.count(majority))"
            ),
            "That divides the right rows by the wrong ones. Divide by all the test rows.",
        ),
        Mistake(
            "divides by the majority's training rows",
            altered(majority_test_accuracy, "len(y_test)", "y_train.count(majority)"),
            "That divides by the majority's training rows. Divide by all the test rows.",
        ),
        Mistake(
            "looks the position up in the wrong classes",
            altered(
                majority_test_accuracy,
                "max(y_train, key=y_train.count)",
                "np.unique(y_test)[np.unique(y_train, return_counts=True)[1].argmax()]",
            ),
            "That uses a position among the training classes as one among the test classes. The "
            "two lists need not have the same classes.",
        ),
        Mistake(
            "takes the middle class",
            altered(
                majority_test_accuracy,
                "max(y_train, key=y_train.count)",
                "sorted(y_train)[len(y_train) // 2]",
            ),
            "That predicts the middle one of the sorted rows. With three classes, that need not "
            "be the commonest.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "needs the majority among the test rows",
            lambda train, test: max(train, key=train.count) not in test,
            "no test row has the training rows' commonest class",
            "The baseline predicts that class all the same.",
        ),
        Pitfall(
            "lets the test rows choose",
            lambda train, test: test.count(max(train, key=train.count)) <= len(test) / 4,
            "the training rows' commonest class is rare or absent in the test rows",
            "The training rows alone decide what the baseline predicts.",
        ),
        Pitfall(
            "needs more than half",
            lambda train, test: max(map(train.count, train)) <= len(train) / 2,
            "no class has more than half of the training rows",
            "With three classes or more, the commonest may have less.",
        ),
    ],
    refuses=[DummyClassifier],
    also_right=[lambda train, test: np.mean(np.array(test) == sorted(train, key=train.count)[-1])],
    hints=[
        "There are two steps: find the class to predict, then see how often it is right.",
        '`y_train.count("cat")` counts one class. Which list does each step use?',
    ],
)

# %% [markdown]
# ## Task 3. Clean up a test (3 points)
#
# Some training rows have slipped into a test set. Write
# `error_on_unseen(train_ids, test_ids, y_true, y_pred)`. All four are NumPy arrays of whole
# numbers. `train_ids` holds the patient numbers of the training rows. The other three have an entry
# for each test row: its patient number, its true class and the prediction. Return the error rate on
# just those test rows whose patient is not in the training set. There is always at least one.


# %%
# Task: error_on_unseen
def error_on_unseen(train_ids, test_ids, y_true, y_pred):
    ### BEGIN SOLUTION
    unseen = ~np.isin(test_ids, train_ids)
    return np.mean(y_pred[unseen] != y_true[unseen])
    ### END SOLUTION


# %%
check("error_on_unseen")
### BEGIN HIDDEN TESTS
assert np.isclose(
    error_on_unseen(np.array([70]), np.arange(68, 72), np.arange(4), np.ones(4)), 2 / 3
)
assert error_on_unseen(np.array([51, 52]), np.array([52, 53]), np.arange(2), np.ones(2)) == 0
### END HIDDEN TESTS


# %%
# Definition: error_on_unseen
def draw_patients(rng):
    classes, repeats = rng.integers(2, 4), rng.random() < 0.4
    patients = rng.permutation(10)
    test_ids = [patients[-1], *rng.choice(patients[:-1], 5, replace=repeats)]
    return {
        "train_ids": patients[:4],
        "test_ids": rng.permutation(test_ids),
        "y_true": rng.integers(classes, size=6),
        "y_pred": rng.integers(classes, size=6),
    }


task = FunctionTask(
    points=3,
    cases=[
        {
            "train_ids": np.array([1, 2]),
            "test_ids": np.array([2, 3, 4, 5]),
            "y_true": np.array([1, 0, 1, 0]),
            "y_pred": np.array([1, 0, 0, 0]),
        },
        {
            "train_ids": np.array([9]),
            "test_ids": np.array([1, 2]),
            "y_true": np.array([0, 1]),
            "y_pred": np.array([2, 1]),
        },
        {
            "train_ids": np.array([7, 7]),
            "test_ids": np.array([4, 4, 7, 7, 5]),
            "y_true": np.array([1, 1, 0, 1, 0]),
            "y_pred": np.array([0, 0, 0, 0, 0]),
        },
        {
            "train_ids": np.array([1, 2, 3]),
            "test_ids": np.array([3, 4, 5]),
            "y_true": np.array([1, 0, 1]),
            "y_pred": np.array([0, 1, 1]),
        },
    ],
    random_case=draw_patients,
    mistakes=[
        Mistake(
            "keeps the training rows",
            lambda train, test, y, guess: np.mean(y != guess),
            "That is the error on all the test rows, those of training patients included.",
        ),
        Mistake(
            "divides by all the rows",
            lambda train, test, y, guess: np.mean((y != guess) & ~np.isin(test, train)),
            "You counted the right mistakes, but divided by rows that you had left out.",
        ),
        Mistake(
            "gives accuracy",
            lambda *arrays: 1 - error_on_unseen(*arrays),
            "That is the accuracy on those rows. The task asks for the error rate.",
        ),
        Mistake(
            "keeps the wrong rows",
            altered(error_on_unseen, "~np", "np"),
            "That is the error on the patients who are in the training set. Keep the others.",
        ),
        Mistake(
            "counts the wrong rows' errors",
            lambda train, test, y, guess: np.mean((y != guess) & np.isin(test, train)),
            "That counts the mistakes on training patients, and divides by all the rows. Both "
            "should be about the other patients' rows.",
        ),
        Mistake(
            "gives a count",
            altered(error_on_unseen, "np.mean", "np.sum"),
            "That is the number of mistakes. An error rate is a share.",
        ),
        Mistake(
            "measures the distance between classes",
            altered(
                error_on_unseen, "y_pred[unseen] != y_true[unseen]", "abs(y_pred - y_true)[unseen]"
            ),
            "That measures how far apart the class numbers are. A wrong class is one mistake, "
            "whichever it is.",
        ),
        Mistake(
            "gives the MSE",
            altered(
                error_on_unseen,
                "y_pred[unseen] != y_true[unseen]",
                "(y_pred - y_true)[unseen] ** 2",
            ),
            "That is the mean squared error. These are classes: a prediction is right or wrong.",
        ),
        Mistake(
            "lets mistakes cancel",
            altered(error_on_unseen, "!=", "-"),
            "That subtracts class numbers, so mistakes cancel. Ask only whether the two differ.",
        ),
        Mistake(
            "divides by the patients",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.sum(y_pred[unseen] != y_true[unseen]) / len(set(test_ids[unseen]))",
            ),
            "That divides by the number of patients. A patient may have several rows, and each "
            "row counts.",
        ),
        Mistake(
            "divides by the training rows",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.sum(y_pred[unseen] != y_true[unseen]) / len(train_ids)",
            ),
            "That divides by the number of training rows, not of the test rows that stay.",
        ),
        Mistake(
            "divides by the rows left out",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.sum(y_pred[unseen] != y_true[unseen]) / np.sum(~unseen)",
            ),
            "That divides by the rows that were left out, not by those that stay.",
        ),
        Mistake(
            "subtracts the lengths",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.sum(y_pred[unseen] != y_true[unseen]) / (len(test_ids) - len(train_ids))",
            ),
            "That takes every training row off the number of test rows, but not all of them "
            "slipped in.",
        ),
        Mistake(
            "counts all the mistakes",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.sum(y_pred != y_true) / unseen.sum()",
            ),
            "That divides by the right rows, but still counts the mistakes on those that were "
            "left out.",
        ),
        Mistake(
            "divides by the right predictions",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.sum(y_pred[unseen] != y_true[unseen]) / np.sum((y_pred == y_true)[unseen])",
            ),
            "That divides the wrong rows by the right ones. Divide by all the rows that stay.",
        ),
        Mistake(
            "looks up positions",
            altered(error_on_unseen, "isin(test_ids,", "isin(np.arange(len(test_ids)),"),
            "That looks for each row's position among the training patients. Look for its patient "
            "number.",
        ),
        Mistake(
            "looks up classes",
            altered(error_on_unseen, "isin(test_ids,", "isin(y_true,"),
            "That looks for each row's class among the training patients. Look for its patient "
            "number.",
        ),
        Mistake(
            "takes the first rows",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.mean((y_pred != y_true)[: unseen.sum()])",
            ),
            "That keeps the right number of rows, but takes the first ones. Filter the classes "
            "and predictions as you filter the patients.",
        ),
        Mistake(
            "filters only the truth",
            altered(error_on_unseen, "y_pred[unseen]", "y_pred[: unseen.sum()]"),
            "That filters the true classes and not the predictions, so the rows no longer match.",
        ),
        Mistake(
            "gives the accuracy on all rows",
            lambda train, test, y, guess: np.mean(y == guess),
            "That is an accuracy, and on all the test rows. Leave out the training patients, and "
            "count mistakes.",
        ),
        Mistake(
            "gives the accuracy over all rows",
            lambda train, test, y, guess: np.mean((y == guess) & ~np.isin(test, train)),
            "That counts right predictions, not mistakes, and divides by rows that you had left "
            "out.",
        ),
        Mistake(
            "gives the share unseen",
            lambda train, test, y, guess: np.mean(~np.isin(test, train)),
            "That is the share of the rows that stay. How many of them are predicted wrongly?",
        ),
        Mistake(
            "takes 0 and 1 for positions",
            altered(error_on_unseen, "~np", "1 - np"),
            "That picks rows with an array of 0s and 1s, which NumPy reads as positions. To keep"
            " or drop rows, it needs True and False.",
        ),
        Mistake(
            "asks the other way round",
            altered(
                error_on_unseen, "~np.isin(test_ids, train_ids)", "~np.isin(train_ids, test_ids)"
            ),
            "What do you pick the rows with? It needs one True or False for each test row, or "
            "else their positions. A patient number is not a position.",
        ),
        Mistake(
            "compares patients by position",
            altered(
                error_on_unseen,
                "~np.isin(test_ids, train_ids)",
                "np.array([i not in train_ids[k : k + 1] for k, i in enumerate(test_ids)])",
            ),
            "That compares each test row with the training row in the same position. Its patient"
            " may be anywhere in `train_ids`.",
        ),
        Mistake(
            "keeps the higher numbers",
            altered(error_on_unseen, "~np.isin(test_ids, train_ids)", "test_ids > train_ids.max()"),
            "That keeps only patients whose numbers are above all those in training. A new "
            "patient may have any number.",
        ),
        Mistake(
            "keeps whoever differs from someone",
            altered(
                error_on_unseen,
                "~np.isin(test_ids, train_ids)",
                "(test_ids[:, None] != train_ids).any(axis=1)",
            ),
            "That keeps a row if its patient differs from some training patient. It must differ "
            "from all of them.",
        ),
        Mistake(
            "looks at the first row only",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "int((y_pred != y_true)[unseen][0])",
            ),
            "Only the first row that stays counts in that. Is the `return` inside the loop?",
        ),
        Mistake(
            "compares the arrays as wholes",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "int(list(y_pred[unseen]) != list(y_true[unseen]))",
            ),
            "That says only whether there is any mistake. Two lists are compared as wholes, and "
            "two arrays row by row.",
        ),
        Mistake(
            "averages the predictions",
            altered(
                error_on_unseen,
                "np.mean(y_pred[unseen] != y_true[unseen])",
                "np.mean(y_pred[unseen])",
            ),
            "That is the mean of the predictions. Compare each with the true class.",
        ),
        Mistake(
            "compares whole arrays",
            altered(error_on_unseen, "~np.isin(test_ids, train_ids)", "not test_ids == train_ids"),
            "Check what you compare. `==` and `!=` pair two arrays of one length, entry by "
            "entry, while `not` and `if` need a single value. A test patient may be anywhere in "
            "`train_ids`.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "assumes one row a patient",
            lambda train, test, y, guess: len(set(test)) < len(test),
            "a patient has several test rows",
            "Keep or drop each row by its patient, and then count rows.",
        ),
        Pitfall(
            "assumes two classes",
            lambda train, test, y, guess: max(*y, *guess) > 1,
            "there are more than two classes",
            "Any prediction that differs from the truth is one mistake.",
        ),
    ],
    also_right=[
        lambda train, test, y, guess: np.mean(
            [a != b for i, a, b in zip(test, y, guess, strict=True) if i not in train]
        )
    ],
    hints=[
        "First decide for each test row whether it stays. A loop will do, or `np.isin`.",
        "Both a and m in E = a/m count only the rows that stay.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# An advertisement says: "Our model predicts which parcels will get lost. On 10,000 parcels that it
# had never seen, it was 98% accurate!" Of those parcels, 100 got lost. What should you make of it?
# Answer with a letter, such as `"a"`.
#
# - **(a)** It is a good model: it finds 98 of the 100 lost parcels.
# - **(b)** The figure is a training error, so it says nothing about new parcels.
# - **(c)** The model must be useless, because it can't have found any lost parcel.
# - **(d)** The figure shows no skill: saying "not lost" every time is more accurate.

# %%
# Task: lost_parcel_flaw
### BEGIN SOLUTION
lost_parcel_flaw = "d"
### END SOLUTION

# %%
check("lost_parcel_flaw")

# %%
# Definition: lost_parcel_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "Accuracy is a share of all 10,000 parcels. It does not say which 200 were wrong.",
        "b": "The model had never seen these parcels, so they are a proper test set.",
        "c": "It might find all 100, and wrongly suspect 200 others. Accuracy alone can't tell.",
        "d": "The majority baseline makes 100 mistakes, and the model 200. It may still be of use, "
        "but this number does not show it.",
    },
    hints=["How many mistakes does the model make? How many would the majority baseline make?"],
)

# %% [markdown]
# ## Task 5. Your first real model (3 points)
#
# The lesson's memoriser gave up on any tumour that was not on its list. A cleverer one finds the
# most similar training row, and copies its class. In scikit-learn that model is
# `KNeighborsClassifier(n_neighbors=1)`. All of scikit-learn's classifiers are used in the same
# three steps:
#
# ```python
# model = KNeighborsClassifier(n_neighbors=1)  # a model that knows nothing yet
# model.fit(attributes, classes)  # train it on rows whose classes are known
# predictions = model.predict(any_attributes)  # one predicted class for each row
# ```
#
# Write `first_model_errors(X_train, y_train, X_test, y_test)`. Each `X` is a pandas table of
# attributes, and each `y` a pandas column with those rows' classes. Train this model, and return a
# list of three **error rates**:
#
# 1. its training error;
# 2. its test error;
# 3. the test error of the majority baseline.
#
# `metrics.error_rate(truth, predictions)` and `.mode()[0]` work as they did in the lesson. Before
# you run your function, guess the first number.

# %%
from sklearn.neighbors import KNeighborsClassifier

from lecture_lib import datasets, metrics

tumours = datasets.load("breast_cancer_diagnostic")
known = tumours.X.sample(400, random_state=0)
drawer = tumours.X.drop(known.index)
known_classes, drawer_classes = tumours.y[known.index], tumours.y[drawer.index]
# Try your function in a new cell: first_model_errors(known, known_classes, drawer, drawer_classes)
tumours


# %%
# Task: first_model_errors
def first_model_errors(X_train, y_train, X_test, y_test):
    ### BEGIN SOLUTION
    model = KNeighborsClassifier(n_neighbors=1)
    model.fit(X_train, y_train)
    majority = y_train.mode()[0]
    return [
        metrics.error_rate(y_train, model.predict(X_train)),
        metrics.error_rate(y_test, model.predict(X_test)),
        metrics.error_rate(y_test, [majority] * len(y_test)),
    ]
    ### END SOLUTION


# %%
check("first_model_errors")
### BEGIN HIDDEN TESTS
wine = datasets.load("wine")
parts = wine.X[::2], wine.y[::2], wine.X[1::2], wine.y[1::2]
nearest = np.square(parts[2].to_numpy()[:, None] - parts[0].to_numpy()).sum(axis=2).argmin(axis=1)
wrong = np.mean(parts[1].to_numpy()[nearest] != parts[3].to_numpy())
assert np.allclose(list(first_model_errors(*parts)), [0, wrong, 53 / 89], atol=0.002)
### END HIDDEN TESTS

# %%
# Probe: first_model_errors
from lecture_lib import datasets
from lecture_lib.course.watching import watching


def probe(answer, table, rows, seed):
    data = datasets.load(table)
    train = data.X.sample(rows, random_state=seed).index
    test = data.X.index.difference(train)
    with watching(data.X) as watch:
        result = answer(data.X.loc[train], data.y[train], data.X.loc[test], data.y[test])
    watch.require_honest_test(test)
    return result


# %%
# Definition: first_model_errors
def by_distances(X_train, y_train, X_test, y_test):
    rows, classes = X_train.to_numpy(), y_train.to_numpy()

    def error(X, y):
        return np.mean(classes[[np.square(rows - x).sum(axis=1).argmin() for x in X.values]] != y)

    majority = y_train.value_counts().idxmax()
    return error(X_train, y_train), error(X_test, y_test), np.mean(y_test != majority)


def by_scores(X_train, y_train, X_test, y_test):
    model = KNeighborsClassifier(1).fit(X_train.to_numpy(), y_train)
    baseline = DummyClassifier().fit(X_train, y_train)
    on_train, on_test = model.score(X_train.values, y_train), model.score(X_test.values, y_test)
    return 1 - np.array([on_train, on_test, baseline.score(X_test, y_test)])


task = TableTask(
    points=3,
    cases={
        "the tumours": {"table": "breast_cancer_diagnostic", "rows": 400, "seed": 0},
        # Here the test rows' commonest class is not that of the training rows.
        "another table, of sonar echoes": {"table": "sonar", "rows": 140, "seed": 2},
        # Here the commonest class is neither first nor last in the alphabet.
        "a third table, of wines": {"table": "wine", "rows": 120, "seed": 0},
    },
    tolerance=0.005,  # two decimals pass, and one more wrong row does not
    mistakes=[
        Mistake(
            "gives accuracies",
            altered(first_model_errors, "error_rate", "accuracy"),
            "Those are accuracies. The task asks for error rates.",
        ),
        Mistake(
            "gives the model's accuracies",
            altered(
                first_model_errors,
                "error_rate(y_train",
                "accuracy(y_train",
                "error_rate(y_test, model",
                "accuracy(y_test, model",
            ),
            "The first two are accuracies, which is also what `model.score` gives. Return error "
            "rates.",
        ),
        Mistake(
            "gives the baseline's accuracy",
            altered(first_model_errors, "error_rate(y_test, [", "accuracy(y_test, ["),
            "The third number is the baseline's accuracy. Return its error rate.",
        ),
        Mistake(
            "asks five neighbours",
            altered(first_model_errors, "n_neighbors=1", ""),
            "That model asks the five most similar rows, as it does by default. Pass "
            "`n_neighbors=1`.",
        ),
        Mistake(
            "takes the test rows' majority",
            altered(first_model_errors, "y_train.mode", "y_test.mode"),
            "That baseline predicts the test rows' commonest class. It is a model too, so it "
            "learns from the training rows.",
        ),
        Mistake(
            "scores the baseline on the training rows",
            altered(
                first_model_errors,
                "y_test, [majority] * len(y_test)",
                "y_train, [majority] * len(y_train)",
            ),
            "The third number is the baseline's training error. Score it on the test rows.",
        ),
        Mistake(
            "always says benign",
            altered(
                first_model_errors,
                "y_train.mode()[0]",
                "'benign'",
                "metrics.error_rate(y_test, [majority] * len(y_test))",
                "np.mean(y_test != majority)",
            ),
            "That baseline names a class that this table does not have. Find the majority in "
            "`y_train`.",
        ),
        Mistake(
            "counts the mistakes",
            lambda X, y, X_test, y_test: np.multiply(
                first_model_errors(X, y, X_test, y_test), len(y_test)
            ),
            "Those are numbers of mistakes. Divide each by the number of rows that it was counted "
            "on.",
        ),
        Mistake(
            "judges the baseline by the model",
            altered(first_model_errors, "(y_test, [", "(model.predict(X_test), ["),
            "The third number compares the baseline with the model's predictions. Compare it "
            "with the true classes.",
        ),
        Mistake(
            "takes the rarest class",
            altered(first_model_errors, "y_train.mode()[0]", "y_train.value_counts().idxmin()"),
            "That baseline predicts the rarest training class, which here is also the last in the "
            "alphabet. Take the one with the highest count.",
        ),
        Mistake(
            "goes by the alphabet",
            altered(first_model_errors, "y_train.mode()[0]", "y_train.min()"),
            "That baseline predicts the first class in the alphabet, which need not be the "
            "commonest.",
        ),
        Mistake(
            "takes the first row's class",
            altered(first_model_errors, "y_train.mode()[0]", "y_train.iloc[0]"),
            "That baseline predicts the first training row's class, which need not be the "
            "commonest.",
        ),
        Mistake(
            "has no class for a majority",
            altered(
                first_model_errors, "metrics.error_rate(y_test, [majority] * len(y_test))", "1"
            ),
            "That baseline is wrong on every row. Is what it predicts a class's name, and not a "
            "count, a position or a whole column?",
        ),
        Mistake(
            "gives the training accuracy",
            altered(first_model_errors, "error_rate(y_train", "accuracy(y_train"),
            "The first number is the training accuracy. Return the error rate.",
        ),
        Mistake(
            "gives the test accuracy",
            altered(first_model_errors, "error_rate(y_test, model", "accuracy(y_test, model"),
            "The second number is the test accuracy. Return the error rate.",
        ),
        Mistake(
            "tests on all the rows",
            altered(
                first_model_errors,
                "y_test, model.predict(X_test)",
                "[*y_train, *y_test], [*model.predict(X_train), *model.predict(X_test)]",
            ),
            "The second number is the error on all the rows, training rows included. Use the "
            "test rows alone.",
        ),
        Mistake(
            "scores the baseline on all the rows",
            altered(
                first_model_errors,
                "y_test, [majority] * len(y_test)",
                "[*y_train, *y_test], [majority] * (len(y_train) + len(y_test))",
            ),
            "The third number is the baseline's error on all the rows. Score it on the test rows"
            " alone.",
        ),
        Mistake(
            "gives the test error twice",
            altered(
                first_model_errors, "y_train, model.predict(X_train", "y_test, model.predict(X_test"
            ),
            "The first number is the test error too. The training error comes from predicting "
            "the training rows.",
        ),
        Mistake(
            "compares the predictions with themselves",
            altered(
                first_model_errors,
                "y_test, model.predict(X_test)",
                "model.predict(X_test), model.predict(X_test)",
            ),
            "The second number shows no mistake at all. Do you compare the test rows' "
            "predictions with their true classes?",
        ),
        Mistake(
            "divides by the training rows",
            lambda X, y, X_test, y_test: np.multiply(
                first_model_errors(X, y, X_test, y_test), len(y_test) / len(y)
            ),
            "That divides the test mistakes by the number of training rows.",
        ),
        Mistake(
            "divides the model's mistakes by the training rows",
            altered(
                first_model_errors,
                "model.predict(X_test))",
                "model.predict(X_test)) * len(y_test) / len(y_train)",
            ),
            "The second number divides the test mistakes by the number of training rows.",
        ),
        Mistake(
            "divides the baseline's mistakes by the training rows",
            altered(
                first_model_errors, "len(y_test))", "len(y_test)) * len(y_test) / len(y_train)"
            ),
            "The third number divides the test mistakes by the number of training rows.",
        ),
        Mistake(
            "subtracts the baseline's right rows from the training rows",
            altered(
                first_model_errors,
                "metrics.error_rate(y_test, [majority] * len(y_test))",
                "1 - np.sum(y_test == majority) / len(y_train)",
            ),
            "The third number takes the baseline's right test rows as a share of the training "
            "rows.",
        ),
        Mistake(
            "asks two neighbours",
            altered(first_model_errors, "n_neighbors=1", "2"),
            "That model asks the two most similar rows. Pass `n_neighbors=1`.",
        ),
        Mistake(
            "asks three neighbours",
            altered(first_model_errors, "n_neighbors=1", "3"),
            "That model asks the three most similar rows. Pass `n_neighbors=1`.",
        ),
        Mistake(
            "passes the wrong shapes",
            altered(first_model_errors, "[majority] * len(y_test)", "majority"),
            "Check what each call gets. `fit` takes attributes and then classes, and `predict` "
            "attributes alone. `error_rate` needs a truth and a prediction for each row, even "
            "where the baseline says the same for all.",
        ),
    ],
    caught=[
        (
            "fits on test rows",
            altered(first_model_errors, "fit(X_train, y_train)", "fit(X_test, y_test)"),
        ),
        (
            "fits on test rows",
            altered(
                first_model_errors,
                "model.predict(X_test",
                "model.fit(X_test, y_test).predict(X_test",
            ),
        ),
        (
            "tests on training rows",
            altered(
                first_model_errors, "y_test, model.predict(X_test", "y_train, model.predict(X_train"
            ),
        ),
    ],
    also_right=[by_distances, by_scores],
    afterwards="The training error is 0, because each training row is its own most similar row. "
    "The lesson's memoriser had that too. The test error tells them apart: on the tumours this "
    "model errs on 7% of the new rows, and the baseline on 38%.",
    hints=[
        "Fit once, on `X_train` and `y_train`. Then predict for `X_train`, and for `X_test`.",
        "The test error is `metrics.error_rate(y_test, model.predict(X_test))`.",
        "The baseline predicts `y_train.mode()[0]` for every test row.",
    ],
)
