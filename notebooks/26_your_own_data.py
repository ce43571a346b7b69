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
# # 26. Can you trust a model of your own data?
#
# *Your own data · 45 minutes · read [10](10_tuning_and_the_test_set.ipynb),
# [14](14_costs.ipynb), [17](17_paired_t_test.ipynb) and [19](19_friedman_and_nemenyi.ipynb) first*
#
# After this lesson you can
#
# - take a table from its file to a verdict, with no choice made on the test set;
# - say beforehand whether the test set is large enough, and afterwards how sure the verdict is;
# - compare your own models over several data sets.
#
# ## State the question
#
# Run the lesson once as it stands, on the Cleveland heart disease table, with costs that we made
# up. Then put your own CSV, TSV, ARFF or xlsx file beside this notebook, and change the next cell.
# Go one cell at a time: running them all would open your test set before you had chosen anything.
# The text below holds for any table; the outputs say what is true of yours.

# %%
from lecture_lib import datasets

FILE = datasets.path("heart_cleveland")  # or yours, such as "customers.xlsx"
TARGET = "disease"  # the column to predict
POSITIVE = "yes"  # the class to look for, or None to tell all classes apart
FALSE_NEGATIVE_COST = 1.5  # of missing a positive
FALSE_POSITIVE_COST = 1  # of a false alarm
GROUP = None  # a column such as "patient", if several rows share one
TIME = None  # a column such as "date", if the rows follow one another
LEAVE_OUT = []  # columns that would not be known when the prediction is needed
KEEP = []  # columns that the study doubts, but that you can vouch for
MODELS = {}  # your own models by name, to join the four that are compared below
READING = {}  # for whatever a message about the file asks, such as {"decimal": ","}

# %% [markdown]
# If a message says to pass `decimal=','`, write `READING = {"decimal": ","}`. Messages name the
# other settings in lower case. Settle the costs now, before any result can sway you. With more than
# two classes, `POSITIVE` is set against all the others. Or set it to `None` and both costs to 1:
# then every class is predicted, and the cost a row is the error rate.
#
# ## What was read

# %%
from lecture_lib.study import Study, describe_columns

table = datasets.read_table(FILE, tell=print, **READING)
print(f"{len(table):,} rows and {table.shape[1]} columns")
print(describe_columns(table).to_string())

# %% [markdown]
# Check this against what you know. Is the number of rows right? Is a code, such as a postcode,
# taken for a number? Then add `"text": ["postcode"]` to `READING`. Does −999 stand for "not
# measured"? No program can tell; `"missing": ["-999"]` makes gaps of such cells in every column.
#
# ## Set the test set aside
#
# About a quarter of the rows become the test set $T$. With `GROUP`, each group is wholly on one
# side of every split. With `TIME`, $T$ is the latest rows, and every fold trains only on rows that
# are earlier than its validation rows. With both, a group that has a row on the later side is
# dropped from training. If most patients keep returning, too few rows remain: then use `GROUP` for
# new patients, or `TIME` for later visits of the same ones. Settle both before you compare models,
# because changing either draws a new $T$, from rows whose results you have seen.

# %%
study = Study(
    table,
    TARGET,
    positive=POSITIVE,
    false_negative_cost=FALSE_NEGATIVE_COST,
    false_positive_cost=FALSE_POSITIVE_COST,
    group=GROUP,
    time=TIME,
    leave_out=LEAVE_OUT,
    keep=KEEP,
    models=MODELS,
    random_state=0,
)
study

# %% [markdown]
# The study has looked for five things that can make a model seem better than it is.
#
# - An **id-like column** names rows rather than describes them ([lesson 20](20_gain_ratio.ipynb)).
#   It is left out.
# - A **subject**, such as a patient, has several rows. With some on each side of a split, a model
#   can do well merely by recognising the patient, even if the patient's number is left out.
# - **Copies** of a row, exact or nearly so, test memory in the same way. They are kept on one side.
# - In **time order**, a row resembles the rows next to it. Shuffled, they give each other away.
# - A **giveaway** is a column that all but fixes the target, such as "date of surgery" when you
#   predict who needs surgery. A plain one is left out.
#
# A program can't always tell a patient from a kind of product, or the date of a visit from a date
# of birth. Then the cell stops with a question. Answer it in `GROUP`, `TIME` or `KEEP`, and run the
# cells again from there.
#
# The checks catch only plain cases. Ask of every column: *would I have this value at the moment
# when I need the prediction?* If not, put it in `LEAVE_OUT` before you go further.
#
# ## Compare four models on the same folds
#
# The baseline, `constant`, gives every row the class that is cheapest on the fold's training rows.
# It meets a tree [pruned by χ²](24_chi_squared_and_mdl.ipynb), C4.5 and logistic regression. The
# trees take text and gaps as they are. For logistic regression gaps are filled, numbers are scaled,
# and each text value becomes a column of 0s and 1s. All that is learned anew in each fold, from
# its training rows alone.
#
# Any scikit-learn classifier that gives probabilities can join them. To add a random forest, which
# averages many trees, write this in the first cell, and run the cells again up to here:
#
# ```python
# from sklearn.ensemble import RandomForestClassifier
#
# MODELS = {"forest": RandomForestClassifier()}
# ```
#
# Your model gets the same preparation as logistic regression. A pipeline, or a search around one,
# gets the columns as they are, and so do the course's trees. Add models before you open $T$.
#
# The score is the mean cost a row. Each model flags a row when its probability is at least the
# threshold from theory, $\tau = c_{FP} / (c_{FP} + c_{FN})$; with no positive class, it predicts
# the likeliest class.

# %%
print(study.comparison_table())

# %% [markdown]
# Start with the pairs that include `constant`: a learner has to beat it to be of use at these
# costs, however accurate it is. The p-values come from the corrected t-test, with Holm's
# adjustment, because four models make six pairs, which give luck six chances. As in lesson 17, the
# intervals share α among the pairs that are not told apart. On folds in time order, which that test
# was not made for, both are only a rough guide. "No" does not say that two models are equally good.
#
# The learner with the lowest mean goes on, whether or not its lead is significant. The last lines
# are a forecast, which we come to after the threshold.
#
# ## Pick the threshold
#
# The explorer shows that learner's predictions for the folds' validation rows. $T$ is not in it.
#
# **Predict first.** Suppose that some threshold is a little cheaper here than the one from theory.
# Will it be cheaper on the test set too?
#
# <details><summary>Answer</summary>
#
# Not reliably. The lowest point of a jagged curve is partly luck, and luck does not carry over to
# other rows. Leave the threshold from theory only for a wide valley that is clearly lower. That can
# happen when the model's probabilities are [poorly calibrated](13_calibration.ipynb).
#
# </details>

# %%
from lecture_lib.explorers.own_data import explore

explore(study)

# %% [markdown]
# If you named a positive class, you can drag the upright line or the dot. Try this:
#
# 1. Go to each end of the slider. Which constant prediction is the model at, or close to?
# 2. Find where the cost is below the dotted line. Is that a wide range, a narrow one, or nowhere?
#
# <details><summary>Answers</summary>
#
# 1. At 0, every row is flagged: the model *is* "always positive". At 1 it flags only the rows that
#    it is certain of, often none, which is "always negative". On the heart table the ends cost
#    0.537 and 0.694 a row, and the dotted line is the cheaper of those two constants.
# 2. That depends on your table. A wide range means that the model helps even if τ is a little off.
#    A narrow dip may be luck, and with none, no threshold makes this model pay at your costs. On
#    the heart table it is wide, from 0.01 to 0.97. The threshold from theory, 0.4, costs 0.223, and
#    the best stop 0.203: a dip that may well be luck.
#
# </details>
#
# The slider only looks. The test uses `study.threshold`, which is the threshold from theory unless
# you set it in the next cell.
#
# ## Is the test set large enough?
#
# A good model can fail a small test, just as a real difference can go unnoticed in
# [lesson 17](17_paired_t_test.ipynb). You can find out the risk without opening $T$. The forecast
# draws many imitation test sets, each as large as $T$, from the folds' validation rows, and counts
# how often the model would win.

# %%
# study.threshold = 0.3  # to choose your own, remove the first # and change the number
study.forecast()

# %% [markdown]
# The forecast takes the folds' saving for the truth, so it is only a guide. If the chance is low,
# the best remedy is more rows, and the time to get them is now, while $T$ is still unseen.
#
# Lopsided costs need more rows, because a few costly errors then decide the result. On the heart
# table, nearly every random split gives a win at our costs. If a miss cost 3, fewer than half of
# them would.
#
# ## Open the test set, once
#
# Every choice has been made. The next cell fits the chosen learner to the rows that the folds were
# made from, and tests it on $T$. After that, the threshold is fixed.

# %%
study.open_test_set()

# %% [markdown]
# First check that the verdict names your table, your target and your costs. If a cell above
# failed, you may be looking at an earlier study. Then read its first line.
#
# - **Beats every constant prediction.** The whole interval of the saving is above 0.
# - **Does worse than a constant prediction.** The whole interval is below 0.
#
# If the interval takes in 0, a gentler, one-sided test asks whether the folds' rows and $T$
# together save more than luck would.
#
# - **No sign of skill.** They don't. A small saving is not ruled out.
# - **Promising, but too few test rows.** They do, and $T$ agrees with the folds.
# - **The folds' saving did not carry over.** They do, but $T$ shows no saving, or clearly less than
#   the folds did. That can be bad luck, or the test rows may differ from the others.
#
# Only the first is a win. "Promising" leans on the rows that chose the model, so it is a reason to
# get new rows, and no proof. Any of these can be reported. What you can't do is change a setting
# and try again until the verdict pleases you: $T$ would have become a validation set. The verdict
# counts such tries until the kernel restarts. After that, only you can count them.
#
# Even a win speaks only of new rows that come about as these did. It says nothing of another
# hospital or another year, and it does not show that any column *causes* the target.
#
# ## Where the interval comes from
#
# Suppose that a model makes no error on 20 test rows. The
# [bootstrap](09_bootstrap.ipynb) would draw from those rows, never meet an error, and give the
# interval 0 to 0. That is too sure: 20 rows can easily miss an error that strikes one row in ten.
#
# So we add **one imagined row** with the worst error there is. We give each of the 21 rows a random
# weight, take the weighted mean, and do that many times over. The upper end is the value that only
# 2.5% of those means exceed. For the lower end, the imagined row is the best there is.

# %%
from scipy import stats

from lecture_lib.study import mean_with_interval

ours = mean_with_interval([0] * 20, least=0, most=1)
exact = stats.binomtest(0, 20).proportion_ci()
print(f"ours: {ours.low:.2f} to {ours.high:.2f}; SciPy's: {exact.low:.2f} to {exact.high:.2f}")

# %% [markdown]
# For an error rate that is the exact binomial interval. Unlike it, ours works for any costs.
#
# - With `GROUP`, a whole group gets one weight. The imagined row brings the rest of its group
#   along, all predicted wrongly, at half the weight. So a few groups give a wide interval, however
#   many rows they have.
# - With `TIME`, errors and classes may come in runs. The study measures how many rows in a run tell
#   as much as one independent row, and the rows then count for that much less.
#
# ## Several data sets
#
# One table can't tell which learner is better in general. If you have scored your models on
# several data sets, save the scores with a row for each data set, its name in the first column,
# and a column for each model. Until then, this cell uses the AUCs of four variants of C4.5 from
# [lesson 19](19_friedman_and_nemenyi.ipynb).

# %%
from lecture_lib import plots, significance
from lecture_lib.datasets.c45_variants import demsar_aucs
from lecture_lib.plots.ranks import critical_difference_diagram

SCORES_FILE = None  # or yours, such as "scores.csv"
SCORES_READING = {}  # as READING, for this file
HIGHER_IS_BETTER = True  # False for error rates and costs

if SCORES_FILE is None:
    scores = demsar_aucs()
else:
    scores = datasets.read_table(SCORES_FILE, tell=print, **SCORES_READING)
    scores = scores.set_index(scores.columns[0])
ranking = significance.nemenyi_test(scores, higher_is_better=HIGHER_IS_BETTER)
ranking

# %%
words = "A critical-difference diagram: the models' mean ranks, and bars over those not told apart."
picture, ax = plots.figure(words, size=(6.5, 1.3 + 0.25 * scores.shape[1]))
critical_difference_diagram(ax, ranking)
picture

# %% [markdown]
# Models that a bar joins have not been told apart. If Friedman's test does not reject, one bar
# joins them all. One bar can join them all even if it rejects: the models differ, but there are too
# few data sets to say which.
#
# ## Hand it in
#
# Add a text cell that says, in your own words, where the rows come from, why the costs, the group
# and the time are what they are, and what the verdict does and does not show. If a teacher will
# mark it, follow [the report's brief](../exercises/26c_capstone_report.ipynb). Save the notebook.
# Then choose **File → New → Terminal**. If it opens in another folder than this notebook's, get
# there with `cd`. Run:
#
# ```sh
# jupyter nbconvert --to html 26_your_own_data.ipynb
# ```
#
# You get `26_your_own_data.html` beside the notebook: one page with its pictures inside. Only its
# formulas need the internet. The explorer opens as it was first drawn, and on your own table may
# move only part of the way. The verdict names the threshold that was used. The page shows some
# values from your table, so read it before you share it.
#
# JupyterLab's **File → Save and Export Notebook As → HTML** gives the same page only if you
# untick **Sanitize HTML output**. Ticked, it fills the page with raw tags.
#
# ## Recap
#
# - Fix the question, the costs and the splits first, and ask when each column becomes known.
# - Choose the model and the threshold on folds, against the cheapest constant prediction.
# - Check that the test set is large enough, open it once, and report whatever it says.
#
# Now do [the exercise](../exercises/26_your_own_data.ipynb). Then build a whole study by yourself,
# in [the final project](../exercises/26b_final_project.ipynb). That ends the course; the map is in
# [lesson 00](00_start_here.ipynb).
#
# *Original work: the interval for independent rows is from N. Gaffke, Mathematical Methods of
# Statistics 14, 2005, and E. Learned-Miller and P. S. Thomas, "A new confidence interval for the
# mean of a bounded random variable", 2019. It extends C. J. Clopper and E. S. Pearson, Biometrika
# 26, 1934. Its use on groups and runs is our own, and was checked by simulation. The scores are
# from J. Demšar, Journal of Machine Learning Research 7, 2006.*
