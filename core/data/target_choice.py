"""Choosing the target and the treatment: suggestions, and what the user typed."""

from collections.abc import Iterable, Sequence

from ..base.errors import UserError, quoted
from ..base.reporter import note
from .names import mentions, protected_trait, reads_as
from .reading.spelling import NO_WORDS, YES_WORDS, fold
from .table import Table
from .target import (
    HAS_A_DATE,
    MAX_CLASSES,
    NO_DATE,
    OUTCOME,
    TARGET,
    TREATMENT,
    Target,
    Wording,
    checked_counts,
    is_partly_dated,
)

_YES = "|".join(("1", *YES_WORDS))
_NO = "|".join(("0", *NO_WORDS))
_BAD = (
    r"bad|default\w*|charged? off|chargeoff|writ\w+ off|delinquent|non performing|npl|bankrupt\w*"
    r"|insolvent|fail\w*|fraud\w*|loss|doubtful|substandard|attrit\w*|churn\w*|left|leaver?"
    r"|quit|resigned|terminated|exited|turnover|unpaid"
)
_BEHIND = "late|overdue|past due|arrears"
_GOOD = r"good|paid|repaid|performing|solvent|stay\w*|retained|surviv\w+|creditability"
_NEGATION = "no|not|non|never"
_PENDING = "current|issued|pending|open|ongoing|in progress|in review|grace|unknown"
_NAMED_AS_TARGET = "target|label|class|outcome|event|response|y"
_GRADED = r"grade|rating|quality|collectib\w+"
# The surest first.
_TREATMENT_NAMES = (
    r"treat\w*|intervention|arm|variant|programme|program|campaign|offer\w*",
    r"coach\w*|mentor\w*|promot\w+|train\w+|contacted|enrolled",
    r"over ?time",
)
_CLEAR = 4  # a score that takes a name or values which speak of an outcome
_CONTROL = rf"control|placebo|holdout|untreated|none|usual|{_NO}|{_NEGATION}"


def suggest_target(table: Table, only_clear: bool = False) -> Target | None:
    """The likeliest target by its name and values; between equals, the one furthest right."""
    scored = [
        (_target_score(table, name), position, name)
        for position, name in enumerate(table.columns)
        if _has_classes(table, name)
    ]
    score, _, name = max(scored, default=(0, 0, ""))
    return suggest_values(table, name) if score >= (_CLEAR if only_clear else 1) else None


def suggest_values(table: Table, column: str, wording: Wording = TARGET) -> Target:
    """A first guess at which values are the event (or good, or treated) and which are not."""
    column = table.column(column)
    counts = checked_counts(table, column, wording)
    if wording == TREATMENT:
        return _treated_values(column, counts)
    is_exit_date = is_partly_dated(table, column)
    target = (
        _split(column, counts, [HAS_A_DATE]) if is_exit_date else _adverse_values(column, counts)
    )
    if target is None:
        if wording.allows_classes and 2 < len(counts) <= MAX_CLASSES:
            return Target(column=column, classes=tuple(counts))
        target = _split(column, counts, [_yes_or_rarest(counts)])
        # Nothing marks this column as bad news, so a yes is taken to be the hoped-for response.
        if reads_as(target.events[0], _YES):
            return target
    if wording == OUTCOME:
        return target.but(events=target.non_events, non_events=target.events)
    return target


def adverse_among(exits: Sequence[str]) -> list[str]:
    """The bad endings if some are plainly good, as with loans, and otherwise all of them."""
    bad = [value for value in exits if _is_bad(value)]
    return bad if bad and any(map(is_settled_well, exits)) else list(exits)


def is_settled_well(value: str) -> bool:
    return mentions(value, r"\w*paid|matured|settled|redeemed") and not _is_bad(value)


def is_named_like_an_action(column: str) -> bool:
    return any(mentions(column, pattern) for pattern in _TREATMENT_NAMES)


def suggest_treatment(table: Table, outcome_column: str) -> Target | None:
    """A column that is named like an action, or else one that has a control group."""
    names = [
        name for name in table.columns if name != outcome_column and _has_classes(table, name, 4)
    ]
    found = [name for pattern in _TREATMENT_NAMES for name in names if mentions(name, pattern)]
    found += [
        name
        for name in names
        if any(
            mentions(value, r"control|placebo|holdout|no (e ?mail|offer|contact|treatment)")
            for value in checked_counts(table, name)
        )
    ]
    return suggest_values(table, found[0], TREATMENT) if found else None


def resolve_target(
    table: Table,
    column: str,
    events: Sequence[str] = (),
    non_events: Sequence[str] = (),
    wording: Wording = TARGET,
) -> Target:
    """The target that a typed column and values stand for, with what was unsaid filled in."""
    column = table.column(column)
    counts = checked_counts(table, column, wording)
    events, non_events = (
        tuple(dict.fromkeys(level_of(table, column, value) for value in typed))
        for typed in (events, non_events)
    )
    rest = tuple(value for value in counts if value not in (*events, *non_events))
    if events and non_events:
        return Target(column=column, events=events, non_events=non_events)
    if events:
        return Target(column=column, events=events, non_events=_other_side(column, rest, wording))
    if non_events and len(rest) <= 1:
        return Target(column=column, events=rest, non_events=non_events)
    if len(counts) == 2:
        target = suggest_values(table, column, wording)
        note(
            f"In “{column}”, {quoted(target.events)} was taken as {wording.event}; "
            f"use {wording.event_flag} to change that."
        )
        return target
    if wording.allows_classes and not non_events and len(counts) <= MAX_CLASSES:
        return Target(column=column, classes=tuple(counts))
    raise UserError(
        f"The {wording.noun} “{column}” has several values ({quoted(rest)}); "
        f"say which count as {wording.event} with {wording.event_flag}."
    )


def level_of(table: Table, column: str, typed: str) -> str:
    """The value of a target that a user's spelling means."""
    if not is_partly_dated(table, column):
        return table.level(column, typed)
    if fold(typed) not in (offered := (HAS_A_DATE, NO_DATE)):
        raise UserError(f"“{column}” holds dates, so its only values are {quoted(offered)}.")
    return fold(typed)


def _other_side(column: str, rest: tuple[str, ...], wording: Wording) -> tuple[str, ...]:
    if len(rest) <= 1:
        return rest
    if wording.non_event_flag:
        raise UserError(
            f"The {wording.noun} “{column}” has several other values ({quoted(rest)}); say which "
            f"count as {wording.non_event} with {wording.non_event_flag}, and the rest will be "
            "left out."
        )
    settled = tuple(value for value in rest if not mentions(value, _PENDING)) or rest
    note(f"In “{column}”, {quoted(settled)} counted as {wording.non_event}.")
    return settled


def _has_classes(table: Table, name: str, most: int = MAX_CLASSES) -> bool:
    column = table.columns[name]
    return column.kind in ("number", "category") and 2 <= column.distinct <= most


def _target_score(table: Table, name: str) -> int:
    """Zero for a column with nothing to recommend it."""
    if protected_trait(name):
        return 0
    column = table.columns[name]
    two_values = column.distinct == 2
    values = list(checked_counts(table, name)) if column.kind == "category" else []
    tells_outcome = any(map(_is_bad, values)) and any(map(_is_good, values))
    score = 4 * reads_as(name, f"{_BAD}|{_NAMED_AS_TARGET}") + 4 * tells_outcome
    if two_values:
        score += 3 * mentions(name, f"{_BAD}|{_BEHIND}") + 2 * mentions(name, _NAMED_AS_TARGET)
        score += 2 * mentions(name, _GOOD) + (name == table.frame.columns[-1])
    if (
        column.distinct == 5
        and mentions(name, _GRADED)
        and set(checked_counts(table, name)) == set("12345")
    ):
        score += 2
    return score + 1 if score and column.missing < len(table) / 2 else min(score, 1)


def _is_bad(text: str, pattern: str = _BAD) -> bool:
    if mentions(text, rf"(?:{_NEGATION}) (?:\w+ly )?(?:{_GOOD})"):
        return True
    return mentions(text, pattern) and not mentions(text, f"(?:{_NEGATION}) (?:{pattern})")


def _is_good(text: str) -> bool:
    return mentions(text, f"{_GOOD}|(?:{_NEGATION}) (?:{_BAD})") and not _is_bad(text)


def _adverse_values(column: str, counts: dict[str, int]) -> Target | None:
    """The split in which the event is the bad news, if the name or the values show which it is."""
    bad = [value for value in counts if _is_bad(value)]
    good = [value for value in counts if _is_good(value)]
    behind = [value for value in counts if _is_bad(value, _BEHIND)]
    if bad and good and len(counts) > 2:
        # Where some cases have ended each way, the current and the late have no outcome yet.
        settled = [v for v in counts if v in bad or not (v in behind or mentions(v, _PENDING))]
        return _split(column, settled, bad)
    if 0 < len({*bad, *behind}) < len(counts):
        return _split(column, counts, [*bad, *behind])
    if len(counts) > 2:
        graded = mentions(column, _GRADED) and set(counts) == set("12345")
        return _split(column, counts, ["3", "4", "5"]) if graded else None
    if len(good) == 1:
        return _split(column, counts, [value for value in counts if value not in good])
    yes = [value for value in counts if reads_as(value, _YES)]
    no = [value for value in counts if reads_as(value, _NO)]
    if len(yes) == len(no) == 1:
        if _is_bad(column, f"{_BAD}|{_BEHIND}|event"):
            return _split(column, counts, yes)
        if _is_good(column):
            return _split(column, counts, no)
    return None


def _yes_or_rarest(counts: dict[str, int]) -> str:
    yes = [value for value in counts if reads_as(value, _YES)]
    # Codes of 1 and 2 are not a yes and a no.
    if yes and any(reads_as(value, _NO) for value in counts):
        return yes[0]
    return min(counts, key=counts.__getitem__)


def _treated_values(column: str, counts: dict[str, int]) -> Target:
    controls = [value for value in counts if mentions(value, _CONTROL)]
    treated = [value for value in counts if value not in controls]
    if not controls or not treated:
        return _split(column, counts, [_yes_or_rarest(counts)])
    # With overtime, the action that might help is to take it away.
    return _split(column, counts, controls if mentions(column, "over ?time") else treated)


def _split(column: str, values: Iterable[str], events: Sequence[str]) -> Target:
    values = list(values)
    return Target(
        column=column,
        events=tuple(value for value in values if value in events),
        non_events=tuple(value for value in values if value not in events),
    )
