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
# # Exercise 25. Attribute costs
#
# *25 minutes, and 15 more for the side puzzles · goes with
# [lesson 25](../notebooks/25_attribute_costs.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("25_attribute_costs")

# %% [markdown]
# ## Task 1. The mean bill, by hand (1 point)
#
# A tree first asks whether a blood value is high. The blood test costs 8. For 60% of the patients
# it is low, and they are done. The rest are asked whether it is *very* high. For a quarter of those
# it is, and they are done too. The others get a scan, which costs 50.
#
# What is the expected cost of classifying one patient?

# %%
# Task: blood_and_scan_cost
### BEGIN SOLUTION
# Everyone pays for the blood test, once. Three quarters of 40% have the scan.
blood_and_scan_cost = 8 + 0.4 * 0.75 * 50
### END SOLUTION

# %%
check("blood_and_scan_cost")

# %%
# Definition: blood_and_scan_cost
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

FRACTIONS = {"a tenth": 0.1, "a fifth": 0.2, "a quarter": 0.25, "three quarters": 0.75}


def blood_and_scan(blood, low, fraction, scan):
    high, done = 1 - low / 100, FRACTIONS[fraction]
    scanned = high * (1 - done)
    right = blood + scanned * scan
    return ValueTask(
        points=1,
        question=f"A tree first asks whether a blood value is high. The blood test costs {blood}. "
        f"For {low}% of the patients it is low, and they are done. The rest are asked whether it "
        f"is *very* high. For {fraction} of those it is, and they are done too. The others get a "
        f"scan, which costs {scan}.\n\nWhat is the expected cost of classifying one patient?",
        answer=right,
        worked=f"Everyone pays {blood} for the blood test, and the second question about it is "
        f"free. A share of {high:g} × {1 - done:g} = {scanned:g} has the scan. So the expected "
        f"cost is {blood} + {scanned:g} × {scan} = {right:g}.",
        mistakes=[
            Mistake(
                "pays twice",
                right + high * blood,
                "That pays for the blood test twice. Is more blood drawn?",
            ),
            Mistake(
                "charges every test",
                blood + scan,
                "That is the dearest path. Not everyone has the scan.",
            ),
            Mistake(
                "takes a share of the wrong whole",
                blood + (1 - done) * scan,
                f"That scans {1 - done:.0%} of all patients. It should be {1 - done:.0%} of those "
                "who are asked the second question.",
            ),
            Mistake(
                "scans the wrong group",
                blood + high * done * scan,
                "The very high ones are done. Who has the scan?",
            ),
            Mistake(
                "scans all the high ones",
                blood + high * scan,
                "That scans everyone whose value is high. The very high ones are done.",
            ),
            Mistake(
                "goes on with the low ones",
                blood + (1 - high) * (1 - done) * scan,
                f"The {low}% whose value is low are done. It is the rest who go on.",
            ),
            Mistake(
                "forgets the blood test",
                scanned * scan,
                "That is what the scans cost. Everyone has the blood test too.",
            ),
            Mistake(
                "charges only the last test",
                right - scanned * blood,
                "Those who have the scan have had the blood test too, and pay for both.",
            ),
            Mistake(
                "weighs the leaves alike",
                blood + scan / 3,
                "That counts the three leaves alike. Weigh each by its share of the patients.",
            ),
        ],
        hints=["Picture 100 patients. How many have the blood test, and how many the scan?"],
    )


def draw_clinic(rng):
    return {
        "blood": int(rng.integers(3, 13)),
        "low": int(rng.choice([20, 30, 40, 60, 70, 80])),
        "fraction": str(rng.choice(list(FRACTIONS))),
        "scan": int(rng.choice([40, 60, 80, 100, 120, 200])),
    }


task = with_variants(
    blood_and_scan, {"blood": 8, "low": 60, "fraction": "a quarter", "scan": 50}, draw_clinic
)

# %% [markdown]
# ## Task 2. A bill with a discount (2 points, optional)
#
# Tests often share a step, such as drawing blood, which is needed only once. Write
# `discounted_bill(path, prices, blood_tests, draw)`.
#
# - `path` is a list of the attributes that one patient is asked about. It may repeat some, or be
#   empty.
# - `prices` is a dictionary from each attribute to its price when it is ordered alone.
# - `blood_tests` lists the attributes that need blood. Each of their prices includes `draw`, the
#   price of drawing it.
#
# Return the patient's bill, in which each test is paid once, and blood is drawn at most once.


# %%
# Task: discounted_bill
def discounted_bill(path, prices, blood_tests, draw):
    ### BEGIN SOLUTION
    ordered = set(path)
    spared_draws = max(0, len(ordered & set(blood_tests)) - 1)
    return sum(prices[test] for test in ordered) - spared_draws * draw
    ### END SOLUTION


# %%
check("discounted_bill")
### BEGIN HIDDEN TESTS
fees = {"p": 11, "q": 12, "r": 13, "s": 100}
assert np.isclose(discounted_bill(["p", "q", "s", "r", "q"], fees, ["p", "q", "r"], 10), 116)
assert np.isclose(discounted_bill(["s", "s"], fees, ["p", "q", "r"], 10), 100)
### END HIDDEN TESTS

# %%
# Definition: discounted_bill
clinic = {
    "prices": {"age": 1, "sugar": 5, "fat": 7, "iron": 9},
    "blood_tests": ["sugar", "fat", "iron"],
    "draw": 2,
}
other_clinic = {
    "prices": {"age": 1, "sex": 1, "sugar": 5.5, "fat": 5.5},
    "blood_tests": ["sugar", "fat"],
    "draw": 2.25,
}


def in_steps(path, prices, blood_tests, draw):
    tests = list(dict.fromkeys(path))
    n = len([test for test in tests if test in blood_tests])
    full = sum(prices[test] for test in tests)
    return full - draw * max(0, n - 1)


def sparing(draws):
    return altered(in_steps, "max(0, n - 1)", f"({draws})")


def without_draws(tests, prices, blood_tests, draw):
    return sum(prices[test] - draw * (test in blood_tests) for test in tests)


def blood_tests_in(path, blood_tests):
    return len(set(path) & set(blood_tests))


task = FunctionTask(
    points=2,
    optional=True,
    cases=[
        *({"path": path, **clinic} for path in (["fat"], ["age"], ["fat", "sugar"], [])),
        {"path": ["fat", "age", "fat"], **clinic},
        {"path": ["age", "age"], **clinic},
        {"path": ["iron", "fat", "sugar"], **clinic},
        {"path": ["age", "sex"], **other_clinic},
        {"path": ["sugar", "sex", "fat"], **other_clinic},
    ],
    random_case=lambda rng: {
        "path": rng.choice(list(clinic["prices"]), rng.integers(1, 6)).tolist(),
        **clinic,
        "draw": rng.integers(1, 5),
    },
    mistakes=[
        Mistake("gives no discount", sparing("0"), "That draws blood anew for each blood test."),
        Mistake(
            "adds up the path",
            lambda path, prices, blood, draw: sum(prices[test] for test in path),
            "That pays in full for every question. Each test is paid once, and so is the draw.",
        ),
        Mistake(
            "pays for repeats",
            altered(in_steps, "list(dict.fromkeys(path))", "path"),
            "A test that is asked about twice is paid once.",
        ),
        Mistake(
            "pays for repeats in full",
            altered(in_steps, "for test in tests)", "for test in path)"),
            "The discount is right, but a test that is asked about twice is paid once.",
        ),
        Mistake(
            "skips only a repeat that follows at once",
            altered(
                in_steps,
                "list(dict.fromkeys(path))",
                "[test for test, last in zip(path, [None, *path]) if test != last]",
            ),
            "That pays again for a test that comes back later on the path. It is still paid once.",
        ),
        Mistake(
            "drops repeated tests",
            altered(
                in_steps, "list(dict.fromkeys(path))", "[t for t in path if path.count(t) < 2]"
            ),
            "That does not pay for a repeated test at all. It is paid once.",
        ),
        Mistake(
            "discounts repeats",
            altered(in_steps, "tests if test", "path if test"),
            "That takes off a draw for a repeated blood test, which was never paid for again.",
        ),
        Mistake(
            "never pays for the draw",
            sparing("n"),
            "That takes the draw off every blood test. One of them has to pay for it.",
        ),
        Mistake(
            "always pays for the draw",
            sparing("n - 1"),
            "This patient has no blood test, so no blood is drawn.",
        ),
        Mistake(
            "gives the discount once",
            sparing("n > 1"),
            "That takes off one draw at most. Every blood test after the first is spared one.",
        ),
        Mistake(
            "takes off one draw for any blood",
            sparing("n > 0"),
            "That takes off one draw whenever blood is needed. The first blood test pays in full, "
            "and each of the others is spared a draw.",
        ),
        Mistake(
            "spares every draw of several",
            sparing("n * (n > 1)"),
            "With several blood tests, that pays for no draw at all. One of them has to.",
        ),
        Mistake(
            "adds a draw on top",
            sparing("-(n > 0)"),
            "That adds a draw to the prices, but each blood test's price includes one already.",
        ),
        Mistake(
            "adds every draw on top",
            sparing("-n"),
            "That adds a draw for each blood test, but their prices include it already.",
        ),
        Mistake(
            "adds the discount",
            sparing("-max(0, n - 1)"),
            "That adds the spared draws to the bill. Take them off.",
        ),
        Mistake(
            "discounts every test",
            sparing("max(0, len(tests) - 1)"),
            "That takes a draw off tests that need no blood.",
        ),
        Mistake(
            "discounts tests that were not ordered",
            sparing("len(blood_tests) - 1"),
            "That counts all of the clinic's blood tests. Count those on this patient's path.",
        ),
        Mistake(
            "pays for one blood test",
            altered(
                in_steps,
                "draw * max(0, n - 1)",
                "sum([prices[test] for test in tests if test in blood_tests][1:])",
            ),
            "That makes the later blood tests free. They are spared only the draw.",
        ),
        Mistake(
            "pays only for blood tests",
            altered(in_steps, "for test in tests)", "for test in tests if test in blood_tests)"),
            "The tests that need no blood are missing from that bill.",
        ),
        Mistake(
            "pays each price once",
            altered(
                in_steps, "sum(prices[test] for test in tests)", "sum({*map(prices.get, tests)})"
            ),
            "That pays once for two tests that happen to have the same price.",
        ),
        Mistake(
            "pays for every test",
            altered(in_steps, "for test in tests)", "for test in prices)"),
            "That pays for the whole price list. A patient pays only for the tests on their path.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles an empty path",
            lambda path, *_: not path,
            "the path is empty",
            "No test is ordered, and no blood is drawn.",
        ),
        Pitfall(
            "mishandles no blood tests",
            lambda path, prices, blood, draw: blood_tests_in(path, blood) == 0,
            "no test on the path needs blood",
            "Then there is no draw to pay for, and none to take off.",
        ),
        Pitfall(
            "mishandles three blood tests",
            lambda path, prices, blood, draw: blood_tests_in(path, blood) > 2,
            "three different tests need blood",
            "All but one of them are spared the draw.",
        ),
        Pitfall(
            "mishandles the discount",
            lambda path, prices, blood, draw: blood_tests_in(path, blood) > 1,
            "several different tests need blood",
            "One of them pays its full price, and the others their price without the draw.",
        ),
        Pitfall(
            "mishandles repeats",
            lambda path, *_: len(set(path)) < len(path),
            "the path repeats a test",
            "Asking again should change nothing on the bill.",
        ),
    ],
    also_right=[
        lambda path, prices, blood, draw: (
            without_draws(set(path), prices, blood, draw) + draw * any(t in blood for t in path)
        )
    ],
    hints=[
        "`set(path)` holds each test once.",
        "Add up the full prices, then take off `draw` for each blood test after the first.",
    ],
)

# %% [markdown]
# ## Task 3. Where the dial tips (3 points, optional)
#
# A dear attribute has more gain than a cheap one, so it wins at $w = 0$ under Núñez's score,
# $(2^\text{Gain} - 1)/(\text{Cost} + 1)^w$. Write
# `tipping_weight(dear_gain, dear_cost, cheap_gain, cheap_cost)`, which returns the $w$ at which the
# two scores are equal. Both gains are above 0, and the cheap one's cost may be 0. Return that $w$
# even if it is above 1, which means that the dear attribute wins over the whole dial.


# %%
# Task: tipping_weight
def tipping_weight(dear_gain, dear_cost, cheap_gain, cheap_cost):
    ### BEGIN SOLUTION
    # The scores are equal when the ratio of the tops is the ratio of the (Cost + 1)s to the w.
    tops = (2**dear_gain - 1) / (2**cheap_gain - 1)
    return np.log(tops) / np.log((dear_cost + 1) / (cheap_cost + 1))
    ### END SOLUTION


# %%
check("tipping_weight")
### BEGIN HIDDEN TESTS
# The tops are 3 and 1, and (Cost + 1) is 81 and 1, or 6 and 2.
assert np.isclose(tipping_weight(2, 80, 1, 0), 0.25)
assert np.isclose(tipping_weight(2, 5, 1, 1), 1)
### END HIDDEN TESTS


# %%
# Definition: tipping_weight
def from_ratios(g, c, h, d):
    tops = (2**g - 1) / (2**h - 1)
    bottoms = (c + 1) / (d + 1)
    return np.log(tops) / np.log(bottoms)


def with_tops(tops):
    return altered(from_ratios, "(2**g - 1) / (2**h - 1)", tops)


def with_bottoms(bottoms):
    return altered(from_ratios, "(c + 1) / (d + 1)", bottoms)


def solved_as(w):
    return altered(from_ratios, "np.log(tops) / np.log(bottoms)", w)


task = FunctionTask(
    points=3,
    optional=True,
    cases=[
        {"dear_gain": 0.25, "dear_cost": 10, "cheap_gain": 0.15, "cheap_cost": 2},
        {"dear_gain": 0.9, "dear_cost": 3, "cheap_gain": 0.1, "cheap_cost": 1},
        {"dear_gain": 0.5, "dear_cost": 100, "cheap_gain": 0.2, "cheap_cost": 0},
    ],
    random_case=lambda rng: {
        "dear_gain": rng.integers(30, 99) / 100,
        "dear_cost": rng.integers(10, 100),
        "cheap_gain": rng.integers(5, 30) / 100,
        "cheap_cost": rng.integers(1, 9),
    },
    mistakes=[
        Mistake(
            "uses the gains as they are",
            with_tops("g / h"),
            "That compares the gains themselves. The top of the score is 2^Gain − 1.",
        ),
        Mistake(
            "forgets the - 1",
            with_tops("2**g / 2**h"),
            "That has 2^Gain on top of the score. Its − 1 comes after the power, and stays.",
        ),
        Mistake(
            "adds 1 to the top",
            with_tops("(2**g + 1) / (2**h + 1)"),
            "That adds 1 to the top of the score. It is 2^Gain − 1, which is 0 at a gain of 0.",
        ),
        Mistake(
            "squares the gains",
            with_tops("g**2 / h**2"),
            "That has Gain² on top, as Tan and Schlimmer's score does. Núñez's has 2^Gain − 1.",
        ),
        Mistake(
            "turns the power round",
            with_tops("(g**2 - 1) / (h**2 - 1)"),
            "That raises the gain to the power 2. It should be 2 to the power of the gain.",
        ),
        Mistake(
            "multiplies for the power",
            with_tops("(2 * g - 1) / (2 * h - 1)"),
            "That multiplies the gain by 2. A power is written `**`.",
        ),
        Mistake(
            "takes powers of e",
            with_tops("np.expm1(g) / np.expm1(h)"),
            "That has a power of e on top. Gain is in bits, and the score has a power of 2.",
        ),
        Mistake(
            "subtracts the tops",
            with_tops("2**g - 2**h"),
            "That takes the logarithm of the tops' difference. A difference of logarithms is the "
            "logarithm of a ratio.",
        ),
        Mistake(
            "forgets the + 1",
            with_bottoms("np.divide(c, d)"),
            "The bottom of the score is (Cost + 1)^w. The + 1 is what allows a free test.",
        ),
        Mistake(
            "forgets both ones",
            altered(from_ratios, " - 1", "", "(c + 1) / (d + 1)", "np.divide(c, d)"),
            "That leaves out the − 1 on top of the score and the + 1 below. Neither cancels.",
        ),
        Mistake(
            "adds 1 to the ratio",
            with_bottoms("np.divide(c, d) + 1"),
            "That adds 1 to the ratio of the costs. Each cost gets its own + 1, before you divide.",
        ),
        Mistake(
            "loses the brackets",
            with_bottoms("c + np.divide(1, d) + 1"),
            "That divides only the 1 by the cheap cost. Each Cost + 1 needs its brackets.",
        ),
        Mistake(
            "subtracts the costs",
            with_bottoms("c - d"),
            "That takes the logarithm of the costs' difference. A difference of logarithms is the "
            "logarithm of a ratio.",
        ),
        Mistake(
            "ignores the cheap cost",
            with_bottoms("c + 1"),
            "That treats the cheap attribute as free. Its score has a bottom too.",
        ),
        Mistake(
            "multiplies the bottoms",
            with_bottoms("(c + 1) * (d + 1)"),
            "That multiplies the two bottoms. Gathered on one side, they make a ratio.",
        ),
        Mistake(
            "turns one ratio over",
            with_bottoms("(d + 1) / (c + 1)"),
            "The sign is wrong. Put the dear attribute on top in both ratios.",
        ),
        Mistake(
            "divides the wrong way",
            solved_as("np.log(bottoms) / np.log(tops)"),
            "That is 1/w. Which of the two ratios is raised to the power w?",
        ),
        Mistake(
            "takes no logarithms",
            solved_as("tops / bottoms"),
            "That divides the two ratios as they are. It takes logarithms to bring w down.",
        ),
        Mistake(
            "takes one logarithm of all",
            solved_as("np.log(tops / bottoms)"),
            "That is the difference of the two logarithms. One is w times the other, so divide.",
        ),
        Mistake(
            "takes a logarithm of one side",
            solved_as("np.log(tops) / bottoms"),
            "That takes the logarithm of the tops' ratio only. Take it of both sides.",
        ),
        Mistake(
            "mixes the bases",
            solved_as("np.log2(tops) / np.log(bottoms)"),
            "That has `log2` above and `log` below. Any base will do, if both have the same.",
        ),
        Mistake(
            "mixes the bases the other way",
            solved_as("np.log(tops) / np.log2(bottoms)"),
            "That has `log` above and `log2` below. Any base will do, if both have the same.",
        ),
        Mistake(
            "stops at 1",
            lambda g, c, h, d: min(1, tipping_weight(g, c, h, d)),
            "Return the w of the tie even when it is above 1.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a free test",
            lambda g, c, h, d: d == 0,
            "the cheap attribute is free",
            "That needs no special case, because Cost + 1 is then 1.",
        ),
        Pitfall(
            "stays on the dial",
            lambda g, c, h, d: tipping_weight(g, c, h, d) > 1,
            "the scores tie at a w above 1",
            "Return that w all the same.",
        ),
    ],
    also_right=[
        lambda g, c, h, d: (np.log(2**g - 1) - np.log(2**h - 1)) / (np.log1p(c) - np.log1p(d))
    ],
    hints=[
        "Set the two scores equal, and gather the powers of w on one side.",
        "You get a = b^w, where a and b are ratios. Take the logarithm of both sides.",
    ],
)

# %% [markdown]
# ## Task 4. Choose a tree (1 point)
#
# A clinic reckons that a wrong diagnosis, of either kind, costs 1,000. These figures come from a
# very large validation set. Which tree costs least in all? Answer with a letter, such as `"a"`.
#
# | | $w$ | Expected cost of tests | Accuracy |
# | --- | --- | --- | --- |
# | **(a)** | 0 | 180 | 0.90 |
# | **(b)** | 0.3 | 60 | 0.87 |
# | **(c)** | 0.6 | 25 | 0.81 |
# | **(d)** | 1 | 3 | 0.74 |

# %%
# Task: clinic_cheapest_tree
### BEGIN SOLUTION
clinic_cheapest_tree = "b"
### END SOLUTION

# %%
check("clinic_cheapest_tree")

# %%
# Definition: clinic_cheapest_tree
task = ChoiceTask(
    points=1,
    options={
        "a": "It is the most accurate. But what are its last few points worth, and at what price?",
        "b": "Its tests cost 60 and its errors 0.13 × 1,000, which makes 190 a patient. The others "
        "come to 280, 215 and 263.",
        "c": "Its tests are cheap, but add what its errors cost, and compare with its neighbours.",
        "d": "It spends least on tests, but the wrong diagnoses have to be paid for too.",
    },
    hints=["For each tree, add the error rate times 1,000 to the cost of the tests."],
)

# %% [markdown]
# ## Task 5. Read it: one patient's bill (1 point)
#
# Run the next cell, which defines `draw_heart_tree`.
#
# `draw_heart_tree(0)` grows a tree on 200 of the heart patients, and draws it. Here are the
# prices of the tests that it may order, and what each would show for a new patient.
#
# | Test | Price | Result |
# | --- | --- | --- |
# | `age` | 1.00 | 45 |
# | `resting_bp` | 1.00 | 138 |
# | `cholesterol` | 7.27 | 236 |
# | `st_depression` | 87.30 | 0.2 |
# | `max_heart_rate` | 102.90 | 152 |
#
# Follow this patient down the tree. What is their bill, in dollars and cents?

# %%
from lecture_lib import datasets, plots
from lecture_lib.plots.trees import draw_tree
from lecture_lib.trees import DecisionTree


def heart_tree(seed):
    heart = datasets.load("heart_cleveland")
    tests = ["age", "resting_bp", "cholesterol", "st_depression", "max_heart_rate"]
    sample = heart.X[tests].sample(200, random_state=seed)
    return DecisionTree(max_depth=3, min_rows=15).fit(sample, heart.y[sample.index])


def draw_heart_tree(seed):
    picture, ax = plots.figure(
        "A tree that asks a heart patient up to three questions.", size=(8, 4)
    )
    draw_tree(ax, heart_tree(seed))
    return picture


draw_heart_tree(0)

# %%
# Task: drawn_tree_bill
### BEGIN SOLUTION
# The way leads through max_heart_rate, age, and max_heart_rate again, which is paid once.
drawn_tree_bill = 102.90 + 1.00
### END SOLUTION

# %%
check("drawn_tree_bill")

# %%
# Definition: drawn_tree_bill
from functools import cache

PRICES = datasets.heart_test_costs()
PATIENTS = datasets.load("heart_cleveland").X
cached_tree = cache(heart_tree)


def questions_for(seed, row):
    """Each test on the patient's way, with its cut and their result."""
    tree, asked = cached_tree(seed).tree_, []
    node = tree.nodes[0]
    while node.question:
        test, [cut] = tree.attributes[node.question.attribute].name, node.question.cuts
        asked.append((test, cut, PATIENTS.loc[row, test]))
        node = tree.nodes[node.children[int(PATIENTS.loc[row, test] > cut)]]
    return asked


def one_bill(seed, row):
    model, asked = cached_tree(seed), questions_for(seed, row)
    tests, path = list(model.feature_names_in_), [test for test, _, _ in asked]
    drawn = [test for test, used in zip(tests, model.feature_importances_, strict=True) if used]
    paid = list(dict.fromkeys(path))

    def bill(ordered):
        return sum(PRICES[test] for test in ordered)

    slips = [
        Mistake("pays twice", bill(path), "That pays twice for a test that is asked about twice."),
        Mistake(
            "pays for the whole tree",
            bill(drawn),
            "That pays for every test in the tree. A patient pays only for those on their path.",
        ),
        Mistake(
            "pays for every test",
            bill(tests),
            "That pays for the whole price list. A patient pays only for the tests on their path.",
        ),
        Mistake(
            "pays for one test",
            bill(path[:1]),
            "That is the first test alone. Follow the patient all the way to a leaf.",
        ),
        Mistake(
            "drops the repeated test",
            bill(test for test in path if path.count(test) == 1),
            "That does not pay for the repeated test at all. It is paid once.",
        ),
    ]
    for other in PATIENTS.index[::5]:
        slips += [
            Mistake(
                "takes another path",
                bill({test for test, _, _ in questions_for(seed, other)}),
                "That is the bill of another path. At each question, compare this patient's "
                "result with the numbers on the branches.",
            )
        ]
    # Several slips may come to one sum, and another path may cost just what this one does.
    by_sum = {round(slip.answer, 2): slip for slip in reversed(slips)}
    by_sum.pop(round(bill(paid), 2), None)
    lines = [f"| `{test}` | {PRICES[test]:.2f} | {PATIENTS.loc[row, test]:g} |" for test in tests]
    steps = [
        f"`{test}` ({result:g} {'>' if result > cut else '≤'} {cut:g})"
        for test, cut, result in asked
    ]
    return ValueTask(
        points=1,
        question=f"`draw_heart_tree({seed})` grows a tree on 200 of the heart patients, and draws "
        "it. Here are the prices of the tests that it may order, and what each would show for a "
        "new patient.\n\n| Test | Price | Result |\n| --- | --- | --- |\n"
        + "\n".join(lines)
        + "\n\nFollow this patient down the tree. What is their bill, in dollars and cents?",
        answer=model.expected_cost(PATIENTS.loc[[row]], {t: PRICES[t] for t in tests})[0],
        worked=f"The patient is asked about {', then '.join(steps)}. Each test is paid once, so "
        f"the bill is {' + '.join(f'{PRICES[test]:.2f}' for test in paid)} = {bill(paid):.2f}.",
        mistakes=[slip for slip in slips if by_sum.get(round(slip.answer, 2)) is slip],
        also_right=[bill(paid)],
        hints=[
            "Start at the top. At each box, take the branch that fits the patient's result, and "
            "note the test.",
            "Add up the prices of the different tests that you noted.",
        ],
    )


# Seeds and rows: patients whom the tree has not met, and who are not right on a cut. Drawn at
# random, most would have one of three bills.
WAYS = [(45, 2), (80, 1), (49, 10), (5, 14), (68, 10), (12, 18), (59, 26), (1, 3), (23, 50)]


def draw_patient(rng):
    seed, row = WAYS[rng.integers(len(WAYS))]
    return {"seed": seed, "row": row}


task = with_variants(one_bill, {"seed": 0, "row": 197}, draw_patient)

# %% [markdown]
# ## Task 6. What does scikit-learn's tree spend? (3 points)
#
# scikit-learn's trees know nothing of prices, so a clinic has grown two. One may order any test,
# and the other only those under 10 dollars. The next cell prints their accuracies. The clinic wants
# their bills too.
#
# Write `mean_bill(tree, X, prices)`. `tree` is a fitted `DecisionTreeClassifier`, `X` is a
# DataFrame of patients with the columns that it was fitted on, and `prices` is a dictionary from a
# test's name to its price. Return the mean bill of the patients in `X`, each of whom pays once for
# every test on their path. You will need two things that the tree has:
#
# - `tree.decision_path(X).toarray()` has a row for each patient and a column for each node. It
#   holds 1 where the patient passes through the node, and 0 elsewhere.
# - `tree.tree_.feature` has, for each node, the position in `X.columns` of the test that it asks
#   about. A leaf asks nothing, and has a negative number there.

# %%
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets

heart, heart_prices = datasets.load("heart_cleveland"), datasets.heart_test_costs()
heart_results = heart.X.dropna().copy()
for nominal in heart_results.select_dtypes(exclude="number"):  # scikit-learn's trees need numbers
    heart_results[nominal] = heart_results[nominal].astype("category").cat.codes
old_patients, new_patients, old_diagnoses, new_diagnoses = train_test_split(
    heart_results, heart.y[heart_results.index], test_size=1 / 3, random_state=4
)
cheap_tests = [test for test in heart_results if heart_prices[test] < 10]

heart_limits = {"max_depth": 4, "min_samples_leaf": 10, "random_state": 0}
dear_tree = DecisionTreeClassifier(**heart_limits).fit(old_patients, old_diagnoses)
cheap_tree = DecisionTreeClassifier(**heart_limits).fit(old_patients[cheap_tests], old_diagnoses)
print(f"any test     {dear_tree.score(new_patients, new_diagnoses):.2f}")
print(f"cheap tests  {cheap_tree.score(new_patients[cheap_tests], new_diagnoses):.2f}")
# Try your function in a new cell: mean_bill(dear_tree, new_patients, heart_prices)


# %%
# Task: mean_bill
def mean_bill(tree, X, prices):
    ### BEGIN SOLUTION
    bills = []
    for passes in tree.decision_path(X).toarray():
        asked = tree.tree_.feature[passes == 1]
        tests = set(X.columns[asked[asked >= 0]])
        bills.append(sum(prices[test] for test in tests))
    return np.mean(bills)
    ### END SOLUTION


# %%
check("mean_bill")
### BEGIN HIDDEN TESTS
# The last eight rows are asked about "a" twice, and the last four of them about "b" too.
import pandas as pd

grid = pd.DataFrame({"b": [0, 1] * 6, "a": [0] * 4 + [1] * 4 + [2] * 4, "c": 0})
fitted = DecisionTreeClassifier(random_state=0).fit(grid, list("ppppqqqqrsrs"))
assert np.isclose(mean_bill(fitted, grid.tail(8), {"a": 3, "b": 100, "c": 7}), 53, atol=0.01)
### END HIDDEN TESTS

# %%
# Probe: mean_bill
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets


def probe(answer, seed, dearest):
    heart, prices = datasets.load("heart_cleveland"), datasets.heart_test_costs()
    X = heart.X.dropna()
    X = X.assign(
        **{t: X[t].astype("category").cat.codes for t in X.select_dtypes(exclude="number")}
    )
    X = X[[test for test in X if prices[test] < dearest]]
    old, new, y, _ = train_test_split(X, heart.y[X.index], test_size=1 / 3, random_state=seed)
    tree = DecisionTreeClassifier(max_depth=4, min_samples_leaf=10, random_state=0).fit(old, y)
    # The cheap tests happen to come first in both the table and its price list.
    return answer(tree, new, prices if dearest > 10 else dict(sorted(prices.items())))


# %%
# Definition: mean_bill
def by_walking(tree, X, prices):
    nodes, total = tree.tree_, 0
    for patient in X.to_numpy():
        node, seen = 0, set()
        while nodes.children_left[node] != -1:
            seen.add(column := nodes.feature[node])
            goes_left = patient[column] <= nodes.threshold[node]
            node = (nodes.children_left if goes_left else nodes.children_right)[node]
        total += sum(prices[X.columns[column]] for column in seen)
    return total / len(X)


def one_test_at_a_time(tree, X, prices):
    passes, asks = tree.decision_path(X).toarray(), tree.tree_.feature
    return sum(prices[test] * passes[:, asks == j].any(axis=1).mean() for j, test in enumerate(X))


task = TableTask(
    points=3,
    cases={
        "the tree that may order any test": {"seed": 4, "dearest": 1000},
        "the tree of cheap tests": {"seed": 4, "dearest": 10},
    },
    tolerance=0.01,
    mistakes=[
        Mistake(
            "pays for repeats",
            altered(mean_bill, "set(", "list("),
            "That pays at every question. A test that comes twice on a path is paid once.",
        ),
        Mistake(
            "charges for the leaf",
            altered(mean_bill, "[asked >= 0]", ""),
            "That charges for the leaves too. A leaf's negative number counts from the end of the "
            "columns, and so picks a test that nobody ordered there.",
        ),
        Mistake(
            "charges for the leaf and for repeats",
            altered(mean_bill, "[asked >= 0]", "", "set(", "list("),
            "That charges at every node. A leaf orders no test, and a repeated test is paid once.",
        ),
        Mistake(
            "skips the first column",
            altered(mean_bill, "asked >= 0", "asked > 0"),
            "That never pays for the first column. Position 0 is a test, and not a leaf.",
        ),
        Mistake(
            "pays for the whole tree",
            altered(mean_bill, "[passes == 1]", ""),
            "That pays for every test in the tree. A patient pays only for those on their path.",
        ),
        Mistake(
            "takes the marks for positions",
            altered(mean_bill, "passes == 1", "passes"),
            "That takes the path's zeros and ones for the numbers of nodes. They mark which nodes "
            "the patient passes.",
        ),
        Mistake(
            "pays each price once",
            altered(mean_bill, "(prices[test] for test in tests)", "({prices[t] for t in tests})"),
            "That pays once for two tests that have the same price. Drop repeated tests, not "
            "repeated prices.",
        ),
        Mistake(
            "takes prices by position",
            altered(by_walking, "prices[X.columns[column]]", "list(prices.values())[column]"),
            "That takes the prices by their position in the dictionary, whose order need not be "
            "that of the columns. Look them up by name.",
        ),
        Mistake(
            "remembers other patients' tests",
            altered(
                by_walking,
                *("total = tree.tree_, 0", "total, seen = tree.tree_, 0, set()"),
                *("node, seen = 0, set()", "node = 0"),
            ),
            "That carries tests over from one patient to the next. Start each one's list afresh.",
        ),
        Mistake(
            "weighs the leaves alike",
            altered(
                mean_bill,
                "tree.decision_path(X).toarray()",
                "np.unique(tree.decision_path(X).toarray(), axis=0)",
            ),
            "That counts each path once. A path that more patients take counts for more.",
        ),
        Mistake(
            "bills one patient",
            altered(mean_bill, "np.mean(bills)", "bills[0]"),
            "That is the first patient's bill. Does your loop return too early?",
        ),
        Mistake(
            "adds the bills up",
            altered(mean_bill, "np.mean", "np.sum"),
            "That is what all the patients pay together. Return the mean.",
        ),
        Mistake(
            "does not average",
            altered(mean_bill, "np.mean(bills)", "bills"),
            "Those are the single patients' bills. Return their mean.",
        ),
    ],
    also_right=[by_walking, one_test_at_a_time],
    afterwards="The dear tree spends about 127 dollars a patient, and the cheap one about 6. One "
    "split is a rough measure. Over many, the dear tree spends about 200 dollars more, and is "
    "right on about 4 more patients in 100. Whether that pays depends on what a mistake costs.",
    hints=[
        "For one patient's row `passes` of the path table, `tree.tree_.feature[passes == 1]` has a "
        "number for each node on the way.",
        "Drop the negative number, turn the others into names with `X.columns`, and make a set of "
        "them before you add up their prices.",
    ],
)
