"""The turnover study's grid of five classifiers by three variants."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from risklift.core.engine.comparison import CHANNEL
from risklift.core.present.tables import PLAIN, variant_name
from risklift.core.project.view import View
from risklift.core.tasks.uplift import figures, findings, tables
from risklift.core.tasks.uplift.cell import UpliftComparison
from risklift.pages.widgets import display
from risklift.pages.widgets.inputs import one_or_usual
from risklift.pages.widgets.uplift_results import show_selection


def show_live_grid(news: Mapping[str, Any]) -> None:
    if CHANNEL in news:
        display.grid(tables.uplift_grid_rows(news[CHANNEL]))


def show_uplift_grid(view: View, grid: UpliftComparison) -> None:
    st.write(findings.uplift_grid_finding(grid))
    display.grid(tables.uplift_grid_rows(grid), column_config={"Variant": {"width": 200}})
    st.caption("The balanced forest balances itself, so it has no cell with K-Means SMOTE.")
    cells = [cell for cell in grid.cells if not cell.error]
    if not cells:
        return
    kinds = {True: "Adjusted", False: "Unadjusted, as in the study"}
    if cells[0].curve is None:
        del kinds[True]
    first, second, _ = st.columns(3)
    with first:
        adjusted, view.adjusted_curves = one_or_usual(
            "Curves", "curves", view.adjusted_curves, True, kinds
        )
    with second:
        variants = dict.fromkeys(["All", *(variant_name(cell.pipeline) for cell in cells)])
        variant, view.variant = one_or_usual(
            "Variant", "variant", view.variant, PLAIN, list(variants)
        )
    shown = {
        cell.pipeline.describe(): cell
        for cell in cells
        if variant in ("All", variant_name(cell.pipeline))
    }
    curves = {
        name: cell.curve if adjusted else cell.unadjusted_curve for name, cell in shown.items()
    }
    display.chart(
        figures.qini({name: curve for name, curve in curves.items() if curve}, shaded=False),
        "Qini curves",
    )
    tops = {name: cell.top_decile for name, cell in shown.items()}
    display.chart(figures.top_deciles(tops), "The four classes in each model's top tenth")
    after = next((cell.counts_after for cell in cells if cell.counts_after), None)
    st.markdown("**The training rows, before and after K-Means SMOTE**")
    display.grid(tables.four_class_rows(cells[0].counts, after))
    show_selection(next((cell.selection for cell in cells if cell.selection), None), "grid")
    display.notes(grid.notes, "Notes on the grid")
