"""The cross-validated score of a logistic regression on any subset of whole columns."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ...data.dataset import Labelled
from ...data.preparation import Preparation
from ...data.splits import Fold
from ..models.fold_fits import Hessian, fit_folds, losses_and_chances, raw_scores, ridge_penalties
from ..models.forms import one_hot
from .merits import SCORE_NAMES, merits

Subset = frozenset[int]

PENALTY = 1.0
NOISE_BATCHES = 512
LEAST_GAIN = 1e-4
# Fitting one coefficient of pure noise costs about this much log-likelihood on held-out rows.
COEFFICIENT_COST = 1.25


@dataclass(frozen=True, eq=False)
class _Fit:
    score: float
    coefficients: Floats  # folds × outputs × the subset's inputs
    deviations: Floats  # the rows' merits less the score, summed within batches of whole groups


class SubsetScorer:
    """Columns are named by position. Higher scores are better, and no subset is fitted twice."""

    def __init__(
        self,
        dataset: Labelled,
        preparation: Preparation,
        folds: list[Fold],
        metric: str = "log-loss",
    ) -> None:
        self.metric = metric
        self.name = SCORE_NAMES[metric]
        encoded = preparation.encode(dataset.features)
        # Inputs × rows, centred so that a new column leaves the intercept where it was.
        self.inputs: Floats = np.ones((preparation.width + 1, len(dataset)), dtype=np.float32)
        np.subtract(encoded.T, encoded.mean(axis=0)[:, None], out=self.inputs[1:])
        self.blocks = [np.arange(block.start, block.stop) + 1 for block in preparation.blocks]
        outputs = dataset.outcome.count if dataset.outcome.count > 2 else 1
        self.truth: Floats = np.ascontiguousarray(one_hot(dataset.outcome.labels, outputs).T)
        self._folds = folds
        self._trains = np.zeros((len(folds), len(dataset)), dtype=np.float32)
        for trains, fold in zip(self._trains, folds, strict=True):
            trains[fold.train] = 1
        tested = np.concatenate([fold.test for fold in folds])
        self._labels, self._tested_truth = (
            dataset.outcome.labels[tested],
            self.truth.take(tested, axis=1),
        )
        self._batches = np.unique(dataset.groups[tested], return_inverse=True)[1] % NOISE_BATCHES
        self._fits: dict[Subset, _Fit] = {}

    @property
    def scores(self) -> dict[Subset, float]:
        """Every subset scored so far."""
        return {subset: fit.score for subset, fit in self._fits.items()}

    def score(self, columns: Iterable[int]) -> float:
        return self._fit(frozenset(columns)).score

    def noise(self, columns: Iterable[int], others: Iterable[int]) -> float:
        """The standard error of the difference between two subsets' scores."""
        gaps = self._fit(frozenset(columns)).deviations - self._fit(frozenset(others)).deviations
        return float(np.linalg.norm(gaps)) / len(self._labels)

    def earns_place(self, larger: Collection[int], smaller: Collection[int], doubt: float) -> bool:
        """Whether the extra columns gain, on average, `doubt` standard errors each."""
        gain, extra = self.score(larger) - self.score(smaller), max(len(larger) - len(smaller), 1)
        return bool(gain > max(doubt * extra**0.5 * self.noise(larger, smaller), LEAST_GAIN))

    def promising(self, columns: Iterable[int], candidates: Collection[int]) -> list[int]:
        """The candidates, likeliest to gain first, by a score test that fits none of them."""
        inputs, coefficients, chances = self._state(frozenset(columns))
        hessian, penalties = Hessian.at(chances), ridge_penalties(len(inputs), PENALTY)
        residuals = (hessian.directions @ (self.truth - chances)).astype(np.float32)
        inverses = np.linalg.inv(hessian.blocks(inputs, penalties))
        own_gradients = residuals @ inputs.T - hessian.directions @ coefficients * penalties
        crosses = np.array([self.inputs @ (inputs * weights).T for weights in hessian.weights])
        explained = crosses @ inverses
        gradients = residuals @ self.inputs.T - (explained @ own_gradients[:, :, None])[:, :, 0]
        gains = {}
        for column in candidates:
            span = slice(self.blocks[column][0], self.blocks[column][-1] + 1)
            unexplained = hessian.blocks(self.inputs[span], np.array(PENALTY))
            unexplained -= explained[:, span] @ crosses[:, span].transpose(0, 2, 1)
            gains[column] = _expected_gain(gradients[:, span], unexplained)
        return sorted(gains, key=lambda column: -gains[column])

    def dispensable(
        self, columns: Iterable[int], candidates: Collection[int], count: int, together: bool
    ) -> dict[int, float]:
        """The `count` candidates least missed, by Wald tests, with the log-likelihood at stake.

        If they are to go `together`, each is judged as if those before it had gone, so that two
        columns that stand in for each other are not both taken for useless.
        """
        subset = frozenset(columns)
        inputs, coefficients, chances = self._state(subset)
        hessian, places = Hessian.at(chances), self._places(subset)
        covariances = np.linalg.inv(hessian.blocks(inputs, ridge_penalties(len(inputs), PENALTY)))
        turned = hessian.directions @ coefficients
        starts = {c: int(np.searchsorted(places, self.blocks[c][0])) for c in candidates}
        spans = {c: slice(start, start + len(self.blocks[c])) for c, start in starts.items()}

        def stake(column: int) -> float:
            span = spans[column]
            return _expected_gain(turned[:, span], covariances[:, span, span])

        stakes = {column: stake(column) for column in candidates}
        weakest = sorted(stakes, key=stakes.__getitem__)
        if not together:
            return {column: stakes[column] for column in weakest[:count]}
        going: dict[int, float] = {}
        bar = stakes[weakest[:count][-1]] + COEFFICIENT_COST
        for column in weakest[:count]:
            if (now := stake(column)) <= bar:
                going[column], span = now, spans[column]
                shift = np.linalg.solve(covariances[:, span, span], covariances[:, span])
                turned -= (turned[:, None, span] @ shift)[:, 0]
                covariances -= covariances[:, :, span] @ shift
        return going

    def _places(self, subset: Subset) -> Integers:
        return np.concatenate([[0], *(self.blocks[column] for column in sorted(subset))])

    def _state(self, subset: Subset) -> tuple[Floats, Floats, Floats]:
        """The subset's inputs, its folds' mean coefficients, and their probabilities."""
        inputs = self.inputs[self._places(subset)]
        coefficients = self._fit(subset).coefficients.mean(axis=0)
        _, chances = losses_and_chances(raw_scores(coefficients, inputs), self.truth)
        return inputs, coefficients, chances

    def _start(self, subset: Subset) -> Floats:
        """The coefficients of the nearest subset fitted so far, or else the classes' shares."""
        start = np.zeros((len(self._folds), len(self.truth), len(self.inputs)))
        if self._fits:
            # What is left after a removal can be far off, so a smaller subset is the safer start.
            near = min(self._fits, key=lambda other: len(subset - other) + 2 * len(other - subset))
            start[:, :, self._places(near)] = self._fits[near].coefficients
        else:
            shares = self.truth.mean(axis=1)
            start[:, :, 0] = np.log(shares / (1 - shares if len(shares) == 1 else 1))
        return start[:, :, self._places(subset)]

    def _fit(self, subset: Subset) -> _Fit:
        if subset not in self._fits:
            checkpoint()
            inputs = self.inputs[self._places(subset)]
            coefficients = fit_folds(inputs, self.truth, self._trains, PENALTY, self._start(subset))
            each = zip(raw_scores(coefficients, inputs), self._folds, strict=True)
            held_out = np.hstack([raw.take(fold.test, axis=1) for raw, fold in each])
            _, chances = losses_and_chances(held_out, self._tested_truth)
            if len(chances) == 1:
                chances = np.vstack([1 - chances, chances])
            rows = merits(self.metric, chances.T, self._labels)
            score = float(rows.mean(dtype=float))
            deviations = np.bincount(self._batches, rows - score).astype(float)
            self._fits[subset] = _Fit(score, coefficients, deviations)
        return self._fits[subset]


def _expected_gain(vectors: Floats, matrices: Floats) -> float:
    """Half of a chi-squared statistic, less what its coefficients would cost if they were noise."""
    directions, width = vectors.shape
    statistic = np.vdot(vectors, np.linalg.solve(matrices, vectors[:, :, None]))
    # The inputs of a category add up to one, so one of them is not free.
    return float(statistic / 2 - COEFFICIENT_COST * directions * (width - (width > 2)))
