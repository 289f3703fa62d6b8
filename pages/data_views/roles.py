"""The table of columns, in which roles and kinds can be changed."""

from typing import get_args

import pandas as pd
import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.data.roles import Role
from risklift.core.data.settings import Kind
from risklift.core.present.escaping import for_markdown
from risklift.core.project.project import Project
from risklift.pages.server.visitors import current_workspace
from risklift.pages.widgets.inputs import scoped

ROLES: dict[Role, str] = {
    "target": "Target",
    "feature": "Feature",
    "treatment": "Treatment",
    "id": "ID",
    "audit": "Audit only",
    "ignored": "Ignored",
}


def roles_editor(project: Project) -> None:
    table, roles = project.table, project.shown_roles()
    shown = pd.DataFrame(
        {
            "Column": name,
            "Role": ROLES[roles[name].role],
            "Kind": column.kind,
            "Blanks": column.missing,
            "Distinct": column.distinct,
            "Why": roles[name].reason,
        }
        for name, column in table.columns.items()
    )
    # The editor lays its edits over the rows, so it starts afresh once they no longer agree.
    key = scoped(f"roles {st.session_state.setdefault('roles edition', 0)}")
    edits = st.session_state.get(key, {}).get("edited_rows", {})
    if any(
        row >= len(shown) or shown.at[row, name] != value
        for row in edits
        for name, value in edits[row].items()
    ):
        st.session_state["roles edition"] += 1
        key = scoped(f"roles {st.session_state['roles edition']}")
    if refusal := st.session_state.pop("role refused", None):
        st.error(for_markdown(refusal))
    choose = st.column_config.SelectboxColumn
    st.data_editor(
        shown,
        key=key,
        on_change=_apply,
        args=(project, key, shown),
        hide_index=True,
        height=min(38 + 35 * len(shown), 460),
        disabled=["Column", "Blanks", "Distinct", "Why"],
        column_config={
            "Role": choose(options=list(ROLES.values()), required=True),
            "Kind": choose(options=get_args(Kind), required=True),
            "Why": st.column_config.TextColumn(width="large"),
        },
    )


def _apply(project: Project, key: str, shown: pd.DataFrame) -> None:
    by_label = {label: role for role, label in ROLES.items()}
    try:
        for row, changes in st.session_state[key]["edited_rows"].items():
            name, role, kind = shown.iloc[row, :3]
            if changes.get("Role", role) != role:
                project.set_role(name, by_label[changes["Role"]])
            if changes.get("Kind", kind) != kind:
                settings = project.table.settings
                settings = settings.but(kinds=settings.kinds | {name: changes["Kind"]})
                current_workspace().read_again(project, settings)
    except UserError as error:
        st.session_state["role refused"] = str(error)
