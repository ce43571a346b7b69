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
# *50 minutes, and 15 more for the side puzzles · goes with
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


def with_a_flag(path, prices, blood_tests, draw):
    bill, drawn = 0, False
    for test in dict.fromkeys(path):
        bill += prices[test] - draw * (drawn and test in blood_tests)
        drawn = drawn or test in blood_tests
    return bill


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
        Mistake(
            "draws blood at any test",
            altered(with_a_flag, "drawn or test in blood_tests", "True"),
            "That takes the blood to be drawn after any test. Only a blood test draws it.",
        ),
        Mistake(
            "forgets the draw after another test",
            altered(with_a_flag, "drawn or ", ""),
            "That draws blood again after a test that needs none. Once drawn, it stays drawn.",
        ),
        Mistake(
            "discounts every test after the draw",
            altered(with_a_flag, "(drawn and test in blood_tests)", "drawn"),
            "Once blood is drawn, that takes a draw off tests that need none.",
        ),
        Mistake(
            "stops at a repeat",
            lambda path, *clinic: in_steps(
                [t for i, t in enumerate(path) if len(set(path[: i + 1])) > i], *clinic
            ),
            "That stops at the first repeated test. Skip it, and go on.",
        ),
        Mistake(
            "bills the first test only",
            lambda path, *clinic: in_steps(path[:1], *clinic),
            "That is the first test alone. Does your loop return too early?",
        ),
        Mistake(
            "bills the last test only",
            lambda path, *clinic: in_steps(path[-1:], *clinic),
            "That is the last test alone. Add each price to the bill so far.",
        ),
        Mistake(
            "drops only repeated blood tests",
            altered(
                in_steps,
                "for test in tests)",
                "for i, test in enumerate(path) if test not in {*blood_tests} & {*path[:i]})",
            ),
            "That pays again for a repeated test that needs no blood. Every test is paid once.",
        ),
        Mistake(
            "drops only other repeated tests",
            altered(
                in_steps,
                "list(dict.fromkeys(path))",
                "[t for i, t in enumerate(path) if t in blood_tests or t not in path[:i]]",
            ),
            "That pays again for a repeated blood test. Every test is paid once.",
        ),
        Mistake(
            "counts the tests that need no blood",
            altered(in_steps, "if test in blood", "if test not in blood"),
            "That gives the discount for the tests that need no blood.",
        ),
        Mistake(
            "charges later blood tests the draw alone",
            altered(
                in_steps,
                "draw * max(0, n - 1)",
                "sum([prices[t] - draw for t in tests if t in blood_tests][1:])",
            ),
            "That charges the later blood tests only the draw. That is the one part that they are "
            "spared.",
        ),
        Mistake(
            "pays for the dearest blood test",
            altered(
                in_steps,
                "draw * max(0, n - 1)",
                "sum(sorted(prices[t] for t in tests if t in blood_tests)[:-1])",
            ),
            "That pays for only one of the blood tests. The others are spared only the draw.",
        ),
        Mistake(
            "charges one draw for all blood tests",
            altered(
                in_steps,
                "draw * max(0, n - 1)",
                "sum(prices[t] for t in tests if t in blood_tests) + draw * (n > 0)",
            ),
            "That charges the draw, but not the blood tests themselves.",
        ),
        Mistake(
            "takes 1 off for each spared draw",
            altered(in_steps, "draw * ", ""),
            "That takes off the number of spared draws. Each is worth `draw`.",
        ),
        Mistake(
            "loses the discount's brackets",
            altered(in_steps, "max(0, n - 1)", "n - 1"),
            "That takes off a draw for every blood test, and then 1 more. Are brackets missing?",
        ),
        Mistake(
            "takes the minimum for the maximum",
            sparing("min(0, n - 1)"),
            "That gives no discount, and charges a draw where no blood is needed. Do you have "
            "`min` for `max`?",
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
        Mistake(
            "loses the lower brackets",
            solved_as("np.log(tops) / np.log(c + 1) - np.log(d + 1)"),
            "That divides by the dear attribute's logarithm alone. Put brackets around the whole "
            "difference.",
        ),
        Mistake(
            "loses the lower brackets, in bits",
            solved_as("np.log2(tops) / np.log2(c + 1) - np.log2(d + 1)"),
            "That divides by the dear attribute's logarithm alone. Put brackets around the whole "
            "difference.",
        ),
        Mistake(
            "loses the upper brackets",
            solved_as("np.log(2**g - 1) - np.log(2**h - 1) / np.log(bottoms)"),
            "That divides only the cheap attribute's logarithm. Put brackets around the whole "
            "difference.",
        ),
        Mistake(
            "loses the upper brackets, in bits",
            solved_as("np.log2(2**g - 1) - np.log2(2**h - 1) / np.log2(bottoms)"),
            "That divides only the cheap attribute's logarithm. Put brackets around the whole "
            "difference.",
        ),
        Mistake(
            "loses the cheap cost's brackets",
            with_bottoms("np.divide(c + 1, d) + 1"),
            "That divides by the cheap cost, and adds 1 afterwards. Each Cost + 1 needs its "
            "brackets.",
        ),
        Mistake(
            "loses the dear cost's brackets",
            with_bottoms("c + 1 / (d + 1)"),
            "That divides only the 1. Each Cost + 1 needs its brackets.",
        ),
        Mistake(
            "loses the cheap top's brackets",
            with_tops("(2**g - 1) / 2**h"),
            "The cheap attribute's top lacks its − 1.",
        ),
        Mistake(
            "forgets the dear + 1",
            with_bottoms("c / (d + 1)"),
            "The dear attribute's cost lacks its + 1.",
        ),
        Mistake(
            "forgets the cheap + 1",
            with_bottoms("np.divide(c + 1, d)"),
            "The cheap attribute's cost lacks its + 1, which is what allows a free test.",
        ),
        Mistake(
            "multiplies the tops",
            with_tops("(2**g - 1) * (2**h - 1)"),
            "That multiplies the two tops. Gathered on one side, they make a ratio.",
        ),
        Mistake(
            "divides the logarithms in pairs",
            solved_as("np.log(2**g - 1) / np.log(2**h - 1) / (np.log(c + 1) / np.log(d + 1))"),
            "That divides logarithms where it should subtract them. The logarithm of a ratio is a "
            "difference.",
        ),
        Mistake(
            "takes the differences without logarithms",
            solved_as("(2**g - 2**h) / (c - d)"),
            "That divides the differences as they are. It takes logarithms to bring w down.",
        ),
        Mistake(
            "takes a logarithm of the other side",
            solved_as("tops / np.log(bottoms)"),
            "That takes the logarithm of the costs' ratio only. Take it of both sides.",
        ),
        Mistake(
            "takes one logarithm of all, in bits",
            solved_as("np.log2(tops / bottoms)"),
            "That is the difference of the two logarithms. One is w times the other, so divide.",
        ),
        Mistake(
            "takes a logarithm of one side, in bits",
            solved_as("np.log2(tops) / bottoms"),
            "That takes the logarithm of the tops' ratio only. Take it of both sides.",
        ),
        Mistake(
            "takes a root",
            solved_as("tops ** (1 / bottoms)"),
            "That takes a root, which would find the base of a power. Here the unknown is the "
            "exponent.",
        ),
        Mistake(
            "multiplies the logarithms",
            solved_as("np.log(tops) * np.log(bottoms)"),
            "That multiplies the two logarithms. One is w times the other, so divide.",
        ),
        Mistake(
            "mixes in base 10",
            solved_as("np.log10(tops) / np.log(bottoms)"),
            "That has `log10` above and `log` below. Any base will do, if both have the same.",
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


def probe(answer, seed, dearest, step=1):
    heart, prices = datasets.load("heart_cleveland"), datasets.heart_test_costs()
    X = heart.X.dropna()
    X = X.assign(
        **{t: X[t].astype("category").cat.codes for t in X.select_dtypes(exclude="number")}
    )
    X = X[[test for test in X if prices[test] < dearest][::step]]
    old, new, y, _ = train_test_split(X, heart.y[X.index], test_size=1 / 3, random_state=seed)
    tree = DecisionTreeClassifier(max_depth=4, min_samples_leaf=10, random_state=0).fit(old, y)
    # The cheap tests happen to come first in both the table and its price list.
    doubled = {test: 2 * prices[test] for test in sorted(prices)}
    return answer(tree, new, prices if dearest > 10 else doubled)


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


def billing(*edits):
    return altered(mean_bill, *edits)


task = TableTask(
    points=3,
    cases={
        "the tree that may order any test": {"seed": 4, "dearest": 1000},
        "the tree of cheap tests, with every price doubled": {"seed": 4, "dearest": 10},
        "another tree, grown with the columns reversed": {"seed": 0, "dearest": 1000, "step": -1},
    },
    tolerance=0.01,
    mistakes=[
        Mistake(
            "pays for repeats",
            billing("set(", "list("),
            "That pays at every question. A test that comes twice on a path is paid once.",
        ),
        Mistake(
            "charges for the leaf",
            billing("[asked >= 0]", ""),
            "That charges for the leaves too. A leaf's negative number counts from the end of the "
            "columns, and so picks a test that nobody ordered there.",
        ),
        Mistake(
            "charges for the leaf and for repeats",
            billing("[asked >= 0]", "", "set(", "list("),
            "That charges at every node. A leaf orders no test, and a repeated test is paid once.",
        ),
        Mistake(
            "skips the first column",
            billing("asked >= 0", "asked > 0"),
            "That never pays for the first column. Position 0 is a test, and not a leaf.",
        ),
        Mistake(
            "pays for the whole tree",
            billing("[passes == 1]", ""),
            "That pays for every test in the tree. A patient pays only for those on their path.",
        ),
        Mistake(
            "takes the marks for positions",
            billing("passes == 1", "passes"),
            "That takes the path's zeros and ones for the numbers of nodes. They mark which nodes "
            "the patient passes.",
        ),
        Mistake(
            "pays each price once",
            billing("(prices[test] for test in tests)", "({prices[t] for t in tests})"),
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
            billing("np.mean(bills)", "bills[0]"),
            "That is the first patient's bill. Does your loop return too early?",
        ),
        Mistake(
            "adds the bills up",
            billing("np.mean", "np.sum"),
            "That is what all the patients pay together. Return the mean.",
        ),
        Mistake(
            "does not average",
            billing("np.mean(bills)", "bills"),
            "Those are the single patients' bills. Return their mean.",
        ),
        Mistake(
            "charges for the leaf by its position",
            billing("set(X.columns[asked[asked >= 0]])", "X.columns[list(set(asked))]"),
            "That charges for the leaves too. A leaf's number is −2, which counts from the end of "
            "the columns, and so picks a test that nobody ordered there.",
        ),
        Mistake(
            "charges for the leaf, made positive",
            billing("asked[asked >= 0]", "abs(asked)"),
            "That turns a leaf's −2 into column 2. A leaf orders no test, so drop it.",
        ),
        Mistake(
            "skips the root",
            billing("asked[asked >= 0]", "asked[1:-1]"),
            "That never pays at the root. Node 0 asks a question too.",
        ),
        Mistake(
            "skips the last question",
            billing("asked[asked >= 0]", "asked[:-2]"),
            "That never pays for the last question before the leaf.",
        ),
        Mistake(
            "pays for the root only",
            billing("asked[asked >= 0]", "asked[:1]"),
            "That pays for the first question only. Follow each patient all the way to a leaf.",
        ),
        Mistake(
            "pays for the last question only",
            billing("asked[asked >= 0]", "asked[-2:-1]"),
            "That pays for the last question only. Add each price to the patient's bill so far.",
        ),
        Mistake(
            "pays for the other nodes",
            billing("passes == 1", "passes == 0"),
            "That pays at the nodes that the patient does not pass.",
        ),
        Mistake(
            "pays at every node of the tree",
            billing("[passes == 1]", "", "set(", "list("),
            "That pays at every question in the tree. A patient pays only for the tests on their "
            "path, and once for each.",
        ),
        Mistake(
            "pays for every column",
            billing("for test in tests", "for test in X.columns"),
            "That pays for every column of `X`. A patient pays only for the tests on their path.",
        ),
        Mistake(
            "skips a repeat only if it follows at once",
            billing(
                "set(X.columns[asked[asked >= 0]])",
                "X.columns[asked[(asked >= 0) & (asked != np.roll(asked, 1))]]",
            ),
            "That pays again for a test that comes back later on the path. It is still paid once.",
        ),
        Mistake(
            "counts the tests",
            billing("sum(prices[test] for test in tests)", "len(tests)"),
            "That is the mean number of tests. Add up their prices.",
        ),
        Mistake(
            "averages a patient's prices",
            billing("for test in tests)", "for test in tests) / len(tests)"),
            "That takes the mean of each patient's prices. A bill is their sum.",
        ),
        Mistake(
            "pays for the dearest test",
            billing("sum(prices", "max(prices"),
            "That pays only for each patient's dearest test. A bill is the sum of them all.",
        ),
        Mistake(
            "bills the last patient",
            billing("np.mean(bills)", "bills[-1]"),
            "That is the last patient's bill. Keep every patient's, and return their mean.",
        ),
        Mistake(
            "divides the last bill",
            billing("np.mean(bills)", "bills[-1] / len(X)"),
            "That divides the last patient's bill by the number of patients. Add all the bills up "
            "first.",
        ),
        Mistake(
            "takes the median",
            billing("np.mean", "np.median"),
            "That is the median bill. Return the mean.",
        ),
        Mistake(
            "carries the bill on",
            billing("np.mean(bills)", "np.cumsum(bills).mean()"),
            "That carries each bill on to the next patient. Start each at 0.",
        ),
        Mistake(
            "divides by the nodes",
            billing("np.mean(bills)", "sum(bills) / tree.tree_.node_count"),
            "That divides by the number of nodes. The path table has a row for each patient.",
        ),
        Mistake(
            "divides by the columns",
            billing("np.mean(bills)", "sum(bills) / X.shape[1]"),
            "That divides by the number of columns. Divide by the number of patients.",
        ),
        Mistake(
            "pays once for all patients",
            lambda tree, X, prices: (
                sum(prices[X.columns[j]] for j in set(tree.tree_.feature) if j >= 0) / len(X)
            ),
            "That pays for each test once, and shares the cost among the patients. Each pays for "
            "their own.",
        ),
        Mistake(
            "uses the given cell's prices",
            lambda tree, X, prices: by_walking(tree, X, heart_prices),
            "That is the bill at the given cell's prices. Use the `prices` that your function is "
            "given.",
        ),
        Mistake(
            "uses the given cell's tree",
            lambda tree, X, prices: by_walking(dear_tree, new_patients, prices),
            "That is the bill of the given cell's dear tree. Use the `tree` and `X` that your "
            "function is given.",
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

# %% [markdown]
# ## Task 7. Build your own tree, step 9: costs (3 points)
#
# The next cell holds the half of your learner that judges questions, with cuts and gaps together. A
# row is a dictionary with its class under `"y"`, its weight under `"weight"`, and `None` for a gap.
# A question is a name, such as `"pain"`, or a tuple of a name and a cut, such as `("age", 54.5)`.
# `gains_of(rows)` returns a dictionary from each question that may be asked to its gain.
#
# Write `my_thrifty_scores(rows, prices, w)`, which returns a dictionary with the same questions,
# each with Núñez's score, $(2^\text{Gain} - 1)/(\text{Cost} + 1)^w$. `prices` is a
# dictionary from each attribute's name to its cost, which may be 0. Every cut of an attribute has
# that attribute's full cost. Write the formula yourself, without `cost_weighted_gain`.

# %%
from collections import Counter
from itertools import pairwise
from math import log2

from lecture_lib import datasets


def rows_of(X, y):
    """A table as a list of rows, each with its class under "y", a weight, and None for a gap."""
    return X.astype(object).where(X.notna(), None).assign(y=y, weight=1).to_dict("records")


def weight_of(rows):
    """How many rows there are, fractions included."""
    return sum(row["weight"] for row in rows)


def class_tally(rows):
    """How much of the rows' weight each class has."""
    tally = Counter()
    for row in rows:
        tally[row["y"]] += row["weight"]
    return tally


def class_entropy(rows):
    """H(S), in bits."""
    tally = class_tally(rows)
    return sum(n / tally.total() * log2(tally.total() / n) for n in tally.values())


def answer_to(question, row):
    """The branch that a row takes, or None if it has a gap."""
    if isinstance(question, str):
        return row[question]
    name, cut = question
    return None if row[name] is None else "low" if row[name] <= cut else "high"


def divide_rows(rows, question):
    """A dictionary from each answer to the list of the rows that give it."""
    parts = {}
    for row in rows:
        parts.setdefault(answer_to(question, row), []).append(row)
    return parts


def questions_on(rows):
    """Step 5: each attribute of text, and each cut of each attribute of numbers."""
    questions = []
    for name in [name for name in rows[0] if name not in ("y", "weight")]:
        values = sorted({row[name] for row in rows} - {None})
        if len(values) > 1 and isinstance(values[0], str):
            questions.append(name)
        else:
            questions += [(name, (low + high) / 2) for low, high in pairwise(values)]
    return questions


def gains_of(rows):
    """The gain of each question with two branches that get a whole row's weight or more."""
    gains = {}
    for question in questions_on(rows):
        parts = [part for value, part in divide_rows(rows, question).items() if value is not None]
        sizes, known = [weight_of(part) for part in parts], [row for part in parts for row in part]
        if sum(size > 0.999999 for size in sizes) >= 2:
            left = sum(size * class_entropy(part) for size, part in zip(sizes, parts, strict=True))
            gains[question] = (sum(sizes) * class_entropy(known) - left) / weight_of(rows)
    return gains


cleveland, cleveland_prices = datasets.load("heart_cleveland"), datasets.heart_test_costs()
cleveland_rows = rows_of(cleveland.X, cleveland.y)
# See the three best questions for the root in a new cell, at w = 0 and at w = 1:
# Counter(my_thrifty_scores(cleveland_rows, cleveland_prices, 1)).most_common(3)


# %%
# Task: my_thrifty_scores
def my_thrifty_scores(rows, prices, w):
    ### BEGIN SOLUTION
    scores = {}
    for question, gain in gains_of(rows).items():
        cost = prices[question if isinstance(question, str) else question[0]]
        scores[question] = (2**gain - 1) / (cost + 1) ** w
    return scores
    ### END SOLUTION


# %%
check("my_thrifty_scores")
### BEGIN HIDDEN TESTS
# Four classes in equal parts: the scan gains 2 bits, and the pulse 1.
ward = [
    {"scan": kind, "pulse": pulse, "y": kind, "weight": 1}
    for kind, pulse in zip("abcd", [60, 60, 90, 90], strict=True)
]
ward_scores = my_thrifty_scores(ward, {"pulse": 15, "scan": 80}, 0.25)
assert set(ward_scores) == {"scan", ("pulse", 75)}
assert np.allclose([ward_scores["scan"], ward_scores["pulse", 75]], [1, 0.5])
### END HIDDEN TESTS

# %%
# Definition: my_thrifty_scores
from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered
from lecture_lib.trees.criteria import cost_weighted_gain


def patients_with(prices, w, **columns):
    table = zip(*columns.values(), strict=True)
    rows = [dict(zip(columns, row, strict=True), weight=1) for row in table]
    return {"rows": rows, "prices": prices, "w": w}


def drawn_patients(rng):
    columns = {"pain": rng.choice(["dull", "sharp"], 4), "age": rng.choice([40, 50, 70], 4)}
    names = [["pain"], ["pain"], ["age"], ["pain", "age"]][rng.integers(4)]
    return patients_with(
        {name: rng.choice([0, 0.5, 2, 7, 20]) for name in reversed(names)},
        rng.choice([0, 0.3, 0.5, 1]),
        **{name: columns[name] for name in names},
        y=rng.permutation(["ill", "ill", "well", rng.choice(["ill", "well"])]),
    )


def scored_by(formula):
    return altered(my_thrifty_scores, "(2**gain - 1) / (cost + 1) ** w", formula)


def thrifty_with(*edits):
    return altered(my_thrifty_scores, *edits)


def scored_by_logarithms(rows, prices, w):
    gains = gains_of(rows)
    costs = np.array([prices[q[0]] if isinstance(q, tuple) else prices[q] for q in gains])
    scores = (np.exp2([*gains.values()]) - 1) * np.exp(-w * np.log1p(costs))
    return dict(zip(gains, scores, strict=True))


task = FunctionTask(
    points=3,
    cases=[
        patients_with({"pain": 3}, 0.5, pain=["dull", "sharp"], y=["well", "ill"]),
        patients_with({"age": 4}, 1, age=[40, 60], y=["well", "ill"]),
        patients_with({"pain": 0}, 1, pain=["dull", "sharp", "sharp"], y=["well", "ill", "well"]),
        patients_with({"age": 8}, 0.5, age=[40, 60, 70], y=["well", "ill", "ill"]),
        patients_with({"age": 1, "pain": 3}, 1, pain=["dull", "sharp"], age=[40, 60], y="AB"),
        patients_with({"pain": 3}, 1, pain=["dull", "dull", "sharp", "sharp"], y="ABAB"),
    ],
    random_case=drawn_patients,
    mistakes=[
        Mistake(
            "gives gains",
            scored_by("gain"),
            "Those are the gains. Put each through the formula.",
        ),
        Mistake(
            "ignores the cost",
            scored_by("2**gain - 1"),
            "That is only the top of the fraction. The cost plays no part in it.",
        ),
        Mistake(
            "has the gain on top",
            scored_by("gain / (cost + 1) ** w"),
            "The top of that fraction is the gain itself. It should be 2 to the power of the "
            "gain, less 1.",
        ),
        Mistake(
            "squares the gain",
            scored_by("(gain**2 - 1) / (cost + 1) ** w"),
            "That squares the gain. The gain is the exponent, and 2 the base.",
        ),
        Mistake(
            "doubles the gain",
            scored_by("(2 * gain - 1) / (cost + 1) ** w"),
            "That doubles the gain. A power is written with two stars.",
        ),
        Mistake(
            "writes a power with a caret",
            scored_by("(2 ^ gain - 1) / (cost + 1) ^ w"),
            "Is each part of your formula a number, and is each power written with `**`? In "
            "Python, `^` is not a power.",
        ),
        Mistake(
            "raises e",
            scored_by("(np.exp(gain) - 1) / (cost + 1) ** w"),
            "That raises e to the gain. The gain is in bits, and the base is 2.",
        ),
        Mistake(
            "forgets the minus 1",
            scored_by("2**gain / (cost + 1) ** w"),
            "The top lacks its − 1, so a question that gains nothing still scores.",
        ),
        Mistake(
            "subtracts in the exponent",
            scored_by("2 ** (gain - 1) / (cost + 1) ** w"),
            "That takes 1 off the gain. Take it off after raising 2 to the gain.",
        ),
        Mistake(
            "loses the top's brackets",
            scored_by("2**gain - 1 / (cost + 1) ** w"),
            "That divides only the 1. Put brackets around the whole top.",
        ),
        Mistake(
            "forgets the plus 1",
            scored_by("(2**gain - 1) / cost**w"),
            "The bottom lacks its + 1, which is what lets a test be free.",
        ),
        Mistake(
            "raises only the cost",
            scored_by("(2**gain - 1) / (cost**w + 1)"),
            "That adds the 1 after raising the cost to w. Add it first.",
        ),
        Mistake(
            "ignores w",
            scored_by("(2**gain - 1) / (cost + 1)"),
            "That is the score at w = 1, whatever `w` is. Raise the whole bottom to `w`.",
        ),
        Mistake(
            "multiplies by w",
            scored_by("(2**gain - 1) / (cost + 1) * w"),
            "That multiplies the score by w. It is an exponent.",
        ),
        Mistake(
            "divides by w",
            scored_by("(2**gain - 1) / ((cost + 1) * w)"),
            "That multiplies the bottom by w. It is an exponent.",
        ),
        Mistake(
            "raises the whole fraction",
            scored_by("(max(2**gain - 1, 0) / (cost + 1)) ** w"),
            "That raises the whole fraction to w. Only the bottom is raised.",
        ),
        Mistake(
            "multiplies by the cost",
            scored_by("(2**gain - 1) * (cost + 1) ** w"),
            "That favours the dear tests. The cost belongs underneath.",
        ),
        Mistake(
            "uses the other score",
            scored_by("gain**2 / cost"),
            "That is Gain²/Cost, the lesson's other score.",
        ),
        Mistake(
            "looks up the whole question",
            thrifty_with(" if isinstance(question, str) else question[0]", ""),
            "`prices` knows only names. Does your function take the name out of a question "
            "that has a cut?",
        ),
        Mistake(
            "looks up a first letter",
            thrifty_with("question if isinstance(question, str) else ", ""),
            "Does your function take `question[0]` of every question? For a name, that is its "
            "first letter.",
        ),
        Mistake(
            "makes cuts free",
            thrifty_with(
                "prices[question if", "0 if isinstance(question, tuple) else prices[question if"
            ),
            "That makes every cut free. A cut has the price of its attribute, whose name is "
            "the first entry of the tuple.",
        ),
        Mistake(
            "keys the scores by name",
            thrifty_with(
                "scores[question]", "scores[question if isinstance(question, str) else question[0]]"
            ),
            "That keeps only the name of a cut. The name finds the price, but the key is the "
            "whole question.",
        ),
        Mistake(
            "returns the winner",
            lambda *case: max(scores := my_thrifty_scores(*case), key=scores.get, default=None),
            "That is the winner. Return all the scores, and the tree will choose.",
        ),
        Mistake(
            "loses the bottom's brackets",
            scored_by("(2**gain - 1) / cost + 1**w"),
            "That divides by the cost alone, and adds the 1 afterwards. Put brackets around Cost "
            "+ 1.",
        ),
        Mistake(
            "has the squared gain on top",
            scored_by("gain**2 / (cost + 1) ** w"),
            "The top of that fraction is Gain², from the lesson's other score. It should be 2 to "
            "the power of the gain, less 1.",
        ),
        Mistake(
            "adds 1 on top",
            scored_by("(2**gain + 1) / (cost + 1) ** w"),
            "That adds 1 on top. Take it off, so that a gain of 0 scores 0.",
        ),
        Mistake(
            "turns the top round",
            scored_by("(1 - 2**gain) / (cost + 1) ** w"),
            "Those scores are negative. The top is 2 to the power of the gain, less 1.",
        ),
        Mistake(
            "takes a logarithm on top",
            scored_by("log2(gain + 1) / (cost + 1) ** w"),
            "That takes a logarithm of the gain. The top is a power of 2.",
        ),
        Mistake(
            "adds w to the cost",
            scored_by("(2**gain - 1) / (cost + w)"),
            "That adds w to the cost. Add 1, and raise the sum to w.",
        ),
        Mistake(
            "multiplies the cost by w",
            scored_by("(2**gain - 1) / (cost * w + 1)"),
            "That multiplies the cost by w. It is an exponent, of the whole bottom.",
        ),
        Mistake(
            "raises w",
            scored_by("(2**gain - 1) / w ** (cost + 1)"),
            "That raises w to a power. It is the exponent, and Cost + 1 the base.",
        ),
        Mistake(
            "raises the top",
            scored_by("max(2**gain - 1, 0) ** w / (cost + 1)"),
            "That raises the top to w. Only the bottom is raised.",
        ),
        Mistake(
            "turns w round",
            scored_by("(2**gain - 1) / (cost + 1) ** (1 - w)"),
            "That gives the cost the weight 1 − w. At w = 0 it should play no part.",
        ),
        Mistake(
            "subtracts the cost",
            scored_by("2**gain - 1 - (cost + 1) ** w"),
            "That subtracts the bottom from the top. Divide by it.",
        ),
        Mistake(
            "takes the cut for the cost",
            thrifty_with(
                "prices[question if isinstance(question, str) else question[0]]",
                "prices[question] if isinstance(question, str) else question[1]",
            ),
            "That takes the cut for the cost. Look the price up by the attribute's name.",
        ),
        Mistake(
            "gives every cut the price 1",
            thrifty_with(
                "prices[question if isinstance(question, str) else question[0]]",
                "prices.get(question, 1)",
            ),
            "That gives every cut the price 1. A cut has the price of its attribute, whose name "
            "is the first entry of the tuple.",
        ),
        Mistake(
            "makes text free",
            thrifty_with(
                "prices[question if isinstance(question, str) else question[0]]",
                "prices.get(question[0], 0)",
            ),
            "That makes every question about text free. For a name, `question[0]` is its first "
            "letter.",
        ),
        Mistake(
            "shares the price among the cuts",
            scored_by(
                "(2**gain - 1) / (cost / sum(q[0] == question[0] for q in gains_of(rows)) + 1) ** w"
            ),
            "That shares an attribute's price among its cuts. Each has the full price.",
        ),
        Mistake(
            "drops the cuts",
            lambda *case: {q: s for q, s in my_thrifty_scores(*case).items() if isinstance(q, str)},
            "The questions with cuts are missing. Each is a key of its own.",
        ),
        Mistake(
            "stops after one question",
            lambda *case: dict([*my_thrifty_scores(*case).items()][:1]),
            "Only the first question is scored. Does your loop return too early?",
        ),
        Mistake(
            "keeps only the last question",
            lambda *case: dict([*my_thrifty_scores(*case).items()][-1:]),
            "Only the last question is scored. Is the dictionary made before your loop, and "
            "filled inside it?",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles cuts",
            lambda rows, prices, w: tuple in map(type, gains_of(rows)),
            "a question has a cut",
            "Each cut is a key of its own, and has the full price of its attribute.",
        ),
        Pitfall(
            "mishandles a free test",
            lambda rows, prices, w: 0 in prices.values(),
            "a test is free",
            "The formula needs no special case for that: its bottom is then 1.",
        ),
        Pitfall(
            "mishandles a gain of 0",
            lambda rows, prices, w: any(gain < 1e-9 for gain in gains_of(rows).values()),
            "a question gains nothing",
            "Keep it, with a score of 0.",
        ),
        Pitfall(
            "mixes the prices up",
            lambda rows, prices, w: len(prices) > 1,
            "there are several attributes",
            "Look up each question's own price, by name.",
        ),
    ],
    refuses=[cost_weighted_gain],
    also_right=[scored_by_logarithms],
    hints=[
        "Loop over `gains_of(rows).items()`, and find each question's name first.",
        "`isinstance(question, str)` tells a name from a tuple. In a tuple, the name comes first.",
    ],
)

# %% [markdown]
# ## Task 8. Build your own tree, step 10: the whole learner (3 points)
#
# The next cell holds the other half of your learner. Run the cells of step 9 first, and get that
# step right. Then join the steps in `my_learner(X, y, prices, w, depth, alpha)`, where `X` is a
# DataFrame that may have gaps, and `y` is a Series of classes:
#
# 1. Grow a tree on all the rows, at most `depth` questions deep, by your scores for `prices` and
#    `w`.
# 2. Prune it by χ² at the level `alpha`, on the same rows, and return it.
#
# Ties go to the earlier column, then to the lower cut, and among classes to the first in the
# alphabet. The given steps see to that. The check grows trees for the heart patients with your
# learner and with the library's, and compares them node by node. So yours may not call
# `DecisionTree`.

# %%
from lecture_lib.trees.criteria import chi_squared_of


def best_key(scores):
    """The key with the highest score: the first in a tie, and None if there are no scores."""
    return max(scores, key=lambda key: round(scores[key], 10), default=None)


def commonest_class(rows):
    """In a tie, the first in the alphabet."""
    return best_key(dict(sorted(class_tally(rows).items())))


def divide_in_fractions(rows, question):
    """Step 6: a row with a gap goes down every branch."""
    parts = divide_rows(rows, question)
    gaps = parts.pop(None, [])
    for part in parts.values():
        share = weight_of(part) / (weight_of(rows) - weight_of(gaps))
        part += [row | {"weight": row["weight"] * share} for row in gaps]
    return parts


def grow_tree(rows, scores_of, depth=np.inf):
    """Steps 1 and 2. `scores_of(rows)` gives a score to each question that may be asked."""
    guess = commonest_class(rows)
    if depth == 0 or len(class_tally(rows)) == 1 or not (scores := scores_of(rows)):
        return guess
    parts = divide_in_fractions(rows, best_key(scores))
    branches = {value: grow_tree(part, scores_of, depth - 1) for value, part in parts.items()}
    return {"ask": best_key(scores), "guess": guess, "branches": branches}


def chi_prune(tree, rows, alpha):
    """Step 8."""
    if not isinstance(tree, dict):
        return tree
    parts = divide_in_fractions(rows, tree["ask"])
    branches = {v: chi_prune(tree["branches"][v], parts[v], alpha) for v in parts}
    counts = np.array([[class_tally(parts[v])[c] for c in class_tally(rows)] for v in parts])
    only_leaves = not any(isinstance(below, dict) for below in branches.values())
    if only_leaves and chi_squared_of(counts)[1] > alpha:
        return tree["guess"]
    return tree | {"branches": branches}


# See your tree in a new cell, at w = 0 and at w = 1:
# my_learner(cleveland.X, cleveland.y, cleveland_prices, 1, 3, 0.01)


# %%
# Task: my_learner
def my_learner(X, y, prices, w, depth, alpha):
    ### BEGIN SOLUTION
    rows = rows_of(X, y)
    tree = grow_tree(rows, lambda part: my_thrifty_scores(part, prices, w), depth)
    return chi_prune(tree, rows, alpha)
    ### END SOLUTION


# %%
check("my_learner")
### BEGIN HIDDEN TESTS
# Outlook gains most, humidity is the better buy, and their p-values are 0.170 and 0.094.
saturdays = datasets.load("play_tennis")
forecast_prices = {"outlook": 10, "temperature": 1, "humidity": 2, "windy": 1}
assert my_learner(saturdays.X, saturdays.y, forecast_prices, 0, 1, 0.1) == "yes"
assert my_learner(saturdays.X, saturdays.y, forecast_prices, 0, 1, 0.2)["ask"] == "outlook"
assert my_learner(saturdays.X, saturdays.y, forecast_prices, 1, 1, 0.1) == {
    "ask": "humidity",
    "guess": "yes",
    "branches": {"high": "no", "normal": "yes"},
}
### END HIDDEN TESTS

# %%
# Probe: my_learner
from unittest.mock import patch

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.values import plain, same, shown
from lecture_lib.trees import DecisionTree


def as_dictionary(tree, number=0):
    """The library's tree in the learner's form, which has no empty branches."""
    node = tree.nodes[number]
    guess = str(tree.classes[node.label])
    if not node.children:
        return guess
    attribute = tree.attributes[node.question.attribute]
    below = zip(attribute.values or ("low", "high"), node.children, strict=True)
    return {
        "ask": attribute.name if attribute.values else (attribute.name, *node.question.cuts),
        "guess": guess,
        "branches": {value: as_dictionary(tree, n) for value, n in below if tree.nodes[n].size},
    }


def library_tree(X, y, prices, w, depth, alpha):
    settings = {"pruning": "chi_squared", "alpha": alpha, "costs": prices, "cost_weight": w}
    model = DecisionTree("cost_weighted_gain", depth, **settings).fit(X, y)
    return plain(as_dictionary(model.tree_))


def near_misses(X, y, prices, w, depth, alpha):
    """Other settings, each with its mistake's name, and what the learner is told."""
    yield {"alpha": 1}, "does not prune", "unpruned. Do you prune at `alpha`, and return that?"
    yield {"w": 0}, "ignores the prices", "by gain alone. Do your scores and `w` reach the tree?"
    yield {"w": 1}, "ignores w", "at w = 1. Do your scores get the `w` that is given?"
    yield {"alpha": 0.05}, "ignores alpha", "at α = 0.05. Prune at the `alpha` that is given."
    yield {"depth": None}, "ignores the depth", "with no limit. Pass `depth` on."
    yield {"depth": 3}, "always goes three deep", "at depth 3. Use the `depth` that is given."
    yield {"depth": depth + 1}, "goes one too deep", "with one more question on each way down."
    yield {"depth": depth - 1}, "stops one too soon", "with one question less on each way down."
    yield {"w": alpha, "alpha": w}, "swaps w and alpha", "with `w` and `alpha` swapped."
    yield {"w": 1 - w}, "turns w round", "if the cost has the weight 1 − w."
    yield {"alpha": 1 - alpha}, "turns alpha round", "if it is pruned at 1 − α."
    heart, own = datasets.load("heart_cleveland"), "Use what your function is given."
    said = f"for all the heart patients. {own}"
    yield {"X": heart.X, "y": heart.y}, "uses the given cell's rows", said
    said = f"at the given cell's prices. {own}"
    yield {"prices": datasets.heart_test_costs()}, "uses the given cell's prices", said
    complete = X.notna().all(axis=1)
    said = "without the rows that have gaps. Keep them: your steps send them on in fractions."
    yield {"X": X[complete], "y": y[complete]}, "drops rows with gaps", said


def in_words(tree):
    if isinstance(tree, dict):
        return f"asks {shown(tree.get('ask'))} and guesses {shown(tree.get('guess'))}"
    return f"has the leaf {shown(tree)}"


def first_difference(yours, theirs, place="at the root"):
    if in_words(yours) != in_words(theirs):
        return f"{place} your tree {in_words(yours)}, and `DecisionTree` {in_words(theirs)}."
    for value, below in theirs["branches"].items():
        if not same(mine := yours["branches"].get(value), below, 1e-6):
            step = "after" if place == "at the root" else f"{place} and"
            return first_difference(mine, below, f"{step} {shown(theirs['ask'])} is {value!r}")
    return f"{place} your tree has more in it than that of `DecisionTree`."


def leaves_in(tree):
    return sum(map(leaves_in, tree["branches"].values())) if isinstance(tree, dict) else 1


def probe(answer, start, w, depth, alpha, free=None):
    data, prices = datasets.load("heart_cleveland"), datasets.heart_test_costs()
    prices |= {free: 0} if free else {}
    X, y = data.X.iloc[start:], data.y.iloc[start:]
    # `refuses` listens to every call, which would make a learner in plain Python far too slow.
    refusal = Fault(
        "calls the library's own",
        "your function leaves the work to `DecisionTree`. That is the way at work, but here the "
        "task is to join your own steps.",
    )
    with patch.object(DecisionTree, "fit", side_effect=refusal):
        yours = plain(answer(X.copy(), y.copy(), dict(prices), w, depth, alpha))
    case = {"X": X, "y": y, "prices": prices, "w": w, "depth": depth, "alpha": alpha}
    if same(yours, theirs := library_tree(**case), 1e-6):
        return leaves_in(yours)
    if yours is None:
        raise Fault("returns nothing", "your function returned None. Is a `return` missing?")
    if not isinstance(yours, str) and not (isinstance(yours, dict) and "branches" in yours):
        raise Fault("returns no tree", "your function did not return a tree: a class, or a node.")
    for change, name, said in near_misses(**case):
        if same(yours, library_tree(**case | change), 1e-6):
            raise Fault(name, f"your tree is the one that `DecisionTree` gives {said}")
    raise Fault(
        "grows another tree",
        f"{first_difference(yours, theirs)} Does step 9 pass its check? Is each node scored on its "
        "own rows, and is the tree pruned on the rows that grew it?",
    )


# %%
# Definition: my_learner
from lecture_lib.course.tasks import Mistake, TableTask, altered
from lecture_lib.trees import DecisionTree


def learner_with(*edits):
    return altered(my_learner, *edits)


def learner_with_own_scores(X, y, prices, w, depth, alpha):
    def scores_of(rows):
        return scored_by_logarithms(rows, prices, w)

    rows = [
        {name: None if value != value else value for name, value in row.items()} | {"weight": 1.0}
        for row in X.assign(y=y).to_dict("records")
    ]
    return chi_prune(grow_tree(rows, scores_of, depth=depth), rows, alpha=alpha)


task = TableTask(
    points=3,
    cases={
        "the last 150 heart patients, with w = 0.2, depth 3 and α = 0.02": {
            "start": 153,
            "w": 0.2,
            "depth": 3,
            "alpha": 0.02,
        },
        "all 303 heart patients, with w = 0.1, depth 3 and α = 0.05": {
            "start": 0,
            "w": 0.1,
            "depth": 3,
            "alpha": 0.05,
        },
        "the last 100 heart patients, with `thal` free, w = 0.5, depth 2 and α = 0.2": {
            "start": 203,
            "w": 0.5,
            "depth": 2,
            "alpha": 0.2,
            "free": "thal",
        },
    },
    mistakes=[
        Mistake(
            "passes the scores wrongly",
            learner_with("lambda part: my_thrifty_scores(part, prices, w)", "my_thrifty_scores"),
            "Check what each step is given. `grow_tree` needs rows from `rows_of`, and a "
            "function that it can call with a node's rows alone, such as a `lambda` that adds "
            "`prices` and `w`.",
        ),
        Mistake(
            "makes rows with no weights",
            learner_with("rows_of(X, y)", 'X.assign(y=y).to_dict("records")'),
            'Does every row have its "y" and its "weight"? `rows_of` makes such rows. And do '
            "your scores get `prices`?",
        ),
    ],
    caught=[
        ("calls the library's own", lambda X, y, *settings: DecisionTree().fit(X, y)),
        ("returns nothing", learner_with("return ", "")),
        ("returns no tree", lambda X, y, *settings: rows_of(X, y)),
        ("does not prune", learner_with("chi_prune(tree, rows, alpha)", "tree")),
        (
            "ignores the prices",
            learner_with("my_thrifty_scores(part, prices, w)", "gains_of(part)"),
        ),
        ("ignores w", learner_with("prices, w)", "prices, 1)")),
        ("ignores alpha", learner_with("rows, alpha", "rows, 0.05")),
        ("ignores the depth", learner_with("), depth)", "))")),
        ("goes one too deep", learner_with("), depth)", "), depth + 1)")),
        ("stops one too soon", learner_with("), depth)", "), depth - 1)")),
        ("swaps w and alpha", learner_with("w, depth, alpha", "alpha, depth, w")),
        ("turns w round", learner_with("prices, w)", "prices, 1 - w)")),
        ("drops rows with gaps", learner_with("rows_of(X, y)", "rows_of(X.dropna(), y)")),
        ("always goes three deep", learner_with("), depth)", "), 3)")),
        ("uses the given cell's rows", learner_with("rows_of(X, y)", "cleveland_rows")),
        ("uses the given cell's prices", learner_with("part, prices", "part, cleveland_prices")),
        ("grows another tree", learner_with("scores(part,", "scores(rows,")),
    ],
    also_right=[learner_with_own_scores],
    afterwards="Your learner handles text, numbers, gaps and prices, prunes its tree, and "
    "agrees with `DecisionTree` at every node.",
    hints=[
        "Three lines will do: make the rows with `rows_of`, grow, and prune.",
        "`grow_tree` calls `scores_of` with one argument, the rows of a node. So hand it a "
        "small function of your own, which passes those rows on with `prices` and `w`.",
    ],
)
