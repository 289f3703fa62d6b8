"""How the Q-learning selector learnt, and what it found."""

from collections.abc import Sequence
from itertools import accumulate

import pandas as pd
import plotly.graph_objects as go

from ...methods.selection.q_learning_record import QLearningRecord
from .style import BLUE, DIVERGING, GREEN, GREY, axis, figure, height_for, line, named_axis

AVERAGED_EPISODES = 10


def reward_by_episode(rewards: Sequence[float]) -> go.Figure:
    episodes = list(range(1, len(rewards) + 1))
    recent = pd.Series(rewards, dtype=float).rolling(AVERAGED_EPISODES, min_periods=1).mean()
    traces = [
        line(episodes, list(rewards), "Episode", GREY, mode="markers", marker={"size": 5}),
        line(episodes, recent.tolist(), f"Mean of the last {AVERAGED_EPISODES}", BLUE),
        line(episodes, list(accumulate(rewards, max)), "Best so far", GREEN),
    ]
    return figure(traces, axis("Episode"), axis("Reward", hoverformat=".4f"), 320)


def path_to_best(record: QLearningRecord, score_name: str) -> go.Figure:
    steps = _steps(record)
    trace = line(
        record.path_scores, list(range(len(steps))), score_name, BLUE, mode="lines+markers"
    )
    x = axis(f"{score_name} on inner folds", hoverformat=".4f")
    return figure([trace], x, named_axis(steps, autorange="reversed"), height_for(len(steps)))


def q_table(record: QLearningRecord) -> go.Figure:
    rows = [[*row, 0.0] for row in record.values]
    reach = max(abs(value or 0) for row in rows for value in row) or 1
    trace = {
        "type": "heatmap",
        "z": rows,
        "text": [["" if value is None else f"{value:.3f}" for value in row] for row in rows],
        "texttemplate": "%{text}",
        "colorscale": DIVERGING,
        "zmin": -reach,
        "zmax": reach,
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 2,
        "ygap": 2,
    }
    x = named_axis([*record.actions, "Stop"], "Action: add a column, or stop", tickangle=-35)
    y = named_axis(_steps(record)[: len(rows)], "State: the columns so far", autorange="reversed")
    return figure([trace], x, y, height_for(len(rows), 30) + 90)


def _steps(record: QLearningRecord) -> list[str]:
    return ["Start", *(f"+ {name}" for name in record.path)]
