"""Each study's reported figures beside those of a live run."""

from collections.abc import Callable, Sequence
from typing import Any

from ..engine.comparison import AnyComparison, Cell, Comparison
from ..methods.selection.catalogue import SELECTORS
from ..present.tables import Rows


def beside_the_study(lesson: str, results: Sequence[Any]) -> Rows:
    figures: dict[str, Callable[..., Figures]] = {
        "q-learning": _q_learning,
        "hybrid": _hybrid,
        "dqn": _dqn,
        "ga-ann": _ga_ann,
        "lgwum": _lgwum,
    }
    return [
        {"Figure": name, "The study": reported or "not reported", "This run (95% interval)": ours}
        for name, reported, ours in figures[lesson](*results)
    ]


Figures = list[tuple[str, str, str]]


def _cell(comparison: Comparison[Cell], name: str) -> Cell:
    return next(
        cell
        for cell in comparison.cells
        if name in (cell.pipeline.selector.name, cell.pipeline.model.name)
    )


def _q_learning(comparison: AnyComparison, two_stages: Any) -> Figures:
    agent = _cell(comparison, "q-learning").metrics
    wrapper = min(
        _cell(comparison, name).metrics["accuracy"].value or 0 for name in ("forward", "backward")
    )
    return [
        ("Bucket accuracy", "62.8%", agent["accuracy"].text(".1%")),
        (
            "Its largest lead over a wrapper",
            "+4.2%",
            f"{(agent['accuracy'].value or 0) - wrapper:+.1%}",
        ),
        ("Bucket F1 (ours is the macro mean)", "0.63", agent["f1"].text(".2f")),
        ("Delinquency F1", "about 0.70", two_stages.summary.metrics["f1"].text(".2f")),
    ]


def _hybrid(comparison: AnyComparison) -> Figures:
    reported = {"hybrid": "0.984", "lasso": "0.983", "forward": "0.979", "none": "0.500"}
    return [
        (
            f"Accuracy: {SELECTORS[name].label}",
            figure,
            _cell(comparison, name).metrics["accuracy"].text(),
        )
        for name, figure in reported.items()
    ]


def _dqn(comparison: AnyComparison, _: Any) -> Figures:
    reported = {"dqn": ("F1 of the Q-network", "0.743"), "xgboost": ("F1 of XGBoost", "0.670")}
    return [
        (*texts, _cell(comparison, name).metrics["f1"].text()) for name, texts in reported.items()
    ]


def _ga_ann(comparison: AnyComparison, _: Any) -> Figures:
    metrics = _cell(comparison, "ga-ann").metrics
    return [
        ("Accuracy", "78.2%", metrics["accuracy"].text(".1%")),
        ("AUC", "", metrics["auc"].text()),
    ]


def _lgwum(grid: AnyComparison) -> Figures:
    best = grid.ranked("unadjusted_qini")[0].metrics
    return [
        ("Best unadjusted Qini in the grid", "0.0755", best["unadjusted_qini"].text()),
        ("The same cell, adjusted", "", best["qini"].text()),
    ]
