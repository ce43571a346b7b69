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
# # 16. Is the promise kept?
#
# *The binomial test · 25 minutes · read [07](07_hold_out.ipynb) first*
#
# After this lesson you can
#
# - test a claim about a model's true error, and say what the p-value does and does not mean;
# - point the test the right way, and give an interval for the error;
# - work out whether a test set is large enough.
#
# ## Bad model, or bad luck?
#
# A toll road buys a camera that sorts vehicles by their outline. The seller promises a true error
# $\varepsilon$ of at most $\varepsilon_0 = 0.3$. You try it on $m = 100$ vehicles and count 38
# errors. Do you send it back?
#
# The obvious rule is to complain whenever the measured error rate $E$ is above 0.3. Try that rule
# on 100,000 cameras that all just keep the promise.

# %%
import numpy as np

errors = np.random.default_rng(0).binomial(100, 0.3, size=100_000)
print(f"more than 30 errors: {np.mean(errors > 30):.0%} of the cameras")
print(f"38 errors or more:   {np.mean(errors >= 38):.0%} of the cameras")

# %% [markdown]
# The rule accuses nearly half of these honest sellers. Yet 38 errors is rare among them. A
# **hypothesis test** turns that observation into a better rule.
#
# ## A test from scratch
#
# 1. State the **null hypothesis**, the claim that stands until the data speak against it. Here it
#    is $H_0: \varepsilon \le \varepsilon_0$.
# 2. Before you look, choose the **significance level** $\alpha$: how often you are willing to
#    reject a true $H_0$. That mistake is a **false alarm**. The custom is 0.05.
# 3. Work out the **p-value**: the chance of a result at least as extreme as yours, if $H_0$ holds.
# 4. **Reject** $H_0$ if the p-value is at most $\alpha$. Such a result is called *significant*.
#
# For step 3, each independent test row is a coin that comes up "wrong" with chance $\varepsilon$,
# so the number of errors is binomial. Of all the cameras that $H_0$ allows, the one with
# $\varepsilon = \varepsilon_0$ errs most, so we give the seller that one. For $a$ errors,
#
# $$\text{p-value} = \sum_{i=a}^{m} \binom{m}{i}\, \varepsilon_0^{\,i}\, (1 - \varepsilon_0)^{m-i}$$
#
# On paper: 4 errors in 5 rows have the p-value $5 \cdot 0.3^4 \cdot 0.7 + 0.3^5 = 0.031$. The sum
# includes the count that you saw. The library has SciPy add it up:

# %%
from lecture_lib import significance
from lecture_lib.display import show_source

show_source(significance.binomial_tail)

# %%
result = significance.binomial_test(38, 100, 0.3)
print(result)
print("Rejection begins at", result.critical_errors, "errors.")

# %% [markdown]
# The p-value is the 5% of our simulation, and just above $\alpha$. The smallest count that rejects
# is the **critical number** of errors, here 39.
#
# A p-value is **not the chance that $H_0$ is true**: we *assumed* $H_0$ to compute it. Nor does it
# measure how bad the camera is. On a million rows, a rate of 0.301 is significant.
#
# ## Not rejected is not certified
#
# The seller now advertises: "Passed an independent test!" But the camera was wrong 38% of the time.
# All we found is that 100 rows can't quite convict it. With 5 rows, even 3 errors would "pass".
#
# To show that a model is *good*, make it carry the burden of proof. Take
# $H_0: \varepsilon \ge \varepsilon_0$, and reject when the errors are surprisingly *few*.

# %%
other_way = significance.binomial_test(38, 100, 0.3, alternative="less")
print(other_way)
print("It would take", other_way.critical_errors, "errors or fewer.")

# %% [markdown]
# From 23 to 38 errors, neither test rejects: the test set is too small to say. The chance that a
# test rejects a false $H_0$ is its **power**. That depends on how false $H_0$ is, and on $m$.
#
# **Predict first.** The measured rate stays at 0.38, but on 500 rows. What does the p-value do?
#
# <details><summary>Answer</summary>
#
# It falls below 0.001. With five times the rows, luck moves $E$ less than half as far, so the same
# excess of 0.08 is much harder to put down to luck.
#
# </details>

# %%
from lecture_lib.explorers.binomial import BinomialExplorer

BinomialExplorer()

# %% [markdown]
# The first panel shows what luck does to a camera that just keeps the promise. Its hatching is the
# p-value for a broken promise. The second shows how often each test rejects, whatever the true
# error may be. You can drag the line of the errors seen and the dotted line of the promise. Try
# this:
#
# 1. Add one error. Then make α stricter. Where does the critical number go?
# 2. Back at α = 0.05, point at a true error of 0.4 in the second panel. How often does the test
#    catch such a camera? And with 500 rows?
# 3. Set 20 rows, no errors and a promise of 0.1. Is a perfect score enough to certify it?
#
# <details><summary>Answers</summary>
#
# 1. With 39 errors the p-value is 0.034, and the test rejects. At α = 0.01 the critical number
#    moves up to 42: fewer false alarms take stronger evidence.
# 2. The power is 0.618, so such a bad camera often gets away. With 500 rows it is 0.999.
# 3. No. A camera with a true error of 0.1 gets all 20 right with chance $0.9^{20} = 0.122$. On 50
#    rows a perfect score is enough, with a p-value of 0.005.
#
# </details>
#
# Plan for power before you collect a test set. Say you expect a true error of 0.25, and want to
# show that it is below 0.3:

# %%
for m in (100, 300, 500, 1000):
    power = significance.binomial_power(0.25, m, 0.3, alternative="less")
    print(f"{m:5} rows: power {power:.2f}")

# %% [markdown]
# With 100 rows, this good camera would usually fail to prove itself. It takes about 500 to succeed
# four times in five.
#
# ## A real classifier, and an interval
#
# Let us build the camera ourselves, from measurements of the outlines of four kinds of vehicle.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets, resampling

vehicles = datasets.load("vehicle")
vehicles

# %%
X, y = vehicles.X.to_numpy(), vehicles.y.to_numpy()
[(train, test)] = resampling.hold_out(y, random_state=0)
model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X[train], y[train])
wrong = np.sum(model.predict(X[test]) != y[test])
ours = significance.binomial_test(wrong, len(test), 0.3, alternative="less")
ours

# %% [markdown]
# This one is certified. But what is its true error? Collect every $\varepsilon_0$ that
# neither test rejects, each at $\alpha/2$, and you have a **confidence interval**. With
# $\alpha = 0.05$, intervals made in this way contain the true error for at least 95% of test sets.
# SciPy gives the same numbers.

# %%
from scipy import stats

theirs = stats.binomtest(wrong, len(test), 0.3, alternative="less")
low, high = stats.binomtest(wrong, len(test)).proportion_ci(0.95)
print(f"ours  p-value {ours.pvalue:.4f}, ε from {ours.interval[0]:.3f} to {ours.interval[1]:.3f}")
print(f"SciPy p-value {theirs.pvalue:.4f}, ε from {low:.3f} to {high:.3f}")

# %% [markdown]
# Report the interval. It says how good the model is and how unsure you are, which a bare
# "significant" does not. Because each end spends only $\alpha/2$, it is a little more cautious than
# one test at $\alpha$.
#
# ## Where it misleads
#
# **The rows must be fresh and independent.** Rows that helped to choose the model flatter it
# ([lesson 10](10_tuning_and_the_test_set.ipynb)), and 100 pictures of one van are not 100 coins.
#
# **The plan must come first.** If you pick the direction after seeing the errors, or keep adding
# rows until the p-value dips below $\alpha$, false alarms become more common than $\alpha$.
#
# ## Recap
#
# - A p-value is the chance of a result at least this extreme if $H_0$ is true.
# - Failing to reject shows nothing. To certify a model, reject $\varepsilon \ge \varepsilon_0$.
# - A small test set has little power and a wide interval.
#
# Now do [the exercise](../exercises/16_binomial_test.ipynb). Next:
# [17. The paired t-test](17_paired_t_test.ipynb).
#
# *Original work: the interval is from C. J. Clopper and E. S. Pearson, "The use of confidence or
# fiducial limits illustrated in the case of the binomial", Biometrika 26, 1934.*
