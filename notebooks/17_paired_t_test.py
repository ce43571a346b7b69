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
# # 17. Is one learner really better?
#
# *The paired t-test · 25 minutes · read [08](08_cross_validation.ipynb) and
# [16](16_binomial_test.ipynb) first*
#
# After this lesson you can
#
# - test the difference between two learners over the same folds;
# - say why the plain t-test finds differences that are not there, and correct it;
# - compare several learners in one call.
#
# ## Ten folds, ten differences
#
# Two learners, A and B, were cross-validated on the same ten folds. Each fold gave them other
# training rows, and so other models. Here are their error rates.

# %%
import numpy as np

a = np.array([0.12, 0.15, 0.10, 0.14, 0.13, 0.16, 0.11, 0.12, 0.15, 0.14])
b = np.array([0.10, 0.14, 0.11, 0.11, 0.12, 0.13, 0.10, 0.12, 0.12, 0.13])
d = a - b
print(d.round(2))
print(f"mean {d.mean():.3f}, standard deviation {d.std(ddof=1):.4f}")

# %% [markdown]
# A hard fold is hard for both, so we **pair** the scores, and keep only the $n = 10$ differences.
# Their mean $\bar d$ favours B. Is it more than luck?
#
# Let $H_0$ say that the learners have the same true error on average, over all the training sets of
# this size that we might have had. Let $s$ be the standard deviation of the differences (with
# $n - 1$ as divisor: `ddof=1`). The mean of $n$ *independent* numbers varies by about
# $\sqrt{s^2/n}$, its **standard error**. The **paired t-test** counts $\bar d$ in that unit:
#
# $$t = \frac{\bar d}{\sqrt{s^2 / n}} = \frac{0.014}{0.0135 / \sqrt{10}} = 3.28$$
#
# If $H_0$ holds and the differences are roughly normal, $t$ follows Student's t distribution with
# $n - 1$ *degrees of freedom*: a bell curve, widened because $s$ is itself an estimate. Either
# learner might be the better one, so the p-value is **two-sided**: it counts both tails.

# %%
from scipy import stats

from lecture_lib import significance

print(significance.paired_t_test(a, b))
print(f"SciPy's p-value: {stats.ttest_rel(a, b).pvalue:.3f}")

# %% [markdown]
# The interval is $\bar d$ give or take 2.26 standard errors, which hold 95% of that t distribution.
# It says how large the true gap may be, and it leaves out 0 just when the test rejects.
#
# ## A difference out of nothing
#
# That looks convincing. But let us test the test, where we know the truth. We make up two
# attributes that say equally much about the class, and give one each to two copies of the
# nearest-mean learner of [lesson 07](07_hold_out.ipynb). These twins are equally good by
# construction. To be thorough, we repeat the ten folds $r = 10$ times.

# %%
from sklearn.neighbors import NearestCentroid

from lecture_lib import metrics, resampling

y = np.arange(200) % 2
X = np.random.default_rng(2).normal(loc=y[:, None], size=(200, 2))
folds = resampling.k_fold(y, repeats=10, random_state=0)
one = resampling.evaluate(NearestCentroid(), X[:, [0]], y, folds, metrics.error_rate)
two = resampling.evaluate(NearestCentroid(), X[:, [1]], y, folds, metrics.error_rate)
significance.paired_t_test(one.scores, two.scores)

# %% [markdown]
# A confident false alarm. We chose this seed to show one, but did not have to look far.
#
# The 100 differences are not independent. Any two training sets share most of their rows, and every
# repeat tests the same 200 rows again. If those rows happen to suit A, they do so in every repeat.
# The formula divides by $n$ all the same, as though we had collected new data.
#
# ## Two repairs
#
# The **corrected resampled t-test** adds a term that no number of repeats can shrink: the ratio of
# test rows $|T|$ to training rows $|S|$ in a split. For $k$ folds that is $1/(k - 1)$.
#
# $$t = \frac{\bar d}{\sqrt{\left(\dfrac{1}{n} + \dfrac{|T|}{|S|}\right) s^2}}$$
#
# <details><summary>Why that ratio?</summary>
#
# If each difference has variance $\sigma^2$ and any two have correlation $\rho$, their mean has
# variance $\sigma^2(\rho + (1 - \rho)/n)$, while $s^2$ estimates only $\sigma^2(1 - \rho)$. So the
# variance of the mean is about $s^2(1/n + \rho/(1 - \rho))$. We don't know $\rho$. The correction
# guesses $|T|/(|S| + |T|)$, the share of their test rows that two random splits have in common.
#
# </details>

# %%
from lecture_lib.display import show_source

show_source(significance.standard_error, significance.t_statistic)

# %%
print(significance.corrected_t_test(one.scores, two.scores, test_train_ratio=1 / 9))
print(significance.corrected_t_test(a, b, test_train_ratio=1 / 9))

# %% [markdown]
# The twins' false alarm is gone. And our opening example, second here, is now a borderline case:
# its interval has widened until it just takes in 0.
#
# The **5×2cv test** changes the splits instead. It repeats 2-fold cross-validation five times, so
# that within a repeat the two training sets share no row. With $s_i^2$ the variance of repeat $i$'s
# two differences and $d_1$ the very first difference, it has 5 degrees of freedom and
#
# $$t = \frac{d_1}{\sqrt{(s_1^2 + \dots + s_5^2)/5}}$$
#
# In the library it is `five_by_two_test`. Now we try all three tests on 1,000 fresh data sets of
# twins, with nearest means or with fully grown trees. Trees are **unstable**: a few changed
# training rows change many of their predictions.
#
# **Predict first.** You go from one run of ten folds to ten runs. Does the plain test raise fewer
# false alarms, or more?
#
# <details><summary>Answer</summary>
#
# Far more: on over half of the data sets. Repeats shrink its standard error, but not the luck of
# having drawn these 200 rows.
#
# </details>

# %%
from lecture_lib.explorers.false_alarms import FalseAlarmExplorer

FalseAlarmExplorer()

# %% [markdown]
# A rate near 5% is good to about 1.4 percentage points, and one near 50% to about 3. You can drag
# the line at α. Try this:
#
# 1. Raise the repeats. How far does the histogram outgrow the curve that the test assumes?
# 2. Go back to one run and switch to trees. Is the plain test safe without repeats?
# 3. Now repeat with trees. Do the repairs keep their promise?
#
# <details><summary>Answers</summary>
#
# 1. At ten repeats it is about three times as wide, and the plain test's false alarms have gone
#    from 6.1% to 55.8%. The corrected test stays at 4.3%.
# 2. No. It raises 16.6%, about three times too many, because even within one run the folds share
#    training rows. The corrected test raises 5.7%.
# 3. No. At ten repeats the corrected test raises 14.2%. 5×2cv has its own folds, and raises 13.2%
#    wherever the slider stands.
#
# </details>
#
# On one run, the corrected test stays near or below α with both learners. **Neither repair is
# exact**, though: with very unstable learners, both can raise two to three times the promised 5%.
#
# ## Several learners, on real data
#
# The library's `compare_models` cross-validates several learners and tests every pair. It uses the
# corrected test, by default on one run of ten folds. Three learners make three pairs, and three
# chances of a false alarm. **Holm's adjustment** pays for them: it multiplies the smallest p-value
# by 3, the next by 2 and the last by 1, and raises any that would fall below the one before. If
# each test is sound, the chance of *any* false alarm is at most α. The intervals follow suit: α is
# shared among the pairs that are not told apart, so two such pairs make all the intervals 97.5%.
# That way an interval still leaves out 0 just when its pair is told apart.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets

# %%
tumours = datasets.load("breast_cancer_diagnostic")
learners = {
    "logistic": make_pipeline(StandardScaler(), LogisticRegression()),
    "neighbours": make_pipeline(StandardScaler(), KNeighborsClassifier()),
    "tree": DecisionTreeClassifier(random_state=0),
}
significance.compare_models(learners, tumours.X, tumours.y)

# %% [markdown]
# The tree has the highest error rate, and on these folds there is evidence that both others are
# better. But the intervals are wide: logistic regression may lead it by under two points, or by
# over seven. Between the two leaders there is *no evidence of a difference*, which does not make
# them equal.
#
# Would a colleague with other folds agree?

# %%
X, y = tumours.X.to_numpy(), tumours.y
for seed in range(1, 6):
    again = significance.compare_models(learners, X, y, random_state=seed)
    winners = [pair.ahead for pair in again.pairs if pair.rejects and pair.behind == "tree"]
    print(f"seed {seed}: {again.means.index[-1]} is last; told apart from the tree: {winners}")

# %% [markdown]
# The tree comes last every time, but the verdicts come and go. On these 569 rows the evidence is
# borderline, and the luck of the folds decides which side of α it falls on. So report the gap with
# its interval, not the verdict alone.
#
# ## Where it misleads
#
# **Caution costs power.** Weaken one twin's attribute, so that the other really is better:

# %%
from lecture_lib.experiments.twin_learners import simulate

unequal = simulate("nearest mean", handicap=0.5, random_state=0)
print(f"A errs more by {unequal.ten_fold.mean():.2f}")
for r in (1, 10):
    print(f"{r:2} × 10 folds: the corrected test has power {unequal.alarms(r)['corrected']:.2f}")

# %% [markdown]
# On 200 rows, even nine points of error usually go unnoticed.
#
# **Repeats buy power with false alarms.** You saw that with trees, and a steadier learner is no
# guarantee. Ten repeats also break the promise of 5% for five nearest neighbours, and even for
# nearest means once they have many attributes. So keep to one run when a false claim would matter.
# And fix the splits beforehand: trying seeds until one is significant breaks any test.
#
# ## Recap
#
# - Score the learners on the same splits, and test the differences.
# - Splits of one data set are not independent. Use the corrected test, and know that it is
#   approximate.
# - Adjust for the number of pairs, report intervals, and never read "no evidence" as "equal".
#
# Now do [the exercise](../exercises/17_paired_t_test.ipynb). Next:
# [18. McNemar's test](18_mcnemar.ipynb).
#
# *Original work: T. G. Dietterich, "Approximate statistical tests for comparing supervised
# classification learning algorithms", Neural Computation 10, 1998; C. Nadeau and Y. Bengio,
# "Inference for the generalization error", Machine Learning 52, 2003, for the correction on
# repeated hold-outs; R. R. Bouckaert and E. Frank, "Evaluating the replicability of significance
# tests for comparing learning algorithms", PAKDD, 2004, for its use on folds; S. Holm, "A simple
# sequentially rejective multiple test procedure", Scandinavian Journal of Statistics 6, 1979.*
