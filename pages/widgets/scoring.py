"""Scoring a new file with a trained model, in the background."""

from dataclasses import replace
from pathlib import PurePath

import streamlit as st

from risklift.core.base.errors import counted
from risklift.core.data.reading.workbook import sheet_names
from risklift.core.data.settings import SettingNeededError
from risklift.core.engine.result import Reasons, Result
from risklift.core.evaluation.drift import MOVED, SHIFTED
from risklift.core.evaluation.metrics import METRICS
from risklift.core.present.desk_tables import drift_rows
from risklift.core.present.escaping import for_markdown
from risklift.core.tasks.risk.result import RiskResult
from risklift.core.tasks.survival.result import TimeResult
from risklift.core.use.scoring.scored_file import ScoredFile
from risklift.pages.server.visitors import current_workspace

from . import display
from .buttons import download
from .inputs import day_field, one_of, redraw
from .read_settings import read_settings_form
from .uploads import upload
from .work import submit, watch

_REASONS: dict[Reasons, str] = {
    "quick": "For flagged rows, if quick",
    "flagged": "For flagged rows",
    "all": "For all rows",
    "none": "None",
}
_FORMATS = {".csv": "CSV", ".xlsx": "Excel"}


def score_new_file(result: Result) -> None:
    workspace = current_workspace()
    left, middle, right = st.columns([2, 1, 1])
    with left:
        label = "A file to score. It needs only the columns that the model uses"
        if file := upload(label, "to score"):
            workspace.scoring = replace(
                workspace.scoring, file=file, sheets=sheet_names(file.source)
            )
    asked = workspace.scoring
    with middle:
        asked = replace(asked, suffix=one_of("Format", "scores format", asked.suffix, _FORMATS))
    if isinstance(result, RiskResult):
        with right:
            about = (
                "The three columns that raise each risk most. The time is stated before they start."
            )
            reasons = one_of("Reasons", "scores reasons", asked.reasons, _REASONS, help=about)
        asked = replace(asked, reasons=reasons)
    day = None
    if isinstance(result, TimeResult) and result.task.timing.shape == "dates":
        with st.columns(4)[0]:
            about = "The day of the export. Left empty, it is the latest date that is known."
            day = day_field("As of", "scores as of", asked.as_of, help=about)
    workspace.scoring = asked = replace(asked, as_of=day)
    if (file := asked.file) is None:
        return
    request, errand = (asked, result), workspace.scores
    arguments = (file.source, file.name, file.settings, asked.reasons, asked.suffix, day)
    errand.ensure(
        request, lambda: submit(ScoredFile.of, replace(result, evidence=None), *arguments)
    )
    watch(work := errand.work(request))
    needed = work.error.setting if work and isinstance(work.error, SettingNeededError) else None
    with st.expander(for_markdown(f"Read “{file.name}” differently"), expanded=bool(needed)):
        if settings := read_settings_form("to score", None, needed, file.settings, asked.sheets):
            workspace.scoring = replace(asked, file=replace(file, settings=settings))
            redraw()
    if scored := errand.answer(request):
        _show(scored, result)


def _show(scored: ScoredFile, result: Result) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        download(
            "Scores",
            f"{PurePath(scored.name).stem}-scores{scored.suffix}",
            lambda: scored.content,
            primary=True,
        )
        st.write(for_markdown(f"Scored {counted(scored.rows, 'row')} of “{scored.name}”."))
    display.grid(
        scored.first_rows, column_config={f"reason {k}": {"width": 190} for k in (1, 2, 3)}
    )
    display.notes(scored.notes, "Notes on the scores", expanded=True)
    left, right = st.columns(2)
    if scored.checks.drift:
        with left:
            st.markdown("**Drift against the training rows**")
            display.grid(drift_rows(scored.checks.drift))
            st.caption(
                f"The population stability index: under {MOVED} is stable, and over {SHIFTED} "
                "a large shift."
            )
    if scored.checks.metrics:
        with right:
            st.markdown("**Performance on this file**")
            display.grid(
                [
                    {
                        "Metric": METRICS[name].label,
                        "This file": now.text(),
                        "Held out in training": result.summary.metrics[name].text(),
                    }
                    for name, now in scored.checks.metrics.items()
                ]
            )
