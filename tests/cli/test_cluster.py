import json
import os
import subprocess
import sys
import threading
from contextlib import ExitStack

import pytest
from distributed import Client

from risklift.cli import main
from risklift.core.engine.grid import Grid
from risklift.core.engine.pipeline import Choice
from risklift.core.store.recipe_file import recipe_text
from tests.examples import loans, risk_recipe, staff, uplift_recipe
from tests.serving import ROOT
from tests.waiting import eventually

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two worker processes; gives the address and the workers."""
    found = tmp_path / "scheduler.json"
    with ExitStack() as running:

        def launch(*words):
            line = [sys.executable, "-m", "dask", *words, *LOOPBACK, "--scheduler-file", found]
            process = subprocess.Popen(
                line, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}
            )
            running.callback(process.wait)
            running.callback(process.kill)
            return process

        launch("scheduler", "--port", "0")
        workers = [launch("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with Client(scheduler_file=str(found), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            yield client, workers


def test_a_cluster_gives_the_local_numbers_even_when_a_worker_is_killed(cluster, tmp_path, capsys):
    client, workers = cluster
    steps = {
        "selectors": ("none", "forward"),
        "samplers": ("none", "smote"),
        "models": ("logistic", "lightgbm", "xgboost"),
    }
    grid = Grid(**{step: [Choice(name=name) for name in names] for step, names in steps.items()})
    (tmp_path / "grid.toml").write_text(recipe_text(risk_recipe(grid=grid)))
    loans().to_csv(tmp_path / "loans.csv", index=False)

    def cells(*more):
        assert (
            main(
                [
                    "compare",
                    str(tmp_path / "grid.toml"),
                    str(tmp_path / "loans.csv"),
                    "--json",
                    *more,
                ]
            )
            == 0
        )
        return [cell | {"seconds": None} for cell in json.loads(capsys.readouterr().out)["cells"]]

    def is_midway():
        return all(len(keys) > 3 for keys in client.has_what().values()) and any(
            client.processing().values()
        )

    killer = threading.Thread(target=lambda: eventually(is_midway) and workers[0].kill())
    killer.start()
    remote = cells("--cluster", client.scheduler.address)
    assert workers[0].poll() is not None
    killer.join()
    assert [cell["error"] for cell in remote] == [None] * 12
    assert remote == cells()


def test_an_uplift_grid_gives_the_local_numbers_on_a_cluster(cluster, tmp_path, capsys):
    variants = [{}, {"selector": {"name": "f-filter"}, "sampler": {"name": "smote"}}]
    grid = Grid(variants=variants, methods=[Choice(name="auto"), Choice(name="lgwum")])
    (tmp_path / "grid.toml").write_text(recipe_text(uplift_recipe(grid=grid, randomised=True)))
    staff(800)[0].to_csv(tmp_path / "staff.csv", index=False)
    found = []
    for more in ([], ["--cluster", cluster[0].scheduler.address]):
        paths = [str(tmp_path / name) for name in ("grid.toml", "staff.csv")]
        assert main(["compare", *paths, "--json", *more]) == 0
        cells = json.loads(capsys.readouterr().out)["cells"]
        found.append({cell["name"]: cell["metrics"]["qini"]["value"] for cell in cells})
    assert found[0] == found[1]
    assert len(found[0]) == 4
    assert min(found[0].values()) > 0.02
