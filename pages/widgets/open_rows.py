"""Which rows are still open, for Forecast and for the book's scenarios."""

import streamlit as st

from risklift.core.data.splits import Split
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.core.project.runs import Run
from risklift.core.tasks.risk.outlook import FoldsNeededError, Outlook, status_counts, usually_open
from risklift.core.tasks.risk.result import RiskResult

from .buttons import button
from .inputs import redraw, some_of
from .work import start


def open_rows(project: Project, run: Run[RiskResult]) -> Outlook | None:
    """None, with the reason shown, if there are none to forecast."""
    if not run.result.task.scope:  # a question about time says so itself
        _pick_values(project, run)
    try:
        outlook = project.outlook(run)
    except FoldsNeededError as error:
        st.info(for_markdown(error))
        if button("Train with k-fold", type="primary", disabled=project.risk_models.is_running):
            project.shared = project.shared.but(split=Split(kind="k-fold", folds=3))
            start(project.risk_models)
            redraw()
        return None
    if outlook.cases.index.empty:
        st.info("No row of this file is still open, so there is nothing to forecast.")
        return None
    return outlook


def _pick_values(project: Project, run: Run[RiskResult]) -> None:
    target, table = run.result.task.target, run.table
    counts, usual = project.remembered(
        ("statuses", run.number),
        lambda: (status_counts(table, target), usually_open(table, target)),
    )
    now = project.forecasting.open_values(target)
    shown = {value: f"{value} ({count:,})" for value, count in counts.items()}
    with st.columns(2)[0]:
        label = for_markdown(f"Still open where {target.column} is")
        values = some_of(label, "still open", usual if now is None else now, shown)
    project.forecasting = project.forecasting.but(
        still_open=None if values == usual else (target, values)
    )
