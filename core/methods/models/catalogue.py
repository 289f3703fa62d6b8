"""The classifiers on offer."""

from ...base.catalogue import Catalogue, Cost, Method, Option

RATE = Option("learning_rate", "Learning rate", "0 suits it to the number of rows.", 0.0, 0, 1)
ROUNDS = Option(
    "rounds", "Rounds", "0 stops when validation rows no longer gain.", 0, 0, 5000, costed_at=200
)


def _depth(default: int) -> Option:
    return Option("depth", "Depth", "The most questions on one path.", default, 1, 40)


FOREST = (
    Option("trees", "Trees", "More are steadier and slower.", 100, 3, 2000, costed_at=100),
    _depth(24),
    Option("split_rows", "Rows to split", "Smaller groups stay whole; 0 tunes it.", 0, 0, 5000),
)

MODELS = Catalogue(
    "model",
    __package__,
    (
        Method(
            "auto",
            "Auto",
            "A calibrated stack of a linear model, a forest and a booster.",
            "stack:stack",
            cost=Cost(0.7, 1.5),
            over_time="A blend of a penalised hazard model, whose effects may bend and change "
            "with time, and a booster.",
            takes_weights=True,
        ),
        Method(
            "logistic",
            "Logistic regression",
            "One weight per column: quick and easy to defend.",
            "linear:Logistic",
            (Option("penalty", "Penalty", "Ridge strength; 0 tunes it.", 0.0, 0, 100_000),),
            default_for=("first stage",),
            cost=Cost(0.1, 0.2),
            takes_weights=True,
        ),
        Method(
            "tree",
            "Decision tree",
            "A few yes-or-no questions.",
            "forests:Tree",
            (
                _depth(6),
                Option("leaf_rows", "Rows per leaf", "The fewest in one answer.", 20, 1, 5000),
            ),
            takes_weights=True,
        ),
        Method(
            "forest",
            "Random forest",
            "The average of many trees, each on its own sample.",
            "forests:Forest",
            FOREST,
            cost=Cost(0.9, 2.0),
            takes_weights=True,
        ),
        Method(
            "balanced-forest",
            "Balanced random forest",
            "A forest in which each tree sees equally many rows of every class.",
            "balanced_forest:BalancedForest",
            FOREST,
            skips_sampler=True,
            cost=Cost(1.2, 1.3),
        ),
        Method(
            "svm",
            "SVM",
            "A support vector machine: a smooth boundary, drawn by how alike rows are.",
            "svm:Svm",
            (
                Option("cost", "Cost", "Higher fits more closely; 0 tunes it.", 0.0, 0, 1000),
                Option("gamma", "Gamma", "Higher lets the boundary bend more.", 0.4, 0.01, 100),
                Option(
                    "approximate",
                    "Always approximate",
                    "Use random features on small tables too, so that the model holds no rows.",
                    False,
                ),
                Option("features", "Random features", "More are closer and slower.", 500, 50, 4000),
            ),
            takes_weights=True,
        ),
        Method(
            "lightgbm",
            "LightGBM",
            "Boosted trees, grown leaf by leaf.",
            "boosters:LightGBM",
            (
                ROUNDS,
                RATE,
                Option("leaves", "Leaves", "The most per tree; fewer on small tables.", 31, 2, 127),
            ),
            takes_weights=True,
        ),
        Method(
            "xgboost",
            "XGBoost",
            "Boosted trees, grown level by level.",
            "boosters:XGBoost",
            (
                ROUNDS,
                RATE,
                Option("depth", "Depth", "0 suits it to the number of rows.", 0, 0, 12),
            ),
            default_for=("uplift",),
            takes_weights=True,
        ),
        Method(
            "dqn",
            "Deep Q-network",
            "A neural network that learns by reward, and earns most on the rare class.",
            "dqn:DeepQClassifier",
            (
                Option(
                    "preset",
                    "Preset",
                    "“quick” takes seconds. “study” has the published settings: about 4 minutes a "
                    "fit on one core, so one to two hours for five folds.",
                    "quick",
                    choices=("quick", "study"),
                    extra_seconds={"study": 960},
                ),
                Option(
                    "steps",
                    "Steps",
                    "The most rows to answer; 0 is the preset's.",
                    0,
                    0,
                    10**7,
                    costed_at=800_000,
                ),
                Option(
                    "episodes",
                    "Episodes at once",
                    "Steps between updates, so fewer are slower; 0 is the preset's.",
                    0,
                    0,
                    1024,
                ),
                Option("layers", "Layers", "Hidden layers; 0 is the preset's.", 0, 0, 6),
                Option("width", "Width", "Units in a layer; 0 is the preset's.", 0, 0, 1024),
                Option("learning_rate", "Learning rate", "0 is the preset's.", 0.0, 0, 0.05),
            ),
            skips_sampler=True,
            cost=Cost(0.7, 0.8),
            takes_weights=True,
        ),
        Method(
            "ga-ann",
            "Genetic network",
            "A genetic search for a neural network and for the majority rows that it learns from.",
            "genetic:GeneticNetworkClassifier",
            (
                Option("clusters", "Clusters", "The most for each larger class.", 6, 1, 30),
                Option(
                    "population",
                    "Population",
                    "How many networks compete.",
                    12,
                    2,
                    100,
                    costed_at=12,
                ),
                Option(
                    "generations",
                    "Generations",
                    "How many times they breed.",
                    20,
                    1,
                    500,
                    costed_at=20,
                ),
                Option("steps", "Gradient steps", "Per generation; 0 only breeds.", 40, 0, 500),
                Option("hidden", "Hidden units", "The width of each network.", 16, 2, 128),
            ),
            skips_sampler=True,
            cost=Cost(1.6, 0.6),
            takes_weights=True,
        ),
        Method(
            "scorecard",
            "Scorecard",
            "A table of points that add up to a score, from monotone bins.",
            "scorecard:Scorecard",
            (
                Option(
                    "most_bins", "Bins", "The most per column, besides blanks and codes.", 10, 2, 30
                ),
                Option("least_share", "Smallest bin", "As a share of the rows.", 0.02, 0.001, 0.3),
                Option(
                    "special_codes",
                    "Special codes",
                    "Numbers that get a bin of their own.",
                    "-9, -8, -7, -99, -999, 999, 9999, 99999, 9999999, 99999999",
                ),
                Option("base_score", "Base score", "The score at the base odds.", 600.0, 0, 10_000),
                Option(
                    "base_odds",
                    "Base odds",
                    "Non-events per event at that score.",
                    50.0,
                    0.01,
                    10_000,
                ),
                Option("doubling", "Points to double", "What doubles those odds.", 20.0, 1, 1_000),
            ),
            tasks=("risk",),
            several_classes=False,
            skips_sampler=True,  # its table states each bin's real rows and event rate
        ),
    ),
    usual_cost=Cost(0.1, 0.8),
)
