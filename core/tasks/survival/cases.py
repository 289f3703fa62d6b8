"""From a table and its timeline to the cases that a time model learns from."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from ...base.errors import UserError, quoted
from ...base.reporter import note
from ...data.dataset import Dataset, gather_dataset
from ...data.groups import joined_by_likeness
from ...data.roles import ColumnRole, id_columns
from ...data.table import Table
from ...data.time.clocks import Clocks
from ...data.time.drift import find_drifts
from ...data.time.spells import Spells
from ...data.time.timeline import Timeline
from ...data.time.timing import LEFT_OUT, Timing
from ...data.time.winding import Pace


def read_features(
    table: Table,
    timeline: Timeline,
    clocks: Clocks,
    names: list[str],
    roles: Mapping[str, ColumnRole],
) -> tuple[pd.DataFrame, dict[str, Pace]]:
    """Every row's features, and how fast those move that do."""
    frame = table.frame[[name for name in names if name not in clocks.sources.values()]]
    doubted = [name for name in frame.columns if not roles[name].confirmed]
    paces = {}
    for name, drift in find_drifts(frame[doubted], timeline).items():
        if drift.pace and drift.inflation and timeline.as_of is not None:
            paces[name] = drift.pace
            since = timeline.as_of - timeline.standing.recorded
            frame = frame.assign(**{name: drift.inflation.after(frame[name].to_numpy(), since)})
    if paces:
        note(
            f"Leavers' values date from their exit, and {quoted(paces)} drifted with time, so the "
            "drift was taken out; a file with a row per period would be safer."
        )
    frame = pd.concat([frame, clocks.read(table, timeline.standing)], axis="columns")
    if frame.columns.has_duplicates:
        twice = quoted(frame.columns[frame.columns.duplicated()])
        raise UserError(f"{twice} is worked out from the dates; rename or ignore that column.")
    return frame, {} if timeline.spells.by_period else paces | clocks.paces


def gather_cases(
    table: Table,
    timing: Timing,
    timeline: Timeline,
    frame: pd.DataFrame,
    roles: Mapping[str, ColumnRole],
    clocks: Clocks,
) -> Dataset[Spells]:
    """All of one person's rows share a group."""
    if timing.period and timing.id:
        if frame.columns.empty:
            raise UserError("No column is left to predict from; give one the role “feature”.")
        people = table.frame[timing.id].factorize()[0]
        every = Dataset(frame, timeline.spells, np.arange(len(table)), people)
        return every.take(np.flatnonzero(timeline.spells.kind != LEFT_OUT))
    # Two spells of one person are alike in all but their time.
    alike = [name for name in frame.columns if name != clocks.served] or list(frame.columns)
    ids = list(dict.fromkeys([*id_columns(table, roles), *filter(None, [timing.id])]))
    whole = replace(table, frame=table.frame[ids].assign(**{name: frame[name] for name in alike}))
    dataset = gather_dataset(whole, alike, timeline.spells, ids=ids)
    features = frame.take(dataset.rows)
    return replace(dataset, features=features, groups=joined_by_likeness(dataset.groups, features))
