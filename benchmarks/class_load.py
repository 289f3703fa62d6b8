"""Thirty visitors on one loopback server each open a sample, explore and train.

They speak Streamlit's own protocol, as thirty browsers would use up the cores being measured.
"""

import asyncio
import re
import tempfile
import time
import urllib.request
from itertools import cycle
from pathlib import Path
from shutil import which

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from risklift.core.data.samples import SAMPLES

from .common import heading, row
from .tables import made_up

VISITORS = 30
SECONDS_TO_READ = (2, 6)
MOST_SECONDS = 400
IDLE_SECONDS = 20
CHOSEN = [s for s in SAMPLES if s.name in ("german-credit", "ibm-attrition", "firms")]


class Visitor:
    def __init__(self, socket):
        self.socket, self.buttons, self.errors = socket, {}, 0

    async def go(self, page, press=None):
        """The page's text, once it has been drawn."""
        message = BackMsg()
        message.rerun_script.page_name = page
        if press:
            message.rerun_script.widget_states.widgets.add(
                id=self.buttons[press], trigger_value=True
            )
        await self.socket.send(message.SerializeToString())
        texts = []
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv())
            element = reply.delta.new_element
            self.buttons[element.button.label] = element.button.id
            self.errors += (
                element.HasField("exception") or element.alert.format == element.alert.ERROR
            )
            texts.append(element.markdown.body)
            if (
                reply.HasField("script_finished")
                and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN
            ):
                return re.sub(r"[\\\u2060]", "", " ".join(texts))


async def visit(url, number, page_seconds):
    """Errors seen, pages that showed the wrong table, and seconds until the result."""
    random, sample = np.random.default_rng(number), CHOSEN[number % len(CHOSEN)]
    await asyncio.sleep(number / 3)
    with await asyncio.to_thread(urllib.request.urlopen, url) as response:
        cookie = "; ".join(line.split(";")[0] for line in response.headers.get_all("set-cookie"))
    address = url.replace("http", "ws") + "/_stcore/stream"
    async with connect(
        address,
        origin=url,
        additional_headers={"Cookie": cookie},
        max_size=None,
        ping_interval=None,
        proxy=None,
    ) as socket:
        visitor, mixed = Visitor(socket), 0
        await visitor.go("")
        await visitor.go("", sample.title)
        await visitor.go("", "Train a risk model")
        started = time.perf_counter()
        pages = cycle(("explore", "", "models"))
        while True:
            page = next(pages)
            await asyncio.sleep(random.uniform(*SECONDS_TO_READ))
            asked = time.perf_counter()
            text = await visitor.go(page)
            page_seconds.append(time.perf_counter() - asked)
            mixed += [one for one in CHOSEN if one.file in text] != [sample]
            if "On held-out rows" in text:
                mixed += f"with {sample.target.column} =" not in text
                return visitor.errors, mixed, time.perf_counter() - started


async def class_of(url):
    page_seconds = []
    visits = asyncio.gather(*(visit(url, number, page_seconds) for number in range(VISITORS)))
    return np.array(await asyncio.wait_for(visits, MOST_SECONDS)), page_seconds


def upload_large_file(url, folder, megabytes):
    """The server's memory with a 100 MB table open, and after expiry with the tab still open."""
    made_up(800_000, 15, 4).to_csv(path := Path(folder, "large.csv"), index=False)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=which("chromium")).new_page()
        page.goto(url)
        page.locator("input[type=file]").set_input_files(path)
        page.get_by_text("How the file was read").wait_for()
        during = megabytes()
        page.wait_for_timeout(2000 * IDLE_SECONDS)
        return during, megabytes()


def main():
    from tests.serving import serving

    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, RISKLIFT_IDLE_MINUTES=str(IDLE_SECONDS / 60)) as server,
    ):

        def megabytes():
            return f"{psutil.Process(server.pid).memory_info().rss / 2**20:.0f}"

        asyncio.run(visit(server.url, 0, []))  # loads the libraries
        before = megabytes()
        outcomes, page_seconds = asyncio.run(class_of(server.url))
        during = megabytes()
        time.sleep(2 * IDLE_SECONDS)
        heading("Thirty visitors", "Measured")
        row(
            "Errors, and pages with another's data",
            f"{outcomes[:, 0].sum():.0f} and {outcomes[:, 1].sum():.0f}",
        )
        row(
            f"Page change, median and 95th percentile of {len(page_seconds):,}",
            "{:.2f} s and {:.2f} s".format(*np.quantile(page_seconds, [0.5, 0.95])),
        )
        row("Longest wait for a model", f"{outcomes[:, 2].max():.0f} s")
        row(
            "Server memory before, at the end, and after expiry",
            f"{before}, {during} and {megabytes()} MB",
        )
        row(
            "Then with a 100 MB file open, and after expiry",
            "{} and {} MB".format(*upload_large_file(server.url, folder, megabytes)),
        )


if __name__ == "__main__":
    main()
