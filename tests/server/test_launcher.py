"""Both ways of starting have the same guards, wherever the access code is written."""

import os
import subprocess
import sys

import pytest

from risklift.core.base.errors import UserError
from risklift.launcher import start_app
from risklift.pages.server.access import Guard
from risklift.pages.server.visitors import idle_minutes
from tests.server.test_server_guards import CODE, STREAM, UPGRADE, ask, cookie, give_code
from tests.serving import ROOT, serving, streamlit_run

STARTS = {
    "risklift": lambda host: [sys.executable, "-m", "risklift", "--port=0", f"--host={host}"],
    "streamlit": lambda host: [*streamlit_run(), f"--server.address={host}"],
}
SECRET = f'RISKLIFT_ACCESS_CODE = "{CODE}"'
# On this computer, yet not one of the addresses that count as private.
OTHER_ADDRESS = "127.0.0.2"
needs_other_address = pytest.mark.skipif(sys.platform != "linux", reason="needs 127.0.0.2")


def write_secrets(folder, text):
    (folder / ".streamlit").mkdir()
    (folder / ".streamlit" / "secrets.toml").write_text(text)


@needs_other_address
@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("place", ["environment", "secrets"])
def test_the_code_is_asked_for_and_then_admits(tmp_path, start, place):
    variables = {"RISKLIFT_ACCESS_CODE": CODE} if place == "environment" else {}
    write_secrets(tmp_path, SECRET * (place == "secrets"))
    with serving(tmp_path, STARTS[start](OTHER_ADDRESS), OTHER_ADDRESS, **variables) as server:
        assert ask(server).status == 401
        assert ask(server, STREAM, UPGRADE).status == 403
        ticket = {"Cookie": cookie(give_code(server, CODE), "risklift_access").split(";")[0]}
        assert ask(server, STREAM, UPGRADE | ticket | {"Origin": server.url}).status == 101


@needs_other_address
def test_sign_in_allows_another_address(tmp_path):
    write_secrets(tmp_path, '[auth]\ncookie_secret = "a long random string"')
    with serving(tmp_path, STARTS["streamlit"](OTHER_ADDRESS), OTHER_ADDRESS) as server:
        assert ask(server, STREAM, UPGRADE).status == 101


@pytest.mark.parametrize(
    ("start", "host", "secrets", "variables", "named"),
    [
        *((start, OTHER_ADDRESS, "", {}, "RISKLIFT_ACCESS_CODE") for start in STARTS),
        *((start, "127.0.0.1", SECRET[:-1], {}, "secrets.toml") for start in STARTS),
        (
            "risklift",
            "127.0.0.1",
            'RISKLIFT_ACCESS_CODE = ""',
            {"RISKLIFT_ACCESS_CODE": CODE},
            "blank",
        ),
        ("streamlit", "127.0.0.1", f"[other]\n{SECRET}", {}, "RISKLIFT_ACCESS_CODE"),
        ("streamlit", "127.0.0.1", "RISKLIFT_ACCESS_CODE = 1234", {}, "8 characters"),
        ("risklift", "127.0.0.1", "", {"RISKLIFT_IDLE_MINUTES": "2h"}, "RISKLIFT_IDLE_MINUTES"),
    ],
)
def test_unsafe_settings_end_in_one_sentence(tmp_path, start, host, secrets, variables, named):
    write_secrets(tmp_path, secrets)
    variables = os.environ | {"PYTHONPATH": str(ROOT), "RISKLIFT_ACCESS_CODE": ""} | variables
    ended = subprocess.run(
        STARTS[start](host),
        cwd=tmp_path,
        env=variables,
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    (sentence,) = ended.stderr.splitlines()
    assert (ended.returncode, named in sentence) == (2, True)


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "", None, "risklift.test"])
def test_only_loopback_needs_no_guard(monkeypatch, address):
    monkeypatch.delenv("RISKLIFT_ACCESS_CODE", raising=False)
    assert Guard.for_address("127.0.0.1").is_open
    with pytest.raises(UserError, match="RISKLIFT_ACCESS_CODE"):
        Guard.for_address(address)


@pytest.mark.parametrize("minutes", ["0", "nan", "2h"])
def test_bad_idle_time_is_named(monkeypatch, minutes):
    monkeypatch.setenv("RISKLIFT_IDLE_MINUTES", minutes)
    with pytest.raises(UserError, match="RISKLIFT_IDLE_MINUTES"):
        idle_minutes()


def test_impossible_port_is_refused():
    with pytest.raises(UserError, match="no port 70000"):
        start_app(port=70000)
