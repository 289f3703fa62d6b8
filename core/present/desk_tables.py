"""Cut-offs, fairness, scenarios and drift as sentences and rows of plain text."""

from collections.abc import Mapping, Sequence

import pandas as pd

from ..base.errors import quoted
from ..data.text import cell_text, chance_text
from ..engine.result import RiskResult
from ..evaluation.drift import drift_word
from ..evaluation.fairness import FOUR_FIFTHS, POOLS, Audit, Group
from ..evaluation.intervals import share_of
from ..evaluation.profit import Profit, RiskBand
from ..evaluation.thresholds import decide
from ..tasks.risk.points import card_of, card_scores
from ..use.changes import Advice
from ..use.editing import Values
from ..use.scenarios import Response
from .tables import Rows
from .wording import Words, words_for


def profit_finding(profit: Profit, threshold: float, words: Words) -> str:
    if profit.passed_share == 1:
        return f"At these costs no cut-off pays: {words.pass_all} does best on training rows."
    earned = profit.at_cut_off.value or 0
    outcome = "loss" if earned < 0 else "profit"
    unclear = "" if profit.gain.above_zero or profit.gain.below_zero else ", which could be luck"
    return (
        f"Draw the line at a risk of {threshold:.1%}. On held-out rows, "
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


def case_finding(result: RiskResult, cases: Sequence[pd.DataFrame], label: int) -> str:
    """For a case as one row and then, if it was edited, as another."""
    first, *edited = (_decision(result, case, label) for case in cases)
    if (threshold := result.model.threshold) is not None:
        first += f", as the cut-off is {threshold:.1%}"
    return f"The {first}." + "".join(f" With your edits, the {text}." for text in edited)


def _decision(result: RiskResult, case: pd.DataFrame, label: int) -> str:
    model, words = result.model, words_for(result.recipe.roles)
    probabilities = model.probabilities(case)
    chance = chance_text(probabilities[0, label])
    if model.threshold is None:
        return f"chance of {result.summary.classes[label]} is {chance}"
    score = f"score is {card_scores(model, case)[0]} points and the " if card_of(model) else ""
    decision = words.flagged if decide(probabilities, model.threshold)[0] else words.passed
    return f"{score}risk is {chance}: {decision}"


def advice_text(advice: Advice, values: Values) -> str:
    moves = changes_text(values, advice.changes)
    return f"Change {moves}: the risk becomes {chance_text(advice.risk)}."


def changes_text(before: Values, changes: Values) -> str:
    return " and ".join(
        f"{name} from {cell_text(before[name])} to {cell_text(new)}"
        for name, new in changes.items()
    )


def advice_heading(result: RiskResult, case: pd.DataFrame) -> str:
    words = words_for(result.recipe.roles)
    is_flagged = decide(result.model.probabilities(case), result.model.threshold)[0]
    now, then = (words.flagged, words.passed) if is_flagged else (words.passed, words.flagged)
    return f"As it stands, this case is {now}. It would be {then} after any one of these:"


def scenario_finding(found: Sequence[Response], words: Words) -> str:
    base, last = found[0], found[-1]
    loss = (
        ""
        if last.loss is None
        else f" The expected loss goes from {base.loss:,.0f} to {last.loss:,.0f}."
    )
    return (
        f"Under “{last.name}” ({last.description}), the model expects {last.events:,.0f} "
        f"events instead of {base.events:,.0f}, and {last.flagged:,} rows are {words.flagged} "
        f"instead of {base.flagged:,}.{loss}"
    )


def scenario_rows(found: Sequence[Response], words: Words) -> Rows:
    base = found[0]

    def beside(value: float, start: float, one: Response) -> str:
        return f"{value:,.0f}" + ("" if one is base else f" ({round(value) - round(start):+,})")

    return [
        {"Scenario": one.name, "Expected events": beside(one.events, base.events, one)}
        | ({} if one.loss is None else {"Expected loss": beside(one.loss, base.loss or 0, one)})
        | {
            words.flagged.capitalize(): beside(one.flagged, base.flagged, one),
            f"Newly {words.flagged}": f"{one.newly_flagged:,}",
            f"Newly {words.passed}": f"{one.newly_passed:,}",
            "Rows shocked": f"{one.rows_shocked:,}",
            "Out of range": f"{one.rows_out_of_range:,}",
            "Shocks": one.description,
        }
        for one in found
    ]


def drift_rows(drift: Mapping[str, float]) -> Rows:
    return [
        {"Column": name, "PSI": f"{index:.3f}", "Reading": drift_word(index)}
        for name, index in drift.items()
    ]
