"""A forecast as sentences, tables, a ranked list and a workbook."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..base.errors import counted
from ..data.roles import id_columns
from ..evaluation.intervals import Estimate
from ..present.exports import beside, excel_bytes
from ..present.tables import Rows
from ..tasks.risk.reasons import expected_seconds, reasons
from ..tasks.risk.result import RiskResult
from .forecast import Forecast, Line

REASON_SECONDS = 10


def forecast_finding(result: RiskResult, forecast: Forecast) -> str:
    total = forecast.total()
    cost = f", at a cost of {total.cost.text(',.0f')}" if total.cost else ""
    return (
        f"Of the {counted(total.rows, 'open case')}, {total.events.text(',.0f')} are expected to "
        f"end with {result.event_name()}{cost}."
    )


def forecast_caveats(result: RiskResult, forecast: Forecast) -> list[str]:
    """What a reader of the total must know."""
    cost = [f"{forecast.cost.describe()}."] if forecast.cost else []
    return [result.outlook_caveat(), *cost, *input_caveats(forecast)]


def input_caveats(forecast: Forecast) -> list[str]:
    found = []
    if forecast.outlook.may_be_seen:
        found.append("This saved model was trained on these rows, so their risks are not held out.")
    if (costs := forecast.costs) is not None and (blanks := int(np.isnan(costs).sum())):
        found.append(f"The cost is blank, and counts as nothing, in {counted(blanks, 'open row')}.")
    return found


def line_rows(lines: Sequence[Line], title: str) -> Rows:
    return [
        {title: line.name, "Open": f"{line.rows:,}"}
        | {"Expected events (95%)": _count_text(line.events)}
        | {"Mean risk": f"{(line.events.value or 0) / line.rows:.1%}"}
        | ({"Expected cost (95%)": line.cost.text(",.0f")} if line.cost else {})
        for line in lines
    ]


def _count_text(count: Estimate) -> str:
    return f"{count.value:,.1f} ({count.low:,.0f} to {count.high:,.0f})"


def line_frame(lines: Sequence[Line], title: str) -> pd.DataFrame:
    rows = [
        {"rows": line.rows}
        | {
            f"{name}{end}": value
            for name, one in (("events", line.events), ("cost", line.cost))
            if one
            for end, value in (("", one.value), ("_low", one.low), ("_high", one.high))
        }
        for line in lines
    ]
    return pd.DataFrame(rows, pd.Index([line.name for line in lines], name=title))


def ranked_list(result: RiskResult, forecast: Forecast, most: int | None = None) -> pd.DataFrame:
    """Riskiest first, under their positions. As many have reasons as is quick."""
    outlook, model, costs = forecast.outlook, result.model, forecast.costs
    order = np.argsort(-outlook.risks, kind="stable")[:most]
    cases, risks = outlook.cases.take(order), outlook.risks[order]
    added = pd.DataFrame({"rank": np.arange(len(order)) + 1, "row": cases.index + 1}, cases.index)
    added[f"risk{result.within}"] = risks
    if costs is not None:
        added["expected cost"] = risks * costs[order]
    explained = int(REASON_SECONDS / expected_seconds(model, 1))
    added = added.join(reasons(model, cases.head(explained), "Finding reasons"))
    ids = id_columns(forecast.table, result.recipe.roles)
    found = beside(cases[ids], added)
    return found[["rank", *found.columns.drop("rank")]]


def forecast_workbook(result: RiskResult, forecast: Forecast, column: str | None) -> bytes:
    about = [forecast_finding(result, forecast), *forecast_caveats(result, forecast)]
    about.append(f"Model: {result.summary.method}. Intervals are 95%.")
    lines = {"Total": ("group", [forecast.total()])}
    if result.mark_names:
        lines["Over time"] = ("when", forecast.over_time(result))
    if column:
        lines["By group"] = (column, forecast.by(column))
    sheets = {"Summary": pd.DataFrame({"Forecast": about})}
    for sheet, (title, found) in lines.items():
        sheets[sheet] = line_frame(found, title).reset_index(allow_duplicates=True)
    listed = ranked_list(result, forecast)
    inputs = forecast.outlook.cases.loc[listed.index].drop(columns=listed.columns, errors="ignore")
    days = {
        name: one.dt.strftime("%Y-%m-%d") for name, one in inputs.items() if one.dtype.kind == "M"
    }
    sheets["Ranked list"] = listed.join(inputs.assign(**{str(k): v for k, v in days.items()}))
    return excel_bytes(sheets)
