"""Methods compared on the same folds, as Python users see them."""

from copy import deepcopy
from typing import Any

import pandas as pd

from ..core.base.errors import UserError, quoted
from ..core.engine.comparison import AnyComparison
from ..core.engine.recipe import Recipe
from ..core.present.comparison_tables import comparison_finding, failures, leaderboard_rows
from ..core.present.frames import estimate_frame, metric_frame
from ..core.store.recipe_file import recipe_document


class Comparison:
    """What `compare` gives. In a notebook it shows as a table and a chart.

    Attributes
    ----------
    finding : str
    metric : str
        The one by which the leaderboard is ranked.
    leaderboard : DataFrame
        Best first: the metric's `value`, `low` and `high`; the `gap` to the leader on the same
        rows, with `gap_low` and `gap_high`; whether that is a `tie`; and `seconds` for one fold.
    metrics : DataFrame
        Every metric's `value`, `low` and `high`, by cell and metric.
    notes : list of str
        Any cell that failed is named here, and is in neither table.

    Examples
    --------
    >>> recipe = risklift.train(loans, "creditability", event="bad", model="tree").recipe
    >>> found = risklift.compare(recipe | {"grid": {"samplers": [{"name": "smote"}]}}, loans)
    >>> found.metric, list(found.leaderboard.index)
    ('auc', ['SMOTE + Decision tree'])
    """

    def __init__(self, comparison: AnyComparison, recipe: Recipe) -> None:
        self._comparison, self._recipe = comparison, recipe
        self.metric = metric = comparison.headline
        self.finding = comparison_finding(comparison, metric)
        self.notes = [*failures(comparison), *comparison.notes]
        self._cells = cells = {comparison.name_of(cell): cell for cell in comparison.ranked()}
        gaps = estimate_frame((cell.behind[metric] for cell in cells.values()), cells, "cell")
        self.leaderboard = (
            estimate_frame((cell.metrics[metric] for cell in cells.values()), cells, "cell")
            .join(gaps.set_axis(["gap", "gap_low", "gap_high"], axis="columns"))
            .assign(
                tie=[cell.ties_for_the_lead(metric) for cell in cells.values()],
                seconds=[cell.seconds for cell in cells.values()],
            )
        )
        frames = {name: metric_frame(cell.metrics) for name, cell in cells.items()}
        self.metrics = pd.concat(frames, names=["cell"]) if frames else metric_frame({})

    def recipe_of(self, cell: str) -> dict[str, Any]:
        """The recipe of one cell, to `run` it for a model.

        Parameters
        ----------
        cell : str
            A name in the leaderboard's index.

        Returns
        -------
        dict

        Examples
        --------
        >>> recipe = risklift.train(loans, "creditability", event="bad", model="tree").recipe
        >>> found = risklift.compare(recipe | {"grid": {"models": [{"name": "logistic"}]}}, loans)
        >>> risklift.run(found.recipe_of(found.leaderboard.index[0]), loans).method
        'Logistic regression'
        """
        if cell not in self._cells:
            raise UserError(f"There is no cell “{cell}”; choose from {quoted(self._cells)}.")
        return deepcopy(recipe_document(self._recipe.but(task=self._cells[cell].task, grid=None)))

    def to_dict(self) -> dict[str, Any]:
        """The comparison as the command line's --json prints it.

        Returns
        -------
        dict

        Examples
        --------
        >>> recipe = risklift.train(loans, "creditability", event="bad", model="tree").recipe
        >>> list(risklift.compare(recipe, loans).to_dict())
        ['finding', 'leaderboard', 'cells', 'notes']
        """
        comparison, kept = self._comparison, {"error", "metrics", "behind", "seconds"}
        cells = [
            {"name": comparison.name_of(cell), "stage": cell.pipeline.model_dump(mode="json")}
            | cell.model_dump(mode="json", include=kept)
            for cell in comparison.cells
        ]
        leaderboard = leaderboard_rows(comparison, self.metric)
        return {
            "finding": self.finding,
            "leaderboard": leaderboard,
            "cells": cells,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        shown = self.leaderboard.to_string(float_format="{:.3f}".format)
        return "\n".join([self.finding, shown, *(f"note: {text}" for text in self.notes)])

    def _repr_html_(self) -> str:
        from ..core.present.notebook import card

        title = f"Gap to the leader in {self._comparison.metrics[self.metric].label}"
        shown = self.leaderboard[["value", "low", "high", "tie"]]
        return card(self.finding, shown, title, self.leaderboard["gap"], self.notes)
