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
# # 07. How far can one test be off?
#
# *Hold-out · 20 minutes · read [01](01_error_and_accuracy.ipynb) and
# [04](04_models_that_score.ipynb) first*
#
# After this lesson you can
#
# - split a data set at random, keeping the share of each class;
# - say how much of a measured error is luck, and average some of it away;
# - choose how many rows to keep for testing.
#
# ## Mine or rock?
#
# A sonar pulse bounces off something on the sea floor. From the echo's energy in 60 frequency
# bands, we want to tell a metal cylinder (a "mine") from a rock. We have 208 echoes, and no more
# are coming. To learn how often logistic regression is wrong on new ones, we must hide some of
# these from it. Let us train on the first two thirds of the file and test on the rest.

# %%
from sklearn.linear_model import LogisticRegression

from lecture_lib import datasets, metrics, resampling
from lecture_lib.display import show_source

sonar = datasets.load("sonar")
X, y = sonar.X.to_numpy(), sonar.y.to_numpy()
sonar

# %%
model = LogisticRegression().fit(X[:138], y[:138])
print(f"test error {metrics.error_rate(y[138:], model.predict(X[138:])):.2f}")
print(f"mines: {sum(y[:138] == 'mine')} of 138 to train, {sum(y[138:] == 'mine')} of 70 to test")

# %% [markdown]
# Far worse than tossing a coin. The file lists all the rocks first, so the model learned in a world
# that is mostly rocks, and was tested in one with nothing but mines. Files are often sorted: by
# class, by date, by whoever typed them in.
#
# ## A fair split
#
# The **hold-out** method divides the data set $D$, with its $m$ rows, *at random* into a training
# set $S$ and a test set $T$. Every row goes to one of them, and no row to both:
#
# $$S \cup T = D \qquad\qquad S \cap T = \varnothing$$
#
# The error rate $E$ on $T$ is then our estimate of the true error $\varepsilon$.
#
# Chance alone can still deal a lopsided hand. Take nine rows, six rocks and three mines, and draw
# three for testing. They are all rocks with probability
# $\frac{6}{9} \cdot \frac{5}{8} \cdot \frac{4}{7} = 0.24$, and then no mine is ever tested. A
# **stratified** split takes the same share of each class: two rocks and one mine, every time.
#
# In code, `np.flatnonzero(y == label)` gives the positions of one class's rows:

# %%
show_source(resampling.splitting.stratified_test_rows)

# %% [markdown]
# Rounding each class by itself can leave the test set a few rows short or over. So the library's
# `hold_out` lines the shuffled rows up class by class, and picks the right number at even steps
# along the line. It gives a series of splits, here just one. A split is a pair of arrays with the
# positions of the training and the test rows.

# %%
[(train, test)] = resampling.hold_out(y, test_size=1 / 3, random_state=0)
model = LogisticRegression().fit(X[train], y[train])
print(f"test error {metrics.error_rate(y[test], model.predict(X[test])):.2f}")
print(f"mines: {(y[train] == 'mine').mean():.0%} of S, {(y[test] == 'mine').mean():.0%} of T")

# %% [markdown]
# Both parts now have about the file's 53% of mines, and the model is clearly better than a coin.
# But would a colleague with another `random_state` get the same number?
#
# ## Ask a hundred times
#
# `evaluate` does what we just did, for every split: it fits a fresh copy of the model on the
# training rows, and measures it on the test rows. So `result.scores` holds one error rate for each
# split, not the rows' scores of lesson 04.

# %%
splits = resampling.hold_out(y, test_size=1 / 3, repeats=100, random_state=0)
result = resampling.evaluate(LogisticRegression(), X, y, splits, metrics.error_rate)
print(f"lowest {result.scores.min():.2f}, highest {result.scores.max():.2f}")
print(f"mean {result.mean:.2f}, standard deviation {result.scores.std():.2f}")

# %% [markdown]
# One colleague would report 14% errors and another 39%, from the same data and the same learner,
# and both honestly. Our random split, at 0.29, was on the unlucky side. So **repeat the hold-out
# and report the mean**, which hardly depends on the seed. About 100 repeats are usual.
#
# The spread is no accident. Each of the $|T|$ test rows is like the toss of a coin that says
# "wrong" with probability $\varepsilon$. The share of wrong ones has the standard deviation
#
# $$\sqrt{\frac{\varepsilon\,(1 - \varepsilon)}{|T|}}$$
#
# For $\varepsilon = 0.24$ and 70 fresh rows that is 0.05. (Our splits share their rows and change
# the model, so it is only a rough guide to their spread.) Call this the estimate's **noise**. To
# halve it takes four times the test rows.
#
# ## How many rows for the test?
#
# Why not test on nearly everything, then? Because the model that we finally use will be trained on
# all of $D$, and *its* error is what we want to know. The model that we test has learned from fewer
# rows, so it tends to be worse. That makes the estimate pessimistic: it has a **bias**. (In lesson
# 06, bias and noise described predictions. Here they describe an estimate of the error.)
#
# To see noise and bias, we need the truth. The explorer makes up 3,000 data sets of 100 rows, 40
# of them positive. Its learner gives a row the class whose mean is nearest, and on these made-up
# data its true error can be calculated. Each data set is split once.
#
# **Predict first.** With 5 test rows, the tested model is nearly the final one. Is the estimate
# nearly right?
#
# <details><summary>Answer</summary>
#
# Only on average. Five rows can give an error of 0, 0.2, 0.4 and so on, and nothing in between. The
# bias is tiny, but the noise is about as large as the error that we are trying to measure.
#
# </details>

# %%
from lecture_lib.explorers.hold_out import HoldOutExplorer

HoldOutExplorer()

# %% [markdown]
# The first panel shows what share of the test rows is positive, and the second how far each
# measured error is from the true one. A point is 0.01 of error, and the *typical miss* is the root
# of the mean squared miss. You can drag the upright line in the last panel. Try this:
#
# 1. Move the test share from 5% to 80%. Which curve falls, which rises, and which does both?
# 2. At 10%, switch to stratified splits. Which of the first two panels changes most?
#
# <details><summary>Answers</summary>
#
# 1. Noise falls, from about 17 points to 5, as more rows are tested. Bias rises, from 0.1 to 6.4,
#    as fewer are left to learn from. The typical miss does both: 17.1 points at 5%, 6.0 at 50% and
#    8.9 at 80%.
# 2. The first. At random, the ten test rows are from 0% to 90% positive; stratified, always 40%.
#    The typical miss only goes from 12.3 to 12.2 points: ten rows are few, whatever their mix.
#
# </details>
#
# The typical miss holds both noise and bias. Here it is **lowest at about half-and-half**. So for
# one split, with this simple learner, half the rows is not too many to test on.
#
# Why, then, the custom of **training on 60–80% of the rows**? Because we repeat the split.
# Repeating reduces the noise and leaves the bias as it is, and at half-and-half the bias is already
# nearly two points. The custom is a compromise, not a theorem.
#
# Stratifying removes the luck in the mix of classes, yet here it does little for the typical miss,
# and around 40% nothing that you can see. Most of the luck lies in *which* rows of each class are
# drawn. It costs nothing, though, and when a class is rare it guards against a split with all of
# that class on one side.
#
# ## The same in scikit-learn
#
# `train_test_split` makes one split, and returns the rows themselves. It shuffles by default, but
# stratifies only if you ask.

# %%
from sklearn.model_selection import train_test_split

X_train, X_test, y_train, y_test = train_test_split(
    X, y, test_size=1 / 3, stratify=y, random_state=0
)
model = LogisticRegression().fit(X_train, y_train)
print(f"{len(y_test)} test rows, {(y_test == 'mine').mean():.0%} mines")
print(f"test error {metrics.error_rate(y_test, model.predict(X_test)):.2f}")

# %% [markdown]
# The size and the mix are like ours. Its shuffle differs, so its error is one more draw from the
# range above.
#
# ## Where it misleads
#
# **A hundred splits are not a hundred data sets.** All of them reuse the same 208 echoes. Repeating
# averages away the luck of the split, but not the luck of which echoes were recorded. So don't
# divide the standard deviation by $\sqrt{100}$ and call that your uncertainty about $\varepsilon$.
#
# **Don't shop for a seed.** The best of many splits measures your patience, not your model. Fix the
# seed before you see any result.
#
# ## Recap
#
# - Hold-out splits $D$ at random into disjoint $S$ and $T$; stratifying keeps the class shares.
# - A small $T$ makes the estimate noisy, and a small $S$ makes it pessimistic.
# - Train on 60–80%, repeat, and report the mean.
#
# Now do [the exercise](../exercises/07_hold_out.ipynb). Next:
# [08. Cross-validation](08_cross_validation.ipynb).
#
# *Further reading: R. Kohavi, "A study of cross-validation and bootstrap for accuracy estimation
# and model selection", IJCAI, 1995, which also examines hold-out.*
