"""The methods of one fit: a selector, a sampler and a model."""

from typing import Self

from pydantic import Field

from ..base.catalogue import Catalogue, Method, Setting
from ..base.errors import UserError, quoted
from ..base.values import Value
from ..data.preparation import Binning
from ..methods.balance.catalogue import SAMPLERS
from ..methods.models.catalogue import MODELS
from ..methods.selection.catalogue import SELECTORS


class Choice(Value):
    """A catalogue's method, with the options that differ from its defaults."""

    name: str
    options: dict[str, Setting] = {}

    def __hash__(self) -> int:
        return hash((self.name, frozenset(self.options.items())))

    @classmethod
    def default(cls, catalogue: Catalogue, place: str | None = None) -> Self:
        return cls(name=catalogue.default(place))

    def check(self, catalogue: Catalogue, task: str) -> None:
        method = catalogue[self.name]
        method.settings(self.options)
        if not method.serves(task):
            raise UserError(
                f"The {catalogue.noun} “{self.name}” does not serve {task} models; "
                f"choose from {quoted(catalogue.names(task), limit=20)}."
            )


NO_SELECTOR, NO_SAMPLER = Choice.default(SELECTORS), Choice.default(SAMPLERS)


class Pipeline(Value):
    selector: Choice = NO_SELECTOR
    max_features: int | None = Field(default=None, ge=1)
    forced_in: tuple[str, ...] = ()
    forced_out: tuple[str, ...] = ()
    sampler: Choice = NO_SAMPLER
    model: Choice = Choice.default(MODELS)
    binning: Binning = Binning()

    def check(self, task: str) -> None:
        self.selector.check(SELECTORS, task)
        self.sampler.check(SAMPLERS, task)
        self.model.check(MODELS, task)

    @property
    def selects(self) -> bool:
        return self.selector != NO_SELECTOR

    @property
    def sampler_in_use(self) -> Choice:
        return NO_SAMPLER if MODELS[self.model.name].skips_sampler else self.sampler

    @property
    def selection(self) -> Pipeline:
        """What decides the columns and their encoding. Pipelines that agree on it share it."""
        return self.but(sampler=NO_SAMPLER, model=Choice.default(MODELS))

    def methods(self) -> list[Method]:
        """Those that do something, the model last."""
        found = (
            SELECTORS[self.selector.name],
            SAMPLERS[self.sampler.name],
            MODELS[self.model.name],
        )
        return [method for method in found if method.constructor]

    def steps(self) -> list[str]:
        return [method.label for method in self.methods()]

    def describe(self) -> str:
        return " + ".join(self.steps())

    def selecting_seconds(self, million_cells: float) -> float:
        return SELECTORS.seconds(self.selector.name, self.selector.options, million_cells)

    def seconds(self, million_cells: float) -> float:
        """About how long one fit takes on one core."""
        sampler = self.sampler_in_use
        learnt = million_cells * (1 + SAMPLERS[sampler.name].adds_rows)
        return (
            self.selecting_seconds(million_cells)
            + SAMPLERS.seconds(sampler.name, sampler.options, million_cells)
            + MODELS.seconds(self.model.name, self.model.options, learnt)
        )
