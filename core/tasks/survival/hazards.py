"""Fitted hazards, and the risk over a horizon that follows from them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.reporter import checkpoint
from ...base.values import Value
from ...data.preparation import Preparation
from ...data.time.winding import Pace, wound
from ...engine.model import Classifier
from ...methods.models.forms import Predictor

ROWS_AT_ONCE = 20_000
FEWEST_STEPS, MOST_STEPS = 8, 24
EXPLAINED_AT = np.array([1, 3, 5]) / 6  # of the horizon
LARGEST_LOG = 40.0


class TimeAxis(Value):
    """How the inputs of a hazard move as time passes."""

    horizon: float
    offset: float  # the input is log(time + offset)
    # With one row each, time is the time served, and the last column. With a row per period it
    # counts from the row's own, and follows the columns, which stand still.
    is_served: bool
    paces: dict[str, Pace] = {}

    def inputs(self, preparation: Preparation, frame: pd.DataFrame, lead: Floats) -> Floats:
        return next(self.ahead(preparation, frame, [lead]))

    def ahead(
        self, preparation: Preparation, frame: pd.DataFrame, leads: Iterable[Floats | float]
    ) -> Iterator[Floats]:
        """The inputs that long after each row's values. Each array overwrites the one before."""
        inputs = np.zeros((preparation.width + (not self.is_served), len(frame)), np.float32)
        placed = list(zip(preparation.plans, preparation.blocks, strict=True))
        served = np.nan_to_num(frame[placed.pop()[0].name].to_numpy(float)) if self.is_served else 0
        moving = frame[[plan.name for plan, _ in placed if plan.name in self.paces]]
        for step, lead in enumerate(leads):
            later = wound(moving, self.paces, lead)
            for plan, block in placed:
                if not step or plan.name in later:
                    inputs[block] = 0
                    plan.write((later if plan.name in later else frame)[plan.name], inputs[block])
            inputs[-1] = np.log(np.maximum(served + lead, 0) + self.offset)
            yield inputs.T

    def moving_inputs(self, preparation: Preparation) -> set[int]:
        placed = zip(preparation.plans, preparation.blocks, strict=True)
        blocks = [
            range(block.start, block.stop) for plan, block in placed if plan.name in self.paces
        ]
        return {preparation.width - self.is_served}.union(*blocks)

    @property
    def steps(self) -> Floats:
        """The times between which a hazard is taken to be level. It may be steep at the start."""
        count = int(np.clip(self.horizon * 2 / 3, FEWEST_STEPS, MOST_STEPS))
        return np.asarray(np.array([0, 0.1, 0.4, *range(1, count + 1)]) * self.horizon / count)


@dataclass(frozen=True, eq=False, kw_only=True)
class Hazards(Classifier):
    """Its predictor gives the log of the event's hazard. Its score is that, averaged over the
    horizon, so that contributions add up exactly."""

    other_exits: Predictor | None
    axis: TimeAxis

    def incidence(self, frame: pd.DataFrame, times: Floats) -> Floats:
        """Each row's chance of the event by each of these times ahead."""
        steps = self.axis.steps
        shares = np.array([np.interp(times, steps, one) for one in np.eye(len(steps))])
        return _in_pieces(lambda piece: self._at_steps(piece) @ shares, frame, ROWS_AT_ONCE)

    def probabilities(self, frame: pd.DataFrame) -> Floats:
        risks = self.incidence(frame, np.array([self.axis.horizon]))
        return np.hstack([1 - risks, risks])

    def raw(self, frame: pd.DataFrame) -> Floats:
        return self._averaged(self.predictor.raw, frame, ROWS_AT_ONCE)

    def explained_raw(self, frame: pd.DataFrame) -> Floats:
        return self.raw(frame)

    def contributions(self, frame: pd.DataFrame) -> Floats:
        values = self._averaged(self.predictor.contributions, frame, 2_000)
        return self.preparation.by_column(values[:, :, : self.preparation.width])

    def explaining_steps(self) -> int:
        return len(EXPLAINED_AT) * super().explaining_steps()

    def _averaged(
        self, function: Callable[[Floats], Floats], frame: pd.DataFrame, rows: int
    ) -> Floats:
        def mean(piece: pd.DataFrame) -> Floats:
            inputs = self.axis.ahead(self.preparation, piece, EXPLAINED_AT * self.axis.horizon)
            return np.asarray(np.mean([function(X) for X in inputs], axis=0))

        return _in_pieces(mean, frame, rows)

    def _at_steps(self, frame: pd.DataFrame) -> Floats:
        steps = self.axis.steps
        remaining, so_far = np.ones(len(frame)), np.zeros((len(frame), len(steps)))
        inputs = self.axis.ahead(self.preparation, frame, (steps[1:] + steps[:-1]) / 2)
        fixed: list[Floats] = []
        for step, (X, length) in enumerate(zip(inputs, np.diff(steps), strict=True), 1):
            fixed = fixed or [still.raw(X) for still, _ in self._parted]
            logs = np.hstack([moving.raw(X) for _, moving in self._parted]) + np.hstack(fixed)
            hazards = np.exp(logs.clip(-LARGEST_LOG, LARGEST_LOG))
            either = hazards.sum(axis=1)
            ending = remaining * -np.expm1(-either * length)
            so_far[:, step] = so_far[:, step - 1] + ending * hazards[:, 0] / either
            remaining -= ending
        return so_far

    @cached_property
    def _parted(self) -> list[tuple[Predictor, Predictor]]:
        """Each hazard's part that stands still over the horizon, and its part that moves."""
        moving = self.axis.moving_inputs(self.preparation)
        return [one.parted(moving) for one in (self.predictor, self.other_exits) if one]


def _in_pieces(
    function: Callable[[pd.DataFrame], Floats], frame: pd.DataFrame, rows: int
) -> Floats:
    pieces = []
    for start in range(0, len(frame), rows):
        checkpoint()
        pieces.append(function(frame.iloc[start : start + rows]))
    return np.concatenate(pieces)
