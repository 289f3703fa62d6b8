"""The samplers on offer."""

from ..base.catalogue import Catalogue, Method, Option

SHARED = (
    Option("ratio", "Ratio", "Small classes against the largest; 1 is even.", 1.0, 0.01, 1.0),
    Option("sizes", "Class sizes", "Rows per class, in order: 900, 600. Overrides the ratio.", ""),
)
NEIGHBOURS = Option("neighbours", "Neighbours", "How many near rows a row may pair with.", 5, 1, 50)

SAMPLERS = Catalogue(
    "sampler",
    __package__,
    (
        Method("none", "None", "Train on the rows as they are."),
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
        ),
    ),
)
