"""What to predict, and over what time."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from risklift.core.data.target import TARGET, Target, count_values
from risklift.core.data.time.choice import tenure_column
from risklift.core.data.time.timing import Shape
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.core.project.time_settings import TimeSettings
from risklift.core.tasks.survival.findings import question_text
from risklift.pages.widgets.inputs import day_field, number, one_of, redraw, some_of
from risklift.pages.widgets.targets import values_picker

_SHAPES: dict[Shape | None, str] = {
    None: "Ignore time",
    "dates": "Start and end dates",
    "duration": "A duration",
    "periods": "A row per period",
}
_SHAPE_OF = {label: shape for shape, label in _SHAPES.items()}
_COLUMNS: dict[Shape, dict[str, str]] = {
    "dates": {"start": "Start date", "end": "End date"},
    "duration": {"duration": "Duration"},
    "periods": {
        "id": "Person or loan",
        "period": "Period",
        "start": "Start date",
        "end": "End date",
    },
}
_ABOUT_TIME = (
    "If some rows were watched for longer than others, “has it ever happened?” is the wrong "
    "question. With time, a risk is the chance of the event within a horizon, given the time "
    "already served."
)


def question_form(project: Project) -> None:
    target, time, table = project.risk.target, project.risk.time, project.table
    places = st.columns(3)
    with places[0]:
        now = target.column if target else None
        column = one_of("Target", "target", now, list(table.columns), placeholder="Choose a column")
    if column != now:
        if column:
            project.ask_about(column)
            redraw()
        project.set_target(None)
    elif target and time.shape:
        _exits(project, target, places)
    elif target:
        chosen = values_picker(project, target, TARGET, ("The event", "Not the event"), places)
        project.set_target(chosen)
        if project.risk.target != chosen:
            redraw()  # two classes were left, and have become the event and the rest
    _time(project)


def _exits(project: Project, target: Target, places: Sequence[Any]) -> None:
    time, column = project.risk.time, target.column
    if column == time.end:
        places[1].text_input("Exits that count", "Every exit", disabled=True)
        return
    counts = project.remembered(("counts", column), lambda: count_values(project.table, column))
    shown = {value: f"{value} ({count:,})" for value, count in counts.items()}
    with places[1]:
        about = "Any other exit rules the event out, as early repayment does a default."
        events = some_of("Exits that count", "exits", target.events, shown, help=about)
    rest = {value: text for value, text in shown.items() if value not in events}
    with places[2]:
        blank = "Rows with no end" if time.end else "Blanks"
        running = some_of("Still open", "running", time.open, rest, placeholder=blank)
    if set(events) != set(target.events) or target.classes:
        project.set_target(Target(column=column, events=events, non_events=tuple(rest)))
    if set(running) != set(time.open):
        project.risk = project.risk.but(time=time.but(open=running))


def _time(project: Project) -> None:
    table, time = project.table, project.risk.time
    fields = _COLUMNS[time.shape] if time.shape else {}
    first, *places = st.columns(max(len(fields) + 1, 3))
    with first:
        shape = _SHAPE_OF[
            one_of("Time", "shape", _SHAPES[time.shape], list(_SHAPE_OF), help=_ABOUT_TIME)
        ]
    if shape != time.shape:
        project.set_time(TimeSettings.begun(table, shape))
        redraw()
    if shape is None:
        if tenure := tenure_column(table):
            offer = f"If “{tenure}” is the time served, “A duration” gives a forecast."
            places[0].caption(for_markdown(offer))
        return
    kinds = {
        "start": table.named("date"),
        "end": table.named("date"),
        "duration": table.named("number"),
    }
    chosen = {}
    for (name, label), place in zip(fields.items(), places, strict=False):
        with place:
            options, now = kinds.get(name, list(table.columns)), time.columns[name]
            chosen[name] = one_of(label, f"time {name}", now, options, placeholder="None")
    if time.but(**chosen) != time:
        project.set_time(time.but(**chosen, is_chosen=True), fills_columns=False)
        redraw()
    _horizon(project)


def _horizon(project: Project) -> None:
    time = project.risk.time
    first, second, third = st.columns(3)
    with first:
        unit = project.remembered(
            ("unit", time.duration, time.period), lambda: time.unit(project.table)
        )
        label = f"Horizon, in {for_markdown(unit)}"
        time = time.but(horizon=number(label, "horizon", time.horizon, 0.01, step=1.0, format="%g"))
    if unit == "months" and not time.duration:
        with second:
            about = "The day of the export. Left empty, it is the file's latest date."
            time = time.but(as_of=day_field("As of", "as of", time.as_of, help=about))
        with third:
            about = "If the system has purged earlier leavers. Left empty, it is worked out."
            time = time.but(
                since=day_field("Exits are complete from", "since", time.since, help=about)
            )
    project.risk = project.risk.but(time=time)


def state_question(project: Project) -> None:
    """In one sentence, with whatever was done to rows on the way."""
    if found := project.timeline():
        timeline, notes = found
        st.markdown(
            for_markdown(
                question_text(project.risk.chosen_target(), timeline, project.risk.time.horizon)
            )
        )
        if notes:
            st.warning("  \n".join(map(for_markdown, notes)))
