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
# # 06. Is the model wrong, or just unsteady?
#
# *Bias and variance · 25 minutes · read [03](03_overfitting.ipynb) and
# [05](05_regularization_and_dropout.ipynb) first*
#
# After this lesson you can
#
# - split a squared error into bias², variance and noise, and say why they add up;
# - tell which of them more data, more flexibility or a penalty can reduce;
# - say what is left of the split on real data, and for classes.
#
# ## Two bad fits, one cure?
#
# In a physics class, 200 students each measure the same wave at the same 15 positions, with their
# own errors of measurement. Each fits a line, and a polynomial of degree 12. Both predict new
# readings badly. The usual advice is to get more data, so they try again with 150 positions. We
# can simulate the whole class, and average its mean squared error.

# %%
from lecture_lib import bias_variance
from lecture_lib.datasets.waves import evenly_spaced, wave
from lecture_lib.display import show_source
from lecture_lib.least_squares import Polynomial


def whole_class(model, m):
    X_train, X_test = evenly_spaced(m), evenly_spaced(101)
    return bias_variance.by_simulation(model, wave, X_train, X_test, noise=0.3, random_state=1)


# %%
results = {(d, m): whole_class(Polynomial(d), m) for d in [1, 12] for m in [15, 150]}
for (degree, m), result in results.items():
    print(f"degree {degree:2}, {m:3} rows: error {result.error:.2f}")

# %% [markdown]
# Ten times the data cures the polynomial, and does almost nothing for the line. They must have
# been wrong in different ways, which the error alone did not show.
#
# ## Three ways to miss
#
# Fix one point $x$. A reading there is the truth $f(x)$ plus noise, with mean 0 and variance
# $\sigma^2$. Ours has $\sigma = 0.3$, the argument `noise`, so the output's noise is
# $\sigma^2 = 0.09$. Each training set $S$ gives its own model $h_S$, and so its own prediction
# $h_S(x)$. Call the average prediction, over all training sets, $\bar h(x)$.
#
# - The **bias**, $\bar h(x) - f(x)$, is how far off the average prediction is.
# - The **variance** is the mean squared distance of the predictions from their own average.
# - The **noise**, $\sigma^2$, is the error that you would make even if you knew $f$.
#
# Bias and variance belong to a *learner*, with a given amount of data, and not to one fitted model.
# Write $\mathbb{E}$ for the average over training sets and over a new reading $y$:
#
# $$\mathbb{E}\big[(h_S(x) - y)^2\big] = \underbrace{(\bar h(x) - f(x))^2}_{\text{bias}^2}
# + \underbrace{\mathbb{E}\big[(h_S(x) - \bar h(x))^2\big]}_{\text{variance}}
# + \underbrace{\sigma^2}_{\text{noise}}$$
#
# On paper: the truth is 5, and a new reading is 4 or 6 with equal chance, so the noise is 1. Half
# of all training sets predict 6 and half predict 10. Their average is 8, so bias² is 9 and the
# variance is 4. The four equally likely squared errors are 4, 0, 36 and 16. Their mean is 14,
# which is 9 + 4 + 1.
#
# <details><summary>Why do they always add up?</summary>
#
# Leave out the $x$, and write the miss as three steps:
#
# $$h_S - y = (h_S - \bar h) + (\bar h - f) + (f - y)$$
#
# Square it and average. The three squares are the variance, bias² and the noise. That leaves three
# cross products. The middle step is a constant, and each of the others has mean 0, so the two
# products with the middle step average to 0. The last product is $(h_S - \bar h)(f - y)$. The new
# reading's noise is independent of the training set, so the mean of this product is the product of
# the means: 0 again. That would fail on a training row, whose noise the model has seen.
#
# </details>

# %% [markdown]
# For one figure over all $x$, work out each term at every test point, and then average. Square the
# bias *before* averaging, or too high here would cancel too low there.

# %%
show_source(bias_variance.bias_squared_and_variance)

# %% [markdown]
# The simulation gets two terms from that function, and it knows $\sigma$. It measures the error
# separately, against fresh noisy readings, so the sum is a real check.

# %%
for (degree, m), result in results.items():
    print(f"degree {degree:2}, {m:3} rows: {result}")

# %% [markdown]
# Sum and measurement agree, up to rounding and simulation luck. And the puzzle is solved. The
# line has **high bias**: every student draws nearly the same wrong line. That is underfitting, and
# no number of rows will bend a line. Degree 12 on 15 rows has **high variance**: it is right on
# average, but each student's curve follows that student's noise. That is overfitting, and more
# rows average the noise away.
#
# ## The trade
#
# **Predict first.** With 15 rows, you raise the degree from 0 to 12. Will the lowest error come
# close to 0? At degree 12, where along $x$ will the fits disagree most?
#
# <details><summary>Answer</summary>
#
# No model gets below the noise, 0.09, in expectation. The fits disagree most near the ends, in the
# gap between the last two readings on each side. There the high powers of $x$ are large, and no
# reading holds the curve down.
#
# </details>

# %%
from lecture_lib.explorers.bias_variance import BiasVarianceExplorer

BiasVarianceExplorer(m=15, noise=0.3, random_state=1)

# %% [markdown]
# Among the curves, bias is the gap between the dashed average and the truth, and variance shows as
# the spread of the fan. You can drag the line at $x$, and the frame around a bar. Try this:
#
# 1. At degree 1, move $x$ to a place with almost no bias. Does that make the line a good model?
# 2. Find the degrees with the lowest error. Is the variance lowest there?
# 3. At degree 12, compare the variance at $x = 0$ and at $x = 0.96$.
#
# <details><summary>Answers</summary>
#
# 1. At $x = -0.22$ and at $x = 0.70$ the average line crosses the truth, and bias² is 0.000. It
#    crosses near $-0.93$ too. But even a stopped clock is sometimes right: averaged over $x$, bias²
#    is 0.280.
# 2. Degrees 3 to 6 are about equally good, with measured errors from 0.119 to 0.127. No: the
#    variance is 0.025 at degree 4, and 0.006 for the flat line, which hardly listens to the data.
# 3. It is 0.063 in the middle and 5.700 near the end, about 90 times as much. In the middle,
#    readings on both sides hold the curve in place.
#
# </details>
#
# As the degree grows, bias² falls and variance rises. The lowest error lies in between.
#
# The last lesson's penalty makes the same trade, without changing the degree:

# %%
for penalty in [0.01, 1]:
    print(f"λ = {penalty:<4} {whole_class(Polynomial(12, penalty), 15)}")

# %% [markdown]
# A small $\lambda$ removes most of the variance for very little bias. Going on to $\lambda = 1$
# adds more bias² than it saves in variance.
#
# ## On real data, two terms merge
#
# Real data come with one training set and no $f$. We can imitate new training sets by drawing $m$
# rows from our $m$ at random, letting a row come up more than once. That gives an estimate of
# the variance. But the average prediction can be compared only with noisy $y$, so **bias² and
# noise come out as one number**. Here nearest neighbours predicts how far diabetes has progressed
# after a year, for 442 patients whose attributes are already scaled.

# %%
from sklearn.datasets import load_diabetes
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor

X, y = load_diabetes(return_X_y=True)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=2)

# %%
for n in [1, 10, 200]:
    result = bias_variance.by_resampling(
        KNeighborsRegressor(n), X_train, y_train, X_test, y_test, repeats=50, random_state=0
    )
    print(f"n_neighbors {n:3}: {result}")

# %% [markdown]
# Averaging more neighbours drains the variance. The noise is the same for all three, so the rise
# of the first term from 10 to 200 neighbours points to bias. But is the 3,600 or so that remains
# at 10 a poor model, or a disease that these attributes can't foretell? These numbers can't say.
#
# ## Where it misleads
#
# **Redrawn rows are not new rows.** One neighbour is the most flexible of the three, yet its first
# term is well above that of ten neighbours. All our draws come from the same patients, so their
# chance quirks get into the average prediction, and part of the variance is booked as bias.
#
# **The sum is for squared error.** With classes, an answer is right or wrong (**0/1 loss**), and
# the terms no longer simply add. Take two classes and a point with no noise. If 80% of training
# sets give the right class, the error is 0.2, all due to unsteadiness. If 80% give the *wrong*
# class, it is 0.8, and a perfectly steady learner would have error 1. Where the usual answer is
# wrong, variance helps.
#
# **The trade is no law.** More data lowered the variance above without adding bias.
#
# ## Recap
#
# - Expected squared error is bias² + variance + the noise variance, at each $x$ and on average.
# - High bias is underfitting: add flexibility. High variance is overfitting: add rows or a penalty.
# - On real data bias² and noise can't be told apart, and under 0/1 loss the sum does not hold.
#
# Now do [the exercise](../exercises/06_bias_and_variance.ipynb), and then
# [the review of this part](../exercises/06b_review_1.ipynb). Next:
# [07. Hold-out](07_hold_out.ipynb).
#
# *Original work: S. Geman, E. Bienenstock and R. Doursat, "Neural networks and the bias/variance
# dilemma", Neural Computation 4, 1992; for 0/1 loss, P. Domingos, "A unified bias-variance
# decomposition for zero-one and squared loss", AAAI 2000. The diabetes data are from B. Efron and
# others, "Least angle regression", Annals of Statistics 32, 2004.*
