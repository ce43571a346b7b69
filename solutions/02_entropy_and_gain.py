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
# # Exercise 02. Entropy and gain
#
# *50 minutes, and 10 more for the side puzzle · goes with
# [lesson 02](../notebooks/02_entropy_and_gain.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("02_entropy_and_gain")

# %% [markdown]
# ## Task 1. Mushrooms, by hand (1 point)
#
# A basket holds 8 mushrooms: 4 poisonous and 4 edible. Two have spots, and both of those are
# poisonous. What is the information gain, in bits, of asking "does it have spots?" Give at least
# two decimals, or write the arithmetic with `np.log2`.

# %%
# Task: mushroom_spots_gain
### BEGIN SOLUTION
# The spotted branch is pure. The other has 2 poisonous and 4 edible, and is 6/8 of the rows.
mushroom_spots_gain = 1 - 6 / 8 * (2 / 6 * np.log2(6 / 2) + 4 / 6 * np.log2(6 / 4))
### END SOLUTION

# %%
check("mushroom_spots_gain")

# %%
# Definition: mushroom_spots_gain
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


def bits(*counts):
    return sum(n / sum(counts) * np.log2(sum(counts) / n) for n in counts)


def basket(poisonous, edible, spotted):
    m, plain = poisonous + edible, poisonous + edible - spotted
    before, mixed = bits(poisonous, edible), bits(poisonous - spotted, edible)
    left = plain / m * mixed
    count = {2: "Two", 3: "Three", 4: "Four", 5: "Five", 6: "Six"}[spotted]
    even = Mistake(
        "starts from one bit", 1 - left, "That starts from 1 bit, but this basket is no even mix."
    )
    return ValueTask(
        points=1,
        question=f"A basket holds {m} mushrooms: {poisonous} poisonous and {edible} edible. "
        f"{count} have spots, and {'both' if spotted == 2 else 'all'} of those are poisonous. What "
        'is the information gain, in bits, of asking "does it have spots?" Give at least two '
        "decimals, or write the arithmetic with `np.log2`.",
        answer=before - left,
        worked=f"The basket's entropy is {poisonous}/{m} · log₂({m}/{poisonous}) + {edible}/{m} · "
        f"log₂({m}/{edible}) = {before:.3f}. The spotted branch is pure, with entropy 0. The other "
        f"holds {poisonous - spotted} poisonous and {edible} edible, so its entropy is "
        f"{mixed:.3f}, and it has {plain} of the {m} rows. The gain is {before:.3f} − {plain}/{m} "
        f"· {mixed:.3f} ≈ {before - left:.3f} bits.",
        mistakes=[
            Mistake("gives what is left", left, "That is the entropy left. How much was removed?"),
            Mistake(
                "does not weight the branches",
                before - mixed / 2,
                f"That counts both branches alike. One has {plain} rows, and the other {spotted}.",
            ),
            Mistake(
                "leaves out the share",
                before - mixed,
                "That subtracts a branch's whole entropy. Multiply it by its share of the rows "
                "first.",
            ),
            Mistake(
                "swaps the shares",
                before - spotted / m * mixed,
                "That weights the mixed branch by the spotted branch's share of the rows.",
            ),
            Mistake(
                "uses natural logarithms",
                (before - left) * np.log(2),
                "That uses `np.log`. Bits need base 2.",
            ),
            Mistake(
                "uses base 10",
                (before - left) * np.log10(2),
                "That uses logarithms to base 10. Bits need base 2.",
            ),
            Mistake(
                "gives the entropy before",
                before,
                "That is the whole basket's entropy. Some is left after the question.",
            ),
            Mistake(
                "gives a branch's entropy",
                mixed,
                "That is the entropy of the branch without spots, which is one step on the way.",
            ),
            Mistake(
                "adds what is left",
                before + left,
                "That adds the entropy left to the entropy before. Has a minus sign got lost?",
            ),
            *[even] * (poisonous != edible),
        ],
        also_right=[round(before - left, 2)],
        hints=[
            "Write down how many poisonous and edible mushrooms each branch has.",
            f"The spotted branch has 0 bits. The other holds {poisonous - spotted} and {edible}, "
            f"and the basket {poisonous} and {edible}.",
        ],
    )


def draw_basket(rng):
    poisonous, edible = int(rng.integers(3, 8)), int(rng.integers(2, 9))
    return {"poisonous": poisonous, "edible": edible, "spotted": int(rng.integers(2, poisonous))}


task = with_variants(basket, {"poisonous": 4, "edible": 4, "spotted": 2}, draw_basket)

# %% [markdown]
# ## Task 2. Walk down a tree (2 points)
#
# Here a tree is either a leaf, which is just its class as a string, or a dictionary such as
#
# ```python
# {"ask": "spots", "branches": {"yes": "poisonous", "no": "edible"}}
# ```
#
# in which each branch is again a tree. Write `walk_down(tree, row)`. `row` is a dictionary from
# attribute to value, such as `{"spots": "no", "smell": "foul"}`, and each of its values has a
# branch wherever it is asked. Return the class that the tree predicts.


# %%
# Task: walk_down
def walk_down(tree, row):
    ### BEGIN SOLUTION
    while isinstance(tree, dict):
        tree = tree["branches"][row[tree["ask"]]]
    return tree
    ### END SOLUTION


# %%
check("walk_down")
### BEGIN HIDDEN TESTS
deep = "go"
for name in "abcd":
    deep = {"ask": name, "branches": {"0": f"stop at {name}", "1": deep}}
assert walk_down(deep, {"a": "1", "b": "1", "c": "1", "d": "1"}) == "go"
assert walk_down(deep, {"a": "0", "b": "0", "c": "1", "d": "1"}) == "stop at b"
### END HIDDEN TESTS

# %%
# Definition: walk_down
by_spots = {"ask": "spots", "branches": {"yes": "poisonous", "no": "edible"}}
by_cap = {"ask": "cap", "branches": {"flat": by_spots, "round": "edible"}}
by_smell = {"ask": "smell", "branches": {"foul": "poisonous", "none": by_cap, "nutty": by_spots}}
by_ring = {"ask": "ring", "branches": {"no": "bitter", "yes": by_spots}}
by_all = {"ask": "ring", "branches": {"no": "bitter", "yes": by_smell}}
ANSWERS = {
    "spots": ["yes", "no"],
    "ring": ["yes", "no"],
    "cap": ["flat", "round"],
    "smell": ["foul", "none", "nutty"],
}


def draw_walk(rng):
    """A row, and a tree that asks it one to three questions."""
    row = {str(a): str(rng.choice(ANSWERS[a])) for a in rng.permutation(list(ANSWERS))}
    tree, *others = rng.permutation(["poisonous", "edible", "bitter"]).tolist()
    for a in rng.permutation(list(ANSWERS))[: rng.integers(1, 4)].tolist():
        branches = {v: tree if v == row[a] else str(rng.choice(others)) for v in ANSWERS[a]}
        tree = {"ask": a, "branches": branches}
    return {"tree": tree, "row": row}


def questions_for(tree, row):
    if isinstance(tree, str):
        return []
    return [tree["ask"], *questions_for(tree["branches"][row[tree["ask"]]], row)]


def stops_after(questions):
    def walk(tree, row):
        for _ in questions_for(tree, row)[:questions]:
            tree = tree["branches"][row[tree["ask"]]]
        return tree

    return walk


def keeps_first_answer(tree, row):
    asked = questions_for(tree, row)
    while isinstance(tree, dict):
        tree = tree["branches"][row[asked[0]]]
    return tree


def in_the_rows_order(tree, row):
    for attribute in row:
        if isinstance(tree, dict) and tree["ask"] == attribute:
            tree = tree["branches"][row[attribute]]
    return tree


def walk_by_recursion(tree, row):
    if isinstance(tree, str):
        return tree
    return walk_by_recursion(tree["branches"][row[tree["ask"]]], row)


STEP, ASKED = '["branches"][row[tree["ask"]]]', 'tree["ask"] == attribute'
STALE = "That gives the root's answer to every question. Each node asks about its own attribute."
IN_ORDER = (
    "That uses the row's values in the order in which they stand. Each node says which attribute "
    "it wants."
)
task = FunctionTask(
    points=2,
    cases=[
        {"tree": by_spots, "row": {"spots": "no"}},
        {"tree": by_cap, "row": {"spots": "yes", "cap": "flat"}},
        {"tree": by_smell, "row": {"spots": "no", "cap": "flat", "smell": "none"}},
        {"tree": "edible", "row": {"spots": "yes"}},
        {"tree": by_ring, "row": {"spots": "no", "ring": "yes"}},
        {"tree": by_ring, "row": {"spots": "yes", "ring": "no"}},
        {"tree": by_all, "row": {"spots": "yes", "ring": "yes", "cap": "flat", "smell": "none"}},
    ],
    random_case=draw_walk,
    mistakes=[
        Mistake(
            "asks only one question",
            stops_after(1),
            "That stops after one question. A branch may be another question: go on to a leaf.",
        ),
        Mistake(
            "asks only two questions",
            stops_after(2),
            "That stops after two questions. A tree can be of any depth: go on to a leaf.",
        ),
        Mistake(
            "asks only three questions",
            stops_after(3),
            "That stops after three questions. A tree can be of any depth: go on to a leaf.",
        ),
        Mistake(
            "returns the tree",
            stops_after(0),
            "That is the tree that you were given. Return the leaf at which the walk ends.",
        ),
        Mistake(
            "ignores the row",
            altered(walk_down, STEP, '["branches"][list(tree["branches"])[0]]'),
            "That always takes the first branch. The row's value says which one to take.",
        ),
        Mistake(
            "takes the last branch",
            altered(walk_down, STEP, '["branches"][list(tree["branches"])[-1]]'),
            "That always takes the last branch. The row's value says which one to take.",
        ),
        Mistake("keeps the first answer", keeps_first_answer, STALE),
        Mistake(
            "keeps the first answer, and finds no branch",
            altered(keeps_first_answer, "[row[asked[0]]]", ".get(row[asked[0]])"),
            STALE,
        ),
        Mistake(
            "goes through the row once",
            in_the_rows_order,
            "That goes through the row once, in the row's own order. The tree may ask in another.",
        ),
        Mistake(
            "answers in the row's order",
            altered(in_the_rows_order, f" and {ASKED}", ""),
            IN_ORDER,
        ),
        Mistake(
            "takes the next value that fits",
            altered(in_the_rows_order, ASKED, 'row[attribute] in tree["branches"]'),
            IN_ORDER,
        ),
        Mistake(
            "takes any value that fits",
            altered(
                walk_down,
                'row[tree["ask"]]',
                'next(v for v in row.values() if v in tree["branches"])',
            ),
            "That follows any value of the row that has a branch. Two attributes can share a "
            "value, so look up the one that is asked.",
        ),
        Mistake(
            "takes any branch that fits",
            altered(
                walk_down,
                'row[tree["ask"]]',
                'next(v for v in tree["branches"] if v in row.values())',
            ),
            "That takes the first branch whose value is anywhere in the row. Two attributes can "
            "share a value, so look up the one that is asked.",
        ),
        Mistake(
            "returns the last answer",
            lambda tree, row: row[questions_for(tree, row)[-1]],
            "That is the row's answer to the last question. Return the leaf that it leads to.",
        ),
        Mistake(
            "returns the last question",
            lambda tree, row: questions_for(tree, row)[-1],
            "That is the last attribute that was asked. Return the leaf that its answer leads to.",
        ),
        Mistake(
            "takes branches by position",
            altered(
                walk_down, STEP, '["branches"][list(tree["branches"])[row[tree["ask"]] != "yes"]]'
            ),
            'That takes the first branch for "yes" and the second otherwise. Branches have names.',
        ),
        Mistake(
            "returns the first answer",
            lambda tree, row: row[tree["ask"]],
            "That is the row's answer to the first question. Follow the branch of that name.",
        ),
        Mistake(
            "drops the result from further down",
            lambda tree, row: None if questions_for(tree, row)[1:] else walk_down(tree, row),
            "Nothing comes back when there is a second question. Does the walk go on, and is its "
            "result returned?",
        ),
        Mistake(
            "looks up the wrong key",
            altered(walk_down, 'row[tree["ask"]]', 'tree["ask"]'),
            'A node has its attribute under `"ask"`. That attribute is a key of `row`, and the '
            "row's value is a key of that same node's `\"branches\"`.",
        ),
        Mistake(
            "mixes up leaves and questions",
            altered(walk_down, "isinstance(tree, dict)", "True"),
            "Check what you have in hand at each step. A question is a dictionary, but a leaf is "
            "just a string, and a whole tree can be one leaf.",
        ),
        Mistake(
            "returns the last node",
            lambda tree, row: stops_after(max(0, len(questions_for(tree, row)) - 1))(tree, row),
            "That stops at the last question. Take one more step, to the leaf.",
        ),
        Mistake(
            "returns the branches",
            lambda tree, row: tree["branches"],
            "Those are the root's branches. Follow the one for the row's value, and go on to a "
            "leaf.",
        ),
        Mistake(
            "returns the first question",
            lambda tree, row: tree["ask"],
            "That is the attribute that the root asks. Look its value up in the row, and follow "
            "that branch.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "expects a question",
            lambda tree, row: isinstance(tree, str),
            "the whole tree is a leaf",
            "Then there is nothing to ask, and the leaf is the prediction.",
        ),
        Pitfall(
            "loses its way after the root",
            lambda tree, row: len(questions_for(tree, row)) > 1,
            "the row meets more than one question",
            "Treat the branch that you take as a tree of its own, until it is a leaf.",
        ),
        Pitfall(
            "loses its way further down",
            lambda tree, row: len(questions_for(tree, row)) > 2,
            "the row meets more than two questions",
            "A tree can be of any depth, so repeat the same step until you reach a leaf.",
        ),
        Pitfall(
            "expects two branches",
            lambda tree, row: "smell" in questions_for(tree, row),
            "a question has three branches",
            "Look the branch up by the row's value, however many there are.",
        ),
        Pitfall(
            "knows only two classes",
            lambda tree, row: walk_down(tree, row) == "bitter",
            "the class is neither poisonous nor edible",
            "Any string is a leaf.",
        ),
    ],
    also_right=[walk_by_recursion],
    hints=[
        '`row[tree["ask"]]` is the answer to the question at the top of the tree.',
        "While `isinstance(tree, dict)`, replace the tree by the branch that the row takes.",
    ],
)

# %% [markdown]
# ## Task 3. Another measure of mixing (3 points, optional)
#
# Many tree learners use the **Gini impurity** in place of entropy: $G = 1 - \sum_c p_c^2$, where
# $p_c$ is the share of class $c$. It too is 0 for a pure set. Write `gini_gain(counts)`, which is
# information gain with $G$ in place of $H$. `counts` is a NumPy array with a row for each branch
# and a column for each class, and no branch is empty. Return one number.


# %%
# Task: gini_gain
def gini_gain(counts):
    ### BEGIN SOLUTION
    def gini(rows):
        return 1 - np.sum((rows / rows.sum()) ** 2)

    left = sum(branch.sum() / counts.sum() * gini(branch) for branch in counts)
    return gini(counts.sum(axis=0)) - left
    ### END SOLUTION


# %%
check("gini_gain")
### BEGIN HIDDEN TESTS
assert np.isclose(gini_gain(np.array([[20, 0, 0], [0, 20, 0], [0, 0, 20]])), 2 / 3)
assert np.isclose(gini_gain(np.array([[30, 10], [0, 20]])), 1 / 4)
### END HIDDEN TESTS

# %%
# Definition: gini_gain
from lecture_lib.trees.criteria import gain_of


def impurity(counts):
    return 1 - np.sum((counts / counts.sum(axis=-1, keepdims=True)) ** 2, axis=-1)


def impurity_left(counts):
    return np.average(impurity(counts), weights=counts.sum(axis=1))


G, WEIGHT = "1 - np.sum((rows / rows.sum()) ** 2)", "branch.sum() / counts.sum()"
BEFORE = "gini(counts.sum(axis=0))"
task = FunctionTask(
    points=3,
    optional=True,
    cases=[
        {"counts": np.array([[2, 0], [2, 4]])},
        {"counts": np.array([[1, 1], [2, 2]])},
        {"counts": np.array([[0, 4], [2, 3], [3, 2]])},
        {"counts": np.array([[3, 0, 1], [0, 2, 0]])},
        {"counts": np.array([[3, 1], [1, 3]])},
        {"counts": np.array([[4, 0], [2, 2]])},
    ],
    random_case=lambda rng: {"counts": rng.integers(1, 9, rng.integers(2, 4, 2))},
    mistakes=[
        Mistake(
            "does not weight the branches",
            altered(gini_gain, WEIGHT, "1 / len(counts)"),
            "That counts all branches alike. Weight each by its share of the rows.",
        ),
        Mistake(
            "adds the branches up",
            altered(gini_gain, WEIGHT, "1"),
            "That subtracts each branch's whole impurity. Weight each by its share of the rows.",
        ),
        Mistake(
            "weights by counts",
            altered(gini_gain, WEIGHT, "branch.sum()"),
            "That weights each branch by its number of rows. The weights are shares of all rows.",
        ),
        Mistake(
            "divides by the number of branches",
            altered(gini_gain, WEIGHT, "branch.sum() / len(counts)"),
            "That divides a branch's size by the number of branches. How many rows of data does "
            "`counts` stand for?",
        ),
        Mistake(
            "weights by the number of classes",
            altered(gini_gain, WEIGHT, "len(branch) / counts.sum()"),
            "That takes a branch's length, the number of classes, for its size. Add its counts up.",
        ),
        Mistake(
            "weights by lengths",
            altered(gini_gain, WEIGHT, "len(branch) / len(counts)"),
            "Those weights are made of the array's lengths. It holds counts, so sizes are sums.",
        ),
        Mistake(
            "weights by the classes",
            lambda c: impurity(c.sum(axis=0)) - impurity(c) @ c.sum(axis=0) / c.sum(),
            "The weights should be the branches' shares, one for each row of `counts`. Check the "
            "axis of each sum.",
        ),
        Mistake(
            "averages the weighted branches",
            altered(gini_gain, "- left", "- left / len(counts)"),
            "That weights the branches and then takes their mean. The weights already add up to 1.",
        ),
        Mistake(
            "gives what is left",
            impurity_left,
            "That is the impurity after the split. Subtract it from the impurity before.",
        ),
        Mistake(
            "gives the impurity before",
            altered(gini_gain, " - left", ""),
            "That is the impurity before the split. How much of it does the split remove?",
        ),
        Mistake(
            "adds what is left",
            altered(gini_gain, "- left", "+ left"),
            "That adds the impurities before and after. A gain is a difference.",
        ),
        Mistake(
            "has the wrong sign",
            altered(gini_gain, "1 - np.sum", "np.sum"),
            'The sign is wrong. Either G has lost its "1 −", or before and after are swapped.',
        ),
        Mistake("uses entropy", gain_of, "That is the gain in entropy. Use G in place of H."),
        Mistake(
            "starts from the entropy",
            altered(gini_gain, BEFORE, "-np.sum((p := counts.sum(0) / counts.sum()) * np.log2(p))"),
            "That starts from the entropy. Use G before the split too.",
        ),
        Mistake(
            "uses the error rate",
            altered(gini_gain, G, "1 - rows.max() / rows.sum()"),
            "That uses only the largest share. G adds up the squares of all of them.",
        ),
        Mistake(
            "does not square each share",
            altered(gini_gain, " ** 2", ""),
            "That is 0 for every table. Shares add up to 1, so is each squared before the sum?",
        ),
        Mistake(
            "squares the counts",
            altered(gini_gain, "rows / rows.sum()", "rows"),
            "That squares counts. G is made of shares.",
        ),
        Mistake(
            "squares only the counts",
            altered(gini_gain, "(rows / rows.sum()) ** 2", "rows**2 / rows.sum()"),
            "That squares each count but not the total under it. Square the whole share.",
        ),
        Mistake(
            "divides by the number of classes",
            altered(gini_gain, "rows.sum()", "len(rows)"),
            "That divides each count by the number of classes. A share is out of the set's rows.",
        ),
        Mistake(
            "takes shares of the whole table",
            altered(gini_gain, "rows.sum()", "counts.sum()"),
            "Inside a branch, a class's share is out of that branch's rows, not out of all rows.",
        ),
        Mistake(
            "averages the squares",
            altered(gini_gain, "np.sum(", "np.mean("),
            "That takes the mean of the squared shares. G has their sum.",
        ),
        Mistake(
            "starts from the branch sizes",
            altered(gini_gain, "axis=0", "axis=1"),
            "Before the split, that measures the mix of branches and not of classes. Which axis?",
        ),
        Mistake(
            "starts from all the cells",
            altered(gini_gain, BEFORE, "gini(counts)"),
            "Before the split, that treats each cell as a class. Add each class's counts up first.",
        ),
        Mistake(
            "starts from the first branch",
            altered(gini_gain, BEFORE, "gini(counts[0])"),
            "That starts from the first branch's impurity. Start from all the rows together.",
        ),
        Mistake(
            "swaps branches and classes",
            lambda counts: gini_gain(counts.T),
            "That reads the columns as branches. Each row of `counts` is a branch.",
        ),
        Mistake(
            "starts from an even mix",
            altered(gini_gain, BEFORE, "1 - 1 / counts.shape[1]"),
            "That takes the classes to be equally common before the split. Count them.",
        ),
        Mistake(
            "starts from a half",
            altered(gini_gain, BEFORE, "0.5"),
            "That always starts from 0.5. Work out G for all the rows together.",
        ),
        Mistake(
            "starts from 1",
            altered(gini_gain, BEFORE, "1"),
            "That always starts from 1. Work out G for all the rows together.",
        ),
        Mistake(
            "keeps only the last branch",
            altered(gini_gain, "in counts)", "in counts[-1:])"),
            "Only the last branch is subtracted. Does your loop add up, or overwrite?",
        ),
        Mistake(
            "keeps only the first branch",
            altered(gini_gain, "in counts)", "in counts[:1])"),
            "Only the first branch is subtracted. Is the `return` inside the loop?",
        ),
        Mistake(
            "sets one class against the rest",
            altered(gini_gain, G, "2 * rows[0] * rows[1:].sum() / rows.sum() ** 2"),
            "That works for two classes only. Add up over every column.",
        ),
        Mistake(
            "squares only the totals",
            altered(gini_gain, "(rows / rows.sum()) ** 2", "rows / rows.sum() ** 2"),
            "That squares the total but not the count above it. Are brackets missing?",
        ),
        Mistake(
            "weights only the squares",
            altered(
                gini_gain,
                "branch.sum() / counts.sum() * gini(branch)",
                "1 - branch.sum() / counts.sum() * (1 - gini(branch))",
            ),
            "That weights the squared shares but not the 1. The weight multiplies a branch's "
            "whole G.",
        ),
        Mistake(
            "weights only the 1",
            altered(gini_gain, "* gini(branch)", "- (1 - gini(branch))"),
            "That weights the 1 but not the squared shares. Are brackets missing around a "
            "branch's G?",
        ),
        Mistake(
            "inverts the weights",
            altered(gini_gain, WEIGHT, "counts.sum() / branch.sum()"),
            "Those weights are upside down. Each is the branch's rows out of all rows.",
        ),
        Mistake(
            "divides by the number of cells",
            altered(gini_gain, WEIGHT, "branch.sum() / counts.size"),
            "That divides a branch's size by the number of cells. The number of rows of data is "
            "their sum.",
        ),
        Mistake(
            "uses the first class only",
            altered(gini_gain, G, "1 - (rows[0] / rows.sum()) ** 2"),
            "That squares only the first class's share. G adds up over every class.",
        ),
        Mistake(
            "uses the last class only",
            altered(gini_gain, G, "1 - (rows[-1] / rows.sum()) ** 2"),
            "That squares only the last class's share. Does your loop add up, or overwrite?",
        ),
        Mistake(
            "starts from the branches' mean",
            altered(gini_gain, BEFORE, "impurity(counts).mean()"),
            "That starts from the mean of the branches' impurities. Work out G for all the rows "
            "together.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "assumes two classes",
            lambda counts: counts.shape[1] > 2,
            "there are more than two classes",
            "The sum in G runs over every column.",
        ),
        Pitfall(
            "assumes two branches",
            lambda counts: len(counts) > 2,
            "there are more than two branches",
            "Every row of `counts` is a branch.",
        ),
        Pitfall(
            "mixes up the axes",
            lambda counts: counts.shape[0] != counts.shape[1],
            "the numbers of branches and of classes differ",
            "Rows are branches and columns are classes. Check each axis and each length.",
        ),
        Pitfall(
            "trips over an absent class",
            lambda counts: counts.min() == 0,
            "a branch lacks a class",
            "A share of 0 adds nothing to the sum, and the branch still counts.",
        ),
    ],
    also_right=[lambda counts: impurity(counts.sum(axis=0)) - impurity_left(counts)],
    hints=[
        "Start with a small function that gives G for one list of class counts.",
        "`counts.sum(axis=0)` has the class counts before the split.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A staircase has one switch at the top and one at the bottom. Its lamp is on when exactly one of
# them is up. Your table has each of the four positions once. A colleague says: "Each switch has a
# gain of 0, so the switches say nothing about the lamp, and no tree can predict it." What is wrong?
# Answer with a letter, such as `"a"`.
#
# - **(a)** Nothing: an attribute with no gain is of no use to a tree.
# - **(b)** The arithmetic is wrong: each switch gains half a bit.
# - **(c)** Four rows are too few. With many copies of them, the gains would be above 0.
# - **(d)** The gains are right, but once one switch has been asked, the other gains a whole bit.

# %%
# Task: staircase_lamp_flaw
### BEGIN SOLUTION
staircase_lamp_flaw = "d"
### END SOLUTION

# %%
check("staircase_lamp_flaw")

# %%
# Definition: staircase_lamp_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "Gain is measured on the rows at one node. Is it the same at every node?",
        "b": "With the top switch up, the lamp is on in one row of two. How mixed is that branch?",
        "c": "Entropy depends only on shares, and copying every row changes no share.",
        "d": "Gain looks one question ahead. A tree that asks both switches is always right.",
    },
    hints=["Write out the four rows. Then keep only those with the top switch up."],
)

# %% [markdown]
# ## Task 5. Read a real tree (1 point)
#
# The next cell defines a function that picks 200 patients of a heart clinic at random, grows a tree
# of depth 2 on them, and draws it. The class says whether the patient has heart disease.
#
# Look at the tree that `draw_heart_tree(3)` draws. A new patient has `age` 61, `sex` female,
# `chest_pain` non-anginal, `max_heart_rate` 150 and `exercise_angina` no. Give a list of three
# things, such as `["yes", 7, 20]`: the class that the tree predicts for this patient; how many of
# the training rows in that leaf have the disease; and how many of all 200 training rows the tree
# gets wrong.

# %%
from lecture_lib import datasets, plots, trees
from lecture_lib.plots.trees import draw_tree


def grow_heart_tree(seed):
    heart = datasets.load("heart_cleveland")
    attributes = ["age", "sex", "chest_pain", "max_heart_rate", "exercise_angina"]
    patients = heart.X[attributes].sample(200, random_state=seed)
    return trees.DecisionTree(max_depth=2).fit(patients, heart.y[patients.index])


def draw_heart_tree(seed):
    model = grow_heart_tree(seed)
    picture, ax = plots.figure(f"A tree of depth 2. {model.to_text()}", size=(9, 2.8))
    draw_tree(ax, model)
    return picture


draw_heart_tree(3)

# %%
# Task: heart_tree_reading
### BEGIN SOLUTION
# Non-anginal and over 55 leads to "no, 16 of 28". Each leaf is wrong on the rest of its rows.
heart_tree_reading = ["no", 28 - 16, 16 + 6 + 1 + 5 + 1 + 12 + 5 + 0]
### END SOLUTION

# %%
check("heart_tree_reading")

# %%
# Definition: heart_tree_reading
import pandas as pd


def leaf_of(tree, number):
    """A leaf's class, and how many of its training rows have the disease, are right, are wrong."""
    node = tree.nodes[number]
    right = int(node.weights[node.label])
    return str(tree.classes[node.label]), int(node.weights[1]), right, int(node.size) - right


def read_heart_tree(seed, patient):
    model = grow_heart_tree(seed)
    tree, [leaf] = model.tree_, model.path(pd.Series(patient)).leaves
    [[*way, _]] = tree.ways_to([leaf])
    asked = [list(patient)[tree.nodes[number].question.attribute] for number in way]
    beside = next(child for child in tree.nodes[way[-1]].children if child != leaf)
    label, ill, right, wrong = leaf_of(tree, leaf)
    each = [leaf_of(tree, number)[3] for number in tree.leaves()]
    *others, last = (f"`{name}` {value}" for name, value in patient.items())
    return ValueTask(
        points=1,
        question=f"Look at the tree that `draw_heart_tree({seed})` draws. A new patient has "
        f"{', '.join(others)} and {last}. Give a list of three things, such as "
        '`["yes", 7, 20]`: the class that the tree predicts for this patient; how many of the '
        "training rows in that leaf have the disease; and how many of all 200 training rows the "
        "tree gets wrong.",
        answer=[label, ill, sum(each)],
        worked=f"The tree asks about {' and then '.join(f'`{name}`' for name in asked)}, and the "
        f'patient reaches the leaf "{label}, {right} of {right + wrong}". Its first number '
        f"counts the rows of class {label}, so the number with the disease is "
        f"{ill if label == 'yes' else f'{right + wrong} − {right} = {ill}'}. Each leaf's mistakes "
        "are its second number less its first. From left to right, that makes "
        f"{' + '.join(map(str, each))} = {sum(each)}.",
        mistakes=[
            Mistake(
                "takes the wrong branch",
                [*leaf_of(tree, beside)[:2], sum(each)],
                f"That is the leaf next door. Look again at the patient's `{asked[-1]}`.",
            ),
            Mistake(
                "counts the healthy",
                [label, right + wrong - ill, sum(each)],
                "That counts the leaf's rows without the disease. A leaf's first number counts "
                "the rows of the class that it predicts.",
            ),
            Mistake(
                "counts the whole leaf",
                [label, right + wrong, sum(each)],
                "That counts all of the leaf's rows. How many of them have the disease?",
            ),
            Mistake(
                "counts the right rows",
                [label, ill, 200 - sum(each)],
                "The last number counts the rows that the tree gets right.",
            ),
            Mistake(
                "counts one leaf's mistakes",
                [label, ill, wrong],
                "The last number counts this leaf's mistakes. Add up those of all the leaves.",
            ),
            Mistake(
                "counts all with the disease",
                [label, ill, int(tree.nodes[0].weights[1])],
                "The last number counts all rows with the disease. A leaf is wrong on the rows "
                "that lack the class it predicts, whichever that is.",
            ),
            Mistake(
                "gives the error rate",
                [label, ill, sum(each) / 200],
                "The last number is the error rate. Give the number of rows.",
            ),
        ],
        hints=[
            "Start at the top, and use only the attributes that the tree asks about.",
            'A leaf that says "no, 4 of 6" predicts no. Of its 6 training rows, 4 have that class.',
        ],
    )


def draw_patient(rng):
    patient = {
        "age": int(rng.integers(38, 72)),
        "sex": str(rng.choice(["female", "male"])),
        "chest_pain": str(rng.choice(["asymptomatic", "non-anginal", "atypical ang"])),
        "max_heart_rate": int(rng.integers(110, 175)),
        "exercise_angina": str(rng.choice(["no", "yes"])),
    }
    return {"seed": int(rng.integers(4, 100)), "patient": patient}


first_patient = {
    "age": 61,
    "sex": "female",
    "chest_pain": "non-anginal",
    "max_heart_rate": 150,
    "exercise_angina": "no",
}
task = with_variants(read_heart_tree, {"seed": 3, "patient": first_patient}, draw_patient)

# %% [markdown]
# ## Task 6. The bank's second question (3 points)
#
# A bank has noted whether each of 1,000 borrowers was a good or a bad risk. Of the six attributes
# below, `checking_status`, the balance of the borrower's current account, gains most. So the tree
# asks that first. What should it ask next?
#
# Write `gains_in_branch(X, y, asked, value)`. `X` is a DataFrame of text, and `y` is a Series of
# classes. The branch consists of the rows whose attribute `asked` has this `value`. Return a
# dictionary from the name of each **other** attribute to its information gain, in bits, **on the
# rows of that branch**.
#
# You need not write the formula yourself. Use scikit-learn's `mutual_info_score`, as the lesson
# did, or SciPy's `stats.entropy(counts, base=2)`, the entropy of a list of class counts.

# %%
import pandas as pd
from scipy import stats
from sklearn.metrics import mutual_info_score

from lecture_lib import datasets

loans = datasets.load("german_credit")
borrowers = loans.X[
    ["checking_status", "credit_history", "purpose", "savings_status", "employment", "housing"]
]
# Try your function in a new cell: gains_in_branch(borrowers, loans.y, "checking_status", "<0")
pd.crosstab(borrowers["checking_status"], loans.y)


# %%
# Task: gains_in_branch
def gains_in_branch(X, y, asked, value):
    ### BEGIN SOLUTION
    rows = X[asked] == value
    others = [name for name in X if name != asked]
    return {name: mutual_info_score(X[name][rows], y[rows]) / np.log(2) for name in others}
    ### END SOLUTION


# %%
check("gains_in_branch")
### BEGIN HIDDEN TESTS
tennis = datasets.load("play_tennis")
sunny = gains_in_branch(tennis.X, tennis.y, "outlook", "sunny")
by_hand = {"temperature": 0.971 - 0.4, "humidity": 0.971, "windy": 0.971 - 0.4 - 0.6 * 0.918}
assert all(abs(dict(sunny)[name] - by_hand[name]) < 0.002 for name in by_hand)
### END HIDDEN TESTS

# %%
# Probe: gains_in_branch
from lecture_lib import datasets
from lecture_lib.course.errors import Fault


def probe(answer, table, columns, asked, value):
    data = datasets.load(table)
    result = answer(data.X[columns], data.y, asked, value)
    if result is None or result is ...:
        return result
    try:
        gains = dict(result)
    except (TypeError, ValueError):
        said = "your code gave no dictionary. Return each attribute's name with its gain."
        raise Fault("gives no dictionary", said) from None
    # Right answers may keep the attribute that was asked, since it gains 0.
    return {name: gain for name, gain in gains.items() if name != asked or abs(gain) > 1e-9}


# %%
# Definition: gains_in_branch
from sklearn.metrics import normalized_mutual_info_score


def normalised(X, y, asked, value):
    branch = X[X[asked] == value].drop(columns=asked)
    return {name: normalized_mutual_info_score(branch[name], y[branch.index]) for name in branch}


def from_counts(X, y, asked, value):
    gains = {}
    for name in X:
        counts = pd.crosstab(X.loc[X[asked] == value, name], y[X[asked] == value]).to_numpy()
        left = np.average(stats.entropy(counts, base=2, axis=1), weights=counts.sum(axis=1))
        gains[name] = stats.entropy(counts.sum(axis=0), base=2) - left
    return pd.Series(gains)


def by_counts(*edits):
    """`from_counts` with a slip in it, and without the attribute that was asked."""
    return altered(from_counts, "in X:", "in X.columns.drop(asked):", *edits)


SCORE = "mutual_info_score(X[name][rows], y[rows]) / np.log(2)"
START = "stats.entropy(counts.sum(axis=0), base=2)"
task = TableTask(
    points=3,
    cases={
        "the overdrawn borrowers": {
            "table": "german_credit",
            "columns": list(borrowers),
            "asked": "checking_status",
            "value": "<0",
        },
        "the Titanic's women and girls": {
            "table": "titanic",
            "columns": ["status", "age", "sex"],
            "asked": "sex",
            "value": "female",
        },
    },
    tolerance=0.0006,  # three decimals are enough
    mistakes=[
        Mistake(
            "uses natural logarithms",
            altered(gains_in_branch, " / np.log(2)", ""),
            "Those gains use natural logarithms, as both tools do by default. Bits need base 2.",
        ),
        Mistake(
            "converts the wrong way",
            altered(gains_in_branch, "/ np.log(2)", "* np.log(2)"),
            "That converts the wrong way. To change a natural logarithm to base 2, divide it by "
            "`np.log(2)`.",
        ),
        Mistake(
            "uses all rows",
            altered(gains_in_branch, "[rows]", ""),
            "Those are the gains at the root, on all rows. Keep only the rows of the branch.",
        ),
        Mistake(
            "uses all rows and attributes",
            altered(gains_in_branch, "[rows]", "", " if name != asked", ""),
            "Those are the gains at the root, on all rows. Keep only the rows of the branch.",
        ),
        Mistake(
            "keeps all the classes",
            altered(gains_in_branch, "y[rows]", "y"),
            "Do the attribute and the classes have the same rows? Narrow both down to the branch.",
        ),
        Mistake(
            "takes the other rows",
            altered(gains_in_branch, "== value", "!= value"),
            "Those are the gains on the rows outside the branch.",
        ),
        Mistake(
            "scales by the branch's share",
            altered(gains_in_branch, SCORE, f"rows.mean() * {SCORE}"),
            "Those gains are scaled by the branch's share of the table. Treat the branch as if it "
            "were the whole table.",
        ),
        Mistake(
            "normalises the score",
            normalised,
            "That is `normalized_mutual_info_score`, which rescales the gain and is not in bits.",
        ),
        Mistake(
            "starts from the whole table",
            by_counts(START, "stats.entropy(y.value_counts(), base=2)"),
            "That starts from the entropy of all rows. Start from that of the branch.",
        ),
        Mistake(
            "does not weight the branches",
            by_counts(", weights=counts.sum(axis=1)", ""),
            "That counts all of an attribute's values alike. Weight each by its share of the rows.",
        ),
        Mistake(
            "takes shares of the whole table",
            by_counts("- left", "- left * counts.sum() / len(y)"),
            "That weights each value by its share of the whole table. The branch is now your set.",
        ),
        Mistake(
            "gives what is left",
            by_counts(f"{START} - left", "left"),
            "Those are the entropies left after each question. How much does each remove?",
        ),
        Mistake(
            "gives the attribute's entropy",
            by_counts(f"{START} - left", "stats.entropy(counts.sum(axis=1), base=2)"),
            "That is how mixed each attribute's own values are. A gain is about the classes.",
        ),
        Mistake(
            "takes the first rows' classes",
            altered(gains_in_branch, "y[rows]", "y[: rows.sum()]"),
            "That pairs the branch's rows with the classes of the table's first rows. Pick the "
            "classes as you pick the rows, before any new numbering.",
        ),
        Mistake(
            "uses base 10",
            altered(gains_in_branch, "np.log(2)", "np.log(10)"),
            "Those gains use logarithms to base 10. Bits need base 2.",
        ),
        Mistake(
            "divides by the wrong logarithm",
            altered(gains_in_branch, "np.log(2)", "np.log10(2)"),
            "That divides by a logarithm to base 10. `mutual_info_score` uses natural ones.",
        ),
        Mistake(
            "leaves out the classes",
            altered(gains_in_branch, "y[rows]", "X[asked][rows]"),
            "Every gain is 0. Within the branch, `asked` has only one value. Do you set each "
            "other attribute against the classes?",
        ),
        Mistake(
            "compares with the question",
            altered(gains_in_branch, "X[name][rows], y[rows]", "X[name], rows"),
            "That is what each attribute says about being in the branch. A gain is about the "
            "classes.",
        ),
        Mistake(
            "gives the branch's entropy",
            by_counts(" - left", ""),
            "That is the branch's entropy, the same for every attribute. How much of it does "
            "each remove?",
        ),
        Mistake(
            "has natural logarithms after the split",
            by_counts("counts, base=2", "counts"),
            "The entropy before the split is in bits, but those after it use natural logarithms.",
        ),
        Mistake(
            "has natural logarithms before the split",
            by_counts("axis=0), base=2", "axis=0)"),
            "The entropies after the split are in bits, but the one before it uses natural "
            "logarithms.",
        ),
        Mistake(
            "adds the entropies up",
            by_counts("- left", "- stats.entropy(counts, base=2, axis=1).sum()"),
            "That subtracts each value's whole entropy. Weight each by its share of the branch's"
            " rows.",
        ),
        Mistake(
            "weights by counts",
            by_counts("- left", "- left * counts.sum()"),
            "That weights each value by its number of rows. The weights are shares of the branch.",
        ),
        Mistake(
            "starts from the attribute's entropy",
            by_counts("counts.sum(axis=0)", "counts.sum(axis=1)"),
            "That starts from the entropy of the attribute's values. Start from that of the "
            "classes.",
        ),
        Mistake(
            "takes entropies down the columns",
            by_counts(
                "base=2, axis=1), weights=counts.sum(axis=1)", "base=2), weights=counts.sum(axis=0)"
            ),
            "That takes one entropy for each class. Take one for each of the attribute's values,"
            " from its class counts.",
        ),
        Mistake(
            "starts from one bit",
            by_counts(START, "1"),
            "That always starts from 1 bit. Work out the entropy of the branch's classes.",
        ),
        Mistake(
            "splits the whole table",
            by_counts(
                "X.loc[X[asked] == value, name], y[X[asked] == value]",
                "X[name], y",
                START,
                "stats.entropy(y[X[asked] == value].value_counts(), base=2)",
            ),
            "That starts from the branch's entropy, but then splits the whole table. Split the "
            "branch's rows.",
        ),
    ],
    caught=[("gives no dictionary", lambda *case: list(gains_in_branch(*case).values()))],
    also_right=[
        from_counts,
        altered(gains_in_branch, SCORE, "round(trees.information_gain(X[name][rows], y[rows]), 3)"),
    ],
    afterwards="For overdrawn borrowers, `credit_history` gains most. Now try the value "
    '`"no checking"`: there `purpose` does. Gain belongs to a set of rows, so each branch chooses '
    "its own next question.",
    hints=[
        "`rows = X[asked] == value` marks the branch. Use it on the attribute and on `y`.",
        "`for name in X` goes through the columns. Look at how the lesson turns "
        "`mutual_info_score` into bits.",
    ],
)

# %% [markdown]
# ## Task 7. Build your own tree, step 1: grow (3 points)
#
# In this exercise, the next one and exercises 20 to 25, you write a tree learner of your own, a
# step at a time. Each exercise supplies the earlier steps that it needs.
#
# A table is a list of rows. Each row is a dictionary with its class under `"y"`, such as
# `{"sky": "sun", "y": "yes"}`, and all values are text. Run the next cell, and read its helpers'
# descriptions. Then write `my_grow(rows)`, without `id3` or `DecisionTree`. It gets at least one
# row, and returns a tree in the form that `walk_down` takes:
#
# - If the rows are all of one class, or no attribute tells them apart, return their commonest
#   class. In a tie, that is the first in the alphabet.
# - Otherwise return `{"ask": name, "branches": {...}}` for the attribute with the highest gain,
#   even if that is 0. In a tie, take the attribute that comes first in a row. There is a branch for
#   each value that it has in these rows, which holds the tree of the rows with that value.
#
# The helpers already follow both rules for ties.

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


play_tennis = datasets.load("play_tennis")
saturday_rows = rows_of(play_tennis.X, play_tennis.y)
saturday_rows[:2]  # see your tree in a new cell: my_grow(saturday_rows)


# %%
# Task: my_grow
def my_grow(rows):
    ### BEGIN SOLUTION
    name = best_key(gains_of(rows))
    if len(class_tally(rows)) == 1 or name is None:
        return commonest_class(rows)
    branches = {value: my_grow(part) for value, part in divide_rows(rows, name).items()}
    return {"ask": name, "branches": branches}
    ### END SOLUTION


# %%
check("my_grow")
### BEGIN HIDDEN TESTS
saturdays = datasets.load("play_tennis")
assert my_grow(saturdays.X.assign(y=saturdays.y).to_dict("records")) == {
    "ask": "outlook",
    "branches": {
        "overcast": "yes",
        "rainy": {"ask": "windy", "branches": {"no": "yes", "yes": "no"}},
        "sunny": {"ask": "humidity", "branches": {"high": "no", "normal": "yes"}},
    },
}
assert my_grow([{"cap": "flat", "y": kind} for kind in "cbcba"]) == "b"
### END HIDDEN TESTS

# %%
# Definition: my_grow
from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered
from lecture_lib.trees import DecisionTree
from lecture_lib.trees.plain import id3


def toy_rows(names, *lines):
    return [dict(zip(names.split(), line.split(), strict=True)) for line in lines]


def drawn_rows(rng, m):
    columns = {"sky": ["sun", "rain", "fog"], "air": ["dry", "wet"], "y": ["no", "yes", "maybe"]}
    columns["y"] = columns["y"][: rng.choice([2, 2, 3])]
    return [{name: str(rng.choice(values)) for name, values in columns.items()} for _ in range(m)]


def grown_by_loop(rows):
    classes, gains = sorted(row["y"] for row in rows), gains_of(rows)
    if classes[0] == classes[-1] or not gains:
        return max(classes, key=classes.count)
    tree = {"branches": {}, "ask": max(gains, key=gains.get)}
    for value in sorted({row[tree["ask"]] for row in rows}):
        tree["branches"][value] = grown_by_loop([row for row in rows if row[tree["ask"]] == value])
    return tree


def grown_with_leaf(leaf):
    return altered(my_grow, "commonest_class(rows)", leaf)


def grown_with_branch(branch):
    return altered(my_grow, "my_grow(part)", branch)


def grown_with_choice(choice):
    return altered(
        my_grow, "name = best_key(gains_of(rows))", f"g = gains_of(rows); name = {choice}"
    )


def grown_without_end(rows):
    if isinstance(tree := my_grow(rows), dict):
        raise RecursionError("as it would be, a thousand calls later")
    return tree


def has_twins(rows):
    return len({(row["sky"], row.get("air")) for row in rows}) < len(set(map(str, rows)))


task = FunctionTask(
    points=3,
    cases=[
        {"rows": toy_rows("sky y", "sun yes", "rain no")},
        {"rows": toy_rows("sky y", "sun yes", "rain yes")},
        {"rows": toy_rows("sky y", "sun yes", "sun no")},
        {"rows": toy_rows("sky y", "sun no", "sun yes", "sun yes")},
        {"rows": toy_rows("sky air y", "sun dry yes", "rain wet no")},
        {"rows": toy_rows("sky air y", "sun dry yes", "sun wet no", "rain dry yes")},
        {"rows": toy_rows("sky air y", "sun dry yes", "sun wet no", "rain dry no", "rain wet yes")},
        {"rows": toy_rows("air sky y", "dry sun yes", "wet sun no", "wet rain no")},
        {"rows": toy_rows("air sky y", "dry sun yes", "wet rain no")},
    ],
    random_case=lambda rng: {"rows": drawn_rows(rng, rng.integers(3, 7))},
    mistakes=[
        Mistake(
            "splits pure rows",
            altered(my_grow, "len(class_tally(rows)) == 1 or ", ""),
            "That goes on asking where the rows are all of one class. They should make a leaf.",
        ),
        Mistake(
            "asks when nothing is left to ask",
            altered(my_grow, " or name is None", ""),
            "Rows can be alike in every attribute, and still differ in class. Then `gains_of` "
            "is empty, and `best_key` gives None. What should the tree be?",
        ),
        Mistake(
            "takes the best of no gains",
            altered(grown_by_loop, " or not gains", ""),
            "Where no attribute tells the rows apart, `gains_of` is empty. Deal with that "
            "before you look for the highest gain.",
        ),
        Mistake(
            "needs both reasons to stop",
            altered(my_grow, " or name", " and name"),
            "Either reason is enough for a leaf: the rows are pure, or no attribute tells them "
            "apart.",
        ),
        Mistake(
            "stops at a gain of 0",
            altered(my_grow, "name is None", "name is None or gain_from(rows, name) < 1e-9"),
            "That stops where the best gain is 0. Ask all the same: the next question may gain "
            "a lot.",
        ),
        Mistake(
            "takes the first row's class",
            grown_with_leaf('rows[0]["y"]'),
            "That leaf has the class of its first row. Where the rows are mixed, take the "
            "commonest.",
        ),
        Mistake(
            "breaks a tie of classes by the rows' order",
            grown_with_leaf("best_key(class_tally(rows))"),
            "Where classes tie, that takes the one that it met first. Take the first in the "
            "alphabet.",
        ),
        Mistake(
            "takes the last class in the alphabet",
            grown_with_leaf("max(class_tally(rows))"),
            "That leaf has the last class in the alphabet. `max` of a dictionary looks at its "
            "keys, and not at the counts.",
        ),
        Mistake(
            "has None for a leaf",
            grown_with_leaf("commonest_class(rows) if len(class_tally(rows)) == 1 else None"),
            "Where no attribute tells mixed rows apart, the leaf still needs a class.",
        ),
        Mistake(
            "has a tally for a leaf",
            grown_with_leaf("class_tally(rows)"),
            "Those leaves hold counts. A leaf is just one class, as text.",
        ),
        Mistake(
            "has a list for a leaf",
            grown_with_leaf("[commonest_class(rows)]"),
            "Those leaves are collections. A leaf is just one class, as text.",
        ),
        Mistake(
            "asks only one question",
            grown_with_branch("commonest_class(part)"),
            "That asks one question and stops. Each branch should hold a whole tree, grown "
            "from its rows.",
        ),
        Mistake(
            "leaves rows in the branches",
            grown_with_branch("part"),
            "Those branches hold rows. Each should hold the tree that is grown from them.",
        ),
        Mistake(
            "passes on all the rows",
            grown_without_end,
            "Your function calls itself without end. Does each call get only its own branch's "
            "rows?",
        ),
        Mistake(
            "keeps the first branch only",
            altered(my_grow, ": branches}", ": dict(list(branches.items())[:1])}"),
            "Each node has only its first branch. Is a `return` inside the loop?",
        ),
        Mistake(
            "keeps the last branch only",
            altered(my_grow, ": branches}", ": dict(list(branches.items())[-1:])}"),
            "Each node has only its last branch. Does every turn of the loop add to the same "
            "dictionary?",
        ),
        Mistake(
            "returns only the branches",
            altered(my_grow, '{"ask": name, "branches": branches}', "branches"),
            'Those are the branches alone. A node has two keys, "ask" and "branches".',
        ),
        Mistake(
            "lists the branches",
            altered(my_grow, ": branches}", ": list(branches.values())}"),
            "The branches should be a dictionary from each value to its tree.",
        ),
        Mistake(
            "asks the first attribute",
            grown_with_choice("next(iter(g), None)"),
            "That asks the first attribute that divides the rows, whatever it gains. Take the "
            "highest gain.",
        ),
        Mistake(
            "takes the last name in the alphabet",
            grown_with_choice("max(g, default=None)"),
            "That asks the last attribute in the alphabet. `max` of a dictionary looks at its "
            "keys, and not at the gains.",
        ),
        Mistake(
            "asks the worst attribute",
            grown_with_choice("min(g, key=g.get, default=None)"),
            "That asks the attribute with the lowest gain.",
        ),
        Mistake(
            "breaks a tie of gains the other way",
            grown_with_choice("best_key(dict(reversed(g.items())))"),
            "Where gains tie, take the attribute that comes first in a row, as `best_key` does.",
        ),
        Mistake(
            "takes the first class in the alphabet",
            grown_with_leaf("min(class_tally(rows))"),
            "That leaf has the first class in the alphabet, however rare it is. The alphabet "
            "only settles a tie.",
        ),
        Mistake(
            "takes the last row's class",
            grown_with_leaf('rows[-1]["y"]'),
            "That leaf has the class of its last row. Where the rows are mixed, take the "
            "commonest.",
        ),
        Mistake(
            "takes the rarest class",
            grown_with_leaf("min(sorted(class_tally(rows)), key=class_tally(rows).get)"),
            "That leaf has the rarest class of its rows, not the commonest.",
        ),
        Mistake(
            "has a count for a leaf",
            grown_with_leaf("max(class_tally(rows).values())"),
            "Those leaves hold a number of rows. A leaf is a class, as text.",
        ),
        Mistake(
            "has a row for a leaf",
            grown_with_leaf("rows[0]"),
            "Those leaves hold a whole row. A leaf is just one class, as text.",
        ),
        Mistake(
            "has a pair for a leaf",
            grown_with_leaf("class_tally(rows).most_common(1)[0]"),
            "Those leaves hold a class and its count. A leaf is just the class.",
        ),
        Mistake(
            "stops with one attribute left",
            altered(my_grow, "name is None", "len(gains_of(rows)) <= 1"),
            "That makes a leaf while one attribute still tells the rows apart. Ask it.",
        ),
        Mistake(
            "stops at an even mix",
            altered(my_grow, "len(class_tally(rows)) == 1", "class_entropy(rows) == 1"),
            "That stops where the entropy is 1. Pure rows have an entropy of 0.",
        ),
        Mistake(
            "never asks",
            lambda rows: commonest_class(rows),
            "That is always a leaf. Are your reasons to stop true of rows that are still mixed?",
        ),
        Mistake(
            "asks the last attribute",
            grown_with_choice("next(reversed(g), None)"),
            "That asks the last attribute that divides the rows, whatever it gains. Do you keep "
            "track of the highest gain so far?",
        ),
        Mistake(
            "breaks a tie of gains by the alphabet",
            grown_with_choice("best_key(dict(sorted(g.items())))"),
            "Where gains tie, that goes by the alphabet. Take the attribute that comes first in "
            "a row.",
        ),
        Mistake(
            "breaks a tie of gains by the last name",
            grown_with_choice("best_key(dict(sorted(g.items())[::-1]))"),
            "Where gains tie, that takes the last name in the alphabet. Take the attribute that "
            "comes first in a row.",
        ),
        Mistake(
            "asks for the class",
            altered(
                my_grow,
                "best_key(gains_of(rows))",
                "best_key({name: gain_from(rows, name) for name in rows[0]})",
            ),
            'That treats "y" as an attribute. It is the class, which a new row does not have.',
        ),
        Mistake(
            "notes the gain for the attribute",
            altered(my_grow, '"ask": name', '"ask": gain_from(rows, name)'),
            'That has a gain under "ask". It should hold the attribute\'s name.',
        ),
        Mistake(
            "files the branches under the attribute",
            altered(my_grow, "{value: my_grow", "{name: my_grow"),
            "Those branches are filed under the attribute's name. Each goes under its own value.",
        ),
        Mistake(
            "puts the branches beside the question",
            altered(my_grow, '"branches": branches', "**branches"),
            'Those branches stand beside "ask". They belong in a dictionary of their own, under '
            '"branches".',
        ),
        Mistake(
            "gives every branch the last rows",
            grown_with_branch("my_grow([*divide_rows(rows, name).values()][-1])"),
            "Every branch has the tree of the last value's rows. Each needs that of its own.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles rows that look alike",
            has_twins,
            "some rows have the same attributes but different classes",
            "No question can part them, so they end in one leaf, with their commonest class.",
        ),
        Pitfall(
            "mishandles pure rows",
            lambda rows: len(class_tally(rows)) == 1,
            "all the rows have one class",
            "Then the whole tree is a leaf: just that class.",
        ),
        Pitfall(
            "mishandles a second question",
            lambda rows: str(my_grow(rows)).count("ask") > 1,
            "the tree needs more than one question",
            "Each branch is grown afresh from its own rows, with gains of its own.",
        ),
    ],
    refuses=[id3, DecisionTree],
    also_right=[grown_by_loop],
    afterwards="On `saturday_rows` your function grows the lesson's tree, and `walk_down` can "
    "predict with it.",
    hints=[
        "`best_key(gains_of(rows))` is the attribute to ask, or None. Deal with the two kinds "
        "of leaf first.",
        "`divide_rows(rows, name)` gives each value's rows. Call `my_grow` itself on each of "
        "those lists, and trust it to return their tree.",
    ],
)
