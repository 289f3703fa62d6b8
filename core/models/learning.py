"""How a model that learns step by step fared along the way."""

from ..base.values import Value


class Learning(Value):
    """A model keeps it as `learning_`, and may publish it on the channel "learning" meanwhile."""

    axis: str  # what is counted, such as "Steps"
    steps: list[float]
    charts: dict[str, dict[str, list[float]]]  # each chart's title, then each of its lines
    kept: float | None = None  # the step whose weights were kept
