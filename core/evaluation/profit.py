"""What a cut-off earns on held-out rows."""

import numpy as np

from ..base.arrays import Floats, Integers
from ..base.values import Value
from .intervals import Bootstrap, Estimate, ratio, score_bands, share_of
from .metrics import Predictions

POINTS = 60
RISK_BANDS = 10


class Profit(Value):
    """Totals over the held-out rows. Curves run from passing nobody to passing everybody."""

    at_cut_off: Estimate
    passing_all: Estimate
    gain: Estimate
    passed_share: float
    event_rate: Estimate  # among the rows that pass
    shares: list[float]
    profits: list[Estimate]
    event_rates: list[float | None]


class RiskBand(Value):
    rows: int
    events: int
    predicted: float
    low: float
    high: float


def profit(predictions: Predictions, worth: Floats, bootstrap: Bootstrap) -> Profit:
    """`worth` is what passing each row earns; flagged rows earn nothing."""
    passed, flagged = bootstrap.totals(predictions.decisions, 2, worth).T
    bands, count = score_bands(predictions.probabilities[:, 1], POINTS)
    running = bootstrap.totals(bands, count, worth).cumsum(axis=1)
    rows, events = (
        np.bincount(bands, each, count).cumsum(dtype=float) for each in (None, predictions.labels)
    )
    passing = predictions.decisions == 0
    return Profit(
        at_cut_off=Estimate.from_draws(passed),
        passing_all=Estimate.from_draws(passed + flagged),
        gain=Estimate.from_draws(-flagged),
        passed_share=float(passing.mean()),
        event_rate=share_of(predictions.labels[passing].sum(), passing.sum()),
        shares=[0, *(rows / rows[-1])],
        profits=[Estimate.of(0, 0, 0), *map(Estimate.from_draws, running.T)],
        event_rates=[None, *(Estimate.of(rate).value for rate in ratio(events, rows))],
    )


def risk_bands(risk: Floats, labels: Integers) -> list[RiskBand]:
    """Tenths of the rows, riskiest first."""
    bands, _ = score_bands(risk, RISK_BANDS)
    return [
        RiskBand(
            rows=int(inside.sum()),
            events=int(labels[inside].sum()),
            predicted=float(risk[inside].mean()),
            low=round(float(risk[inside].min()), 3),
            high=round(float(risk[inside].max()), 3),
        )
        for inside in (bands == band for band in np.unique(bands)[::-1])
    ]
