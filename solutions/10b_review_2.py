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
# # Review 2. Lessons 07 to 10
#
# *20 minutes · read up to [lesson 10](../notebooks/10_tuning_and_the_test_set.ipynb) first*
#
# At work, a problem does not say which lesson it comes from, and nor do these eight. Two of them
# reach back to earlier lessons. Try each from memory. Where you are asked what is wrong, the
# answer may be that nothing is.
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. Answer a choice with a letter in quotes, such as `"a"`. For another version of a
# question, run `check.another("dairy_herds")` in a new cell, with that task's name. Read it
# closely: a small change can change the answer.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("10b_review_2")

# %% [markdown]
# ## Task 1. The dairy herds (1 point)
#
# A firm predicts lameness from the way that a cow walks. It has a row a week, in date order, for
# each of 400 cows on 10 farms. Each cow has a gait of her own, and each farm a floor of its own.
# Nothing drifts over time, and the model will be sold to other farms. Which split makes the test
# most like that use?
#
# - **(a)** `StratifiedKFold`, with all of the rows shuffled
# - **(b)** `GroupKFold`, with each farm's rows as a group
# - **(c)** `GroupKFold`, with each cow's rows as a group
# - **(d)** `TimeSeriesSplit`, with the rows in date order

# %%
# Task: dairy_herds
### BEGIN SOLUTION
dairy_herds = "b"
### END SOLUTION

# %%
check("dairy_herds")

# %%
# Definition: dairy_herds
from lecture_lib.course.reviews import choice, pointing_to
from lecture_lib.course.tasks import Mistake, ValueTask, with_variants

task = choice(
    story="""
A firm predicts lameness from the way that a cow walks. It has a row a week, in date order, for
each of 400 cows on 10 farms. Each cow has a gait of her own, and each farm a floor of its own.
{use} Which split makes the test most like that use?
""",
    options=[
        "`StratifiedKFold`, with all of the rows shuffled",
        "`GroupKFold`, with each farm's rows as a group",
        "`GroupKFold`, with each cow's rows as a group",
        "`TimeSeriesSplit`, with the rows in date order",
    ],
    versions=[
        {
            "gaps": {"use": "Nothing drifts over time, and the model will be sold to other farms."},
            "answer": "b",
            "worked": "In use, both the cow and the floor will be new. Holding out whole farms "
            "holds out their cows too, so it imitates both.",
            "why": {
                "a": "Each tested cow would have other weeks among the training rows, and the "
                "model could recognise her.",
                "b": "Each test is then on a floor and on cows that the model has never met, as "
                "it will be in use.",
                "c": "The tested cows would be new, but the model would have trained on their "
                "floors. In use it won't have.",
                "d": "That tests later weeks of cows and floors that the model knows. No customer "
                "will be in that position.",
            },
            "source": (10, "Three leaks"),
        },
        {
            "gaps": {
                "use": "Nothing drifts over time, and the model is for cows that these ten farms "
                "will buy.",
            },
            "answer": "c",
            "worked": "In use, the cow will be new and the floor will be known. So keep each cow "
            "on one side, and let each farm be on both.",
            "why": {
                "a": "The model would be tested on cows whose other weeks it has seen, which is "
                "easier than its real job.",
                "b": "That tests on floors that the model has never met, which is harder than its "
                "real job.",
                "c": "The tested cows are new to the model and the floors are not, just as in use.",
                "d": "The same cows would be on both sides of each split, and in use they will be "
                "strangers.",
            },
            "source": (10, "Three leaks"),
        },
        {
            "gaps": {
                "use": "Gaits drift over time, and the model is for these same cows in the months "
                "to come.",
            },
            "answer": "d",
            "worked": "In use, the cows and floors will be known, and only the weeks will be new. "
            "So train on earlier weeks, and test on later ones.",
            "why": {
                "a": "The model could fill in a week from the weeks on both sides of it. In use "
                "it has only one side.",
                "b": "No new floor is coming, and the model would train on other farms' rows from "
                "the very weeks that it is tested on.",
                "c": "That tests on strangers, which is not the job, and it lets the model train "
                "on the weeks that it is tested on.",
                "d": "The model then knows the cows' past and none of their future, as it will in "
                "use.",
            },
            "source": (10, "Three leaks"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [10. Tuning and the test set](../notebooks/10_tuning_and_the_test_set.ipynb), under "Three
# leaks".
#
# </details>

# %% [markdown]
# ## Task 2. The translation bureau (1 point)
#
# A translation bureau has 400 documents. It trains a model on 300 of them to name a document's
# subject, and the model gets 20 of the others wrong. A client will try the same model on 100 fresh
# documents. By luck alone, how far is the client's error rate likely to lie from the true one?
# Estimate one standard deviation, to three decimals.

# %%
# Task: translation_bureau
### BEGIN SOLUTION
translation_bureau = (0.2 * 0.8 / 100) ** 0.5
### END SOLUTION

# %%
check("translation_bureau")


# %%
# Definition: translation_bureau
def bureau(m, tested, errors):
    rate = errors / tested
    variance = rate * (1 - rate)
    noise = np.sqrt(variance / tested)
    return ValueTask(
        points=1,
        question=f"A translation bureau has {m} documents. It trains a model on {m - tested} of "
        f"them to name a document's subject, and the model gets {errors} of the others wrong. A "
        f"client will try the same model on {tested} fresh documents. By luck alone, how far is "
        "the client's error rate likely to lie from the true one? Estimate one standard "
        "deviation, to three decimals.",
        answer=noise,
        worked=f"The best guess of the true error is {errors}/{tested} = {rate:g}. Each of the "
        f"client's {tested} documents is a toss of a coin with that chance, so the standard "
        f"deviation is √({rate:g} × {1 - rate:g} / {tested}) = {noise:.3f}.",
        tolerance=0.0006,
        mistakes=[
            Mistake("gives the error", rate, "That is the error rate, and not its spread."),
            Mistake("takes no root", variance / tested, "That is a variance."),
            Mistake("has one row", np.sqrt(variance), "That is the spread for a single document."),
            Mistake(
                "counts all rows",
                np.sqrt(variance / m),
                "Only the documents that are tested steady an error rate.",
            ),
            Mistake(
                "counts the training rows",
                np.sqrt(variance / (m - tested)),
                "The training rows made the model. Which rows make the client's error rate?",
            ),
            Mistake("gives a count", noise * tested, "That is the spread of the number of errors."),
            Mistake(
                "drops a factor",
                np.sqrt(rate / tested),
                "A coin's variance has the chances of both outcomes in it.",
            ),
        ],
        also_right=[round(noise, 3)],
        **pointing_to(7, "Ask a hundred times"),
    )


def draw_bureau(rng):
    tested = int(rng.choice([40, 60, 80, 100, 120, 200]))
    errors = tested // 20 * int(rng.integers(2, 8))
    return {"m": 4 * tested, "tested": tested, "errors": errors}


task = with_variants(bureau, {"m": 400, "tested": 100, "errors": 20}, draw_bureau)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [07. Hold-out](../notebooks/07_hold_out.ipynb), under "Ask a hundred times".
#
# </details>

# %% [markdown]
# ## Task 3. The olive oils (1 point)
#
# A food lab has a row for each of 120 unrelated olive oils, with 900 columns on one scale. It wants
# to spot the diluted ones. It will report `accuracy` as what to expect on new oils. `folds` is a
# shuffled, stratified splitter, and `grid` lists ten numbers of neighbours to try. What is wrong,
# if anything?
#
# ```python
# model = make_pipeline(SelectKBest(k=15), KNeighborsClassifier())
# search = GridSearchCV(model, grid, cv=folds)
# accuracy = cross_val_score(search, X, y, cv=folds).mean()
# ```
#
# - **(a)** Nothing is wrong: the figure is a fair one to report.
# - **(b)** The columns were picked with the help of the tested oils.
# - **(c)** Folds may favour different settings, so a mean is of no use.
# - **(d)** The figure is the best of several scores on the same folds.

# %%
# Task: olive_oils
### BEGIN SOLUTION
olive_oils = "a"
### END SOLUTION

# %%
check("olive_oils")

# %%
# Definition: olive_oils
task = choice(
    story="""
A food lab has a row for each of 120 unrelated olive oils, with 900 columns on one scale. It wants
to spot the diluted ones. It will report `accuracy` as what to expect on new oils. `folds` is a
shuffled, stratified splitter, and `grid` lists ten numbers of neighbours to try. What is wrong, if
anything?

```python
{code}
```
""",
    options=[
        "Nothing is wrong: the figure is a fair one to report.",
        "The columns were picked with the help of the tested oils.",
        "Folds may favour different settings, so a mean is of no use.",
        "The figure is the best of several scores on the same folds.",
    ],
    versions=[
        {
            "gaps": {
                "code": "model = make_pipeline(SelectKBest(k=15), KNeighborsClassifier())\n"
                "search = GridSearchCV(model, grid, cv=folds)\n"
                "accuracy = cross_val_score(search, X, y, cv=folds).mean()",
            },
            "answer": "a",
            "worked": "The selection is inside the pipeline, and the search is inside "
            "`cross_val_score`. So each outer fold tests a model that it had no part in making.",
            "why": {
                "a": "This is nested cross-validation, with every step that learns inside it.",
                "b": "The selector is in the pipeline, so every fit picks its columns from its "
                "own training rows.",
                "c": "They may well differ. What is being scored is the whole procedure, and a "
                "mean over folds does that.",
                "d": "The search picks its winner inside each split's training rows. The figure "
                "comes from the rows outside them.",
            },
            "source": (10, "Too few rows to lock any away"),
        },
        {
            "gaps": {
                "code": "X_best = SelectKBest(k=15).fit_transform(X, y)\n"
                "search = GridSearchCV(KNeighborsClassifier(), grid, cv=folds)\n"
                "accuracy = cross_val_score(search, X_best, y, cv=folds).mean()",
            },
            "answer": "b",
            "worked": "The first line looks at the classes of all 120 oils before any split is "
            "made. Nesting the search can't undo that. The selector belongs in a pipeline.",
            "why": {
                "a": "With coin tosses for classes, this code would still report an accuracy far "
                "above a half.",
                "b": "The selector saw every oil's class before the split. That can find skill in "
                "pure noise.",
                "c": "Different winners do no harm, since it is the procedure that is scored and "
                "not one setting.",
                "d": "The search is nested: it chooses within the training rows, and is scored on "
                "the others.",
            },
            "source": (10, "Three leaks"),
        },
        {
            "gaps": {
                "code": "model = make_pipeline(SelectKBest(k=15), KNeighborsClassifier())\n"
                "search = GridSearchCV(model, grid, cv=folds).fit(X, y)\n"
                "accuracy = search.best_score_  # the chosen setting's mean over the folds",
            },
            "answer": "d",
            "worked": "The folds that chose the number of neighbours also give the figure, so it "
            "includes the winner's luck. Passing the search to `cross_val_score` would score it "
            "on other rows.",
            "why": {
                "a": "With coin tosses for classes, this code would on average report an accuracy "
                "above a half.",
                "b": "In each split the pipeline picks its columns afresh, from the training rows "
                "alone.",
                "c": "Single folds are noisy and often disagree. That is the very reason for "
                "taking their mean.",
                "d": "The same folds choose the winner and score it, so the figure tends to "
                "flatter.",
            },
            "source": (10, "Too few rows to lock any away"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [10. Tuning and the test set](../notebooks/10_tuning_and_the_test_set.ipynb), under "Too
# few rows to lock any away".
#
# </details>

# %% [markdown]
# ## Task 4. The removal firm (1 point)
#
# A removal firm predicts how many minutes a job will take. It has a random split, and prints the
# figure below as the size of the model's misses on new jobs. What is wrong, if anything?
#
# ```python
# model = LinearRegression().fit(X_train, y_train)
# miss = model.predict(X_test) - y_test
# print(np.sqrt(np.mean(miss) ** 2), "minutes")
# ```
#
# - **(a)** Nothing is wrong: the figure is a fair size for the misses.
# - **(b)** The misses should have been taken on the training rows.
# - **(c)** The figure is not in the unit that is printed beside it.
# - **(d)** Misses in opposite directions cancel each other out.

# %%
# Task: removal_firm
### BEGIN SOLUTION
removal_firm = "d"
### END SOLUTION

# %%
check("removal_firm")

# %%
# Definition: removal_firm
task = choice(
    story="""
A removal firm predicts how many minutes a job will take. It has a random split, and prints the
figure below as the size of the model's misses on new jobs. What is wrong, if anything?

```python
model = LinearRegression().fit(X_train, y_train)
miss = model.predict(X_test) - y_test
print({figure}, "minutes")
```
""",
    options=[
        "Nothing is wrong: the figure is a fair size for the misses.",
        "The misses should have been taken on the training rows.",
        "The figure is not in the unit that is printed beside it.",
        "Misses in opposite directions cancel each other out.",
    ],
    versions=[
        {
            "gaps": {"figure": "np.sqrt(np.mean(miss) ** 2)"},
            "answer": "d",
            "worked": "The mean is taken before the square. Misses of +30 and −30 minutes give 0, "
            "where squaring first would give 30.",
            "why": {
                "a": "This figure can be 0 for a model that is half an hour out on every job.",
                "b": "The model was fitted to those rows, so its misses there tend to be smaller "
                "than on new jobs.",
                "c": "Minutes are squared and then the root is taken, which brings them back to "
                "minutes.",
                "d": "The mean comes before the square, so 30 minutes over and 30 under add up to "
                "no miss at all.",
            },
            "source": (1, "When the answer is a number"),
        },
        {
            "gaps": {"figure": "np.mean(miss**2)"},
            "answer": "c",
            "worked": "This is the mean squared error, which is in minutes squared. Misses of 30 "
            "minutes would be printed as 900. Its root is in minutes.",
            "why": {
                "a": "A model that is half an hour out on every job would be said to miss by 900 "
                "minutes.",
                "b": "New jobs are what matters, and only rows that played no part in the fit "
                "stand for those.",
                "c": "A mean squared error is in minutes squared. It needs its root taken.",
                "d": "Each miss is squared before the mean, so none is negative.",
            },
            "source": (1, "When the answer is a number"),
        },
        {
            "gaps": {"figure": "np.sqrt(np.mean(miss**2))"},
            "answer": "a",
            "worked": "The misses are on test rows. Squaring stops them from cancelling, and the "
            "root brings their mean back to minutes.",
            "why": {
                "a": "This is the root of the mean squared error, on rows that the model has not "
                "seen.",
                "b": "Misses on the training rows tend to flatter the model, which has seen their "
                "answers.",
                "c": "The mean of the squares is in minutes squared, and its root is in minutes "
                "again.",
                "d": "The square comes before the mean, so early and late both count.",
            },
            "source": (1, "When the answer is a number"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [01. Error and accuracy](../notebooks/01_error_and_accuracy.ipynb), under "When the answer
# is a number".
#
# </details>

# %% [markdown]
# ## Task 5. The sawmill (1 point)
#
# A sawmill grades planks, and has 300 labelled ones, all independent. One fit of its learner takes
# a minute. You have two hours on one computer to estimate its error as well as you can. What do
# you report?
#
# - **(a)** The lowest error of as many hold-outs as there is time for.
# - **(b)** The error of one stratified hold-out, with a third for testing.
# - **(c)** The mean of ten shuffled runs of stratified ten-fold.
# - **(d)** The mean error of leave-one-out over all of the planks.

# %%
# Task: sawmill_deadline
### BEGIN SOLUTION
sawmill_deadline = "c"
### END SOLUTION

# %%
check("sawmill_deadline")

# %%
# Definition: sawmill_deadline
task = choice(
    story="""
A sawmill grades planks, and has {rows} labelled ones, all independent. One fit of its learner
takes {fit}. You have {time} on one computer to estimate its error as well as you can. What do you
report?
""",
    options=[
        "The lowest error of as many hold-outs as there is time for.",
        "The error of one stratified hold-out, with a third for testing.",
        "The mean of ten shuffled runs of stratified ten-fold.",
        "The mean error of leave-one-out over all of the planks.",
    ],
    versions=[
        {
            "gaps": {"rows": "300", "fit": "a minute", "time": "two hours"},
            "answer": "c",
            "worked": "There is time for 120 fits. Ten runs of ten folds take 100, and test every "
            "plank ten times. One hold-out would test just 100 planks, and leave-one-out needs "
            "300 fits.",
            "why": {
                "a": "The lowest of 120 errors tells you which split was luckiest, and not how "
                "good the learner is.",
                "b": "That tests only 100 planks, so luck moves it a good deal, and it leaves "
                "nearly all of your time unused.",
                "c": "It takes 100 minutes, tests every plank, and averages away the luck of the "
                "shuffle.",
                "d": "That is 300 fits, or five hours, and you have two.",
            },
            "source": (8, "Shuffle and repeat"),
        },
        {
            "gaps": {"rows": "three million", "fit": "six hours", "time": "a day"},
            "answer": "b",
            "worked": "There is time for four fits. With a million test rows, the noise of one "
            "hold-out is at most √(0.25 / 1,000,000) = 0.0005, so one is enough.",
            "why": {
                "a": "Taking the lowest adds nothing but a lean: it is picked for its luck.",
                "b": "With a million test rows there is almost no noise left for more splits to "
                "remove.",
                "c": "That is 100 fits, or 25 days, and you have one.",
                "d": "That is a fit for each of three million planks, at six hours each.",
            },
            "source": (9, "Where it misleads"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [08. Cross-validation](../notebooks/08_cross_validation.ipynb), under "Shuffle and
# repeat". Other versions draw on lesson [09. The bootstrap](../notebooks/09_bootstrap.ipynb).
#
# </details>

# %% [markdown]
# ## Task 6. The museum's coins (1 point)
#
# A museum has 60 old coins, and a learner that names the mint of each. The curator runs this 200
# times, and reports the mean of `error` as an estimate that tends to be a little too low for a
# model trained on all 60. What is wrong, if anything?
#
# ```python
# drawn = rng.integers(60, size=60)
# rest = np.setdiff1d(np.arange(60), drawn)  # the positions that are not in drawn
# model.fit(X[drawn], y[drawn])
# error = np.mean(model.predict(X[rest]) != y[rest])
# ```
#
# - **(a)** The estimate tends to lean the other way from what she says.
# - **(b)** The model is tested on coins that it was trained on.
# - **(c)** A coin that comes up twice has to be drawn again.
# - **(d)** Nothing is wrong, with the code or with what she reports.

# %%
# Task: museum_coins
### BEGIN SOLUTION
museum_coins = "a"
### END SOLUTION

# %%
check("museum_coins")

# %%
# Definition: museum_coins
task = choice(
    story="""
A museum has 60 old coins, and a learner that names the mint of each. The curator runs this 200
times, and reports the mean of `error` as {claim}. What is wrong, if anything?

```python
drawn = rng.integers(60, size=60)
rest = np.setdiff1d(np.arange(60), drawn)  # the positions that are not in drawn
model.fit(X[drawn], y[drawn])
error = np.mean(model.predict(X[{tested}]) != y[{tested}])
```
""",
    options=[
        "The estimate tends to lean the other way from what she says.",
        "The model is tested on coins that it was trained on.",
        "A coin that comes up twice has to be drawn again.",
        "Nothing is wrong, with the code or with what she reports.",
    ],
    versions=[
        {
            "gaps": {
                "claim": "an estimate that tends to be a little too low for a model trained on "
                "all 60",
                "tested": "rest",
            },
            "answer": "a",
            "worked": "Each model trains on about 63% of the coins and is tested on the rest. "
            "With fewer different coins to learn from, it tends to be worse than the final model. "
            "So the estimate is pessimistic.",
            "why": {
                "a": "Each model has seen only about 63% of the coins, so the out-of-bag error "
                "tends to be too high.",
                "b": "`rest` holds just the coins that were never drawn, and only those are "
                "tested.",
                "c": "Repeats are the point of drawing with replacement. Without them, no coin "
                "would be left to test.",
                "d": "A reader who believed this report would expect the wrong thing of the final "
                "model.",
            },
            "source": (9, "Full size, but not full value"),
        },
        {
            "gaps": {
                "claim": "an estimate that tends to be a little too high for a model trained on "
                "all 60",
                "tested": "rest",
            },
            "answer": "d",
            "worked": "Only the coins that were never drawn are tested, which gives the "
            "out-of-bag error. Each model has seen about 63% of the coins, so it is pessimistic, "
            "as she says.",
            "why": {
                "a": "A model that has seen fewer different coins tends to make more errors, and "
                "that is what she says.",
                "b": "The tested coins are the ones that are not in `drawn`, so the model has "
                "seen none of them.",
                "c": "A bootstrap sample is meant to hold copies. They are what leaves other "
                "coins out.",
                "d": "This is the out-of-bag error, and she is right to call it pessimistic.",
            },
            "source": (9, "Full size, but not full value"),
        },
        {
            "gaps": {"claim": "the error to expect on new coins", "tested": "drawn"},
            "answer": "b",
            "worked": "The last line tests on `drawn`, so this is a training error. For one "
            "nearest neighbour it is 0, whatever the mints. The fair test is on `rest`.",
            "why": {
                "a": "She names no lean at all, so she can't have named the wrong one.",
                "b": "`rest` is worked out and never used. This is a training error.",
                "c": "Drawing again until all 60 differ would only give back the whole collection.",
                "d": "With one nearest neighbour, this code would report no errors even if the "
                "mints were made up.",
            },
            "source": (9, "Splinters of glass"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [09. The bootstrap](../notebooks/09_bootstrap.ipynb), under "Full size, but not full
# value".
#
# </details>

# %% [markdown]
# ## Task 7. The rented computer (1 point)
#
# A start-up's learner takes one minute for every 100 rows that it is trained on, and no time to
# predict. The table has 600 rows. The plan is to estimate the error with
# `RepeatedStratifiedKFold(n_splits=5, n_repeats=3)`, and then to make the model that goes into
# use. For how many minutes must they rent the computer?

# %%
# Task: rented_computer
### BEGIN SOLUTION
rented_computer = (3 * 5 * 480 + 600) / 100
### END SOLUTION

# %%
check("rented_computer")


# %%
# Definition: rented_computer
def rented(m, k, r):
    each, final = m * (k - 1) / k / 100, m / 100
    minutes = r * k * each + final
    return ValueTask(
        points=1,
        question="A start-up's learner takes one minute for every 100 rows that it is trained on, "
        f"and no time to predict. The table has {m:,} rows. The plan is to estimate the error with "
        f"`RepeatedStratifiedKFold(n_splits={k}, n_repeats={r})`, and then to make the model that "
        "goes into use. For how many minutes must they rent the computer?",
        answer=minutes,
        worked=f"There are {r} × {k} = {r * k} fits, each on the {m * (k - 1) // k:,} rows outside "
        f"one fold. The model to use is one more fit, on all {m:,}. That makes "
        f"{r * k} × {each:g} + {final:g} = {minutes:g} minutes.",
        mistakes=[
            Mistake(
                "forgets the final fit",
                minutes - final,
                "That pays for the estimate. Which model goes into use?",
            ),
            Mistake("forgets the repeats", k * each + final, "That runs the folds only once."),
            Mistake(
                "trains on all rows",
                (r * k + 1) * final,
                "A fold's model does not train on all of the rows.",
            ),
            Mistake(
                "trains on all rows, with no final fit",
                r * k * final,
                "How many rows does a fold's model train on? And which model goes into use?",
            ),
            Mistake(
                "trains on one fold",
                (r + 1) * final,
                "One fold is what a model is tested on. What is it trained on?",
            ),
            Mistake(
                "holds rows back at the end",
                (r * k + 1) * each,
                "The model that goes into use has no need to leave a fold out.",
            ),
        ],
        **pointing_to(8, "Which k?"),
    )


def draw_rental(rng):
    m, k = 200 * int(rng.integers(2, 9)), int(rng.choice([4, 5, 10]))
    return {"m": m, "k": k, "r": int(rng.integers(2, 6))}


task = with_variants(rented, {"m": 600, "k": 5, "r": 3}, draw_rental)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [08. Cross-validation](../notebooks/08_cross_validation.ipynb), under "Which k?"
#
# </details>

# %% [markdown]
# ## Task 8. The job adverts (1 point)
#
# A job board looks for fake adverts, with 300 columns and
# `make_pipeline(StandardScaler(), LogisticRegression(C=10))`. The training error is 0.00 and the
# validation error is 0.24. Last year's logistic regression, on the same columns and as many rows,
# had a validation error of 0.12. Which change is the most promising?
#
# - **(a)** Multiply `C` by 1,000, and leave the columns as they are.
# - **(b)** Keep `C`, and multiply all of the raw columns by 1,000.
# - **(c)** Divide `C` by 1,000, and leave the columns as they are.
# - **(d)** Keep `C`, and move half the training rows to validation.

# %%
# Task: job_adverts
### BEGIN SOLUTION
job_adverts = "c"
### END SOLUTION

# %%
check("job_adverts")

# %%
# Definition: job_adverts
task = choice(
    story="""
A job board looks for fake adverts, with 300 columns and
`make_pipeline(StandardScaler(), LogisticRegression(C={C}))`. The training error is {train} and the
validation error is {val}. Last year's logistic regression, on the same columns and as many rows,
had a validation error of 0.12. Which change is the most promising?
""",
    options=[
        "Multiply `C` by 1,000, and leave the columns as they are.",
        "Keep `C`, and multiply all of the raw columns by 1,000.",
        "Divide `C` by 1,000, and leave the columns as they are.",
        "Keep `C`, and move half the training rows to validation.",
    ],
    versions=[
        {
            "gaps": {"C": "10", "train": "0.00", "val": "0.24"},
            "answer": "c",
            "worked": "No training errors and many validation errors mean overfitting, which "
            "calls for a stronger penalty. In scikit-learn that is a smaller `C`.",
            "why": {
                "a": "That frees the weights further, and they already fit every training row.",
                "b": "The scaler divides that factor out again, so the model would be the same.",
                "c": "The model overfits, and a smaller `C` is a stronger penalty.",
                "d": "That measures the error more exactly, but a model with fewer rows tends to "
                "overfit more.",
            },
            "source": (5, "Put a price on weights"),
        },
        {
            "gaps": {"C": "0.0001", "train": "0.23", "val": "0.24"},
            "answer": "a",
            "worked": "Both errors are high and close together, though these columns allow 0.12. "
            "That is underfitting, which calls for a weaker penalty. In scikit-learn that is a "
            "larger `C`.",
            "why": {
                "a": "The model underfits, and a larger `C` is a weaker penalty.",
                "b": "The columns are rescaled before the model sees them, so nothing would "
                "change.",
                "c": "That holds the weights down harder, and the model can't even fit its "
                "training rows.",
                "d": "The two errors agree already. Measuring one of them more exactly won't "
                "lower it.",
            },
            "source": (5, "Put a price on weights"),
        },
    ],
)

# %% [markdown]
# <details><summary>Where is this taught?</summary>
#
# Lesson [05. Regularization and dropout](../notebooks/05_regularization_and_dropout.ipynb), under
# "Put a price on weights".
#
# </details>

# %% [markdown]
# ## What next
#
# If a question caught you out, read its section again, and then try another version of it.
#
# Next: [11. Precision and recall](../notebooks/11_precision_and_recall.ipynb).
