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
# # 18. Two models, one test set
#
# *McNemar's test · 20 minutes · read [16](16_binomial_test.ipynb) and
# [17](17_paired_t_test.ipynb) first*
#
# After this lesson you can
#
# - count where two models agree and disagree, and test the difference between them;
# - say why two accuracies alone can't tell you whether it is significant;
# - choose between this test and the corrected t-test.
#
# ## The intervals overlap. So what?
#
# A radar station sorts its echoes from the ionosphere into good ones, which show some structure,
# and bad ones. It runs a nearest-neighbours model, B, and you propose to replace that with a
# logistic regression, A. Both are already trained. There are no folds to average over, just one
# test set that neither model has seen.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets, resampling, significance

echoes = datasets.load("ionosphere")
echoes

# %%
X, y = echoes.X.to_numpy(), echoes.y.to_numpy()
models = [
    make_pipeline(StandardScaler(), LogisticRegression()),
    make_pipeline(StandardScaler(), KNeighborsClassifier()),
]
[(train, test)] = resampling.hold_out(y, random_state=0)
pred_a, pred_b = (model.fit(X[train], y[train]).predict(X[test]) for model in models)

# %% [markdown]
# The obvious step is to give each model its 95% interval from lesson 16, and see whether the two
# overlap.

# %%
for name, predicted in [("A", pred_a), ("B", pred_b)]:
    errors = (predicted != y[test]).sum()
    low, high = significance.error_interval(errors, len(test))
    print(f"{name}: {errors} errors in {len(test)} rows, ε from {low:.2f} to {high:.2f}")

# %% [markdown]
# They overlap, and it is tempting to say that the data can't choose. But that comparison is too
# cautious, and it ignores something that we know: both models sat the *same* exam. If it had many
# hard echoes, it had them for both. Let us look row by row.

# %%
significance.agreement(y[test], pred_a, pred_b)

# %% [markdown]
# This is the **agreement table**. It is not a confusion matrix: it sets one model against the
# other, and has four cells however many classes there are. The 92 echoes that both get right say
# nothing about which is better, and nor do the 10 that both get wrong. That leaves 15 on which just
# one is right, and there the score is 14 to 1.
#
# ## A fair coin
#
# Call those two counts $n_A$ and $n_B$. The accuracies differ by exactly $(n_A - n_B)/m$. If the
# models have the same true error, which is our $H_0$, a new row is as likely to favour A as B. So
# each of the $n = n_A + n_B$ disagreements is a toss of a fair coin, and we are back at the
# binomial test. Either model might have won, so we double the tail, stopping at 1:
#
# $$\text{p-value} = 2 \sum_{i=0}^{\min(n_A,\, n_B)} \binom{n}{i} \frac{1}{2^n}$$
#
# This is **McNemar's exact test**. On paper: of the $2^{15} = 32{,}768$ ways in which 15 tosses can
# fall, 1 gives B nothing and 15 give it one row. The p-value is $2 \cdot 16 / 32{,}768 = 0.00098$.

# %%
from lecture_lib.display import show_source

show_source(significance.mcnemar_exact)

# %%
significance.mcnemar_test(y[test], pred_a, pred_b)

# %% [markdown]
# The overlapping intervals hid strong evidence that A is the better model. SciPy's two-sided
# binomial test on the disagreements is the same thing:

# %%
from scipy import stats

print(f"{stats.binomtest(1, 15, 0.5).pvalue:.5f}")

# %% [markdown]
# ## The same accuracies, another verdict
#
# **Predict first.** On 500 rows, A makes 40 errors and B makes 50. Is that enough to work out the
# p-value?
#
# <details><summary>Answer</summary>
#
# No. The score could be 10 to 0, if B makes all of A's errors and ten more. That has a p-value of
# 0.002. Or it could be 50 to 40, if they share no error, with a p-value of 0.34. A fair coin hardly
# ever opens a lead of ten in 10 tosses, and often does in 90.
#
# </details>

# %%
from lecture_lib.explorers.agreement import AgreementExplorer

AgreementExplorer()

# %% [markdown]
# Here A always makes 40 errors. You can drag the line of its lead. Try this:
#
# 1. Move the first slider. Neither accuracy changes. Where does the verdict change?
# 2. Change the number of test rows, which adds only rows that both get right. What happens to the
#    accuracies, and to the p-value?
# 3. Set the first slider to 0. What is the smallest lead that is significant?
#
# <details><summary>Answers</summary>
#
# 1. Between 5 and 6. A score of 15 to 5 has a p-value of 0.041, and 16 to 6 has 0.052: the more
#    tosses, the more easily luck opens a lead of ten.
# 2. The accuracies close up, from 80.00% and 75.00% on 200 rows to 99.60% and 99.50% on 10,000.
#    The p-value does not move.
# 3. It takes 6, with a p-value of 0.031. Five tosses all fall the same way one time in 16, and 1/16
#    = 0.0625 is above 0.05.
#
# </details>
#
# Two models that never disagree have a p-value of 1. The size of the test set matters only through
# the disagreements that it turns up.
#
# ## The χ² form
#
# Papers often report an approximation that needs no sum. Under $H_0$ the lead $n_A - n_B$ has mean
# 0 and variance $n$, and with many tosses it is nearly normal. So its square, divided by $n$,
# nearly follows the distribution of a squared standard normal number. That is called $\chi^2$
# ("chi-squared") with one degree of freedom, and 5% of it lies above 3.84.
#
# $$\chi^2 = \frac{\left(|n_A - n_B| - 1\right)^2}{n_A + n_B}$$
#
# The $-1$ is the **continuity correction**. With $n$ fixed the lead moves in steps of 2, so each
# bar in the explorer begins 1 before its centre, and the smooth tail should begin there too. If
# $n_A = n_B$, skip the correction: $\chi^2$ is 0. For our echoes, $\chi^2 = 12^2/15 = 9.6$.

# %%
for n_a, n_b in [(14, 1), (25, 15)]:
    _, exact = significance.mcnemar_exact(n_a, n_b)
    chi_squared, approximate = significance.mcnemar_chi_squared(n_a, n_b)
    print(f"{n_a} to {n_b}: χ² {chi_squared:.3f}, p-value {approximate:.4f}, exact {exact:.4f}")

# %% [markdown]
# With 40 disagreements the two nearly agree. With our 15, far out in the tail, the approximation
# is twice the exact value. A computer does not mind the sum, so the exact test is the default;
# pass `exact=False` for $\chi^2$.
#
# ## Where it misleads
#
# **It judges two fitted models, not the learners that made them.** The test allows for luck in the
# test rows, and for none in the training rows. Train both again on other splits, of which ours is
# the first:

# %%
pvalues = []
for train, test in resampling.hold_out(y, repeats=20, random_state=0):
    predictions = (model.fit(X[train], y[train]).predict(X[test]) for model in models)
    pvalues.append(significance.mcnemar_test(y[test], *predictions).pvalue)
print(f"significant on {sum(pvalue <= 0.05 for pvalue in pvalues)} of 20 splits")

# %% [markdown]
# Most splits find nothing. Each has its own pair of models, and 117 rows give little power, so our
# 14 to 1 was unusually clear. To ask which *learner* suits this kind of data, use the corrected
# t-test of lesson 17. Use McNemar's test to choose between the very models that you will run.
#
# **It counts every error alike.** If a missed positive costs more than a false one
# ([lesson 14](14_costs.ipynb)), the more accurate model can be the dearer one.
#
# ## Recap
#
# - On a shared test set, only the rows that just one model gets right tell the two apart.
# - Under $H_0$ those rows are tosses of a fair coin. The accuracies alone don't give the p-value.
# - The verdict is about two fitted models, and it needs test rows that neither has seen.
#
# Now do [the exercise](../exercises/18_mcnemar.ipynb). Next:
# [19. Friedman and Nemenyi](19_friedman_and_nemenyi.ipynb).
#
# *Original work: Q. McNemar, "Note on the sampling error of the difference between correlated
# proportions or percentages", Psychometrika 12, 1947. The continuity correction is from
# A. L. Edwards, 1948.*
