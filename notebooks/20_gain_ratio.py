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
# # 20. Why does the tree love a useless column?
#
# *Gain ratio · 20 minutes · read [02](02_entropy_and_gain.ipynb) and
# [08](08_cross_validation.ipynb) first*
#
# After this lesson you can
#
# - say why information gain favours attributes with many values;
# - work out split information and gain ratio;
# - say when gain ratio is fooled too, and what helps then.
#
# ## One more column
#
# Go back to the 14 Saturdays on which your friend did or did not play tennis. Like any tidy
# record, yours has the date on every line. Leave it in, and grow the tree.

# %%
import pandas as pd

from lecture_lib import datasets, metrics, plots, resampling, trees
from lecture_lib.display import show_source, undefined_as_text
from lecture_lib.plots.trees import draw_tree

tennis = datasets.load("play_tennis")
dates = pd.date_range("2025-05-03", periods=14, freq="7D").strftime("%m-%d")
X, y = tennis.X.assign(date=dates), tennis.y

# %%
by_gain = trees.DecisionTree().fit(X, y)
picture, ax = plots.figure("A tree of depth 1, with a leaf for each of 14 dates.", size=(9, 1.7))
draw_tree(ax, by_gain)
picture

# %% [markdown]
# One question, 14 leaves and no training mistakes. Each date occurs once, so every branch is pure
# and no entropy is left. The date gains all of $H(S)$, 0.940 bits, and no attribute can gain more.
#
# This is the memoriser of lesson 01 in the shape of a tree. Next Saturday's date has no branch, so
# the tree can only fall back on the commonest class, whatever the weather.
#
# The date is the extreme case of a general lean. Dividing a branch further never lowers the gain,
# and small branches often look pure by luck. So **gain favours attributes with many values**:
# customer numbers, postcodes, names.
#
# ## Charge for the branches
#
# A question with 14 answers takes in far more information than a yes-or-no question. We can measure
# how much with the tool that we have: the entropy, not of the class, but of the *answer*. That is
# the **split information** of an attribute $A$:
#
# $$\text{SplitInformation}(S, A) = \sum_v \frac{|S_v|}{|S|} \log_2 \frac{|S|}{|S_v|}$$
#
# $S_v$ holds the rows of $S$ in which $A$ has the value $v$. The classes play no part. Two equal
# branches cost 1 bit, and $m$ branches of one row cost $\log_2 m$. The **gain ratio** is the share
# of those bits that is about the class:
#
# $$\text{GainRatio}(S, A) = \frac{\text{Gain}(S, A)}{\text{SplitInformation}(S, A)}$$
#
# On paper: outlook makes branches of 5, 4 and 5 rows, so its split information is $2 \cdot
# \frac{5}{14} \log_2 \frac{14}{5} + \frac{4}{14} \log_2 \frac{14}{4} =
# 1.58$. It gains 0.247, and its ratio is $0.247 / 1.58 = 0.156$. The code needs only `gain`
# and `entropy` from lesson 02; `trees.gain_ratio` is its fast version. Below it, `candidates()`
# lists what each attribute offered at the root.

# %%
from lecture_lib.trees.plain import gain_per_bit

show_source(gain_per_bit)
print(f"outlook: {gain_per_bit(X['outlook'], y):.3f}")

# %%
by_ratio = trees.DecisionTree(criterion="gain_ratio").fit(X, y)
by_ratio.candidates().drop(columns="cuts").rename(columns={"score": "gain ratio"}).round(3)

# %% [markdown]
# The date pays $\log_2 14 = 3.807$ bits, and **it still wins**, by 0.247 to 0.156. Gain ratio is
# often presented as the cure for this very example. On these 14 rows it only narrows the lead.
# (That outlook's gain is 0.247 too is a coincidence.)
#
# ## What does stop it?
#
# **Predict first.** Copy the 14 rows again and again, with a new date on every line. Outlook's gain
# and ratio stay as they are. Does outlook ever overtake the date by gain? By gain ratio?
#
# <details><summary>Answer</summary>
#
# By gain, never: the date keeps all 0.940 bits. But its ratio is $0.940 / \log_2 m$, which falls
# slowly as the number of rows $m$ grows. It is 0.162 with 56 rows and 0.153 with 70, so outlook
# wins from the fifth copy on.
#
# </details>

# %%
from lecture_lib.explorers.many_values import ManyValuesExplorer

ManyValuesExplorer(X["outlook"], y)

# %% [markdown]
# The useless attribute here is made by dealing the rows into even piles at random, 200 times over.
# With a pile for each row, it is the date, and that is where the curve ends. Drag a dot along its
# curve, or use the sliders. Try this:
#
# 1. Keep 14 rows. At which stop of the slider does pure chance first beat outlook in most deals?
# 2. Set 280 values, and add rows. In which panel does the dot drop below the dashed line, and when?
# 3. Set 28 values and 56 rows. How often is each measure fooled?
#
# <details><summary>Answers</summary>
#
# 1. Seven values, which win 128 of the 200 deals by either measure. Five win only 89 by gain. Seven
#    piles have two rows each, and two rows often agree by luck.
# 2. Only in the panel of gain ratio, at 70 rows: 0.153 against outlook's 0.156. Every row keeps a
#    value of its own, so the gain stays at 0.940, while the split information grows.
# 3. Gain in 200 deals, and gain ratio in 0. Piles of two rows still gain 0.472 bits on average, but
#    28 piles cost 4.81 bits, which leaves a ratio of 0.098.
#
# </details>
#
# So one remedy is more rows. The other is blunter. C4.5, the successor of ID3, refuses any split
# unless **at least two branches get at least two rows each**. The date has no such branch.

# %%
guarded = trees.DecisionTree(criterion="gain_ratio", min_rows=2).fit(X, y)
print(guarded.to_text())

# %% [markdown]
# The tree of lesson 02 is back.
#
# ## At the zoo
#
# Here are 101 animals of seven kinds, described by their hair, feathers, milk and so on. We give
# each a tag with its own number, as text, and cross-validate on the same ten folds throughout.

# %%
zoo = datasets.load("zoo")
tagged = zoo.X.assign(tag=[f"no. {number}" for number in range(len(zoo.X))])
folds = resampling.k_fold(zoo.y, 10, random_state=0)
for name, table in ("without tags", zoo.X), ("with tags", tagged):
    for criterion in "gain", "gain_ratio":
        model = trees.DecisionTree(criterion)
        result = resampling.evaluate(model, table, zoo.y, folds, metrics.error_rate)
        print(f"{name:13} {criterion:11} error {result.pooled:.2f}")

# %% [markdown]
# Without tags, both criteria do well. With them, gain asks for the tag and calls every new animal
# a mammal. Gain ratio is unharmed, because here the tag has strong rivals:

# %%
for attribute in "tag", "milk":
    gain = trees.information_gain(tagged[attribute], zoo.y)
    print(f"{attribute:5} gain {gain:.2f}, ratio {trees.gain_ratio(tagged[attribute], zoo.y):.2f}")

# %% [markdown]
# Milk has the highest ratio there can be. It parts the mammals from all the rest, so every bit of
# its answer is about the class.
#
# scikit-learn's trees don't offer gain ratio, but it has the same quotient under another name:

# %%
from sklearn.metrics import completeness_score

print(f"tag: {completeness_score(zoo.y, tagged['tag']):.2f}")

# %% [markdown]
# ## Where it misleads
#
# **Split information can be 0.** If all the rows share one value, the ratio is 0/0. Such an
# attribute divides nothing, and the tree leaves it out.

# %%
with undefined_as_text():
    print(trees.gain_ratio(["Saturday"] * 14, y))

# %% [markdown]
# **Close to 0, it flatters.** Ask only "is it the third of May?", which peels off a single row:

# %%
first = X["date"] == "05-03"
print(f"gain {trees.information_gain(first, y):.3f}, ratio {trees.gain_ratio(first, y):.3f}")

# %% [markdown]
# That has under half of outlook's gain, and nearly twice its ratio. Gain leans towards many
# branches, and gain ratio towards lopsided ones. So C4.5 has a second guard: only attributes with
# at least the average gain may compete by ratio. `trees.C45` applies both guards.
#
# **Rows run out further down.** A table may be large, but a deep node has few rows, and there an
# identifier can win again. No formula knows what a column means. If it only names the row, drop it.
#
# ## Recap
#
# - Gain favours many values. A column with a value for each row gains all of $H(S)$ and predicts
#   nothing.
# - Gain ratio divides gain by split information, the entropy of the branch sizes.
# - That helps, given enough rows. On few rows it takes a minimum size for two of the branches too.
#
# Now do [the exercise](../exercises/20_gain_ratio.ipynb). Next:
# [21. Continuous attributes](21_continuous_attributes.ipynb).
#
# *Original work: gain ratio is from J. R. Quinlan, "Induction of decision trees", 1986. Both guards
# are in his C4.5: Programs for Machine Learning, 1993.*
