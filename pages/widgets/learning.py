"""A model's learning curves, live or finished."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from risklift.core.methods.models.learning import HOW_TO_READ, Learning
from risklift.core.present.figures.learning import learning_curve

from . import display


def show_learning(learning: Learning, which_fit: str) -> None:
    for place, title in zip(st.columns(len(learning.charts)), learning.charts, strict=True):
        with place:
            figure = learning_curve(learning, title)
            display.chart(figure, title, HOW_TO_READ.get(title, ""), owner=which_fit)
    st.caption(which_fit)


def show_live_learning(news: Mapping[str, Any]) -> None:
    if "learning" in news:
        show_learning(news["learning"], "The fit that is running now.")
