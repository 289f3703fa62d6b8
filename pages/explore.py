"""How are the classes spread, and what goes with what?"""

import numpy as np
import pandas as pd
import streamlit as st

from core.data import associations, profiles
from core.data.splits import sample_rows
from core.output.figures import explore as figures
from pages.common import display
from pages.common.inputs import kept, one_of

MOST_IN_HEATMAP = 200

st.title("Explore")
draft = display.open_draft(with_target=True)
table, target, labels = draft.table, draft.chosen_target(), draft.labels()
classes = target.names
counts = np.bincount(labels[labels >= 0], minlength=len(classes))
rarest = int(counts.argmin())
display.answer(
    f"{counts[rarest] / counts.sum():.1%} of the {counts.sum():,} rows have {target.column} = "
    f"{classes[rarest]}, the rarest class: an imbalance of {counts.max() / counts.min():.1f} to 1."
)
display.chart(figures.class_counts(classes, counts.tolist()))

roles = draft.roles()
readable = [
    name for name, column in table.columns.items() if column.kind in ("number", "category", "date")
]
columns = [name for name in readable if name != target.column]
by_class, blanks, together = st.tabs(
    ["Each column by class", "Blanks", "What goes with what"], key="explore tab", on_change="rerun"
)

if by_class.open and columns:
    with by_class:
        with st.columns(3)[0]:
            column = kept(draft, one_of, "Column", "explored column", columns[0], columns)
        found = profiles.breakdown(table, column, labels, len(classes))
        left, right = st.columns(2)
        with left:
            display.chart(figures.counts_by_band(found, classes), "Rows")
        with right:
            title = (
                "Share of each class"
                if target.classes
                else f"Rate of {target.column} = {classes[1]}"
            )
            display.chart(figures.rates_by_band(found, classes), title)

if blanks.open:
    with blanks:
        shares = draft.remembered(
            ("blanks", target), lambda: profiles.blank_profile(table, labels, len(classes))
        )
        if shares.empty:
            st.write("No column is partly blank.")
        else:
            caption = (
                "Where the bars of one column differ, being blank says something about the outcome."
            )
            display.chart(figures.blanks(shares.head(150), classes), caption=caption)

if together.open:
    with together:
        first, second, _ = st.columns(3)
        with first:
            groups = {
                -1: "All rows",
                **{k: f"{target.column} = {name}" for k, name in enumerate(classes)},
            }
            group = kept(draft, one_of, "Rows", "heatmap rows", -1, groups)
        in_use = tuple(
            name for name in readable if roles[name].role in ("feature", "target", "audit")
        )

        def matrix_of(label: int) -> pd.DataFrame:
            rows = np.flatnonzero(labels >= 0 if label < 0 else labels == label)
            sample = rows[sample_rows(len(rows), associations.SAMPLED_ROWS)]
            return draft.remembered(
                ("associations", target, in_use, label),
                lambda: associations.associations(table.frame[list(in_use)].take(sample)),
            )

        overall = matrix_of(-1)
        nearest = (
            overall[target.column].abs().nlargest(MOST_IN_HEATMAP).index
            if target.column in overall
            else overall.index
        )
        # Every class keeps the overall order, so that the pictures can be compared.
        order = draft.remembered(
            ("order", target, in_use),
            lambda: associations.clustered_order(overall.loc[nearest, nearest]),
        )
        with second:
            around = kept(
                draft, one_of, "Zoom in on", "heatmap focus", None, order, placeholder="All columns"
            )
        matrix = matrix_of(group).loc[order, order]
        if around:
            close = matrix[around].abs().nlargest(16).index
            matrix = matrix.loc[matrix.index.isin(close), matrix.index.isin(close)]
        display.chart(
            figures.heatmap(matrix),
            caption="Spearman's correlation between numbers; Cramér's V or the correlation ratio, "
            "which have no sign, where there is a category. Columns are clustered, and run across "
            f"in the same order as down. It uses at most {associations.SAMPLED_ROWS:,} sampled "
            f"rows, and at most the {MOST_IN_HEATMAP} columns closest to the target.",
        )
        display.grid(
            [
                {"Strongest pairs": one, "with": other, "Strength": f"{strength:.2f}"}
                for one, other, strength in associations.strongest_pairs(matrix, 10)
            ]
        )
