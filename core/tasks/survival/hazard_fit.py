"""Fitting the hazards of the event and of other exits to some cases."""

import numpy as np
import pandas as pd

from ...data.preparation import Preparation
from ...data.time.timing import EVENT, OPEN, OTHER
from ...data.time.windows import Cases
from ...methods.hazards.blend import fit_hazard
from ...methods.hazards.moments import sample_moments
from ...methods.models.forms import Predictor
from .hazards import Hazards, TimeAxis

# Other exits move a risk far less than the event's own hazard does.
EFFORT = {EVENT: 1.0, OTHER: 0.4}


def fit_hazards(cases: Cases, preparation: Preparation, seed: int) -> Hazards:
    spells, frame = cases.dataset.outcome, cases.dataset.features
    until = cases.horizon if spells.by_period else np.inf
    exits = spells.stop[(spells.kind != OPEN) & (spells.stop <= until)]
    axis = TimeAxis(
        horizon=cases.horizon,
        offset=float(f"{max(np.quantile(exits, 0.02), np.median(exits) / 100):.2g}"),
        is_served=not spells.by_period,
        paces={name: pace for name, pace in cases.paces.items() if name in preparation.names},
    )
    blocks = preparation.blocks
    if axis.is_served:
        assert cases.served is not None
        others = preparation.only(set(preparation.names) - {cases.served})
        preparation = Preparation(
            plans=others.plans + Preparation.learn(frame[[cases.served]]).plans
        )
        blocks = preparation.blocks[:-1]
    frame, people = frame[preparation.names], pd.factorize(cases.dataset.groups)[0]

    def hazard(kind: int) -> Predictor:
        moments = sample_moments(spells, kind, until, preparation.width, EFFORT[kind], seed)
        lead = moments.time - spells.recorded[moments.case]
        X = axis.inputs(preparation, frame.take(moments.case), lead)
        whose = people[moments.case]
        ended = whose[moments.is_exit == 1]
        exits = len(np.unique(ended) if spells.by_period else ended)
        return fit_hazard(X, moments, whose, exits, blocks, axis.is_served, seed)

    others_end = ((spells.kind == OTHER) & (spells.stop <= until)).any()
    return Hazards(
        preparation, hazard(EVENT), other_exits=hazard(OTHER) if others_end else None, axis=axis
    )
