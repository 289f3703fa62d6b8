import pytest
from streamlit.web import cli

from core.base.errors import UserError
from pages.common import access
from risklift.launcher import start_app


@pytest.fixture(autouse=True)
def flags(monkeypatch):
    """What Streamlit would have been started with. Nothing here listens anywhere."""
    given = []
    monkeypatch.setattr(cli.main_run, "main", lambda args, *_, **__: given.extend(args))
    monkeypatch.setattr(access, "has_sign_in", lambda: False)
    monkeypatch.delenv(access.CODE_VARIABLE, raising=False)
    return given


def test_default_is_loopback_under_its_own_names(flags):
    assert start_app() == 0
    assert "--server.address=127.0.0.1" in flags
    assert "--server.allowedHosts=*" not in flags


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "risklift.test"])
def test_other_hosts_are_refused_without_a_guard(flags, host):
    with pytest.raises(UserError, match="RISKLIFT_ACCESS_CODE"):
        start_app(host, 8501)
    assert not flags


def test_access_code_allows_another_host(flags, monkeypatch):
    monkeypatch.setenv(access.CODE_VARIABLE, "open sesame")
    start_app("risklift.test", 9000)
    assert {"--server.address=risklift.test", "--server.port=9000"} <= set(flags)


def test_sign_in_allows_another_host(flags, monkeypatch):
    monkeypatch.setattr(access, "has_sign_in", lambda: True)
    start_app("risklift.test", 9000)
    assert "--server.address=risklift.test" in flags


@pytest.mark.parametrize(
    ("variable", "value"),
    [("RISKLIFT_ACCESS_CODE", "1234"), *(("RISKLIFT_IDLE_MINUTES", v) for v in ("0", "nan", "2h"))],
)
def test_bad_setting_is_named(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(UserError, match=variable):
        start_app()


def test_impossible_port_is_refused():
    with pytest.raises(UserError, match="no port 70000"):
        start_app(port=70000)
