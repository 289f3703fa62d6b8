"""The agent of a deep Q-network: it acts ε-greedily and learns from replayed transitions."""

import numpy as np

from ...base.arrays import Floats, Integers
from .dqn_environment import Environment, Transitions
from .dqn_memory import ReplayMemory
from .dqn_network import Adam, QNetwork
from .dqn_settings import Settings


class Agent:
    """`online` acts and learns, `target` values next states, and `averaged` is the one to keep."""

    def __init__(
        self, X: Floats, classes: int, settings: Settings, random: np.random.Generator
    ) -> None:
        self._X, self._classes, self._settings, self._random = X, classes, settings, random
        sizes = [X.shape[1], *[settings.width] * settings.layers, classes]
        self.online, self.target, self._gradients = (QNetwork(sizes) for _ in range(3))
        self.online.randomise(random)
        self.target.parameters[:] = self.online.parameters
        self.averaged = QNetwork(sizes) if settings.averaging else self.online
        self._adam = Adam(self.online.parameters, settings.learning_rate, settings.weight_decay)
        self._memory = ReplayMemory(settings.memory, random)
        self.steps = 0

    def act(self, rows: Integers) -> Integers:
        actions = self._random.integers(self._classes, size=len(rows))
        greedy = self._random.random(len(rows)) >= self._settings.epsilon(self.steps)
        actions[greedy] = self.online.values(self._X[rows[greedy]]).argmax(axis=1)
        return actions

    def bellman_targets(self, transitions: Transitions) -> Floats:
        """The reward and, unless the episode ended, the discounted worth of the next row."""
        ahead = self.target.values(self._X[transitions.next_rows]).max(axis=1)
        return transitions.rewards + self._settings.discount * np.where(transitions.ended, 0, ahead)

    def play(self, environment: Environment) -> tuple[float, float]:
        """Take a step in every episode, then learn from one batch; give its loss and mean Q."""
        settings = self._settings
        self._memory.add(environment.step(self.act(environment.rows)))
        self.steps += settings.episodes
        batch = self._memory.sample(settings.batch)
        loss_and_mean_q = self.online.backpropagate(
            self._X[batch.rows], batch.actions, self.bellman_targets(batch), self._gradients
        )
        self._adam.update(self._gradients.parameters)
        if self.steps % settings.refresh_steps < settings.episodes:
            self.target.parameters[:] = self.online.parameters
        if settings.averaging:
            # The latest weights jitter with each batch; their running mean ranks rows better.
            span = min(self.steps / settings.episodes, 1 + settings.averaging * settings.updates)
            self.averaged.parameters += (self.online.parameters - self.averaged.parameters) / span
        return loss_and_mean_q
