"""A risk task at work: its dataset, its fits and their held-out figures."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...base.errors import UserError, quoted
from ...base.reporter import note
from ...data.dataset import Classes, Labelled
from ...data.splits import Fold
from ...data.target import BUCKET, label_rows
from ...engine.experiment import Draws, Experiment
from ...engine.folds import FoldRunner, Step, Trial, distinct_notes
from ...engine.result import common_fields
from ...evaluation.curves import class_curves
from ...evaluation.drift import Spread
from ...evaluation.intervals import Bootstrap, Estimate, finite
from ...evaluation.metrics import baseline_figures, estimates, measure
from ...evaluation.profit import risk_bands
from ...evaluation.thresholds import amounts_of
from .cell import RiskCell
from .decisions import with_decisions
from .evidence import RiskEvidence
from .fit import (
    FinalFit,
    FoldFit,
    fitting,
    fitting_final,
    fitting_two_stages,
    resampling,
    selecting,
)
from .held_out import pooled, training_figures, with_thresholds
from .plausibility import plausibility_notice
from .result import RiskResult
from .summary import RiskSummary
from .task import RiskTask
from .two_stage import bucket_summary


class RiskExperiment(Experiment[RiskTask, Classes]):
    cell_type = RiskCell
    _buckets: Classes | None = None  # each case's real one, in a run with two stages

    def gather(self) -> Labelled:
        task, table = self.task, self.table
        labels = label_rows(table, task.target)
        if task.matured:
            labels = task.matured.applied_to(table, labels)
        forced, known = [*task.pipeline.forced_in, *task.pipeline.forced_out], set(table.columns)
        if task.first:
            forced += [*task.first.pipeline.forced_in, *task.first.pipeline.forced_out]
            known.add(task.first.column)
        check_forced(forced, known)
        withheld = [task.first.target.column] if task.first else []
        return self.dataset_of(Classes(labels, len(task.target.names)), withheld=withheld)

    def steps(self, task: RiskTask, comparing: bool) -> list[Step]:
        if task.first:
            return [Step(fitting_two_stages, (task, self._buckets))]
        return [
            Step(selecting, (task.pipeline.selection,)),
            Step(resampling, (task.pipeline.sampler_in_use,)),
            Step(fitting, (task.pipeline, comparing)),
        ]

    def begin_run(self, runner: FoldRunner) -> list[Fold]:
        folds = super().begin_run(runner)
        if first := self.task.first:
            labels = label_rows(self.table, first.target, BUCKET)
            self._buckets = Classes(labels[self.dataset.rows], len(first.target.names))
        return folds

    def final_steps(self) -> list[Step]:
        return [Step(fitting_final, (self.task, self._buckets))]

    def result(self, final: FinalFit, fits: dict[Fold, FoldFit], notes: list[str]) -> RiskResult:
        folds = list(fits.values())
        summary, evidence = self._summary(final, folds, notes), self._evidence(final, folds)
        return self._decided(RiskResult(self.recipe, final.model, summary, evidence))

    def _evidence(self, final: FinalFit, folds: list[FoldFit]) -> RiskEvidence:
        return RiskEvidence(
            self.dataset.rows,
            self.dataset.outcome.labels,
            self.dataset.groups,
            [fold.scores for fold in folds],
            final.fitted.validation_rows,
            final.fitted.validation_probabilities,
            final.explanation,
            folds[0].picture,
        )

    def _decided(self, undecided: RiskResult) -> RiskResult:
        result = with_decisions(undecided, self.table, self.task)
        notice = self._notice(self.task, result.summary.metrics["auc"], result.summary.importances)
        return replace(result, summary=result.summary.but(notice=notice))

    def _notice(self, task: RiskTask, auc: Estimate, importances: dict[str, float]) -> str | None:
        return plausibility_notice(self.recipe, task, self.table, auc, importances)

    def begin_comparison(self, runner: FoldRunner, trials: Sequence[Trial]) -> None:
        if first := self.task.first:
            note(f"Cells use neither “{first.target.column}” nor a prediction of it.")
        self._amounts = amounts_of(self.task.threshold, self.table, self.dataset.rows)

    def cell(
        self, task: RiskTask, fits: list[FoldFit], bootstrap: Bootstrap
    ) -> tuple[RiskCell, Draws]:
        labels = self.dataset.outcome.labels
        scores = [fit.scores for fit in fits]
        scores = with_thresholds(scores, task.threshold, labels, self._amounts)
        predictions = pooled(labels, scores)
        draws = measure(predictions, bootstrap).overall
        metrics = estimates(draws)
        notice = self._notice(task, metrics["auc"], {})
        cell = RiskCell(
            task=task,
            metrics=metrics,
            training=training_figures(labels, scores),
            confusion=predictions.confusion().tolist(),
            curves=class_curves(predictions),
            traces=[fit.selected.trace for fit in fits if fit.selected.trace],
            selecting_seconds=float(np.mean([fit.selected.seconds for fit in fits])),
            notes=distinct_notes([*filter(None, [notice]), *(n for s in scores for n in s.notes)]),
        )
        return cell, draws

    def _summary(self, final: FinalFit, folds: list[FoldFit], notes: list[str]) -> RiskSummary:
        """All but what depends on the cut-off."""
        recipe, task, table, dataset = self.recipe, self.task, self.table, self.dataset
        scores = [fold.scores for fold in folds]
        predictions, two_classes = (
            pooled(dataset.outcome.labels, scores),
            dataset.outcome.count == 2,
        )
        risks = predictions.probabilities[:, int(two_classes)]
        baseline = baseline_figures(predictions.labels, dataset.outcome.count)
        fitting_notes = [*final.notes, *(text for fold in scores for text in fold.notes)]
        buckets = None
        if final.model.buckets:
            predicted = [fold.buckets for fold in folds if fold.buckets]
            without = [fold.without_bucket for fold in folds if fold.without_bucket]
            buckets = bucket_summary(
                dataset, final.model.buckets, predicted, scores, without, recipe.seed
            )
        return RiskSummary(
            **common_fields(table, dataset, final.model.plans),
            importances=final.explanation.importances(),
            explained_rows=len(final.explanation.frame),
            class_counts=dataset.outcome.sizes().tolist(),
            held_out_rows=len(predictions.labels),
            split=self.describe_split(),
            method=task.describe(),
            notes=notes + distinct_notes(fitting_notes),
            classes=list(task.target.names),
            baseline={name: finite(value) for name, value in baseline.items()},
            score_spread=Spread.of(pd.Series(risks)),
            bands=risk_bands(risks, predictions.labels) if two_classes else [],
            curves=class_curves(predictions),
            learning=final.fitted.learning,
            clusters=tuple(final.fitted.clusters),
            buckets=buckets,
            balance=folds[0].counts,
        )


def check_forced(forced: Sequence[str], known: Collection[str]) -> None:
    if unknown := [name for name in forced if name not in known]:
        raise UserError(f"There is no column {quoted(unknown)} to force in or out; check the name.")
