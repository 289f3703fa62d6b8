"""Fitted models: they take rows in their own units, and only an exact SVM holds any."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..base.arrays import Floats
from ..base.errors import quoted
from ..base.reporter import checkpoint, note
from ..data.preparation import Preparation
from ..methods.models.card import Card
from ..methods.models.forms import Predictor, Surrogate, to_probabilities
from ..methods.models.trees import Trees

ROWS_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class Classifier:
    preparation: Preparation
    predictor: Predictor
    surrogate: Surrogate | None = None  # explains a predictor that has no exact SHAP values

    def raw(self, frame: pd.DataFrame) -> Floats:
        return in_pieces(self.predictor.raw, self.preparation, frame)

    def probabilities(self, frame: pd.DataFrame) -> Floats:
        return to_probabilities(self.raw(frame))

    @property
    def explainer(self) -> Predictor | Trees:
        return self.surrogate.trees if self.surrogate else self.predictor

    @property
    def card(self) -> Card | None:
        return next((part for part in self.predictor.parts if isinstance(part, Card)), None)

    def explaining_steps(self) -> int:
        return self.explainer.explaining_steps()

    def without_idle_columns(self) -> Classifier:
        """A file to be scored need not have the columns to which a scorecard gives no points."""
        card, names = self.card, self.preparation.names
        if card is None:
            return self
        used = [place for place, one in enumerate(card.characteristics) if one.log_odds.any()]
        if not 0 < len(used) < len(names):
            return self
        idle = [name for place, name in enumerate(names) if place not in used]
        note(f"The scorecard gives no points for {quoted(idle)}, so it does without them.")
        predictor = replace(self.predictor, parts=(card.only(used),))
        return Classifier(self.preparation.only([names[place] for place in used]), predictor)

    def explained_raw(self, frame: pd.DataFrame) -> Floats:
        """The score that the contributions lead to: the surrogate's, if there is one."""
        return in_pieces(self.explainer.raw, self.preparation, frame)

    def contributions(self, frame: pd.DataFrame) -> Floats:
        """SHAP values in log-odds, shaped rows × outputs × columns."""

        def by_column(X: Floats) -> Floats:
            return self.preparation.by_column(self.explainer.contributions(X))

        return in_pieces(by_column, self.preparation, frame, rows=2_000)


def in_pieces(
    function: Callable[[Floats], Floats],
    preparation: Preparation,
    frame: pd.DataFrame,
    rows: int = ROWS_AT_ONCE,
) -> Floats:
    """Encoded rows are far wider than the table's, so only a piece is held at a time."""
    pieces = []
    for start in range(0, len(frame), rows):
        checkpoint()
        pieces.append(function(preparation.encode(frame.iloc[start : start + rows])))
    return np.concatenate(pieces)
