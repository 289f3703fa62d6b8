import json
import os
import subprocess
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


USERS_SCRIPT = """
import json, sys
before = list(sys.path)
import risklift
assert not {"pandas", "numpy", "pydantic"} & set(sys.modules)
import core, pages, pandas
loans = pandas.read_csv(sys.argv[1])
result = risklift.train(loans, target="creditability", event="bad", model="lightgbm")
result.score(loans), result.report("report.html"), result._repr_html_()
assert (core.OWNER, pages.OWNER, sys.path) == ("user", "user", before)
assert "streamlit" not in sys.modules and "site" in risklift.__file__
print(json.dumps(result.to_dict()))
"""


def test_the_api_gives_the_command_lines_numbers_beside_the_users_own_core(wheel, tmp_path):
    wheel.extractall(site := tmp_path / "site")
    for name in ("core.py", "pages.py"):
        (tmp_path / name).write_text('OWNER = "user"')
    file = str(ROOT / "sample_data" / "german_credit.csv")

    def printed(*arguments):
        variables = os.environ | {"PYTHONPATH": str(site)}
        return json.loads(
            subprocess.check_output([sys.executable, *arguments], cwd=tmp_path, env=variables)
        )

    flags = ["--target=creditability", "--event=bad", "--model=lightgbm", "--json"]
    assert printed("-c", USERS_SCRIPT, file) == printed("-m", "risklift", "train", file, *flags)
