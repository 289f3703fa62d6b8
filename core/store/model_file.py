"""A result as a zip of JSON and plain arrays. Opening one runs no code."""

import numpy as np
import orjson
import pandas as pd

from ..base.errors import UserError
from ..engine.result import Result, RiskResult, UpliftResult
from ..tasks.risk import schema as risk
from ..tasks.uplift import schema as uplift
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
    schema, context = {"risk": risk, "uplift": uplift}[result.task.kind], Context()
    try:
        document = {
            "format": FORMAT,
            "version": MODEL.version,
            "recipe": recipe_document(result.recipe),
            "summary": schema.SUMMARY.write(result.summary, context),
            "model": schema.MODEL.write(result.model, context),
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
        _check(result)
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
    schema, kind = {"risk": (risk, RiskResult), "uplift": (uplift, UpliftResult)}[recipe.task.kind]
    result: Result = kind(
        recipe,
        schema.MODEL.read(document["model"], context),
        schema.SUMMARY.read(document["summary"], context),
    )
    return result


def _check(result: Result) -> None:
    model = result.model
    blank = pd.DataFrame({plan.name: [np.nan] for plan in model.plans})
    if isinstance(result, UpliftResult):
        fits = result.model.uplift(blank).shape == result.model.risk(blank).shape == (1,)
    else:
        count, threshold = len(result.summary.classes), result.model.threshold
        fits = result.model.probabilities(blank).shape == (1, count) and (count == 2) == (
            threshold is not None and 0 <= threshold <= 1
        )
    if not fits:
        raise SchemaError("the model does not fit its summary")
