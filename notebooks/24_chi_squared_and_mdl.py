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
# # 24. Is this split worth keeping?
#
# *χ² and description length · 35 minutes · read [18](18_mcnemar.ipynb),
# [21](21_continuous_attributes.ipynb) and [23](23_pruning.ipynb) first*
#
# After this lesson you can
#
# - test a split with χ², and say when its p-value means what it seems to;
# - count the bits of a tree and its mistakes, and prune by them;
# - check whether pruning really improved a tree, and compare pruners.
#
# ## Could it be chance?
#
# Reduced-error pruning spends a third of the rows on judging. With 303 heart patients, we would
# rather not. Can the training rows say for themselves whether a split is real?
#
# Take humidity in PlayTennis. There is play on 9 of the 14 days. If humidity were irrelevant, we
# would expect play on 9/14 of the 7 days in each branch. Those **expected counts** are in brackets.
#
# | Humidity | Yes | No |
# | --- | --- | --- |
# | high | 3 (4.5) | 4 (2.5) |
# | normal | 6 (4.5) | 1 (2.5) |
#
# Pearson's statistic adds up how far the cells are from what was expected:
#
# $$\chi^2 = \sum_\text{cells} \frac{(\text{observed} - \text{expected})^2}{\text{expected}}
# = 2 \cdot \frac{1.5^2}{4.5} + 2 \cdot \frac{1.5^2}{2.5} = 2.8$$
#
# If branch and class are independent, it roughly follows the χ² distribution with (branches − 1) ×
# (classes − 1) degrees of freedom, the number of cells that are free once the totals are fixed.
# That gives a p-value. (`correction=False` turns off the continuity correction of lesson 18.)

# %%
import numpy as np
import pandas as pd
from scipy.stats import chi2_contingency

from lecture_lib import datasets, resampling, significance
from lecture_lib.display import show_source
from lecture_lib.trees import DecisionTree, criteria, cuts, description_length, pruning

humidity = np.array([[3, 4], [6, 1]])
print("ours  χ² {:.2f}, p-value {:.3f}".format(*criteria.chi_squared_of(humidity)))
print("SciPy χ² {:.2f}, p-value {:.3f}".format(*chi2_contingency(humidity, correction=False)[:2]))

# %% [markdown]
# At α = 0.05, chance is not ruled out. **χ² pruning** undoes such splits, from the leaves up. It
# spares a weak split that has a strong one below it, so it keeps an XOR that the tree has found.

# %%
show_source(pruning.chi_squared)

# %% [markdown]
# It seems that only 5% of useless splits should survive. Let us try 60 rows of pure noise, 100
# times. The tree picks its one best split, and we test that on the same rows, and on fresh ones.


# %%
def pvalue_of(stump, X, y):
    question = stump.tree_.nodes[0].question
    counts, _ = criteria.tabulate(X[:, question.attribute] > question.cuts[0], y)
    return criteria.chi_squared_of(counts)[1]


rng, passed = np.random.default_rng(0), []
for _ in range(100):
    same, fresh = [(rng.random((60, 5)), rng.integers(2, size=60)) for _ in range(2)]
    stump = DecisionTree(max_depth=1).fit(*same)
    passed.append([pvalue_of(stump, *same) <= 0.05, pvalue_of(stump, *fresh) <= 0.05])
print("significant on the same rows {:.0%}, on fresh rows {:.0%}".format(*np.mean(passed, axis=0)))

# %% [markdown]
# Nearly every useless split passes. It was the best of 5 × 59 possible cuts, and the test treats it
# as the only one that we tried. **On the rows that chose the split, χ² is a heuristic, not a valid
# p-value**, and α is just a dial for the size of the tree. On validation rows the test of one split
# is fair. But a tree has many splits, and one that passes by luck keeps all those above it. And we
# have set rows aside again.
#
# Either way, the χ² distribution is an approximation, and **unreliable on small expected counts**.
# The usual rule asks for at least 5 in each cell. Our humidity table fails that, as do most splits
# near the leaves.
#
# ## The shortest message
#
# Here is another judge. A friend has every row's attributes, and you must send her the classes in
# as few bits as you can. You send a tree, and then the rows that it gets wrong:
#
# $$\text{description length} = \text{tree bits} + \text{exception bits}$$
#
# Naming one of $n$ possibilities takes $\log_2 n$ bits. The two of you agree on a **code**, a way
# of writing the message in bits. With $c$ classes, ours is:
#
# | What is sent | Bits |
# | --- | --- |
# | Each node: leaf or question? | 1 |
# | A leaf: which class? | $\log_2 c$ |
# | A question: which attribute? | $\log_2(\text{attributes})$ |
# | Each cut: between which two values? Is there another? | $\log_2(\text{values} - 1) + 1$ |
# | A leaf's $m$ rows: how many, $a$, are exceptions? | $\log_2(m + 1)$ |
# | Which rows are they? | $\log_2 \binom{m}{a}$ |
# | Which other class does each have? | $a \log_2(c - 1)$ |
#
# The first four lines are tree bits, and the last three exception bits. The principle of **minimum
# description length** (MDL) prefers the tree with the least total. So a change is kept when it
# *shortens* the description.
#
# On paper: the five sunny days are 3 "no" and 2 "yes", and humidity, one of four attributes,
# separates them perfectly. A leaf takes $1 + 1 = 2$ tree bits, and the question $1 + \log_2 4 = 3$.
# Its two pure leaves have 3 and 2 rows.
#
# - As a leaf: $2 + \log_2 6 + \log_2 \binom{5}{2} = 7.9$ bits.
# - With the question: $3 + (2 + \log_2 4) + (2 + \log_2 3) = 10.6$ bits.
#
# The leaf wins: five days are too few to pay for even a perfect question. With four times as many
# days it is 23.3 bits against 13.9, and the question stays.

# %%
show_source(description_length.exception_bits, pruning.minimum_description_length)

# %% [markdown]
# Both pruners take `counts`, the rows at each node, so either can be judged on the training rows or
# on a validation set. We grow a tree on two thirds of the heart patients, and try both.
#
# **Predict first.** The validation set has half as many rows as the training set. Will MDL keep a
# larger or a smaller tree when it judges by them?
#
# <details><summary>Answer</summary>
#
# Usually a smaller one. A question costs the same tree bits, but has half as many rows on which to
# save exception bits. And a question that only fitted noise saves nothing on new rows.
#
# </details>

# %%
from lecture_lib.explorers.bits import BitsExplorer

heart = datasets.load("heart_cleveland")
[(S, V)] = resampling.hold_out(heart.y, random_state=0)
X_train, y_train, X_val, y_val = heart.X.iloc[S], heart.y.iloc[S], heart.X.iloc[V], heart.y.iloc[V]
BitsExplorer(X_train, y_train, X_val, y_val)

# %% [markdown]
# Every leaf is drawn. Where words don't fit, a question is a circle and a leaf is a square: point
# at one to read it, with its training rows. A patient with a gap is split between the branches, as
# in lesson 22, so some counts are fractions. Each dot in the chart is the tree that χ² leaves at
# some α, and the upright line, which you can drag, marks yours. Try this:
#
# 1. At α = 1 nothing is pruned. How many of the leaves does α = 0.05 remove?
# 2. Lower α until the total is least. How far is that from the customary 0.05?
# 3. Go back to 0.05, and let the validation rows judge. What is left of the tree?
#
# <details><summary>Answers</summary>
#
# 1. Only 5 of the 38, which leaves 33. These rows chose the splits, so most splits pass the test.
# 2. The total first reaches its least at α = 1e-06, with 4 leaves and 174 bits against 399. That α
#    is 50,000 times smaller than 0.05. MDL finds as short a message, with 5 leaves, and has no α to
#    set.
# 3. Just 9 leaves. A split that fitted noise seldom passes on rows that did not choose it, and with
#    half as many rows some real splits fail too.
#
# </details>
#
# ## Did pruning really help?
#
# Fewer bits are not the goal; fewer errors are. The trees before and after pruning are two models,
# and we have rows that neither has seen. That is a case for McNemar's test, here in its χ² form,
# which is not Pearson's χ² above. Here A is the tree that MDL pruned on the training rows, and B
# the tree as it grew.

# %%
after = DecisionTree(pruning="mdl").fit(X_train, y_train)
before = after.after_pruning(0)
print(f"leaves: {before.get_n_leaves()} before, {after.get_n_leaves()} after")
significance.mcnemar_test(y_val, after.predict(X_val), before.predict(X_val), exact=False)

# %% [markdown]
# The short tree makes five more errors on these 101 patients, a gap that chance could easily
# produce. So we have a far smaller tree, and no evidence that it is better, or worse.
#
# The test is fair only because $V$ played no part in the pruning. For a tree that was pruned *on*
# $V$, use a test set.
#
# ## How many intervals?
#
# [Lesson 21](21_continuous_attributes.ipynb) cut a number into intervals. Another cut never loses
# gain, so when should we stop? Fayyad and Irani's answer is MDL, with a code of their own. A cut of
# the $m$ rows $S$ into $S_1$ and $S_2$ saves about $m \cdot \text{Gain}$ bits. It must pay for its
# place among $m - 1$ gaps, and for saying which classes are on each side:
#
# $$m \cdot \text{Gain} > \log_2(m - 1) + \log_2(3^c - 2)
# - \big[c\,H(S) - c_1 H(S_1) - c_2 H(S_2)\big]$$
#
# Here $c$, $c_1$ and $c_2$ count the classes that occur in each set. Take the temperatures 40, 48,
# 60, 72, 80 and 90, with play on the third, fourth and fifth day. The best cut, at 54, saves
# $6 \times 0.459 = 2.8$ bits and costs 4.8.

# %%
sides = np.array([[2, 0], [1, 3]])  # below and above 54; no and yes
for copies in (1, 5):
    print(f"{6 * copies:2} days: does the cut pay? {cuts.pays_for_itself(copies * sides)}")

# %% [markdown]
# The same pattern on 30 days does pay. `DecisionTree(intervals="mdl")` applies this rule to every
# cut after an attribute's first.
#
# ## C4.5 assumes the worst
#
# C4.5 also prunes on the training rows. It knows that a leaf's training error is too low, so it
# charges the leaf for an upper limit on its error rate instead, like the end of an interval in
# [lesson 16](16_binomial_test.ipynb). This **pessimistic estimate** is roughly the rate at which so
# few errors would be seen only 25% of the time. For one row and no error, that rate is 0.75.
#
# Compare three pure leaves, of 4, 3 and 1 rows, with one leaf that gets 1 of those 8 rows wrong.

# %%
from lecture_lib.trees.c45.pruning import pessimistic_errors

print(f"three leaves {sum(pessimistic_errors(rows, 0) for rows in (4, 3, 1)):.1f} errors")
print(f"one leaf     {pessimistic_errors(8, 1):.1f} errors")

# %% [markdown]
# Small leaves are charged dearly, so the single leaf wins. This is a heuristic too, for the same
# reason as χ²: these rows chose the leaves.
#
# ## All of them, on real data
#
# We cross-validate every pruner on the same three folds. Those that need a validation set take it
# from each fold's training rows. χ² uses α = 0.05, and C4.5 also grows its tree in its own way.

# %%
from lecture_lib.experiments.pruners import compare_pruners

table = {}
for data in (heart, datasets.load("vote"), datasets.load("titanic")):
    folds = resampling.k_fold(data.y, k=3, random_state=0)
    errors, leaves = compare_pruners(data.X, data.y, folds)
    table[data.name, "error"] = errors.mean().round(2)
    table[data.name, "leaves"] = leaves.mean().round().astype(int)
pd.DataFrame(table)

# %% [markdown]
# The sizes differ enormously: on vote, 3 leaves do the work of 97. The errors mostly lie within
# 0.02 of each other, far too close for three folds to rank them. So pruning clearly buys a tree
# that you can read, and it takes more folds to see whether it is more accurate. (Over other
# shuffles of vote, MDL on the training rows lowers the error by about 0.01 on average.)
# MDL on validation rows prunes hardest, and on heart it goes too far: some 67 rows may not pay for
# even the first question.
#
# ## Where it misleads
#
# **The bits depend on the code.** Ours is one reasonable choice. A thriftier code for questions
# would keep more of them, so MDL hides a dial where χ² shows one. And the shortest description is
# not promised to have the lowest error.
#
# ## Recap
#
# - χ² asks whether a split could be chance. On the rows that chose it, that is only a heuristic.
# - MDL keeps a change that shortens tree bits plus exception bits, and tells when to stop cutting.
# - Pruning reliably makes a tree smaller. Whether it is also better has to be tested on new rows.
#
# Now do [the exercise](../exercises/24_chi_squared_and_mdl.ipynb). Next:
# [25. Attribute costs](25_attribute_costs.ipynb).
#
# *Original work: χ² as a stopping rule is in J. R. Quinlan, "Induction of decision trees", Machine
# Learning 1, 1986, and the pessimistic estimate in his C4.5: Programs for Machine Learning, 1993.
# J. R. Quinlan and R. L. Rivest, "Inferring decision trees using the minimum description length
# principle", Information and Computation 80, 1989. U. M. Fayyad and K. B. Irani, "Multi-interval
# discretization of continuous-valued attributes for classification learning", IJCAI, 1993.*
