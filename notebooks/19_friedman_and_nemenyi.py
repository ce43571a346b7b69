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
# # 19. Which learner wins across data sets?
#
# *Friedman and Nemenyi · 25 minutes · read [17](17_paired_t_test.ipynb) and
# [18](18_mcnemar.ipynb) first*
#
# After this lesson you can
#
# - rank learners over many data sets, and test whether they differ at all;
# - find which pairs differ, and read a critical-difference diagram;
# - say what such a diagram does not show.
#
# ## An average that one data set decides
#
# To recommend a learner for problems that you have not met yet, you try it on many. Janez Demšar
# published this table of AUCs ([lesson 12](12_roc_and_auc.ipynb)) for C4.5, a tree learner, and for
# three variants that tune one or both of its settings `m` (not our number of rows) and `cf`.

# %%
from lecture_lib.datasets.c45_variants import demsar_aucs

aucs = demsar_aucs()
aucs

# %% [markdown]
# The obvious summary is each column's mean. Try it on the first and third, with all the data sets
# and then without one.

# %%
gain = aucs["C4.5+cf"] - aucs["C4.5"]
print(f"mean gain from tuning cf: {gain.mean():+.4f}")
print(f"without lymphography:     {gain.drop('lymphography').mean():+.4f}")

# %% [markdown]
# One row out of 14 turns the answer round. Scores on different problems are not in the same units:
# a gain of 0.01 is a third of what is left to gain on voting, and next to nothing on lung cancer.
#
# So keep only the order. On each data set the best learner gets **rank** 1, the next 2, and so on.
# Tied learners share the mean of the ranks that they cover.

# %%
from lecture_lib import significance

ranks = significance.rank_table(aucs, higher_is_better=True)
print(ranks.loc[["adult (sample)", "iris", "mushroom"]], end="\n\n")
print("mean ranks:", ranks.mean().round(2).to_dict())

# %% [markdown]
# On iris two learners share ranks 2 and 3, and on mushroom all four tie. Over all 14 data sets, the
# two variants that tune `m` are about one rank ahead.
#
# ## First: is there any difference?
#
# Take $L$ learners and $N$ data sets. **Friedman's test** has the $H_0$ that on each data set every
# order is as likely as any other. Each learner's mean rank $\bar R_j$ (not a recall) should then be
# near the middle, $(L + 1)/2$. The statistic adds up the squared distances from it, scaled so that
# under $H_0$ it roughly follows a $\chi^2$ distribution with $L - 1$ degrees of freedom: that of a
# sum of $L - 1$ squared standard normal numbers.
#
# $$\chi^2 = \frac{12N}{L(L + 1)} \sum_{j=1}^{L} \left(\bar R_j - \frac{L + 1}{2}\right)^2
# \qquad\qquad F = \frac{(N - 1)\,\chi^2}{N(L - 1) - \chi^2}$$
#
# That approximation tends to be too cautious, so papers often use **Iman and Davenport's $F$** (no
# relation of $F_\beta$), and the F distribution with $L - 1$ and $(L - 1)(N - 1)$ degrees of
# freedom.
#
# On paper: three learners rank (1, 2, 3) on two data sets, and (1, 3, 2) on a third. The mean ranks
# are 1, 2.33 and 2.67, so $\chi^2 = 3\,(1^2 + (1/3)^2 + (2/3)^2) = 14/3$ and
# $F = 2 \cdot \chi^2/(6 - \chi^2) = 7$.

# %%
from lecture_lib.display import show_source

show_source(significance.friedman_statistics)

# %% [markdown]
# For $F = 7$ the F distribution gives a p-value of 0.049. But we can *count*. Whatever the order on
# the first data set, the other two have $6 \times 6 = 36$ equally likely pairs of orders. In one,
# both agree with the first. In six more, two data sets agree and the third swaps two neighbours, as
# here. No others spread the ranks as far, so the **exact** p-value is $7/36$.

# %%
small = significance.friedman_test([[1, 2, 3], [1, 2, 3], [1, 3, 2]], higher_is_better=False)
print(f"by counting {small.pvalue:.3f}, by the F distribution {small.f_pvalue:.3f}")

# %% [markdown]
# So on tables of this size, $F$ raises a false alarm about one time in five. The library therefore
# counts, and keeps each data set's ties as they are. Where the orders are too many, it shuffles
# each data set's ranks at random, and sees how often $\chi^2$ comes out at least as large. Now for
# the four variants of C4.5:

# %%
friedman = significance.friedman_test(aucs, higher_is_better=True)
friedman

# %% [markdown]
# So the four seem to differ. (The paper has 9.28 and 3.69, because it ranks apart two scores on
# voting that are tied as printed.) SciPy's $\chi^2$ is larger, because it is **corrected for
# ties**, which leave the ranks less room to spread. Say which one you report.

# %%
from scipy import stats

print(f"SciPy {stats.friedmanchisquare(*aucs.T.to_numpy()).statistic:.2f}")
print(f"ours, corrected for ties {friedman.tie_corrected_chi_squared:.2f}")

# %% [markdown]
# ## Then: which pairs?
#
# **Only if Friedman's test rejects** do we go on to a *post-hoc* test, one that asks where the
# difference lies. **Nemenyi's test** tells two learners apart when their mean ranks differ by at
# least the **critical difference**
#
# $$CD = q_\alpha \sqrt{\frac{L(L + 1)}{6N}}$$
#
# The root is the standard error of a gap between two mean ranks. Luck alone puts the best and the
# worst of $L$ learners $q_\alpha$ standard errors apart, or more, with chance $\alpha$, so all the
# pairs are paid for at once. So $q_\alpha$ is a multiplier, not a probability. At $\alpha = 0.05$
# it is 1.96 for two learners, 2.34 for three and 2.57 for four. Here
# $CD = 2.57\sqrt{20/84} = 1.25$.

# %%
from lecture_lib import plots
from lecture_lib.plots.ranks import critical_difference_diagram

words = "At α = 0.05 one bar joins all four variants. At 0.1, C4.5 is apart from the two with m."
picture, axes = plots.figure(words, panels=2, size=(9, 2.2))
for ax, alpha in zip(axes, (0.05, 0.1), strict=True):
    result = significance.nemenyi_test(aucs, higher_is_better=True, alpha=alpha)
    critical_difference_diagram(ax, result)
picture

# %% [markdown]
# In a **critical-difference diagram** each learner hangs from its mean rank, and a thick bar joins
# learners that are *not* told apart. On the left, the widest gap is 1.21, just short. So there is
# evidence of some difference, but too little to say where. Had we chosen $\alpha = 0.1$ beforehand,
# as on the right, both variants that tune `m` would beat plain C4.5.
#
# **Predict first.** How many data sets would halve the critical difference?
#
# <details><summary>Answer</summary>
#
# Four times as many, 56, because $N$ is under the root. More folds or rows *within* a data set
# can make its ranks more reliable, but leave the critical difference as it is.
#
# </details>
#
# To watch the groups come apart, we make up error rates for five learners on 100 data sets. A is
# truly the best, B and C are twins, D is worse and E is the worst.

# %%
import numpy as np
import pandas as pd

from lecture_lib.explorers.ranks import RankExplorer

made_up = np.random.default_rng(4).normal([0.20, 0.21, 0.21, 0.22, 0.24], 0.02, size=(100, 5))
RankExplorer(pd.DataFrame(made_up, columns=list("ABCDE")), higher_is_better=False)

# %% [markdown]
# In the second panel each circle is one pair's gap, and equal gaps overlap. Once Friedman's test
# rejects, those above the curve are told apart. You can drag the dotted line that the circles stand
# on. Try this:
#
# 1. Add data sets. When does Friedman's test first reject, and which pair comes apart first?
# 2. Go to 100. Nine of the ten pairs truly differ. Which of them does a bar still join?
# 3. Make α stricter. How many more data sets does the first pair need?
#
# <details><summary>Answers</summary>
#
# 1. At 12 data sets, with a p-value of 0.043. A and E, the best and the worst, come apart at once.
# 2. B and D, and C and D. Their gaps of 0.51 and 0.48 are short of the critical difference, 0.61.
#    The bar joins the twins too, and can't tell you which of its pairs are truly equal.
# 3. At α = 0.01, A and E first come apart at 20 data sets, which is 8 more. Friedman's test is
#    harder to pass, and the whole curve is higher.
#
# </details>
#
# ## Our own contest
#
# Four learners meet on eight of the course's data sets. A *stump* is a tree with a single split.
# Each cell is the mean error rate over five folds, and `get_dummies` turns text into 0/1 columns.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets, metrics, resampling

learners = {
    "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
    "neighbours": make_pipeline(StandardScaler(), KNeighborsClassifier()),
    "tree": DecisionTreeClassifier(random_state=0),
    "stump": DecisionTreeClassifier(max_depth=1, random_state=0),
}

# %%
names = ["breast_cancer_diagnostic", "german_credit", "glass", "ionosphere"]
names += ["iris", "sonar", "vehicle", "wine"]
errors = pd.DataFrame(index=names, columns=list(learners), dtype=float)
for data in map(datasets.load, names):
    X = pd.get_dummies(data.X).to_numpy(float)
    folds = resampling.k_fold(data.y, 5, random_state=0)
    for name, learner in learners.items():
        scored = resampling.evaluate(learner, X, data.y, folds, metrics.error_rate)
        errors.loc[data.name, name] = scored.mean
errors.round(2)

# %%
contest = significance.nemenyi_test(errors, higher_is_better=False)
print(contest)
picture, ax = plots.figure("Logistic regression ranks first and the stump last.", size=(5.5, 2.2))
critical_difference_diagram(ax, contest)
picture

# %% [markdown]
# Eight data sets are enough to put the stump behind logistic regression. Its gap to the neighbours
# is only just wide enough, and other folds can undo that verdict. The tree shares one bar with the
# leader and another with the stump, so a bar can't mean "equal".
#
# ## Where it misleads
#
# **A pair's verdict depends on who else took part.** Among four, C4.5 and C4.5+m were not told
# apart at $\alpha = 0.05$. Here are the same scores on their own:

# %%
significance.nemenyi_test(aucs[["C4.5", "C4.5+m"]], higher_is_better=True)

# %% [markdown]
# So fix the list of learners before you look. (With just two, the library leaves ties out of the
# standard error, as the exact test does.)
#
# **Ranks forget sizes.** A win by 0.001 counts like a win by 0.2, so show the scores too.
#
# **The rows must be independent data sets**, which folds of one data set are not. And a handful
# can show little: between two learners, even five wins out of five have a p-value of 0.06.
#
# ## Recap
#
# - Across data sets, compare ranks rather than mean scores.
# - Friedman's test comes first. If it does not reject, make no claim about any pair.
# - A pair differs if its gap reaches the critical difference. A bar means "no evidence".
#
# Now do [the exercise](../exercises/19_friedman_and_nemenyi.ipynb), and then
# [the review of this part](../exercises/19b_review_4.ipynb). Next:
# [20. Gain ratio](20_gain_ratio.ipynb).
#
# *Original work: M. Friedman, "The use of ranks to avoid the assumption of normality implicit in
# the analysis of variance", 1937; P. Nemenyi, Distribution-free Multiple Comparisons, 1963;
# R. L. Iman and J. M. Davenport, "Approximations of the critical region of the Friedman statistic",
# 1980. The table (its Table 6) and the diagram are from J. Demšar, "Statistical comparisons of
# classifiers over multiple data sets", Journal of Machine Learning Research 7, 2006.*
