"""A recipe as TOML, with every setting written out."""

import tomllib
from collections.abc import Iterable
from typing import Any

import tomli_w

from ..base.errors import UserError
from ..engine.recipe import Recipe
from ..engine.registry import schema_for
from .migrations import RECIPE, Document
from .recipe_schema import GRID, READ, ROLE, SPLIT
from .schema import Context, Key, Record, SchemaError, TableOf, optional


def recipe_text(recipe: Recipe) -> str:
    return tomli_w.dumps(recipe_document(recipe))


def open_recipe(source: bytes) -> Recipe:
    try:
        document = tomllib.loads(source.decode("utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(f"The recipe is not valid TOML in UTF-8 ({error}); mend it.") from None
    return typed_recipe(document)


def typed_recipe(document: Document) -> Recipe:
    """One that a person may have written, so that every slip is named."""
    try:
        return read_recipe(document, Context(typed_by_hand=True))
    except SchemaError as error:
        raise wrong_setting(error.problem, error.place) from None


def wrong_setting(problem: str, place: Iterable[Any]) -> UserError:
    return UserError(f"The setting “{'.'.join(map(str, place))}” is wrong ({problem}); mend it.")


def recipe_document(recipe: Recipe) -> Document:
    return {"version": RECIPE.version, **_RECIPE.write(recipe, Context())}


def read_recipe(document: Document, context: Context) -> Recipe:
    RECIPE.migrate(document)
    recipe: Recipe = _RECIPE.read(document, context)
    return recipe


class _Task:
    """Stored by its own kind's schema."""

    def write(self, value: Any, context: Context) -> Any:
        return {"kind": value.kind, **schema_for(value.kind).task.write(value, context)}

    def read(self, stored: Any, context: Context) -> Any:
        if not isinstance(stored, dict) or "kind" not in stored:
            raise SchemaError("it is missing", "kind")
        settings = dict(stored)
        return schema_for(str(settings.pop("kind"))).task.read(settings, context)


_RECIPE = Record(
    Recipe,
    seed=Key(default=0),
    task=_Task(),
    split=Key(SPLIT, {}),
    read=Key(READ, {}),
    grid=optional(GRID),
    roles=Key(TableOf(ROLE), {}),
)
