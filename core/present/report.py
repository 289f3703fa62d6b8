"""The report to hand over. It is made from the summary, which holds no rows."""

from ..base.errors import counted, quoted
from ..engine.result import Result
from ..engine.section import FINDING, LIMITS, METHOD, Section
from ..store.recipe_file import recipe_text
from .report_page import page

_LIMITS = (
    "The figures hold for rows like those in the file, at the time that they were recorded.",
    "Intervals are 95%, and cover the luck of the held-out rows but not of the training rows.",
    (
        "Column roles were suggested from the whole table. Everything else was learnt from "
        "training rows only."
    ),
)


def report(result: Result) -> str:
    summary, task = result.summary, result.task
    own = {section.title: section for section in result.sections()}
    finding, on_method, limits = (
        own.pop(title, Section(title)) for title in (FINDING, METHOD, LIMITS)
    )
    data = Section("Data and exclusions").text(
        f"The model was built on {counted(summary.rows, 'row')} of “{summary.data_name}”, and uses "
        f"{quoted(summary.features, limit=20)}. {task.definition()}"
    )
    method = Section(METHOD).text(
        f"{summary.method}. {task.about()} It was tested on "
        f"{counted(summary.held_out_rows, 'held-out row')}: "
        f"{summary.split}. The saved model was then fitted on all rows."
    )
    method.parts += on_method.parts
    versions = ", ".join(f"{name} {version}" for name, version in summary.versions.items())
    record = Section("Recipe, data hash and versions").items(
        [
            f"SHA-256 of the data: {summary.data_digest}",
            f"Trained with {versions}.",
            (
                "To reproduce the figures, save the text below as recipe.toml and run: "
                "risklift run recipe.toml FILE"
            ),
        ]
    )
    sections = [
        finding,
        data.items(summary.notes),
        method,
        *own.values(),
        limits.items(_LIMITS),
        record.code(recipe_text(result.recipe)),
    ]
    return page(f"{task.kind.capitalize()} model for {summary.data_name}", sections)
