"""How a model that learns step by step fared along the way."""

from ...base.values import Value

LOSS, MEAN_Q, AUC, FITNESS = "Loss", "Mean Q", "AUC", "Fitness: G-mean on validation rows"
HOW_TO_READ = {
    LOSS: (
        "How far the network's expected rewards miss; lower is better. It may still be falling at "
        "the end, as training stops where validation rows stop gaining."
    ),
    MEAN_Q: "The reward that the network expects. It tends to rise as its answers improve.",
    AUC: "How well it ranks rows that it does not learn from. Higher is better; the best is kept.",
    FITNESS: (
        "How well the networks find every class, from 0 to 1. Higher is better, and once the "
        "lines level off, more generations will add little."
    ),
}


class Learning(Value):
    """A model keeps it as `learning_`, and may publish it on the channel "learning" meanwhile."""

    axis: str  # what is counted, such as "Steps"
    steps: list[float]
    charts: dict[str, dict[str, list[float]]]  # each chart's title, then each of its lines
    kept: float | None = None  # the step whose weights were kept
