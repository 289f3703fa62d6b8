"""Opening a recipe or a saved model."""

from pathlib import PurePath

import streamlit as st

from risklift.core.base.errors import UserError
from risklift.core.engine.result import Result
from risklift.core.present.escaping import for_markdown
from risklift.core.project.opening import open_recipe_into
from risklift.core.project.project import Project
from risklift.core.project.saved import open_saved
from risklift.core.project.workspace import File
from risklift.core.store.model_file import SUFFIX
from risklift.core.store.recipe_file import open_recipe
from risklift.pages.server.visitors import current_workspace

from .buttons import button
from .display import refusals
from .inputs import redraw
from .uploads import upload
from .work import submit, watch


def open_recipe_or_model(project: Project | None, title: str, expanded: bool = False) -> None:
    with st.expander(title, expanded=expanded):
        file = upload("A model file or a recipe (TOML) that Risklift saved", "saved")
    with st.container():
        if file:
            with refusals():
                _open(project, file)
        _watch(project)


def offer_saved_models(project: Project, kind: str) -> None:
    """Those that were opened before this table was."""
    for model in current_workspace().saved_models:
        label = f"Use the saved model “{for_markdown(model.name)}” on this table"
        if model.result.task.family == kind and button(label, f"saved {model.number}"):
            _open_model(project, model.name, model.result)
    _watch(project)


def _open(project: Project | None, file: File) -> None:
    if file.source.startswith(b"PK") or file.name.endswith(SUFFIX):
        _open_model(project, PurePath(file.name).stem, file.source)
        return
    recipe = open_recipe(file.source)
    if project is None:
        raise UserError("A recipe needs a table to run on; open one on the Data page first.")
    open_recipe_into(project, recipe)
    current_workspace().dismiss_opening(project)
    where = "“Compare many” on Models" if recipe.grid else "Models"
    where = where if recipe.task.family == "risk" else "Uplift"
    current_workspace().notices.append(f"“{file.name}” is filled in. Run it from {where}.")
    redraw()


def _open_model(project: Project | None, name: str, saved: bytes | Result) -> None:
    current_workspace().open_model(name, project, lambda table: submit(open_saved, saved, table))


def _watch(project: Project | None) -> None:
    workspace = current_workspace()
    opening, misfit = workspace.opening, project and project.view.misfit
    work = opening.work if opening and opening.project is project else None
    if work and work.result is not None:
        st.rerun()  # it has only just finished, and is not yet in its place
    watch(work)
    if misfit:
        st.warning(for_markdown(misfit))
    if (misfit or (work and work.finished)) and button("Dismiss", type="tertiary"):
        workspace.dismiss_opening(project)
        redraw()
