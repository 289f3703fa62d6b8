"""A result as a zip of JSON and plain arrays. Opening one runs no code."""

import io
import zipfile
import zlib
from dataclasses import fields
from typing import Any

import numpy as np
import orjson
import pandas as pd

from ..base.errors import UserError
from ..data.limits import check_unpacked_size
from ..data.preparation import Preparation
from ..engine.model import Buckets, Classifier, RiskModel, UpliftModel
from ..engine.recipe import Recipe, UpliftTask
from ..engine.result import Result, RiskResult, RiskSummary, UpliftResult, UpliftSummary
from ..methods.models.card import Card, Characteristic, Slots
from ..methods.models.forms import Linear, Scorer, Surrogate
from ..methods.models.smooth_forms import Kernel, Network
from ..methods.models.trees import Trees
from ..methods.uplift.effects import Blend, FourClass, Lookup, Surface

FORMAT = "risklift-model"
FORMAT_VERSION = 1
SUFFIX = ".risklift"
MANIFEST = "manifest.json"

# These names, and the names of each form's fields, are the file format. Only they can be built.
FORMS: dict[str, Any] = {
    "risk": RiskModel,
    "uplift": UpliftModel,
    "buckets": Buckets,
    "classifier": Classifier,
    "four-class": FourClass,
    "blend": Blend,
    "surface": Surface,
    "lookup": Lookup,
    "scorer": Scorer,
    "card": Card,
    "characteristic": Characteristic,
    "slots": Slots,
    "linear": Linear,
    "trees": Trees,
    "kernel": Kernel,
    "network": Network,
    "surrogate": Surrogate,
}
_NAMES = {form: name for name, form in FORMS.items()}
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError),
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError),
)


def model_bytes(result: Result) -> bytes:
    arrays: list[Any] = []
    manifest = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "recipe": result.recipe.model_dump(mode="json", exclude_none=True),
        "summary": result.summary.model_dump(mode="json"),
        "model": _packed(result.model, arrays),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open(MANIFEST, "w") as file:
            file.write(
                orjson.dumps(manifest, option=orjson.OPT_INDENT_2 | orjson.OPT_SERIALIZE_NUMPY)
            )
        for number, array in enumerate(arrays):
            with archive.open(f"arrays/{number}.npy", "w") as file:
                np.save(file, array, allow_pickle=False)
    return buffer.getvalue()


def open_model(source: bytes) -> Result:
    try:
        with zipfile.ZipFile(io.BytesIO(source)) as archive:
            check_unpacked_size(sum(entry.file_size for entry in archive.infolist()))
            manifest = orjson.loads(archive.read(MANIFEST))
            if manifest["format"] != FORMAT:
                raise ValueError("another program's file")
            if manifest["version"] > FORMAT_VERSION:
                raise UserError("The model was saved by a newer Risklift; upgrade to open it.")
            return _checked(manifest, _unpacked(manifest["model"], archive, set()))
    except _DAMAGE:
        raise UserError(
            "This is not a Risklift model file, or it is damaged; save the model again."
        ) from None


def _packed(value: Any, arrays: list[Any]) -> Any:
    if isinstance(value, np.ndarray):
        arrays.append(value)
        return {"array": len(arrays) - 1}
    if isinstance(value, Preparation):
        return {"preparation": value.model_dump(mode="json")}
    if isinstance(value, tuple):
        return [_packed(item, arrays) for item in value]
    if type(value) in _NAMES:
        parts = {field.name: _packed(getattr(value, field.name), arrays) for field in fields(value)}
        return {"form": _NAMES[type(value)], **parts}
    return value


def _unpacked(value: Any, archive: zipfile.ZipFile, read: set[int]) -> Any:
    if isinstance(value, list):
        return tuple(_unpacked(item, archive, read) for item in value)
    if not isinstance(value, dict):
        return value
    if "array" in value:
        # Reading one array many times would get round the limit on size.
        if (number := int(value["array"])) in read:
            raise ValueError("an array is used twice")
        read.add(number)
        with archive.open(f"arrays/{number}.npy") as file:
            array = np.lib.format.read_array(file, allow_pickle=False)
            # The checksum is tested only on reaching the end.
            if file.read(1) or array.dtype.kind not in "if" or not np.isfinite(array).all():
                raise ValueError("not an array of plain numbers")
        return np.ascontiguousarray(array)
    if "form" not in value:
        return Preparation(**value["preparation"])
    parts = {name: _unpacked(part, archive, read) for name, part in value.items() if name != "form"}
    form = FORMS[value["form"]](**parts)
    if isinstance(form, Trees) and not form.is_sound():
        raise ValueError("damaged trees")
    return form


def _checked(manifest: dict[str, Any], model: Any) -> Result:
    """The result, once its model has scored a blank row in the shape that its summary promises."""
    recipe = Recipe(**manifest["recipe"])
    blank = pd.DataFrame({plan.name: [np.nan] for plan in model.plans})
    if isinstance(recipe.task, UpliftTask):
        if model.untreated is None or not model.uplift(blank).shape == model.risk(blank).shape == (
            1,
        ):
            raise ValueError("the model does not fit its summary")
        return UpliftResult(recipe, model, UpliftSummary(**manifest["summary"]))
    summary = RiskSummary(**manifest["summary"])
    two_classes = len(summary.classes) == 2
    if model.probabilities(blank).shape != (1, len(summary.classes)) or not (
        0 <= model.threshold <= 1 if two_classes else model.threshold is None
    ):
        raise ValueError("the model does not fit its summary")
    return RiskResult(recipe, model, summary)
