"""Who tends to be treated and who tends to do well: what an adjusted effect corrects for."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from ...base.arrays import Floats, Integers
from ...base.reporter import note
from ...data.dataset import Labelled
from ...evaluation.intervals import Estimate
from ...evaluation.metrics import auc
from ...evaluation.qini import mean_of

LEAST_PROPENSITY = 0.01


@dataclass(frozen=True, eq=False)
class Nuisance:
    """One entry per row. The estimates come from models that did not train on that row."""

    treated: Integers
    good: Integers
    propensity: Floats
    if_untreated: Floats  # the chance of a good outcome
    if_treated: Floats

    @classmethod
    def of(cls, dataset: Labelled, rows: Integers, estimates: Floats) -> Self:
        """From `fit_nuisance`'s estimates for these rows of the dataset."""
        return cls(dataset.treated[rows], dataset.outcome.labels[rows], *estimates.T)

    def take(self, rows: Integers) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def as_randomised(self) -> Self:
        return replace(self, propensity=np.full(len(self.treated), self.treated.mean()))

    def looks_randomised(self, groups: Integers) -> bool:
        """False, with a note, if the columns predict the arm far better than luck could."""
        area = auc(self.propensity, self.treated)
        share, draws = self.treated.mean(), len(np.unique(groups))
        if area - 0.5 < 3 / np.sqrt(12 * draws * share * (1 - share)):
            return True
        note(
            f"Treatment was said to be randomised, but the columns predict it (AUC {area:.2f}), so "
            "everything is adjusted as if it had been chosen."
        )
        return False

    def weights(self, least: float = LEAST_PROPENSITY) -> Floats:
        """One over the chance of the row's own arm."""
        share = float(self.treated.mean())
        # The floor must stay well under a rare arm's own share, or it would bias every row.
        low, high = min(least, share / 2), 1 - min(least, (1 - share) / 2)
        propensity = np.clip(self.propensity, low, high)
        return 1 / np.where(self.treated, propensity, 1 - propensity)

    def doubly_robust_scores(self, least: float = LEAST_PROPENSITY) -> Floats:
        """Their mean over any group of rows is that group's effect."""
        residuals = self.good - np.where(self.treated, self.if_treated, self.if_untreated)
        correction = (2 * self.treated - 1) * self.weights(least) * residuals
        return np.asarray(self.if_treated - self.if_untreated + correction)

    def raw_difference(self, groups: Integers) -> Estimate:
        """The good rate among the treated less that among the controls."""
        control, treated = (
            np.full(len(groups), self.good[self.treated == arm].mean()) for arm in (0, 1)
        )
        plain = replace(self.as_randomised(), if_untreated=control, if_treated=treated)
        return mean_of(plain.doubly_robust_scores(), groups)

    def raw_scores(self) -> Floats:
        """Scores whose running sum is the study's curve, TR/N_T − CR/N_C."""
        return np.asarray((2 * self.treated - 1) * self.as_randomised().weights() * self.good)
