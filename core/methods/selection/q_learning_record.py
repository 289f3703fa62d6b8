"""What the Q-learning agent did, in a form that pages can show without the modelling libraries."""

from ...base.values import Value

CHANNEL = "q-learning"  # where the rewards so far are published


class QLearningRecord(Value):
    rewards: list[float]  # by episode: its last subset's gain over the start, less the costs
    subsets_scored: int
    # The columns that the agent added to reach the best subset. Forced columns are in from the
    # start, whose score comes first.
    path: list[str]
    path_scores: list[float]
    # A slice of the Q-table: a row for each of the first states on the path, and in it a value for
    # adding each of these columns, or None where that was never tried. Stopping is always worth 0.
    actions: list[str]
    values: list[list[float | None]]
