"""A scorecard: monotone bins, weight of evidence and logistic regression."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression

from ...base.arrays import Floats, Integers
from ...base.errors import UserError
from ...data.preparation import NumberPlan, Plan
from ...data.reading.spelling import natural_key
from ..balance.batches import Batch
from .base import FormClassifier
from .card import Card, Characteristic, Slots
from .fold_fits import fit_ridge, with_ones
from .forms import Predictor

FINE_BINS = 50
FEWEST_ROWS = 40
FEWEST_CODED_ROWS = 15
PULL = 5.0  # rows at the overall rate that are added to each bin, so that none is infinite
PENALTY = 1.0
LEAST_GAIN = 0.1  # in log-likelihood, for two neighbouring bins to stay apart


class Scorecard(FormClassifier):
    def __init__(
        self,
        most_bins: int = 10,
        least_share: float = 0.02,
        special_codes: str = "",
        base_score: float = 600.0,
        base_odds: float = 50.0,
        doubling: float = 20.0,
        random_state: int = 0,
    ) -> None:
        self.most_bins = most_bins
        self.least_share = least_share
        self.special_codes = special_codes
        self.base_score = base_score
        self.base_odds = base_odds
        self.doubling = doubling
        self.random_state = random_state

    def _learn(self, batch: Batch) -> Card:
        assert batch.preparation is not None
        found = [
            self._binned(plan, self._fine_slots(plan, block, batch.X), batch)
            for plan, block in zip(batch.preparation.plans, batch.preparation.blocks, strict=True)
        ]
        inputs = with_ones(np.array([-one.woe[one.bins_of(batch.X)] for one in found]))
        used = np.ones(len(inputs), dtype=bool)
        while True:
            coefficients = np.zeros(len(inputs))
            coefficients[used] = fit_ridge(inputs[used], batch.y, PENALTY)
            # A negative weight would give riskier bins more points, which nobody could defend.
            if coefficients[1:].min() >= 0:
                break
            used[1:] &= coefficients[1:] >= 0
        weighted = tuple(
            replace(one, log_odds=-coefficient * one.woe)
            for one, coefficient in zip(found, coefficients[1:], strict=True)
        )
        return Card(
            weighted, float(coefficients[0]), self.base_score, self.base_odds, self.doubling
        )

    def delivered(self, calibrated: Predictor) -> Predictor:
        assert isinstance(self.form_, Card)
        card = self.form_.in_whole_points(calibrated.weights[0], calibrated.intercept[0])
        return Predictor((card,), np.ones(1), np.zeros(1))

    def _fine_slots(self, plan: Plan, block: slice, X: Floats) -> Slots:
        none = np.zeros(0, dtype=np.float32)
        if not isinstance(plan, NumberPlan) or plan.edges:
            return Slots(block.start, plan.width, False, none, none)
        values = X[X[:, block.stop - 1] < 0.5, block.start] if plan.blanks else X[:, block.start]
        specials = _scaled(plan, self._codes())
        specials = (
            specials[[(values == code).sum() >= FEWEST_CODED_ROWS for code in specials]]
            if len(specials)
            else specials
        )
        ordered = np.sort(values[~np.isin(values, specials)])
        if not len(ordered):
            return Slots(block.start, plan.width, True, none, specials)
        steps = ordered[np.arange(1, FINE_BINS) * len(ordered) // FINE_BINS]
        # A value that many rows share gets an edge after it as well as before.
        repeated = steps[1:][np.diff(steps) == 0]
        after = ordered[
            np.minimum(np.searchsorted(ordered, repeated, side="right"), len(ordered) - 1)
        ]
        # Round cut points, so that the printed card sorts every value as the model does.
        raw = plan.unscaled(np.union1d(steps, after))
        edges = np.unique(_scaled(plan, [plan.rounded(value) for value in raw]))
        return Slots(block.start, plan.width, True, edges[edges > ordered[0]], specials)

    def _codes(self) -> list[float]:
        try:
            return [float(code) for code in self.special_codes.replace(",", " ").split()]
        except ValueError:
            raise UserError("The special codes must be numbers; write them as -9, 999.") from None

    def _binned(self, plan: Plan, slots: Slots, batch: Batch) -> Characteristic:
        places = slots.of(batch.X)
        rows, events = _totals(places, None, slots.count), _totals(places, batch.y, slots.count)
        rate, least = (
            events.sum() / rows.sum(),
            max(self.least_share * float(rows.sum()), min(FEWEST_ROWS, float(rows.sum()) / 10)),
        )
        chances = 2  # the free choices that the binning had, about
        if slots.is_number:
            ranges = len(slots.edges) + 1
            ways = [
                self._merged(rows[:ranges], events[:ranges], least, rising)
                for rising in (True, False)
            ]
            bins = max(
                ways,
                key=lambda way: _fit(
                    _totals(way, rows[:ranges]), _totals(way, events[:ranges])
                ).sum(),
            )
            bins = np.concatenate([bins, bins[-1] + 1 + np.arange(slots.count - ranges)])
        else:
            groups = _pooled_levels(plan, rows, least)
            sizes, hits = _totals(groups, rows), _totals(groups, events)
            order = np.argsort((hits + PULL * rate) / (sizes + PULL), kind="stable")
            bins = self._merged(sizes[order], hits[order], least, True)[np.argsort(order)][groups]
            chances = int(groups.max())
        rows, events = _totals(bins, rows), _totals(bins, events)
        pulled = (events + PULL * rate) / (rows + PULL)
        if slots.is_number:
            # The pull moves small bins most, which must not undo the order.
            used = slice(bins[len(slots.edges)] + 1)
            pulled[used] = isotonic_regression(
                pulled[used], weights=rows[used] + PULL, increasing=pulled[used][-1] >= pulled[0]
            ).x
            slots = replace(slots, edges=slots.edges[np.diff(bins[: len(slots.edges) + 1]) > 0])
            bins = np.arange(slots.count)
        woe = np.log((1 - pulled) / pulled) - np.log((1 - rate) / rate)
        gain = (
            _fit(rows, events).sum() - _fit(rows.sum(keepdims=True), events.sum(keepdims=True))[0]
        )
        # A column that does no better than its free choices would by luck earns no points.
        woe *= 2 * gain > chances
        return Characteristic(slots, bins, rows, events, woe, woe)

    def _merged(self, rows: Floats, events: Floats, least: float, rising: bool) -> Integers:
        """Each slot's bin: neighbours are pooled until monotone, large enough and few enough."""
        sizes = np.maximum(rows, 1e-9)
        starts = isotonic_regression(events / sizes, weights=sizes, increasing=rising).blocks[:-1]
        while len(starts) > 1:
            n, k = np.add.reduceat(rows, starts), np.add.reduceat(events, starts)
            fits = _fit(n, k)
            losses = fits[:-1] + fits[1:] - _fit(n[:-1] + n[1:], k[:-1] + k[1:])
            if n.min() < least:
                losses[(n[:-1] > n.min()) & (n[1:] > n.min())] = np.inf
            elif len(starts) <= self.most_bins and losses.min() >= LEAST_GAIN:
                break
            starts = np.delete(starts, losses.argmin() + 1)
        return np.searchsorted(starts, np.arange(len(rows)), side="right") - 1


def _pooled_levels(plan: Plan, rows: Floats, least: float) -> Integers:
    """Each slot's group. Small ones are pooled unseen, as their own rates would be mostly luck."""
    groups = np.where(rows < least, -1, np.arange(len(rows)))
    scale = _scale_order(plan)
    # On a scale, a rare best grade belongs with the next best, not with a rare worst one.
    if rows[scale].sum() >= least:
        run: list[int] = []
        last = scale[0]
        for slot in scale:
            run.append(slot)
            if rows[run].sum() >= least:
                groups[run], run, last = slot, [], slot
        groups[run] = last
    return np.unique(groups, return_inverse=True)[1]


def _scale_order(plan: Plan) -> list[int]:
    """The slots from low to high, if they form a scale such as A to G, or A1 to G5."""
    if isinstance(plan, NumberPlan):
        return list(range(len(plan.edges) + 1))
    if not all(re.fullmatch(r"[A-Z]\d?|\d+", level) for level in plan.levels):
        return []
    return sorted(range(len(plan.levels)), key=lambda slot: natural_key(plan.levels[slot]))


def _totals(places: Integers, values: Floats | Integers | None, size: int = 0) -> Floats:
    return np.bincount(places, values, size).astype(float)


def _fit(rows: Floats, events: Floats) -> Floats:
    """Each bin's log-likelihood at its own rate."""
    rate = np.clip(events / np.maximum(rows, 1e-9), 1e-9, 1 - 1e-9)
    return np.asarray(events * np.log(rate) + (rows - events) * np.log(1 - rate))


def _scaled(plan: NumberPlan, values: list[float]) -> Floats:
    inputs = np.zeros((plan.width, len(values)), dtype=np.float32)
    plan.write(pd.Series(values, dtype=float), inputs)
    return np.asarray(inputs[0])
