"""Logistic regression in which each group of coefficients finds its own penalty."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky
from scipy.linalg.lapack import dtrtri

from ...base.arrays import Floats, Integers
from ...base.reporter import checkpoint
from ..models.forms import sigmoid

ROWS_AT_ONCE = 8_192
MOST_STEPS, PENALTY_STEPS = 12, 8
SETTLED = 0.3  # a gain in log posterior
# A group's variance is drawn towards its family's with the weight of this many coefficients, and
# a family's towards its first guess with the weight of this many.
KINSHIP, FIRST_GUESS = 1.5, 0.01


@dataclass(eq=False)
class Fit:
    coefficients: Floats  # the intercept is the first
    variances: Floats  # the prior's, for each group
    usual: Floats  # and for each family


def fitted(
    design: Floats,
    y: Integers,
    offset: Floats,
    group: Integers,
    family: Integers,
    guesses: Floats,
    start: Fit,
    dispersion: float,
) -> Fit:
    """Newton's steps, between which MacKay's updates raise the marginal likelihood.

    `group` numbers each column's group, and `family` each group's. Group 0 is the intercept.
    Each row counts as 1 / `dispersion` of one.
    """
    coefficients, variances, usual = start.coefficients, start.variances, start.usual
    raw = design @ coefficients.astype(np.float32) + offset
    for _ in range(MOST_STEPS):
        checkpoint()
        chances = sigmoid(raw)
        hessian = gram(design, chances * (1 - chances)) / dispersion
        gradient = design.T @ (y - chances).astype(np.float32) / dispersion
        pull = hessian @ coefficients + gradient
        for _ in range(PENALTY_STEPS):
            prior = variances[group]
            root, _ = dtrtri(cholesky(hessian + np.diag(1 / prior), check_finite=False))
            means, spreads = root @ (root.T @ pull), np.einsum("ij,ij->i", root, root)
            squares, learnt = (np.bincount(group, each) for each in (means**2, 1 - spreads / prior))
            wanted, had = (
                np.bincount(family, each, len(usual)) for each in (squares / variances, learnt)
            )
            usual = (usual * wanted + FIRST_GUESS * guesses) / (had + FIRST_GUESS)
            variances = (squares + KINSHIP * usual[family]) / (learnt + KINSHIP)
            variances[0] = start.variances[0]

        def merit(scores: Floats, tried: Floats, prior: Floats = prior) -> float:
            likelihood = (y * scores - np.logaddexp(0, scores)).sum(dtype=float) / dispersion
            return float(likelihood - (tried**2 / prior).sum() / 2)

        step, before = means - coefficients, merit(raw, coefficients)
        moves = design @ step.astype(np.float32)
        gains = (
            (size, merit(raw + size * moves, coefficients + size * step) - before)
            for size in 0.5 ** np.arange(8)
        )
        size, gain = next(((size, gain) for size, gain in gains if gain > 0), (0, 0))
        coefficients, raw = coefficients + size * step, raw + np.float32(size) * moves
        if gain < SETTLED:
            break
    return Fit(coefficients, variances, usual)


def gram(design: Floats, weights: Floats) -> Floats:
    total, roots = np.zeros((design.shape[1],) * 2), np.sqrt(weights, dtype=np.float32)
    for start in range(0, len(design), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        piece = design[rows] * roots[rows, None]
        total += piece.T @ piece
    return total
