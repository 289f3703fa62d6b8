"""An uplift task at work: its dataset, its folds, and the adjustment that every figure rests on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...base.arrays import Floats, Integers
from ...base.errors import UserError
from ...data.dataset import Classes, Labelled
from ...data.splits import THREE_FOLDS_ABOVE, Fold, k_folds
from ...data.target import MIN_CLASS_ROWS, OUTCOME, TREATMENT, label_rows
from ...engine.experiment import Draws, Experiment
from ...engine.folds import FoldRunner, Step, Trial, distinct_notes
from ...evaluation.intervals import Bootstrap
from ...evaluation.qini import Ranking
from ...methods.uplift.nuisance import Nuisance
from .cell import UpliftCell
from .evaluation import uplift_cell, uplift_summary
from .evidence import UpliftEvidence
from .fit import FinalFit, UpliftScores, adjusting, finishing, fitting_steps, scoring
from .result import UpliftResult
from .task import MEANINGS, UpliftTask
from .verdict import judge

# Small tables are cross-fitted several times, since one shuffle's list is partly luck.
ROWS_TO_REPEAT = 12_000
MOST_REPEATS = 5
_ONE_FOLD = ("hold-out", "date")


class UpliftExperiment(Experiment[UpliftTask, Classes]):
    cell_type = UpliftCell
    _randomised = False  # said to be, and not contradicted by the data

    def gather(self) -> Labelled:
        task = self.task
        good = label_rows(self.table, task.outcome, OUTCOME)
        treated = label_rows(self.table, task.treatment, TREATMENT)
        if task.pipeline.forced_in or task.pipeline.forced_out:
            raise UserError(
                "Only risk models can force columns in or out; to leave one out of an uplift "
                "model, give it the role “ignored”."
            )
        dataset = self.dataset_of(Classes(good, 2), Classes(treated, 2))
        strata = dataset.strata
        distinct = [len(np.unique(dataset.groups[strata.labels == k])) for k in range(strata.count)]
        count, meaning = min(zip(distinct, MEANINGS, strict=True))
        if count < MIN_CLASS_ROWS:
            raise UserError(
                f"Uplift needs at least {MIN_CLASS_ROWS} distinct rows that are “{meaning}”, and "
                f"the file has {count}; add rows, or define the treatment differently."
            )
        return dataset

    def folds(self, seed: int) -> list[Fold]:
        if self.recipe.split.kind in _ONE_FOLD:
            return super().folds(seed)
        return in_sequence(self._cross_fit(seed))

    def describe_split(self) -> str:
        if self.recipe.split.kind in _ONE_FOLD:
            return self.recipe.split.describe()
        return (
            f"the rows were dealt into {self._piles} piles, and each was ranked by a model of "
            "those before it"
        )

    def steps(self, task: UpliftTask, comparing: bool) -> list[Step]:
        return [*fitting_steps(task.but(randomised=self._randomised)), Step(scoring)]

    def begin_run(self, runner: FoldRunner) -> list[Fold]:
        seed, most = self.recipe.seed, MOST_REPEATS if self.task.is_quick else 2
        count = max(min(ROWS_TO_REPEAT // len(self.dataset), most), 1)
        self._repeats = [self._cross_fit(seed + repeat) for repeat in range(count)]
        crossed = self._repeats[0]
        one_fold = self.recipe.split.kind in _ONE_FOLD
        self._judged = self.folds(seed) if one_fold else in_sequence(crossed)
        self._adjust(runner, [Trial.of(fold, seed, 0) for fold in crossed])
        return list(dict.fromkeys([*self._judged, *(f for one in self._repeats for f in one)]))

    def final_steps(self) -> list[Step]:
        return [*fitting_steps(self.task.but(randomised=self._randomised)), Step(finishing)]

    def result(
        self, final: FinalFit, fits: dict[Fold, UpliftScores], notes: list[str]
    ) -> UpliftResult:
        dataset, judged = self.dataset, self._judged
        evidence = UpliftEvidence(
            dataset.rows,
            dataset.groups,
            self._nuisance().take(np.argsort(self._adjusted_rows)),
            np.array(
                [_in_order(one, [fits[fold].uplift for fold in one]) for one in self._repeats]
            ),
            _held_out(judged),
            Ranking.of(*(fits[fold].uplift for fold in judged)),
            final.explanation,
        )
        fold_notes = [text for fit in fits.values() for text in fit.notes]
        notes += distinct_notes([*final.fitted.notes, *fold_notes])
        task, scores = self.task.but(randomised=self._randomised), {f: fits[f] for f in judged}
        summary = uplift_summary(
            task, self.table, dataset, final, evidence, scores, self.describe_split(), notes
        )
        return UpliftResult(self.recipe, final.fitted.model, summary, evidence)

    def begin_comparison(self, runner: FoldRunner, trials: Sequence[Trial]) -> None:
        self._judged, every = [trial.fold for trial in trials], np.arange(len(self.dataset))
        # A fold early in the sequence trains on few rows, but is adjusted from all the others.
        widest = [Fold(np.setdiff1d(every, fold.test), fold.test) for fold in self._judged]
        self._adjust(runner, [replace(t, fold=f) for t, f in zip(trials, widest, strict=True)])

    def ranking(self) -> tuple[tuple[str, ...], str | None]:
        nuisance, groups = self._nuisance(), self.dataset.groups[self._adjusted_rows]
        verdict = judge(nuisance, Ranking.of(np.zeros(len(groups))), groups, self._randomised)
        self._comparable = verdict.comparable
        if verdict.comparable:
            return self.task.ranked_by, None
        return ("unadjusted_qini",), (
            f"No adjusted Qini is estimable: {verdict.reason}. The unadjusted ones assume a "
            "randomised treatment, and otherwise reward finding who was treated."
        )

    def cell(
        self, task: UpliftTask, fits: list[UpliftScores], bootstrap: Bootstrap
    ) -> tuple[UpliftCell, Draws]:
        scores = dict(zip(self._judged, fits, strict=True))
        return uplift_cell(
            task, self.dataset, scores, self._nuisance(), self._comparable, bootstrap
        )

    @property
    def _piles(self) -> int:
        split = self.recipe.split
        large = split.kind != "k-fold" and len(self.dataset) > THREE_FOLDS_ABOVE
        return 3 if large else split.folds

    def _cross_fit(self, seed: int) -> list[Fold]:
        return k_folds(self.dataset, self._piles, seed)

    def _adjust(self, runner: FoldRunner, trials: Sequence[Trial]) -> None:
        self._adjusted_rows = _held_out([trial.fold for trial in trials])
        self._adjusting = runner.submit([Step(adjusting)], trials)
        if self.task.randomised:  # the fits rely on it, so they wait until it is checked
            groups = self.dataset.groups[self._adjusted_rows]
            self._randomised = self._nuisance().looks_randomised(groups)

    def _nuisance(self) -> Nuisance:
        """Of the adjusted rows, in their folds' order."""
        estimates = np.vstack([future.result().value for future in self._adjusting])
        nuisance = Nuisance.of(self.dataset, self._adjusted_rows, estimates)
        return nuisance.as_randomised() if self._randomised else nuisance


def in_sequence(crossed: list[Fold]) -> list[Fold]:
    """Folds whose errors do not depend on each other, so that the interval holds its level.

    In ordinary cross-validation each fold trains the model that ranks the others, and a fluke
    in the table is then confirmed twice.
    """
    tests = [fold.test for fold in crossed]
    earlier = [Fold(np.sort(np.concatenate(tests[:k])), tests[k]) for k in range(1, len(tests) - 1)]
    return [*earlier, crossed[-1]]


def _held_out(folds: list[Fold]) -> Integers:
    return np.concatenate([fold.test for fold in folds])


def _in_order(folds: list[Fold], parts: list[Floats]) -> Floats:
    """The parts, one per fold, put back in the cases' order."""
    return np.asarray(np.concatenate(parts)[np.argsort(_held_out(folds))])
