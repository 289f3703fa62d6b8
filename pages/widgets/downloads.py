"""A model's report, file and recipe."""

from pathlib import PurePath

import streamlit as st

from risklift.core.engine.result import Result
from risklift.core.project.runs import Named
from risklift.core.store.model_file import SUFFIX, model_bytes
from risklift.core.store.recipe_file import recipe_text

from .buttons import download


def model_downloads(model: Named[Result], place: str = "") -> None:
    """`place` tells two sets on one page apart."""
    result, key = model.result, f"{place} {model.number}"
    data = PurePath(result.summary.data_name).stem
    name = model.name if model.name.startswith(data) else f"{data}-{model.name}"
    with st.container(horizontal=True):
        download("Report", f"{name}.html", lambda: _report(result), key=key)
        download("Model", name + SUFFIX, lambda: model_bytes(result), key=key)
        download("Recipe", f"{name}.toml", lambda: recipe_text(result.recipe), key=key)


def _report(result: Result) -> str:
    from risklift.core.present.report import report

    return report(result)
