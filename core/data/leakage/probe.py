"""The quick model with which the checklist measures columns."""

from collections.abc import Sequence

import numpy as np

from ...base.reporter import checkpoint
from ..table import Table
from ..target import Target, label_rows
from .single_columns import as_codes_or_numbers, sample_per_class

MOST_ROWS = 4_000


class Probe:
    """A small booster that says how well some columns predict, and which of them do the work."""

    def __init__(self, table: Table, target: Target, names: Sequence[str]) -> None:
        classes = label_rows(table, target)
        usable = np.flatnonzero(classes >= 0)
        self.class_count = len(target.groups)
        rows = usable[sample_per_class(classes[usable], MOST_ROWS // self.class_count)]
        self.classes = classes[rows]
        self.values = {name: as_codes_or_numbers(table.frame[name].iloc[rows]) for name in names}
        self.categories = {name for name in names if table.columns[name].kind == "category"}

    def measure(self, names: Sequence[str]) -> tuple[float, dict[str, float]]:
        """The AUC on held-out rows, and each column's share of the gain."""
        import lightgbm
        from sklearn.metrics import roc_auc_score

        checkpoint()
        if not names:
            return 0.5, {}
        X = np.column_stack([self.values[name] for name in names])
        categories = [place for place, name in enumerate(names) if name in self.categories]
        task = {"objective": "multiclass", "num_class": self.class_count}
        settings = {
            **(task if self.class_count > 2 else {"objective": "binary"}),
            "learning_rate": 0.25,
            "num_leaves": 12,
            "min_data_in_leaf": 10,
            "lambda_l2": 1.0,
            "max_bin": 63,
            "num_threads": 1,
            "force_col_wise": True,
            "verbosity": -1,
        }
        # The rows come shuffled within each class, so alternate ones make stratified halves.
        even = np.arange(len(X)) % 2 == 0
        aucs, gains = [], np.zeros(len(names))
        for learn in (even, ~even):
            data = lightgbm.Dataset(X[learn], self.classes[learn], categorical_feature=categories)
            booster = lightgbm.train(settings, data, num_boost_round=40)
            scores = booster.predict(X[~learn], num_threads=1)
            aucs.append(roc_auc_score(self.classes[~learn], scores, multi_class="ovr"))
            gains += booster.feature_importance("gain")
        shares = gains / (gains.sum() or 1)
        return float(np.mean(aucs)), dict(zip(names, shares.tolist(), strict=True))
