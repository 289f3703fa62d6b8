import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import psutil
import pytest

from risklift.pages.server.access import WRONG_CODES_A_MINUTE
from tests.serving import serving, streamlit_run

CODE = "open sesame"
STREAM = "/_stcore/stream"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("plain"), streamlit_run()) as server:
        yield server


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("guarded"), RISKLIFT_ACCESS_CODE=CODE) as server:
        yield server


def ask(server, path="/", headers=None, method="GET", body=None):
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
        return response


def give_code(server, code, headers=None):
    return ask(server, headers=headers, method="POST", body=urlencode({"code": code}))


def cookie(response, name):
    lines = response.headers.get_all("Set-Cookie", [])
    return next((line for line in lines if line.startswith(f"{name}=")), None)


def test_start_up_prints_only_the_address(guarded):
    assert guarded.log.read_text().splitlines() == [
        f"Risklift is running at {guarded.url} (press Ctrl+C to stop it)."
    ]


def test_only_loopback_is_listened_on(plain, guarded):
    for server in (plain, guarded):
        sockets = psutil.Process(server.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize("path", ["/", "/models", "/media/missing.csv"])
def test_responses_allow_no_other_site_and_no_caching(plain, path):
    headers = ask(plain, path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self'")
    assert not re.search(r"\*|http|ws", headers["Content-Security-Policy"])
    assert headers["Cache-Control"] == "no-store"


def test_static_files_are_cached_and_set_no_cookie(plain):
    script = re.search(r'src="\.(/static/[^"]+)"', ask(plain).text)[1]
    response = ask(plain, script)
    assert "immutable" in response.headers["Cache-Control"]
    assert cookie(response, "risklift_visitor") is None


def test_each_newcomer_gets_their_own_cookie_once(plain):
    first, second = (cookie(ask(plain), "risklift_visitor") for _ in range(2))
    assert first != second
    assert first.endswith("; HttpOnly; SameSite=Lax")
    assert cookie(ask(plain, headers={"Cookie": first.split(";")[0]}), "risklift_visitor") is None
    assert cookie(ask(plain, headers={"Cookie": "risklift_visitor=1"}), "risklift_visitor")


def test_cookie_is_secure_behind_tls(plain):
    response = ask(plain, headers={"X-Forwarded-Proto": "https"})
    assert cookie(response, "risklift_visitor").endswith("; Secure")


def test_only_the_apps_own_page_may_connect(plain):
    assert ask(plain, STREAM, {**UPGRADE, "Origin": plain.url}).status == 101
    assert ask(plain, STREAM, {**UPGRADE, "Origin": "http://127.0.0.1:1"}).status == 403
    assert ask(plain, STREAM, {**UPGRADE, "Host": "other.test"}).status == 403
    assert ask(plain, headers={"Host": "other.test"}).status == 403
    assert ask(plain, headers={"Host": "[::1]:8501"}).status == 200


@pytest.mark.parametrize("headers", [{}, {"Cookie": "risklift_access=gü"}])
def test_nothing_but_the_form_is_served_without_the_code(guarded, headers):
    for path in ("/", "/media/scores.csv", "/_stcore/metrics"):
        response = ask(guarded, path, headers)
        assert (response.status, "Access code" in response.text) == (401, True)
    assert ask(guarded, STREAM, UPGRADE | headers).status == 403
    assert ask(guarded, "/_stcore/upload_file/a/b", headers, "PUT").status == 403
    assert ask(guarded, "/_stcore/health").text == "ok"


def test_right_code_admits_under_a_proxys_name_too(guarded):
    assert cookie(give_code(guarded, "open barley"), "risklift_access") is None
    assert give_code(guarded, "x" * 5000).status == 413
    ticket = {"Cookie": cookie(give_code(guarded, CODE), "risklift_access").split(";")[0]}
    assert ask(guarded, headers=ticket).status == 200
    assert ask(guarded, STREAM, {**UPGRADE, **ticket, "Host": "risklift.test"}).status == 101
    assert CODE not in guarded.log.read_text()


def test_many_wrong_codes_shut_out_that_address_only(guarded):
    careless = {"X-Forwarded-For": "127.0.0.9"}
    statuses = {give_code(guarded, "wrong", careless).status for _ in range(WRONG_CODES_A_MINUTE)}
    assert statuses == {401}
    assert give_code(guarded, CODE, careless).status == 429
    assert give_code(guarded, CODE).status == 303
