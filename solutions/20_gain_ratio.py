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
# # Exercise 20. Gain ratio
#
# *45 minutes, and 5 more for the side puzzle · goes with
# [lesson 20](../notebooks/20_gain_ratio.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("20_gain_ratio")

# %% [markdown]
# ## Task 1. Parcels, by hand (1 point)
#
# Of 16 parcels, 8 came late. They were sent with three couriers.
#
# | courier | late | on time |
# | --- | --- | --- |
# | van | 4 | 4 |
# | bicycle | 0 | 4 |
# | barge | 4 | 0 |
#
# What is the gain ratio of the courier? Give at least two decimals, or write the arithmetic.

# %%
# Task: courier_gain_ratio
### BEGIN SOLUTION
# Half of the rows keep 1 bit, so the gain is 1/2. The shares 1/2, 1/4 and 1/4 have 1.5 bits.
courier_gain_ratio = 0.5 / 1.5
### END SOLUTION

# %%
check("courier_gain_ratio")

# %%
# Definition: courier_gain_ratio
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


def bits(counts):
    return sum(n / sum(counts) * np.log2(sum(counts) / n) for n in counts if n)


def parcels(counts):
    """A row of late and on-time parcels for each courier. Only one row is mixed."""
    table = dict(zip(["van", "bicycle", "barge"], counts, strict=True))
    sizes, classes = np.sum(counts, axis=1).tolist(), np.sum(counts, axis=0).tolist()
    [(courier, mixed)] = [(name, row) for name, row in table.items() if min(row)]
    m, before, spent = sum(sizes), bits(classes), bits(sizes)
    left = sum(mixed) / m * bits(mixed)
    gain = before - left
    rows = "\n".join(f"| {name} | {late} | {on_time} |" for name, (late, on_time) in table.items())
    # With as many late parcels as punctual ones, these three give other answers' numbers.
    uneven = [
        Mistake(
            "divides by the classes' entropy",
            gain / before,
            "That divides by the entropy of the classes. Split information is about branch sizes.",
        ),
        Mistake(
            "starts from one bit",
            (1 - left) / spent,
            "That starts from 1 bit, but late and punctual parcels are not equally common.",
        ),
        Mistake(
            "divides what is left",
            left / spent,
            "That has the entropy left on top. The gain is the entropy removed.",
        ),
    ]
    return ValueTask(
        points=1,
        question=f"Of {m} parcels, {classes[0]} came late. They were sent with three couriers.\n\n"
        f"| courier | late | on time |\n| --- | --- | --- |\n{rows}\n\n"
        "What is the gain ratio of the courier? Give at least two decimals, or write the "
        "arithmetic.",
        answer=gain / spent,
        worked=f"The classes, {classes[0]} and {classes[1]}, have an entropy of {before:.3f}. Only "
        f"the {courier}'s branch is mixed, with an entropy of {bits(mixed):.3f}, so the gain is "
        f"{before:.3f} − {sum(mixed)}/{m} · {bits(mixed):.3f} ≈ {gain:.3f}. The split information "
        f"is {' + '.join(f'{n}/{m} · log₂({m}/{n})' for n in sizes)} = {spent:.3f}. The ratio is "
        f"{gain:.3f} / {spent:.3f} ≈ {gain / spent:.3f}.",
        mistakes=[
            Mistake(
                "gives the gain",
                gain,
                "That is the gain. Divide it by the entropy of the branch sizes, not of the "
                "classes.",
            ),
            Mistake(
                "takes the branches as equal",
                gain / np.log2(3),
                "log₂ 3 is the split information of three equal branches. These are not equal.",
            ),
            Mistake("gives split information", spent, "That is the split information alone."),
            Mistake(
                "divides the wrong way", spent / gain, "That is upside down. The gain goes on top."
            ),
            Mistake(
                "divides by the number of branches",
                gain / 3,
                "That divides by the number of branches. Divide by the entropy of their sizes.",
            ),
            Mistake(
                "does not weight the branches",
                (before - bits(mixed) / 3) / spent,
                "That gain counts the three branches alike. Weight each by its share of the rows.",
            ),
            Mistake(
                "has natural logarithms below",
                gain / spent / np.log(2),
                "The gain is in bits, but that split information uses natural logarithms.",
            ),
            Mistake(
                "has natural logarithms above",
                gain / spent * np.log(2),
                "The split information is in bits, but that gain uses natural logarithms.",
            ),
            *uneven * (classes[0] != classes[1]),
        ],
        also_right=[round(gain / spent, 2)],
        hints=[
            f"The branches hold {sizes[0]}, {sizes[1]} and {sizes[2]} of the {m} rows. Only one of "
            "them is mixed."
        ],
    )


def draw_parcels(rng):
    late, on_time, all_late, all_on_time = (2 * rng.integers(1, [4, 4, 6, 6])).tolist()
    rows = [[late, on_time], [0, all_on_time], [all_late, 0]]
    # The numbers fix the order, so that no variant is another with its couriers renamed.
    return {"counts": np.roll(rows, late + all_late, axis=0).tolist()}


task = with_variants(parcels, {"counts": [[4, 4], [0, 4], [4, 0]]}, draw_parcels)

# %% [markdown]
# ## Task 2. How many rows does it take? (2 points, optional)
#
# One column has a different value in every row. Write `rows_to_beat_identifier(entropy, ratio)`.
# `entropy` is $H(S)$, and `ratio` is a useful attribute's gain ratio. Both are above 0, and stay
# the same as rows are added. Return the smallest whole number of rows, 2 or more, at which the
# useful attribute has a **strictly higher** gain ratio than the identifier.


# %%
# Task: rows_to_beat_identifier
def rows_to_beat_identifier(entropy, ratio):
    ### BEGIN SOLUTION
    # entropy / log₂ m < ratio means m > 2^(entropy / ratio).
    return int(2 ** (entropy / ratio)) + 1
    ### END SOLUTION


# %%
check("rows_to_beat_identifier")
### BEGIN HIDDEN TESTS
assert rows_to_beat_identifier(1.25, 0.125) == 1025
assert rows_to_beat_identifier(0.940286, 0.156428) == 65
### END HIDDEN TESTS


# %%
# Definition: rows_to_beat_identifier
def or_at_least_two(name, answer, message):
    """A mistake that can give fewer than 2 rows, and the same with a lower limit."""
    limited = Mistake(f"{name}, to at least 2", lambda h, r: max(2, answer(h, r)), message)
    return [Mistake(name, answer, message), limited]


def with_bound(bound):
    return altered(rows_to_beat_identifier, "int(2 ** (entropy / ratio))", f"int({bound})")


NOT_YET = "With that many rows the identifier has not lost yet."
NO_LOGARITHM = "The identifier's split information is not m, but the entropy of m equal branches."
task = FunctionTask(
    points=2,
    optional=True,
    cases=[
        {"entropy": 1.0, "ratio": 0.4},
        {"entropy": 1.0, "ratio": 0.5},
        {"entropy": 0.5, "ratio": 0.8},
        {"entropy": 1.5, "ratio": 0.5},
        {"entropy": 1.0, "ratio": 0.09},
    ],
    random_case=lambda rng: {"entropy": rng.uniform(0.5, 1.5), "ratio": rng.uniform(0.15, 0.6)},
    mistakes=[
        Mistake(
            "accepts a tie",
            lambda h, r: np.ceil(2 ** (h / r)),
            "With that many rows the two ratios are equal. The useful one must be higher.",
        ),
        *or_at_least_two("rounds down", lambda h, r: int(2 ** (h / r)), NOT_YET),
        Mistake("rounds to the nearest", lambda h, r: round(2 ** (h / r)), NOT_YET),
        Mistake(
            "rounds up and adds one",
            lambda h, r: np.ceil(2 ** (h / r)) + 1,
            "One row fewer is enough. Except in a tie, rounding up and adding 1 goes too far.",
        ),
        Mistake(
            "rounds to the nearest and adds one",
            lambda h, r: round(2 ** (h / r)) + 1,
            "One row fewer is enough. Which way should the point of equal ratios be rounded?",
        ),
        Mistake(
            "does not round",
            lambda h, r: 2 ** (h / r),
            "That is where the two ratios are equal. Return the first whole number beyond it.",
        ),
        Mistake(
            "adds one without rounding",
            lambda h, r: 2 ** (h / r) + 1,
            "That is not a whole number of rows.",
        ),
        *or_at_least_two("leaves out the logarithm", lambda h, r: int(h / r) + 1, NO_LOGARITHM),
        *or_at_least_two("rounds up the logarithm", lambda h, r: np.ceil(h / r), NO_LOGARITHM),
        Mistake(
            "uses natural logarithms",
            with_bound("np.exp(entropy / ratio)"),
            "That fits natural logarithms. Split information is in bits, like the entropy.",
        ),
        Mistake(
            "uses base 10",
            with_bound("10 ** (entropy / ratio)"),
            "That fits logarithms to base 10. Split information is in bits, like the entropy.",
        ),
        Mistake(
            "takes the entropy to be 1",
            with_bound("2 ** (1 / ratio)"),
            "That gives the identifier a gain of 1 bit. It gains all of `entropy`.",
        ),
        Mistake(
            "divides the wrong way",
            with_bound("2 ** (ratio / entropy)"),
            "The fraction is upside down. A weaker attribute should need more rows, not fewer.",
        ),
        Mistake(
            "multiplies the two",
            with_bound("2 ** (ratio * entropy)"),
            "That is far too few for a weak attribute. Write down the identifier's ratio with m "
            "rows, and check which way your comparison or your division goes.",
        ),
        *or_at_least_two(
            "squares",
            with_bound("(entropy / ratio) ** 2"),
            "That squares the fraction. What undoes a logarithm to base 2?",
        ),
        Mistake(
            "stops at once",
            lambda h, r: 2 if h >= r else np.inf,
            "That stops while the identifier is still ahead. Which way does your comparison go?",
        ),
        Mistake(
            "doubles",
            with_bound("2 * entropy / ratio"),
            "That doubles the fraction. What undoes a logarithm to base 2?",
        ),
        Mistake(
            "writes ^ for a power",
            lambda h, r: 2 ^ (h / r),
            "If you wrote `^` for a power, that is `**` in Python.",
        ),
        Mistake(
            "takes the entropy to be 1, and accepts a tie",
            lambda h, r: np.ceil(2 ** (1 / r)),
            "That gives the identifier a gain of 1 bit. It gains all of `entropy`.",
        ),
        Mistake(
            "loses the brackets",
            with_bound("2**entropy / ratio"),
            "That takes the power first and divides afterwards. Are brackets missing?",
        ),
        Mistake(
            "tries only powers of two",
            lambda h, r: 2 ** (int(h / r) + 1),
            "That is the first power of 2 that is enough. Any whole number of rows may be the one.",
        ),
        Mistake(
            "rounds the exponent up",
            lambda h, r: 2 ** np.ceil(h / r),
            "That rounds the exponent. Round only the number of rows, at the end.",
        ),
        Mistake(
            "rounds the exponent down",
            with_bound("2 ** (entropy // ratio)"),
            "That rounds the exponent. Round only the number of rows, at the end.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "trips over a tie",
            lambda h, r: 2 ** (h / r) % 1 == 0,
            "the two ratios are exactly equal at a whole number of rows",
            "The useful attribute must be strictly higher.",
        ),
        Pitfall(
            "starts too late",
            lambda h, r: h < r,
            "the fewest rows allowed are already enough",
            "Where does your search start?",
        ),
        Pitfall(
            "gives up too soon",
            lambda h, r: 2 ** (h / r) > 99,
            "it takes a hundred rows or more",
            "Does your search have an upper limit?",
        ),
        Pitfall(
            "gives up at a thousand",
            lambda h, r: 2 ** (h / r) > 999,
            "it takes a thousand rows or more",
            "Does your search have an upper limit?",
        ),
    ],
    also_right=[lambda h, ratio: next(m for m in range(2, 10**6) if h / np.log2(m) < ratio)],
    hints=[
        "With m rows, what are the identifier's gain and split information?",
        "Solve for m, or count upwards from 2 until the identifier loses.",
    ],
)

# %% [markdown]
# ## Task 3. The average-gain guard (3 points)
#
# Write `guarded_choice(gains, split_informations)`. Both are NumPy arrays with one entry for each
# attribute. First leave out the attributes whose split information is 0; at least one will remain.
# Take the mean gain of those that remain. Any of them whose gain is at least that mean may compete.
# Return the position, in the arrays that you were given, of the competitor with the highest gain
# ratio. In a tie, take the first.


# %%
# Task: guarded_choice
def guarded_choice(gains, split_informations):
    ### BEGIN SOLUTION
    usable = np.flatnonzero(split_informations > 0)
    competing = usable[gains[usable] >= gains[usable].mean()]
    return competing[np.argmax(gains[competing] / split_informations[competing])]
    ### END SOLUTION


# %%
check("guarded_choice")
### BEGIN HIDDEN TESTS
# The four weather attributes, and "is it the third of May?"
weather_gains = np.array([0.113, 0.029, 0.152, 0.048, 0.247])
assert guarded_choice(weather_gains, np.array([0.371, 1.557, 1.0, 0.985, 1.577])) == 4
assert guarded_choice(np.array([0.0, 0.0, 0.3, 0.7]), np.array([0.0, 0.0, 0.4, 2.5])) == 3
### END HIDDEN TESTS


# %%
# Definition: guarded_choice
def best_ratio_among(allowed, gains, spent):
    return max(np.flatnonzero(allowed & (spent > 0)), key=lambda a: gains[a] / spent[a])


def competitors(gains, spent):
    return np.flatnonzero((spent > 0) & (gains >= gains[spent > 0].mean()))


def ratios(gains, spent):
    return (gains / np.where(spent > 0, spent, 1))[competitors(gains, spent)]


def offers(gains, spent):
    return {"gains": np.array(gains), "split_informations": np.array(spent)}


def draw_offers(rng):
    # Sixteenths are exact as floats, so a gain can't miss the mean by rounding.
    gains, spent = rng.choice(np.arange(1, 13), 5, replace=False) / 16, rng.integers(3, 13, 5) / 4
    usable = np.arange(5) != rng.integers(12)
    return offers(gains * usable, spent * usable)


def guarding(*edits):
    return altered(guarded_choice, *edits)


GUARD = "gains[usable] >= gains[usable].mean()"
RATIO = "gains[competing] / split_informations[competing]"
task = FunctionTask(
    points=3,
    cases=[
        offers([0.125, 0.5], [0.25, 2.0]),
        offers([0.75, 0.625, 0.125], [3.0, 1.0, 1.0]),
        offers([0.25, 0.5, 0.75], [1.0, 1.0, 3.0]),
        offers([0.0, 0.375, 0.5], [0.0, 0.5, 2.0]),
        offers([0.0, 0.25, 0.75], [0.0, 1.0, 1.0]),
        offers([0.125, 0.5, 0.75], [1.0, 1.0, 1.5]),
        offers([0.75, 0.5, 0.125], [1.5, 1.0, 1.0]),
        offers([0.0, 0.5], [0.0, 1.0]),
        offers([0.125, 0.25, 0.875], [1.0, 0.25, 2.0]),
        offers([0.0, 0.375, 0.625], [1.0, 0.5, 2.0]),
        offers([0.0, 0.0], [0.0, 1.0]),
        offers([0.25, 0.125, 0.375], [0.5, 1.0, 1.0]),
        offers([0.5, 0.875, 0.0625], [0.75, 1.0, 1.0]),
        offers([0.5, 0.875, 0.0625], [1.0, 1.5, 1.0]),
        offers([0.125, 0.625, 0.75], [0.125, 1.0, 3.0]),
    ],
    random_case=draw_offers,
    mistakes=[
        Mistake(
            "has no guard",
            guarding(GUARD, ":"),
            "That has the highest ratio, but its gain is below the mean.",
        ),
        Mistake(
            "goes by gain",
            guarding(RATIO, "gains[competing]"),
            "That has the highest gain. Gain only decides who may compete.",
        ),
        Mistake(
            "goes by gain alone",
            lambda g, s: np.argmax(g),
            "That has the highest gain. Gain only decides who may compete.",
        ),
        Mistake(
            "asks for more than the mean",
            guarding(">=", ">"),
            "A gain that equals the mean is enough.",
        ),
        Mistake(
            "asks for more than the mean, with a fallback",
            lambda g, s: np.argmax(np.where(g > g[s > 0].mean(), g / np.maximum(s, 1e-9), -1)),
            "A gain that equals the mean is enough.",
        ),
        Mistake(
            "asks for more than the mean, and takes the first left",
            lambda g, s: max(
                np.flatnonzero(s), key=lambda a: (g[a] > g[s > 0].mean()) * g[a] / s[a]
            ),
            "A gain that equals the mean is enough.",
        ),
        Mistake(
            "turns the guard round",
            guarding(">=", "<="),
            "That lets the low gains compete. The guard is there to keep them out.",
        ),
        Mistake(
            "averages over unusable attributes",
            guarding("gains[usable].mean()", "gains.mean()"),
            "Leave out the attributes with no split information before you take the mean.",
        ),
        Mistake(
            "only compares ratios",
            lambda g, s: np.argmax(np.divide(g, s, out=np.full(len(g), np.nan), where=s > 0)),
            "That compares all the ratios, even 0/0. Two rules narrow the field first.",
        ),
        Mistake(
            "guards the ratio",
            lambda g, s: max(
                np.flatnonzero(s), key=lambda a: (g[a] / s[a] >= g[s > 0].mean()) * g[a] / s[a]
            ),
            "That compares each ratio with the mean gain. Compare the gain itself.",
        ),
        Mistake(
            "looks the ratio up among all",
            lambda g, s: np.argmax((s > 0) & (g / np.where(s > 0, s, 1) == ratios(g, s).max())),
            "That attribute has the winner's ratio, but its gain is too low to compete.",
        ),
        Mistake(
            "takes the median",
            guarding("gains[usable].mean()", "np.median(gains[usable])"),
            "That compares each gain with the median. The guard uses the mean.",
        ),
        Mistake(
            "guards by split information",
            guarding(GUARD, GUARD.replace("gains", "split_informations")),
            "That compares the split information with its mean. The guard is about the gain.",
        ),
        Mistake(
            "leaves out gains of 0",
            guarding("split_informations > 0", "gains > 0"),
            "Only a split information of 0 rules an attribute out. A gain of 0 still counts.",
        ),
        Mistake(
            "counts positions among the usable",
            lambda g, s: guarded_choice(g[s > 0], s[s > 0]),
            "That is its position among those that remain. Where does it stand in the whole array?",
        ),
        Mistake(
            "counts positions among the competitors",
            lambda g, s: np.argmax(ratios(g, s)),
            "That is its position among the competitors. Where does it stand in the whole array?",
        ),
        Mistake(
            "maps the position back only once",
            guarding("return competing[", "return usable["),
            "That looks up a position among the competitors in the list of all that remain. The "
            "list was narrowed twice.",
        ),
        Mistake(
            "takes the last in a tie",
            lambda g, s: competitors(g, s)[::-1][np.argmax(ratios(g, s)[::-1])],
            "An earlier competitor has the same ratio. In a tie, take the first.",
        ),
        Mistake(
            "takes the lowest ratio",
            guarding("argmax", "argmin"),
            "That competitor has the lowest ratio. Take the highest, with the gain on top.",
        ),
        Mistake(
            "multiplies the two",
            guarding(RATIO, "split_informations[competing] * gains[competing]"),
            "That multiplies the gain by the split information. A ratio divides.",
        ),
        Mistake(
            "subtracts the split information",
            guarding(RATIO, RATIO.replace("/", "-")),
            "That subtracts the split information from the gain. A ratio divides.",
        ),
        Mistake(
            "goes by split information",
            guarding(RATIO, "-split_informations[competing]"),
            "That competitor has the least split information. Compare the ratios.",
        ),
        Mistake(
            "takes the first competitor",
            lambda g, s: competitors(g, s)[0],
            "That is the first attribute that may compete. Compare its ratio, fraction and all, "
            "with the others'.",
        ),
        Mistake(
            "takes the last competitor",
            lambda g, s: competitors(g, s)[-1],
            "That is the last attribute that may compete. Do you update the best ratio so far?",
        ),
        Mistake(
            "returns the ratio",
            lambda g, s: ratios(g, s).max(),
            "That is the winner's ratio. Return its position.",
        ),
        Mistake(
            "compares the gain with the mean ratio",
            guarding("gains[usable].mean()", "(gains[usable] / split_informations[usable]).mean()"),
            "That compares each gain with the mean ratio. The guard uses the mean gain.",
        ),
        Mistake(
            "takes the middle of the range",
            guarding("gains[usable].mean()", "(gains[usable].min() + gains[usable].max()) / 2"),
            "That compares each gain with the middle of the lowest and the highest. The guard "
            "uses the mean.",
        ),
        Mistake(
            "leaves out a split information below 1",
            guarding("split_informations > 0", "split_informations >= 1"),
            "That also leaves out a split information between 0 and 1. Only 0 itself is ruled out.",
        ),
        Mistake(
            "falls back on the gain",
            lambda g, s: (
                best
                if g[best := best_ratio_among(s > 0, g, s)] >= g[s > 0].mean()
                else np.argmax(g)
            ),
            "When the best ratio may not compete, that takes the best gain. Take the best ratio "
            "of those that may.",
        ),
        Mistake(
            "returns the gain",
            lambda g, s: g[guarded_choice(g, s)],
            "That is the winner's gain. Return its position.",
        ),
        Mistake(
            "returns the competitors",
            competitors,
            "Those are all the competitors. Return the position of the one with the highest ratio.",
        ),
        Mistake(
            "returns all that tie",
            lambda g, s: competitors(g, s)[ratios(g, s) == ratios(g, s).max()],
            "That is a sequence of positions. Return one number: the first of them.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "trips over an unusable attribute",
            lambda g, s: s.min() == 0,
            "an attribute has a split information of 0",
            "Leave it out of the mean and the contest, but count it in the position. Its ratio "
            "would be 0/0.",
        ),
        Pitfall(
            "breaks ties another way",
            lambda g, s: np.sum(ratios(g, s) == ratios(g, s).max()) > 1,
            "two competitors share the highest ratio",
            "Take the first of them.",
        ),
        Pitfall(
            "trips at the mean",
            lambda g, s: g[guarded_choice(g, s)] == g[s > 0].mean(),
            "the winner's gain equals the mean",
            "That is enough to compete.",
        ),
        Pitfall(
            "needs a gain above 0",
            lambda g, s: g.max() == 0,
            "every gain is 0",
            "A competitor with a ratio of 0 still wins if nothing beats it.",
        ),
        Pitfall(
            "lets a low gain win",
            lambda g, s: best_ratio_among(s > 0, g, s) != guarded_choice(g, s),
            "the highest ratio belongs to an attribute whose gain is below the mean",
            "It may not compete. The contest is among the others, by their ratios.",
        ),
    ],
    also_right=[lambda g, s: best_ratio_among(g >= g[s > 0].mean(), g, s)],
    hints=["Keep a list of positions, and narrow it down twice before you compare ratios."],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A clinic's table has 20 patients with two visits each. Half of them have a lifelong condition,
# which is the class. An analyst writes: "I left the patient's code in, as a column of text. It is
# safe, since I use gain ratio and demand two rows in two branches. The best medical test has a gain
# ratio of 0.15." What happens at the root? Answer with a letter, such as `"a"`.
#
# - **(a)** The test wins, because the code fails the rule of two rows.
# - **(b)** The test wins, because split information pushes the code's ratio below 0.15.
# - **(c)** The code wins, and the tree is useless for new patients.
# - **(d)** The code wins, which shows that it is the better predictor for new patients.

# %%
# Task: patient_code_flaw
### BEGIN SOLUTION
patient_code_flaw = "c"
### END SOLUTION

# %%
check("patient_code_flaw")

# %%
# Definition: patient_code_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "How many rows does each patient's branch get?",
        "b": "Work it out. The code makes 20 equal branches, and all of them are pure.",
        "c": "Every branch has two rows, and the ratio is 1 / log₂ 20 = 0.23. Drop the column.",
        "d": "Which branch would a new patient take?",
    },
    hints=["Work out the code's branch sizes, gain and split information."],
)

# %% [markdown]
# ## Task 5. Repair the clinic's ranking (3 points)
#
# A heart clinic wants to know which columns of its records say most about the disease. To real
# measurements we have added two that any such file might have: each patient's code, and the
# clinic's name. The function below gives every value its own branch, numbers included, and ranks
# the columns by gain. (scikit-learn's `mutual_info_score` is the gain in natural logarithms, and
# dividing by `np.log(2)` turns it into bits.) Look at what comes first.
#
# Write the mended function, `ranked_by_ratio(X, y)`. `X` is a DataFrame with no missing values, and
# `y` is a Series of classes. Still give every value its own branch, but score each column by its
# **gain ratio**. Leave out any column whose ratio is undefined, and keep all the others. Return a
# Series like the one below, or a dictionary, from name to ratio, with the highest first.
#
# Any tool is welcome. SciPy's `stats.entropy(counts, base=2)` gives the entropy of a list of
# counts, and a column's `value_counts()` counts the rows of each value.

# %%
import pandas as pd
from scipy import stats
from sklearn.metrics import mutual_info_score

from lecture_lib import datasets


def ranked_by_gain(X, y):
    scores = {name: mutual_info_score(X[name].astype(str), y) / np.log(2) for name in X}
    return pd.Series(scores).sort_values(ascending=False)


heart = datasets.load("heart_cleveland")
measured = ["age", "sex", "chest_pain", "cholesterol", "max_heart_rate", "exercise_angina", "thal"]
records = heart.X[measured].dropna()
records = records.assign(code=[f"P{number}" for number in records.index], clinic="Cleveland")
diagnoses = heart.y[records.index]
# Try your function in a new cell: ranked_by_ratio(records, diagnoses)
print(ranked_by_gain(records, diagnoses).round(3).to_string())


# %%
# Task: ranked_by_ratio
def ranked_by_ratio(X, y):
    ### BEGIN SOLUTION
    scores = {}
    for name in X:
        if X[name].nunique() > 1:
            gain = mutual_info_score(X[name].astype(str), y) / np.log(2)
            scores[name] = gain / stats.entropy(X[name].value_counts(), base=2)
    return pd.Series(scores).sort_values(ascending=False)
    ### END SOLUTION


# %%
check("ranked_by_ratio")
### BEGIN HIDDEN TESTS
tennis = datasets.load("play_tennis")
ranking = dict(ranked_by_ratio(tennis.X.assign(day="Saturday"), tennis.y))
assert list(ranking) == ["outlook", "humidity", "windy", "temperature"]
assert np.allclose(list(ranking.values()), [0.156, 0.152, 0.049, 0.019], atol=0.002)
### END HIDDEN TESTS

# %%
# Probe: ranked_by_ratio
from itertools import pairwise

from lecture_lib import datasets
from lecture_lib.course.errors import Fault


def probe(answer, table, columns, identifier, constant, useless=None):
    data = datasets.load(table)
    X = data.X[columns].dropna()
    X = X.assign(**{identifier: [f"P{number}" for number in X.index]}, **constant)
    if useless:  # each class is dealt evenly to two values, so the gain is exactly 0
        X[useless] = data.y.groupby(data.y).cumcount().mod(2).map({0: "north", 1: "south"})
    result = answer(X.copy(), data.y[X.index])
    if result is None or result is ...:
        return result
    try:
        scores = {name: float(score) for name, score in dict(result).items()}
    except (TypeError, ValueError):
        said = "your code gave no Series or dictionary of numbers. Return each name with its ratio."
        raise Fault("gives no scores", said) from None
    if kept := [name for name in constant if name in scores]:
        raise Fault(
            "keeps a constant column",
            f"you gave `{kept[0]}` a score of {scores[kept[0]]:.3g}. It has one value, so its "
            "ratio is 0/0, whatever a tool makes of that. Leave such columns out. (If you meant "
            "to, is it the column's own values that you test?)",
        )
    if lost := [name for name in X if name not in scores and name not in constant]:
        why = "A gain of 0 gives a ratio of 0" if lost == [useless] else "Its ratio is defined"
        raise Fault(
            "drops a column",
            f"`{lost[0]}` is missing. {why}, so keep it and see where it ranks.",
        )
    if any(first < second - 1e-9 for first, second in pairwise(scores.values())):
        raise Fault("does not rank", "your scores are not in order, with the highest first.")
    return scores


# %%
# Definition: ranked_by_ratio
from sklearn.metrics import completeness_score, normalized_mutual_info_score

from lecture_lib import trees


def by_score(score, fewest_values=2):
    def ranked(X, y):
        usable = [name for name in X if len(set(X[name])) >= fewest_values]
        scores = {name: round(score(y, X[name].astype(str)), 3) for name in usable}
        return {name: scores[name] for name in sorted(scores, key=scores.get, reverse=True)}

    return ranked


def by_candidates(X, y):
    model = trees.DecisionTree(criterion="gain_ratio", max_depth=1).fit(X.astype(str), y)
    return model.candidates()["score"].dropna().sort_values(ascending=False)


def ranking_with(*edits):
    return altered(ranked_by_ratio, *edits)


JOINT = "stats.entropy(X[name].groupby(y).value_counts(), base=2)"
SPENT = "stats.entropy(X[name].value_counts(), base=2)"
task = TableTask(
    points=3,
    cases={
        "the clinic's records": {
            "table": "heart_cleveland",
            "columns": measured,
            "identifier": "code",
            "constant": {"clinic": "Cleveland"},
        },
        "a bank's loans": {
            "table": "german_credit",
            "columns": ["checking_status", "duration", "purpose", "foreign_worker"],
            "identifier": "account",
            "constant": {"currency": "DM"},
            "useless": "office",
        },
    },
    mistakes=[
        Mistake(
            "still gives the gain",
            ranking_with(f" / {SPENT}", ""),
            "Those are still the gains. Charge each column for its branches.",
        ),
        Mistake(
            "divides by the classes' entropy",
            ranking_with("X[name].value_counts()", "y.value_counts()"),
            "That divides every gain by the entropy of the classes, as `completeness_score` does "
            "with its arguments swapped. Split information is the entropy of the column.",
        ),
        Mistake(
            "takes the branches as equal",
            ranking_with(SPENT, "np.log2(X[name].nunique())"),
            "That charges log₂ of the number of values, which is right only for equal branches.",
        ),
        Mistake(
            "divides by the number of values",
            ranking_with(SPENT, "X[name].nunique()"),
            "That divides by the number of branches. Divide by the entropy of their sizes.",
        ),
        Mistake(
            "has natural logarithms below",
            ranking_with(", base=2", ""),
            "The gain is in bits, but that split information uses natural logarithms.",
        ),
        Mistake(
            "has natural logarithms above",
            ranking_with(" / np.log(2)", ""),
            "The split information is in bits, but that gain uses natural logarithms.",
        ),
        Mistake(
            "divides the wrong way",
            ranking_with(f"gain / {SPENT}", f"{SPENT} / gain"),
            "That is upside down. The gain goes on top.",
        ),
        Mistake(
            "gives split information",
            ranking_with("gain / stats", "stats"),
            "Those are the split informations alone.",
        ),
        Mistake(
            "normalises by both entropies",
            by_score(normalized_mutual_info_score),
            "That is `normalized_mutual_info_score`, which divides by the mean of the column's "
            "entropy and the classes'. Gain ratio divides by the column's alone.",
        ),
        Mistake(
            "cuts the numbers at a threshold",
            altered(by_candidates, "X.astype(str)", "X"),
            "That cuts each column of numbers in two, as `DecisionTree` does. Here every value "
            "gets a branch, so turn the numbers into text.",
        ),
        Mistake(
            "divides by the entropy of the pairs",
            ranking_with(SPENT, JOINT),
            "That divides by the entropy of the pairs of value and class. In split information "
            "the classes play no part.",
        ),
        Mistake(
            "divides by log₂ of the rows",
            ranking_with(SPENT, "np.log2(len(X))"),
            "log₂ of the number of rows is the split information only of a column whose values "
            "all differ.",
        ),
        Mistake(
            "multiplies the two",
            ranking_with("gain / stats", "gain * stats"),
            "That multiplies the gain by the split information. A ratio divides.",
        ),
        Mistake(
            "subtracts the split information",
            ranking_with("gain / stats", "gain - stats"),
            "That subtracts the split information from the gain. A ratio divides.",
        ),
        Mistake(
            "multiplies by log 2",
            ranking_with("/ np.log(2)", "* np.log(2)"),
            "Every ratio is too small by the same factor. To turn natural logarithms into bits, "
            "divide by `np.log(2)`, once.",
        ),
        Mistake(
            "has base 10 below",
            ranking_with("base=2", "base=10"),
            "The gain is in bits, but that split information uses logarithms to base 10.",
        ),
        Mistake(
            "counts the counts",
            ranking_with("value_counts()", "value_counts().value_counts()"),
            "That counts the rows twice over. `stats.entropy` takes the counts themselves, one "
            "for each value.",
        ),
        Mistake(
            "divides what is left",
            ranking_with(
                "gain / stats", "(stats.entropy(y.value_counts(), base=2) - gain) / stats"
            ),
            "That has the entropy left on top. The gain is the entropy removed.",
        ),
        Mistake(
            "divides the classes' entropy",
            ranking_with("gain / stats", "stats.entropy(y.value_counts(), base=2) / stats"),
            "That has the entropy of the classes on top. Only a column whose branches are pure "
            "gains all of it.",
        ),
        Mistake(
            "leaves the counts as they are",
            ranking_with(SPENT, "np.log2(len(X) / X[name].value_counts()).sum()"),
            "In the split information, each branch's logarithm counts by its share of the rows.",
        ),
    ],
    caught=[
        ("keeps a constant column", ranked_by_gain),
        ("keeps a constant column", by_score(completeness_score, fewest_values=1)),
        ("drops a column", ranking_with("X[name].nunique() > 1", "1 < X[name].nunique() < len(X)")),
        ("drops a column", lambda X, y: ranked_by_ratio(X, y)[lambda r: r > 1e-9]),
        ("does not rank", ranking_with("ascending=False", "")),
        ("gives no scores", lambda X, y: list(ranked_by_ratio(X, y).index)),
    ],
    also_right=[by_score(completeness_score), by_candidates],
    afterwards="At the clinic, `thal` (a scan of the heart) and `exercise_angina` now lead, and "
    "`cholesterol` has dropped from second to fifth. But the code is still third, ahead of "
    "`chest_pain`. Gain ratio shrinks an identifier's lead; the cure is to drop the column.",
    hints=[
        "Split information is the entropy of the column's own value counts.",
        "Which column has a split information of 0? `nunique()` finds it before you divide.",
    ],
)

# %% [markdown]
# ## Task 6. Build your own tree, step 4: gain ratio (3 points)
#
# The next cell holds the learner that you began in exercises 02 and 03. A row is a dictionary of
# text, with its class under `"y"`. `grow_tree` now takes a function that scores the attributes, and
# asks the one with the highest score, or the first of them in a tie. So a new criterion is just a
# new function.
#
# Write `my_ratios(rows, min_rows)`, which returns a dictionary from each attribute that may be
# asked to its gain ratio. An attribute may be asked if **at least two of its branches have at least
# `min_rows` rows each**, even if it gains nothing. `min_rows` is 1 or more, and the dictionary may
# be empty. All the branches count in the ratio, the small ones too.
#
# Use the helpers, but no ready-made gain ratio, from the library or from scikit-learn.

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


def grow_tree(rows, scores_of, depth=np.inf):
    """Steps 1 and 2. `scores_of(rows)` gives a score to each question that may be asked."""
    guess = commonest_class(rows)
    if depth == 0 or len(class_tally(rows)) == 1 or not (scores := scores_of(rows)):
        return guess
    parts = divide_rows(rows, best_key(scores))
    branches = {value: grow_tree(part, scores_of, depth - 1) for value, part in parts.items()}
    return {"ask": best_key(scores), "guess": guess, "branches": branches}


play_tennis = datasets.load("play_tennis")
dated_rows = rows_of(play_tennis.X.assign(date=[f"week {n}" for n in range(1, 15)]), play_tennis.y)
# See your tree in a new cell, then try 2 for the 1:
# grow_tree(dated_rows, lambda rows: my_ratios(rows, 1))


# %%
# Task: my_ratios
def my_ratios(rows, min_rows):
    ### BEGIN SOLUTION
    ratios = {}
    for name in rows[0]:
        sizes = [len(part) for part in divide_rows(rows, name).values()]
        if name != "y" and sum(n >= min_rows for n in sizes) >= 2:
            split_information = sum(n / len(rows) * log2(len(rows) / n) for n in sizes)
            ratios[name] = gain_from(rows, name) / split_information
    return ratios
    ### END SOLUTION


# %%
check("my_ratios")
### BEGIN HIDDEN TESTS
saturdays = datasets.load("play_tennis")
fortnight = saturdays.X.assign(date=list("abcdefghijklmn"), y=saturdays.y).to_dict("records")
assert np.isclose(my_ratios(fortnight, 1)["date"], 0.940286 / np.log2(14), atol=1e-5)
assert np.isclose(my_ratios(fortnight, 5)["outlook"], 0.156428, atol=1e-5)
assert set(my_ratios(fortnight, 5)) == {"outlook", "humidity", "windy"}
### END HIDDEN TESTS

# %%
# Definition: my_ratios
from sklearn.metrics import completeness_score

from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered
from lecture_lib.trees import DecisionTree, gain_ratio
from lecture_lib.trees.plain import gain_per_bit


def toy_rows(names, *lines):
    return [dict(zip(names.split(), line.split(), strict=True)) for line in lines]


def drawn_rows(rng, m):
    columns = {"sky": ["sun", "rain", "fog"], "air": ["dry", "wet"], "y": ["no", "yes", "maybe"]}
    columns["y"] = columns["y"][: rng.choice([2, 2, 3])]
    return [{name: str(rng.choice(values)) for name, values in columns.items()} for _ in range(m)]


def ratios_allowing(rule):
    return altered(my_ratios, "sum(n >= min_rows for n in sizes) >= 2", rule)


def ratios_over(divisor):
    return altered(my_ratios, "/ split_information", f"/ ({divisor})")


def ratios_by_relabelling(rows, min_rows):
    ratios = {}
    for name in rows[0].keys() - {"y"}:
        relabelled = [{"y": row[name]} for row in rows]
        sizes = sorted(class_tally(relabelled).values())
        if len(sizes) > 1 and sizes[-2] >= min_rows:
            ratios[name] = gain_from(rows, name) / class_entropy(relabelled)
    return ratios


def branch_sizes(rows):
    return [[*map(len, divide_rows(rows, name).values())] for name in rows[0] if name != "y"]


five_days = toy_rows("sky y", "sun yes", "sun yes", "rain no", "rain yes", "fog no")
task = FunctionTask(
    points=3,
    cases=[
        {"rows": toy_rows("sky y", "sun yes", "sun yes", "rain no", "fog no"), "min_rows": 1},
        {"rows": toy_rows("sky y", "sun yes", "sun no", "rain no"), "min_rows": 1},
        {"rows": toy_rows("sky air y", "sun dry yes", "sun wet no"), "min_rows": 1},
        {"rows": toy_rows("sky y", "sun yes", "sun yes", "rain no", "fog no"), "min_rows": 2},
        {"rows": toy_rows("sky y", "sun yes", "sun no", "rain yes", "rain no"), "min_rows": 2},
        {"rows": toy_rows("sky y", "sun yes", "rain no", "fog no"), "min_rows": 2},
        {"rows": five_days, "min_rows": 2},
        {"rows": five_days[::-1], "min_rows": 2},
        {"rows": five_days[:4] + five_days[1:3], "min_rows": 3},
        {"rows": toy_rows("y sky", "yes sun", "no sun", "no rain"), "min_rows": 1},
    ],
    random_case=lambda rng: {
        "rows": drawn_rows(rng, rng.integers(5, 9)),
        "min_rows": rng.choice([1, 1, 2, 2, 3]),
    },
    mistakes=[
        Mistake(
            "gives gains",
            ratios_over("1"),
            "Those are the gains. Divide each by its split information.",
        ),
        Mistake(
            "gives split informations",
            altered(my_ratios, "gain_from(rows, name) / ", ""),
            "Those are the split informations. Each belongs underneath a gain.",
        ),
        Mistake(
            "divides by the entropy of the class",
            ratios_over("class_entropy(rows)"),
            "That divides by the entropy of the class. Split information is the entropy of the "
            "branch sizes.",
        ),
        Mistake(
            "divides by the entropy that is left",
            ratios_over("class_entropy(rows) - gain_from(rows, name)"),
            "That divides by the entropy that is left in the branches. In split information "
            "the classes play no part.",
        ),
        Mistake(
            "divides by the number of branches",
            ratios_over("len(sizes)"),
            "That divides by the number of branches. Divide by the entropy of their sizes.",
        ),
        Mistake(
            "takes the branches as equal",
            ratios_over("log2(len(sizes))"),
            "log₂ of the number of branches is the split information only if they are equal in "
            "size.",
        ),
        Mistake(
            "does not weight the branches",
            ratios_over("sum(log2(len(rows) / n) for n in sizes)"),
            "In the split information, each branch's logarithm counts by its share of the rows.",
        ),
        Mistake(
            "weights by counts",
            ratios_over("split_information * len(rows)"),
            "In the split information, a branch counts by its share of the rows, and not by "
            "its number of rows.",
        ),
        Mistake(
            "loses a minus",
            ratios_over("-split_information"),
            "The split information has come out negative. The logarithm of a share is below 0, "
            "so turn the share over.",
        ),
        Mistake(
            "uses the natural logarithm",
            ratios_over("split_information * np.log(2)"),
            "The gain is in bits, so the split information needs `log2` too.",
        ),
        Mistake(
            "keeps the last branch's term",
            ratios_over("sizes[-1] / len(rows) * log2(len(rows) / sizes[-1])"),
            "That split information has only the last branch's term. Add up the terms of all "
            "the branches.",
        ),
        Mistake(
            "leaves small branches out",
            altered(my_ratios, "/ n) for n in sizes", "/ n) for n in sizes if n >= min_rows"),
            "That leaves the small branches out of the split information. `min_rows` only "
            "decides whether the attribute may be asked.",
        ),
        Mistake(
            "scores the class",
            altered(my_ratios, 'name != "y" and ', ""),
            '"y" is the class. A tree can\'t ask for it.',
        ),
        Mistake(
            "ignores min_rows",
            ratios_allowing("len(sizes) >= 2"),
            "That allows every attribute with two branches, however small. Use `min_rows`.",
        ),
        Mistake(
            "wants more than min_rows",
            altered(my_ratios, ">= min_rows", "> min_rows"),
            "A branch with exactly `min_rows` rows is large enough.",
        ),
        Mistake(
            "wants every branch large",
            ratios_allowing("len(sizes) >= 2 and min(sizes) >= min_rows"),
            "That wants every branch to be large enough. Two are enough.",
        ),
        Mistake(
            "tests the smallest branch",
            ratios_allowing("min(sizes) >= min_rows"),
            "That tests the smallest branch. Count the branches that are large enough: there "
            "must be two, and others may be small.",
        ),
        Mistake(
            "wants one large branch",
            ratios_allowing("len(sizes) >= 2 and max(sizes) >= min_rows"),
            "One large branch is not enough. There must be two.",
        ),
        Mistake(
            "wants three large branches",
            altered(my_ratios, ">= 2", "> 2"),
            "That wants three large branches. Two are enough.",
        ),
        Mistake(
            "wants exactly two large branches",
            altered(my_ratios, ">= 2", "== 2"),
            "That wants exactly two large branches. More are welcome.",
        ),
        Mistake(
            "drops a gain of 0",
            altered(
                my_ratios, "return ratios", "return {k: r for k, r in ratios.items() if r > 1e-9}"
            ),
            "An attribute that gains nothing may still be asked. Its ratio is 0.",
        ),
        Mistake(
            "scores refused attributes 0",
            lambda rows, k: {name: 0 for name in rows[0] if name != "y"} | my_ratios(rows, k),
            "Leave out an attribute that may not be asked. With a score of 0 the tree could "
            "still choose it.",
        ),
        Mistake(
            "returns too soon",
            lambda rows, k: dict([*my_ratios(rows, k).items()][:1]),
            "That stops at the first attribute that may be asked. Is the `return` inside the loop?",
        ),
        Mistake(
            "carries the sum over",
            altered(
                my_ratios,
                "ratios = {}",
                "ratios, split_information = {}, 0",
                "tion = sum",
                "tion += sum",
            ),
            "The first ratio is right, but the later ones are too small. Start each "
            "attribute's split information at 0.",
        ),
        Mistake(
            "returns the winner",
            lambda rows, k: best_key(my_ratios(rows, k)),
            "That is the winner. Return all the ratios, by name, and `grow_tree` will choose.",
        ),
        Mistake(
            "always wants two rows",
            altered(my_ratios, ">= min_rows", ">= 2"),
            "That wants two rows in a branch, whatever `min_rows` is.",
        ),
        Mistake(
            "swaps the two numbers",
            ratios_allowing("len(sizes) >= 2 and sum(n >= 2 for n in sizes) >= min_rows"),
            "That wants `min_rows` branches of two rows. The rule is two branches of `min_rows` "
            "rows.",
        ),
        Mistake(
            "wants min_rows branches",
            ratios_allowing("sum(n >= min_rows for n in sizes) >= max(2, min_rows)"),
            "`min_rows` is the size of a branch. The number of branches that must reach it is "
            "always two.",
        ),
        Mistake(
            "tests the first two branches",
            ratios_allowing("len(sizes) >= 2 and min(sizes[:2]) >= min_rows"),
            "That tests the first two branches. Any two will do.",
        ),
        Mistake(
            "tests the number of rows",
            ratios_allowing("len(sizes) >= 2 and len(rows) >= 2 * min_rows"),
            "Enough rows in all is not enough. Two of the branches must each have `min_rows`.",
        ),
        Mistake(
            "wants exactly min_rows",
            altered(my_ratios, ">= min_rows", "== min_rows"),
            "That wants branches of exactly `min_rows` rows. Larger ones count too.",
        ),
        Mistake(
            "counts the small branches",
            altered(my_ratios, ">= min_rows", "<= min_rows"),
            "That counts the branches with at most `min_rows` rows. They need at least that many.",
        ),
        Mistake(
            "tests the classes' sizes",
            ratios_allowing(
                "len(sizes) >= 2 and sum(n >= min_rows for n in class_tally(rows).values()) >= 2"
            ),
            "That tests the sizes of the classes. The rule is about the attribute's branches.",
        ),
        Mistake(
            "leaves small branches out altogether",
            lambda rows, k: {
                name: my_ratios(
                    [row for row in rows if len(divide_rows(rows, name)[row[name]]) >= k], k
                )[name]
                for name in my_ratios(rows, k)
            },
            "That leaves out the rows of the small branches. `min_rows` only decides whether the "
            "attribute may be asked.",
        ),
        Mistake(
            "stops at a refused attribute",
            altered(
                my_ratios,
                "    return ratios",
                '        elif name != "y":\n            break\n    return ratios',
            ),
            "That stops at the first attribute that may not be asked. Go on to the next.",
        ),
        Mistake(
            "keeps the last attribute",
            lambda rows, k: dict([*my_ratios(rows, k).items()][-1:]),
            "That keeps only the last attribute that may be asked. Is the dictionary made afresh "
            "inside the loop?",
        ),
        Mistake(
            "multiplies the two",
            ratios_over("1 / split_information"),
            "That multiplies the gain by the split information. A ratio divides.",
        ),
        Mistake(
            "divides the wrong way",
            altered(
                my_ratios,
                "gain_from(rows, name) / split_information",
                "split_information / gain_from(rows, name)",
            ),
            "That is upside down. The gain goes on top.",
        ),
        Mistake(
            "divides by log₂ of the rows",
            ratios_over("log2(len(rows))"),
            "log₂ of the number of rows is the split information only if each branch has one row.",
        ),
        Mistake(
            "adds up the branches' entropies",
            ratios_over("sum(map(class_entropy, divide_rows(rows, name).values()))"),
            "That divides by the entropies of the classes in the branches. In split information "
            "the classes play no part.",
        ),
        Mistake(
            "takes shares of the branches",
            altered(
                my_ratios,
                "n / len(rows) * log2(len(rows) / n)",
                "n / len(sizes) * log2(len(sizes) / n)",
            ),
            "A branch's share is its rows over all the rows, not over the number of branches.",
        ),
        Mistake(
            "averages the terms",
            ratios_over("split_information / len(sizes)"),
            "That averages the branches' terms. They are weighted already, so add them up.",
        ),
        Mistake(
            "keeps the first branch's term",
            ratios_over("sizes[0] / len(rows) * log2(len(rows) / sizes[0])"),
            "That split information has only the first branch's term. Add up the terms of all the "
            "branches.",
        ),
        Mistake(
            "uses base 10",
            ratios_over("split_information * np.log10(2)"),
            "The gain is in bits, so the split information needs `log2` too.",
        ),
        Mistake(
            "takes the logarithm of the count",
            altered(my_ratios, "log2(len(rows) / n)", "log2(n)"),
            "That takes the logarithm of a branch's number of rows. It should be of all the rows "
            "over that number.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a single value",
            lambda rows, k: any(len(sizes) == 1 for sizes in branch_sizes(rows)),
            "an attribute has only one value",
            "Its split information is 0. Apply the rule of two branches before you divide.",
        ),
        Pitfall(
            "mishandles small branches",
            lambda rows, k: any(min(sizes) < k for sizes in branch_sizes(rows)),
            "some branch has fewer than `min_rows` rows",
            "Count the branches that are large enough. With two or more, all the rows go into "
            "the ratio, and with fewer the attribute is left out.",
        ),
        Pitfall(
            "mishandles an empty result",
            lambda rows, k: not my_ratios(rows, k),
            "no attribute may be asked",
            "Then return an empty dictionary.",
        ),
        Pitfall(
            "assumes where the class is",
            lambda rows, k: next(iter(rows[0])) == "y",
            "the class is not the last entry of a row",
            "Leave it out by its name.",
        ),
    ],
    refuses=[gain_ratio, gain_per_bit, completeness_score, DecisionTree],
    also_right=[ratios_by_relabelling],
    afterwards="On `dated_rows`, your learner asks for the date when `min_rows` is 1. At 2 it "
    "grows the tree of lesson 02.",
    hints=[
        'Loop over the keys of `rows[0]`, and skip "y". For each attribute, list the sizes of '
        "the parts that `divide_rows` gives.",
        "Those sizes decide whether it may be asked, and they are all that the split "
        "information needs. `gain_from` gives the top of the fraction.",
    ],
)
