"""Results as rows of plain text, for pages and reports alike."""

from ..engine.pipeline import Pipeline

Rows = list[dict[str, str]]
PLAIN = "Plain"  # a model with no selector and no sampler


def variant_name(pipeline: Pipeline) -> str:
    return " + ".join(pipeline.steps()[:-1]) or PLAIN


def figure_text(value: float | None, pattern: str = ".3f") -> str:
    return "" if value is None else f"{value:{pattern}}"
