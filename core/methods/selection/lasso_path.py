"""The columns in a group-lasso logistic regression as its penalty eases."""

from collections.abc import Iterator

import numpy as np

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ..models.fold_fits import Hessian, losses_and_chances, raw_scores

PENALTY_SHARES = np.geomspace(1, 1e-3, 50)[1:]  # of the least penalty that keeps every column out
MOST_NEWTON_STEPS = 10
MOST_INNER_STEPS = 300
TOLERANCE = 0.05  # in log-likelihood over all rows


def lasso_path(
    inputs: Floats, truth: Floats, blocks: list[Integers], forced: list[int]
) -> Iterator[list[int]]:
    """Each new set of columns with weight: the forced ones, which are free, then strongest first.

    `inputs` are centred, shaped inputs × rows, and begin with the intercept's.
    """
    lasso = GroupLasso(inputs, truth, blocks, forced)
    lasso.fit(np.inf)
    top, last = lasso.entry_penalties().max(), set(forced)
    for penalty in top * PENALTY_SHARES if top > 0 else ():
        lasso.fit(penalty)
        sizes = lasso.norms(lasso.coefficients)[1:]
        ranked = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()
        active = list(dict.fromkeys(forced + ranked))
        if set(active) != last:
            last = set(active)
            yield active


class GroupLasso:
    """Proximal Newton steps on the columns that have weight or the gradient to get some."""

    def __init__(
        self, inputs: Floats, truth: Floats, blocks: list[Integers], forced: list[int]
    ) -> None:
        spreads = inputs.std(axis=1, keepdims=True)
        self.inputs, self.truth = inputs / np.where(spreads > 1e-6, spreads, 1), truth
        # Group 0 is the intercept.
        self.groups = np.repeat(np.arange(len(blocks) + 1), [1, *map(len, blocks)])
        self.costs = np.sqrt(np.bincount(self.groups))
        self.costs[[0, *(column + 1 for column in forced)]] = 0
        self.coefficients: Floats = np.zeros((len(truth), len(inputs)))
        self._loss, self._chances = self._evaluate(self.coefficients)
        self._gradient: Floats = (truth - self._chances) @ self.inputs.T

    def norms(self, values: Floats) -> Floats:
        return np.sqrt(np.bincount(self.groups, (values**2).sum(axis=0)))

    def entry_penalties(self) -> Floats:
        """For each group, the penalty below which it would leave zero."""
        return self.norms(self._gradient) / np.where(self.costs > 0, self.costs, np.inf)

    def fit(self, penalty: float) -> None:
        prices = np.where(self.costs > 0, penalty, 0) * self.costs

        def price(coefficients: Floats) -> float:
            sizes = self.norms(coefficients)
            return float(prices[sizes > 0] @ sizes[sizes > 0])

        for _ in range(MOST_NEWTON_STEPS):
            checkpoint()
            before = self._loss + price(self.coefficients)
            step = self._step(prices)
            for shrink in (1, 0.3, 0.1, 0.01):
                tried = self.coefficients + shrink * step
                loss, chances = self._evaluate(tried)
                if (gain := before - loss - price(tried)) > 0:
                    break
            else:
                return
            self.coefficients, self._loss, self._chances = tried, loss, chances
            self._gradient = (self.truth - chances) @ self.inputs.T
            if gain < TOLERANCE:
                return

    def _evaluate(self, coefficients: Floats) -> tuple[float, Floats]:
        losses, chances = losses_and_chances(raw_scores(coefficients, self.inputs), self.truth)
        return float(losses.sum(dtype=float)), chances

    def _step(self, prices: Floats) -> Floats:
        """To the minimum of the penalised quadratic model, by FISTA with restarts."""
        working = (self.norms(self.coefficients) > 0) | (self.norms(self._gradient) >= prices)
        places = np.flatnonzero(working[self.groups])
        groups, hessian = self.groups[places], Hessian.at(self._chances)
        matrices, turn = hessian.blocks(self.inputs[places], np.zeros(1)), hessian.directions
        # Turning the classes' axes leaves each group's norm as it is.
        origin, gradient = turn @ self.coefficients[:, places], turn @ self._gradient[:, places]
        rate = 1 / np.linalg.eigvalsh(matrices).max()
        point, ahead, run = origin, origin, 0
        for _ in range(MOST_INNER_STEPS):
            moved = ahead + rate * (gradient - ((ahead - origin)[:, None] @ matrices)[:, 0])
            sizes = np.sqrt(np.bincount(groups, (moved**2).sum(axis=0)))[groups]
            moved *= np.maximum(1 - rate * prices[groups] / np.maximum(sizes, 1e-30), 0)
            if np.abs(moved - ahead).max() < 1e-5:
                point = moved
                break
            run = 0 if np.vdot(ahead - moved, moved - point) > 0 else run + 1
            point, ahead = moved, moved + run / (run + 3) * (moved - point)
        step = np.zeros_like(self.coefficients)
        step[:, places] = turn.T @ point - self.coefficients[:, places]
        return step
