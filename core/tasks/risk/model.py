"""A fitted risk model, in one stage or two."""

from dataclasses import dataclass

import pandas as pd

from ...base.arrays import Floats, Integers
from ...data.preparation import Plan
from ...engine.model import Classifier


@dataclass(frozen=True, eq=False)
class Buckets:
    """The first of two stages."""

    column: str  # what the second stage calls its prediction
    names: tuple[str, ...]
    classifier: Classifier

    def added_to(self, frame: pd.DataFrame, predicted: Integers | None = None) -> pd.DataFrame:
        if predicted is None:
            predicted = self.classifier.probabilities(frame).argmax(axis=1)
        return frame.assign(
            **{self.column: pd.Categorical.from_codes(predicted, pd.Index(self.names))}
        )


@dataclass(frozen=True, eq=False)
class RiskModel:
    classifier: Classifier
    threshold: float | None  # None with more than two classes, where the likeliest wins
    buckets: Buckets | None = None

    @property
    def plans(self) -> tuple[Plan, ...]:
        """The columns that a file must have to be scored."""
        plans = self.classifier.preparation.plans
        if self.buckets is None:
            return plans
        both = {plan.name: plan for plan in (*self.buckets.classifier.preparation.plans, *plans)}
        return tuple(plan for name, plan in both.items() if name != self.buckets.column)

    @property
    def holds_rows(self) -> bool:
        pipelines = [self.classifier, *([self.buckets.classifier] if self.buckets else [])]
        return any(pipeline.predictor.holds_rows for pipeline in pipelines)

    @property
    def clock_names(self) -> list[str]:
        """The columns that only the passing of time can change."""
        return []

    def inputs(self, frame: pd.DataFrame) -> pd.DataFrame:
        """The columns that contributions belong to, a predicted bucket among them."""
        frame = self.buckets.added_to(frame) if self.buckets else frame
        return frame[self.classifier.preparation.names]

    def probabilities(self, frame: pd.DataFrame) -> Floats:
        return self.classifier.probabilities(self.inputs(frame))
