"""Sections of text, tables and charts as one HTML page that needs nothing else."""

from collections.abc import Sequence
from pathlib import Path

import plotly.graph_objects as go
from jinja2 import Environment
from plotly.offline import get_plotlyjs

from ..engine.section import Section
from .figures.style import CONFIG

WIDTH = 700  # fits A4 and Letter


def page(title: str, sections: Sequence[Section]) -> str:
    """The template escapes every text; charts escape their own labels."""
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True).from_string(source)
    filled = [one for one in sections if one.parts]
    return template.render(title=title, sections=filled, drawn=_drawn, plotly=get_plotlyjs())


def _drawn(figure: go.Figure) -> str:
    figure.update_layout(template="plotly_white", width=WIDTH)
    config = CONFIG | {"staticPlot": True}
    return str(figure.to_html(config, include_plotlyjs=False, full_html=False))
