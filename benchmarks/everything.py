"""Times start-up, every page and click, every command, and every method on four shapes of table.

Name any of start, clicks, commands, methods and comparisons to run only those.
"""

import logging
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from streamlit.runtime.pages_manager import PagesManager

from risklift.core.classroom.contrasts import DEMONSTRATIONS
from risklift.core.classroom.lessons import LESSONS
from risklift.core.data.samples import SAMPLES
from risklift.core.engine.pipeline import Choice, Pipeline
from risklift.core.engine.run import run
from risklift.core.engine.waiting import expected_seconds
from risklift.core.jobs.calls import run_demonstration, run_lesson, run_recipe
from risklift.core.methods.balance.catalogue import SAMPLERS
from risklift.core.methods.models.catalogue import MODELS
from risklift.core.methods.selection.catalogue import SELECTORS
from risklift.core.methods.uplift.catalogue import UPLIFT_METHODS
from risklift.core.project.project import Project

from .common import heading, row, table_of, timed
from .tables import made_up

SHAPES = {
    "Small, 800 × 15": (800, 11, 3),
    "Large, 150,000 × 60": (150_000, 51, 8),
    "Wide, 1,000 × 300": (1_000, 299),
    "200 levels, 21,000 × 12": (21_000, 7, 4, 200),
}
RISKLIFT = [sys.executable, "-m", "risklift"]


def start():
    from shutil import which

    from tests.serving import serving

    heading("Start", "Seconds")
    row(
        "`risklift --help`",
        f"{timed(subprocess.run, [*RISKLIFT, '--help'], capture_output=True)[1]:.2f}",
    )
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=which("chromium"))
        page, started = browser.new_page(), time.perf_counter()
        with serving(folder) as server:
            page.goto(server.url)
            page.get_by_role("button", name=SAMPLES[0].title).wait_for()
            row(
                "From the command to the first page, drawn in Chromium",
                f"{time.perf_counter() - started:.1f}",
            )
            for sample in SAMPLES:
                page = browser.new_page()
                page.goto(server.url)
                page.get_by_role("button", name=sample.title).wait_for()
                started = time.perf_counter()
                page.get_by_role("button", name=sample.title).click()
                page.get_by_role("button", name="Train a risk model").click()
                page.get_by_text("Confusion matrix").wait_for(timeout=120_000)
                row(
                    f"Two clicks to a first result: {sample.title}",
                    f"{time.perf_counter() - started:.1f}",
                )
                page.close()
    heading("Classroom", "Seconds")
    for name, lesson in LESSONS.items():
        row(lesson.title, f"{timed(run_lesson, name)[1]:.1f}")
    for name, about in DEMONSTRATIONS.items():
        row(about.title, f"{timed(run_demonstration, name, 0)[1]:.1f}")


def clicks():
    """Server time of each click at 150,000 × 60, after a small table has loaded the libraries."""
    from tests.visiting import Visit

    logging.disable(logging.WARNING)
    PagesManager.is_pages_directory_enabled = False
    for rows in (600, 150_000):
        visit = Visit().upload(made_up(rows, 51, 8))
        visit.press("Train a risk model").go("uplift").press("Train")
        times = {name: timed(click)[1] for name, click in _clicks(visit)}
    heading("Click", "Milliseconds")
    for name, seconds in times.items():
        row(name, f"{seconds * 1000:.0f}")


def _clicks(visit):
    tabs = {
        "data": {},
        "explore": {"explore": ["Each column by class", "Blanks", "What goes with what"]},
        "features": {},
        "models": {"models": ["One model", "Compare many"]},
        "explain": {"explain": ["All cases", "One column", "One case"]},
        "what_if": {"case": ["Sweep a column", "What would change the decision", "Why"]},
        "cut_off": {"cut-off": ["What it earns", "Risk bands", "Who bears it"]},
        "uplift": {"uplift": ["The ranking", "Treated against control"]},
        "targeting": {"targeting": ["Net gain", "The list", "Groups", "Drivers", "Pilot"]},
        "score": {},
        "classroom": {},
    }
    edits = {
        "data": ("selectbox", "The event", "0"),
        "what_if": ("number_input", r"figure\_0", 5_000.0),
        "cut_off": ("number_input", "Cost of a missed event", 3_000.0),
    }
    for page, opened in tabs.items():
        pairs = [(key, title) for key, titles in opened.items() for title in titles]
        for key, title in pairs or [(page, "")]:
            yield f"{page} {title}".strip(), lambda p=page, k=key, t=title: visit.go(p, **{k: t})
        if page in edits:
            kind, label, value = edits[page]
            label = (
                label
                if any(w.label == label for w in getattr(visit.app, kind))
                else getattr(visit.app, kind)[0].label
            )
            before = visit.widget(kind, label).value
            yield f"{page}: an edit", lambda k=kind, name=label, v=value: visit.set(k, name, v)
            visit.set(kind, label, before)


def commands():
    lines = {
        "inspect": "inspect f.csv",
        "train": "train f.csv --target default --out m --save-recipe r",
        "compare (one cell)": "compare r f.csv",
        "uplift": "uplift f.csv --outcome default --good 0 --treatment treatment --treated 1",
        "score": "score m f.csv --out s.csv",
        "report": "report m --out r.html",
    }
    found = {name: [] for name in lines}
    shapes = dict(list(SHAPES.items())[:2])
    root = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    for shape in shapes.values():
        with tempfile.TemporaryDirectory() as folder:
            made_up(*shape).to_csv(Path(folder, "f.csv"), index=False)
            for name, line in lines.items():
                options = {"cwd": folder, "env": root, "capture_output": True, "check": True}
                found[name].append(timed(subprocess.run, [*RISKLIFT, *line.split()], **options)[1])
    heading("Command, in seconds", *shapes)
    for name, seconds in found.items():
        row(name, *(f"{each:.1f}" for each in seconds))


def methods():
    """Whole runs. Selectors and samplers are paired with logistic regression."""
    projects = [Project.suggested(table_of(made_up(*shape))) for shape in SHAPES.values()]
    heading("Whole run, in seconds", *SHAPES, "Foretold for the large")

    def time_all(title, task, **choices):
        recipe_of = getattr(Project, f"{task}_recipe")
        for project in projects:
            setattr(project, task, getattr(project, task).but(**choices))
        seconds = [timed(run, recipe_of(project), project.table)[1] for project in projects]
        foretold = expected_seconds(recipe_of(projects[1]), projects[1].table)
        row(title, *(f"{each:.1f}" for each in seconds), f"{foretold:.0f}")

    logistic = Pipeline(model=Choice(name="logistic"))
    for step, catalogue in {"model": MODELS, "selector": SELECTORS, "sampler": SAMPLERS}.items():
        for name in catalogue.names("risk"):
            if name != "none":
                pipeline = logistic.but(**{step: Choice(name=name)})
                time_all(f"{step} `{name}`", "risk", pipeline=pipeline)
    for name in UPLIFT_METHODS.names("uplift"):
        time_all(f"uplift `{name}`", "uplift", method=Choice(name=name))
    for name in SELECTORS.names("uplift")[1:]:
        pipeline = projects[0].uplift.pipeline.but(selector=Choice(name=name))
        choices = {"method": Choice(name="auto"), "pipeline": pipeline}
        time_all(f"uplift `auto` with `{name}`", "uplift", **choices)


def comparisons():
    """The pages' comparisons as they first stand, at 150,000 × 60."""
    project = Project.suggested(table_of(made_up(150_000, 51, 8)))
    heading("Comparison", "Seconds", "Foretold")
    for title, recipe in (
        ("Features", project.selection_recipe()),
        ("Compare many", project.grid_recipe()),
        ("The study's grid", project.uplift_grid_recipe()),
    ):
        seconds = timed(run_recipe, recipe, project.table)[1]
        row(title, f"{seconds:.1f}", f"{expected_seconds(recipe, project.table):.0f}")


if __name__ == "__main__":
    for part in (start, clicks, commands, methods, comparisons):
        if part.__name__ in sys.argv or len(sys.argv) == 1:
            part()
