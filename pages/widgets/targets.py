"""Choosing a column and saying which of its values count as what."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from risklift.core.base.errors import counted, quoted
from risklift.core.data.target import MAX_CLASSES, Target, Wording, checked_counts
from risklift.core.data.target_choice import suggest_values
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project

from .inputs import one_of, some_of, toggle


def target_picker(
    project: Project, target: Target | None, wording: Wording, labels: tuple[str, str, str]
) -> Target | None:
    """`labels` name the column's widget, the event's and the non-event's."""
    table, key = project.table, wording.noun
    places = st.columns(3)
    with places[0]:
        now = target.column if target else None
        column = one_of(labels[0], key, now, list(table.columns), placeholder="Choose a column")
    if column is None:
        return None
    if target is None or column != target.column:
        target = suggest_values(table, column, wording)
    return values_picker(project, target, wording, labels[1:], places)


def values_picker(
    project: Project,
    target: Target,
    wording: Wording,
    labels: tuple[str, str],
    places: Sequence[DeltaGenerator],
) -> Target:
    """The event's and the non-event's widgets, in the last two of three places."""
    table, key, column, cuts = project.table, wording.noun, target.column, target.cuts
    first, second, third = places
    counts = project.remembered(
        ("values", column, cuts), lambda: checked_counts(table, column, wording, cuts)
    )
    shown = {value: f"{value} ({count:,})" for value, count in counts.items()}
    if wording.allows_classes and 2 < len(counts) <= MAX_CLASSES:
        with first:
            apart = toggle("Predict each value as its own class", "classes", bool(target.classes))
        if apart != bool(target.classes):
            # Going back restores the grouping, so that trying the box costs nothing.
            before, project.view.other_grouping = project.view.other_grouping, target
            if apart:
                target = Target(column=column, cuts=cuts, classes=tuple(counts))
            elif before and before.column == column and not before.classes:
                target = before
            else:
                target = Target(column=column, cuts=cuts, non_events=tuple(counts))
    if target.classes:
        with second:
            classes = some_of("Classes, in order", f"{key} classes", target.classes, shown)
        target = target.but(classes=classes)
    elif len(counts) == 2:
        with second:
            event = one_of(labels[0], f"{key} event", next(iter(target.events), ""), shown)
        (other,) = (value for value in counts if value != event)
        third.text_input(labels[1], shown[other], disabled=True)
        target = target.but(events=(event,), non_events=(other,))
    else:
        with second:
            events = some_of(labels[0], f"{key} events", target.events, shown)
        with third:
            others = {value: text for value, text in shown.items() if value not in events}
            non_events = some_of(labels[1], f"{key} non-events", target.non_events, others)
        target = target.but(events=events, non_events=non_events)
    show_left_out(len(table), counts, target)
    return target


def show_left_out(rows: int, counts: dict[str, int], target: Target) -> None:
    used = {value for values in target.groups for value in values}
    if left_out := rows - sum(counts.get(value, 0) for value in used):
        others = [value for value in counts if value not in used]
        which = [quoted(others), "blank" if sum(counts.values()) < rows else ""]
        st.caption(
            for_markdown(f"{counted(left_out, 'row')} left out: {'; '.join(filter(None, which))}.")
        )
