"""A finding, a short table and a chart as HTML that needs no script."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from jinja2 import Environment

MOST_ROWS = 10
WIDTH = 320  # of the bars' area


def card(
    finding: str, table: pd.DataFrame, title: str, bars: pd.Series[float], notes: Sequence[str]
) -> str:
    """The template escapes every text."""
    bars = bars.dropna().head(MOST_ROWS)
    low, high = min(0, *bars, 0), max(0, *bars, 0)
    scale = WIDTH / ((high - low) or 1)
    drawn = [
        {
            "label": label,
            "value": value,
            "x": (min(value, 0) - low) * scale,
            "width": abs(value) * scale,
        }
        for label, value in bars.items()
    ]
    source = Path(__file__).with_name("notebook.html").read_text(encoding="utf-8")
    return (
        Environment(autoescape=True, trim_blocks=True)
        .from_string(source)
        .render(
            finding=finding,
            table=table.head(MOST_ROWS).to_html(
                float_format="{:.3f}".format, na_rep="", index_names=False
            ),
            title=title,
            bars=drawn,
            width=WIDTH,
            notes=notes,
        )
    )
