import io
import json
import zipfile

import numpy as np
import pytest

from risklift.core.base.errors import UserError
from risklift.core.data.splits import Split
from risklift.core.engine.run import run
from risklift.core.store.model_file import model_bytes, open_model
from tests.examples import loans, risk_recipe, table_of


@pytest.fixture(scope="module")
def saved():
    return model_bytes(run(risk_recipe("xgboost", split=Split(kind="hold-out")), table_of(loans())))


def rewritten(source, change):
    with zipfile.ZipFile(io.BytesIO(source)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(files["manifest.json"])
    change(manifest, files)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in (files | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return buffer.getvalue()


def trees_of(manifest):
    return manifest["model"]["classifier"]["scorer"]["parts"][0]


def replace_children(make):
    def change(manifest, files):
        name = f"arrays/{trees_of(manifest)['left']['array']}.npy"
        buffer = io.BytesIO()
        np.save(buffer, make(np.load(io.BytesIO(files[name]))), allow_pickle=True)
        files[name] = buffer.getvalue()

    return change


@pytest.mark.parametrize(
    "change",
    [
        lambda manifest, _: manifest.update(format="other"),
        lambda manifest, _: manifest.pop("summary"),
        lambda manifest, _: manifest["model"].update(form="os.system"),
        lambda manifest, _: manifest["model"].update(threshold="high"),
        lambda manifest, _: trees_of(manifest).update(width=99),
        lambda _, files: files.pop("arrays/0.npy"),
        replace_children(lambda left: left * 1000),
        replace_children(lambda left: left.astype(object)),
    ],
)
def test_damage_is_refused(saved, change):
    with pytest.raises(UserError, match="damaged"):
        open_model(rewritten(saved, change))


def test_flipped_and_lost_bytes_are_refused_or_harmless(saved):
    frame, random = table_of(loans(50)).frame, np.random.default_rng(0)
    expected, refusals = open_model(saved).model.probabilities(frame), 0
    for place in random.integers(len(saved), size=40):
        for damaged in (
            saved[:place],
            saved[:place] + bytes([saved[place] ^ 16]) + saved[place + 1 :],
        ):
            try:
                assert (open_model(damaged).model.probabilities(frame) == expected).all()
            except UserError:
                refusals += 1
    assert refusals > 70


def test_a_newer_file_is_refused(saved):
    with pytest.raises(UserError, match="newer Risklift"):
        open_model(rewritten(saved, lambda manifest, _: manifest.update(version=2)))
