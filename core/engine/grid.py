"""The methods that a comparison tries."""

from itertools import product
from typing import Self

from pydantic import Field, model_validator

from ..base.errors import UserError
from ..base.values import Value
from .pipeline import NO_SAMPLER, NO_SELECTOR, Choice, Pipeline


class Variant(Value):
    selector: Choice = NO_SELECTOR
    sampler: Choice = NO_SAMPLER


class Grid(Value):
    """Every selector with every sampler and model. An empty list means the task's own choice."""

    selectors: tuple[Choice, ...] = ()
    samplers: tuple[Choice, ...] = ()
    variants: tuple[Variant, ...] = ()  # just these pairs, in place of the two lists above
    models: tuple[Choice, ...] = ()
    methods: tuple[Choice, ...] = ()  # uplift learners
    repeats: int = Field(default=1, ge=1, le=50)

    @model_validator(mode="after")
    def _pairs_or_lists(self) -> Self:
        if self.variants and (self.selectors or self.samplers):
            raise UserError("A grid takes variants, or selectors and samplers; remove one kind.")
        return self

    def pipelines(self, base: Pipeline) -> list[Pipeline]:
        pairs = [(one.selector, one.sampler) for one in self.variants] or product(
            self.selectors or [base.selector], self.samplers or [base.sampler]
        )
        pipelines = []
        for (selector, sampler), model in product(pairs, self.models or [base.model]):
            pipeline = base.but(selector=selector, sampler=sampler, model=model)
            limit = base.max_features if pipeline.selects else None
            pipelines.append(pipeline.but(max_features=limit, sampler=pipeline.sampler_in_use))
        return list(dict.fromkeys(pipelines))
