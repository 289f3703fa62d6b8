"""A trained model with its held-out figures, as Python users see it."""

from collections.abc import Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Unpack, get_args

import numpy as np
import pandas as pd

from ..core.base.errors import UserError, quoted
from ..core.base.reporter import note
from ..core.data.preparation import as_numbers
from ..core.data.table import Table
from ..core.data.target_choice import level_of
from ..core.engine import result as engine
from ..core.present.exports import beside, beside_typed, csv_pieces
from ..core.present.frames import metric_frame
from ..core.store.model_file import model_bytes
from ..core.store.recipe_file import recipe_document, recipe_text
from ..core.tasks.risk.result import RiskResult
from ..core.use.forecast import Cost, Forecast
from ..core.use.forecast_tables import forecast_workbook, input_caveats, line_frame
from ..core.use.scoring.scored_file import score_file, workbook_of
from ..core.use.scoring.scores import note_surprises, read_for_scoring
from .arguments import (
    Data,
    FilePath,
    Reading,
    as_path,
    check_outputs,
    passing_on_notes,
    plain_errors,
    read_settings,
    source_of,
    texts,
)
from .files import write_whole
from .question import Day, as_day

if TYPE_CHECKING:
    import shap

METRICS_SHOWN = 5


class Result:
    """A model, and how it did on rows that it did not train on.

    `train`, `uplift`, `run` and `load` give one. In a notebook it shows as a table and a chart.

    Attributes
    ----------
    finding : str
        The answer in a sentence or two.
    metrics : DataFrame
        Each metric's `value`, with the `low` and `high` ends of its 95% interval.
    importances : Series
        Each column's mean absolute SHAP value, largest first.
    tables : dict of DataFrame
        The detail: confusion, curves, calibration, fairness, a scorecard, deciles and so on.
    held_out : DataFrame
        Each held-out row's prediction, under the data's own index. A loaded model has none.
    method : str
    features : list of str
        The columns that new rows need.
    threshold : float or None
        The risk from which a row is flagged.
    verdict : str or None
        For uplift, "supported" or "unproven".
    notes : list of str
        What was set aside, filled in or assumed.
    recipe : dict
        Every setting, as `run` takes it.

    Examples
    --------
    >>> result = risklift.train(loans, "creditability", event="bad", model="scorecard")
    >>> list(result.metrics.columns)
    ['value', 'low', 'high']
    >>> "scorecard" in result.tables
    True
    """

    def __init__(
        self,
        result: engine.Result,
        row_labels: pd.Index[Any] | None = None,
        inputs: Sequence[FilePath] = (),
    ) -> None:
        self._result, self._row_labels = result, row_labels
        self._inputs = inputs  # the files that it was made from, which nothing may replace
        facts, summary = result.facts(), result.summary
        self.finding: str = facts.get("finding") or result.finding()
        self.metrics = metric_frame(result.metrics)
        self.importances = pd.Series(summary.importances, name="importance", dtype=float)
        self.method, self.features = summary.method, list(result.needed_columns())
        self.threshold: float | None = facts.get("threshold")
        self.verdict: str | None = facts.get("verdict")
        self.notes = list(result.notes)

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return self._result.tables()

    @property
    def held_out(self) -> pd.DataFrame:
        if self._row_labels is None:
            raise UserError("A saved model holds no rows; run its recipe for held-out predictions.")
        found = self._result.held_out()
        return found.set_axis(self._row_labels.take(found.index.to_numpy()))

    @property
    def recipe(self) -> dict[str, Any]:
        return deepcopy(recipe_document(self._result.recipe))

    def score(
        self,
        data: Data,
        *,
        reasons: engine.Reasons = "quick",
        as_of: Day = None,
        out: FilePath | None = None,
        **reading: Unpack[Reading],
    ) -> pd.DataFrame:
        """Score new rows.

        Parameters
        ----------
        data : DataFrame or path
            It needs only the columns in `features`.
        reasons : {"quick", "flagged", "all", "none"}, default "quick"
            Whose top three reasons to give. "quick" is flagged rows', unless that would be slow.
        as_of : date or str, optional
            For a time model, the day from which to look ahead. By default it is the data's
            latest date, or the model's own if that is later. A row that has ended gets no risk.
        out : path, optional
            Also write the scores here, as CSV or, for a name ending in .xlsx, as Excel.
        **reading
            How to read a file, as for `read`.

        Returns
        -------
        DataFrame
            The data with its own index and dtypes, followed by the columns that the command line
            adds. Its ``attrs`` hold `drift`, `metrics` if the rows have outcomes, and `notes`,
            which also come as a `RiskliftWarning`.

        Examples
        --------
        >>> result = risklift.train(loans[:800], "creditability", event="bad", model="logistic")
        >>> scores = result.score(loans[800:], reasons="none")
        >>> list(scores.columns[-2:]), int(scores.index[0])
        (['risk', 'decision'], 800)
        """
        with plain_errors(), passing_on_notes() as notes:
            if reasons not in (offered := get_args(engine.Reasons)):
                raise UserError(f"There are no “{reasons}” reasons; choose from {quoted(offered)}.")
            check_outputs([out], data, *self._inputs)
            settings = read_settings(reading)
            table, added, checks = score_file(
                self._result, *source_of(data), settings, reasons, as_day(as_of)
            )
            if out and (path := as_path(out)).suffix.lower() == ".xlsx":
                write_whole(path, [workbook_of(table, added)])
            elif out:
                write_whole(path, csv_pieces(beside_typed(table, added)))
        given = table.source if isinstance(table.source, pd.DataFrame) else table.frame
        scores = beside(given.reset_index(drop=True), added).set_axis(row_labels(table))
        metrics = {name: one.model_dump() for name, one in checks.metrics.items()}
        scores.attrs = {"drift": checks.drift, "metrics": metrics, "notes": notes}
        return scores

    def forecast(
        self,
        data: Data,
        *,
        by: str | None = None,
        cost: str | float | None = None,
        share: str | float = 1.0,
        open: Any = None,
        out: FilePath | None = None,
        **reading: Unpack[Reading],
    ) -> pd.DataFrame:
        """Add up the risks of the rows that are still open.

        On the training data, each row is scored by a model that did not train on it. A time
        model's forecast for each month is in ``tables["forecast"]``.

        Parameters
        ----------
        data : DataFrame or path
        by : str, optional
            A column to group by.
        cost, share : str or float, optional
            An event costs their product. Each is a column or a constant.
        open : value or list of values, optional
            For a model with no horizon, the target's values that are still open. By default they
            are those with no outcome or, if every row has one, the non-events.
        out : path, optional
            Also write an Excel workbook here, with the ranked list and its reasons.
        **reading
            How to read a file, as for `read`.

        Returns
        -------
        DataFrame
            For each group or for all, the open `rows`, and the expected `events` and any `cost`,
            each with the `_low` and `_high` ends of its 95% interval.

        Examples
        --------
        >>> book = "sample_data/synthetic_dated_loans.csv"
        >>> result = risklift.train(book, "status", event="Defaulted", model="logistic")
        >>> list(result.forecast(book, by="region", cost="amount", share=0.6).columns)
        ['rows', 'events', 'events_low', 'events_high', 'cost', 'cost_low', 'cost_high']
        """
        result = self._result
        with plain_errors(), passing_on_notes():
            if not isinstance(result, RiskResult):
                raise UserError("Only a risk model gives a forecast; use score for uplift.")
            check_outputs([out], data, *self._inputs)
            table = read_for_scoring(result, *source_of(data), read_settings(reading))
            target = result.task.target.column
            values = [level_of(table, table.column(target), one) for one in texts(open)] or None
            costs = None if cost is None else Cost(amount=cost, share=share)
            found = Forecast(result.outlook(table, values), table, costs)
            column = None if by is None else by if by in found.outlook.cases else table.column(by)
            for text in input_caveats(found):
                note(text)
            if out:
                write_whole(as_path(out), [forecast_workbook(result, found, column)])
            return line_frame(found.by(column) if column else [found.total()], column or "group")

    # Quoted, or help() would look for it on this method, which has the library's name.
    def shap(self, data: Data, **reading: Unpack[Reading]) -> "shap.Explanation":  # noqa: UP037
        """Share each row's score out among its columns.

        Parameters
        ----------
        data : DataFrame or path
        **reading
            How to read a file, as for `read`.

        Returns
        -------
        shap.Explanation
            One value for each original column. With the base value, they add up to the log-odds
            of the risk, or to the uplift. With several classes, a last axis holds one for each.
            A time model explains only the open rows; with “auto”, the values add up to the log
            hazard, averaged over the horizon.

        Examples
        --------
        >>> result = risklift.train(loans, "creditability", event="bad", model="logistic")
        >>> result.shap(loans[:5]).values.shape == (5, len(result.features))
        True
        """
        import shap

        with plain_errors(), passing_on_notes():
            table = read_for_scoring(self._result, *source_of(data), read_settings(reading))
            if (cases := self._result.cases(table)).index.empty:
                raise UserError("Every row has ended, so there is no risk to explain.")
            note_surprises(self._result, cases)
            inputs, values, base, outputs = self._result.attribution(cases)
        one = len(outputs) == 1
        return shap.Explanation(
            values[:, 0] if one else values.transpose(0, 2, 1),
            base[:, 0] if one else base,
            data=np.column_stack([_as_numbers(inputs[name]) for name in inputs]),
            display_data=inputs.to_numpy(dtype=object),
            feature_names=list(inputs.columns),
            output_names=None if one else outputs,
        )

    def save(self, path: FilePath) -> None:
        """Save the model for `load`, the app or the command line.

        Parameters
        ----------
        path : path
            By custom it ends in .risklift. It is written whole or not at all.

        Examples
        --------
        >>> risklift.train(loans, "creditability", event="bad", model="tree").save("a.risklift")
        """
        self._write(path, model_bytes(self._result))

    def save_recipe(self, path: FilePath) -> None:
        """Save every setting as TOML, for `run`, the app or the command line.

        Parameters
        ----------
        path : path

        Examples
        --------
        >>> risklift.train(loans, "creditability", event="bad", model="tree").save_recipe("a.toml")
        """
        self._write(path, recipe_text(self._result.recipe).encode())

    def report(self, path: FilePath) -> None:
        """Write the report, as one HTML page that opens offline and holds no rows.

        Parameters
        ----------
        path : path

        Examples
        --------
        >>> risklift.train(loans, "creditability", event="bad", model="tree").report("a.html")
        """
        from ..core.present.report import report

        self._write(path, report(self._result).encode())

    def to_dict(self) -> dict[str, Any]:
        """The result as the command line's --json prints it.

        Returns
        -------
        dict

        Examples
        --------
        >>> risklift.train(loans, "creditability", event="bad", model="tree").to_dict()["rows"]
        1000
        """
        result = self._result
        return {
            "finding": self.finding,
            "rows": result.summary.rows,
            "features": self.features,
            "metrics": {name: one.model_dump() for name, one in result.metrics.items()},
            "notes": self.notes,
        } | result.facts()

    def __repr__(self) -> str:
        shown = self.metrics.head(METRICS_SHOWN).to_string(float_format="{:.3f}".format, na_rep="")
        return "\n".join([self._heading, shown, *(f"note: {text}" for text in self.notes)])

    def _repr_html_(self) -> str:
        from ..core.present.notebook import card

        title = "How much each column moves the score"
        return card(
            self._heading, self.metrics.head(METRICS_SHOWN), title, self.importances, self.notes
        )

    def _write(self, path: FilePath, content: bytes) -> None:
        check_outputs([path], *self._inputs)
        write_whole(as_path(path), [content])

    @property
    def _heading(self) -> str:
        return f"{self.method}. {self.finding}"


def row_labels(table: Table) -> pd.Index[Any]:
    return (table.source if isinstance(table.source, pd.DataFrame) else table.frame).index


def _as_numbers(column: pd.Series[Any]) -> Any:
    """Some of shap's plots take only numbers, so a category gives its codes."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.codes.where(column.notna())
    return as_numbers(column)
