"""The F-filter and the LR-filter: does the action's effect change with a column?

Each compares a regression in which the arms differ only by a constant with one that is fitted to
each arm apart, which is the same as adding every term's product with the treatment.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from ...base.arrays import Flags, Floats, Integers
from ...base.errors import UserError
from ...base.reporter import checkpoint
from .column_tests import ColumnTest
from .filter_terms import Arms, Design

ORDERS = (1, 2, 3)
RANK_TOLERANCE = 1e-12
LIKELIHOOD_TOLERANCE = 1e-9
MOST_STEPS = 60
MOST_HALVINGS = 30
# Below this a tail probability nears underflow, and the first term of its expansion takes over.
SMALLEST_P = 1e-290


def f_filter(
    frame: pd.DataFrame, treated: Flags | Integers, good: Flags | Integers, order: int = 1
) -> list[ColumnTest]:
    """Least-squares F-tests, strongest first and skipped columns last."""
    return _ranked(frame, Arms(treated, good), order, _f_test)


def lr_filter(
    frame: pd.DataFrame, treated: Flags | Integers, good: Flags | Integers, order: int = 1
) -> list[ColumnTest]:
    """Logistic likelihood-ratio tests, strongest first and skipped columns last."""
    return _ranked(frame, Arms(treated, good), order, _lr_test)


@dataclass(frozen=True)
class _Squares:
    """What the two least-squares fits leave unexplained, and their degrees of freedom."""

    shared: float
    apart: float
    tested: int
    spare: int

    @classmethod
    def of(cls, control: Design, treated: Design) -> _Squares:
        arms = (control, treated)
        products = [arm.products() for arm in arms]
        sums = [arm.terms @ arm.good for arm in arms]
        rows, good = [arm.rows.sum() for arm in arms], [arm.good.sum() for arm in arms]
        fits = [_solve(*pair) for pair in zip(products, sums, strict=True)]
        # An outcome of 0 or 1 is its own square.
        apart = sum(good) - sum(fit @ total for (fit, _), total in zip(fits, sums, strict=True))
        rank = sum(rank for _, rank in fits)
        edge = (treated.terms @ treated.rows)[:, None]
        pooled = np.block([[products[0] + products[1], edge], [edge.T, rows[1]]])
        pooled_sums = np.append(sums[0] + sums[1], good[1])
        fit, shared_rank = _solve(pooled, pooled_sums)
        shared = sum(good) - fit @ pooled_sums
        return cls(float(shared), float(apart), rank - shared_rank, int(sum(rows)) - rank)


_Test = Callable[[Design, Design, _Squares], tuple[float, float]]  # gives the score and log p


def _ranked(frame: pd.DataFrame, arms: Arms, order: int, test: _Test) -> list[ColumnTest]:
    if order not in ORDERS:
        raise UserError(f"A filter's order cannot be {order}; make it 1, 2 or 3.")
    found = []
    for name in frame.columns:
        checkpoint()
        control, treated = arms.designs(frame[name], order)
        squares = _Squares.of(control, treated)
        if reason := _obstacle(control, squares):
            found.append((math.inf, ColumnTest(column=name, skipped=reason)))
            continue
        score, log_p = test(control, treated, squares)
        p_value = math.exp(log_p)
        found.append(
            (log_p, ColumnTest(column=name, score=score, freedom=squares.tested, p_value=p_value))
        )
    return [result for _, result in sorted(found, key=lambda pair: pair[0])]


def _obstacle(design: Design, squares: _Squares) -> str | None:
    if len(design.terms) < 2:
        return "It has only one value, or only rare ones."
    if squares.tested < 1:
        return "It does not vary among both the treated and the control."
    if squares.spare < 1:
        return "There are too few rows to test it."
    if squares.apart < 1e-9 * squares.spare:
        return "With the treatment, it leaves nothing of the outcome to explain."
    return None


def _solve(products: Floats, sums: Floats) -> tuple[Floats, int]:
    """A solution of the normal equations, which may be singular, and their rank."""
    sizes = np.sqrt(products.diagonal())
    # A term that is only rounding error in this arm must not be scaled up into a real one.
    sizes = np.where(sizes > RANK_TOLERANCE, sizes, np.inf)
    scaled = products / np.outer(sizes, sizes)
    solution, _, rank, _ = np.linalg.lstsq(scaled, sums / sizes, rcond=RANK_TOLERANCE)
    return solution / sizes, int(rank)


def _f_test(control: Design, treated: Design, squares: _Squares) -> tuple[float, float]:
    tested, spare = squares.tested, squares.spare
    score = max(squares.shared - squares.apart, 0) / tested / (squares.apart / spare)
    if (p_value := special.fdtrc(tested, spare, score)) > SMALLEST_P:
        return score, math.log(p_value)
    a, b, x = spare / 2, tested / 2, spare / (spare + tested * score)
    leading = a * math.log(x) + b * math.log1p(-x) - math.log(a) - special.betaln(a, b)
    return score, leading - math.log1p(-x * (a + b) / (a + 1))


def _lr_test(control: Design, treated: Design, squares: _Squares) -> tuple[float, float]:
    arms = (control, treated)
    treatment = np.repeat([0.0, 1.0], [len(arm.rows) for arm in arms])
    pooled = Design(
        np.vstack([np.hstack([arm.terms for arm in arms]), treatment]),
        np.concatenate([arm.rows for arm in arms]),
        np.concatenate([arm.good for arm in arms]),
    )
    rates = [(arm.good.sum() + 0.5) / (arm.rows.sum() + 1) for arm in arms]
    shared, log_odds = _fit_logistic(pooled, special.logit(rates)[treatment.astype(int)])
    starts = np.split(log_odds, [len(control.rows)])
    apart = sum(_fit_logistic(arm, start)[0] for arm, start in zip(arms, starts, strict=True))
    score = max(2 * (apart - shared), 0)
    if (p_value := special.chdtrc(squares.tested, score)) > SMALLEST_P:
        return score, math.log(p_value)
    a, z = squares.tested / 2, score / 2
    return score, (a - 1) * math.log(z) - z - math.lgamma(a) - math.log1p((1 - a) / z)


def _fit_logistic(design: Design, log_odds: Floats) -> tuple[float, Floats]:
    """The best log-likelihood and its log-odds, by Newton's method from a start in the design.

    Coefficients are never needed, so an arm with no bad outcome, where they are infinite, is fine.
    """
    likelihood, chances = _likelihood(design, log_odds)
    for _ in range(MOST_STEPS):
        expected = design.rows * chances
        gradient = design.terms @ (design.good - expected)
        step, _ = _solve((design.terms * (expected * (1 - chances))) @ design.terms.T, gradient)
        if step @ gradient < LIKELIHOOD_TOLERANCE:
            break
        move = step @ design.terms
        for _ in range(MOST_HALVINGS):
            moved = log_odds + move
            reached, chances = _likelihood(design, moved)
            if reached > likelihood:
                break
            move /= 2
        else:
            break
        likelihood, log_odds = reached, moved
    return likelihood, log_odds


def _likelihood(design: Design, log_odds: Floats) -> tuple[float, Floats]:
    """The log-likelihood, and each cell's chance of the good outcome."""
    softplus = np.maximum(log_odds, 0) + np.log1p(np.exp(-np.abs(log_odds)))
    return float(design.good @ log_odds - design.rows @ softplus), np.exp(log_odds - softplus)
