"""The samplers on offer."""

from ..base.catalogue import Catalogue, Method

SAMPLERS = Catalogue(
    "sampler",
    __package__,
    (Method("none", "None", "Train on the rows as they are."),),
)
