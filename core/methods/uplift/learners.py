"""Bayesian R-learners: fits of the effect to residuals, each with the evidence for it.

Each is given `target` and `weights` such that target ≈ effect(x), with variance 1 / weight.
"""

from dataclasses import dataclass, field
from itertools import combinations, product

import numpy as np

from ...base.arrays import Floats
from ...base.reporter import checkpoint
from ..models.forms import sigmoid
from .effects import Lookup
from .shapes import Binned, Terms, binned

COARSE_BINS = 16
FINEST_BINS = 96
ROWS_PER_BIN = 150
MOST_SHAPES = 10
MOST_INPUTS = 60
MOST_PAIRS = 24
SHAPE_SIZE = 0.2  # the prior standard deviation of a step's height, in probability
PAIR_SHARE = 0.35
EMPTY = 0.5  # the prior chance that a further shape is not there at all
NEGLIGIBLE = 2e-4
SLAB_SIZES = (0.05, 0.12)
SLAB_COUNTS = (1.5, 4.0)
DENSE_SIZES = (0.02, 0.04, 0.08, 0.16)  # the prior standard deviations of a dense effect


@dataclass(eq=False)
class Learnt:
    evidence: float  # log marginal likelihood, beyond that of a constant effect
    constant: float
    coefficients: Floats
    lookups: list[Lookup] = field(default_factory=list)


def linear(X: Floats, target: Floats, weights: Floats) -> list[Learnt]:
    """Effects that are linear in many columns, and in a few."""
    constant, centre = np.average(target, weights=weights), weights @ X / weights.sum()
    scaled = (X - centre) * np.sqrt(weights)[:, None]
    hessian, gradients = scaled.T @ scaled, scaled.T @ (np.sqrt(weights) * target)
    learnt = []
    for evidence, coefficients in (
        _ridge(hessian, gradients, float(weights.sum())),
        _spike_and_slab(hessian, gradients),
    ):
        total = float(np.logaddexp.reduce(evidence))
        mean = np.exp(evidence - total) @ coefficients
        learnt.append(Learnt(total - np.log(len(evidence)), float(constant - centre @ mean), mean))
    return learnt


def _ridge(hessian: Floats, gradients: Floats, weight: float) -> tuple[Floats, Floats]:
    """The evidence and coefficients for each strength, from the log-likelihood's terms at zero."""
    spectrum, axes = np.linalg.eigh(hessian)
    spectrum, gradients = spectrum.clip(0), axes.T @ gradients
    priors = np.array(DENSE_SIZES)[:, None] ** 2 * weight / max(spectrum.sum(), 1e-9)
    means = gradients / (spectrum + 1 / priors)
    return (means * gradients - np.log1p(priors * spectrum)).sum(axis=1) / 2, means @ axes.T


def _spike_and_slab(hessian: Floats, gradients: Floats) -> tuple[Floats, Floats]:
    """The same for priors under which each coefficient is probably zero, by variational Bayes."""
    width, diagonal = len(gradients), np.diag(hessian)
    sizes, counts = np.array(list(product(SLAB_SIZES, SLAB_COUNTS))).T[:, :, None]
    prior = np.minimum(counts / width, 0.5)
    variance = 1 / (diagonal + sizes**-2.0)
    head_start = np.log(prior / (1 - prior)) + np.log(variance / sizes**2) / 2
    coefficients, costs = np.zeros((2, len(sizes), width))
    for j in np.tile(np.argsort(-(gradients**2) / (diagonal + 1)), 4):
        gradient = gradients[j] - coefficients @ hessian[j] + coefficients[:, j] * diagonal[j]
        log_odds = head_start[:, j] + gradient**2 * variance[:, j] / 2
        coefficient = coefficients[:, j] = sigmoid(log_odds) * gradient * variance[:, j]
        costs[:, j] = coefficient * (gradient - coefficient * diagonal[j] / 2) - np.logaddexp(
            0, log_odds
        )
    fit = coefficients @ gradients - ((coefficients @ hessian) * coefficients).sum(axis=1) / 2
    return fit - (costs - np.log(1 - prior)).sum(axis=1), coefficients


class Sparse:
    """A few shapes of unknown kind and place, as a sum of single effects (SuSiE).

    Each effect is an average over the whole dictionary, weighted by how well each shape fits. So
    a step of uncertain place comes out as a ramp, and with no evidence nothing comes out at all.
    """

    def __init__(self, X: Floats) -> None:
        self._X = X
        self._varying = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
        self._binned: dict[tuple[int, int], Binned] = {}

    def fit(self, target: Floats, weights: Floats) -> Learnt:
        constant = float(np.average(target, weights=weights))
        if not len(self._varying):
            return Learnt(0, constant, np.zeros(self._X.shape[1]))
        residuals = target - constant
        learnt, masses = self._fit(
            self._candidates(residuals, weights), COARSE_BINS, residuals, weights
        )
        # Once the few inputs that matter are known, finer bins place their steps better.
        finer = min(len(target) // ROWS_PER_BIN, FINEST_BINS)
        likely = [
            member for member in sorted(masses, key=masses.__getitem__) if masses[member] > 0.05
        ]
        if finer > 1.5 * COARSE_BINS and likely:
            singles: list[tuple[int, ...]] = [member for member in likely if len(member) == 1]
            pairs = [member for member in likely if len(member) == 2][-4:]
            singles += [(i,) for pair in pairs for i in pair if (i,) not in singles]
            learnt, _ = self._fit(list(dict.fromkeys(singles)) + pairs, finer, residuals, weights)
        learnt.constant += constant
        return learnt

    def _input(self, index: int, bins: int) -> Binned:
        if (index, bins) not in self._binned:
            self._binned[index, bins] = binned(self._X, index, bins)
        return self._binned[index, bins]

    def _terms(self, members: list[tuple[int, ...]], bins: int) -> list[Terms]:
        """The priors count every input and pair, so a list gains nothing by being short."""
        count = len(self._varying)
        priors = {1: (1 - PAIR_SHARE) / count, 2: PAIR_SHARE / max(count * (count - 1) / 2, 1)}
        return [
            Terms([tuple(self._input(i, bins) for i in member) for member in group], prior)
            for size, prior in priors.items()
            if (group := [member for member in members if len(member) == size])
        ]

    def _candidates(self, residuals: Floats, weights: Floats) -> list[tuple[int, ...]]:
        """The inputs that show most alone, and the pairs among them or that show as products."""
        (singles,) = self._terms([(int(i),) for i in self._varying], COARSE_BINS)
        fits, _ = _Shapes(singles, weights).posterior(residuals)
        ranked = self._varying[np.argsort(-np.logaddexp.reduce(fits[:, :, 0], axis=1))]
        ranked = ranked[:MOST_INPUTS]
        chosen = self._X[:, ranked]
        z = np.clip((chosen - chosen.mean(axis=0)) / chosen.std(axis=0), -3, 3)
        gradients = (z.T * (weights * residuals).astype(z.dtype)) @ z
        strength = gradients**2 / ((z.T**2 * weights.astype(z.dtype)) @ z**2 + 1e-9)
        strength[:5, :5] = np.inf
        strength[:2] += 2
        pairs = sorted(combinations(range(len(ranked)), 2), key=lambda pair: -strength[pair])
        members = [(i,) for i in range(len(ranked))] + pairs[:MOST_PAIRS]
        return [tuple(int(ranked[i]) for i in member) for member in members]

    def _fit(
        self, members: list[tuple[int, ...]], bins: int, target: Floats, weights: Floats
    ) -> tuple[Learnt, dict[tuple[int, ...], float]]:
        groups = [_Shapes(terms, weights) for terms in self._terms(members, bins)]
        effects: list[_SingleEffect] = []
        residuals = target
        # Add effects while they are probably there, letting the earlier ones make room.
        while len(effects) < MOST_SHAPES and (not effects or effects[-1].presence > 0.7):
            checkpoint()
            effects.append(_SingleEffect(groups, residuals, weights))
            residuals = residuals - effects[-1].fitted
            if len(effects) > 1 and effects[-1].presence > 0.7:
                residuals = _refit(effects, groups, residuals, weights)
        if len(effects) > 2:
            residuals = _refit(effects, groups, residuals, weights)
        evidence = (weights @ (target**2 - residuals**2)) / 2 - sum(one.cost for one in effects)
        lookups, masses = [], {}
        for position, group in enumerate(groups):
            tables = np.sum([one.tables[position] for one in effects], axis=0)
            mass = np.sum([one.masses[position] for one in effects], axis=0)
            for inputs, table, share in zip(group.terms.members, tables, mass, strict=True):
                masses[tuple(one.index for one in inputs)] = float(share)
                if np.ptp(table) > NEGLIGIBLE:
                    lookups.append(_lookup(inputs, table))
        shift = np.average(sum((one.at(self._X) for one in lookups), 0 * target), weights=weights)
        return Learnt(float(evidence), -float(shift), np.zeros(self._X.shape[1]), lookups), masses


class _Shapes:
    """A group of terms under given row weights, each shape measured from its own mean."""

    def __init__(self, terms: Terms, weights: Floats) -> None:
        self.terms, self._weights = terms, weights
        spread = terms.sums(weights, power=2) - terms.sums(weights) ** 2 / weights.sum()
        self._variance = 1 / (spread.clip(0) + SHAPE_SIZE**-2)
        self._log_priors = np.log(terms.priors + 1e-30) + np.log(self._variance / SHAPE_SIZE**2) / 2

    def posterior(self, residuals: Floats) -> tuple[Floats, Floats]:
        """Each shape's log of prior times Bayes factor, and its coefficient if it is the one."""
        gradients = self.terms.sums(self._weights * residuals)
        means = gradients * self._variance
        return self._log_priors + means * gradients / 2, means


class _SingleEffect:
    def __init__(self, groups: list[_Shapes], residuals: Floats, weights: Floats) -> None:
        fits, means = zip(*(group.posterior(residuals) for group in groups), strict=True)
        top = max(0, *(float(fit.max()) for fit in fits))
        odds = [(1 - EMPTY) * np.exp(np.maximum(fit - top, -40)) for fit in fits]
        total = EMPTY * np.exp(-top) + sum(float(one.sum()) for one in odds)
        self.masses = [one.sum(axis=(1, 2)) / total for one in odds]
        self.presence = sum(float(mass.sum()) for mass in self.masses)
        self.tables = [
            group.terms.tables(one * mean) / total
            for group, one, mean in zip(groups, odds, means, strict=True)
        ]
        fitted = np.sum(
            [g.terms.at_rows(t, NEGLIGIBLE) for g, t in zip(groups, self.tables, strict=True)],
            axis=0,
        )
        self.fitted: Floats = fitted - np.average(fitted, weights=weights)
        # What the fit gains beyond its marginal likelihood is the price of its freedom.
        gain = weights @ (self.fitted * (residuals - self.fitted / 2))
        self.cost = float(gain - top - np.log(total))


def _refit(
    effects: list[_SingleEffect], groups: list[_Shapes], residuals: Floats, weights: Floats
) -> Floats:
    """Fit each effect again to what the others leave; gives the residuals of them all."""
    for position, effect in enumerate(effects):
        residuals = residuals + effect.fitted
        effects[position] = _SingleEffect(groups, residuals, weights)
        residuals = residuals - effects[position].fitted
    return residuals


def _lookup(inputs: tuple[Binned, ...], table: Floats) -> Lookup:
    used = tuple(slice(len(one.edges) + 1) for one in inputs)
    values = table[used] if len(inputs) == 2 else table[used][:, 0]
    return Lookup(
        np.array([one.index for one in inputs]), tuple(one.edges for one in inputs), values
    )
