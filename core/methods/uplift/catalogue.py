"""The uplift learners on offer."""

from ...base.catalogue import Catalogue, Cost, Method

UPLIFT_METHODS = Catalogue(
    "uplift method",
    __package__,
    (
        Method(
            "auto",
            "Auto",
            "A blend of causal learners that shrinks to one effect for all unless the "
            "data show more.",
            "blend:BlendLearner",
        ),
        Method(
            "lgwum",
            "LGWUM",
            "Lai's generalised weighted method, on a four-class model.",
            "lgwum:LgwumLearner",
            default_for=("a chosen classifier",),
            cost=Cost(0, 0),  # beyond its classifier's
            takes_weights=True,
            takes_classifier=True,
        ),
    ),
    usual_cost=Cost(0.3, 0.8),
)
