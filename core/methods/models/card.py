"""A scorecard's fitted form: for each column, bins and what each adds to the log-odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...base.arrays import Floats, Integers


@dataclass(frozen=True, eq=False)
class Slots:
    """Sorts rows by one column's inputs.

    A number's slots are its ranges, then its special codes, then its blanks. A category's slots
    are its inputs.
    """

    start: int
    width: int
    is_number: bool
    edges: Floats  # as scaled inputs; a value on an edge belongs to the range above
    specials: Floats

    @property
    def count(self) -> int:
        return (
            len(self.edges) + len(self.specials) + self.width
            if self.is_number
            else max(self.width, 2)
        )

    def of(self, X: Floats) -> Integers:
        first = X[:, self.start]
        if not self.is_number:
            return (
                (first > 0.5).astype(int)
                if self.width == 1
                else X[:, self.start : self.start + self.width].argmax(axis=1)
            )
        slots = np.searchsorted(self.edges, first, side="right")
        for place, special in enumerate(self.specials, len(self.edges) + 1):
            slots[first == special] = place
        if self.width > 1:
            slots[X[:, self.start + 1] > 0.5] = self.count - 1
        return slots


@dataclass(frozen=True, eq=False)
class Characteristic:
    slots: Slots
    bins: Integers  # each slot's bin
    rows: Floats  # per bin, as are the rest
    events: Floats
    woe: Floats  # weight of evidence: the log of the non-events' share over the events'
    log_odds: Floats

    def bins_of(self, X: Floats) -> Integers:
        return self.bins[self.slots.of(X)]

    @property
    def information_value(self) -> float:
        others = self.rows - self.events
        return float((others / others.sum() - self.events / self.events.sum()) @ self.woe)


@dataclass(frozen=True, eq=False)
class Card:
    characteristics: tuple[Characteristic, ...]
    intercept: float
    base_score: float
    base_odds: float
    doubling: float  # points that double the odds of a non-event

    def raw(self, X: Floats) -> Floats:
        total = np.full(len(X), self.intercept)
        for one in self.characteristics:
            total += one.log_odds[one.bins_of(X)]
        return total[:, None]

    def contributions(self, X: Floats) -> Floats:
        found = np.zeros((len(X), 1, X.shape[1]))
        for one in self.characteristics:
            found[:, 0, one.slots.start] = one.log_odds[one.bins_of(X)] - np.average(
                one.log_odds, weights=one.rows
            )
        return found

    def in_whole_points(self, weight: float, shift: float) -> Card:
        """Calibrated and then rounded, so that equal scores always mean equal risks."""
        step = np.log(2) / self.doubling
        rounded = tuple(
            replace(one, log_odds=np.round(weight * one.log_odds / step) * step)
            for one in self.characteristics
        )
        start = round(self.score_at(weight * self.intercept + shift))
        intercept = float((self.base_score - start) * step - np.log(self.base_odds))
        return replace(self, characteristics=rounded, intercept=intercept)

    def only(self, places: Sequence[int]) -> Card:
        """The card for inputs that hold just these characteristics' columns."""
        kept, start = [], 0
        for one in (self.characteristics[place] for place in places):
            kept.append(replace(one, slots=replace(one.slots, start=start)))
            start += one.slots.width
        return replace(self, characteristics=tuple(kept))

    def score_at(self, log_odds: Any) -> Any:
        return self.base_score - (log_odds + np.log(self.base_odds)) * self.doubling / np.log(2)

    def points(self, one: Characteristic) -> Integers:
        return np.asarray(np.round(-one.log_odds * self.doubling / np.log(2)).astype(int))
