"""Choosing one case to look at."""

import streamlit as st

from risklift.core.data.identifiers import case_name, find_case, key_column
from risklift.core.present.escaping import for_markdown
from risklift.core.project.draft import Draft
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.use.cases import risky_row
from risklift.pages.server.workspace import Work

from .inputs import held


def case_picker(draft: Draft, work: Work[RiskResult]) -> int:
    """The row's position in the table. Every page that asks shows the same case."""
    identifier = key_column(work.table, work.result.recipe.roles)
    key = f"case {work.table.digest} {identifier}"
    if not (typed := draft.choices.get(key)):
        assert work.result.evidence is not None
        row = risky_row(work.result.evidence.explanation, work.table, identifier)
        typed = case_name(work.table, identifier, row)
    label = for_markdown(identifier or "Row number")
    draft.choices[key] = held(
        st.text_input, label, key, typed, help="Type a case's ID or row number."
    )
    return find_case(work.table, identifier, draft.choices[key] or typed)
