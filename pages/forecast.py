"""How many events are coming, when, where, and at what cost?"""

from pathlib import PurePath

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.present.escaping import for_markdown
from risklift.core.project.view import Tabs
from risklift.core.tasks.survival import figures
from risklift.core.tasks.survival.result import TimeResult
from risklift.core.use import forecast_tables as tables
from risklift.core.use.forecast import Forecast, groupings
from risklift.pages.forecast_views.cost import cost_form
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import download
from risklift.pages.widgets.in_use import risk_model
from risklift.pages.widgets.inputs import lazy_tabs, one_or_usual
from risklift.pages.widgets.open_rows import open_rows
from risklift.pages.widgets.time_results import show_caveats

MOST_BARS, MOST_LISTED = 20, 50

st.title("Forecast")
project = display.open_project()
run, view = risk_model(project), project.view
result, table, top = run.result, run.table, st.container()
if result.model.threshold is None:
    display.needs("A forecast needs two classes; say which values are the event.", "data", "Data")
if (outlook := open_rows(project, run)) is None:
    st.stop()
forecast = Forecast(outlook, table, cost_form(project, table))
with top:
    display.answer(tables.forecast_finding(result, forecast))
    st.caption(for_markdown(" ".join(tables.forecast_caveats(result, forecast))))
    if isinstance(result, TimeResult):
        show_caveats(result)

marks = result.mark_names
*over_time, by_group, listed = lazy_tabs(
    Tabs.FORECAST, [*["Over time"] * bool(marks), "By group", "Ranked list"]
)
columns = groupings(result, table)
usual = next(iter(columns), None)
column = view.forecast_by if view.forecast_by in columns else usual

if over_time and over_time[0].open:
    with over_time[0]:
        lines = forecast.over_time(result)
        caption = result.timing_caveat if isinstance(result, TimeResult) else ""
        display.chart(
            figures.by_mark(marks, [one.events for one in lines], "Expected events"),
            caption=caption,
        )
        display.grid(tables.line_rows(lines, "When"))
if by_group.open and usual:
    with by_group:
        with st.columns(3)[0]:
            chosen, view.forecast_by = one_or_usual(
                "Group by", "forecast by", view.forecast_by, usual, columns
            )
        column = chosen
        lines = project.remembered(
            ("forecast", outlook, forecast.cost, column), lambda: forecast.by(chosen)
        )
        shown = lines[:MOST_BARS]
        caption = f"The largest {MOST_BARS} of {len(lines):,} groups." * (len(lines) > MOST_BARS)
        chart = figures.by_group(
            [one.name for one in shown], [one.events for one in shown], "Expected events"
        )
        display.chart(chart, caption=caption)
        display.grid(tables.line_rows(lines, "Group"))
if listed.open:
    with listed:
        riskiest = project.remembered(
            ("ranked", outlook, forecast.cost),
            lambda: tables.ranked_list(result, forecast, MOST_LISTED),
        )
        formats = {f"risk{result.within}": "percent", "expected cost": "%,.0f"}
        display.grid(
            riskiest,
            column_config={
                name: st.column_config.NumberColumn(format=one) for name, one in formats.items()
            },
        )
        st.caption(
            f"The riskiest {counted(len(riskiest), 'row')}; the workbook has them all. Reasons are "
            "the model's, and not causes."
        )

name = f"{PurePath(table.name).stem}-forecast.xlsx"
download(
    "Excel workbook", name, lambda: tables.forecast_workbook(result, forecast, column), primary=True
)
st.caption(
    "Each row's risk is from a model that did not train on it. "
    * (not outlook.may_be_seen)
    + "Intervals are 95%, and allow for both chance and the model's own uncertainty. Those who "
    "join later are not counted."
)
