"""The five reviews: their form, and what their questions and explanations claim.

Numbers and code are read out of the stored questions, so a test follows its question's text.
"""

import re
from collections import Counter
from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics, model_selection
from sklearn.dummy import DummyClassifier
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import trees
from lecture_lib.course.checks import read_checks
from lecture_tools.notebooks import read_notebook
from tests.support import LESSONS, ROOT

PARTS = {
    "06b_review_1": range(1, 7),
    "10b_review_2": range(7, 11),
    "15b_review_3": range(11, 16),
    "19b_review_4": range(16, 20),
    "25b_review_5": range(20, 26),
}
TOOLS = vars(metrics) | {
    tool.__name__: tool
    for tool in (
        *(DecisionTreeClassifier, LinearRegression, LogisticRegression, Ridge, SelectKBest),
        *(SimpleImputer, StandardScaler, make_pipeline, model_selection.cross_val_score),
        *(model_selection.GridSearchCV, model_selection.train_test_split, KNeighborsClassifier),
    )
}
each_review = pytest.mark.parametrize("review", PARTS)


@cache
def checks_of(review):
    return read_checks(ROOT / "exercises" / "checks" / f"{review}.json")


def versions(task):
    [check] = [check for review in PARTS for check in checks_of(review) if check.id == task]
    return check.family()


def version(task, words):
    [check] = [check for check in versions(task) if words in " ".join(check.question.split())]
    return check


def options(check):
    return dict(re.findall(r"^- \*\*\((\w)\)\*\* (.*)", check.question, re.M))


def right_option(check):
    return options(check)[check.expected[0]]


def explained(check):
    return " ".join([check.worked, *check.options.values()])


def numbers(text):
    return [float(n.replace(",", "")) for n in re.findall(r"\d+(?:[,.]\d+)*", text)]


def run(check, **names):
    """The variables that the question's own code leaves behind."""
    names |= TOOLS | {"np": np}
    exec(re.search(r"```python\n(.*)```", check.question, re.S)[1], names)
    return names


def source_of(check):
    lesson, section = re.search(r'lesson (\d\d), under "(.*)"', check.afterwards).groups()
    return LESSONS[int(lesson)], section


def is_fine(check):
    return right_option(check).startswith("Nothing is wrong")


def what_is_wrong(review):
    return [c for c in checks_of(review) if "What is wrong" in " ".join(c.question.split())]


def gain_of(counts):
    return metrics.mutual_info_score(None, None, contingency=np.array(counts)) / np.log(2)


def halves(X, y):
    parts = X[::2], X[1::2], y[::2], y[1::2]
    return dict(zip(["X_train", "X_test", "y_train", "y_test"], parts, strict=True))


# The form


@each_review
def test_eight_questions_each_with_other_versions(review):
    checks = checks_of(review)
    assert [check.points for check in checks] == [1] * 8
    assert sum(check.options is None for check in checks) in (1, 2)
    for check in checks:
        family = check.family()
        if check.options:
            assert 2 <= len(family) == len({other.expected[0] for other in family}) <= 4
        else:
            assert len(family) == 10
        assert len({other.worked for other in family}) == len(family)


@each_review
def test_nothing_is_wrong_is_always_offered_and_sometimes_right(review):
    for check in what_is_wrong(review):
        assert sum(map(is_fine, check.family())) == 1, check.id
    assert {is_fine(check) for check in what_is_wrong(review)} == {True, False}


def test_guessing_by_letter_by_length_or_by_nothing_does_not_pay():
    printed = [check for review in PARTS for check in checks_of(review) if check.options]
    for checks in printed, [other for check in printed for other in check.family()]:
        letters = Counter(check.expected[0] for check in checks)
        assert max(letters.values()) - min(letters[letter] for letter in "abcd") <= 2
        for pick in min, max:
            lucky = [pick(options(c).values(), key=len) == right_option(c) for c in checks]
            assert np.mean(lucky) < 0.4
    fine = [is_fine(check) for review in PARTS for check in what_is_wrong(review)]
    assert 0.25 < np.mean(fine) < 0.42


@each_review
def test_each_question_links_to_a_section_of_a_lesson_that_has_been_read(review):
    cells = [cell.source for cell in read_notebook(ROOT / "exercises" / f"{review}.ipynb").cells]
    part = PARTS[review]
    for check in checks_of(review):
        folded = cells[cells.index(f'check("{check.id}")') + 1]
        assert folded.startswith("<details>")
        assert source_of(check)[1] in " ".join(folded.split())
        linked = set(re.findall(r"\(\.\./notebooks/(\w+)\.ipynb\)", folded))
        assert linked == {source_of(other)[0] for other in check.family()}
        for other in check.family():
            lesson, section = source_of(other)
            assert int(lesson[:2]) <= part[-1]
            assert f"# ## {section}\n" in (ROOT / "notebooks" / f"{lesson}.py").read_text("utf-8")
            assert f'lesson {lesson[:2]}, under "{section}"' in other.hints[0]
    order = [int(source_of(check)[0][:2]) for check in checks_of(review)]
    assert order != sorted(order) and set(part) <= set(order)
    assert sum(lesson < part[0] for lesson in order) == (2 if part[0] > 1 else 0)
    assert "check.another(" in cells[0]
    assert f"(../notebooks/{LESSONS[part[-1] + 1]}.ipynb)" in cells[-1]


# The value tasks, each worked out again from the numbers in its question


def print_shop(_, a, b, c, __, rows, d, e, f, wrong, *___):
    train, test = (np.repeat([0, 1, 2], np.int_(counts)) for counts in ([a, b, c], [d, e, f]))
    return (
        1 - wrong / rows - DummyClassifier().fit(train[:, None], train).score(test[:, None], test)
    )


def gearbox_alarm(mean, spread, w, minus_b):
    model = make_pipeline(StandardScaler(), LogisticRegression())
    model.fit([[mean - spread], [mean + spread]], [0, 1])
    model[-1].coef_[:], model[-1].intercept_[:] = w, -minus_b
    degrees = np.arange(0, 150, 0.01)
    return degrees[model.predict(degrees[:, None]).argmax()]


def translation_bureau(m, trained, errors, fresh):
    return stats.binom(int(fresh), errors / (m - trained)).std() / fresh


def rented_computer(rows_a_minute, m, k, r):
    y = np.arange(int(m)) % 2
    splits = model_selection.RepeatedStratifiedKFold(n_splits=int(k), n_repeats=int(r)).split(y, y)
    return (sum(len(train) for train, _ in splits) + m) / rows_a_minute


def railway_wheels(_, __, found, flagged, worn, wheels):
    weights = [worn * found, (wheels - worn) * flagged]
    return metrics.precision_score([1, 0], [1, 1], sample_weight=weights)


def tile_factory(percent, miss, alarm, *table):
    stakes = np.array([percent * miss, (100 - percent) * alarm]) / 100
    x = stakes[0] / stakes.sum()
    assert np.isclose(x, table[:4]).any()
    assert (np.diff([0, *table[4:], 0], 2) < 1e-9).all()  # a lower envelope is concave
    return np.interp(x, table[:4], table[4:]) * stakes.sum()


def meter_readers(_, old, new, shared):
    return stats.binomtest(int(new - shared), int(old + new - 2 * shared)).pvalue


def software_house(sets, _, gap, more_sets, __):
    q = stats.studentized_range.ppf(0.95, 4, np.inf) / np.sqrt(2)
    assert gap == round(q * np.sqrt(20 / (6 * sets)), 2)
    return q * np.sqrt(20 / (6 * more_sets))


def oil_samples(quick, first_error, sent, inspection, second_error):
    price = np.arange(10_000)
    first = 100 * quick + first_error * price
    return np.argmax(100 * quick + sent * inspection + second_error * price <= first)


def phone_repairs(wet, dry, *counts):
    return metrics.roc_auc_score([1, 1, 0, 0], [wet, dry, wet, dry], sample_weight=counts)


@pytest.mark.parametrize(
    "worked_out",
    [
        *(print_shop, gearbox_alarm, translation_bureau, rented_computer, railway_wheels),
        *(tile_factory, meter_readers, software_house, oil_samples, phone_repairs),
    ],
)
def test_a_value_task_agrees_with_another_route(worked_out):
    for check in versions(worked_out.__name__):
        answer = worked_out(*numbers(check.question))
        assert answer == pytest.approx(check.expected[0], abs=check.tolerance / 2), check.id


# Review 1


def test_water_company():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(120, 40))
    y = X[:, 0] + rng.normal(size=120)

    def errors(words, unit=1):
        rows = halves(X * [unit, *[1] * 39], y)
        check = version("water_company", words)
        return [*run(check, **rows, X_val=rows["X_test"], y_val=rows["y_test"])["errors"].values()]

    assert (np.diff(errors("predict(X_train)")) > 0).all()
    sound = "alpha)) model.fit(X_train, y_train) errors[alpha] = mean_squared_error(y_val"
    assert np.argmin(errors(sound)) > 0
    assert errors(sound, unit=0.001) == pytest.approx(errors(sound))
    assert min(errors("model = Ridge", unit=0.001)) > 1.2 * min(errors("model = Ridge"))


def test_helpdesk_tickets():
    for check in versions("helpdesk_tickets"):
        rows = re.findall(r"^\| (.*\?) \|(.*)", check.question, re.M)
        gains = {name: gain_of(np.int_(numbers(cells)).reshape(2, 2)) for name, cells in rows}
        assert right_option(check) == max(gains, key=gains.get)
        for letter, name in options(check).items():
            assert f"{gains[name]:.2f}" in check.options[letter]
            assert f"{1 - gains[name]:.2f}" in check.worked


def test_bottling_line():
    is_bad = np.arange(100) % 4 == 0
    X = 500 + 6 * is_bad[:, None] + np.random.default_rng(0).normal(size=(100, 1))
    for check in versions("bottling_line"):
        good, bad = re.findall(r'"(\w+)"', check.question)[:2]
        pulled = run(check, X_train=X, y_train=np.where(is_bad, bad, good), X_new=X)["pull_out"]
        assert (np.mean(pulled == is_bad) > 0.9) == is_fine(check)
        assert is_fine(check) or pulled[~is_bad].mean() > 0.5


def test_concrete_lab():
    for check in versions("concrete_lab"):
        *_, truth, mean, spread, _, noise = numbers(check.question)
        terms = {"Bias": (mean - truth) ** 2, "Variance": spread**2, "Noise": noise**2}
        assert right_option(check).startswith(max(terms, key=terms.get))
        misses = np.subtract.outer([mean - spread, mean + spread], [truth - noise, truth + noise])
        assert f"{max(terms.values()):g} of the {np.mean(misses**2):g}" in explained(check)


# Review 2


def test_olive_oils_on_coin_tosses():
    rng = np.random.default_rng(0)
    rows = {"X": rng.normal(size=(120, 900)), "y": np.arange(120) % 2}
    folds = model_selection.StratifiedKFold(3, shuffle=True, random_state=0)

    def result(words, name):
        check = version("olive_oils", words)
        return run(check, **rows, folds=folds, grid={name: [1, 3, 7, 15]})

    assert result("X_best =", "n_neighbors")["accuracy"] > 0.65
    assert abs(result("search, X, y", "kneighborsclassifier__n_neighbors")["accuracy"] - 0.5) < 0.12
    best = result("best_score_", "kneighborsclassifier__n_neighbors")
    assert best["accuracy"] > best["search"].cv_results_["mean_test_score"].mean()


def test_removal_firm():
    X = np.zeros((4, 1))
    rows = {"X_train": X, "y_train": np.full(4, 90), "X_test": X, "y_test": [60, 120, 60, 120]}
    for words, figure in [("mean(miss) **", 0), ("print(np.mean", 900), ("(miss**2))", 30)]:
        printed, check = {}, version("removal_firm", words)
        run(check, **rows, print=printed.__setitem__)
        assert [*printed] == [figure] and is_fine(check) == (figure == 30)


def test_museum_coins():
    rng = np.random.default_rng(0)
    rows = {"X": rng.normal(size=(60, 2)), "y": rng.integers(3, size=60), "rng": rng}
    rows["model"] = KNeighborsClassifier(1)
    assert run(version("museum_coins", "X[drawn]) !="), **rows)["error"] == 0
    runs = [run(version("museum_coins", "too high"), **rows) for _ in range(50)]
    assert np.mean([1 - len(r["rest"]) / 60 for r in runs]) == pytest.approx(0.63, abs=0.02)
    assert np.mean([r["error"] for r in runs]) > 0.5


def test_job_adverts_a_smaller_c_holds_the_weights_down_in_any_unit():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(60, 20)), np.arange(60) % 2

    def size(C, unit=1):
        # From scikit-learn 1.10 on, `C` is deprecated in favour of its reciprocal.
        strength = {"alpha": 1 / C} if hasattr(LogisticRegression(), "alpha") else {"C": C}
        model = make_pipeline(StandardScaler(), LogisticRegression(**strength)).fit(X * unit, y)
        return np.linalg.norm(model[-1].coef_)

    assert size(0.0001) < size(0.01) < size(0.1) < size(10)
    assert size(1, unit=1000) == pytest.approx(size(1))


# Review 3


def test_seed_merchant():
    sprouted = np.arange(300) < 150
    X = sprouted[:, None] + np.random.default_rng(0).normal(size=(300, 1))
    rows = {"X": X, "y": sprouted, "model": NearestCentroid(), "range": lambda _: range(20)}
    sorted_ = run(version("seed_merchant", "shuffle=False"), **rows)
    assert sorted_["y_test"].tolist() == [False] * 100 and sorted_["y_train"].mean() == 0.75
    best = run(version("seed_merchant", "np.max"), **rows)
    assert best["y_test"].mean() == 0.5
    assert best["accuracy"] > np.mean(best["scores"]) + 0.03


def test_hotel_bookings():
    X = np.arange(40.0)[:, None] / 1000  # the penalty keeps every score of these below 0.5
    y = np.arange(40) >= 30
    rows = {"model": LogisticRegression().fit(X, y), "X_test": X, "y_test": y}
    for words, area in [("decision_function", 1), ("predict(", 0.5), ("[:, 0]", 0)]:
        printed, check = [], version("hotel_bookings", words)
        run(check, **rows, print=printed.append)
        assert printed == [area] and is_fine(check) == (area == 1)


def test_fish_market():
    errors = {"model flags": (30, 150), "Hold back every": (0, 900), "Sell": (100, 0)}
    errors["half"] = 50, 450
    for check in versions("fish_market"):
        prices = numbers(check.question)[-1], 10
        costs = {policy: np.dot(counts, prices) for policy, counts in errors.items()}
        assert min(costs, key=costs.get) in right_option(check)
        assert all(f"€{cost:,.0f}" in explained(check) for cost in costs.values())


def test_vet_practice():
    rng = np.random.default_rng(0)

    def dogs(m, share):
        y = rng.random(m) < share
        return rng.normal(size=(m, 150)) + 0.1 * y[:, None], y

    def platt(model, X, y):
        return LogisticRegression().fit(model.decision_function(X)[:, None], y)

    training = dogs(2000, 0.1)
    model = LogisticRegression().fit(*training)
    assert platt(model, *training).coef_ > 0.95
    assert 0 < platt(model, *dogs(2000, 0.1)).coef_ < 0.7
    model = LogisticRegression().fit(*dogs(2000, 0.5))
    in_use = model.decision_function(dogs(2000, 0.1)[0])[:, None]
    assert platt(model, *dogs(2000, 0.5)).predict_proba(in_use)[:, 1].mean() > 0.3


# Review 4


def test_forest_survey():
    critical = stats.studentized_range.ppf(0.95, 3, np.inf) / np.sqrt(2) * np.sqrt(12 / 72)
    assert round(critical, 2) == 0.96
    for check in versions("forest_survey"):
        ranks = np.array(numbers(check.question)[1:4])
        assert ranks.sum() == 6
        rejects = stats.chi2.sf(12 * np.sum((ranks - 2) ** 2), 2) < 0.05
        assert rejects != ("does not" in check.question)
        apart = sum(abs(np.subtract.outer(ranks, ranks)).ravel() >= critical) // 2
        assert ["no evidence", "no other pair", "as well"][apart] in right_option(check)


def test_pharmacy_robot():
    for check in versions("pharmacy_robot"):
        call = re.search(r"stats\.binomtest.*", check.question)[0]
        stated = re.search(r"gives\s(0\.\d+)", check.question)[1]
        assert f"{eval(call, {'stats': stats}):.{len(stated) - 2}f}" == stated
    assert f"{stats.binom.cdf(18, 400, 0.05):.2f}" in version("pharmacy_robot", "greater").worked
    most_that_pass = stats.binom.isf(0.05, 400, 0.05)
    assert stats.binom.cdf(most_that_pass, 400, 0.06) == pytest.approx(0.75, abs=0.03)


def test_bird_recorder():
    y = np.repeat(np.arange(12), [45, 45, *[1] * 10])
    named = np.minimum(y, 1)
    assert metrics.recall_score(y, named, average="micro") == np.mean(y == named) == 0.9
    assert metrics.recall_score(y, named, average="macro") == pytest.approx(2 / 12)


def test_energy_supplier_ten_runs_raise_false_alarms():
    rng, y = np.random.default_rng(0), np.arange(500) % 2
    X = rng.normal(size=(200, 2, 500)) + y  # 200 tables, with an attribute for each of two twins
    folds = model_selection.RepeatedStratifiedKFold(n_splits=10, n_repeats=10, random_state=0)
    errors = []
    for train, test in folds.split(y, y):
        cut = X[..., train].mean(axis=-1, keepdims=True)  # halfway between the classes' means
        errors.append(np.mean((X[..., test] > cut) != y[test], axis=-1))
    a, b = np.transpose(errors, (2, 0, 1))
    assert np.mean(stats.ttest_rel(a, b).pvalue <= 0.05) > 0.4


# Review 5


def test_lift_engineers_training_rows_prune_nothing():
    rng = np.random.default_rng(0)
    X, y = pd.DataFrame(rng.random((200, 3))).add_prefix("x"), rng.integers(2, size=200)

    def leaves(judge):
        model = trees.DecisionTree(pruning="reduced_error")
        return model.fit(X[:100], y[:100], X_val=X[judge], y_val=y[judge]).get_n_leaves()

    grown = trees.DecisionTree().fit(X[:100], y[:100]).get_n_leaves()
    assert leaves(slice(100, 200)) < leaves(slice(100)) == grown


def test_weather_buoys():
    rng, y = np.random.default_rng(0), pd.Series(np.arange(600) % 2)
    X = pd.DataFrame(rng.normal(size=(600, 1)) + 2 * y.to_numpy()[:, None])
    X = X.mask(rng.random(X.shape) < 0.5)
    true_accuracy = (0.77 + 0.5) / 2  # a full tree on a reading, and a coin without one
    for check in versions("weather_buoys"):
        accuracy = run(check, X=X, y=y, folds=5)["accuracy"]
        assert (accuracy < true_accuracy + 0.07) == is_fine(check)


def test_permit_office():
    def pvalue(shared):
        return stats.binomtest(40 - shared, 92 - 2 * shared).pvalue

    for words, figure in [
        ("38 that", f"{pvalue(38):.3f}"),
        ("10 that", f"{pvalue(10):.2f}"),
        ("Both get most", f"{pvalue(40):.4f}, or 52 to 40, with {pvalue(0):.2f}"),
    ]:
        assert figure in version("permit_office", words).worked


def test_shoe_shop():
    sent_back_and_kept = {
        "Order code": [(1, 0)] * 32 + [(0, 1)] * 32,
        "Brand": [(15, 1), (13, 3), (3, 13), (1, 15)],
        "Sale item": [(12, 0), (20, 32)],
        "Paid by card": [(24, 8), (8, 24)],
    }
    columns, y = {}, np.repeat(["sent back", "kept"], 32)
    for name, counts in sent_back_and_kept.items():
        split = stats.entropy(np.sum(counts, axis=1), base=2)
        row = rf"\| {name} \|.*\| {gain_of(counts):.2f} \| {split:.2f} \|"
        assert re.search(row, versions("shoe_shop")[0].question)
        values = [f"value {i}" for i in range(len(counts))]
        columns[name] = np.concatenate([np.repeat(values, n) for n in np.transpose(counts)])
    for words, model in [
        ("both of", trees.C45()),
        ("ratio alone", trees.DecisionTree("gain_ratio")),
        ("gain alone", trees.DecisionTree("gain")),
    ]:
        text = model.fit(pd.DataFrame(columns), y).to_text()
        assert text.startswith(right_option(version("shoe_shop", words)))


def test_brewery_batches():
    for check in versions("brewery_batches"):
        table = np.reshape(numbers(check.question.split("| Warm")[1])[:4], (2, 2))
        result = stats.chi2_contingency(table, correction=False)
        stated = f"χ² is {result.statistic:.2f} and the p-value {result.pvalue:.3f}"
        assert stated in " ".join(check.question.split())
        assert f"{result.expected_freq.min():g}" in explained(check)
        assert (result.expected_freq.min() < 5) == ("too small" in right_option(check))
    assert stats.hypergeom.sf(1, 40, 6, 3) == pytest.approx(0.05, abs=0.005)


def test_brewery_batches_the_best_cut_of_noise_passes():
    rng, y, pvalues = np.random.default_rng(0), np.arange(100) < 36, []
    for _ in range(40):
        X = rng.random((100, 30))
        leaf = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(X, y).apply(X)
        table = stats.contingency.crosstab(leaf, y).count
        pvalues.append(stats.chi2_contingency(table, correction=False).pvalue)
    assert np.mean(np.array(pvalues) <= 0.017) >= 0.95


def test_tyre_maker_has_a_table_that_could_happen():
    for check in versions("tyre_maker"):
        intervals, gain, training, held_out = np.reshape(numbers(check.question)[:16], (4, 4))
        assert f" {intervals[held_out.argmin()]:g} " in right_option(check)
        assert (np.diff(gain) > 0).all() and (np.diff(training) < 0).all()
        # With even classes, the training error bounds the entropy that is left on both sides.
        assert (2 * training <= 1 - gain).all()
        assert (1 - gain <= stats.entropy([training, 1 - training], base=2)).all()
