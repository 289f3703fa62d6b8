"""What an event costs."""

from typing import Any

import streamlit as st

from risklift.core.data.table import Table
from risklift.core.project.project import Project
from risklift.core.use.forecast import Cost
from risklift.pages.widgets.inputs import held, number, one_of


def cost_form(project: Project, table: Table) -> Cost | None:
    now, numbers = project.forecasting, table.named("number")
    places = iter(st.columns(4))
    with next(places):
        about = "Such as the salary, or the loan's exposure."
        column = one_of(
            "An event costs",
            "cost",
            now.amount_column,
            numbers,
            placeholder="A flat sum",
            help=about,
        )
    now = now.but(amount_column=column)
    if column is None:
        with next(places):
            now = now.but(amount=held(_sum, "Flat sum", "flat cost", now.amount))
    if column or now.amount:
        with next(places):
            about = "Such as the share of a salary that replacing someone costs, or the LGD."
            column = one_of(
                "Times",
                "cost share",
                now.share_column,
                numbers,
                placeholder="A constant",
                help=about,
            )
        now = now.but(share_column=column)
        if column is None:
            with next(places):
                now = now.but(
                    share=number("Share", "flat share", now.share, 0.0, step=0.05, format="%g")
                )
    project.forecasting = now
    return now.cost()


def _sum(label: str, **options: Any) -> Any:
    return st.number_input(label, 0.0, None, None, 1000.0, "%.10g", placeholder="None", **options)
