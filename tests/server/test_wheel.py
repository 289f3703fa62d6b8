import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.serving import LAUNCH, ROOT, serving


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    builder = WheelBuilder(str(ROOT))
    (path,) = builder.build(directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"])
    with zipfile.ZipFile(path) as archive:
        yield archive


def test_wheel_holds_the_whole_app_under_one_name(wheel):
    patterns = ["app.py", ".streamlit/config.toml", "core/**/*.py", "pages/**/*.py"]
    patterns += ["sample_data/*.csv", "sample_data/*.py"]
    found = {pattern: list(ROOT.glob(pattern)) for pattern in patterns}
    assert all(found.values())
    files = [path.relative_to(ROOT).as_posix() for paths in found.values() for path in paths]
    names = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert {f"risklift/{file}" for file in files} <= names
    assert {name.split("/")[0] for name in names} == {"risklift"}


def test_app_starts_from_the_wheel_in_another_folder(wheel, tmp_path):
    wheel.extractall(site := tmp_path / "site")
    script = f"from risklift import core; print(core); {LAUNCH}"
    with serving(tmp_path, [sys.executable, "-c", script], PYTHONPATH=str(site)) as server:
        with build_opener(ProxyHandler({})).open(server.url) as response:
            assert "Content-Security-Policy" in response.headers
        assert str(site / "risklift" / "core") in server.log.read_text()
