"""A scorecard as a table of points, and each row's score."""

from itertools import pairwise

import numpy as np
import pandas as pd

from ..base.arrays import Integers
from ..data.preparation import CategoryPlan, Plan
from ..data.profiles import BLANK, OTHER, cell_text
from ..data.reading.spelling import number_label
from ..models.card import Card, Slots
from ..study.model import RiskModel, in_pieces
from .editing import in_own_units


def card_of(model: RiskModel) -> Card | None:
    part = model.classifier.scorer.parts[0]
    return part if isinstance(part, Card) else None


def points_table(model: RiskModel) -> pd.DataFrame:
    """A score is the starting points plus the points of one bin from each column."""
    card, start, points = _points(model)
    rows: list[dict[str, object]] = [{"Column": "(starting points)", "Bin": "", "Points": start}]
    columns = zip(model.classifier.preparation.plans, card.characteristics, points, strict=True)
    for plan, one, each in sorted(columns, key=lambda column: -column[1].information_value):
        names = np.array(_slot_names(plan, one.slots), dtype=object)
        rows += [
            {
                "Column": plan.name,
                "Bin": "; ".join(filter(None, names[one.bins == place])),
                "Points": each[place],
                "Rows": round(one.rows[place]),
                "Event rate": round(one.events[place] / max(one.rows[place], 1), 3),
                "Weight of evidence": round(one.evidence[place], 3),
                "Information value": round(one.information_value, 3),
            }
            for place in range(len(each))
        ]
    return pd.DataFrame(rows).astype({"Rows": "Int64"})


def scale_text(card: Card) -> str:
    return (
        f"A score of {card.base_score:g} means odds of {card.base_odds:g} to 1 against the event, "
        f"and every {card.doubling:g} more points double them."
    )


def card_scores(model: RiskModel, frame: pd.DataFrame) -> Integers:
    card, start, points = _points(model)

    def total(X: np.ndarray) -> np.ndarray:
        bins = [one.bins_of(X) for one in card.characteristics]
        return np.asarray(
            start + np.sum([each[at] for each, at in zip(points, bins, strict=True)], axis=0)
        )

    return in_pieces(total, model.classifier.preparation, model.inputs(frame)).astype(int)


def _points(model: RiskModel) -> tuple[Card, int, list[Integers]]:
    card, scorer = card_of(model), model.classifier.scorer
    assert card is not None
    return card, *card.points(float(scorer.weights[0]), float(scorer.intercept[0]))


def _slot_names(plan: Plan, slots: Slots) -> list[str]:
    blank = [BLANK] * plan.blanks
    if isinstance(plan, CategoryPlan):
        return [*plan.levels, *[OTHER] * plan.pooled, *blank, ""][: slots.count]

    def text(number: float) -> str:
        return (
            number_label(number) if plan.kind == "number" else cell_text(in_own_units(plan, number))
        )

    if not slots.is_number:
        tops = [text(edge) for edge in plan.edges]
        return [*(f"up to {top}" for top in tops), f"over {tops[-1]}", *blank]
    edges = [text(plan.rounded(value)) for value in plan.unscaled(slots.edges)]
    ranges = ["any value"]
    if edges:
        ranges = [
            f"under {edges[0]}",
            *(f"{a} to under {b}" for a, b in pairwise(edges)),
            f"{edges[-1]} or more",
        ]
    return [*ranges, *(f"code {value:.6g}" for value in plan.unscaled(slots.specials)), *blank]
