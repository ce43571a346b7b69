import re

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss

from lecture_lib import logistic, network
from lecture_lib.experiments.overfitting import STEPS
from lecture_lib.explorers.dropout import DropoutExplorer
from lecture_lib.explorers.penalty import PENALTIES, PenaltyExplorer
from lecture_lib.least_squares import Polynomial
from tests.support.explorers import move
from tests.support.lessons import SEEDS, assert_nearly_always, on_other_seeds, prose, run_cells
from tests.support.printed import numbers_after

TEXT = prose(5)


@pytest.fixture(scope="module")
def runs():
    return on_other_seeds(5, "free =", "net =", "dropped =")


@pytest.fixture(scope="module")
def dropout_explorer():
    return run_cells(5, "DropoutExplorer(").shown


def test_penalty_sentence_on_a_case_worked_by_hand():
    # w = 4 / (2 + λ) is 1/3 at λ = 10, and 4/3 at λ = 1.
    explorer = PenaltyExplorer([-1, 1], [-2, 2], [1], [1], degree=1)
    assert move(explorer, penalty="10") == (
        "With λ = 10 the training error is 2.778 and the validation error 0.444. "
        "The lowest validation error is 0.111, at λ = 1."
    )


def test_dropout_sentence_agrees_with_scikit_learn(dropout_explorer):
    lesson = run_cells(5, "dropped =")
    X, y, X_val, y_val = lesson.X_train, lesson.y_train, lesson.X_val, lesson.y_val
    net = lesson.dropped
    assert move(dropout_explorer, rate=0.5) == (
        "With dropout rate 0.5 the network gets 11% of the training rows wrong and 16% of the "
        f"validation rows. Its log loss is {log_loss(y, net.scores(X)):.2f} on the training rows "
        f"and {log_loss(y_val, net.scores(X_val)):.2f} on the validation rows."
    )
    assert np.sum((net.scores(X) >= 0.5) != y) == 17


def test_figures_that_the_lesson_quotes_from_the_dropout_explorer(dropout_explorer):
    plain, half = dropout_explorer.losses[[0, 3], 1]
    assert half[-1] < plain[-1] / 2
    assert plain.min() == pytest.approx(half[-1], abs=0.03)
    assert dropout_explorer.error_rates[[0, 3], 1] * 147 == pytest.approx([30, 23])


def validation_loss(run, net):
    return logistic.loss(net.forward(run.X_val)[1], run.y_val.to_numpy())


def validation_error(run, net):
    return np.mean((net.scores(run.X_val) >= 0.5) != run.y_val)


def printed_losses(run):
    """Of the network without dropout, of the one with it, and of logistic regression."""
    return [numbers_after(run, words)[0] for words in ("no dropout", "with dropout", "regression")]


def test_the_free_polynomial_is_below_the_noise_on_its_own_rows_and_above_it_on_new_ones(runs):
    assert_nearly_always(
        numbers_after(run, "training error")[0] < 0.09 / 2
        and numbers_after(run, "validation error")[0] > 0.09 * 2
        for run in runs
    )


def test_a_moderate_penalty_wins(runs):
    for run in runs:
        models = [Polynomial(12, float(penalty)).fit(run.x, run.readings) for penalty in PENALTIES]
        training = [np.mean((h.predict(run.x) - run.readings) ** 2) for h in models]
        validation = [np.mean((h.predict(run.x_new) - run.new_readings) ** 2) for h in models]
        assert np.all(np.diff(training) > 0)
        assert np.all(np.diff([np.sum(h.coef_**2) for h in models]) < 0)
        assert 0 < float(PENALTIES[np.argmin(validation)]) < 10


def test_a_rate_of_a_half_beats_none_and_too_much_and_helps_the_loss_most(runs):
    losses, errors = [], []
    for seed, run in zip(SEEDS, runs, strict=True):
        starved = network.train(run.X_train, run.y_train, dropout=0.9, random_state=seed)[-1]
        losses.append([validation_loss(run, net) for net in (run.net, run.dropped, starved)])
        errors.append([validation_error(run, net) for net in (run.net, run.dropped, starved)])
    losses, errors = np.transpose(losses), np.transpose(errors)
    assert_nearly_always(losses.argmin(axis=0) == 1)
    assert_nearly_always(losses[1] / losses[0] < errors[1] / errors[0])
    assert errors.mean(axis=1).argmin() == 1


def test_closing_conclusion_dropout_only_brings_the_network_close_to_logistic_regression(runs):
    none, dropout, plain = np.transpose([printed_losses(run) for run in runs])
    assert_nearly_always(dropout < 2 / 3 * none)
    assert_nearly_always(abs(dropout - plain) < (none - dropout) / 5)
    assert dropout.mean() == pytest.approx(plain.mean(), abs=0.05)
    assert min(np.sum(dropout < plain), np.sum(dropout > plain)) >= 5


def test_closing_conclusion_stopping_early_does_nearly_as_well_as_dropout(runs):
    def holds(seed, run):
        nets = network.train(run.X_train, run.y_train, random_state=seed)
        stopped = min(validation_loss(run, net) for net in nets[::5])
        none, dropout, _ = printed_losses(run)
        return stopped - dropout < (none - dropout) / 5

    assert_nearly_always(map(holds, SEEDS, runs))


def test_answers_on_the_penalty():
    lesson = run_cells(5, "PenaltyExplorer(")
    powers, new_powers = (x ** np.arange(1, 13) for x in (lesson.x, lesson.x_new))
    training, validation, misses, weights = {}, {}, {}, {}
    for penalty in PENALTIES:
        sentence = move(lesson.shown, penalty=penalty)
        training[penalty], validation[penalty], _ = re.findall(
            r"error (?:is )?([\d.]+\d)", sentence
        )
        ridge = Ridge(alpha=float(penalty), solver="svd").fit(powers, lesson.readings)
        misses[penalty] = (ridge.predict(new_powers) - lesson.new_readings) ** 2
        weights[penalty] = np.abs(ridge.coef_).max()
        assert validation[penalty] == f"{misses[penalty].mean():.3f}"
    assert f"It falls from {validation['0']} to {validation['0.000001']}." in TEXT
    saved = misses["0"] - misses["0.000001"]
    assert saved[lesson.x_new[:, 0] < lesson.x[1, 0]].sum() > saved.sum() / 2
    best = min(validation, key=validation.get)
    assert f"lambda = {best}$ the validation error is {validation[best]}." in TEXT
    assert f"No weight is above {np.ceil(weights[best]):g}," in TEXT and weights["0"] > 1000
    assert f"{training['100']} on the training rows and {validation['100']} on the" in TEXT


def test_answers_on_dropout(dropout_explorer):
    none, half, most = (
        re.findall(r"(\d\.\d\d) on the", move(dropout_explorer, rate=rate))
        for rate in (0, 0.5, 0.9)
    )
    training, validation = dropout_explorer.losses[0]
    step, least = STEPS[validation.argmin()], validation.min()
    assert f"At about step {step}, where the validation loss is {least:.2f}." in TEXT
    assert f"climbs to {none[1]}," in TEXT and np.all(np.diff(training) < 0)
    assert (
        f"end at {' and '.join(half)}, where without dropout they ended at {' and '.join(none)}"
        in TEXT
    )
    assert f"They are {' and '.join(most)}." in TEXT


def test_on_other_splits_too_dropout_narrows_the_gap(runs):
    def gap(run, net):
        return validation_loss(run, net) - log_loss(run.y_train, net.scores(run.X_train))

    assert_nearly_always(gap(run, run.dropped) < gap(run, run.net) / 2 for run in runs)


def test_what_would_take_too_long_is_sampled_or_refused():
    X, y = np.zeros((1001, 2)), np.arange(1001) % 2
    assert DropoutExplorer(X, y, X, y).sentence.endswith("1,000 of the 1,001 training rows.")
    with pytest.raises(ValueError, match="1,001 columns"):
        DropoutExplorer(X.T, y[:2], X.T, y[:2])
    with pytest.raises(ValueError, match=r"degree .* between 1 and 50"):
        PenaltyExplorer([-1, 1], [-2, 2], [1], [1], degree=51)
