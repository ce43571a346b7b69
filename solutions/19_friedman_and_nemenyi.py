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
# # Exercise 19. Friedman and Nemenyi
#
# *35 minutes, and 5 more for the side puzzle · goes with
# [lesson 19](../notebooks/19_friedman_and_nemenyi.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("19_friedman_and_nemenyi")

# %% [markdown]
# ## Task 1. Friedman's χ², by hand (2 points)
#
# Here are the error rates of three learners on four data sets. What is Friedman's $\chi^2$, not
# corrected for ties? Give at least two decimals, or write the arithmetic.
#
# | Data set | A | B | C |
# | --- | --- | --- | --- |
# | 1 | 0.10 | 0.12 | 0.20 |
# | 2 | 0.31 | 0.30 | 0.35 |
# | 3 | 0.05 | 0.05 | 0.06 |
# | 4 | 0.22 | 0.40 | 0.25 |

# %%
# Task: four_sets_chi_squared
### BEGIN SOLUTION
# The ranks are (1, 2, 3), (2, 1, 3), (1.5, 1.5, 3) and (1, 3, 2), and the middle is 2.
four_sets_chi_squared = 12 * 4 / (3 * 4) * ((1.375 - 2) ** 2 + (1.875 - 2) ** 2 + (2.75 - 2) ** 2)
### END SOLUTION

# %%
check("four_sets_chi_squared")

# %%
# Definition: four_sets_chi_squared
from scipy import stats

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


def four_data_sets(percents, tied):
    """A and B tie on the data set numbered `tied`, and there are no other ties."""
    errors = np.array(percents) / 100
    ranks = stats.rankdata(errors, axis=1)
    gaps = ranks.mean(axis=0) - 2

    def chi_squared(ranks):
        return 4 * np.sum((ranks.mean(axis=0) - 2) ** 2)

    def listed(numbers):
        return ", ".join(f"{number:g}" for number in numbers)

    right, nudge = chi_squared(ranks), np.array([0, 0.001, 0])
    rows = [f"| {i} | {a:.2f} | {b:.2f} | {c:.2f} |" for i, (a, b, c) in enumerate(errors, start=1)]
    return ValueTask(
        points=2,
        question="Here are the error rates of three learners on four data sets. What is Friedman's "
        r"$\chi^2$, not corrected for ties? Give at least two decimals, or write the arithmetic."
        "\n\n| Data set | A | B | C |\n| --- | --- | --- | --- |\n" + "\n".join(rows),
        answer=right,
        worked=f"Row by row, the ranks are ({'), ('.join(map(listed, ranks))}). The mean ranks are "
        f"{listed(gaps + 2)}, and the middle is 2. The factor is 12 · 4 / (3 · 4) = 4, so χ² = "
        f"4 · ({' + '.join(f'{abs(gap):g}²' for gap in gaps)}) = {right:g}.",
        tolerance=0.006,
        mistakes=[
            Mistake(
                "gives F", 3 * right / (8 - right), "That is Iman and Davenport's F, made from χ²."
            ),
            Mistake(
                "gives A the tie",
                chi_squared(stats.rankdata(errors + nudge, axis=1)),
                f"A and B tie on data set {tied}, so they share two ranks.",
            ),
            Mistake(
                "gives B the tie",
                chi_squared(stats.rankdata(errors - nudge, axis=1)),
                f"Neither A nor B is ahead on data set {tied}: they share two ranks.",
            ),
            Mistake(
                "gives both the better rank",
                chi_squared(stats.rankdata(errors, "min", axis=1)),
                "Tied learners get the mean of the two ranks that they cover, not the better one.",
            ),
            Mistake(
                "corrects for ties",
                stats.friedmanchisquare(*errors.T).statistic,
                "That is corrected for ties, as in SciPy.",
            ),
            Mistake(
                "forgets the factor",
                right / 4,
                "That is the sum of the squared distances. It still has to be scaled.",
            ),
            Mistake(
                "uses rank sums",
                16 * right,
                "That has sums of ranks where the formula has mean ranks.",
            ),
            Mistake(
                "swaps N and L",
                right / 4 * 36 / 20,
                "In the factor, N counts the data sets and L the learners.",
            ),
            Mistake(
                "does not square",
                4 * abs(gaps).sum(),
                "Square each mean rank's distance from the middle.",
            ),
        ],
        also_right=[np.floor(100 * right + 0.5) / 100, np.ceil(100 * right - 0.5) / 100],
        hints=[
            "Rank within each row, then take the mean of each column. The three means sum to 6."
        ],
    )


def draw_errors(rng):
    handicaps = (
        rng.permutation(3) * 6
    )  # without them, χ² is nearly always one of three small values
    gaps = [handicaps + 3 * rng.integers(5, size=3) + np.arange(3) for _ in range(4)]
    percents = [rng.integers(3, 20) + row for row in gaps]
    tied = int(rng.integers(4))
    percents[tied][1] = percents[tied][0]
    return {"percents": percents, "tied": tied + 1}


first_table = {"percents": [[10, 12, 20], [31, 30, 35], [5, 5, 6], [22, 40, 25]], "tied": 3}
task = with_variants(four_data_sets, first_table, draw_errors)

# %% [markdown]
# ## Task 2. Mean ranks (3 points)
#
# Write `mean_ranks_of(errors)`. `errors` is a two-dimensional array of error rates, with a row for
# each data set and a column for each learner. Return each learner's mean rank, in the columns'
# order, as a list or an array. The lowest error has rank 1, and ties share. Work out the ranks
# yourself, without SciPy's `rankdata` or the library's `rank_table`.


# %%
# Task: mean_ranks_of
def mean_ranks_of(errors):
    ### BEGIN SOLUTION
    # A learner moves down one rank for each that beats it, and half a rank for each other it ties.
    ranks = [[1 + np.sum(row < e) + (np.sum(row == e) - 1) / 2 for e in row] for row in errors]
    return np.mean(ranks, axis=0)
    ### END SOLUTION


# %%
check("mean_ranks_of")
### BEGIN HIDDEN TESTS
table = np.array([[0.07, 0.07, 0.07, 0.01], [0.9, 0.6, 0.7, 0.8]])
assert np.allclose(mean_ranks_of(table), [3.5, 2, 2.5, 2])
### END HIDDEN TESTS

# %%
# Definition: mean_ranks_of
from lecture_lib import significance

BETTER, SHARE = "np.sum(row < e)", "(np.sum(row == e) - 1) / 2"


def ranks_with(*edits):
    return altered(mean_ranks_of, *edits)


def places(errors):
    return errors.argsort(kind="stable").argsort() + 1


def both_ways(errors):
    """A tie is broken from the left and from the right, and the two are averaged."""
    return list((places(errors) + places(errors[:, ::-1])[:, ::-1]).mean(axis=0) / 2)


def draw_table(rng):
    """Ties come only in rows of three: in longer rows, `argsort` breaks them unpredictably."""
    if rng.random() < 0.5:
        return {"errors": rng.integers(1, 5, (4, 3)) / 10}
    return {"errors": rng.choice(np.arange(1, 60), (3, 4), replace=False) / 100}


def most_tied(errors):
    return max(np.sum(row == e) for row in errors for e in row)


task = FunctionTask(
    points=3,
    cases=[
        {"errors": np.array([[0.3, 0.1, 0.2]])},
        {"errors": np.array([[0.1, 0.1, 0.2], [0.2, 0.3, 0.4]])},
        {"errors": np.array([[0.2, 0.2, 0.2]])},
        {"errors": np.array([[0.1, 0.2], [0.4, 0.3], [0.2, 0.5]])},
        {"errors": np.array([[0.123, 0.121, 0.122], [0.5, 0.7, 0.6]])},
    ],
    random_case=draw_table,
    mistakes=[
        Mistake(
            "ranks the highest first",
            ranks_with("row < e", "row > e"),
            "That gives rank 1 to the highest number, but these are errors.",
        ),
        Mistake(
            "breaks ties by position",
            lambda e: places(e).mean(axis=0),
            "That lets the earlier column win a tie. Tied learners share the mean of their ranks.",
        ),
        Mistake(
            "gives ties the best rank",
            ranks_with(SHARE, "0"),
            "That gives tied learners the best of their ranks, rather than the mean.",
        ),
        Mistake(
            "gives ties the worst rank",
            ranks_with("- 1) / 2", "- 1)"),
            "That gives tied learners the worst of their ranks, rather than the mean.",
        ),
        Mistake(
            "ranks the distinct values",
            ranks_with(BETTER, "np.sum(np.unique(row) < e)", SHARE, "0"),
            "That ranks the distinct values. Tied learners cover several ranks, and share their "
            "mean.",
        ),
        Mistake(
            "handles only ties of two",
            ranks_with(SHARE, "(np.sum(row == e) > 1) / 2"),
            "That adds a half for any tie. Three tied learners cover three ranks.",
        ),
        Mistake(
            "ties with itself",
            ranks_with(SHARE, "np.sum(row == e) / 2"),
            "Every rank is a half too high. Does a learner tie with itself?",
        ),
        Mistake(
            "is a half too low",
            ranks_with(SHARE, "(np.sum(row == e) - 2) / 2"),
            "Every rank is a half too low. A learner that is best on its own has rank 1.",
        ),
        Mistake(
            "drops the halves",
            ranks_with("- 1) / 2", "- 1) // 2"),
            "A shared rank has lost its half. Look for `//` or an array of whole numbers.",
        ),
        Mistake(
            "takes argsort for ranks",
            lambda e: (np.argsort(e, kind="stable") + 1).mean(axis=0),
            "`argsort` says which learner is in each place, not which place each learner is in.",
        ),
        Mistake(
            "takes argsort from 0",
            lambda e: np.argsort(e, kind="stable").mean(axis=0),
            "`argsort` gives the learners' positions, from 0, in sorted order. Those are not their "
            "ranks.",
        ),
        Mistake(
            "counts from 0 and breaks ties",
            lambda e: places(e).mean(axis=0) - 1,
            "Those ranks start at 0, and the earlier column wins a tie. They start at 1, and ties "
            "share.",
        ),
        Mistake(
            "averages each row",
            ranks_with("axis=0", "axis=1"),
            "That averages each data set's ranks. Average each learner's, over the data sets.",
        ),
        Mistake(
            "averages everything",
            ranks_with(", axis=0", ""),
            "That is the mean of all the ranks. Return one mean for each learner.",
        ),
        Mistake(
            "does not average",
            ranks_with("np.mean(ranks, axis=0)", "ranks"),
            "Those are the ranks on each data set. Return each learner's mean.",
        ),
        Mistake(
            "ranks down the columns",
            ranks_with("in errors]", "in errors.T]", "axis=0", "axis=1"),
            "That ranks the data sets for each learner. Rank the learners within each row.",
        ),
        Mistake(
            "takes rows for learners",
            lambda e: mean_ranks_of(e.T),
            "That takes the rows for the learners. Each learner is a column.",
        ),
        Mistake(
            "ranks the whole table",
            ranks_with("row < e", "errors < e", "row == e", "errors == e"),
            "That ranks all the table's entries together. Each data set has its own ranks.",
        ),
        Mistake(
            "ranks the mean errors",
            lambda e: mean_ranks_of(e.mean(axis=0, keepdims=True).round(9)),
            "That averages the errors and then ranks them. Rank on each data set first.",
        ),
        Mistake(
            "averages the errors",
            lambda e: e.mean(axis=0),
            "Those are mean errors. Turn each row into ranks first.",
        ),
        Mistake(
            "keeps the last row",
            lambda e: mean_ranks_of(e[-1:]),
            "Those are the ranks on the last data set alone.",
        ),
        Mistake(
            "keeps the first row",
            lambda e: mean_ranks_of(e[:1]),
            "Those are the ranks on the first data set alone. Is your `return` inside the loop?",
        ),
        Mistake(
            "divides by the learners",
            ranks_with("np.mean(ranks, axis=0)", "np.sum(ranks, axis=0) / errors.shape[1]"),
            "That divides each sum of ranks by the number of learners. The mean is over the data "
            "sets.",
        ),
        Mistake(
            "takes the median",
            ranks_with("np.mean", "np.median"),
            "Those are median ranks. Take the mean.",
        ),
        Mistake(
            "gives ties to the later column",
            lambda e: places(e[:, ::-1]).mean(axis=0)[::-1],
            "That lets the later column win a tie. Tied learners share the mean of their ranks.",
        ),
        Mistake(
            "counts ties as better",
            ranks_with("row < e", "row <= e"),
            "That counts a learner, and those that tie with it, among the better ones.",
        ),
        Mistake(
            "counts ties as better, from 0",
            ranks_with("1 + np.sum(row < e)", "np.sum(row <= e)"),
            "Tied learners have been counted twice: among the better ones, and again for their "
            "share.",
        ),
        Mistake(
            "gives ties the best rank, from 0",
            ranks_with("1 + np", "np", SHARE, "0"),
            "Those ranks start at 0, and ties get the best of theirs. They start at 1, and ties "
            "share.",
        ),
        Mistake(
            "shares among the distinct values",
            ranks_with(BETTER, "np.sum(np.unique(row) < e)"),
            "After a tie, the next learner comes behind all those that tied. Count learners, not "
            "values.",
        ),
        Mistake(
            "divides the rank among the tied",
            ranks_with(
                "1 + np.sum(row < e) + ", "(1 + np.sum(row < e)) / np.sum(row == e)", SHARE, ""
            ),
            "That divides one rank among the tied learners. They get the mean of all the ranks "
            "that they cover.",
        ),
        Mistake(
            "subtracts the share",
            ranks_with(") + (np", ") - (np"),
            "That moves tied learners up. They cover their rank and the ones after it.",
        ),
        Mistake(
            "ranks the highest first, and breaks ties",
            lambda e: places(-e).mean(axis=0),
            "That gives rank 1 to the highest error, and tied learners do not share.",
        ),
        Mistake(
            "ranks the sorted rows",
            lambda e: mean_ranks_of(np.sort(e)),
            "Those ranks are in sorted order. Each belongs in the column of the learner that "
            "earned it.",
        ),
        Mistake(
            "overwrites the totals",
            lambda e: mean_ranks_of(e[-1:]) / len(e),
            "That divides the last data set's ranks by the number of data sets. Add each row's "
            "ranks to the totals.",
        ),
        Mistake(
            "leaves out the last row",
            lambda e: mean_ranks_of(e[:-1]),
            "That leaves out the last data set.",
        ),
        Mistake(
            "rounds the errors",
            lambda e: mean_ranks_of(e.round(2)),
            "That rounds the errors, and so makes ties that are not there.",
        ),
        Mistake(
            "ranks the mean ranks",
            lambda e: mean_ranks_of(mean_ranks_of(e)[None]),
            "That ranks the mean ranks once more. Return them as they are.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles ties",
            lambda e: most_tied(e) > 1,
            "learners tie",
            "They share the mean of the ranks that they cover, and the next learner comes after "
            "all of those.",
        ),
        Pitfall(
            "mishandles larger ties",
            lambda e: most_tied(e) > 2,
            "three or more learners tie",
            "They all get the mean of all the ranks that they cover.",
        ),
    ],
    refuses=[stats.rankdata, significance.rank_table],
    also_right=[both_ways],
    hints=[
        "There is no need to sort. Within a row, count the learners that have a lower error.",
        "Start at 1. Add 1 for each learner that is better, and a half for each other that ties.",
    ],
)

# %% [markdown]
# ## Task 3. Plan a benchmark (2 points, optional)
#
# Write `data_sets_needed(learners, gap, q)`. It returns the smallest whole number of data sets for
# which the critical difference is at most `gap`. `learners` is their number $L$, and `q` is
# $q_\alpha$.


# %%
# Task: data_sets_needed
def data_sets_needed(learners, gap, q):
    ### BEGIN SOLUTION
    return int(np.ceil(learners * (learners + 1) / 6 * (q / gap) ** 2))
    ### END SOLUTION


# %%
check("data_sets_needed")
### BEGIN HIDDEN TESTS
assert data_sets_needed(4, 1.26, 2.569) == 14
assert data_sets_needed(10, 1.0, 3.164) == 184
### END HIDDEN TESTS


# %%
# Definition: data_sets_needed
def needed_with(*edits):
    return altered(data_sets_needed, *edits)


def draw_plan(rng):
    learners = int(rng.integers(3, 8))
    q = {3: 2.344, 4: 2.569, 5: 2.728, 6: 2.85, 7: 2.948}[learners]
    return {"learners": learners, "gap": rng.choice([0.4, 0.7, 0.8, 1.1, 1.3, 1.7]), "q": q}


PAIRS, RATIO = "learners * (learners + 1)", "(q / gap) ** 2"
task = FunctionTask(
    points=2,
    optional=True,
    cases=[
        {"learners": 2, "gap": 0.5, "q": 1.96},
        {"learners": 3, "gap": 1.0, "q": 2.344},
        {"learners": 2, "gap": 0.5, "q": 2.0},
        {"learners": 8, "gap": 0.3, "q": 3.031},
    ],
    random_case=draw_plan,
    mistakes=[
        Mistake(
            "rounds down",
            lambda n, gap, q: int(n * (n + 1) / 6 * (q / gap) ** 2),
            "With that many, the critical difference is still a little above the gap.",
        ),
        Mistake(
            "does not round",
            lambda n, gap, q: n * (n + 1) / 6 * (q / gap) ** 2,
            "Data sets come in whole numbers.",
        ),
        Mistake(
            "forgets the root",
            lambda n, gap, q: np.ceil(n * (n + 1) / 6 * q / gap),
            "N is under a square root in the critical difference.",
        ),
        Mistake(
            "rounds to the nearest",
            lambda n, gap, q: round(n * (n + 1) / 6 * (q / gap) ** 2),
            "With that many, the critical difference is still too large. Which way must you round?",
        ),
        Mistake(
            "wants less than the gap",
            lambda n, gap, q: int(n * (n + 1) / 6 * (q / gap) ** 2) + 1,
            "With one fewer, the critical difference equals the gap, and that is enough.",
        ),
        Mistake(
            "always steps back",
            needed_with("return ", "return -1 + "),
            "That is the last number that is too few. Return the first that is enough.",
        ),
        Mistake(
            "does not square q",
            needed_with(RATIO, "q / gap**2"),
            "When you square both sides, q is squared too.",
        ),
        Mistake(
            "does not square the gap",
            needed_with(RATIO, "q**2 / gap"),
            "When you square both sides, the gap is squared too.",
        ),
        Mistake(
            "takes a root",
            needed_with(RATIO, "(q / gap) ** 0.5"),
            "To undo a root, square. That takes another root of q over the gap.",
        ),
        Mistake(
            "finds the root of N",
            needed_with(f"{PAIRS} / 6 * {RATIO}", f"({PAIRS} / 6) ** 0.5 * q / gap"),
            "That is about the root of N. One step remains before you round.",
        ),
        Mistake(
            "squares everything",
            needed_with(f"{PAIRS} / 6", f"({PAIRS} / 6) ** 2"),
            "That also squares what was under the root. Squaring just removes the root.",
        ),
        Mistake(
            "turns the ratio over",
            needed_with("q / gap", "gap / q"),
            "That has the gap and q the wrong way up. A smaller gap needs more data sets.",
        ),
        Mistake(
            "multiplies by the gap",
            needed_with("q / gap", "q * gap"),
            "That multiplies by the gap. A smaller gap needs more data sets, not fewer.",
        ),
        Mistake(
            "uses L − 1",
            needed_with("learners + 1", "learners - 1"),
            "That has L − 1 in the formula. Look at the critical difference again.",
        ),
        Mistake(
            "uses L squared",
            needed_with("(learners + 1)", "learners"),
            "That has L · L in the formula. Look at the critical difference again.",
        ),
        Mistake(
            "loses a bracket",
            needed_with(PAIRS, "(learners**2 + 1)"),
            "That has L · L + 1 in the formula. Look at your brackets.",
        ),
        Mistake("forgets the 6", needed_with(" / 6", ""), "That leaves out the 6 under the root."),
        Mistake(
            "divides by 12",
            needed_with("/ 6", "/ 12"),
            "The 12 belongs to Friedman's χ². Look at the critical difference again.",
        ),
        Mistake(
            "forgets q",
            needed_with("q / gap", "1 / gap"),
            "That makes one standard error as small as the gap. The critical difference is q of "
            "them.",
        ),
        Mistake(
            "fixes q",
            needed_with("q / gap", "1.96 / gap"),
            "1.96 is for two learners at α = 0.05 only. Use the `q` that you are given.",
        ),
        Mistake(
            "rounds too early",
            needed_with(RATIO, "np.ceil(q / gap) ** 2"),
            "That rounds q over the gap before squaring it. Round once, at the end.",
        ),
        Mistake(
            "stops at once",
            lambda n, gap, q: 1,
            "One data set is too few here. Go on for as long as the critical difference is above "
            "the gap.",
        ),
        Mistake(
            "multiplies by 6",
            needed_with("/ 6", "* 6"),
            "That multiplies by 6. It stays underneath when you solve for N.",
        ),
        Mistake(
            "counts the pairs",
            needed_with("/ 6", "/ 2"),
            "That divides by 2. Look at the critical difference again.",
        ),
        Mistake(
            "forgets L",
            needed_with(PAIRS, "(learners + 1)"),
            "That has L + 1 alone on top. Look at the critical difference again.",
        ),
        Mistake(
            "forgets L + 1",
            needed_with(PAIRS, "learners"),
            "That has L alone on top. Look at the critical difference again.",
        ),
        Mistake(
            "loses the brackets round L + 1",
            needed_with(f"{PAIRS} / 6 * {RATIO}", "(learners**2 + 1 / 6) * (q / gap) ** 2"),
            "That divides only the 1 of L + 1 by 6. Look at your brackets.",
        ),
        Mistake(
            "squares the 6",
            needed_with("/ 6", "/ 36"),
            "That squares the 6 too. It was under the root, and squaring just removes the root.",
        ),
        Mistake(
            "doubles for a square",
            needed_with("** 2", "* 2"),
            "That doubles q over the gap. A square is written `** 2`.",
        ),
        Mistake(
            "halves the gap",
            needed_with("q / gap", "2 * q / gap"),
            "That brings the critical difference down to half of the gap. The whole gap is enough.",
        ),
        Mistake(
            "fixes q for four learners",
            needed_with("q / gap", "2.57 / gap"),
            "2.57 is for four learners at α = 0.05 only. Use the `q` that you are given.",
        ),
        Mistake(
            "rounds the root",
            needed_with(f"{PAIRS} / 6 * {RATIO}", f"np.ceil(({PAIRS} / 6) ** 0.5 * q / gap) ** 2"),
            "That rounds the root of N before squaring it. Round once, at the end.",
        ),
        Mistake(
            "divides whole numbers",
            needed_with("/ 6", "// 6"),
            "`//` has dropped a fraction on the way. Round once, at the end.",
        ),
        Mistake(
            "returns the critical difference",
            lambda n, gap, q: q * (n * (n + 1) / 6 / data_sets_needed(n, gap, q)) ** 0.5,
            "That is the critical difference. Return the number of data sets that gives it.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "gives up too early",
            lambda *plan: data_sets_needed(*plan) >= 100,
            "it takes a hundred data sets or more",
            "Does your search have an upper limit?",
        ),
        Pitfall(
            "gives up before a thousand",
            lambda *plan: data_sets_needed(*plan) >= 1000,
            "it takes a thousand data sets or more",
            "Does your search have an upper limit?",
        ),
    ],
    also_right=[
        lambda n, gap, q: next(N for N in range(1, 9999) if q * (n * (n + 1) / 6 / N) ** 0.5 <= gap)
    ],
    hints=["Set the formula for CD equal to the gap and solve it for N, or try N = 1, 2, 3, ..."],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A paper compares eight learners on 12 data sets, with $\alpha = 0.05$. It says: "Friedman's
# p-value was 0.09. However, our learner's mean rank is 3.08 ahead of the last one's, and the
# critical difference is 3.03, so ours is significantly better." What may it conclude? Answer with a
# letter, such as `"a"`.
#
# - **(a)** There is no evidence of a difference at this α, and no pair should be singled out.
# - **(b)** Just what it says: the gap is above the critical difference, so that pair differs.
# - **(c)** The eight learners are equally good, since Friedman's test has not rejected.
# - **(d)** Nothing yet: it should drop the middle learners and test again.

# %%
# Task: post_hoc_flaw
### BEGIN SOLUTION
post_hoc_flaw = "a"
### END SOLUTION

# %%
check("post_hoc_flaw")

# %%
# Definition: post_hoc_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "Pairs are compared only once Friedman's test has rejected. Going on regardless gives "
        "luck a second chance.",
        "b": "Which test has to reject before any pair is looked at?",
        "c": "Failing to reject does not show that. Twelve data sets give little power.",
        "d": "Among eight equal learners, some two are always first and last. Choosing them after "
        "the event invites a false alarm.",
    },
    hints=["In which order do the two tests come, and when does the second one run?"],
)

# %% [markdown]
# ## Task 5. A contest of your own (3 points)
#
# Four quick learners meet on six small tables. Write `rank_the_learners(learners, tables, folds)`,
# with scikit-learn and SciPy. `learners` is a list of models that are not yet fitted, `tables` is a
# list of `(X, y)` pairs of arrays, and `folds` is a splitter. A learner's score on a table is its
# mean error rate over those folds. Round it to six decimals, because two means that are the same on
# paper can differ in their last bits. Return a pair:
#
# 1. the learners' mean ranks, in their order, as a list or an array;
# 2. the p-value of SciPy's `stats.friedmanchisquare`, which takes one argument for each learner.
#
# `stats.rankdata(table, axis=1)` ranks within each row. The lowest gets rank 1, and ties share.

# %%
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets

lasts = LogisticRegression(), KNeighborsClassifier(5), KNeighborsClassifier(1), NearestCentroid()
four_learners = [make_pipeline(StandardScaler(), last) for last in lasts]
table_names = "iris", "wine", "sonar", "glass", "vehicle", "breast_cancer_diagnostic"
six_tables = [(data.X.to_numpy(), data.y.to_numpy()) for data in map(datasets.load, table_names)]
three_folds = StratifiedKFold(3, shuffle=True, random_state=1)
# Try your function in a new cell: rank_the_learners(four_learners, six_tables, three_folds)


# %%
# Task: rank_the_learners
def rank_the_learners(learners, tables, folds):
    ### BEGIN SOLUTION
    scores = [[cross_val_score(each, X, y, cv=folds) for each in learners] for X, y in tables]
    errors = np.round(1 - np.mean(scores, axis=2), 6)  # a row for each table
    ranks = stats.rankdata(errors, axis=1)
    return ranks.mean(axis=0), stats.friedmanchisquare(*errors.T).pvalue
    ### END SOLUTION


# %%
check("rank_the_learners")
### BEGIN HIDDEN TESTS
# On these stripes one neighbour is nearly always right, and the more there are, the worse it gets.
stripes = [(np.arange(120.0)[:, None] ** 1.01, np.arange(120) // width % 2) for width in (10, 12)]
voters = [KNeighborsClassifier(k) for k in (25, 1, 11)]
means, pvalue = rank_the_learners(
    voters, stripes * 2, StratifiedKFold(4, shuffle=True, random_state=0)
)
assert np.allclose(list(means), [3, 1, 2]) and np.isclose(pvalue, np.exp(-8 / 2), atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: rank_the_learners
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets
from lecture_lib.course.watching import watching


def probe(answer, names, entrants, k, seed):
    lasts = (
        LogisticRegression(),
        KNeighborsClassifier(5),
        KNeighborsClassifier(1),
        NearestCentroid(),
    )
    learners = [make_pipeline(StandardScaler(), lasts[i]) for i in entrants]
    tables = [(data.X.to_numpy(), data.y.to_numpy()) for data in map(datasets.load, names)]
    folds = StratifiedKFold(k, shuffle=True, random_state=seed)
    if len(tables) > 3:  # watching is slow, and the smaller case shows the same
        return answer(learners, tables, folds)
    with watching(tables[0][0]) as watch:
        result = answer(learners, tables, folds)
    watch.require_honest_test()
    return result


# %%
# Definition: rank_the_learners
import pandas as pd

from lecture_lib import metrics, resampling

SCORES = {}


def scored_once(learner, X, y, cv):
    """Most mistakes differ only in their arithmetic, so they can share the fitting."""
    key = repr(learner[-1]), X.shape, repr(cv)
    if key not in SCORES:
        SCORES[key] = cross_val_score(learner, X, y, cv=cv)
    return SCORES[key]


def contest_with(*edits):
    return altered(rank_the_learners, "cross_val_score", "scored_once", *edits)


def with_the_library(learners, tables, folds):
    errors = pd.DataFrame(
        [resampling.evaluate(each, X, y, folds, metrics.error_rate).mean for each in learners]
        for X, y in tables
    )
    test = significance.friedman_test(errors, higher_is_better=False)
    return [test.mean_ranks, stats.chi2.sf(test.tie_corrected_chi_squared, len(learners) - 1)]


UNROUNDED = "Two means are the same on paper, but not in their last bits. Round before you rank."
PVALUE = "stats.friedmanchisquare(*errors.T).pvalue"

task = TableTask(
    points=3,
    cases={
        "four learners and six tables": {
            "names": table_names,
            "entrants": [0, 1, 2, 3],
            "k": 3,
            "seed": 1,
        },
        "three learners and three tables": {
            "names": ["wine", "sonar", "glass"],
            "entrants": [3, 2, 1],
            "k": 2,
            "seed": 7,  # two means on wine differ only in their last bits
        },
    },
    mistakes=[
        Mistake(
            "ranks accuracies",
            contest_with("1 - np.mean", "np.mean"),
            "That gives rank 1 to the worst learner. `cross_val_score` reports accuracies.",
        ),
        Mistake(
            "passes the tables",
            contest_with("*errors.T", "*errors"),
            "The ranks are right, but that p-value asks whether the tables differ. Pass one "
            "argument for each learner.",
        ),
        Mistake(
            "returns χ²",
            contest_with(".pvalue", ".statistic"),
            "The ranks are right, but the second number is χ². Return its p-value.",
        ),
        Mistake(
            "returns the whole result",
            contest_with(".pvalue", ""),
            "The ranks are right, but SciPy's result holds both χ² and the p-value. Return just "
            "the p-value.",
        ),
        Mistake(
            "counts the orders",
            contest_with(
                PVALUE, "significance.friedman_test(errors, higher_is_better=False).pvalue"
            ),
            "That is the library's p-value, which is the better one for so few tables. This task "
            "asks for SciPy's.",
        ),
        Mistake(
            "breaks a tie",
            contest_with("errors, axis=1", 'errors, "ordinal", axis=1'),
            "Two learners tie on one table, and your ranks put the earlier ahead. Round the means, "
            "and let ties share.",
        ),
        Mistake(
            "breaks a tie the other way",
            contest_with("rankdata(errors,", "rankdata(errors - 1e-9 * np.arange(len(learners)),"),
            "Two learners tie on one table, and your ranks put the later ahead. Round the means, "
            "and let ties share.",
        ),
        Mistake(
            "ranks down the columns",
            contest_with("errors, axis=1", "errors, axis=0"),
            "That ranks the tables for each learner. Rank the learners on each table.",
        ),
        Mistake(
            "averages the errors",
            contest_with("ranks.mean", "errors.mean"),
            "Those are mean errors. Rank the learners on each table, and average the ranks.",
        ),
        Mistake(
            "ranks the mean errors",
            contest_with("ranks.mean(axis=0)", "stats.rankdata(errors.mean(axis=0))"),
            "That averages the errors and then ranks them. Rank on each table first.",
        ),
        Mistake(
            "makes other folds",
            contest_with("cv=folds", "cv=5"),
            "That makes five folds of its own, without shuffling. Pass `cv=folds`.",
        ),
        Mistake(
            "does not round",
            contest_with("np.round(1 - np.mean(scores, axis=2), 6)", "1 - np.mean(scores, axis=2)"),
            UNROUNDED,
        ),
        Mistake(
            "rounds only for the ranks",
            contest_with("*errors.T", "*np.mean(scores, axis=2).T"),
            "The ranks are right, but the test has missed a tie. Give it the rounded means too.",
        ),
        Mistake(
            "rounds to two decimals",
            contest_with(", 6)", ", 2)"),
            "That rounds too much, and so makes ties that are not there. Keep six decimals.",
        ),
        Mistake(
            "rounds to whole numbers",
            contest_with(", 6)", ")"),
            "That rounds the error rates to whole numbers. Keep six decimals.",
        ),
        Mistake(
            "averages each table",
            contest_with("ranks.mean(axis=0)", "ranks.mean(axis=1)"),
            "That averages each table's ranks. Average each learner's, over the tables.",
        ),
        Mistake(
            "sums the ranks",
            contest_with("ranks.mean", "ranks.sum"),
            "Those are sums of ranks. Take their means.",
        ),
        Mistake(
            "takes median ranks",
            contest_with("ranks.mean(axis=0)", "np.median(ranks, axis=0)"),
            "Those are median ranks. Take the mean.",
        ),
        Mistake(
            "does not average",
            contest_with("ranks.mean(axis=0)", "ranks"),
            "Those are the ranks on each table. Return each learner's mean.",
        ),
        Mistake(
            "sorts the mean ranks",
            contest_with("ranks.mean(axis=0)", "np.sort(ranks.mean(axis=0))"),
            "The mean ranks are right, but sorted. Keep the learners' order.",
        ),
        Mistake(
            "ranks the whole table",
            contest_with("errors, axis=1)", "errors).reshape(errors.shape)"),
            "That ranks all the scores together. Each table has its own ranks.",
        ),
        Mistake(
            "forgets the axis",
            contest_with("errors, axis=1)", "errors)"),
            "Without an axis, `rankdata` ranks all the scores together, in one flat list.",
        ),
        Mistake(
            "takes the tables for the learners",
            contest_with(", 6)", ", 6).T"),
            "That has a row for each learner, and so compares the tables. Each learner is a "
            "column.",
        ),
        Mistake(
            "gives ties the best rank",
            contest_with("errors, axis=1", 'errors, "min", axis=1'),
            "That gives tied learners the best of their ranks, rather than the mean.",
        ),
        Mistake(
            "takes argsort for ranks",
            contest_with("stats.rankdata(errors,", '1 + np.argsort(errors, kind="stable",'),
            "`argsort` says which learner is in each place, not which place each learner is in.",
        ),
        Mistake(
            "keeps the first fold",
            contest_with("np.mean(scores, axis=2)", "np.array(scores)[..., 0]"),
            "That scores each learner on the first fold alone. Take the mean over the folds.",
        ),
        Mistake(
            "keeps the last fold",
            contest_with("np.mean(scores, axis=2)", "np.array(scores)[..., -1]"),
            "That scores each learner on the last fold alone. Take the mean over the folds.",
        ),
        Mistake(
            "takes the best fold",
            contest_with("np.mean(scores", "np.max(scores"),
            "That scores each learner by its best fold. Take the mean over the folds.",
        ),
        Mistake(
            "takes folds for tables",
            contest_with("np.mean(scores, axis=2)", "np.hstack(scores).T"),
            "That gives every fold a row of its own. Folds of one table are not independent, so "
            "take their mean first.",
        ),
        Mistake(
            "tests the mean ranks",
            contest_with("*errors.T", "*ranks.mean(axis=0)[:, None]"),
            "The ranks are right, but the test has had one number for each learner. It needs one "
            "for each table.",
        ),
        Mistake(
            "does not correct for ties",
            contest_with(
                PVALUE,
                "stats.chi2.sf(significance.friedman_test(errors, "
                "higher_is_better=False).chi_squared, len(learners) - 1)",
            ),
            "The ranks are right, but that p-value is not corrected for ties. This task asks for "
            "SciPy's.",
        ),
        Mistake(
            "makes three folds of its own",
            contest_with("cv=folds", "cv=folds.get_n_splits()"),
            "A number for `cv` makes other folds, without shuffling. Pass the splitter itself.",
        ),
        Mistake(
            "always uses the example's folds",
            contest_with("cv=folds", "cv=three_folds"),
            "That uses the example's splitter every time. Use the `folds` that you are given.",
        ),
    ],
    caught=[
        (
            "tests on training rows",
            altered(
                rank_the_learners,
                "cross_val_score(each, X, y, cv=folds)",
                "[each.fit(X, y).score(X, y)]",
            ),
        )
    ],
    also_right=[with_the_library],
    afterwards="Logistic regression ranks first and the nearest means last, and the p-value is "
    "0.03. The critical difference is 1.91, so only that pair is told apart. Six tables are few, "
    "though: with other folds, the p-value falls on either side of 0.05.",
    hints=[
        "First fill an array of mean error rates, with a row for each table and a column for each "
        "learner.",
        "`stats.friedmanchisquare(*errors.T)` passes each column as an argument of its own.",
    ],
)
