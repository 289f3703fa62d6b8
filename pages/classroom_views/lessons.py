"""A study as a guided lesson, and a mistake as a demonstration."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from risklift.core.base.errors import quoted
from risklift.core.classroom.contrast_figure import contrasts
from risklift.core.classroom.contrasts import DEMONSTRATIONS
from risklift.core.classroom.lesson_figures import beside_the_study
from risklift.core.classroom.lessons import LESSONS
from risklift.core.jobs.calls import run_demonstration, run_lesson
from risklift.core.present import comparison_tables
from risklift.core.present.escaping import for_markdown
from risklift.core.present.figures import performance
from risklift.core.tasks.risk import selector_tables
from risklift.core.tasks.risk.cell import RiskComparison
from risklift.core.tasks.risk.comparison_figures import cell_series, score_by_size
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.tasks.uplift import figures as uplift
from risklift.core.tasks.uplift import findings, tables
from risklift.core.tasks.uplift.cell import UpliftComparison
from risklift.pages.server.visitors import current_workspace
from risklift.pages.widgets import display
from risklift.pages.widgets.buttons import button
from risklift.pages.widgets.learning import show_learning, show_live_learning
from risklift.pages.widgets.lesson_hand_over import try_lesson
from risklift.pages.widgets.q_learning import show_live_rewards, show_q_learning
from risklift.pages.widgets.two_stage import show_buckets
from risklift.pages.widgets.work import submit, watch


def show_lesson(name: str) -> None:
    lesson, errand = LESSONS[name], current_workspace().classroom.shown[name]
    display.answer(lesson.question)
    st.write(lesson.method)
    formula, symbols = st.columns([3, 2], vertical_alignment="center")
    formula.latex(lesson.formula)
    symbols.caption(lesson.symbols)
    with st.container(horizontal=True, vertical_alignment="center"):
        if button("Run it live", type="primary"):
            errand.begin(None, lambda: submit(run_lesson, name))
        if button("Try it on my file"):
            try_lesson(name)
        st.caption(f"On the sample “{lesson.sample.title}”. After {lesson.source}.")
    watch(errand.work(None), _show_live)
    if done := errand.answer(None):
        display.grid(beside_the_study(name, done))
        st.write(f"{lesson.data} {lesson.caution}")
        compared, *models = done
        views: dict[str, Callable[[Any], None]] = {
            "selectors": _show_selectors,
            "models": _show_models,
            "uplift": _show_uplift,
        }
        views[lesson.compares](compared)
        for result in models:
            _show_model(result)


def show_demonstration(name: str) -> None:
    about, classroom = DEMONSTRATIONS[name], current_workspace().classroom
    errand = classroom.shown[name]
    display.answer(about.story)
    done = errand.answer(None)
    if button("Run it with new luck" if done else "Run it live", type="primary"):
        seed = classroom.seeds[name] = classroom.seeds.get(name, -1) + 1
        errand.begin(None, lambda: submit(run_demonstration, name, seed))
    watch(errand.work(None))
    sides = (("wrong", f"Wrong: {about.wrong}"), ("right", f"Right: {about.right}"))
    for place, (side, heading) in zip(st.columns(2), sides, strict=True):
        with place.container(border=True):
            st.markdown(f"**{heading}**")
            for contrast in done or ():
                st.markdown(f"{contrast.figure}:  \n**{getattr(contrast, side).text()}**")
    if done:
        display.chart(contrasts(done), caption="Brackets and whiskers are 95% intervals.")


def _show_live(news: Mapping[str, Any]) -> None:
    show_live_rewards(news)
    show_live_learning(news)


def _show_model(result: RiskResult) -> None:
    if result.summary.buckets:
        show_buckets(result.summary.buckets)
    if result.summary.learning:
        show_learning(result.summary.learning, "From the final fit on all rows.")


def _show_uplift(result: UpliftComparison) -> None:
    st.write(findings.uplift_grid_finding(result))
    curves = {cell.pipeline.describe(): cell.curve for cell in result.cells[:5] if cell.curve}
    if curves:
        display.chart(uplift.qini(curves, shaded=False), "Adjusted Qini curves of the plain models")
    display.grid(tables.uplift_grid_rows(result), column_config={"Variant": {"width": 200}})


def _show_selectors(result: RiskComparison) -> None:
    st.write(selector_tables.selection_finding(result))
    st.caption(
        for_markdown(
            f"{result.cells[0].pipeline.steps()[0]} kept "
            f"{quoted(result.cells[0].traces[0].kept, limit=20)}."
        )
    )
    display.grid(selector_tables.selector_rows(result))
    display.chart(
        score_by_size([cell for cell in result.cells if cell.traces[0].sizes]),
        "Score against size",
    )
    show_q_learning(result.cells[0].traces[0])


def _show_models(result: RiskComparison) -> None:
    st.write(comparison_tables.comparison_finding(result, "auc"))
    display.grid(comparison_tables.leaderboard_rows(result, "auc"))
    display.chart(
        performance.roc(cell_series(result, "auc", result.cells[0].pipeline)), "ROC curves"
    )
