"""The uplift learners on offer."""

from ...base.catalogue import Catalogue, Method

UPLIFT_METHODS = Catalogue(
    "uplift method",
    __package__,
    (
        Method(
            "auto",
            "Auto",
            "A blend of causal learners that shrinks to one effect for all unless the "
            "data show more.",
        ),
        Method("lgwum", "LGWUM", "Lai's generalised weighted method, on a four-class model."),
    ),
)
