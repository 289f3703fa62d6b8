"""A study as a guided lesson, and a mistake as a demonstration."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.base.errors import quoted
from core.jobs.calls import run_demonstration, run_lesson
from core.output import comparison_tables, findings, tables
from core.output.escaping import for_markdown
from core.output.figures import performance, uplift
from core.output.figures.comparison import cell_series, score_by_size
from core.output.figures.contrasts import contrasts
from core.output.lesson_figures import beside_the_study
from core.study.comparison_result import Comparison
from core.study.contrasts import DEMONSTRATIONS
from core.study.lessons import LESSONS
from core.study.result import RiskResult
from core.study.uplift_grid_result import UpliftGrid

from . import display
from .learning import show_learning, show_live_learning
from .lesson_hand_over import try_lesson
from .q_learning import show_live_rewards, show_q_learning
from .two_stage import show_buckets
from .visitors import current_workspace
from .work import submit, watch


def show_lesson(name: str) -> None:
    lesson, workspace, key = LESSONS[name], current_workspace(), f"lesson {name}"
    display.answer(lesson.question)
    st.write(lesson.method)
    formula, symbols = st.columns([3, 2], vertical_alignment="center")
    formula.latex(lesson.formula)
    symbols.caption(lesson.symbols)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Run it live", type="primary"):
            submit(key, run_lesson, name)
        if st.button("Try it on my file"):
            try_lesson(lesson)
        st.caption(f"On the sample “{lesson.sample.title}”. After {lesson.source}.")
    watch(key, _show_live)
    if done := workspace.done(key):
        display.grid(beside_the_study(name, done.result))
        st.write(f"{lesson.data} {lesson.caution}")
        compared, *models = done.result
        views: dict[str, Callable[[Any], None]] = {
            "selectors": _show_selectors,
            "models": _show_models,
            "uplift": _show_uplift,
        }
        views[lesson.compares](compared)
        for result in models:
            _show_model(result)


def show_demonstration(name: str) -> None:
    about, workspace, key = DEMONSTRATIONS[name], current_workspace(), f"demonstration {name}"
    display.answer(about.story)
    done = workspace.done(key)
    if st.button("Run it with new luck" if done else "Run it live", type="primary"):
        seed = workspace.choices[key] = workspace.choices.get(key, -1) + 1
        submit(key, run_demonstration, name, seed)
    watch(key)
    sides = (("wrong", f"Wrong: {about.wrong}"), ("right", f"Right: {about.right}"))
    for place, (side, heading) in zip(st.columns(2), sides, strict=True):
        with place.container(border=True):
            st.markdown(f"**{heading}**")
            for contrast in done.result if done else ():
                st.markdown(f"{contrast.figure}:  \n**{getattr(contrast, side).text()}**")
    if done:
        display.chart(contrasts(done.result), caption="Brackets and whiskers are 95% intervals.")


def _show_live(news: dict[str, Any]) -> None:
    show_live_rewards(news)
    show_live_learning(news)


def _show_model(result: RiskResult) -> None:
    if result.summary.buckets:
        show_buckets(result.summary.buckets)
    if result.summary.learning:
        show_learning(result.summary.learning, "From the final fit on all rows.")


def _show_uplift(result: UpliftGrid) -> None:
    st.write(findings.uplift_grid_finding(result))
    curves = {cell.stage.describe(): cell.curve for cell in result.cells[:5] if cell.curve}
    if curves:
        display.chart(uplift.qini(curves, shaded=False), "Adjusted Qini curves of the plain models")
    display.grid(tables.uplift_grid_rows(result), column_config={"Variant": {"width": 200}})


def _show_selectors(result: Comparison) -> None:
    st.write(comparison_tables.selection_finding(result))
    st.caption(
        for_markdown(
            f"{result.cells[0].stage.steps()[0]} kept "
            f"{quoted(result.cells[0].traces[0].kept, limit=20)}."
        )
    )
    display.grid(comparison_tables.selector_rows(result))
    display.chart(
        score_by_size([cell for cell in result.cells if cell.traces[0].sizes]),
        "Score against size",
    )
    show_q_learning(result.cells[0].traces[0])


def _show_models(result: Comparison) -> None:
    st.write(comparison_tables.comparison_finding(result, "auc"))
    display.grid(comparison_tables.leaderboard_rows(result, "auc"))
    display.chart(performance.roc(cell_series(result, "auc", result.cells[0].stage)), "ROC curves")
