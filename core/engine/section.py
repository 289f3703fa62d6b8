"""One section of a report, as plain parts."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

FINDING, METHOD, RESULTS, LIMITS = "Finding", "Method", "Held-out results", "Limits"


@dataclass
class Section:
    title: str
    parts: list[tuple[str, Any]] = field(default_factory=list)

    def text(self, text: str | None) -> Self:
        return self._with("text", text)

    def items(self, texts: Iterable[str]) -> Self:
        return self._with("list", list(texts))

    def table(self, rows: list[dict[str, str]], title: str = "") -> Self:
        return self._with("heading", title)._with("table", rows)

    def code(self, text: str) -> Self:
        return self._with("code", text)

    def chart(self, title: str, figure: Any) -> Self:
        """The figure is Plotly's."""
        return self._with("chart", (title, figure))

    def _with(self, kind: str, content: Any) -> Self:
        if content:
            self.parts.append((kind, content))
        return self
