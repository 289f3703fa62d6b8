"""Each command is one call to the Python interface, with its flags as the keywords."""

from argparse import Namespace
from collections import defaultdict
from typing import Any

from . import printing
from .api import reading, training
from .api.arguments import check_outputs
from .core.base.errors import UserError
from .core.base.reporter import collecting_notes, reporting
from .core.evaluation.intervals import finite


def perform(options: Namespace) -> None:
    keywords = dict(vars(options))
    command, as_json = keywords.pop("command"), keywords.pop("json")
    del keywords["host"], keywords["port"]
    if "kind" in keywords:
        keywords["kind"] = {name: kinds[-1] for name, kinds in _pairs(keywords, "kind").items()}
    if "missing" in keywords:
        keywords["missing"] = _pairs(keywords, "missing")
    if "file" in keywords:
        keywords["data"] = keywords.pop("file")
    with reporting(printing.reporter()), collecting_notes() as notes:
        if command in _OTHERS:
            answer = _OTHERS[command](**keywords)
        else:
            answer = getattr(training, command)(**keywords).to_dict()
    answer["notes"] = [*notes, *answer.get("notes", [])]
    printing.show(answer, as_json)


def _inspect(**keywords: Any) -> dict[str, Any]:
    found = reading.inspect(**keywords)
    columns = found.reset_index().to_dict("records")
    for column in columns:
        mean = column.pop("mean")
        if column["kind"] == "number":
            column["mean"] = finite(mean)
    return {
        "rows": found.attrs["rows"],
        "read": found.attrs["read"],
        "columns": columns,
        "notes": found.attrs["notes"],
    }


def _score(model: Any, **keywords: Any) -> dict[str, Any]:
    check_outputs([keywords["out"]], model)
    scores = reading.load(model).score(**keywords)
    checks = {name: scores.attrs[name] for name in ("drift", "metrics")}
    return {"rows": len(scores), "out": str(keywords["out"]), **checks}


def _report(model: Any, out: Any) -> dict[str, Any]:
    check_outputs([out], model)
    reading.load(model).report(out)
    return {"out": str(out)}


_OTHERS: dict[str, Any] = {"inspect": _inspect, "score": _score, "report": _report}


def _pairs(keywords: dict[str, Any], flag: str) -> dict[str, list[str]]:
    values = defaultdict(list)
    for text in keywords[flag]:
        column, _, value = text.rpartition("=")
        if not column:
            raise UserError(f"--{flag} needs a column and a value; write it as COLUMN=VALUE.")
        values[column].append(value)
    return values
