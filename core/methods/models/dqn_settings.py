"""The deep Q-network's two presets."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    steps: int  # rows answered, over all episodes
    episodes: int  # stepped at once; the network is updated once after each such round
    layers: int
    width: int
    batch: int
    learning_rate: float
    weight_decay: float
    averaging: float  # the share of all updates that the scoring weights are averaged over
    whiten: bool
    discount: float = 0.2
    memory: int = 1_070_000
    refresh_steps: int = 2_000  # between copies to the target network
    last_epsilon: float = 0.001

    @property
    def updates(self) -> int:
        return -(-self.steps // self.episodes)

    def epsilon(self, step: int) -> float:
        """The chance of a random action, which falls in a straight line from 1."""
        return 1 - (1 - self.last_epsilon) * min(step / self.steps, 1)


STUDY = Settings(
    steps=1_000_000,
    episodes=32,
    layers=4,
    width=526,
    batch=32,
    learning_rate=0.0001,
    weight_decay=0.0,
    averaging=0.0,
    whiten=False,
)


def quick(rows: int) -> Settings:
    return Settings(
        steps=min(max(100 * rows, 100_000), 800_000),
        episodes=256,
        layers=2,
        width=64,
        batch=256,
        learning_rate=0.002,
        weight_decay=1.0,
        averaging=0.05,
        whiten=True,
    )
