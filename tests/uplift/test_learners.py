"""The R-learners and their blend, against closed forms, enumeration and planted effects."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logsumexp, softmax
from scipy.stats import multivariate_normal

from risklift.core.data.dataset import Classes, Dataset
from risklift.core.methods.uplift import learners
from risklift.core.methods.uplift.blend import ROWS_FOR_RULES, fit_blend
from risklift.core.methods.uplift.learners import Sparse, linear


def noisy(effect, random, precision):
    weights = precision * random.uniform(0.5, 1.5, len(effect))
    return effect + random.normal(size=len(effect)) / np.sqrt(weights), weights


def predicted(learnt, X):
    return learnt.constant + X @ learnt.coefficients + sum(one.at(X) for one in learnt.lookups)


def bayes(X, target, weights, priors):
    """The evidence and mean coefficients under a mixture of priors: (log chance, variances).

    It works on the rows' own covariance matrix, with a very vague prior on the constant.
    """
    null = np.diag(1 / weights) + 1e4
    base = multivariate_normal(cov=null).logpdf(target)
    evidence, means = [], []
    for log_chance, variances in priors:
        covariance = null + (X * variances) @ X.T
        evidence.append(log_chance + multivariate_normal(cov=covariance).logpdf(target) - base)
        means.append(variances * (X.T @ np.linalg.solve(covariance, target)))
    return logsumexp(evidence), softmax(evidence) @ means


def sparse_priors(width):
    settings = list(product(learners.SLAB_SIZES, learners.SLAB_COUNTS))
    for (size, count), present in product(settings, product([0, 1], repeat=width)):
        chance = min(count / width, 0.5)
        chances = np.where(present, chance, 1 - chance)
        yield np.log(chances.prod() / len(settings)), size**2 * np.array(present)


@pytest.mark.parametrize("size", [0, 0.1])
def test_the_ridge_is_the_gaussian_marginal_likelihood(size):
    random = np.random.default_rng(0)
    X = random.normal(2, 1, (80, 4)) + random.normal(size=(80, 1))
    target, weights = noisy(0.3 + X @ [size, -size, size, 0], random, 20)
    total_variance = np.trace(np.cov(X.T, aweights=weights, ddof=0))
    sizes = learners.DENSE_SIZES
    priors = [(-np.log(len(sizes)), np.full(4, one**2 / total_variance)) for one in sizes]
    evidence, coefficients = bayes(X, target, weights, priors)
    ridge, _ = linear(X, target, weights)
    assert ridge.evidence == pytest.approx(evidence, abs=1e-4)
    assert ridge.coefficients == pytest.approx(coefficients, abs=1e-6)
    assert weights @ (target - predicted(ridge, X)) == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize("size", [0, 0.06, 0.2])
@pytest.mark.parametrize("orthogonal", [True, False])
def test_the_spike_and_slab_against_every_subset(orthogonal, size):
    """Variational Bayes is exact for orthogonal columns, and otherwise a lower bound."""
    random = np.random.default_rng(1)
    X = random.normal(size=(60, 5))
    noise, weights = noisy(np.zeros(60), random, 25)
    if orthogonal:
        roots = np.sqrt(weights)[:, None]
        X = 40 * np.linalg.qr(np.hstack([roots, roots * X]))[0][:, 1:] / roots
    target = 0.1 + size * (X[:, 1] - X[:, 3]) + noise
    evidence, coefficients = bayes(X, target, weights, sparse_priors(5))
    _, found = linear(X, target, weights)
    assert -1e-4 < evidence - found.evidence < (1e-4 if orthogonal else 0.1)
    assert found.coefficients == pytest.approx(coefficients, abs=1e-6 if orthogonal else 0.003)


@pytest.mark.parametrize(
    "shape",
    [lambda X: X[:, 2] > 0.4, lambda X: (X[:, 1] > 0) & (X[:, 4] < 0)],
    ids=["step", "corner"],
)
def test_the_sparse_learner_finds_a_planted_shape(shape):
    random = np.random.default_rng(0)
    X, new = random.normal(size=(2, 6000, 8))
    target, weights = noisy(0.05 + 0.3 * shape(X), random, 4)
    learnt = Sparse(X).fit(target, weights)
    assert np.abs(predicted(learnt, new) - 0.05 - 0.3 * shape(new)).mean() < 0.02
    # Told the shape, one would gain this much log-likelihood; finding it costs a little.
    centred = shape(X) - np.average(shape(X), weights=weights)
    told = (weights @ (centred * target)) ** 2 / (weights @ centred**2) / 2
    assert told - 25 < learnt.evidence < told


def test_the_sparse_learner_finds_nothing_in_noise():
    evidence = []
    for seed in range(10):
        random = np.random.default_rng(seed)
        X = random.normal(size=(2000, 8))
        target, weights = noisy(np.full(2000, 0.1), random, 4)
        learnt = Sparse(X).fit(target, weights)
        # Least squares on these columns would spread by 0.03.
        assert predicted(learnt, X).std() < 0.015
        evidence.append(learnt.evidence)
    assert np.mean(evidence) < 0


def blended(effect, rows, steering=0.0, copies=1, hidden=False):
    """The fitted and the true effects. Column 0 moves the outcome, and may steer treatment."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, 6)).astype(np.float32)
    treated = random.random(rows) < expit(steering * X[:, 0])
    good = random.random(rows) < 0.35 + 0.2 * np.tanh(X[:, 0]) + treated * effect(X)
    each = np.repeat(np.arange(rows), copies)
    outcome, arm = (Classes(flags[each].astype(int), 2) for flags in (good, treated))
    cases = Dataset(pd.DataFrame(X[each]), outcome, np.arange(len(each)), each, arm=arm)
    seen = X[:, int(hidden) :]
    blend = fit_blend(seen[each], cases, not steering, 0, X[each] if hidden else None)
    return blend.uplift(seen), effect(X)


@pytest.mark.parametrize("steering", [0, 1])
@pytest.mark.parametrize(
    "effect",
    [lambda X: 0.3 * (X[:, 1] > 0), lambda X: 0.12 + 0.06 * (X[:, 1] - X[:, 2]).clip(-4, 4)],
    ids=["step", "line"],
)
def test_the_blend_recovers_a_planted_effect(effect, steering):
    found, true = blended(effect, 2 * ROWS_FOR_RULES, steering)
    assert np.mean((found - true) ** 2) < 0.15 * true.var()


@pytest.mark.parametrize("hidden", [False, True])
def test_steering_is_not_taken_for_an_effect_even_by_a_column_that_was_filtered_out(hidden):
    """The treated do about 0.1 better, all of it through column 0."""
    found, _ = blended(lambda X: np.zeros(len(X)), 4000, steering=1, hidden=hidden)
    assert abs(found.mean()) < 0.035
    assert found.std() < 0.02


def test_copies_of_a_row_add_no_evidence():
    once, repeated = (blended(lambda X: np.full(len(X), 0.1), 600, copies=n)[0] for n in (1, 8))
    assert once.mean() > 0.05
    assert np.abs(repeated - once).mean() < 0.01
