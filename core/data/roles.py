"""What each column is for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Literal

import pandas as pd

from ..base.errors import UserError, counted, quoted
from ..base.values import Value
from .leakage.single_columns import find_leaks
from .names import protected_trait
from .table import Column, Table
from .target import Target

Role = Literal["target", "feature", "treatment", "id", "audit", "ignored"]


class ColumnRole(Value):
    role: Role
    reason: str = ""
    leaks: bool = False  # set aside because it gives the answer away
    confirmed: bool = False  # the user has said that it is known when deciding


def suggest_roles(
    table: Table, target: Target | None, treatment: Target | None = None
) -> dict[str, ColumnRole]:
    """A role and its reason for every column, in the table's order."""
    roles = {name: _role_on_sight(column) for name, column in table.columns.items()}
    if treatment:
        if target and treatment.column == target.column:
            raise UserError(
                f"“{target.column}” cannot be both the outcome and the treatment; "
                "choose another column for one of them."
            )
        name = table.column(treatment.column)
        roles[name] = ColumnRole(role="treatment", reason="It says who was treated.")
    if target:
        name = table.column(target.column)
        roles[name] = ColumnRole(role="target", reason="It is what is to be predicted.")
        for name, evidence in find_leaks(table, target, features(roles)).items():
            reason = f"It gives the answer away: {evidence}."
            roles[name] = ColumnRole(role="ignored", reason=reason, leaks=True)
    if treatment:
        # It may be what decided the treatment, and then dropping it would hide the confounding.
        for name in find_leaks(table, treatment, features(roles)):
            reason = "It shows who was treated; ignore it if it was recorded after the treatment."
            roles[name] = ColumnRole(role="feature", reason=reason)
    # Audit columns go first, so that a copy of one under another name is not used instead.
    audited = [name for name, role in roles.items() if role.role == "audit"]
    for name, original in _copies(table, [*audited, *features(roles)]).items():
        roles[name] = ColumnRole(role="ignored", reason=f"It is a copy of “{original}”.")
    return roles


def with_overrides(
    table: Table, roles: Mapping[str, ColumnRole], ignore: Iterable[str], keep: Iterable[str]
) -> dict[str, ColumnRole]:
    """The roles after the user has set some columns aside and asked for others to be used."""
    ignored, kept = ([table.column(name) for name in names] for names in (ignore, keep))
    if both := [name for name in ignored if name in kept]:
        raise UserError(f"{quoted(both)} cannot be both ignored and kept; choose one or the other.")
    for name in (*ignored, *kept):
        if (role := roles[name].role) in ("target", "treatment"):
            raise UserError(
                f"“{name}” is the {role}, so it can be neither ignored nor kept as a feature; "
                "take it off that list."
            )
    changed = dict(roles)
    for name in ignored:
        if roles[name].role != "ignored":
            changed[name] = ColumnRole(role="ignored", reason="It is ignored at your request.")
    for name in kept:
        if (kind := table.columns[name].kind) in ("id", "text"):
            raise UserError(
                f"“{name}” was read as {'an ID' if kind == 'id' else 'free text'}, which a model "
                "cannot use; leave it out, or have it read as a category or a number."
            )
        changed[name] = ColumnRole(
            role="feature", reason="It is kept at your request.", confirmed=True
        )
    return changed


def features(roles: Mapping[str, ColumnRole]) -> list[str]:
    return [name for name, role in roles.items() if role.role == "feature"]


def id_columns(table: Table, roles: Mapping[str, ColumnRole]) -> list[str]:
    return [name for name, role in roles.items() if role.role == "id" and name in table.columns]


def role_notes(roles: Mapping[str, ColumnRole]) -> list[str]:
    """What was set aside and why: one note for each reason, naming every column."""
    groups: dict[tuple[str, str], list[str]] = defaultdict(list)
    for name, role in roles.items():
        if role.role in ("id", "audit", "ignored"):
            action = "Kept for audit only" if role.role == "audit" else "Set aside"
            reason = "It gives the answer away." if role.leaks else role.reason
            groups[action, reason].append(name)
    notes = []
    for (action, reason), names in groups.items():
        listed = quoted(names, limit=len(names))
        if len(names) == 1:
            text = f"{listed}. {reason}"
        else:
            text = f"{counted(len(names), 'column')}, {listed}. {reason.replace('It ', 'Each ', 1)}"
        notes.append(f"{action}: {text}".strip())
    return notes


def _role_on_sight(column: Column) -> ColumnRole:
    """The role that follows from the column's kind and name alone."""
    if column.kind == "id":
        return ColumnRole(role="id", reason="It identifies rows rather than describing them.")
    if column.kind == "constant":
        reason = "It has only one value." if column.distinct else "It is blank in every row."
        return ColumnRole(role="ignored", reason=reason)
    if column.kind == "text":
        return ColumnRole(role="ignored", reason="It is free text.")
    if trait := protected_trait(column.name):
        return ColumnRole(role="audit", reason=f"It is named for {trait}, which is protected.")
    return ColumnRole(role="feature", reason=f"It is a {column.kind} that may help to predict.")


def _copies(table: Table, names: Iterable[str]) -> dict[str, str]:
    """Each column that repeats an earlier one, with the earlier one's name."""
    # Only columns that agree on a spread of rows need comparing in full.
    spread = table.frame.iloc[:: max(1, len(table) // 200)]
    originals: dict[tuple[int, int, bytes], list[str]] = defaultdict(list)
    copies = {}
    for name in names:
        column, values = table.columns[name], table.frame[name]
        hashes = pd.util.hash_pandas_object(spread[name], index=False).to_numpy()
        alike = originals[column.missing, column.distinct, hashes.tobytes()]
        original = next((other for other in alike if values.equals(table.frame[other])), None)
        if original is None:
            alike.append(name)
        else:
            copies[name] = original
    return copies
