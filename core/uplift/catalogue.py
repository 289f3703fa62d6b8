"""The uplift methods on offer."""

from ..base.catalogue import Catalogue, Method

UPLIFT_METHODS = Catalogue(
    "uplift method",
    __package__,
    (
        Method(
            "lgwum",
            "LGWUM",
            "Lai's generalised weighted uplift method, on a four-class model.",
            tasks=("uplift",),
        ),
    ),
)
