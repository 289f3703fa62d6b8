"""The selectors on offer."""

from ...base.catalogue import Catalogue, Cost, Method, Option

METRIC = Option(
    "metric",
    "Score",
    "What a subset is judged by. Log loss is the steadiest.",
    "log-loss",
    choices=("log-loss", "auc", "f1", "accuracy"),
)
CAUTION = Option(
    "caution",
    "Caution",
    "Higher asks more of each column. At 0, forward and backward fill the limit on columns.",
    1.0,
    0,
    5,
)
CORRELATION = Option(
    "correlation",
    "Highest correlation",
    "Of two columns that go together more closely than this, the weaker is dropped.",
    0.9,
    0.3,
    1,
)
ORDER = Option("order", "Order", "1 tests straight lines, 2 bends, and 3 waves.", 1, 1, 3)

SELECTORS = Catalogue(
    "selector",
    __package__,
    (
        Method("none", "All columns", "Use every feature."),
        Method(
            "filter",
            "Filter",
            "Drop repeated columns, then judge each of the rest by itself.",
            "filter:Filter",
            (
                Option(
                    "ranking",
                    "Ranking",
                    "The F-test sees only shifts in the mean; the others see any shape.",
                    "information-value",
                    choices=("information-value", "mutual-information", "f-test"),
                ),
                CORRELATION,
            ),
            tasks=("risk",),
        ),
        Method(
            "lasso",
            "Lasso",
            "Shrink weak columns' weights to zero.",
            "lasso:Lasso",
            (CAUTION,),
            tasks=("risk",),
        ),
        Method(
            "forest",
            "Forest importance",
            "Keep the columns that a random forest prefers to shuffled copies.",
            "forest:ForestImportance",
            (
                Option(
                    "trees", "Trees", "More are steadier and slower.", 100, 10, 2000, costed_at=100
                ),
                CORRELATION,
            ),
            tasks=("risk",),
            cost=Cost(0.3, 0.2),
        ),
        Method(
            "forward",
            "Forward selection",
            "Add the most useful column until none clearly helps.",
            "wrappers:Forward",
            (METRIC, CAUTION),
            tasks=("risk",),
        ),
        Method(
            "backward",
            "Backward selection",
            "Remove the least useful column until each is clearly missed.",
            "wrappers:Backward",
            (METRIC, CAUTION),
            tasks=("risk",),
        ),
        Method(
            "hybrid",
            "Hybrid selection",
            "A lasso, then forward selection among its survivors.",
            "wrappers:HybridSelector",
            (METRIC, CAUTION),
            tasks=("risk",),
        ),
        Method(
            "q-learning",
            "Q-learning",
            "An agent learns by trial and error which column to add next, and when to stop.",
            "q_learning:QLearningSelector",
            (
                METRIC,
                Option(
                    "reward_model",
                    "Reward model",
                    "The forest is slower, but sees columns that only work together.",
                    "logistic",
                    choices=("logistic", "forest"),
                    extra_seconds={"forest": 60},
                ),
                Option(
                    "episodes", "Episodes", "Each builds one subset.", 60, 1, 5000, costed_at=60
                ),
                Option("alpha", "Learning rate", "Alpha: how far a step moves Q.", 0.5, 0.01, 1),
                Option("gamma", "Discount", "Gamma: how much later rewards count.", 0.9, 0, 1),
                Option("epsilon_start", "First epsilon", "Share of random actions.", 0.9, 0, 1),
                Option("epsilon_end", "Last epsilon", "It moves evenly to this.", 0.05, 0, 1),
                Option("cost", "Cost per column", "What each must add to the score.", 0.001, 0, 1),
                Option(
                    "restart_share",
                    "Restarts",
                    "The share of episodes that start from the best subset less one column.",
                    0.5,
                    0,
                    1,
                ),
            ),
            tasks=("risk",),
            cost=Cost(0.2, 0.5),
        ),
        Method(
            "f-filter",
            "F-filter",
            "Ranks columns by an F-test of whether the effect changes with them.",
            ".uplift.sweep:FFilter",
            (ORDER,),
            tasks=("uplift",),
        ),
        Method(
            "lr-filter",
            "LR-filter",
            "The same test with logistic regression.",
            ".uplift.sweep:LRFilter",
            (ORDER,),
            tasks=("uplift",),
        ),
    ),
    usual_cost=Cost(0.1, 0.05),
)
