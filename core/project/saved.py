"""A saved model, made ready for use on a project's table."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.errors import UserError
from ..base.reporter import collecting_notes
from ..data.table import Table
from ..engine.result import Explanation, Result
from ..store.model_file import open_model
from ..tasks.risk.result import RiskResult
from ..use.scoring.scores import read_for_scoring


@dataclass(frozen=True, eq=False)
class Opened:
    result: Result
    table: Table | None = None  # read as the training file was, and without its source
    sample: Explanation | None = None
    misfit: str | None = None  # why the model cannot be used on the table


def open_saved(saved: bytes | Result, table: Table | None) -> Opened:
    """For a worker, where even a model that crashed a library could do no harm.

    The table is read again from its source, so its values need not be sent.
    """
    result = open_model(saved) if isinstance(saved, bytes) else saved
    if table is None:
        return Opened(result)
    try:
        with collecting_notes() as notes:
            read = read_for_scoring(result, table.source, table.name, table.settings)
            sample = _sample(result, read) if isinstance(result, RiskResult) else None
    except UserError as error:
        return Opened(result, misfit=str(error))
    read = replace(read, source=b"", notes=tuple(one for one in notes if one not in read.notes))
    return Opened(result, read, sample)


def _sample(result: RiskResult, table: Table) -> Explanation:
    """As many rows as were explained in training, which is what the model can afford."""
    if (cases := result.current_cases(table)).index.empty:
        raise UserError(f"Every row of “{table.name}” has ended, so the model has none to score.")
    lots = np.random.default_rng(result.recipe.seed).permutation(len(cases))
    frame = result.model.inputs(cases.take(np.sort(lots[: result.summary.explained_rows])))
    return Explanation(frame, result.model.classifier.contributions(frame))
