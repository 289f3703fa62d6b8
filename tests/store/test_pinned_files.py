"""Files that earlier releases saved. They are never rewritten."""

import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import risklift
from risklift.core.store.migrations import MODEL, RECIPE
from tests.examples import loans, staff

pytestmark = pytest.mark.filterwarnings("ignore::risklift.RiskliftWarning")
HERE = Path(__file__).parent
MODELS = sorted(HERE.glob("format-*/*.risklift"))
RECIPES = sorted(HERE.glob("recipe-*/*.toml"))


def name(path):
    return f"{path.parent.name}/{path.stem}"


def test_every_version_is_pinned():
    versions = {
        json.loads(zipfile.ZipFile(path).read("manifest.json"))["version"] for path in MODELS
    }
    assert versions == set(range(1, MODEL.version + 1))
    assert {path.parent.name for path in RECIPES} == {
        f"recipe-{n + 1}" for n in range(RECIPE.version)
    }


@pytest.mark.parametrize("path", MODELS, ids=name)
def test_a_model_opens_scores_the_same_and_can_be_saved_again(path, tmp_path):
    expected = pd.read_csv(HERE / "format-1" / "scores.csv")[path.stem].tolist()
    opened = risklift.load(path)
    opened.save(tmp_path / "again")
    for result in (opened, risklift.load(tmp_path / "again")):
        found = result.score(HERE / "format-1" / "rows.csv", reasons="none")
        assert found["risk" if "risk" in found else "uplift"].tolist() == pytest.approx(
            expected, abs=1e-6
        )
        assert result.to_dict() == opened.to_dict()
        assert result.tables


@pytest.mark.parametrize("path", RECIPES, ids=name)
def test_a_recipe_reruns_with_the_figure_that_it_gave(path):
    metric, value = path.read_text(encoding="utf-8").splitlines()[0].removeprefix("# ").split()
    result = risklift.run(path, loans() if metric == "auc" else staff(600)[0])
    assert result.metrics.loc[metric, "value"] == pytest.approx(float(value), abs=1e-6)


@pytest.mark.parametrize("kind", ["hazards", "windows"])
def test_a_time_model_opens_and_scores_the_same(kind):
    folder = HERE / "format-2" / "time"
    found = risklift.load(folder / f"{kind}.risklift").score(folder / "rows.csv", reasons="none")
    expected = pd.read_csv(folder / "scores.csv")[kind].tolist()
    assert found["risk"].tolist() == pytest.approx(expected, abs=1e-6, nan_ok=True)
