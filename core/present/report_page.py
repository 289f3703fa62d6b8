"""Sections of text, tables and charts as one HTML page that needs nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import plotly.graph_objects as go
from jinja2 import Environment
from plotly.offline import get_plotlyjs

from .figures.style import CONFIG
from .tables import Rows

WIDTH = 700  # fits A4 and Letter


@dataclass
class Section:
    title: str
    parts: list[tuple[str, Any]] = field(default_factory=list)

    def text(self, text: str | None) -> Self:
        return self._with("text", text)

    def items(self, texts: Iterable[str]) -> Self:
        return self._with("list", list(texts))

    def table(self, rows: Rows, title: str = "") -> Self:
        return self._with("heading", title)._with("table", rows)

    def code(self, text: str) -> Self:
        return self._with("code", text)

    def chart(self, title: str, figure: go.Figure) -> Self:
        figure.update_layout(template="plotly_white", width=WIDTH)
        config = CONFIG | {"staticPlot": True}
        return self._with(
            "chart", (title, figure.to_html(config, include_plotlyjs=False, full_html=False))
        )

    def _with(self, kind: str, content: Any) -> Self:
        if content:
            self.parts.append((kind, content))
        return self


def page(title: str, sections: Sequence[Section]) -> str:
    """The template escapes every text; charts escape their own labels."""
    source = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, trim_blocks=True).from_string(source)
    return template.render(
        title=title, sections=[one for one in sections if one.parts], plotly=get_plotlyjs()
    )
