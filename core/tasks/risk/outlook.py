"""The rows that are still open, each with its risk."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Integers
from ...base.errors import UserError
from ...data.table import Table
from ...data.target import Target, labels_of
from ...data.text import BLANK
from ...evaluation.expected import level_doubt
from .held_out import held_out_rows

if TYPE_CHECKING:
    from .result import RiskResult


class FoldsNeededError(UserError):
    """Some open rows trained the model, and were in no fold's test."""


@dataclass(frozen=True, eq=False)
class Outlook:
    cases: pd.DataFrame  # indexed by their positions in the table
    curves: Floats  # each one's chance of the event by each mark; the last is its risk
    doubt: float  # the squared relative error of the model's level
    events: int  # that the model learnt from
    event_rows: Integers | None  # where those are, if they are in this table
    may_be_seen: bool  # the model may have trained on these very rows

    @property
    def risks(self) -> Floats:
        return self.curves[:, -1]


def status_counts(table: Table, target: Target) -> dict[str, int]:
    """Rows for each value of the target, blanks included."""
    counts = _statuses(table, target).value_counts(sort=False)
    return {str(value): int(count) for value, count in counts.items() if count}


def usually_open(table: Table, target: Target) -> tuple[str, ...]:
    """The values that have no outcome yet or, if every row has one, the non-events."""
    present, used = status_counts(table, target), {*target.events, *target.non_events}
    undecided = tuple(value for value in present if value not in used)
    # A few blanks are slips, and not the live book.
    is_book = sum(present[value] for value in undecided) > 0.01 * len(table)
    return undecided if is_book else tuple(one for one in present if one in target.non_events)


def outlook_of(result: RiskResult, table: Table, values: Collection[str] | None) -> Outlook:
    model, target, summary = result.model, result.task.target, result.summary
    if model.threshold is None:
        raise UserError("A forecast needs two classes; say which values are the event.")
    values = usually_open(table, target) if values is None else values
    cases = table.frame[_statuses(table, target).isin(values).to_numpy()]
    rows, risks = cases.index.to_numpy(), np.full(len(table), np.nan)
    if (evidence := result.evidence_on(table)) is not None:
        tested = held_out_rows(evidence.folds)
        held_out = np.concatenate([fold.probabilities[:, 1] for fold in evidence.folds])
        risks[evidence.rows[tested]] = held_out
        if np.isnan(risks[np.intersect1d(rows, evidence.rows)]).any():
            raise FoldsNeededError(
                "The model trained on some of the open rows, and only a hold-out was scored "
                "without them; train it with a k-fold split."
            )
    if len(unseen := rows[np.isnan(risks[rows])]):
        risks[unseen] = model.probabilities(table.frame.take(unseen))[:, 1]
    events, curves = summary.class_counts[1], risks[rows, None]
    if evidence is None:
        return Outlook(cases, curves, 1 / events, events, None, table.digest == summary.data_digest)
    is_event = evidence.labels[tested] == 1
    doubt = level_doubt(risks[rows], risks[rows], held_out[is_event]) * is_event.sum() / events
    return Outlook(cases, curves, doubt, events, evidence.rows[evidence.labels == 1], False)


def _statuses(table: Table, target: Target) -> pd.Series[Any]:
    if target.column not in table.columns:
        return pd.Series(BLANK, table.frame.index, dtype="category")
    labels = labels_of(table, target.column, target.cuts)
    return labels.cat.set_categories(labels.cat.categories.union([BLANK], sort=False)).fillna(BLANK)
