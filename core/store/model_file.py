"""A result as a zip of JSON and plain arrays. Opening one runs no code."""

import orjson

from ..base.errors import UserError
from ..engine.registry import schema_for
from ..engine.result import Result
from .archive import Archive, archive_bytes
from .migrations import MODEL
from .recipe_file import read_recipe, recipe_document
from .schema import Context, SchemaError

FORMAT = "risklift-model"
SUFFIX = ".risklift"
# What plain values of the wrong type or shape lead to. A library that will not load is not here.
_DAMAGE = (SchemaError, ValueError, LookupError, TypeError, AttributeError, ArithmeticError)


def model_bytes(result: Result) -> bytes:
    """It is read back first, so that no file is written that would not open."""
    schema, context = schema_for(result.task.kind), Context()
    try:
        document = {
            "format": FORMAT,
            "version": MODEL.version,
            "recipe": recipe_document(result.recipe),
            "summary": schema.summary.write(result.summary, context),
            "model": schema.model.write(result.model, context),
        }
        manifest = orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY)
        _read(manifest, Context(read_array=context.arrays.__getitem__))
        return archive_bytes(manifest, context.arrays)
    except SchemaError as error:
        raise UserError(
            f"The model would not open again ({error.problem}), so it was not saved; look for "
            "extreme values in the table, and train again."
        ) from None


def open_model(source: bytes) -> Result:
    try:
        archive = Archive(source)
        result = _read(archive.manifest(), Context(read_array=archive.array))
        if not (result.is_sound() and result.finding()):
            raise SchemaError("the model does not fit its summary")
    except UserError:
        raise  # a ValueError too, but one that knows its cause
    except _DAMAGE:
        raise UserError(
            "This is not a Risklift model file, or it is damaged; save the model again."
        ) from None
    return result


def _read(manifest: bytes, context: Context) -> Result:
    document = orjson.loads(manifest)
    if document["format"] != FORMAT:
        raise SchemaError("it is another program's")
    MODEL.migrate(document)
    recipe = read_recipe(document["recipe"], context)
    schema = schema_for(recipe.task.kind)
    model = schema.model.read(document["model"], context)
    result: Result = schema.result(recipe, model, schema.summary.read(document["summary"], context))
    return result
