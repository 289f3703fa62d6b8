"""Fetching a comparison, finished or cut short."""

from collections.abc import Callable

import streamlit as st

from risklift.core.engine.comparison import AnyComparison
from risklift.core.engine.recipe import Recipe
from risklift.core.present.comparison_tables import failures
from risklift.core.present.escaping import for_markdown
from risklift.core.project.draft import Draft
from risklift.pages.server.visitors import current_workspace

from .work import finished


def latest_comparison(name: str, recipe_now: Callable[[Draft], Recipe]) -> AnyComparison | None:
    workspace = current_workspace()
    if workspace.running(name) or not (work := finished(name, recipe_now)):
        return None
    comparison: AnyComparison = work.result
    if len(comparison.cells) < comparison.planned:
        st.caption(f"{len(comparison.cells)} of {comparison.planned} had finished, and are kept.")
    if workspace.choices.get(logged := f"{name} faults logged") != comparison.faults:
        comparison.log_faults()
        workspace.choices[logged] = comparison.faults
    for text in failures(comparison):
        st.warning(for_markdown(text))
    return comparison if comparison.ranked("auc") else None
