"""Choosing one case to look at."""

import streamlit as st

from core.explain.cases import case_name, find_case, id_column
from core.output.escaping import for_markdown
from core.study.draft import Draft
from core.study.result import RiskResult

from .inputs import held
from .workspace import Work


def case_picker(draft: Draft, work: Work[RiskResult]) -> int:
    """The row's position in the table. Every page that asks shows the same case."""
    identifier = id_column(work.table, work.result.recipe.roles)
    key = f"case {work.table.digest}"
    typed = draft.choices.get(key) or case_name(work.table, identifier, _flagged_row(work.result))
    label = for_markdown(identifier or "Row number")
    draft.choices[key] = held(
        st.text_input, label, key, typed, help="Type a case's ID or row number."
    )
    return find_case(work.table, identifier, draft.choices[key] or typed)


def _flagged_row(result: RiskResult) -> int:
    """A risky case to start from, but not an extreme one."""
    assert result.evidence is not None
    sample = result.evidence.explanation
    scores = sample.contributions[:, 0].sum(axis=1)
    return int(sample.frame.index[scores.argsort()[len(scores) * 17 // 20]])
