"""The Q-learning selector, while it runs and afterwards."""

from collections.abc import Mapping
from typing import Any

from risklift.core.base.errors import counted
from risklift.core.methods.selection.q_learning_record import CHANNEL
from risklift.core.methods.selection.trace import Trace
from risklift.core.present.figures.q_learning import path_to_best, q_table, reward_by_episode

from .display import chart

REWARD = "An episode's reward is what its columns add to the score, less a cost for each."


def show_live_rewards(published: Mapping[str, Any]) -> None:
    if rewards := published.get(CHANNEL):
        chart(reward_by_episode(rewards), "Q-learning so far", f"{REWARD} Each fold learns afresh.")


def show_q_learning(trace: Trace) -> None:
    record = trace.q_learning
    if record is None:
        return
    chart(
        reward_by_episode(record.rewards),
        "Reward by episode",
        f"{REWARD} The agent scored {counted(record.subsets_scored, 'subset')}, each once.",
    )
    chart(
        path_to_best(record, trace.score_name),
        "The path to the best subset",
        "The score as each column was added. The agent chose by these scores, so they flatter it; "
        "judge it by the held-out score.",
    )
    chart(
        q_table(record),
        "What the agent learnt",
        "The Q-table along that path: the reward that the agent expects from each action, now and "
        "later. A blank was never tried there, or is in already.",
    )
