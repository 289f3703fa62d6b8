"""A time task at work. It is judged as a risk task is, on windows of people who were held out."""

from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from ...base.arrays import Floats
from ...base.errors import UserError
from ...base.reporter import collecting_notes, note
from ...data.calendar import day_at
from ...data.dataset import Labelled
from ...data.splits import Fold, k_folds
from ...data.time.clocks import Clocks
from ...data.time.reading import check_horizon, read_timeline
from ...data.time.timing import EVENT, OTHER
from ...data.time.windows import Cases, windows_of
from ...engine.folds import Step
from ...evaluation.censored import censored_draws
from ...evaluation.drift import Spread, spreads
from ...evaluation.expected import expected, level_doubt, period_doubt
from ...evaluation.intervals import Bootstrap, Estimate
from ...evaluation.metrics import ranking_draws
from ...evaluation.seasons import in_season, seasons
from ..risk.experiment import RiskExperiment, check_forced
from ..risk.fit import selecting
from ..risk.held_out import held_out_rows
from ..risk.plausibility import plausibility_notice
from ..risk.result import RiskResult
from ..risk.task import RiskTask
from .cases import gather_cases, read_features
from .evidence import TimeEvidence
from .fit import (
    BackTestFit,
    FinalTimeFit,
    PeopleFold,
    TimeFit,
    fitting_final,
    fitting_hazards,
    foreseeing,
)
from .model import TimeModel
from .result import TimeResult
from .summary import BackTest, TimeSummary
from .task import TimeTask, fits_hazards, fold_count

CLASSES = ["no event", "event"]


class TimeExperiment(RiskExperiment):
    task: TimeTask

    def gather(self) -> Labelled:
        table, task, roles = self.table, self.task, self.recipe.roles
        timing = task.timing
        with collecting_notes() as self._caveats:
            self._timeline = timeline = read_timeline(table, task.target, timing)
        check_horizon(timeline, timing.horizon)
        names = self.feature_names(timing.columns)
        self._clocks = clocks = Clocks.of(table, timing, timeline, names)
        with collecting_notes() as drifts:
            frame, paces = read_features(table, timeline, clocks, names, roles)
        self._caveats += drifts
        for text in self._caveats:
            note(text)
        forced = [*task.pipeline.forced_in, *task.pipeline.forced_out]
        check_forced(forced, {*table.columns, *frame.columns})
        if self.recipe.split.kind in ("hold-out", "date"):
            note("A time model is always tested in folds of people, and by a back-test.")
        dataset = gather_cases(table, timing, timeline, frame, roles, clocks)
        is_open = timeline.is_open[dataset.rows]
        self._cases = Cases(dataset, paces, clocks.served, timing.horizon, is_open)
        self._windows = windows_of(self._cases)
        return self._windows

    def folds(self, seed: int) -> list[Fold]:
        windows, folds = self._windows.outcome, list[Fold]()
        for people in k_folds(self._cases.dataset, self._fold_count, seed):
            held_out = np.isin(windows.case, people.test)
            if windows.take(np.flatnonzero(~held_out)).sizes().min() < 2 or not held_out.any():
                raise UserError(
                    f"There are too few distinct people with the event for {self._fold_count} "
                    "folds; count more kinds of exit, or add history."
                )
            train, test = np.flatnonzero(~held_out), np.flatnonzero(held_out)
            folds.append(PeopleFold(train, test, people.train, people.test))
        return folds

    @property
    def _fold_count(self) -> int:
        return fold_count(self.recipe.split, len(self.table))

    def describe_split(self) -> str:
        return f"fully observed windows of people held out in {self._fold_count} folds"

    def steps(self, task: RiskTask, comparing: bool) -> list[Step]:
        task = self._in_its_own_names(task)
        steps = super().steps(task, comparing)
        if fits_hazards(task.pipeline):
            steps = [
                Step(selecting, (task.pipeline.selection,)),
                Step(fitting_hazards, (comparing,)),
            ]
        return steps if comparing else [*steps, Step(foreseeing)]

    def final_steps(self) -> list[Step]:
        return [Step(fitting_final, (self._in_its_own_names(self.task).pipeline, self._clocks))]

    def _in_its_own_names(self, task: RiskTask) -> RiskTask:
        """A date of birth that is forced in or out stands for the age that it gives."""
        ages = {birth: age for age, birth in self._clocks.sources.items()}
        forced = {
            side: [ages.get(name, name) for name in getattr(task.pipeline, side)]
            for side in ("forced_in", "forced_out")
        }
        return task.but(pipeline=task.pipeline.but(**forced))

    def result(self, final: Any, fits: dict[Fold, Any], notes: list[str]) -> RiskResult:
        return self._result(final, list(fits.values()), notes)

    def _result(self, final: FinalTimeFit, fits: list[TimeFit], notes: list[str]) -> RiskResult:
        timeline, cases, folds = self._timeline, self._cases.dataset, [one.fit for one in fits]
        still_open = np.concatenate([one.open_cases for one in fits])
        order = np.argsort(still_open)
        still_open, curves = still_open[order], np.vstack([one.curves for one in fits])[order]
        evidence = TimeEvidence(
            **vars(self._evidence(final, folds)),
            open_rows=cases.rows[still_open],
            curves=curves,
            event_rows=timeline.event_rows,
        )
        windows = self._windows.outcome.take(held_out_rows(evidence.folds))
        risks = np.concatenate([fold.probabilities[:, 1] for fold in evidence.folds])
        doubt = _level_doubt(self._cases, curves[:, -1], cases.outcome.stop[still_open])
        if cases.outcome.on_calendar:
            doubt += period_doubt(risks, windows.labels, windows.ago)
        events = len(timeline.event_rows)
        shared = self._summary(final, folds, notes).but(classes=CLASSES, rows=len(cases))
        if len(still_open):  # new files are to be compared with the rows that are open now
            shared = shared.but(
                spreads=spreads(cases.features.take(still_open), final.model.plans),
                score_spread=Spread.of(pd.Series(curves[:, -1])),
            )
        season, stray = self._season(final.model)
        steps, mark_doubt = in_season(curves, season), doubt + 1 / events + stray
        summary = TimeSummary(
            **dict(shared),
            horizon=self._cases.horizon,
            unit=timeline.unit,
            as_of=_day(timeline.as_of),
            since=_day(timeline.since),
            events=events,
            other_exits=int((timeline.is_first & (timeline.spells.kind == OTHER)).sum()),
            open_rows=len(still_open),
            forecast=expected(curves[:, -1], doubt),
            by_mark=[expected(one, mark_doubt) for one in steps.T],
            doubt=doubt,
            season=season.tolist(),
            mark_doubt=mark_doubt,
            **self._from_entry(fits),
            back_test=self._back_test(final.back_test) if final.back_test else None,
            caveats=self._caveats,
        )
        return self._decided(TimeResult(self.recipe, final.model, summary, evidence))

    def _season(self, model: TimeModel) -> tuple[Floats, float]:
        timeline, marks = self._timeline, model.marks
        spells, rows = timeline.spells, timeline.event_rows
        if timeline.as_of is None or marks[0] != 1 or spells.grain > 1:
            return np.ones(len(marks)), 0
        zero = timeline.standing.recorded - spells.recorded - spells.by_period / 2
        first = float((zero + spells.entry)[timeline.is_first].min())
        factors, stray = seasons(zero[rows] + spells.stop[rows] + 1e-6, first, timeline.as_of)
        factors = factors[(timeline.as_of + marks - 0.5).astype(int) % 12]
        if np.ptp(factors) and not fits_hazards(self.task.pipeline):
            # Windows follow the calendar, so their timing has the seasons in it already.
            factors /= np.diff(model.timing, prepend=0).clip(1e-3) * len(marks)
        return factors, stray

    def _from_entry(self, fits: list[TimeFit]) -> dict[str, Any]:
        entering = self._cases.dataset.take(np.concatenate([one.entering_cases for one in fits]))
        spells, horizon = entering.outcome, self._cases.horizon
        followed = spells.stop - spells.entry
        draws = censored_draws(
            np.concatenate([one.entry_risks for one in fits]),
            np.where(abs(followed - horizon) <= spells.leeway, horizon, followed),
            spells.kind,
            horizon,
            Bootstrap(entering.groups, self.recipe.seed),
        )
        return {f"entry_{name}": Estimate.from_draws(one) for name, one in draws.items()}

    def _back_test(self, fit: BackTestFit) -> BackTest:
        windows, as_of = fit.windows, self._timeline.as_of
        labels, spells = windows.outcome.labels, self._cases.dataset.outcome
        served = spells.watched[windows.outcome.case] - self._cases.horizon
        bootstrap = Bootstrap(windows.groups, self.recipe.seed)
        return BackTest(
            start=None if as_of is None else day_at(as_of - self._cases.horizon),
            rows=len(windows),
            foreseen=expected(fit.risks, _level_doubt(fit.known, fit.risks, served)),
            events=int(labels.sum()),
            auc=Estimate.from_draws(ranking_draws(fit.risks, labels, bootstrap)["auc"]),
        )

    def _notice(self, task: RiskTask, auc: Estimate, importances: dict[str, float]) -> str | None:
        """Without the roles, since the checklist that they lead to asks who has ever left."""
        return plausibility_notice(self.recipe.but(roles={}), task, self.table, auc, importances)


def _level_doubt(cases: Cases, risks: Floats, served: Floats) -> float:
    """For open cases with these risks and times served."""
    spells = cases.dataset.outcome
    is_event = spells.kind == EVENT
    if spells.by_period:
        return 1 / len(np.unique(cases.dataset.groups[is_event]))
    return level_doubt(risks, served + cases.horizon / 2, spells.stop[is_event])


def _day(months: float | None) -> date | None:
    return None if months is None else day_at(months)
