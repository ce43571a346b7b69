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
# # Exercise 14. Costs
#
# *35 minutes · goes with [lesson 14](../notebooks/14_costs.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("14_costs")

# %% [markdown]
# ## Task 1. Cracked parts, by hand (1 point)
#
# A model gives each machine part a calibrated probability of being cracked, which is the positive
# class. Shipping a cracked part costs 90. Scrapping a sound one costs 30. Right decisions cost
# nothing. From which probability upwards should a part be scrapped? Give at least two decimals, or
# write the arithmetic.

# %%
# Task: scrap_threshold
### BEGIN SOLUTION
# Scrapping a sound part is the false positive.
scrap_threshold = 30 / (30 + 90)
### END SOLUTION

# %%
check("scrap_threshold")

# %%
# Definition: scrap_threshold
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


def cracked_parts(shipping, scrapping):
    threshold = scrapping / (scrapping + shipping)
    return ValueTask(
        points=1,
        question="A model gives each machine part a calibrated probability of being cracked, which "
        f"is the positive class. Shipping a cracked part costs {shipping}. Scrapping a sound one "
        f"costs {scrapping}. Right decisions cost nothing. From which probability upwards should a "
        "part be scrapped? Give at least two decimals, or write the arithmetic.",
        answer=threshold,
        worked=f"For a part with probability q, shipping has the expected cost {shipping} · q, and "
        f"scrapping {scrapping} · (1 − q). They are equal at q = {scrapping}/({scrapping} + "
        f"{shipping}) = {threshold:.3f}. Above that, scrapping is the cheaper.",
        mistakes=[
            Mistake(
                "swaps the costs",
                1 - threshold,
                "A miss is the dear error. Should that make you scrap less?",
            ),
            Mistake(
                "gives the cost ratio",
                scrapping / shipping,
                "That is the ratio of the costs, not a probability.",
            ),
            Mistake(
                "gives the inverse ratio",
                shipping / scrapping,
                "That says how many times as dear a miss is. A probability lies between 0 and 1.",
            ),
            Mistake(
                "takes the ratio from 1",
                1 - scrapping / shipping,
                "That is 1 minus the ratio of the costs. Set the two expected costs equal instead.",
            ),
            Mistake("ignores the costs", 0.5, "That is the threshold for equal costs."),
        ],
        also_right=[round(threshold, 2)],
        hints=["At which probability do shipping and scrapping have the same expected cost?"],
    )


def draw_prices(rng):
    return {"shipping": 10 * int(rng.integers(6, 21)), "scrapping": 10 * int(rng.integers(1, 6))}


task = with_variants(cracked_parts, {"shipping": 90, "scrapping": 30}, draw_prices)

# %% [markdown]
# ## Task 2. The clerk to beat (2 points)
#
# Write `best_clerk_cost(y_true, cost)`. `y_true` is an array of classes, numbered from 0; a class
# may have no rows. `cost` is a square array, in which `cost[i, j]` is the price of predicting `j`
# when the truth is `i`. Return the mean cost a row of the cheapest constant prediction. Find that
# prediction yourself, without the library's `cheapest_constant`.


# %%
# Task: best_clerk_cost
def best_clerk_cost(y_true, cost):
    ### BEGIN SOLUTION
    # cost[y_true] has a row for each row of the data, and a column for each prediction.
    return cost[y_true].mean(axis=0).min()
    ### END SOLUTION


# %%
check("best_clerk_cost")
### BEGIN HIDDEN TESTS
assert np.isclose(best_clerk_cost(np.array([0] * 7 + [1] * 3), np.array([[0, 2], [11, 0]])), 1.4)
assert np.isclose(
    best_clerk_cost(np.array([0, 2]), np.array([[0, 1, 20], [1, 0, 1], [20, 2, 0]])), 1.5
)
### END HIDDEN TESTS

# %%
# Definition: best_clerk_cost
from lecture_lib.costs import cheapest_constant

COUNTS = "np.bincount(y_true, minlength=len(cost))"


def clerk_with(new):
    return altered(best_clerk_cost, "cost[y_true].mean(axis=0).min()", new)


task = FunctionTask(
    points=2,
    cases=[
        {"y_true": np.array([0, 0, 0, 1]), "cost": np.array([[0, 1], [5, 0]])},
        {"y_true": np.array([0, 1]), "cost": np.array([[0, 9, 1], [9, 0, 2], [4, 4, 0]])},
        {"y_true": np.array([0, 0, 1, 0, 0]), "cost": np.array([[0, 2], [3, 0]])},
        {"y_true": np.array([2, 1, 2]), "cost": np.array([[0, 5, 5], [1, 0, 8], [2, 7, 0]])},
        {"y_true": np.array([1, 1]), "cost": np.array([[0, 2], [3, 0]])},
        {
            "y_true": np.array([0, 3, 1, 3, 2]),
            "cost": 2 * abs(np.arange(4)[:, None] - range(4)) ** 3,
        },
        {
            "y_true": np.array([3, 0, 3, 1, 2]),
            "cost": np.arange(1, 5)
            - np.diag([1, 2, 3, 4])
            + 9 * (np.arange(4)[:, None] > range(4)),
        },
    ],
    random_case=lambda rng: {
        "y_true": rng.integers(0, 3, 7),
        "cost": rng.integers(1, 10, (3, 3)) * (1 - np.eye(3, dtype=int)),
    },
    mistakes=[
        Mistake(
            "predicts the majority class",
            lambda y, cost: cost[y, np.bincount(y).argmax()].mean(),
            "That is the cost of always predicting the most common class. Another is cheaper.",
        ),
        Mistake(
            "reads the matrix the other way round",
            lambda y, cost: best_clerk_cost(y, cost.T),
            "That takes the columns for the truth. In `cost[i, j]`, the truth is `i`.",
        ),
        Mistake(
            "gives the total",
            lambda y, cost: cost[y].sum(axis=0).min(),
            "That is the total cost. Return the mean cost a row.",
        ),
        Mistake(
            "tries only the classes that occur",
            lambda y, cost: min(cost[y, j].mean() for j in y),
            "The cheapest prediction may be a class that has no rows. Try every column.",
        ),
        Mistake(
            "returns the class",
            clerk_with("cost[y_true].mean(axis=0).argmin()"),
            "That is the cheapest class. Return what it costs a row.",
        ),
        Mistake(
            "takes the dearest",
            clerk_with("cost[y_true].mean(axis=0).max()"),
            "That is the dearest constant prediction. The clerk to beat is the cheapest.",
        ),
        Mistake(
            "averages the clerks",
            clerk_with("cost[y_true].mean()"),
            "That is the mean over all the constant predictions. Keep only the cheapest.",
        ),
        Mistake(
            "returns every clerk",
            clerk_with("cost[y_true].mean(axis=0)"),
            "Those are the costs of all the constant predictions. Return only the lowest.",
        ),
        Mistake(
            "takes the wrong axis",
            clerk_with("cost[y_true].mean(axis=1).min()"),
            "That averages each row over the predictions. Average each prediction over the rows.",
        ),
        Mistake(
            "chooses row by row",
            clerk_with("cost[y_true].min(axis=1).mean()"),
            "Only someone who knew each row's class would pay nothing here. A clerk makes one "
            "prediction for all rows. If yours does, does your lowest cost so far start at 0?",
        ),
        Mistake(
            "ignores the rows",
            clerk_with("cost.mean(axis=0).min()"),
            "That takes all classes as equally common. Weigh each by its share of `y_true`.",
        ),
        Mistake(
            "sums the matrix",
            clerk_with("cost.sum(axis=0).min() / len(y_true)"),
            "That charges each class once. Charge it once for each of its rows in `y_true`.",
        ),
        Mistake(
            "counts each class once",
            clerk_with("cost[np.unique(y_true)].mean(axis=0).min()"),
            "That counts each class that occurs once, however many rows it has.",
        ),
        Mistake(
            "divides by the classes",
            clerk_with("cost[y_true].sum(axis=0).min() / len(cost)"),
            "That divides the total by the number of classes. The mean is over the rows.",
        ),
        Mistake(
            "stops at the highest class seen",
            clerk_with("cost[y_true].mean(axis=0)[: y_true.max() + 1].min()"),
            "That stops at the highest class in `y_true`. The matrix may have more columns.",
        ),
        Mistake(
            "counts the classes that occur",
            clerk_with("cost[y_true].mean(axis=0)[: len(set(y_true))].min()"),
            "That tries only as many columns as `y_true` has different classes. Try every column.",
        ),
        Mistake(
            "tries two classes",
            clerk_with("cost[y_true].mean(axis=0)[:2].min()"),
            "That tries only the predictions 0 and 1. There may be more classes.",
        ),
        Mistake(
            "misses the last class",
            clerk_with("cost[y_true].mean(axis=0)[:-1].min()"),
            "That never tries the last column as the prediction.",
        ),
        Mistake(
            "misses class 0",
            clerk_with("cost[y_true].mean(axis=0)[1:].min()"),
            "That never tries class 0 as the prediction.",
        ),
        Mistake(
            "keeps the last clerk",
            clerk_with("cost[y_true, -1].mean()"),
            "That is the cost of always predicting the last class. Keep the lowest of them all.",
        ),
        Mistake(
            "keeps the first clerk",
            clerk_with("cost[y_true, 0].mean()"),
            "That is the cost of always predicting class 0. Do you try the other classes too, "
            "each with a total that starts from 0?",
        ),
        Mistake(
            "ignores the prices",
            clerk_with("1 - np.bincount(y_true).max() / len(y_true)"),
            "That is the majority baseline's error rate. It leaves out the prices.",
        ),
        Mistake(
            "chooses by the matrix alone",
            clerk_with("cost[y_true, cost.sum(axis=0).argmin()].mean()"),
            "That picks the column with the lowest sum, however common each class is.",
        ),
        Mistake(
            "weights the predictions",
            clerk_with(f"(cost * {COUNTS}).sum(axis=0).min() / len(y_true)"),
            "That weights each column by its class's rows. The weights belong to the true "
            "classes, which are the matrix's rows.",
        ),
        Mistake(
            "predicts the rarest class",
            clerk_with(f"cost[y_true, {COUNTS}.argmin()].mean()"),
            "That is the cost of always predicting the rarest class. Price every class, and keep "
            "the cheapest.",
        ),
        Mistake(
            "averages the matrix's rows",
            clerk_with("cost.mean(axis=1).min()"),
            "That averages each row of the matrix, and leaves out `y_true`. A constant prediction "
            "is a column.",
        ),
        Mistake(
            "adds up the matrix's columns",
            clerk_with("cost.sum(axis=0).min()"),
            "That is the lowest sum of a column, which leaves out `y_true`. Charge each of its "
            "rows.",
        ),
        Mistake(
            "averages over the errors",
            clerk_with("min(cost[y_true[y_true != j], j].mean() for j in range(len(cost)))"),
            "That averages over the wrong rows only. The right ones cost nothing, but they count.",
        ),
        Mistake(
            "divides by the classes too",
            clerk_with("cost[y_true].mean(axis=0).min() / len(cost)"),
            "That divides by the number of classes as well. The mean is over the rows alone.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "needs rows of every class",
            lambda y, cost: len(set(y)) < len(cost),
            "a class has no rows",
            "Take the number of classes from `cost`, not from `y_true`.",
        ),
    ],
    refuses=[cheapest_constant],
    also_right=[lambda y, cost: min(np.bincount(y, minlength=len(cost)) @ cost) / len(y)],
    hints=[
        "Try each column `j` in turn as the constant prediction.",
        "`cost[y_true, j]` is what each row costs if you always predict `j`.",
    ],
)

# %% [markdown]
# ## Task 3. Every loan has its price (3 points)
#
# A bad loan loses its whole amount. Turning away a good customer loses the profit, which is
# `margin` times the amount, plus a fixed `goodwill`. Right decisions cost nothing. Write
# `refuse_by_amount(q, amounts, margin, goodwill)`. `q` is an array of calibrated probabilities of
# being bad, `amounts` is an array of the same length, and the other two are numbers. Return an
# array of `True` (refuse) and `False` (approve) with the least expected cost. On a tie, refuse.


# %%
# Task: refuse_by_amount
def refuse_by_amount(q, amounts, margin, goodwill):
    ### BEGIN SOLUTION
    # Each loan has its own two costs, and so its own threshold.
    return q * amounts >= (1 - q) * (margin * amounts + goodwill)
    ### END SOLUTION


# %%
check("refuse_by_amount")
### BEGIN HIDDEN TESTS
assert list(refuse_by_amount(np.full(2, 0.15), np.array([50, 9000]), 0.1, 40)) == [False, True]
assert list(refuse_by_amount(np.array([0.0, 1.0]), np.array([70, 70]), 0.3, 5)) == [False, True]
### END HIDDEN TESTS


# %%
# Definition: refuse_by_amount
def refusing(rule):
    return altered(refuse_by_amount, "q * amounts >= (1 - q) * (margin * amounts + goodwill)", rule)


def at_prices(false_positive, miss="amounts"):
    return refusing(f"q * {miss} >= (1 - q) * ({false_positive})")


task = FunctionTask(
    points=3,
    cases=[
        {"q": np.full(2, 0.3), "amounts": np.array([100, 1000]), "margin": 0.25, "goodwill": 50},
        {"q": np.array([0.5]), "amounts": np.array([100]), "margin": 0.5, "goodwill": 50},
        {"q": np.array([0.4]), "amounts": np.array([100]), "margin": 0.5, "goodwill": 0},
        {
            "q": np.array([0.13, 0.58, 0.77, 0.93]),
            "amounts": np.array([900, 60, 20, 10]),
            "margin": 0.1,
            "goodwill": 47,
        },
        {
            "q": np.array([0.41, 0.47, 0.52]),
            "amounts": np.full(3, 200),
            "margin": 0.6,
            "goodwill": 61,
        },
        {"q": np.array([0.001, 0.13]), "amounts": np.full(2, 100), "margin": 0.2, "goodwill": 0},
        {"q": np.array([0.1, 0.99]), "amounts": np.full(2, 10), "margin": 0.1, "goodwill": 23},
        {"q": np.array([0.001]), "amounts": np.array([10_000]), "margin": 0.2, "goodwill": 0},
    ],
    # Odd goodwill and probabilities keep random cases off a tie that rounding could tip.
    random_case=lambda rng: {
        "q": rng.integers(5, 60, 4) / 100 + 0.003,
        "amounts": rng.integers(1, 20, 4) * 100,
        "margin": rng.choice([0.1, 0.2, 0.3]),
        "goodwill": rng.choice([23, 47, 101]),
    },
    mistakes=[
        Mistake(
            "cuts at 0.5",
            lambda q, amounts, margin, goodwill: q >= 0.5,
            "That is the rule for equal costs. Work out both costs for each loan.",
        ),
        Mistake(
            "forgets the goodwill",
            lambda q, amounts, margin, goodwill: refuse_by_amount(q, amounts, margin, 0),
            "The cost of turning a good customer away includes the goodwill.",
        ),
        Mistake(
            "charges for every refusal",
            lambda q, amounts, margin, goodwill: q * amounts >= margin * amounts + goodwill,
            "A refusal costs something only if the customer was good. How likely is that?",
        ),
        Mistake(
            "approves on a tie",
            lambda q, amounts, margin, goodwill: (
                q * amounts > (1 - q) * (margin * amounts + goodwill)
            ),
            "Both decisions have the same expected cost here, and a tie is refused.",
        ),
        Mistake(
            "marks the approvals",
            altered(refuse_by_amount, ">=", "<"),
            "That is `True` for the loans to approve. `True` should mean refuse.",
        ),
        Mistake(
            "compares the wrong way",
            altered(refuse_by_amount, ">=", "<="),
            "That refuses where approving is the cheaper. Which expected cost belongs to which "
            "decision?",
        ),
        Mistake(
            "always charges the goodwill",
            refusing("q * amounts >= (1 - q) * margin * amounts + goodwill"),
            "That charges the goodwill for refusing a bad customer too. Look at your brackets. A "
            "threshold needs the goodwill both on top and below.",
        ),
        Mistake(
            "always charges the profit",
            refusing("q * amounts >= margin * amounts + (1 - q) * goodwill"),
            "That counts a profit on a bad customer too, who brings none. Look at your brackets.",
        ),
        Mistake(
            "forgets the profit",
            at_prices("goodwill"),
            "That leaves out the profit that is lost by turning a good customer away.",
        ),
        Mistake(
            "takes the margin for the profit",
            at_prices("margin + goodwill"),
            "The profit is a share of the amount, and `margin` is only that share.",
        ),
        Mistake(
            "scales the goodwill by the amount",
            at_prices("(margin + goodwill) * amounts"),
            "That multiplies the goodwill by the amount. It is a fixed sum.",
        ),
        Mistake(
            "scales the goodwill by the margin",
            at_prices("margin * (amounts + goodwill)"),
            "That multiplies the goodwill by the margin. It is a fixed sum.",
        ),
        Mistake(
            "subtracts the goodwill",
            at_prices("margin * amounts - goodwill"),
            "The goodwill is lost as well as the profit, so it adds to the cost.",
        ),
        Mistake(
            "loses the profit on a bad loan",
            at_prices("margin * amounts + goodwill", miss="(1 + margin) * amounts"),
            "A bad loan loses its amount, and no profit on top of that.",
        ),
        Mistake(
            "swaps the costs",
            refusing("(1 - q) * amounts <= q * (margin * amounts + goodwill)"),
            "That has the two costs swapped. The whole amount is lost by approving a bad loan.",
        ),
        Mistake(
            "takes q for good",
            lambda q, *rest: refuse_by_amount(1 - q, *rest),
            "That takes `q` for the chance of being good. It is the chance of being bad.",
        ),
        Mistake(
            "forgets the chance of being bad",
            refusing("amounts >= (1 - q) * (margin * amounts + goodwill)"),
            "That charges the whole amount for every approval. It is lost only if the loan is bad.",
        ),
        Mistake(
            "ignores q",
            refusing("amounts >= margin * amounts + goodwill"),
            "That compares the two prices alone. Weigh each by the chance of having to pay it.",
        ),
        Mistake(
            "uses one threshold",
            lambda q, amounts, *rest: refuse_by_amount(q, amounts.mean(), *rest),
            "That uses one threshold, from the amounts taken together. Each loan has its own.",
        ),
        Mistake(
            "returns the thresholds",
            refusing("1 - amounts / (amounts + margin * amounts + goodwill)"),
            "Those are the loans' thresholds. Return the decisions that they lead to.",
        ),
        Mistake(
            "returns the costs",
            refusing("np.minimum(q * amounts, (1 - q) * (margin * amounts + goodwill))"),
            "Those are the least expected costs. Return the decisions that have them.",
        ),
        Mistake(
            "loses the goodwill on a bad loan",
            at_prices("margin * amounts + goodwill", "(amounts + goodwill)"),
            "That adds the goodwill to the loss on a bad loan. It is lost only by refusing a good "
            "customer.",
        ),
        Mistake(
            "forgets the amount",
            at_prices("margin * amounts + goodwill", "1"),
            "That prices a bad loan at 1. It loses its whole amount.",
        ),
        Mistake(
            "loses the amount by refusing",
            at_prices("(1 + margin) * amounts + goodwill"),
            "That charges the amount itself for a refusal. Only the profit and the goodwill are "
            "lost.",
        ),
        Mistake(
            "takes the rest of the amount",
            at_prices("(1 - margin) * amounts + goodwill"),
            "The profit is `margin` times the amount, and not the rest of it.",
        ),
        Mistake(
            "takes the margin for a percentage",
            at_prices("margin / 100 * amounts + goodwill"),
            "`margin` is already a share of the amount, and not a percentage.",
        ),
        Mistake(
            "refuses nothing",
            lambda q, *rest: q > 1,
            "That approves every loan. Is your threshold above 1, for want of a bracket, or does "
            "`q` meet a sum of money?",
        ),
        Mistake(
            "refuses everything",
            lambda q, *rest: q >= 0,
            "That refuses every loan. Is each of the two prices weighed by the chance of paying "
            "it? Look at your brackets.",
        ),
        Mistake(
            "counts the profit twice",
            refusing("q * amounts >= (1 - q) * (2 * margin * amounts + goodwill)"),
            "That counts the profit twice: as a gain from approving, and as a loss from refusing. "
            "Right decisions cost nothing.",
        ),
    ],
    also_right=[lambda q, a, margin, fixed: q >= (margin * a + fixed) / (margin * a + fixed + a)],
    hints=[
        "Write c_FN and c_FP as arrays, with an entry for each loan.",
        "Compare the expected cost of approving with that of refusing.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report says: "A miss costs 9 and a false alarm 1. Our model's scores are not calibrated, so we
# tried every threshold on the 200 test rows. The cheapest was 0.23, at 0.41 a row, and that is the
# cost we expect in use." What is wrong? Answer with a letter, such as `"a"`.
#
# - **(a)** The threshold should have been 0.1, which is what the formula gives for these costs.
# - **(b)** A search over thresholds is valid only for calibrated scores, and these are not.
# - **(c)** The threshold was fitted to the test rows, so 0.41 is likely to be too low.
# - **(d)** They should have picked the threshold with the best accuracy, and then priced it.

# %%
# Task: threshold_search_flaw
### BEGIN SOLUTION
threshold_search_flaw = "c"
### END SOLUTION

# %%
check("threshold_search_flaw")

# %%
# Definition: threshold_search_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "The formula is for calibrated probabilities, and these scores are not.",
        "b": "The search uses only the order of the scores. It is the formula that needs more.",
        "c": "The cheapest of many tries on the same rows is partly luck. Choose the threshold on "
        "validation rows, then measure its cost on the test rows.",
        "d": "Accuracy prices both errors alike, and here one is nine times as dear.",
    },
    hints=["Which rows chose the threshold, and which rows judged it?"],
)

# %% [markdown]
# ## Task 5. Repair the threshold (3 points)
#
# A clinic wants to know which patients to send on for a heart examination. A missed disease costs
# as much as four needless examinations. A colleague's function, below, tries 19 thresholds and
# reports the cheapest, with its mean cost a row. It runs, but its cost flatters, and there is no
# baseline beside it.
#
# Write the mended `honest_threshold(X_train, X_test, y_train, y_test, c_fn, c_fp)`. The first four
# are arrays, and in `y_train` and `y_test` the positives are `True`. The last two are the costs of
# a false negative and a false positive. Keep the model and the 19 candidates. Where you need folds,
# use the five that `cv=5` makes. Return three numbers:
#
# 1. the cheapest candidate, found without the test rows (if several tie, the lowest);
# 2. its mean cost a row on the test rows, for the model that is fitted on all the training rows;
# 3. the mean cost a row, on the test rows, of the constant prediction that is cheapest there.

# %%
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets


def flattering_threshold(X_train, X_test, y_train, y_test, c_fn, c_fp):
    model, candidates = make_pipeline(StandardScaler(), LogisticRegression()), np.arange(1, 20) / 20
    q = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
    cost = [np.mean(c_fn * (y_test & (q < t)) + c_fp * (~y_test & (q >= t))) for t in candidates]
    return candidates[np.argmin(cost)], min(cost)


heart = datasets.load("heart_cleveland")
patients = pd.get_dummies(heart.X.dropna(), dtype=float)  # the 297 rows that have no gaps
is_ill = (heart.y[patients.index] == "yes").to_numpy()
heart_split = train_test_split(
    patients.to_numpy(), is_ill, test_size=1 / 3, stratify=is_ill, random_state=0
)
print("threshold {:.2f}, cost {:.2f} a row".format(*flattering_threshold(*heart_split, 4, 1)))
# Try your function in a new cell: honest_threshold(*heart_split, 4, 1)


# %%
# Task: honest_threshold
def honest_threshold(X_train, X_test, y_train, y_test, c_fn, c_fp):
    ### BEGIN SOLUTION
    def cost(y, flagged):
        return np.mean(c_fn * (y & ~flagged) + c_fp * (~y & flagged))

    model, candidates = make_pipeline(StandardScaler(), LogisticRegression()), np.arange(1, 20) / 20
    # Each training row is scored by a model that has not met it, so it can serve for validation.
    q = cross_val_predict(model, X_train, y_train, cv=5, method="predict_proba")[:, 1]
    threshold = min(candidates, key=lambda t: cost(y_train, q >= t))
    q_test = model.fit(X_train, y_train).predict_proba(X_test)[:, 1]
    constant = min(c_fn * y_test.mean(), c_fp * (1 - y_test.mean()))
    return threshold, cost(y_test, q_test >= threshold), constant
    ### END SOLUTION


# %%
check("honest_threshold")
### BEGIN HIDDEN TESTS
echoes = datasets.load("ionosphere")
is_bad = (echoes.y == "bad").to_numpy()
parts = train_test_split(
    echoes.X.to_numpy(), is_bad, test_size=117, stratify=is_bad, random_state=7
)
assert np.allclose(list(honest_threshold(*parts, 2, 3)), [0.6, 24 / 117, 84 / 117], atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: honest_threshold
import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.utils import check_random_state

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, positive, seed, prices):
    data = datasets.load(table)
    complete = pd.get_dummies(data.X.dropna(), dtype=float)
    X, y = complete.to_numpy(), (data.y[complete.index] == positive).to_numpy()
    train, test = train_test_split(
        np.arange(len(y)), test_size=1 / 3, stratify=y, random_state=seed
    )
    luck = check_random_state(None).get_state()
    with watching(X) as watch:
        result = answer(X[train], X[test], y[train], y[test], *prices)
    if np.ndim(result) != 1:
        return result
    # With the same luck in any unseeded folds, only the test rows' classes can move the choice.
    check_random_state(None).set_state(luck)
    again = answer(X[train], X[test], y[train], ~y[test], *prices)
    if not np.isclose(next(iter(result)), next(iter(again))):
        raise Fault(
            "chooses on test rows",
            "your first number changes when the test rows' classes do. If that is your threshold, "
            "you chose it on the rows that you report. Choose it from the training rows alone.",
        )
    # A constant prediction learns nothing, whichever rows it is fitted on.
    watch.predictions = [p for p in watch.predictions if p.model.learners != ["DummyClassifier"]]
    watch.require_honest_test(test)
    if any(p.model.rows & set(test) for p in watch.predictions):
        raise Fault(
            "cross-validates on test rows",
            "a model of yours was fitted on some of the test rows. Folds are for the training "
            "rows. The test rows are scored by one model, fitted on all the training rows.",
        )
    fitted = {fit.rows for fit in watch.fits if fit.rows}
    if fitted and min(map(len, fitted)) > 0.9 * len(train):
        raise Fault(
            "has no validation rows",
            "every model of yours was fitted on all the training rows. To choose a threshold, you "
            "need probabilities for rows that the model has not met. Which tool gives those?",
        )
    folds = {
        frozenset(train[rows].tolist()) for rows, _ in StratifiedKFold(5).split(train, y[train])
    }
    if fitted and not folds <= fitted:
        raise Fault(
            "makes other folds",
            "your validation rows are not the five folds that `cv=5` makes, which are stratified "
            "and not shuffled. Other splits can be sound too, but they may pick another threshold.",
        )
    if not np.isclose(next(iter(result)), np.arange(1, 20) / 20).any():
        raise Fault(
            "leaves the candidates",
            "your first number is not one of the 19 candidates. Return the cheapest of those, and "
            "not its position, or the cheapest of all the scores.",
        )
    return result


# %%
# Definition: honest_threshold
from sklearn.dummy import DummyClassifier  # noqa: F401
from sklearn.metrics import make_scorer
from sklearn.model_selection import StratifiedKFold, TunedThresholdClassifierCV

from lecture_lib import costs


def tuned_by_scikit_learn(X_train, X_test, y_train, y_test, c_fn, c_fp):
    def cost(y, flagged):
        return costs.cost_sensitive_error(
            y, flagged, false_negative_cost=c_fn, false_positive_cost=c_fp
        )

    tuned = TunedThresholdClassifierCV(
        make_pipeline(StandardScaler(), LogisticRegression()),
        scoring=make_scorer(cost, greater_is_better=False),
        thresholds=np.arange(1, 20) / 20,
    ).fit(X_train, y_train)
    constant = min(cost(y_test, [flag] * len(y_test)) for flag in (False, True))
    return [tuned.best_threshold_, cost(y_test, tuned.predict(X_test)), constant]


OUT_OF_FOLD = 'cross_val_predict(model, X_train, y_train, cv=5, method="predict_proba")'
CONSTANT = "min(c_fn * y_test.mean(), c_fp * (1 - y_test.mean()))"
IN_TEST = "model.fit(X_train, y_train).predict_proba(X_test)"
CHOICE, TEST_COST = "cost(y_train, q >= t)", "cost(y_test, q_test >= threshold)"
BY_DUMMIES = (
    "min(cost(y_test, DummyClassifier(strategy='constant', constant=flag).fit(X_test, y_test)"
    ".predict(X_test) == 1) for flag in (0, 1))"
)
known_probabilities = {}


def probabilities(model, X_train, y_train, X_test):
    if (key := X_train.tobytes()) not in known_probabilities:
        q = cross_val_predict(model, X_train, y_train, cv=5, method="predict_proba")
        known_probabilities[key] = q, model.fit(X_train, y_train).predict_proba(X_test)
    return known_probabilities[key]


def last_fold(X, y):
    *_, (train, _) = StratifiedKFold(5).split(X, y)
    return X[train], y[train]


def pricing(*edits):
    """A mistake that is made after the fitting, so the fits need not be repeated for it."""
    known = "probabilities(model, X_train, y_train, X_test)"
    return altered(honest_threshold, OUT_OF_FOLD, f"{known}[0]", IN_TEST, f"{known}[1]", *edits)


task = TableTask(
    points=3,
    cases={
        "the heart patients, with costs of 4 and 1": {
            "table": "heart_cleveland",
            "positive": "yes",
            "seed": 0,
            "prices": [4, 1],
        },
        "sonar's rocks, with costs of 2 and 3": {
            "table": "sonar",
            "positive": "rock",
            "seed": 23,  # two candidates tie
            "prices": [2, 3],
        },
    },
    mistakes=[
        Mistake(
            "tests the last fold's model",
            altered(
                honest_threshold,
                "model.fit(X_train, y_train).",
                "model.fit(*last_fold(X_train, y_train)).",
            ),
            "That tests the last fold's model. Fit one more, on all the training rows.",
        ),
        Mistake(
            "reports the validation cost",
            pricing(
                "cost(y_test, q_test >= threshold)",
                "cost(y_train, q >= threshold)",
            ),
            "The second number is the cost on the rows that chose the threshold. Measure it on the "
            "test rows.",
        ),
        Mistake(
            "searches hard predictions",
            altered(honest_threshold, ', method="predict_proba")[:, 1]', ")"),
            "That is the first candidate. Does each get a cost of its own, and do you keep the "
            "lowest? They all tie if `cross_val_predict` gives classes, as it does unless its "
            "`method` asks for probabilities.",
        ),
        Mistake(
            "swaps the costs",
            lambda *given: pricing()(*given[:4], given[5], given[4]),
            "That has the two costs swapped. `c_fn` is the price of a positive that is not "
            "flagged.",
        ),
        Mistake(
            "takes the majority for the baseline",
            pricing(
                CONSTANT,
                "cost(y_test, np.full(len(y_test), y_train.mean() > 0.5))",
            ),
            "The third number is the cost of flagging no one, which is to name the majority "
            "class. Price both constants.",
        ),
        Mistake(
            "tries one constant",
            pricing(CONSTANT, "c_fp * (1 - y_test.mean())"),
            "The third number is the cost of flagging every row. Here the other constant is "
            "cheaper.",
        ),
        Mistake(
            "prices the constant on training rows",
            pricing("y_test.mean()", "y_train.mean()"),
            "The third number is from the training rows. Price the constant on the same rows as "
            "the model.",
        ),
        Mistake(
            "takes the wrong column",
            pricing("[:, 1]", "[:, 0]"),
            "Those are the probabilities of `False`. Which column of `predict_proba` is the "
            "positives'?",
        ),
        Mistake(
            "still reports the best test cost",
            pricing(
                "cost(y_test, q_test >= threshold)",
                "min(cost(y_test, q_test >= t) for t in candidates)",
            ),
            "The second number is still the lowest of 19 costs on the test rows. Price just your "
            "threshold.",
        ),
        Mistake(
            "swaps the constants' costs",
            pricing(CONSTANT, "min(c_fp * y_test.mean(), c_fn * (1 - y_test.mean()))"),
            "The third number has the two costs swapped. Flagging no one misses every positive, "
            "at `c_fn` each.",
        ),
        Mistake(
            "takes the dearer constant",
            pricing(CONSTANT, CONSTANT.replace("min", "max")),
            "The third number is the dearer of the two constants. The baseline is the cheaper.",
        ),
        Mistake(
            "totals the constant",
            pricing(CONSTANT, f"{CONSTANT} * len(y_test)"),
            "The third number is a total. Give the mean cost a row.",
        ),
        Mistake(
            "takes a price for the baseline",
            pricing(CONSTANT, "min(c_fn, c_fp)"),
            "The third number is the price of one error. A constant prediction pays it on only "
            "some of the rows.",
        ),
        Mistake(
            "does not price the constant",
            pricing(CONSTANT, "min(y_test.mean(), 1 - y_test.mean())"),
            "The third number is an error rate. Weigh each constant's errors by their cost.",
        ),
        Mistake(
            "totals the costs",
            pricing("np.mean(c_fn", "np.sum(c_fn"),
            "The second number is a total. Give the mean cost a row.",
        ),
        Mistake(
            "totals both costs",
            pricing("np.mean(c_fn", "np.sum(c_fn", CONSTANT, f"{CONSTANT} * len(y_test)"),
            "Those costs are totals. Give the mean cost a row.",
        ),
        Mistake(
            "tests at 0.5",
            pricing("q_test >= threshold", "q_test >= 0.5"),
            "The second number is the cost at 0.5, where `predict` cuts. Apply your threshold to "
            "the test rows.",
        ),
        Mistake(
            "tests at the last candidate",
            pricing("q_test >= threshold", "q_test >= 0.95"),
            "The second number is the cost at 0.95, the last candidate tried. Apply the winner to "
            "the test rows.",
        ),
        Mistake(
            "tests the wrong column",
            pricing("q_test >= threshold", "1 - q_test >= threshold"),
            "The second number flags the wrong test rows. Take the positives' column, and flag "
            "from the threshold up.",
        ),
        Mistake(
            "tests the error rate",
            pricing(TEST_COST, "np.mean(y_test != (q_test >= threshold))"),
            "The second number is the error rate. Weigh each kind of error by its cost.",
        ),
        Mistake(
            "swaps the costs in the test",
            pricing(TEST_COST, "cost(q_test >= threshold, y_test)"),
            "The second number has misses and false alarms swapped. A miss is a positive that is "
            "not flagged.",
        ),
        Mistake(
            "swaps the errors",
            pricing("c_fn * (y & ~flagged) + c_fp *", "c_fp * (y & ~flagged) + c_fn *"),
            "The baseline is right, but the model's misses and false alarms have each other's "
            "price.",
        ),
        Mistake(
            "takes the dearest candidate",
            pricing("min(candidates", "max(candidates"),
            "That is the dearest candidate. Keep the cheapest.",
        ),
        Mistake(
            "keeps the last candidate",
            pricing(CHOICE, "-t"),
            "That is the last candidate. Do you keep the lowest cost so far, and its threshold?",
        ),
        Mistake(
            "chooses by accuracy",
            pricing(CHOICE, "np.mean(y_train != (q >= t))"),
            "That candidate makes the fewest errors. Weigh each kind by its cost.",
        ),
        Mistake(
            "takes the highest of a tie",
            pricing("min(candidates", "min(candidates[::-1]"),
            "Several candidates tie here, and the lowest of them is wanted.",
        ),
        Mistake(
            "prices rates",
            pricing(
                "np.mean(c_fn * (y & ~flagged) + c_fp * (~y & flagged))",
                "c_fn * np.mean(~flagged[y]) + c_fp * np.mean(flagged[~y])",
            ),
            "That prices each error's share of its own class. Divide both counts by all the rows.",
        ),
        Mistake(
            "fixes the costs",
            lambda *given: pricing()(*given[:4], 4, 1),
            "That always uses the costs 4 and 1. Use `c_fn` and `c_fp`.",
        ),
        Mistake(
            "drops the scaler",
            altered(honest_threshold, "StandardScaler(), ", ""),
            "That model has no `StandardScaler`. Keep your colleague's pipeline.",
        ),
    ],
    caught=[
        ("chooses on test rows", flattering_threshold),
        (
            "chooses on test rows",
            altered(
                honest_threshold,
                "X_train, y_train, cv",
                "X_test, y_test, cv",
                "cost(y_train, q",
                "cost(y_test, q",
            ),
        ),
        (
            "has no validation rows",
            altered(
                honest_threshold, OUT_OF_FOLD, "model.fit(X_train, y_train).predict_proba(X_train)"
            ),
        ),
        (
            "fits on test rows",
            altered(honest_threshold, "fit(X_train, y_train)", "fit(X_test, y_test)"),
        ),
        (
            "cross-validates on test rows",
            altered(honest_threshold, IN_TEST, OUT_OF_FOLD.replace("_train", "_test")),
        ),
        ("makes other folds", altered(honest_threshold, "cv=5", "cv=3")),
        ("leaves the candidates", altered(honest_threshold, "min(candidates,", "min(q,")),
    ],
    also_right=[tuned_by_scikit_learn, altered(honest_threshold, CONSTANT, BY_DUMMIES)],
    afterwards="The honest cost is 0.34 a patient, where your colleague had 0.28. The best of 19 "
    "tries on the test rows can never look worse than a fair choice among them. The model is still "
    "well worth having: examining everyone costs 0.54.",
    hints=[
        "Which rows choose your colleague's threshold, and which rows price it?",
        '`cross_val_predict(..., method="predict_proba")` scores each training row with a model '
        "that has not met it. Search on those probabilities.",
        "The two constants are to flag everyone and to flag no one. Each makes one kind of error.",
    ],
)
