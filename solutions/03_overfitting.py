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
# # Exercise 03. Overfitting
#
# *45 minutes, and 5 more for the side puzzle · goes with
# [lesson 03](../notebooks/03_overfitting.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("03_overfitting")

# %% [markdown]
# ## Task 1. Apply the definition (2 points)
#
# Five trees have these errors.
#
# | tree | training error | true error |
# | --- | --- | --- |
# | A | 0.30 | 0.31 |
# | B | 0.16 | 0.24 |
# | C | 0.08 | 0.18 |
# | D | 0.00 | 0.22 |
# | E | 0.18 | 0.20 |
#
# Which of them does this table prove to overfit? Give their letters as a list in alphabetical
# order, such as `["A", "C"]`.

# %%
# Task: trees_proved_to_overfit
### BEGIN SOLUTION
# E fits the training rows worse than B and D do, and has a lower true error than either.
trees_proved_to_overfit = ["B", "D"]
### END SOLUTION

# %%
check("trees_proved_to_overfit")

# %%
# Definition: trees_proved_to_overfit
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


def five_trees(training, true):
    """The errors are in hundredths."""
    errors = dict(zip("ABCDE", zip(training, true, strict=True), strict=True))
    rivals = {
        h: [other for other, (s2, e2) in errors.items() if s2 > s and e2 < e]
        for h, (s, e) in errors.items()
    }
    best, closest = "ABCDE"[np.argmin(true)], "ABCDE"[np.argmin(training)]
    overfit = [h for h in errors if rivals[h]]
    shown = {h: (f"{s / 100:.2f}", f"{e / 100:.2f}") for h, (s, e) in errors.items()}
    rows = "\n".join(f"| {h} | {s} | {e} |" for h, (s, e) in shown.items())
    proofs = " ".join(
        f"{h} overfits, because {rival} has a higher training error ({shown[rival][0]} > "
        f"{shown[h][0]}) and a lower true error ({shown[rival][1]} < {shown[h][1]})."
        for h in overfit
        for rival in rivals[h][:1]
    )
    wrong = [
        Mistake(
            "compares only with the best tree",
            [h for h in overfit if best in rivals[h]],
            "What you name does overfit. But h′ can be any other tree, not just the best.",
        ),
        Mistake(
            "names only the closest fit",
            [closest],
            "That tree has the lowest training error. Try the definition on the others too.",
        ),
        Mistake(
            "goes by the gap",
            [h for h, (s, e) in errors.items() if e - s > 5],
            "A gap between the errors is not enough. Is there an h′ for each tree on your list?",
        ),
        Mistake(
            "names all but the best",
            [h for h in errors if h != best],
            "Being beaten is not enough. The better tree must have a higher training error.",
        ),
        Mistake(
            "names every tree",
            list(errors),
            "A true error above the training error is usual. The definition compares two trees.",
        ),
        Mistake(
            "names the rivals",
            sorted({rival for h in overfit for rival in rivals[h]}),
            "Those play the part of h′. The tree that overfits is the other one of each pair.",
        ),
        Mistake(
            "names the worst tree",
            ["ABCDE"[np.argmax(true)]],
            "That tree has the highest true error. Does any tree fit the training rows worse?",
        ),
        Mistake(
            "names the others",
            [h for h in errors if h not in overfit],
            "Those are the trees for which the table has no h′.",
        ),
    ]
    return ValueTask(
        points=2,
        question="Five trees have these errors.\n\n| tree | training error | true error |\n"
        f"| --- | --- | --- |\n{rows}\n\nWhich of them does this table prove to overfit? Give "
        'their letters as a list in alphabetical order, such as `["A", "C"]`.',
        answer=overfit,
        worked=f"{proofs} For each of the others, every tree with a lower true error also has a "
        "lower training error, or there is no such tree.",
        # Where two mistakes give the same list, the first one speaks.
        mistakes=[m for i, m in enumerate(wrong) if all(m.answer != n.answer for n in wrong[:i])],
        hints=[
            "For each tree, look for another with a higher training error and a lower true error."
        ],
    )


def draw_five_trees(rng):
    """A tree that underfits, a best one with a wide gap, and three more, in any order."""
    while True:
        training = np.sort(rng.choice(33, 5, replace=False))
        gaps = [*rng.integers(7, 25, 3), rng.choice([2, 3, 8, 10]), rng.integers(1, 3)]
        true = training + gaps
        overfit = [i for i in range(4) if true[i] > true[i + 1 :].min()]
        hidden = any(i > true.argmin() for i in overfit)  # the best tree is no rival of these
        if len(set(true)) == 5 and true.argmax() == 4 and 0 in overfit and hidden:
            order = rng.permutation(5)
            if np.flatnonzero(np.isin(order, overfit)).tolist() != [0, 2]:  # the text's example
                return {"training": training[order].tolist(), "true": true[order].tolist()}


task = with_variants(
    five_trees, {"training": [30, 16, 8, 0, 18], "true": [31, 24, 18, 22, 20]}, draw_five_trees
)

# %% [markdown]
# ## Task 2. The smallest tree that is good enough (2 points)
#
# A difference of a mistake or two may be luck, and a small tree is easier to read. Write
# `shallowest_good_depth(mistakes, slack)`. `mistakes` is a NumPy array of whole numbers, in which
# `mistakes[d]` counts the validation mistakes at depth `d`, from depth 0 on. Return the smallest
# depth that makes at most `slack` more mistakes than the best depth does.


# %%
# Task: shallowest_good_depth
def shallowest_good_depth(mistakes, slack):
    ### BEGIN SOLUTION
    return np.flatnonzero(mistakes <= mistakes.min() + slack)[0]
    ### END SOLUTION


# %%
check("shallowest_good_depth")
### BEGIN HIDDEN TESTS
assert shallowest_good_depth(np.array([500, 310, 320, 255, 250, 290]), 5) == 3
assert shallowest_good_depth(np.array([101, 140, 100]), 1) == 0
### END HIDDEN TESTS


# %%
# Definition: shallowest_good_depth
def walks_back(mistakes, slack):
    depth = np.argmin(mistakes)
    while depth > 0 and mistakes[depth - 1] <= mistakes.min() + slack:
        depth -= 1
    return depth


def first_where(good, otherwise=np.argmin):
    """The first depth that passes a wrong test, or a fallback if none does."""
    return lambda m, slack: next(iter(np.flatnonzero(good(m, slack))), otherwise(m))


def good_depths(mistakes, slack):
    return np.flatnonzero(mistakes <= mistakes.min() + slack)


LIMIT = "mistakes.min() + slack"
EXACTLY = "Exactly `slack` more mistakes is still good enough."
task = FunctionTask(
    points=2,
    cases=[
        {"mistakes": np.array([9, 5, 4, 7]), "slack": 2},
        {"mistakes": np.array([9, 6, 4, 5]), "slack": 2},
        {"mistakes": np.array([8, 3, 3]), "slack": 0},
        {"mistakes": np.array([9, 8, 8, 2, 6]), "slack": 1},
        {"mistakes": np.array([9, 5, 8, 4]), "slack": 1},
        {"mistakes": np.array([5, 6, 4]), "slack": 1},
        {"mistakes": np.array([9, 7, 2]), "slack": 1},
        {"mistakes": np.array([9, 7, 5, 3]), "slack": 2},
    ],
    random_case=lambda rng: {"mistakes": rng.integers(10, 36, 7), "slack": rng.integers(5)},
    mistakes=[
        Mistake(
            "ignores the slack",
            lambda mistakes, slack: np.argmin(mistakes),
            "That is the best depth. A shallower one is within the slack.",
        ),
        Mistake(
            "takes the deepest",
            altered(shallowest_good_depth, "[0]", "[-1]"),
            "That is the deepest tree that is good enough. We want the shallowest.",
        ),
        Mistake("leaves out the limit", altered(shallowest_good_depth, "<=", "<"), EXACTLY),
        Mistake(
            "leaves out the limit, with a fallback",
            first_where(lambda m, slack: m < m.min() + slack),
            EXACTLY,
        ),
        Mistake(
            "leaves out the limit, and finds nothing",
            first_where(lambda m, slack: m < m.min() + slack, lambda m: None),
            EXACTLY,
        ),
        Mistake(
            "leaves out the limit, and falls back on 0",
            lambda m, slack: np.argmax(m < m.min() + slack),
            EXACTLY,
        ),
        Mistake(
            "counts depths from 1",
            altered(shallowest_good_depth, "[0]", "[0] + 1"),
            "That is one too deep. The first entry is for depth 0, a tree that asks nothing.",
        ),
        Mistake(
            "skips depth 0",
            lambda m, slack: next((d for d in good_depths(m, slack) if d), 0),
            "Depth 0, a tree that asks nothing, may be good enough too.",
        ),
        Mistake(
            "walks back from the best",
            walks_back,
            "That walks back from the best depth, and stops at the first bad one. A good depth "
            "may lie beyond it.",
        ),
        Mistake(
            "returns the mistakes",
            lambda m, slack: m[shallowest_good_depth(m, slack)],
            "That is the right tree's number of mistakes. Return its depth.",
        ),
        Mistake(
            "returns the fewest mistakes",
            lambda m, slack: m.min(),
            "That is the best depth's number of mistakes. Return a depth.",
        ),
        Mistake(
            "returns every good depth",
            good_depths,
            "Those are all the depths that are good enough. Return the smallest.",
        ),
        Mistake(
            "takes the worst that is allowed",
            lambda m, slack: max(good_depths(m, slack), key=lambda d: m[d]),
            "That is the good depth with the most mistakes. We want the shallowest.",
        ),
        Mistake(
            "subtracts the slack from the depth",
            lambda m, slack: np.argmin(m) - slack,
            "That takes the slack from the best depth. The slack counts mistakes, not levels.",
        ),
        Mistake(
            "subtracts the slack from the depth, down to 0",
            lambda m, slack: max(0, np.argmin(m) - slack),
            "That takes the slack from the best depth. The slack counts mistakes, not levels.",
        ),
        Mistake(
            "demands exactly the slack",
            first_where(lambda m, slack: m == m.min() + slack),
            "That looks for exactly `slack` more mistakes. Fewer are good enough too.",
        ),
        Mistake(
            "takes the slack for a share",
            altered(shallowest_good_depth, LIMIT, "mistakes.min() * (1 + slack)"),
            "That multiplies by the slack. It is a number of extra mistakes.",
        ),
        Mistake(
            "measures from the worst",
            lambda m, slack: np.argmax(m >= m.max() - slack),
            "That is close to the depth with the most mistakes. The best has the fewest.",
        ),
        Mistake(
            "lets the first depth pass",
            altered(shallowest_good_depth, "min()", "max()"),
            "That is 0 for every input. Check the comparison: a depth fails if it makes more "
            "mistakes than the fewest plus the slack.",
        ),
        Mistake(
            "turns the comparison round",
            first_where(lambda m, slack: m >= m.min() + slack),
            "That is the first depth with at least `slack` more mistakes. We want at most.",
        ),
        Mistake(
            "compares with the mean",
            altered(shallowest_good_depth, "min()", "mean()"),
            "That compares with the mean number of mistakes. Compare with the fewest.",
        ),
        Mistake(
            "allows one more",
            altered(shallowest_good_depth, LIMIT, f"{LIMIT} + 1"),
            "That depth makes one mistake more than the slack allows.",
        ),
        Mistake(
            "compares with the best depth's number",
            first_where(lambda m, slack: m <= m.argmin() + slack, lambda m: None),
            "Hardly any depth passes your test. The limit is the fewest mistakes plus the slack, "
            "and `argmin` gives a position, not a number of mistakes.",
        ),
        Mistake(
            "compares with the slack alone",
            first_where(lambda m, slack: m <= slack, lambda m: None),
            "Nothing comes back. Is a `return` missing, or does no depth pass your test? The slack "
            "comes on top of the fewest mistakes.",
        ),
        Mistake(
            "finds no depth",
            first_where(lambda m, slack: m <= m.min() - slack, lambda m: None),
            "Nothing comes back unless the slack is 0. Is the slack added to the fewest mistakes?",
        ),
        Mistake(
            "takes the first bad depth",
            lambda m, slack: np.argmin(m <= m.min() + slack),
            "That is the first depth that is not good enough. Is your test the wrong way round?",
        ),
        Mistake(
            "compares with the deepest",
            altered(shallowest_good_depth, "mistakes.min()", "mistakes[-1]"),
            "That compares with the deepest tree, which need not be the best.",
        ),
        Mistake(
            "compares with the next depth",
            first_where(lambda m, slack: -np.diff(m) <= slack, lambda m: len(m) - 1),
            "That stops when the next depth is not much better. Compare with the best of them all.",
        ),
        Mistake(
            "compares with the best depth's number, and falls back on 0",
            lambda m, slack: np.argmax(m <= m.argmin() + slack),
            "Hardly any depth passes your test. The limit is the fewest mistakes plus the slack,"
            " and `argmin` gives a position, not a number of mistakes.",
        ),
        Mistake(
            "subtracts the slack, and falls back on 0",
            lambda m, slack: np.argmax(m <= m.min() - slack),
            "Unless the slack is 0, no depth passes your test. Is the slack added to the fewest "
            "mistakes?",
        ),
        Mistake(
            "picks from no depths",
            altered(shallowest_good_depth, "mistakes.min() + slack", "mistakes.min() - slack"),
            "Does any depth pass your test? The limit is the fewest mistakes plus the slack, so "
            "the best depth always should.",
        ),
        Mistake(
            "demands exactly the slack, and finds nothing",
            first_where(lambda m, slack: m == m.min() + slack, lambda m: None),
            "That looks for exactly `slack` more mistakes. Fewer are good enough too.",
        ),
        Mistake(
            "takes the nearest to the limit",
            lambda m, slack: np.argmin(abs(m - m.min() - slack)),
            "That is the depth whose mistakes are closest to the limit. Take the shallowest that"
            " is within it.",
        ),
        Mistake(
            "takes a position among the good depths",
            lambda m, slack: np.argmin(m[m <= m.min() + slack]),
            "That is a position in a shortened array, which is no longer a depth.",
        ),
        Mistake(
            "counts the good depths",
            lambda m, slack: len(good_depths(m, slack)),
            "That is the number of depths that are good enough. Return the smallest of them.",
        ),
        Mistake(
            "compares with the depth before",
            first_where(lambda m, slack: np.r_[False, -np.diff(m) <= slack], lambda m: len(m) - 1),
            "That stops at a depth that is not much better than the one before. Compare with the"
            " best of them all.",
        ),
        Mistake(
            "adds the slack to the depth",
            lambda m, slack: np.argmin(m) + slack,
            "That adds the slack to the best depth. The slack counts mistakes, not levels.",
        ),
        Mistake(
            "allows a fixed slack",
            altered(shallowest_good_depth, "+ slack", "+ 1"),
            "That always allows one more mistake. Use the `slack` that is passed in.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "trips over no slack",
            lambda m, slack: slack == 0,
            "the slack is 0",
            "Then a depth that ties with the best is good enough, and so is the best itself.",
        ),
        Pitfall(
            "trips at the limit",
            lambda m, slack: m[shallowest_good_depth(m, slack)] == m.min() + slack,
            "the right depth makes exactly `slack` more mistakes than the best",
            "That is still good enough.",
        ),
        Pitfall(
            "misses depth 0",
            lambda m, slack: shallowest_good_depth(m, slack) == 0,
            "depth 0 is good enough",
            "A tree that asks nothing counts too.",
        ),
        Pitfall(
            "misses the last depth",
            lambda m, slack: np.argmin(m) == len(m) - 1,
            "the deepest tree is the best",
            "Does your search reach the last entry?",
        ),
        Pitfall(
            "leaves out the best depth",
            lambda m, slack: shallowest_good_depth(m, slack) == np.argmin(m),
            "no depth before the best one is good enough",
            "The best depth is always within the slack of itself.",
        ),
        Pitfall(
            "chooses wrongly among good depths",
            lambda m, slack: len(good_depths(m, slack)) > 1,
            "several depths are good enough",
            "Take the smallest of them, wherever it lies and whatever its mistakes.",
        ),
    ],
    also_right=[lambda ms, slack: min(d for d, m in enumerate(ms) if m - min(ms) <= slack)],
    hints=["Work out the most mistakes that are allowed, then go through the depths from 0."],
)

# %% [markdown]
# ## Task 3. The price of copying noise (1 point, optional)
#
# In old records, 30% of the wells go against the lake. Drills are better now, and only 10% of new
# wells do. A fully grown tree gives each new well the class of one old well nearby, on the same
# side of the shore. Each well's luck is independent. What is the tree's error rate on new wells?
# Give a number between 0 and 1.

# %%
# Task: copied_noise_error
### BEGIN SOLUTION
# The two classes differ when exactly one of the two wells goes against the lake.
copied_noise_error = 0.3 * 0.9 + 0.7 * 0.1
### END SOLUTION

# %%
check("copied_noise_error")


# %%
# Definition: copied_noise_error
def two_noises(old_percent, new_percent):
    old, new = old_percent / 100, new_percent / 100
    error = old * (1 - new) + (1 - old) * new
    return ValueTask(
        points=1,
        optional=True,
        question=f"In old records, {old_percent}% of the wells go against the lake. Drills are "
        f"better now, and only {new_percent}% of new wells do. A fully grown tree gives each new "
        "well the class of one old well nearby, on the same side of the shore. Each well's luck is "
        "independent. What is the tree's error rate on new wells? Give a number between 0 and 1.",
        answer=error,
        worked="The tree is wrong when exactly one of the two wells goes against the lake. That "
        f"is the old one alone with chance {old:g} · {1 - new:g}, and the new one alone with "
        f"chance {1 - old:g} · {new:g}. Together they make {error:.4g}.",
        mistakes=[
            Mistake(
                "adds the two", old + new, "If both wells go against the lake, is the tree wrong?"
            ),
            Mistake(
                "counts both flipped",
                old + new - old * new,
                "When both go against the lake, they agree.",
            ),
            Mistake(
                "counts only new noise", new, "That is the true map's error. This tree copies luck."
            ),
            Mistake("counts only old noise", old, "The new well can go against the lake too."),
            Mistake(
                "copies the lesson", 0.32, "That is for 20% noise in both sets. Here they differ."
            ),
            Mistake(
                "multiplies the two",
                old * new,
                "That is the chance that both go against the lake, and then they agree.",
            ),
            Mistake(
                "misses the new well's luck",
                old * (1 - new),
                "That is one way to be wrong. What if only the new well goes against the lake?",
            ),
            Mistake(
                "misses the old well's luck",
                (1 - old) * new,
                "That is one way to be wrong. What if only the old well goes against the lake?",
            ),
            Mistake(
                "uses the old noise twice",
                2 * old * (1 - old),
                "That gives both wells the old noise. The new well has less.",
            ),
            Mistake(
                "uses the new noise twice",
                2 * new * (1 - new),
                "That gives both wells the new noise. The tree learned from old wells.",
            ),
            Mistake("gives the accuracy", 1 - error, "That is the chance that the tree is right."),
        ],
        also_right=[round(error, 2)],
        hints=["There are four cases: each of the two wells follows the lake or goes against it."],
    )


def draw_noises(rng):
    old = int(rng.choice([20, 25, 30, 35, 40]))
    return {"old_percent": old, "new_percent": int(rng.integers(4, old - 4))}


task = with_variants(two_noises, {"old_percent": 30, "new_percent": 10}, draw_noises)

# %% [markdown]
# ## Task 4. Spend the budget (1 point)
#
# A tree of depth 2 has a training error of 0.29 and a validation error of 0.30 with 2,000 training
# rows, and the same with 4,000. An expert who sees the same attributes is wrong on 0.10 of the
# rows. What should you try next? Answer with a letter, such as `"a"`.
#
# - **(a)** Collect 4,000 more training rows.
# - **(b)** Allow deeper trees, and compare them on the validation rows.
# - **(c)** Allow deeper trees, and take the one with the lowest training error.
# - **(d)** Nothing: the two errors agree, so what is left is noise.

# %%
# Task: flat_learning_curve_remedy
### BEGIN SOLUTION
flat_learning_curve_remedy = "b"
### END SOLUTION

# %%
check("flat_learning_curve_remedy")

# %%
# Definition: flat_learning_curve_remedy
task = ChoiceTask(
    points=1,
    options={
        "a": "More rows close a gap between the two errors. How large is the gap here?",
        "b": "Both errors are high and level, far above what is possible. The tree underfits.",
        "c": "Which depth always has the lowest training error, whatever the data?",
        "d": "Nobody can predict noise. Yet the expert does much better.",
    },
    hints=["Which of the lesson's three learning curves does this look like?"],
)

# %% [markdown]
# ## Task 5. Repair the radar report (3 points)
#
# Each row of the `ionosphere` table is a radar echo from the upper atmosphere, and its class says
# whether the echo is good enough to study. A colleague has dealt the rows into training, validation
# and test rows. Each part is a pair `(X, y)` of a DataFrame and a Series. The code below runs, and
# reports an error that is too good to trust.
#
# Find the flaw, and write the mended function, `depth_and_test_error(training, validation, test)`.
# Keep the same six trees, fitted on the training rows alone. Choose among them as the lesson does,
# and in a tie take the shallowest. Return that tree's depth and its error rate on the test rows.

# %%
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets, metrics


def three_parts(table, seed):
    shuffled = np.random.default_rng(seed).permutation(len(table.y))
    return [(table.X.iloc[rows], table.y.iloc[rows]) for rows in np.array_split(shuffled, 3)]


def flattering_report(training, validation, test):
    (X_train, y_train), (X_test, y_test) = training, test
    errors = {}
    for depth in range(1, 7):
        model = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
        model.fit(X_train, y_train)
        errors[depth] = metrics.error_rate(y_test, model.predict(X_test))
    best = min(errors, key=errors.get)  # the first depth with the lowest error
    return best, errors[best]


radar_parts = three_parts(datasets.load("ionosphere"), seed=10)
reported_depth, reported_error = flattering_report(*radar_parts)
print(f"depth {reported_depth}, test error {reported_error:.3f}")
# Try your function in a new cell: depth_and_test_error(*radar_parts)


# %%
# Task: depth_and_test_error
def depth_and_test_error(training, validation, test):
    ### BEGIN SOLUTION
    def error(model, part):
        X, y = part
        return metrics.error_rate(y, model.predict(X))

    models = {}
    for depth in range(1, 7):
        model = DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=0)
        models[depth] = model.fit(*training)
    best = min(models, key=lambda depth: error(models[depth], validation))
    return best, error(models[best], test)
    ### END SOLUTION


# %%
check("depth_and_test_error")
### BEGIN HIDDEN TESTS
# Only the row at 7 is odd. One cut is right on all validation rows, and on 3 of the 4 test rows.
import pandas as pd

parts = [
    (pd.DataFrame({"x": x}), pd.Series(list(y)))
    for x, y in [(range(10), "aaaaabbabb"), ([1, 7, 9], "abb"), ([0, 2, 7, 8], "aaab")]
]
assert np.allclose(list(depth_and_test_error(*parts)), [1, 1 / 4])
### END HIDDEN TESTS

# %%
# Probe: depth_and_test_error
import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, seed):
    data = datasets.load(table)
    rows = np.array_split(np.random.default_rng(seed).permutation(len(data.y)), 3)

    def parts():
        return [(data.X.iloc[each], data.y.iloc[each]) for each in rows]

    def depth_moves(part):
        """Give one part the classes that the tree of depth 1 predicts, so that it wins there."""
        changed = parts()
        stump = DecisionTreeClassifier(criterion="entropy", max_depth=1, random_state=0)
        X = changed[part][0]
        changed[part] = X, pd.Series(stump.fit(*changed[0]).predict(X), X.index, name=data.y.name)
        depth, _ = answer(*changed)
        return depth != first

    with watching(data.X) as watch:
        result = answer(*parts())
    if result is None or result is ...:
        return result
    first, _ = result
    if first not in range(20):  # no depth, which the comparison will say
        return result
    watch.require_honest_test(rows[2])
    for fit in watch.fits:
        # An unseeded tree could change the depth by itself, and the test rows would get the blame.
        kind, state = type(fit.estimator).__name__, getattr(fit.estimator, "random_state", None)
        if kind.startswith("DecisionTree") and state != 0:
            raise Fault(
                "grows other trees",
                "your trees are not your colleague's. Keep `DecisionTreeClassifier` with "
                "`random_state=0`, which decides between questions that gain the same.",
            )
    if depth_moves(2):
        raise Fault(
            "chooses on test rows",
            "your depth changed when only the test rows' classes did. Rows that have a say in the "
            "choice can't give an honest error afterwards.",
        )
    tried = {row for prediction in watch.predictions for row in prediction.rows}
    if tried.isdisjoint(rows[1]) and not depth_moves(1):
        if all(each.model.rows.isdisjoint(each.rows) for each in watch.predictions):
            said = "the validation rows had no say in your depth. What are they for?"
            raise Fault("ignores the validation rows", said)
        raise Fault(
            "chooses on training rows",
            "your trees were scored on their own training rows, and the validation rows had no "
            "say. Training error favours deep trees, whether or not they are better on new rows.",
        )
    return result


# %%
# Definition: depth_and_test_error
import pandas as pd
from sklearn.model_selection import GridSearchCV, PredefinedSplit


def joined(*parts):
    return [pd.concat(each) for each in zip(*parts, strict=True)]


def by_search(training, validation, test):
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    split = PredefinedSplit([-1] * len(training[1]) + [0] * len(validation[1]))
    search = GridSearchCV(tree, {"max_depth": range(1, 7)}, cv=split, refit=False)
    tree.set_params(**search.fit(*joined(training, validation)).best_params_)
    return [tree.max_depth, 1 - tree.fit(*training).score(*test)]


def on_arrays(*parts):
    training, validation, test = [(X.to_numpy(), y.to_numpy()) for X, y in parts]
    settings = {"criterion": "entropy", "random_state": 0}
    models = [DecisionTreeClassifier(max_depth=d, **settings).fit(*training) for d in range(1, 7)]
    # Working out every test error does no harm, so long as the choice ignores them.
    scores = np.array([[model.score(*part) for model in models] for part in (validation, test)])
    return np.array([scores[0].argmax() + 1, 1 - scores[1, scores[0].argmax()]])


def with_slip(*edits):
    return altered(depth_and_test_error, *edits)


def with_final_tree(settings, part="training"):
    return with_slip(
        FINAL, f"error(DecisionTreeClassifier({settings}, random_state=0).fit(*{part}), test)"
    )


FINAL, CHOICE = "error(models[best], test)", "error(models[depth], validation)"
task = TableTask(
    points=3,
    cases={
        "the radar echoes": {"table": "ionosphere", "seed": 10},
        "the outlines of vehicles": {"table": "vehicle", "seed": 1},
    },
    mistakes=[
        Mistake(
            "reports the validation error",
            with_slip(FINAL, "error(models[best], validation)"),
            "The depth is right, but that is its validation error. Those rows chose the winner, "
            "so they tend to flatter it.",
        ),
        Mistake(
            "reports the training error",
            with_slip(FINAL, "error(models[best], training)"),
            "The depth is right, but that is its training error.",
        ),
        Mistake(
            "tests the last tree",
            with_slip(FINAL, "error(model, test)"),
            "The depth is right, but the error is that of the last tree in the loop. Test the "
            "tree that you chose.",
        ),
        Mistake(
            "reports the lowest test error",
            with_slip(FINAL, "min(error(each, test) for each in models.values())"),
            "The depth is right, but the error is the lowest test error of any depth. Report "
            "that of the tree that you chose.",
        ),
        Mistake(
            "gives the accuracy",
            with_slip(FINAL, f"1 - {FINAL}"),
            "That is the accuracy, which is what a tree's `score` gives. Return the error rate.",
        ),
        Mistake(
            "takes the deepest in a tie",
            with_slip("min(models,", "min(reversed(models),"),
            "A shallower tree makes just as few validation mistakes.",
        ),
        Mistake(
            "takes the worst depth",
            with_slip("min(models,", "max(models,"),
            "That depth does worst on the validation rows. The best has the lowest error, or the "
            "highest accuracy.",
        ),
        Mistake(
            "refits with the validation rows",
            with_slip(FINAL, "error(models[best].fit(*joined(training, validation)), test)"),
            "That refits the winner on training and validation rows together. It is honest, but "
            "here we want the tree that was fitted on the training rows alone.",
        ),
        Mistake(
            "fits on the validation rows",
            with_slip("fit(*training)", "fit(*validation)"),
            "Those trees were fitted on the validation rows. Keep those rows out of `fit`.",
        ),
        Mistake(
            "fits on training and validation rows",
            with_slip("fit(*training)", "fit(*joined(training, validation))"),
            "Those trees were fitted on the validation rows too, so these can't judge them.",
        ),
        Mistake(
            "stops at depth 5",
            with_slip("range(1, 7)", "range(1, 6)"),
            "Depth 6 is never tried. Keep all six trees.",
        ),
        Mistake(
            "uses another criterion",
            with_slip('criterion="entropy", ', ""),
            'Those are other trees than your colleague\'s. Keep `criterion="entropy"`.',
        ),
        Mistake(
            "refits with another criterion",
            with_final_tree("max_depth=best"),
            "The depth is right, but the tree that you test is not the one that you chose. Keep "
            '`criterion="entropy"` when you fit it again.',
        ),
        Mistake(
            "refits without the depth",
            with_final_tree('criterion="entropy"'),
            "The depth is right, but the tree that you test is fully grown. Give it the depth "
            "that you chose.",
        ),
        Mistake(
            "refits on the validation rows",
            with_slip(FINAL, "error(models[best].fit(*validation), test)"),
            "The depth is right, but the tree that you test was fitted on the validation rows. "
            "They only choose.",
        ),
        Mistake(
            "takes a position for a depth",
            with_slip("    return best", "    best = max(1, best - 1)\n    return best"),
            "That tree is one level too shallow. A list's positions start at 0, and these depths"
            " at 1.",
        ),
        Mistake(
            "tests the tree next door",
            with_slip(FINAL, "error([*models.values()][best], test)"),
            "The depth is right, but the error is that of the next deeper tree. A list's "
            "positions start at 0, and these depths at 1.",
        ),
        Mistake(
            "averages the test errors",
            with_slip(FINAL, "np.mean([error(each, test) for each in models.values()])"),
            "The depth is right, but the error is the mean of all six trees. Report that of the "
            "tree that you chose.",
        ),
        Mistake(
            "returns the last depth",
            with_slip("return best", "return depth"),
            "That is the last depth of the loop. Return the depth that you chose.",
        ),
    ],
    caught=[
        ("chooses on test rows", flattering_report),
        ("chooses on test rows", with_slip(CHOICE, f"{CHOICE} + error(models[depth], test)")),
        ("chooses on training rows", with_slip(CHOICE, "error(models[depth], training)")),
        ("grows other trees", with_slip(", random_state=0", "")),
        ("ignores the validation rows", with_slip(CHOICE, "-depth")),
        ("fits on test rows", with_slip(FINAL, "error(models[best].fit(*test), test)")),
    ],
    also_right=[by_search, on_arrays],
    afterwards="On the radar echoes the honest error is 0.137, where your colleague reported "
    "0.103. The gap varies with the split, and is often 0. But it never goes the other way: the "
    "report took the lowest of six test errors, and yours is one of the six.",
    hints=[
        "Which rows does the report use to choose, which to report, and which not at all?",
        "Keep the six fitted trees, or fit the winner again. Only the winner needs the test rows.",
    ],
)

# %% [markdown]
# ## Task 6. Build your own tree, step 2: limit the depth (3 points)
#
# The next cell holds your learner so far. A row is a dictionary with its class under `"y"`, and
# `grow_fully` is step 1, from exercise 02. It grows until it can't, so it overfits. Starting from a
# copy of it, write `my_shallow_grow(rows, depth)`, with two changes:
#
# 1. No way down the tree has more than `depth` questions. `depth` is a whole number, and at 0 the
#    tree is a leaf: the commonest class.
# 2. Every node that asks a question also notes the commonest class of its own rows, under the key
#    `"guess"`. The next step needs it.
#
# So a node now looks like
# `{"ask": "sky", "guess": "yes", "branches": {"sun": "yes", "rain": "no"}}`. Ties go as the helpers
# have them: to the first attribute in a row, and to the first class in the alphabet. Don't call
# `DecisionTree`.

# %%
from collections import Counter
from math import log2

from lecture_lib import datasets


def rows_of(X, y):
    """A table as a list of rows. Each is a dictionary, with its class under "y"."""
    return X.assign(y=y).to_dict("records")


def class_tally(rows):
    """How many of the rows each class has."""
    return Counter(row["y"] for row in rows)


def best_key(scores):
    """The key with the highest score: the first in a tie, and None if there are no scores."""
    return max(scores, key=lambda key: round(scores[key], 10), default=None)


def commonest_class(rows):
    """In a tie, the first in the alphabet."""
    return best_key(dict(sorted(class_tally(rows).items())))


def divide_rows(rows, name):
    """A dictionary from each value of the attribute to the list of the rows that have it."""
    parts = {}
    for row in rows:
        parts.setdefault(row[name], []).append(row)
    return parts


def class_entropy(rows):
    """H(S), in bits."""
    return sum(n / len(rows) * log2(len(rows) / n) for n in class_tally(rows).values())


def gain_from(rows, name):
    """Gain(S, A), in bits."""
    parts = divide_rows(rows, name).values()
    return class_entropy(rows) - sum(len(part) / len(rows) * class_entropy(part) for part in parts)


def gains_of(rows):
    """The gain of each attribute that tells some of the rows apart."""
    names = [name for name in rows[0] if name != "y" and len(divide_rows(rows, name)) > 1]
    return {name: gain_from(rows, name) for name in names}


def grow_fully(rows):
    """Step 1."""
    name = best_key(gains_of(rows))
    if len(class_tally(rows)) == 1 or name is None:
        return commonest_class(rows)
    branches = {value: grow_fully(part) for value, part in divide_rows(rows, name).items()}
    return {"ask": name, "branches": branches}


# How 435 members of the US Congress voted, with "?" where they took no side, and their party.
congress = datasets.load("vote")
member_rows = rows_of(congress.X.fillna("?"), congress.y)
# See your tree in a new cell: my_shallow_grow(member_rows[:200], 2)


# %%
# Task: my_shallow_grow
def my_shallow_grow(rows, depth):
    ### BEGIN SOLUTION
    name, guess = best_key(gains_of(rows)), commonest_class(rows)
    if depth == 0 or len(class_tally(rows)) == 1 or name is None:
        return guess
    parts = divide_rows(rows, name)
    branches = {value: my_shallow_grow(part, depth - 1) for value, part in parts.items()}
    return {"ask": name, "guess": guess, "branches": branches}
    ### END SOLUTION


# %%
check("my_shallow_grow")
### BEGIN HIDDEN TESTS
saturdays = datasets.load("play_tennis")
fortnight = saturdays.X.assign(y=saturdays.y).to_dict("records")
assert my_shallow_grow(fortnight, 0) == "yes"
assert my_shallow_grow(fortnight, 1) == {
    "ask": "outlook",
    "guess": "yes",
    "branches": {"overcast": "yes", "rainy": "yes", "sunny": "no"},
}
assert my_shallow_grow(fortnight, 7)["branches"]["sunny"] == {
    "ask": "humidity",
    "guess": "no",
    "branches": {"high": "no", "normal": "yes"},
}
### END HIDDEN TESTS

# %%
# Definition: my_shallow_grow
from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered
from lecture_lib.trees import DecisionTree


def toy_rows(names, *lines):
    return [dict(zip(names.split(), line.split(), strict=True)) for line in lines]


def drawn_rows(rng, m):
    columns = {"sky": ["sun", "rain", "fog"], "air": ["dry", "wet"], "y": ["no", "yes", "maybe"]}
    columns["y"] = columns["y"][: rng.choice([2, 2, 3])]
    return [{name: str(rng.choice(values)) for name, values in columns.items()} for _ in range(m)]


def shallow_with(*edits):
    return altered(my_shallow_grow, *edits)


def grown_then_trimmed(rows, depth):
    def trim(tree, rows, level):
        if level >= depth or isinstance(tree, str):
            return commonest_class(rows)
        for value, part in divide_rows(rows, tree["ask"]).items():
            tree["branches"][value] = trim(tree["branches"][value], part, level + 1)
        return tree | {"guess": commonest_class(rows)}

    return trim(grow_fully(rows), rows, 0)


def with_one_guess(rows, depth):
    def marked(tree):
        if isinstance(tree, str):
            return tree
        branches = {value: marked(below) for value, below in tree["branches"].items()}
        return tree | {"guess": commonest_class(rows), "branches": branches}

    return marked(my_shallow_grow(rows, depth))


three_days = toy_rows("sky y", "sun yes", "rain no", "sun yes")
crossed_days = toy_rows("sky air y", "sun dry yes", "sun wet no", "rain dry no", "rain wet yes")
odd_days = toy_rows(
    "sky air day y", "sun dry sat yes", "sun dry sun no", "sun wet sat no", "rain dry sat no"
)
task = FunctionTask(
    points=3,
    cases=[
        {"rows": three_days, "depth": 1},
        {"rows": three_days, "depth": 0},
        {"rows": toy_rows("sky y", "sun yes", "rain yes"), "depth": 1},
        {"rows": toy_rows("sky y", "sun yes", "sun no"), "depth": 1},
        *({"rows": crossed_days, "depth": depth} for depth in (1, 2)),
        *({"rows": odd_days, "depth": depth} for depth in (2, 3)),
        {"rows": toy_rows("air sky y", "dry sun yes", "wet rain no"), "depth": 1},
    ],
    random_case=lambda rng: {"rows": drawn_rows(rng, 6), "depth": rng.choice([0, 1, 1, 2, 2, 3])},
    mistakes=[
        Mistake(
            "changes nothing",
            lambda rows, depth: grow_fully(rows),
            "That is the tree of step 1, with no limit and no guesses.",
        ),
        Mistake(
            "ignores the depth",
            shallow_with("depth == 0 or ", ""),
            "That tree grows on, whatever `depth` is. When must it stop?",
        ),
        Mistake(
            "does not count down",
            shallow_with("depth - 1", "depth"),
            "That stops only if `depth` is 0 from the start. A question uses one up, so how "
            "many has each branch left?",
        ),
        Mistake(
            "calls step 1 in the branches",
            shallow_with("my_shallow_grow(part, depth - 1)", "grow_fully(part)"),
            "Below the root, that has no limit and no guesses. Do the branches still call "
            "`grow_fully`?",
        ),
        Mistake(
            "goes one too deep",
            shallow_with("depth == 0", "depth < 0"),
            "That allows one question too many. At depth 0 the tree is a leaf.",
        ),
        Mistake(
            "stops one too soon",
            shallow_with("depth == 0", "depth <= 1"),
            "That allows one question too few. At depth 1 the tree may still ask one.",
        ),
        Mistake(
            "stops at exactly 1",
            shallow_with("depth == 0", "depth == 1"),
            "That stops when `depth` is 1, which is one question too soon, and never if it "
            "starts at 0.",
        ),
        Mistake(
            "counts down for each branch",
            shallow_with("depth - 1", "max(0, depth - 1 - list(parts).index(value))"),
            "Later branches get less depth than the first. All the branches of a node have the "
            "same number of questions left.",
        ),
        Mistake(
            "counts past 0",
            shallow_with("depth - 1", "depth - 1 - list(parts).index(value)"),
            "That takes 1 off the depth for each branch in turn. All the branches of a node "
            "have the same number of questions left.",
        ),
        Mistake(
            "asks only one question",
            shallow_with("depth - 1", "0"),
            "That never asks a second question, even where `depth` allows it.",
        ),
        Mistake(
            "splits pure rows",
            shallow_with("len(class_tally(rows)) == 1 or ", ""),
            "Rows of one class still make a leaf, even with depth to spare.",
        ),
        Mistake(
            "asks when nothing is left to ask",
            shallow_with(" or name is None", ""),
            "Rows that no attribute tells apart still make a leaf, even with depth to spare.",
        ),
        Mistake(
            "has no guesses",
            shallow_with('"guess": guess, ', ""),
            'The depth is right, but the nodes have no "guess".',
        ),
        Mistake(
            "has one guess for all nodes",
            with_one_guess,
            "Every node has the root's guess. Each needs the commonest class of its own rows.",
        ),
        Mistake(
            "guesses from the last branch",
            shallow_with(": guess,", ": commonest_class([*parts.values()][-1]),"),
            "That guess comes from the rows of the last branch. Take it from all of the node's "
            "rows.",
        ),
        Mistake(
            "guesses a tally",
            shallow_with(": guess,", ": class_tally(rows),"),
            "That guess holds counts. It should be one class.",
        ),
        Mistake(
            "guesses by the rows' order",
            shallow_with(": guess,", ": best_key(class_tally(rows)),"),
            "Where classes tie, that guesses the one that it met first. Take the first in the "
            "alphabet.",
        ),
        Mistake(
            "takes the first row's class",
            shallow_with("return guess", 'return guess if depth else rows[0]["y"]'),
            "Where the depth runs out, that takes the first row's class. The rows may still be "
            "mixed there.",
        ),
        Mistake(
            "has None for a leaf",
            shallow_with("return guess", "return guess if depth else None"),
            "Where the depth runs out, the leaf still needs a class.",
        ),
        Mistake(
            "has a dictionary for a leaf",
            shallow_with("return guess", 'return {"guess": guess}'),
            'A leaf is still just a class. Only a node that asks has a "guess".',
        ),
        Mistake(
            "guesses from the first branch",
            shallow_with(": guess,", ": commonest_class([*parts.values()][0]),"),
            "That guess comes from the rows of the first branch. Take it from all of the node's "
            "rows.",
        ),
        Mistake(
            "guesses the first row's class",
            shallow_with(": guess,", ': rows[0]["y"],'),
            "That guesses the first row's class, which need not be the commonest.",
        ),
        Mistake(
            "guesses the last class in the alphabet",
            shallow_with(": guess,", ": max(class_tally(rows)),"),
            "That guesses the last class in the alphabet. `max` of a dictionary looks at its "
            "keys, and not at the counts.",
        ),
        Mistake(
            "lets the branches vote",
            shallow_with(
                ": guess,",
                ': commonest_class([{"y": commonest_class(p)} for p in parts.values()]),',
            ),
            "That gives each branch one vote for the guess, whatever its size. Count the node's "
            "rows.",
        ),
        Mistake(
            "guesses the attribute",
            shallow_with(": guess,", ": name,"),
            "That guess is the attribute that is asked. It should be a class.",
        ),
        Mistake(
            "puts the guess among the branches",
            shallow_with(
                '"guess": guess, "branches": branches', '"branches": branches | {"guess": guess}'
            ),
            'The "guess" is among the branches. It belongs beside "ask".',
        ),
        Mistake(
            "has a guess in every leaf",
            shallow_with("return guess", 'return guess if depth else {"guess": guess}'),
            "Where the depth runs out, that gives a dictionary. A leaf is still just a class.",
        ),
        Mistake(
            "counts down twice",
            shallow_with("depth - 1", "depth - 2", "depth == 0", "depth <= 0"),
            "Each question uses up two levels there. Is 1 taken off the depth twice?",
        ),
        Mistake(
            "needs two reasons to stop",
            shallow_with("depth == 0 or", "depth == 0 and"),
            "Either reason is enough for a leaf: no question is left, or the rows are pure.",
        ),
        Mistake(
            "stops at a gain of 0",
            shallow_with("name is None", "name is None or gain_from(rows, name) < 1e-9"),
            "That stops where the best gain is 0. As in step 1, ask all the same.",
        ),
        Mistake(
            "passes on all the rows",
            shallow_with("grow(part,", "grow(rows,"),
            "Each branch is grown from all of its node's rows. Give it only its own.",
        ),
        Mistake(
            "gives leaves their parent's class",
            shallow_with(
                "my_shallow_grow(part, depth - 1)",
                "my_shallow_grow(part, depth - 1) if depth > 1 else guess",
            ),
            "Where the depth runs out, each leaf has its parent's guess. It needs the commonest "
            "class of its own rows.",
        ),
        Mistake(
            "breaks a tie in a leaf by the rows' order",
            shallow_with("commonest_class(rows)", "best_key(class_tally(rows))"),
            "Where classes tie, that takes the one that it met first. Take the first in the "
            "alphabet.",
        ),
        Mistake(
            "keeps the first branch only",
            shallow_with(": branches}", ": dict(list(branches.items())[:1])}"),
            "Each node has only its first branch. Is a `return` inside the loop?",
        ),
        Mistake(
            "breaks a tie of gains by the name",
            shallow_with("gains_of(rows)", "dict(sorted(gains_of(rows).items())[::-1])"),
            "Where gains tie, that takes the last name in the alphabet. Take the attribute that "
            "comes first in a row.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles depth 0",
            lambda rows, depth: depth == 0,
            "`depth` is 0",
            "Then no question may be asked, and the tree is the commonest class.",
        ),
        Pitfall(
            "mishandles the limit",
            lambda rows, depth: my_shallow_grow(rows, depth) != my_shallow_grow(rows, 9),
            "the limit cuts the tree short",
            "When no question is left, the rows make a leaf, with their commonest class.",
        ),
        Pitfall(
            "mishandles a second question",
            lambda rows, depth: str(my_shallow_grow(rows, depth)).count("ask") > 1,
            "the tree has more than one question",
            "Each branch is grown from its own rows, with one question less, and has its own "
            "guess.",
        ),
    ],
    refuses=[DecisionTree],
    also_right=[grown_then_trimmed],
    hints=[
        "Think of `depth` as the number of questions that are left. It gives a third reason to "
        "return a leaf.",
        "In your copy, the branches must call `my_shallow_grow`, with one question less.",
    ],
)

# %% [markdown]
# ## Task 7. Build your own tree, step 3: predict (3 points)
#
# A deep node has met few rows, so a new row may bring a value for which it has no branch. Write
# `my_predict(tree, rows)`, which returns a list with the predicted class of each row, in order.
# `tree` has the form of step 2, and may be just a leaf. Each row has every attribute that is asked.
#
# A row follows its values down to a leaf. If a node has no branch for its value, the row stops
# there, and gets **that node's** `"guess"`.
#
# Then grow a tree on 200 members of Congress, and count its mistakes on the other 235. Try several
# depths:
#
# ```python
# tree = my_shallow_grow(member_rows[:200], 1)
# np.sum(np.array(my_predict(tree, member_rows[200:])) != congress.y[200:])
# ```


# %%
# Task: my_predict
def my_predict(tree, rows):
    ### BEGIN SOLUTION
    classes = []
    for row in rows:
        node = tree
        while isinstance(node, dict):
            node = node["branches"].get(row[node["ask"]], node["guess"])
        classes.append(node)
    return classes
    ### END SOLUTION


# %%
check("my_predict")
### BEGIN HIDDEN TESTS
ladder = "top"
for rung in "dcba":
    ladder = {"ask": rung, "guess": f"fell at {rung}", "branches": {"0": "rests", "1": ladder}}
climbs = [dict(zip("abcd", steps, strict=True)) for steps in ("1111", "1121", "1021", "2111")]
assert list(my_predict(ladder, climbs)) == ["top", "fell at c", "rests", "fell at a"]
assert list(my_predict("top", climbs)) == ["top"] * 4
### END HIDDEN TESTS

# %%
# Definition: my_predict
from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered


def predicted_by_recursion(tree, rows):
    def class_of(node, row):
        if isinstance(node, str):
            return node
        if row[node["ask"]] not in node["branches"]:
            return node["guess"]
        return class_of(node["branches"][row[node["ask"]]], row)

    return np.array([class_of(tree, row) for row in rows])


def way_of(tree, row):
    """The nodes that a row passes, then its leaf, or None if it is stuck."""
    if not isinstance(tree, dict):
        return [tree]
    return [tree, *way_of(tree["branches"].get(row[tree["ask"]]), row)]


def predicted_from_way(classes_of):
    return lambda tree, rows: [c for row in rows for c in classes_of(way_of(tree, row))]


def stuck_rows_get(fallback):
    return altered(my_predict, 'node["guess"]', fallback)


def stops_at_first_stuck_row(tree, rows):
    stuck = [row for row in rows if way_of(tree, row)[-1] is None]
    return my_predict(tree, stuck)[0] if stuck else my_predict(tree, rows)


def drawn_tree(rng, names):
    guess, leaf = map(str, rng.choice(["run", "swim", "read", "ski"], 2))
    if not names:
        return guess
    branches = [leaf, drawn_tree(rng, names[1:])][:: rng.choice([1, -1])]
    return {"ask": names[0], "guess": guess, "branches": dict(zip("ab", branches, strict=True))}


def drawn_forecast(rng):
    names = rng.permutation(["sky", "air", "day"])[: rng.integers(1, 4)].tolist()
    values = rng.choice(list(rng.choice(["ab", "aabbc"])), (4, len(names))).tolist()
    return {
        "tree": drawn_tree(rng, names),
        "rows": [dict(zip(names, row, strict=True)) for row in values],
    }


sky_stump = {"ask": "sky", "guess": "yes", "branches": {"rain": "no", "sun": "yes"}}
air_stump = {"ask": "air", "guess": "read", "branches": {"dry": "run", "wet": "read"}}
two_levels = {"ask": "sky", "guess": "swim", "branches": {"sun": "swim", "rain": air_stump}}
three_levels = {"ask": "day", "guess": "ski", "branches": {"sat": two_levels, "sun": "ski"}}
task = FunctionTask(
    points=3,
    cases=[
        {"tree": sky_stump, "rows": [{"sky": "sun"}, {"sky": "rain"}]},
        {"tree": sky_stump, "rows": [{"sky": "fog"}, {"sky": "rain"}]},
        {"tree": "yes", "rows": [{"sky": "sun"}, {"sky": "rain"}]},
        {"tree": two_levels, "rows": [{"sky": "rain", "air": "dry"}, {"sky": "sun", "air": "dry"}]},
        {"tree": two_levels, "rows": [{"sky": "rain", "air": "icy"}, {"sky": "fog", "air": "dry"}]},
        {"tree": three_levels, "rows": [{"day": "sat", "sky": "rain", "air": "icy"}]},
    ],
    random_case=drawn_forecast,
    mistakes=[
        Mistake(
            "fails on an unseen value",
            altered(my_predict, '.get(row[node["ask"]], node["guess"])', '[row[node["ask"]]]'),
            "Is there a branch for the row's value? Look before you follow it.",
        ),
        Mistake(
            "gives the root's guess",
            stuck_rows_get('tree["guess"]'),
            "A row that is stuck gets the root's guess there. It should get that of the node "
            "where it stops.",
        ),
        Mistake(
            "gives the guess of the node before",
            predicted_from_way(lambda way: [way[-1] or way[:-1][-2:][0]["guess"]]),
            "A row that is stuck gets the guess of the node above. It should get that of the "
            "node which lacks its branch.",
        ),
        Mistake(
            "gives None",
            stuck_rows_get("None"),
            "A row whose value has no branch gets None there. It still needs a class.",
        ),
        Mistake(
            "gives the word guess",
            stuck_rows_get('"guess"'),
            'That is the key "guess" itself. Look up what the node holds under it.',
        ),
        Mistake(
            "takes the first branch",
            stuck_rows_get('[*node["branches"].values()][0]'),
            "That sends an unseen value down the first branch. The row should stop at the node.",
        ),
        Mistake(
            "takes the last branch",
            stuck_rows_get('[*node["branches"].values()][-1]'),
            "That sends an unseen value down the last branch. The row should stop at the node.",
        ),
        Mistake(
            "leaves stuck rows out",
            predicted_from_way(lambda way: [way[-1]] if way[-1] else []),
            "Rows whose value has no branch are left out. Every row needs one class.",
        ),
        Mistake(
            "gives the node for a stuck row",
            predicted_from_way(lambda way: [way[-1] or way[-2]]),
            "For a row that is stuck, that gives the whole node. Take the node's guess.",
        ),
        Mistake(
            "gives a stuck row two entries",
            predicted_from_way(lambda way: way[-1:] if way[-1] else [way[-2]["guess"], way[-2]]),
            "A row that is stuck adds two entries: the guess, and then the node. What still "
            "runs after `break`?",
        ),
        Mistake(
            "returns at the first stuck row",
            stops_at_first_stuck_row,
            "At the first value with no branch, that returns the guess for the whole table. "
            "Note it for this row, and go on to the next.",
        ),
        Mistake(
            "does not go back to the root",
            altered(my_predict, "append(node)", "append(tree := node)"),
            "Every row gets the first row's class. Each row must start again at the root, so "
            "don't overwrite `tree`.",
        ),
        Mistake(
            "takes only one step",
            altered(my_predict, "while", "if"),
            "That takes one step, and may end at another question. Keep going until you reach "
            "a class.",
        ),
        Mistake(
            "always guesses at the root",
            predicted_from_way(lambda way: [way[0]["guess"] if way[1:] else way[0]]),
            "Every row gets the root's guess. Do you look for the row's value among the keys "
            'of "branches"?',
        ),
        Mistake(
            "guesses in place of the leaf",
            predicted_from_way(lambda way: [way[-2]["guess"] if way[1:] else way[0]]),
            "That gives the last node's guess even to a row that has a branch there. Such a "
            "row gets its leaf's class.",
        ),
        Mistake(
            "always asks the root's question",
            altered(my_predict, 'node["ask"]', 'tree["ask"]'),
            'That reads the root\'s attribute at every node. Each node has its own "ask".',
        ),
        Mistake(
            "returns the first class only",
            lambda tree, rows: my_predict(tree, rows)[0],
            "That is the first row's class alone. Return a list, with a class for each row.",
        ),
        Mistake(
            "returns after the first row",
            lambda tree, rows: my_predict(tree, rows)[:1],
            "That has only the first row's class. Is the `return` inside the loop?",
        ),
        Mistake(
            "keeps the last class only",
            lambda tree, rows: my_predict(tree, rows)[-1:],
            "That has only the last row's class. Start the list before the loop, and add to it "
            "inside.",
        ),
        Mistake(
            "gives a list for each row",
            lambda tree, rows: [
                [c] if isinstance(tree, dict) else c for c in my_predict(tree, rows)
            ],
            "Each class is inside a list of its own. If the function calls itself, remember that"
            " it returns a list.",
        ),
        Mistake(
            "spells the classes out",
            altered(my_predict, "append", "extend"),
            "That adds each class letter by letter. `extend` and `+=` take text apart, and "
            "`append` does not.",
        ),
        Mistake(
            "notes every step",
            predicted_from_way(lambda way: [n or way[-2]["guess"] for n in way[1:]]),
            "That adds an entry at every step down. Add one for each row, when its walk is over.",
        ),
        Mistake(
            "gives the row's value",
            stuck_rows_get('row[node["ask"]]'),
            "A row that is stuck gets its own value there. It should get the node's guess.",
        ),
        Mistake(
            "gives a stuck row its guess twice",
            predicted_from_way(lambda way: way[-1:] if way[-1] else [way[-2]["guess"]] * 2),
            "A row that is stuck adds its guess twice. What still runs after `break`?",
        ),
        Mistake(
            "returns the last class alone",
            lambda tree, rows: my_predict(tree, rows)[-1],
            "That is the last row's class alone. Return a list, with a class for each row.",
        ),
        Mistake(
            "guesses after one step",
            predicted_from_way(
                lambda way: [way[1]["guess"] if way[2:] else way[-1] or way[0]["guess"]]
            ),
            "That takes one step, and then gives the next node's guess. Go on while there is a "
            "branch for the row's value.",
        ),
        Mistake(
            "leaves out rows that reach a leaf",
            predicted_from_way(lambda way: [] if way[-1] else [way[-2]["guess"]]),
            "Only rows that are stuck get an entry. A row that reaches a leaf needs one too.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a lone leaf",
            lambda tree, rows: isinstance(tree, str),
            "the whole tree is a leaf",
            "Then there is nothing to ask, and each row gets that class.",
        ),
        Pitfall(
            "mishandles unseen values",
            lambda tree, rows: any(way_of(tree, row)[-1] is None for row in rows),
            "a row's value has no branch",
            "That row stops at the node, and gets the node's guess. The other rows go on as usual.",
        ),
        Pitfall(
            "mishandles a second question",
            lambda tree, rows: any(len(way_of(tree, row)) > 2 for row in rows),
            "a row meets more than one question",
            "A branch may hold another node, with its own question and its own guess.",
        ),
    ],
    also_right=[predicted_by_recursion],
    afterwards="You now have a learner that fits and predicts. Exercises 20 to 25 improve it.",
    hints=[
        "Do one row first, as in `walk_down` of exercise 02. Then put a loop over the rows "
        "around that.",
        '`value in node["branches"]` says whether there is a branch for a value.',
    ],
)
