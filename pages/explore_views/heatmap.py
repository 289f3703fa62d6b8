"""The Explore page's picture of what goes with what."""

import pandas as pd
import streamlit as st

from risklift.core.data import associations
from risklift.core.present.figures import explore as figures
from risklift.core.project.project import Project
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import one_of, one_or_usual

MOST_COLUMNS = 300


def column_heatmap(project: Project, readable: list[str]) -> None:
    target, labels, roles = project.risk.chosen_target(), project.labels(), project.roles()
    in_use = tuple(name for name in readable if roles[name].role in ("feature", "target", "audit"))

    def sample_of(label: int) -> pd.DataFrame:
        among = labels >= 0 if label < 0 else labels == label
        return associations.sample_of(project.table.frame[list(in_use)], among)

    names = project.remembered(
        ("varying", target, in_use), lambda: associations.varying(sample_of(-1))
    )
    if len(names) < 2:
        st.write("Fewer than two columns vary enough to be compared.")
        return

    def matrix_of(label: int) -> pd.DataFrame:
        key = ("associations", target, in_use, label)
        return project.remembered(key, lambda: associations.associations(sample_of(label)[names]))

    view = project.view
    first, second, third = st.columns(3)
    with first:
        groups = {k: f"{target.column} = {name}" for k, name in enumerate(project.class_names())}
        group = view.heatmap_class = one_of(
            "Rows", "heatmap rows", view.heatmap_class, {-1: "All rows", **groups}
        )
    count, around = len(names), names[0]
    if count > 16:
        with second:
            counts = [*(size for size in (16, 40) if size < count), min(count, MOST_COLUMNS)]
            count, view.heatmap_size = one_or_usual(
                "Columns", "heatmap columns", view.heatmap_size, counts[1], counts
            )
        with third:
            around, view.heatmap_focus = one_or_usual(
                "Closest to", "heatmap focus", view.heatmap_focus, target.column, names
            )
    # Every class keeps the overall order, so that the pictures can be compared.
    order = associations.closest_to(matrix_of(-1), around, count)
    matrix = matrix_of(group).loc[order, order]
    st.caption(
        "Spearman's correlation between numbers; Cramér's V or the correlation ratio, which have "
        "no sign, where there is a category. Columns are clustered, and run across in the same "
        f"order as down. It uses at most {associations.SAMPLED_ROWS:,} sampled rows, and leaves "
        "out columns that are nearly empty or constant."
    )
    display.chart(figures.heatmap(matrix), "How strongly columns go together")
    display.grid(
        [
            {"Strongest pairs": one, "with": other, "Strength": f"{strength:.2f}"}
            for one, other, strength in associations.strongest_pairs(matrix, 10)
        ]
    )
