"""Lai's generalised weighted uplift method: arm and outcome become four classes to predict."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ...data.dataset import Labelled
from ..balance.sizes import parse_sizes
from ..models.forms import Predictor
from .base import Effect

# The dataset's strata, in their order: control or treated, by bad or good outcome.
CLASSES = ("CN", "CR", "TN", "TR")


@dataclass(frozen=True)
class LgwumLearner:
    random_state: int = 0

    def as_classes(self, dataset: Labelled) -> Labelled:
        return replace(dataset, outcome=dataset.strata, arm=None)

    def resampler(self, sampler: Any) -> PerArm:
        return PerArm(sampler)

    def effect(self, predictor: Predictor) -> FourClass:
        """Calibration on rows at their natural balance has undone any resampling."""
        return FourClass(predictor)


@dataclass(frozen=True, eq=False)
class FourClass(Effect):
    """LGWUM, with each row's own P(T|x) = P(TR|x) + P(TN|x) and P(C|x) likewise:

    ½ [(P(TR|x) − P(TN|x)) / P(T|x) + (P(CN|x) − P(CR|x)) / P(C|x)]

    which comes to the chance of a good outcome if treated less the chance if not.
    """

    predictor: Predictor

    def uplift(self, X: Floats) -> Floats:
        return uplift_of(self.joint(X))

    def joint(self, X: Floats) -> Floats:
        return self.predictor.probabilities(X)

    @property
    def holds_rows(self) -> bool:
        return self.predictor.holds_rows


def uplift_of(probabilities: Floats) -> Floats:
    control_bad, control_good, treated_bad, treated_good = np.maximum(probabilities, 1e-12).T
    untreated = control_good / (control_good + control_bad)
    return np.asarray(treated_good / (treated_good + treated_bad) - untreated)


@dataclass(frozen=True)
class PerArm:
    """Resamples the treated and the controls apart, so that no made row mixes the two."""

    sampler: Any

    def fit_resample(self, X: Any, y: Integers) -> tuple[Any, Integers]:
        from sklearn.base import clone

        samplers = [clone(self.sampler), clone(self.sampler)]
        # Only Risklift's own samplers take sizes.
        if text := str(getattr(self.sampler, "sizes", "")).strip():
            counts = np.bincount(y, minlength=len(CLASSES))
            sizes = parse_sizes(text, counts, f"for {', '.join(CLASSES)}")
            for sampler, pair in zip(samplers, sizes.reshape(2, 2), strict=True):
                sampler.set_params(sizes=", ".join(map(str, pair)))
        treated, good = np.divmod(y, 2)
        inputs, labels = [], []
        for arm, sampler in enumerate(samplers):
            made, outcomes = sampler.fit_resample(X[treated == arm], good[treated == arm])
            inputs.append(made)
            labels.append(2 * arm + outcomes)
        is_frame = isinstance(inputs[0], pd.DataFrame)
        rows = pd.concat(inputs, ignore_index=True) if is_frame else np.vstack(inputs)
        return rows, np.concatenate(labels)
