"""The selectors on offer."""

from ..base.catalogue import Catalogue, Method

SELECTORS = Catalogue(
    "selector",
    __package__,
    (Method("none", "All columns", "Use every feature."),),
)
