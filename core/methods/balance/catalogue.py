"""The samplers on offer."""

from ...base.catalogue import Catalogue, Cost, Method, Option

SHARED = (
    Option("ratio", "Ratio", "Small classes against the largest; 1 is even.", 1.0, 0.01, 1.0),
    Option("sizes", "Class sizes", "Rows per class, in order: 900, 600. Overrides the ratio.", ""),
)
NEIGHBOURS = Option("neighbours", "Neighbours", "How many near rows a row may pair with.", 5, 1, 50)

SAMPLERS = Catalogue(
    "sampler",
    __package__,
    (
        Method("none", "No balancing", "Train on the rows as they are."),
        Method(
            "weights",
            "Class weights",
            "Keeps every row, and makes those of the smaller classes count for more.",
            "weights:ClassWeights",
            SHARED[:1],
            tasks=("risk",),
        ),
        Method(
            "oversample",
            "Over-sampling",
            "Copies rows of the smaller classes at random.",
            "random_rows:RandomOver",
            SHARED,
            adds_rows=True,
        ),
        Method(
            "undersample",
            "Under-sampling",
            "Drops rows of the larger classes at random.",
            "random_rows:RandomUnder",
            SHARED,
        ),
        Method(
            "smote",
            "SMOTE",
            "Makes new rows of the smaller classes, each between two neighbours.",
            "smote:Smote",
            (*SHARED, NEIGHBOURS),
            cost=Cost(0.0, 0.3),
            adds_rows=True,
        ),
        Method(
            "kmeans-smote",
            "K-Means SMOTE",
            "Makes new rows of the smaller classes, inside the clusters where they are common.",
            "kmeans_smote:KMeansSmote",
            (
                *SHARED,
                Option("clusters", "Clusters", "How many groups the rows fall into.", 8, 1, 200),
                NEIGHBOURS,
            ),
            adds_rows=True,
        ),
        Method(
            "nearmiss",
            "NearMiss",
            "Keeps only the rows of the larger classes that lie near the smallest.",
            "near_miss:NearMiss",
            (
                *SHARED,
                Option(
                    "rule",
                    "Rule",
                    "Keep rows around every rare row (NearMiss-3), or the closest (NearMiss-1).",
                    "surrounding",
                    choices=("surrounding", "closest"),
                ),
                Option("neighbours", "Neighbours", "How many near rows are measured.", 3, 1, 50),
            ),
            # Which rows it drops depends on their columns, and would differ between the arms.
            tasks=("risk",),
            cost=Cost(0.0, 2.3),
        ),
        Method(
            "fcm",
            "Fuzzy c-means",
            "Clusters each larger class, and keeps the rows nearest each cluster's centre.",
            "fuzzy_sampler:FuzzyUnderSampler",
            (*SHARED, Option("clusters", "Clusters", "The most for each larger class.", 8, 1, 200)),
            tasks=("risk",),  # as for NearMiss
        ),
    ),
    usual_cost=Cost(0.0, 0.1),
)
