"""Selecting columns by tabular Q-learning (Seif Elnasr, Omar and Mesbah, 2026)."""

from collections.abc import Sequence

import numpy as np

from ...base.reporter import publish
from ..estimator import RandomState
from .base import Problem, Selector
from .catalogue import SELECTORS
from .q_learning_agent import Agent, Rules
from .q_learning_forest import ForestScorer
from .q_learning_record import CHANNEL, QLearningRecord
from .trace import Trace

PUBLISHED_EVERY = 3
SHOWN_STATES = 12
SHOWN_ACTIONS = 14


class QLearningSelector(Selector):
    """Select columns by tabular Q-learning (Seif Elnasr, Omar and Mesbah, 2026).

    A state is the subset chosen so far, and an action adds a column or stops. The reward is the
    gain in score less a cost for each column, and the best subset found wins. Columns may be of any
    kind and have blanks; each is kept or dropped whole.

    Parameters
    ----------
    metric : {"log-loss", "auc", "f1", "accuracy"}, default="log-loss"
        What a subset is judged by, on inner folds. Log loss is the steadiest.
    reward_model : {"logistic", "forest"}, default="logistic"
        The model that scores a subset. The study's forest is far slower, but sees columns that
        only work together.
    episodes : int, default=60
        Each builds one subset.
    alpha : float, default=0.5
        The learning rate.
    gamma : float, default=0.9
        The discount on later rewards.
    epsilon_start, epsilon_end : float, default=0.9 and 0.05
        The share of random actions, which moves evenly from the first to the last.
    cost : float, default=0.001
        What each column must add to the score.
    restart_share : float, default=0.5
        The share of episodes that start from the best subset less one column.
    max_features : int or None, default=None
        The most columns to keep, forced ones included.
    forced_in : sequence of str, default=()
        Columns that are always kept. Those of an array are named x0, x1 and so on.
    random_state : int, RandomState or None, default=0
        Seeds the inner folds and the agent.

    Attributes
    ----------
    trace_ : Trace
        `trace_.kept` names the columns in the order of choosing, and `trace_.dropped` gives the
        reason for each of the others. `trace_.q_learning` holds the rewards and Q values.

    Examples
    --------
    Only the first two columns matter.

    >>> import numpy as np
    >>> from risklift.estimators import QLearningSelector
    >>> random = np.random.default_rng(0)
    >>> X = random.normal(size=(2000, 6))
    >>> y = 2 * X[:, 0] - X[:, 1] + random.logistic(size=2000) > 0
    >>> QLearningSelector().fit(X, y).get_feature_names_out().tolist()
    ['x0', 'x1']
    """

    _options = SELECTORS["q-learning"].options

    def __init__(
        self,
        metric: str = "log-loss",
        reward_model: str = "logistic",
        episodes: int = 60,
        alpha: float = 0.5,
        gamma: float = 0.9,
        epsilon_start: float = 0.9,
        epsilon_end: float = 0.05,
        cost: float = 0.001,
        restart_share: float = 0.5,
        max_features: int | None = None,
        forced_in: Sequence[str] = (),
        random_state: RandomState = 0,
    ) -> None:
        super().__init__(metric, max_features, forced_in, random_state)
        self.reward_model = reward_model
        self.episodes = episodes
        self.alpha = alpha
        self.gamma = gamma
        self.epsilon_start = epsilon_start
        self.epsilon_end = epsilon_end
        self.cost = cost
        self.restart_share = restart_share

    def _select(self, problem: Problem) -> Trace:
        seed, forced = self._seed, problem.forced
        scorer = ForestScorer(problem, seed) if self.reward_model == "forest" else problem.scorer
        rules = Rules(self.alpha, self.gamma, self.cost, problem.most - len(forced), bool(forced))
        agent = Agent(lambda state: scorer.score(state.union(forced)), problem.free, rules, seed)
        epsilons = np.linspace(self.epsilon_start, self.epsilon_end, self.episodes).tolist()
        rewards = []
        for reward in agent.train(epsilons, self.restart_share):
            rewards.append(reward)
            if len(rewards) % PUBLISHED_EVERY == 0 or len(rewards) == self.episodes:
                publish(CHANNEL, list(rewards))
        best = agent.finish()
        reasons = {column: _reason(problem, agent, column) for column in problem.free}
        # The curve is the agent's own, as the forest's scores are not the shared scorer's.
        scores = {state.union(forced): score for state, score in agent.scores.items()}
        trace = problem.trace([*forced, *best], reasons, scores)
        return trace.but(q_learning=_record(agent, problem.names, rewards))


def _reason(problem: Problem, agent: Agent, column: int) -> str:
    best = frozenset(agent.best)
    if len(best) + len(problem.forced) == problem.most < len(problem.names):
        return problem.over_limit
    if (score := agent.scores.get(best | {column})) is not None:
        gain = score - agent.scores[best]
        return f"Added to the best subset, it changed the score by {gain:+.4f}: not worth its cost."
    if any(column in state for state in agent.scores):
        return "The agent tried it, but found a better subset without it."
    return "The agent never tried it; more episodes would give it a chance."


def _record(agent: Agent, names: list[str], rewards: list[float]) -> QLearningRecord:
    steps = [agent.best[:length] for length in range(len(agent.best) + 1)]
    rows = [agent.q[frozenset(step)] for step in steps[:SHOWN_STATES]]
    tried = sorted((-value, column) for row in rows for column, value in row.items())
    ranked = dict.fromkeys([*agent.best[:SHOWN_STATES], *(column for _, column in tried)])
    actions = list(ranked)[:SHOWN_ACTIONS]
    return QLearningRecord(
        rewards=rewards,
        subsets_scored=len(agent.scores),
        path=[names[column] for column in agent.best],
        path_scores=[agent.score(step) for step in steps],
        actions=[names[column] for column in actions],
        values=[[row.get(column) for column in actions] for row in rows],
    )
