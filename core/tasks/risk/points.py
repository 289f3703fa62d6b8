"""A scorecard as a table of points, and each row's score."""

from itertools import pairwise

import numpy as np
import pandas as pd

from ...base.arrays import Integers
from ...data.preparation import CategoryPlan, Plan, in_own_units
from ...data.reading.spelling import number_label
from ...data.text import BLANK, cell_text
from ...methods.models.card import Card, Slots
from ...methods.models.forms import to_raw
from .model import RiskModel


def card_of(model: RiskModel) -> Card | None:
    return model.classifier.card


def points_table(model: RiskModel) -> pd.DataFrame:
    """A score is the starting points plus the points of one bin from each column listed."""
    card = card_of(model)
    assert card is not None
    start = round(card.score_at(card.intercept))
    rows: list[dict[str, object]] = [{"Column": "(starting points)", "Bin": "", "Points": start}]
    columns = zip(model.classifier.preparation.plans, card.characteristics, strict=True)
    for plan, one in sorted(columns, key=lambda column: -column[1].information_value):
        if not (each := card.points(one)).any():
            continue
        names = np.array(_slot_names(plan, one.slots), dtype=object)
        rows += [
            {
                "Column": plan.name,
                "Bin": "; ".join(filter(None, names[one.bins == place])),
                "Points": each[place],
                "Rows": round(one.rows[place]),
                "Event rate": round(one.events[place] / max(one.rows[place], 1), 3),
                "Weight of evidence": round(one.woe[place], 3),
                "Information value": round(one.information_value, 3),
            }
            for place in range(len(each))
        ]
    return pd.DataFrame(rows).convert_dtypes()


def scale_text(card: Card, threshold: float | None, flagged: str) -> str:
    line = card.score_at(to_raw(np.clip([[1 - (threshold or 0), threshold or 0]], 1e-9, 1)))[0, 0]
    return (
        f"A score of {card.base_score:g} means odds of {card.base_odds:g} to 1 against the event, "
        f"and every {card.doubling:g} more points double them. Scores of {np.floor(line):.0f} or "
        f"less are {flagged}."
    )


def card_scores(model: RiskModel, frame: pd.DataFrame) -> Integers:
    card = card_of(model)
    assert card is not None
    return np.asarray(
        np.round(card.score_at(model.classifier.raw(model.inputs(frame))[:, 0])), dtype=int
    )


def _slot_names(plan: Plan, slots: Slots) -> list[str]:
    if isinstance(plan, CategoryPlan):
        return [*plan.slot_names(), ""][: slots.count]

    def text(number: float) -> str:
        return (
            number_label(number) if plan.kind == "number" else cell_text(in_own_units(plan, number))
        )

    if not slots.is_number:
        return plan.bin_names(text)
    edges = [text(plan.rounded(value)) for value in plan.unscaled(slots.edges)]
    ranges = ["any value"]
    if edges:
        ranges = [
            f"under {edges[0]}",
            *(f"{a} to under {b}" for a, b in pairwise(edges)),
            f"{edges[-1]} or more",
        ]
    codes = [f"code {value:.6g}" for value in plan.unscaled(slots.specials)]
    return [*ranges, *codes, *[BLANK] * plan.blanks]
