"""What-if's answers as sentences and rows of plain text."""

from collections.abc import Sequence

import pandas as pd

from ..data.text import cell_text, chance_text
from ..evaluation.thresholds import decide
from ..present.tables import Rows
from ..present.wording import Words, words_for
from ..tasks.risk.points import card_of, card_scores
from ..tasks.risk.result import RiskResult
from .changes import Advice
from .editing import Values
from .scenarios import Response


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
    return f"{score}risk{result.within} is {chance}: {decision}"


def advice_text(advice: Advice, values: Values, within: str = "") -> str:
    moves = changes_text(values, advice.changes)
    return f"Change {moves}: the risk{within} becomes {chance_text(advice.risk)}."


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


def scenario_finding(found: Sequence[Response], words: Words, within: str = "") -> str:
    base, last = found[0], found[-1]
    loss = (
        ""
        if last.loss is None
        else f" The expected loss goes from {base.loss:,.0f} to {last.loss:,.0f}."
    )
    return (
        f"Under “{last.name}” ({last.description}), the model expects {last.events:,.0f} "
        f"events{within} instead of {base.events:,.0f}, and {last.flagged:,} rows are "
        f"{words.flagged} instead of {base.flagged:,}.{loss}"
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
            "Rows": f"{one.rows:,}",
            "Out of range": f"{one.rows_out_of_range:,}",
            "Shocks": one.description,
        }
        for one in found
    ]
