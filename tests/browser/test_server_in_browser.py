import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driving import download, go_to, press, see
from tests.serving import LAUNCH, ROOT, serving, streamlit_run
from tests.waiting import eventually

EMPTY = "Holding 0 bytes; job None"


@pytest.fixture(scope="module")
def probe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("probe")
    shutil.copytree(ROOT / ".streamlit", folder / ".streamlit")
    with serving(
        folder,
        streamlit_run(Path(__file__).with_name("probe_app.py")),
        PYTHONPATH=os.pathsep.join([str(ROOT), str(ROOT / "tests")]),
    ) as server:
        yield server


def visit(page):
    page.goto("/")
    expect(page.get_by_text(EMPTY)).to_be_visible()
    return page


def upload(page, size):
    file = {"name": "Jane Doe.csv", "mimeType": "text/csv", "buffer": b"x" * size}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text(f"Holding {size} bytes")).to_be_visible()


def test_work_survives_a_reload_and_no_one_else_sees_it(probe, new_page):
    ann = visit(new_page(probe.url))
    upload(ann, 123)
    ann.get_by_role("button", name="Work").click()
    expect(ann.get_by_text("job running")).to_be_visible()

    bob = visit(new_page(probe.url))
    upload(bob, 45)
    bob.get_by_role("button", name="Clear my data").click()
    expect(bob.get_by_text(EMPTY)).to_be_visible()

    ann.reload()
    expect(ann.get_by_text("Holding 123 bytes; job running")).to_be_visible()
    assert "risklift" not in ann.evaluate("document.cookie + location.href")


def test_upload_reaches_neither_disk_nor_log(probe, new_page):
    page = visit(new_page(probe.url))
    upload(page, 3_000_000)
    assert "Temporary file" not in probe.log.read_text()
    page.get_by_role("button", name="Break").click()
    expect(page.get_by_test_id("stException")).to_be_visible()
    assert "Jane" not in page.get_by_test_id("stException").inner_text()
    assert "ValueError" in probe.log.read_text()
    assert "Jane" not in probe.log.read_text()


def test_app_opens_with_the_access_code_and_offers_both_themes(tmp_path, new_page):
    with serving(tmp_path, RISKLIFT_ACCESS_CODE="crème brûlée 7") as server:
        page = new_page(server.url)
        page.goto("/")
        page.get_by_label("Access code").fill("creme brulee 7")
        page.get_by_role("button").click()
        expect(page.get_by_text("That is not the code")).to_be_visible()
        page.get_by_label("Access code").fill("crème brûlée 7")
        page.get_by_role("button").click()
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        page.get_by_test_id("stMainMenu").click()
        expect(page.get_by_role("menuitemradio", name="Dark")).to_be_visible()


# On a signal, the server counts the tables and results in its memory. Another expires everyone.
COUNTING = """
import gc, os, signal
def count(*_):
    gc.collect()
    kinds = [type(one).__name__ for one in gc.get_objects() if "plotly" not in str(type(one))]
    counts = [kinds.count(name) for name in ("Project", "Run", "Table", "RiskResult", "DataFrame")]
    print("Held:", *counts, flush=True)
def expire(*_):
    from risklift.pages.server import visitors
    visitors._visitors.drop_idle(0)
signal.signal(signal.SIGUSR1, count)
signal.signal(signal.SIGUSR2, expire)
"""


def test_clearing_and_expiry_leave_no_data_in_the_server_or_on_screen(tmp_path, new_page):
    def held():
        counts = server.log.read_text().count("Held")
        os.kill(server.pid, signal.SIGUSR1)
        found = eventually(lambda: re.findall(r"Held: ([\d ]+)\n", server.log.read_text())[counts:])
        return [int(count) for count in found[0].split()]

    def trained(page):
        page.goto("/")
        press(page, "Firms (synthetic)")
        press(page, "Train a risk model")
        download(page, "Model", tmp_path)
        go_to(page, "What-if")
        go_to(page, "Score and report")
        return page

    with serving(tmp_path, (sys.executable, "-c", COUNTING + LAUNCH)) as server:
        page = trained(new_page(server.url))
        assert all(held())  # so none of the names is out of date
        page.get_by_role("button", name="Clear my data").click()
        press(page, "Clear everything")
        eventually(lambda: not any(held()))

        closed = trained(page).context.new_page()
        closed.goto("/explain")
        see(closed, "depends most on")
        closed.close()
        os.kill(server.pid, signal.SIGUSR2)
        see(page, "have been erased")
        eventually(lambda: not any(held()))
