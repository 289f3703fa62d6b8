"""The “Known when you decide?” checklist: columns that may owe their power to hindsight."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal

from ...base.errors import UserError, quoted
from ...base.values import Value
from ..roles import ColumnRole, features
from ..table import Table
from ..target import Target
from .names import recorded_afterwards, set_by_lender
from .probe import Probe

# Honest public tables reach 0.96 (Polish firms) and 0.98 (HMEQ), so the bar lies above them.
IMPLAUSIBLE_AUC = 0.985
# The probe is a small model on few rows, and falls short of what the real one will reach.
_PROBE_IMPLAUSIBLE_AUC = 0.96
# Once a table is known to leak it loses the benefit of the doubt.
_PLAUSIBLE_AUC = 0.88
_MAJOR_SHARE = 0.15
_MAX_PEELED = 30


class Suspect(Value):
    column: str
    reason: str
    ticked: bool  # to be set aside unless the user says otherwise
    kind: Literal["after the outcome", "set by the lender"] = "after the outcome"


class ChecklistNeededError(UserError):
    """No result can be trusted until the user has said which suspects are known in time."""

    def __init__(self, suspects: Iterable[Suspect]) -> None:
        self.suspects = tuple(suspects)
        ticked = [suspect.column for suspect in self.suspects if suspect.ticked]
        super().__init__(
            "The result is too good to be true even without the columns that give the answer "
            f"away, and {quoted(ticked, limit=len(ticked))} may have been recorded after the "
            "outcome; answer the “Known when you decide?” checklist, or on the command line set "
            "each aside with --ignore or confirm it with --keep."
        )


def checklist(table: Table, target: Target, roles: Mapping[str, ColumnRole]) -> list[Suspect]:
    """The features to ask about: the ticked ones first, otherwise in the table's order."""
    suspects = {name: found for name in features(roles) if (found := _from_name(name, roles[name]))}
    open_to_doubt = [name for name in features(roles) if not roles[name].confirmed]
    probe = Probe(table, target, open_to_doubt)
    auc, shares = probe.measure(open_to_doubt)
    if auc >= _PROBE_IMPLAUSIBLE_AUC:
        if any(role.leaks for role in roles.values()):
            named = {name for name, suspect in suspects.items() if suspect.ticked}
            evidence = _peel(probe, [name for name in open_to_doubt if name not in named])
        else:
            evidence = _major_columns(auc, shares)
        suspects |= {
            found.column: found
            for found in evidence
            if found.ticked or found.column not in suspects
        }
    in_order = [suspects[name] for name in roles if name in suspects]
    return sorted(in_order, key=lambda suspect: not suspect.ticked)


def apply_checklist(
    roles: Mapping[str, ColumnRole], suspects: Iterable[Suspect], set_aside: Collection[str]
) -> dict[str, ColumnRole]:
    """The roles once the user has answered: the suspects that stay are confirmed."""
    unknown = ColumnRole(role="ignored", reason="It is not known when the decision is made.")
    known = ColumnRole(role="feature", reason="You said that it is known in time.", confirmed=True)
    answers = {suspect.column: known for suspect in suspects} | dict.fromkeys(set_aside, unknown)
    return {
        name: answers.get(name, role) if role.role == "feature" else role
        for name, role in roles.items()
    }


def _from_name(name: str, role: ColumnRole) -> Suspect | None:
    if topic := recorded_afterwards(name):
        return Suspect(
            column=name, reason=f"Its name points to {topic}.", ticked=not role.confirmed
        )
    if set_by_lender(name):
        reason = (
            "Lenders usually set this from their own view of the risk, so it may not be known "
            "until the application has been judged."
        )
        return Suspect(column=name, reason=reason, ticked=False, kind="set by the lender")
    return None


def _peel(probe: Probe, names: Sequence[str]) -> list[Suspect]:
    """Take away the strongest column until what is left is plausible."""
    rest = list(names)
    peeled: list[str] = []
    found: dict[str, Suspect] = {}
    auc, shares = probe.measure(rest)
    while auc >= _PLAUSIBLE_AUC and len(peeled) < _MAX_PEELED:
        # Either half of a leaking pair could be the late one, so the runners-up are asked about.
        found = {suspect.column: suspect for suspect in _major_columns(auc, shares)} | found
        strongest = max(shares, key=shares.__getitem__)
        found[strongest] = _carrying(strongest, auc, shares[strongest])
        peeled.append(strongest)
        rest.remove(strongest)
        auc, shares = probe.measure(rest)
    # A column that mattered only beside a leak does no harm now that the leak has gone.
    for name in reversed(peeled):
        if name != peeled[-1] and probe.measure([*rest, name])[0] < _harmless(auc):
            rest.append(name)
        else:
            found[name] = found[name].but(ticked=True)
    return list(found.values())


def _harmless(plausible_auc: float) -> float:
    """The AUC that a column must stay under to be let back in."""
    return min(_PLAUSIBLE_AUC, plausible_auc + 0.05)


def _major_columns(auc: float, shares: Mapping[str, float]) -> list[Suspect]:
    return [_carrying(name, auc, share) for name, share in shares.items() if share >= _MAJOR_SHARE]


def _carrying(name: str, auc: float, share: float) -> Suspect:
    reason = f"It does {share:.0%} of the work in a model with an unusually high AUC of {auc:.2f}."
    return Suspect(column=name, reason=reason, ticked=False)
