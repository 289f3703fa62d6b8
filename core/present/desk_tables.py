"""Cut-offs, fairness, scenarios and drift as sentences and rows of plain text."""

from collections.abc import Mapping, Sequence

from ..base.errors import quoted
from ..evaluation.drift import drift_word
from ..evaluation.fairness import FOUR_FIFTHS, POOLS, Audit, Group
from ..evaluation.intervals import share_of
from ..evaluation.profit import Profit, RiskBand
from .tables import Rows
from .wording import Words


def profit_finding(profit: Profit, threshold: float, words: Words, within: str = "") -> str:
    if profit.passed_share == 1:
        return f"At these costs no cut-off pays: {words.pass_all} does best on training rows."
    earned = profit.at_cut_off.value or 0
    outcome = "loss" if earned < 0 else "profit"
    unclear = "" if profit.gain.above_zero or profit.gain.below_zero else ", which could be luck"
    return (
        f"Draw the line at a risk of {threshold:.1%}{within}. On held-out rows, "
        f"{profit.passed_share:.0%} are then {words.passed}, for a {outcome} of "
        f"{abs(earned):,.0f}. The gain over {words.pass_all} is "
        f"{profit.gain.text('z,.0f')}{unclear}."
    )


def band_rows(bands: Sequence[RiskBand]) -> Rows:
    total_rows, total_events = sum(b.rows for b in bands), max(sum(b.events for b in bands), 1)
    rows, rows_so_far, events_so_far = [], 0, 0
    for band in bands:
        rows_so_far, events_so_far = rows_so_far + band.rows, events_so_far + band.events
        rows.append(
            {
                "Risk": f"{band.low:.1%} to {band.high:.1%}",
                "Rows": f"{band.rows:,}",
                "Events": f"{band.events:,}",
                "Predicted": f"{band.predicted:.1%}",
                "Event rate (95%)": share_of(band.events, band.rows).text(".1%"),
                "Rows so far": f"{rows_so_far / total_rows:.0%}",
                "Events so far": f"{events_so_far / total_events:.0%}",
                "Lift": f"{band.events / band.rows / (total_events / total_rows):.2f}",
            }
        )
    return rows


def large_groups(audit: Audit) -> list[Group]:
    return [group for group in audit.groups if not group.is_small and group.name not in POOLS]


def audit_finding(audit: Audit, words: Words) -> str:
    if len(large := large_groups(audit)) < 2:
        return f"“{audit.column}” has too few groups of a useful size to compare."
    under = [
        g for g in large if g.impact_ratio.value is not None and g.impact_ratio.value < FOUR_FIFTHS
    ]
    how_often = f"four fifths as often as “{audit.reference}”"
    if not under:
        return (
            f"By “{audit.column}”, every group of a useful size is {words.passed} at least "
            f"{how_often}."
        )
    clear = [group.name for group in under if (group.impact_ratio.high or 1) < FOUR_FIFTHS]
    return (
        f"By “{audit.column}”, {quoted(group.name for group in under)} "
        f"{'are' if under[1:] else 'is'} {words.passed} less than {how_often}. "
        + (f"Luck cannot explain it for {quoted(clear)}." if clear else "Luck could explain it.")
    )


def audit_rows(audit: Audit, words: Words) -> Rows:
    return [
        {
            "Group": group.name + " (small)" * group.is_small,
            "Rows": f"{group.rows:,}",
            words.passed.capitalize(): group.passed.text(".0%"),
            "Impact ratio": group.impact_ratio.text(".2f"),
            f"Non-events {words.flagged}": group.wrongly_flagged.text(".0%"),
            "Events missed": group.missed.text(".0%"),
            "Predicted": f"{group.predicted:.0%}",
            "Observed": group.observed.text(".0%"),
        }
        for group in audit.groups
    ]


def drift_rows(drift: Mapping[str, float]) -> Rows:
    return [
        {"Column": name, "PSI": f"{index:.3f}", "Reading": drift_word(index)}
        for name, index in drift.items()
    ]
