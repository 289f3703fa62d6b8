import builtins
import io
import json
import tracemalloc
import zipfile
from pathlib import Path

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
        open_model(rewritten(saved, lambda manifest, _: manifest.update(version=3)))


def test_keys_added_by_a_later_release_are_passed_over(saved):
    def add_keys(manifest, _):
        for part in (manifest, manifest["summary"], manifest["recipe"]["task"], trees_of(manifest)):
            part["added_later"] = 1

    assert open_model(rewritten(saved, add_keys)).summary == open_model(saved).summary


def with_declared_size(source, name, size):
    """The zip, with the size of one entry misstated in its directory."""
    place = source.rindex(name.encode()) - 46 + 24
    return source[:place] + size.to_bytes(4, "little") + source[place + 4 :]


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_an_entry_larger_than_it_declares_is_never_unpacked(method):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        archive.writestr("manifest.json", bytes(40 * 2**20))
    tracemalloc.start()
    with pytest.raises(UserError, match="damaged"):
        open_model(with_declared_size(buffer.getvalue(), "manifest.json", 100))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2**20


def test_declared_sizes_past_the_limits_are_refused(saved):
    for name, size in (("manifest.json", 65 * 2**20), ("arrays/0.npy", 2**31)):
        with pytest.raises(UserError, match="more than the limit"):
            open_model(with_declared_size(saved, name, size))


def test_an_array_that_claims_more_than_it_holds_is_refused(saved):
    def claim(_, files):
        header = io.BytesIO()
        shape = {"descr": "<i4", "fortran_order": False, "shape": (10**12,)}
        np.lib.format.write_array_header_1_0(header, shape)
        files["arrays/0.npy"] = header.getvalue()

    with pytest.raises(UserError, match="damaged"):
        open_model(rewritten(saved, claim))


@pytest.mark.parametrize("failure", [OSError, ValueError, ImportError])
def test_a_library_that_will_not_load_is_named_and_the_file_is_not_blamed(
    saved, monkeypatch, failure
):
    real_import = builtins.__import__

    def broken(name, *rest, **more):
        if name == "xgboost":
            raise failure("libomp is missing")
        return real_import(name, *rest, **more)

    monkeypatch.setattr(builtins, "__import__", broken)
    with pytest.raises(UserError, match="XGBoost cannot be loaded"):
        open_model(saved)


@pytest.mark.parametrize("model", ["auto", "scorecard", "svm"])
@pytest.mark.parametrize("count", [1, 250])
def test_the_largest_floats_give_a_model_that_opens(model, count):
    frame = loans()
    frame.loc[: count - 1, "debt"], frame.loc[599, "debt"] = 1.797e308, -1.797e308
    table = table_of(frame)
    result = run(risk_recipe(model, split=Split(kind="hold-out")), table)
    risks = open_model(model_bytes(result)).model.probabilities(table.frame)
    assert (risks == result.model.probabilities(table.frame)).all()


def test_a_model_that_would_not_open_is_not_saved(saved):
    result = open_model(saved)
    result.model.classifier.predictor.intercept[0] = np.inf
    with pytest.raises(UserError, match="was not saved"):
        model_bytes(result)


def test_format_1_loses_only_the_figures_that_it_should_have_withheld():
    source = (Path(__file__).parent / "format-1" / "uplift.risklift").read_bytes()

    def unalike(manifest, _):
        manifest["summary"]["verdict"]["doubts"] = ["too unalike"]

    sound, unsound = open_model(source).summary, open_model(rewritten(source, unalike)).summary
    assert sound.curve
    assert sound.metrics["effect"].value is not None
    assert (unsound.curve, unsound.metrics["effect"].value) == (None, None)
    assert unsound.metrics["raw_effect"] == sound.metrics["raw_effect"]
