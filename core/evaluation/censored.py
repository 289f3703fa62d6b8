"""AUC and the Brier score at a horizon, where some rows were not watched for that long."""

import numpy as np

from ..base.arrays import Floats, Integers
from ..data.time.follow_up import still_watched
from ..data.time.timing import EVENT, OPEN
from .intervals import Bootstrap
from .metrics import ranking_draws


def censored_draws(
    risks: Floats, stop: Floats, kind: Integers, horizon: float, bootstrap: Bootstrap
) -> dict[str, Floats]:
    """Each row whose fate is known stands for those like it whose fate is not.

    Its weight is one over its chance of having been watched for long enough (Graf and others,
    1999; Uno and others, 2007). A row that ended another way is a non-event.
    """
    times, chances = still_watched(stop, kind == OPEN)
    ended = (kind != OPEN) & (stop <= horizon)
    passed = np.where(ended, np.searchsorted(times, stop), np.searchsorted(times, horizon))
    weights = (ended | (stop >= horizon)) / np.append(1, chances)[passed].clip(1e-12)
    is_event = (ended & (kind == EVENT)).astype(int)
    return {
        "auc": ranking_draws(risks, is_event, bootstrap, weights)["auc"],
        "brier": bootstrap.mean(weights * (risks - is_event) ** 2),
    }
