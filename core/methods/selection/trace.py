"""What a selector did and why, in a form that holds no rows."""

from ...base.values import Value
from .q_learning_record import QLearningRecord


class Trace(Value):
    kept: list[str]  # in the order of choosing, or strongest first
    dropped: dict[str, str]  # each with its reason
    # The score on inner folds of the best subset of each size that was tried.
    score_name: str = ""
    sizes: list[int] = []
    scores: list[float] = []
    q_learning: QLearningRecord | None = None
