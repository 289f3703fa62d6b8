"""A task at work on one table. A subclass says what to fit and how to judge it, never where."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar

from ..base.arrays import Floats
from ..base.errors import UserError, quoted
from ..base.reporter import note
from ..data.dataset import Classes, Dataset, Outcome, gather_dataset
from ..data.roles import features, id_columns, role_notes
from ..data.splits import Fold, outer_folds
from ..data.table import Table
from ..evaluation.intervals import Bootstrap
from .comparison import Cell
from .folds import FoldRunner, Step, Trial
from .recipe import Recipe
from .result import Result
from .task import Task

Draws = dict[str, Floats]  # each metric on the real rows, and then on each bootstrap draw


class Experiment[T: Task, Y: Outcome]:
    cell_type: ClassVar[type[Cell]] = Cell

    def __init__(self, recipe: Recipe, task: T, table: Table) -> None:
        self.recipe, self.task, self.table = recipe, task, table
        self.dataset = self.gather()

    def gather(self) -> Dataset[Y]:
        """The rows to learn from; see `dataset_of`."""
        raise NotImplementedError

    def folds(self, seed: int) -> list[Fold]:
        """Those whose held-out rows judge a model."""
        return outer_folds(self.dataset, self.recipe.split, seed)

    def describe_split(self) -> str:
        return self.recipe.split.settled(len(self.dataset)).describe()

    def steps(self, task: T, comparing: bool) -> list[Step]:
        """From a trial's training rows to predictions for its held-out ones."""
        raise NotImplementedError

    # A single run.

    def begin_run(self, runner: FoldRunner) -> list[Fold]:
        """Start any work that the fits or the result rest on, and give the folds to fit."""
        return self.folds(self.recipe.seed)

    def final_steps(self) -> list[Step]:
        """The fit on all rows."""
        raise NotImplementedError

    def result(self, final: Any, fits: dict[Fold, Any], notes: list[str]) -> Result:
        raise NotImplementedError

    # A comparison.

    def begin_comparison(self, runner: FoldRunner, trials: Sequence[Trial]) -> None:
        """Start any work that all the cells rest on."""

    def ranking(self) -> tuple[tuple[str, ...], str | None]:
        """The metrics by which cells can be ranked here, and any caveat on that."""
        return self.task.ranked_by, None

    def cell(self, task: T, fits: list[Any], bootstrap: Bootstrap) -> tuple[Cell, Draws]:
        """One candidate's figures. The bootstrap is over the trials' held-out rows, in order."""
        raise NotImplementedError

    def dataset_of(
        self, outcome: Y, arm: Classes | None = None, withheld: Collection[str] = ()
    ) -> Dataset[Y]:
        """From an outcome and any arm for every row of the table, with the recipe's features."""
        table, split, date_column = self.table, self.recipe.split, None
        if split.kind == "date" and split.date_column:
            date_column = table.column(split.date_column)
            note(f"“{date_column}” orders the split, so it is not a feature.")
        names = [name for name in self.feature_names(withheld) if name != date_column]
        ids = id_columns(table, self.recipe.roles)
        return gather_dataset(table, names, outcome, date_column, ids, arm)

    def feature_names(self, withheld: Collection[str] = ()) -> list[str]:
        """The recipe's, with notes on the columns that are not among them."""
        table, roles = self.table, self.recipe.roles
        answers = set(map(table.column, [*(one.column for one in self.task.answers), *withheld]))
        names = [name for name in features(roles) if name not in answers]
        if absent := [name for name in names if name not in table.columns]:
            raise UserError(
                f"The file lacks {quoted(absent)}; add them, or change the recipe's roles."
            )
        if unknown := [name for name in table.columns if name not in {*roles, *answers}]:
            note(f"Not used, having no role in the recipe: {quoted(unknown)}.")
        for text in (*table.notes, *role_notes(roles)):
            note(text)
        return names
