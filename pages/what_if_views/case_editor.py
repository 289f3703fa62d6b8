"""What-if for one case: edit it, sweep a column, and look for changes that cross the cut-off."""

from datetime import date
from typing import Any

import pandas as pd
import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.data.preparation import CategoryPlan, Plan
from risklift.core.data.text import BLANK
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import desk
from risklift.core.project.project import Project
from risklift.core.project.runs import Run
from risklift.core.project.view import Tabs
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.use import editing
from risklift.core.use.changes import find_changes, locked_at_first
from risklift.core.use.waterfall import waterfall
from risklift.core.use.waterfall_figure import waterfall_figure
from risklift.core.use.what_if_tables import advice_heading, advice_text, case_finding, changes_text
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.cases import case_picker, show_curves
from risklift.pages.widgets.inputs import (
    cells,
    held,
    lazy_tabs,
    one_of,
    one_or_usual,
    redraw,
    some_of,
)

SHOWN_AT_FIRST = 8
LAST_DAY = date(2200, 1, 1)  # a calendar that reaches the year 9999 freezes the browser
_NO_LEVEL = "\0"  # stands for a blank in a list of categories, and is no category's name


def one_case(project: Project, run: Run[RiskResult]) -> None:
    model, view, top = run.result.model, project.view, st.container()
    # Side by side, so that an edit and its effect are on the screen together.
    form, results = st.columns([2, 3], gap="medium")
    with form:
        row, label = _starting_point(project, run)
        if row is None:
            before = editing.typical_values(model)
        else:
            before = editing.values_of(model, project.cases(run), row)
        edits = project.what_if.edits_of(row, model.plans)
        plans = editing.most_influential_first(model, run.result.summary.importances)
        _fields(plans[:SHOWN_AT_FIRST], row, before, edits)
        if rest := plans[SHOWN_AT_FIRST:]:
            more = st.expander(counted(len(rest), "more column"), key="more", on_change="rerun")
            if more.open:
                with more:
                    _fields(rest, row, before, edits)
    project.what_if = project.what_if.with_edits(row, plans, edits)
    changed = {name: edits[name] for name, old in before.items() if edits.get(name, old) != old}
    after = before | changed
    cases = [
        editing.variants(model, values) for values in ([before, after] if changed else [before])
    ]
    with top:
        display.answer(case_finding(run.result, cases, label))
    with results:
        if changed:
            listed, undo = st.columns([3, 1], vertical_alignment="center")
            listed.write(for_markdown(f"You changed {changes_text(before, changed)}."))
            with undo:
                if button("Undo all edits", width="stretch"):
                    project.what_if = project.what_if.without_edits(row)
                    redraw()
        for text in editing.out_of_range(model, after):
            st.warning(for_markdown(text))
        why, changes, curve = lazy_tabs(
            Tabs.CASE, ["Why", "What would change the decision", "Sweep a column"]
        )
    if why.open:
        with why:
            unit = run.result.score_unit
            unedited = project.remembered(
                ("waterfall", run.number, row, label), lambda: waterfall(model, cases[0], label)
            )
            if changed:
                edited = waterfall(model, cases[1], label)
                display.chart(waterfall_figure(edited, unit), "After")
            display.chart(waterfall_figure(unedited, unit), "Before" if changed else "")
            show_curves(run.result, dict(zip(("As it is", "With your edits"), cases, strict=False)))
    if changes.open:
        with changes:
            _changes(project, run, row, after)
    if curve.open:
        with curve:
            by_name = {plan.name: plan for plan in plans}
            name, view.swept_column = one_or_usual(
                "Column", "swept column", view.swept_column, plans[0].name, list(by_name)
            )
            plan = by_name[name]
            points, risks = editing.sweep(model, after, plan, project.cases(run)[name], label)
            if points:
                display.chart(desk.swept(plan, points, risks, after[name], model.threshold))


def _starting_point(project: Project, run: Run[RiskResult]) -> tuple[int | None, int]:
    """The row to start from, if any, and the class whose chance is shown."""
    view, (start, picker) = project.view, st.columns(2)
    with start:
        starts = {False: "A row of the file", True: "A typical case"}
        view.typical_case = one_of("Start from", "what-if start", view.typical_case, starts)
    with picker:
        row = None if view.typical_case else case_picker(project, run)
    if run.result.model.threshold is not None:
        return row, 1
    classes = dict(enumerate(run.result.summary.classes))
    view.explained_class = one_of("Class", "class", view.explained_class, classes)
    return row, view.explained_class


def _fields(
    plans: list[Plan], row: int | None, before: editing.Values, edits: editing.Values
) -> None:
    for plan, place in zip(plans, cells(len(plans), across=2), strict=True):
        now = edits.get(plan.name, before[plan.name])
        with place:
            value = _field(plan, row, now)
        if value != now:
            edits[plan.name] = value


def _field(plan: Plan, row: int | None, now: Any) -> Any:
    label, key = for_markdown(plan.name), f"field {row} {plan.kind} {plan.name}"
    if isinstance(plan, CategoryPlan):
        levels = {level: level for level in (*plan.levels, *([] if now is None else [now]))}
        chosen = one_of(label, key, _NO_LEVEL if now is None else now, levels | {_NO_LEVEL: BLANK})
        return None if chosen == _NO_LEVEL else chosen
    # With no default of its own, a field can be emptied.
    if plan.kind == "date":
        day = now and now.date()
        if day and day > LAST_DAY:  # such as 9999-12-31 for "still open"; it holds until replaced
            label, day = f"{label} (now {day})", None
        chosen_day = held(_date_input, label, key, day)
        return now if chosen_day == day else chosen_day and pd.Timestamp(chosen_day)
    step = 1.0 if plan.whole and plan.spread < 50 else float(f"{plan.spread / 10:.1g}")
    digits = "%.6g" if max(abs(plan.low), abs(plan.high)) < 1e4 else "%.10g"
    number = None if now is None else float(now)
    return held(_number_input, label, key, number, step=step, format=digits)


def _number_input(label: str, **options: Any) -> Any:
    return st.number_input(label, value=None, placeholder=BLANK, **options)


def _date_input(label: str, **options: Any) -> Any:
    return st.date_input(label, None, "1800-01-01", LAST_DAY, format="YYYY-MM-DD", **options)


def _changes(
    project: Project, run: Run[RiskResult], row: int | None, values: editing.Values
) -> None:
    model = run.result.model
    if model.threshold is None:
        st.write("This needs a model with two classes, and so a cut-off.")
        return
    names = [plan.name for plan in model.plans]
    numbers = [plan.name for plan in model.plans if plan.kind != "category"]
    found, first, (second, third) = st.container(), st.container(), st.columns(2)
    now, fixed = project.what_if, locked_at_first(model)
    suggested = {name: name in fixed for name in names}
    with first:
        locked = some_of("Cannot change", "locked", now.locked_among(suggested), names)
    with second:
        rising = some_of("Can only rise", "rising", now.rising, numbers)
    with third:
        free = [name for name in numbers if name not in rising]
        falling = some_of("Can only fall", "falling", now.falling, free)
    project.what_if = now = now.with_locked(suggested, locked).but(rising=rising, falling=falling)
    advice = find_changes(model, values, project.cases(run), now.limits(suggested))
    with found:
        if advice:
            st.write(advice_heading(run.result, editing.variants(model, values)))
        for one in advice:
            text, beside = st.columns([5, 1], vertical_alignment="center")
            text.write(for_markdown(advice_text(one, values, run.result.within)))
            with beside:
                if button("Try it", f"try {one.changes}"):
                    project.what_if = now.with_edits(row, model.plans, one.changes)
                    redraw()
        if not advice:
            st.info(
                "No change to three columns or fewer, within their usual values, was found to "
                "cross the cut-off."
            )
    st.caption(
        "Each change was checked against the model. Filling in or blanking a field is "
        "never suggested."
    )
