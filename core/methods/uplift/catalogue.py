"""The uplift methods and filters on offer."""

from ...base.catalogue import Catalogue, Method, Option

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

_ORDER = Option("order", "Order", "1 tests straight lines, 2 bends, and 3 waves.", 1, 1, 3)

UPLIFT_SELECTORS = Catalogue(
    "uplift selector",
    __package__,
    (
        Method("none", "All columns", "Use every feature."),
        Method(
            "f-filter",
            "F-filter",
            "Ranks columns by an F-test of whether the effect changes with them.",
            "sweep:f_sweep",
            (_ORDER,),
        ),
        Method(
            "lr-filter",
            "LR-filter",
            "The same test with logistic regression.",
            "sweep:lr_sweep",
            (_ORDER,),
        ),
    ),
)
