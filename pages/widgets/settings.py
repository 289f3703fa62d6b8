"""The specialist options that the modelling pages fold away."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from risklift.core.data.preparation import Binning
from risklift.core.data.splits import K_FOLD_UP_TO, THREE_FOLDS_ABOVE
from risklift.core.engine.pipeline import Pipeline
from risklift.core.evaluation.thresholds import RULES
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.project.project import Project
from risklift.core.project.settings import GridSettings

from .inputs import method, method_options, number, one_of

_SPLITS = {"auto": "Automatic", "k-fold": "K-fold", "hold-out": "Hold-out", "date": "By date"}
_AUTOMATIC = {
    "risk": f"Automatic is five folds up to {K_FOLD_UP_TO:,} rows, and a hold-out above that.",
    "time": f"People are held out in folds: automatic takes three above {K_FOLD_UP_TO:,} rows.",
    "uplift": (
        "Automatic ranks each fold by a model of the folds before it. "
        f"Above {THREE_FOLDS_ABOVE:,} rows it always takes three; choose K-fold for more."
    ),
}
_BINS = {"none": "As they are", "equal-width": "Equal-width bins", "quantile": "Quantile bins"}


def split_options(project: Project, task: str = "risk") -> None:
    split, dates = project.shared.split, project.table.named("date")
    first, second, third, fourth = st.columns(4)
    with first:
        kinds = {kind: label for kind, label in _SPLITS.items() if dates or kind != "date"}
        if task == "risk" and project.risk.time.shape:
            task, kinds = "time", {kind: _SPLITS[kind] for kind in ("auto", "k-fold")}
        split = split.but(kind=one_of("Split", "split", split.kind, kinds, help=_AUTOMATIC[task]))
    with second:
        kind = split.settled(len(project.table)).kind if task == "risk" else split.kind
        if kind in ("auto", "k-fold"):
            about = "The rows are dealt into this many folds, which are held out in turn."
            split = split.but(folds=number("Folds", "folds", split.folds, 2, 20, help=about))
        else:
            about = "The share of rows kept for testing."
            share = number(
                "Test share", "test share", split.test_share, 0.05, 0.6, step=0.05, help=about
            )
            split = split.but(test_share=share)
    with third:
        about = "The same seed, settings and file give the same numbers."
        seed = number("Seed", "seed", project.shared.seed, 0, 2**31 - 1, help=about)
    with fourth:
        date_column = None
        if split.kind == "date":
            about = "The model trains on the earlier rows and is tested on the later ones."
            date_column = one_of(
                "Date", "split date", split.date_column or dates[0], dates, help=about
            )
    project.shared = project.shared.but(split=split.but(date_column=date_column), seed=seed)


def threshold_options(project: Project) -> None:
    if project.risk.chosen_target().classes:
        return
    rule = project.risk.threshold
    first, second, *_ = st.columns(4)
    with first:
        about = "Rows are flagged from this risk upwards. It is chosen on training rows."
        kinds = {
            kind: text[0].upper() + text[1:]
            for kind, text in RULES.items()
            if kind != "money" or rule.kind == kind
        }
        rule = rule.but(kind=one_of("Cut-off", "threshold", rule.kind, kinds, help=about))
    if rule.kind == "fixed":
        with second:
            about = "The risk from which a row is flagged."
            rule = rule.but(
                probability=number("Flag from", "flag from", rule.probability, 0.0, 1.0, help=about)
            )
    project.risk = project.risk.but(threshold=rule)


def grid_options(key: str, compared: GridSettings, places: Sequence[Any]) -> GridSettings:
    """The repeats and the column limit of a comparison, in two places."""
    with places[0]:
        about = "Each repeat deals the folds anew, which shows how stable a choice is."
        repeats = number("Repeats", f"{key} repeats", compared.grid.repeats, 1, 50, help=about)
    with places[1]:
        about = "0 lets each selector decide how many to keep."
        most = number("Column limit", f"{key} most", compared.max_features or 0, 0, help=about)
    return GridSettings(grid=compared.grid.but(repeats=repeats), max_features=most or None)


def pipeline_steps(
    key: str, pipeline: Pipeline, task: str, has_classifier: bool = True, prefix: str = ""
) -> Pipeline:
    """The choice of model, sampler and selector, side by side. `prefix` starts each label."""

    def label(words: str) -> str:
        return f"{prefix} {words}".strip().capitalize()

    places = iter(st.columns(4))
    if has_classifier:
        with next(places):
            model = method(label("model"), f"{key} model", pipeline.model, MODELS, task)
        with next(places):
            sampler = method(label("balancing"), f"{key} sampler", pipeline.sampler, SAMPLERS, task)
        pipeline = pipeline.but(model=model, sampler=sampler)
    with next(places):
        selectors = SELECTORS
        selector = method(label("selector"), f"{key} selector", pipeline.selector, selectors, task)
    most = 0
    if selector.name != "none":
        with next(places):
            about = "0 lets the selector decide how many to keep."
            now = pipeline.max_features or 0
            most = number(label("column limit"), f"{key} most", now, 0, help=about)
    return pipeline.but(selector=selector, max_features=most or None)


def pipeline_options(
    key: str, pipeline: Pipeline, task: str, has_classifier: bool = True
) -> Pipeline:
    first, second, *_ = st.columns(4)
    with first:
        about = "Bins let a linear model follow a curve, at the cost of detail."
        binning = pipeline.binning.but(
            kind=one_of("Numbers", f"{key} bins", pipeline.binning.kind, _BINS, help=about)
        )
    with second:
        if binning.kind == "none":
            binning = Binning()
        else:
            about = "The most bins for each number column."
            binning = binning.but(
                count=number("Bins", f"{key} bin count", binning.count, 2, 50, help=about)
            )
    selector = method_options(f"{key} selector", pipeline.selector, SELECTORS)
    pipeline = pipeline.but(binning=binning, selector=selector)
    if not has_classifier:
        return pipeline
    return pipeline.but(
        sampler=method_options(f"{key} sampler", pipeline.sampler, SAMPLERS),
        model=method_options(f"{key} model", pipeline.model, MODELS),
    )
