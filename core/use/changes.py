"""What would change the decision: a few small, different changes, each checked on the model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations, product
from typing import Any, Literal

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from ..data.leakage.names import set_by_lender
from ..data.names import is_age, is_geography, protected_trait
from ..data.preparation import CategoryPlan, Plan
from ..tasks.risk.model import RiskModel
from .editing import Values, ordered_sample, usual_values, variants

Limit = Literal["free", "up", "down", "locked"]
MOST_ADVICE = 3
MOST_COLUMNS = 3
STRONGEST_COLUMNS = 8
GRID = 50
CATEGORY_EFFORT = 0.5
_FIXED = (is_age, is_geography, protected_trait, set_by_lender)


@dataclass(frozen=True)
class Move:
    column: str
    value: Any
    effort: float  # the share of the table's rows that the value passes on its way


@dataclass(frozen=True)
class Advice:
    changes: dict[str, Any]
    risk: float


Moves = tuple[Move, ...]


def locked_at_first(model: RiskModel) -> list[str]:
    """What an applicant cannot change, or should not be asked to."""
    tests = (*_FIXED, model.clock_names.__contains__)
    return [p.name for p in model.plans if p.kind == "date" or any(test(p.name) for test in tests)]


def limits_of(
    locked: Sequence[str], rising: Sequence[str], falling: Sequence[str]
) -> dict[str, Limit]:
    """A column that is locked stays so, whatever else is said of it."""
    named: dict[Limit, Sequence[str]] = {"up": rising, "down": falling, "locked": locked}
    return {name: limit for limit, names in named.items() for name in names}


def find_changes(
    model: RiskModel, values: Values, frame: pd.DataFrame, limits: Mapping[str, Limit]
) -> list[Advice]:
    """Fewest columns first, then least effort. No advice repeats an earlier one's columns."""
    search = _Search(model, values)
    ladders = {
        plan.name: _moves(plan, values[plan.name], frame[plan.name], limits.get(plan.name, "free"))
        for plan in model.plans
    }
    singles = [(move,) for ladder in ladders.values() for move in ladder]
    margins = search.margins([(), *singles])
    useful = _useful([move for (move,) in singles], margins[1:] - margins[0])
    found: list[Moves] = []
    for size in range(1, MOST_COLUMNS + 1):
        tried = (
            singles
            if size == 1
            else [moves for columns in combinations(useful, size) for moves in product(*columns)]
        )
        tried = [moves for moves in tried if _is_new(moves, found)]
        crossing = [
            moves for moves, margin in zip(tried, search.margins(tried), strict=True) if margin > 0
        ]
        for moves in sorted(crossing, key=lambda moves: sum(move.effort for move in moves)):
            if len(found) < MOST_ADVICE and _is_new(moves, found):
                found.append(search.eased(moves, ladders) if size > 1 else moves)
        if len(found) == MOST_ADVICE:
            break
    return [
        Advice(_as_changes(moves), float(risk))
        for moves, risk in zip(found, search.risks(found), strict=True)
    ]


class _Search:
    def __init__(self, model: RiskModel, values: Values) -> None:
        assert model.threshold is not None
        self._model, self._values, self._threshold = model, values, model.threshold
        self._flagged = self.risks([()])[0] >= self._threshold

    def risks(self, tried: Sequence[Moves]) -> Floats:
        if not tried:
            return np.zeros(0)
        changed = variants(self._model, self._values, [_as_changes(moves) for moves in tried])
        return self._model.probabilities(changed)[:, 1]

    def margins(self, tried: Sequence[Moves]) -> Floats:
        """How far past the cut-off each lands; negative if it falls short."""
        return (self.risks(tried) - self._threshold) * (-1 if self._flagged else 1)

    def eased(self, moves: Moves, ladders: Mapping[str, list[Move]]) -> Moves:
        """Each move in turn made as small as still crosses."""
        for place, move in enumerate(moves):
            smaller = [other for other in ladders[move.column] if other.effort < move.effort]
            tried = [(*moves[:place], other, *moves[place + 1 :]) for other in smaller]
            moves = next(
                (one for one, margin in zip(tried, self.margins(tried), strict=True) if margin > 0),
                moves,
            )
        return moves


def _moves(plan: Plan, now: Any, column: pd.Series[Any], limit: Limit) -> list[Move]:
    """Least effort first. Filling a blank in, or blanking a value, is never advice."""
    if limit == "locked" or now is None:
        return []
    if isinstance(plan, CategoryPlan):
        return [Move(plan.name, level, CATEGORY_EFFORT) for level in plan.levels if level != now]
    ordered = ordered_sample(column)
    grid = usual_values(ordered, GRID, 0.02)
    if plan.kind == "number" and not plan.whole:
        grid = sorted({float(f"{value:.3g}") for value in grid})
    allowed = [v for v in grid if (v > now and limit != "down") or (v < now and limit != "up")]
    wanted = np.array([now, *allowed], ordered.dtype)
    start, *places = (ordered.searchsorted(wanted) + ordered.searchsorted(wanted, "right")) / 2
    efforts = [abs(place - start) / len(ordered) for place in places]
    return sorted(
        map(partial(Move, plan.name), allowed, efforts, strict=True), key=lambda move: move.effort
    )


def _useful(moves: list[Move], gains: Floats) -> list[list[Move]]:
    """For the most helpful columns: the least moves that give a third, two thirds and all."""
    by_column: dict[str, list[tuple[Move, float]]] = {}
    for move, gain in zip(moves, gains, strict=True):
        if gain > 0:
            by_column.setdefault(move.column, []).append((move, float(gain)))
    best = {name: max(gain for _, gain in ladder) for name, ladder in by_column.items()}
    return [
        list(
            dict.fromkeys(
                next(m for m, gain in by_column[name] if gain >= share * best[name])
                for share in (1 / 3, 2 / 3, 1)
            )
        )
        for name in sorted(best, key=best.__getitem__, reverse=True)[:STRONGEST_COLUMNS]
    ]


def _is_new(moves: Moves, found: list[Moves]) -> bool:
    columns = {move.column for move in moves}
    return not any({move.column for move in earlier} <= columns for earlier in found)


def _as_changes(moves: Moves) -> dict[str, Any]:
    return {move.column: move.value for move in moves}
