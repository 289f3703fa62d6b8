"""Driving the app without a browser, for tests and benchmarks."""

from pathlib import Path
from unittest.mock import patch

from streamlit.testing.v1 import AppTest

from risklift.pages.server import visitors

APP = Path(__file__).parents[1] / "app.py"


class Visit:
    """One visitor, driving the app without a browser."""

    def __init__(self, beside=None):
        """With `beside`, it is another tab of that visitor's."""
        self.app = AppTest.from_file(APP, default_timeout=60)
        self._awaited = []
        if beside:
            self.app.session_state["_visitor_key"] = beside.app.session_state["_visitor_key"]
        self.run()

    @property
    def workspace(self):
        return visitors._visitors.get(self.app.session_state["_visitor_key"]).workspace

    @property
    def project(self):
        """The one that this tab shows."""
        return self.workspace.project(self.app.session_state["_project"])

    @property
    def text(self):
        kinds = ("markdown", "caption", "error", "warning", "info", "success", "subheader")
        said = " ".join(element.value for kind in kinds for element in getattr(self.app, kind))
        return said.replace("\\", "").replace("\u2060", "")

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    def go(self, page, **tabs):
        for key, label in tabs.items():
            self.app.session_state[f"{key} tab"] = label
        self.app.switch_page(f"pages/{page}.py")
        return self.run()

    def widget(self, kind, label):
        return next(widget for widget in getattr(self.app, kind) if widget.label == label)

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def press(self, label):
        """Press a button, and wait for any work that it starts."""
        self.widget("button", label).click()
        self.run()
        return self.wait()

    def wait(self):
        """Draw the page again only if there was new work, so that a refusal stays in view."""
        new = [work for work in self.workspace.work if work not in self._awaited]
        for work in new:
            assert work.wait(120)
        self._awaited = self.workspace.work
        return self.run() if new else self

    def download(self, label):
        """Press a download button, and give the file's name and content, if there is one."""
        with patch("risklift.pages.widgets.buttons.file_address", return_value="") as handed:
            self.widget("button", label).click()
            self.run()
        return handed.call_args and handed.call_args.args

    def upload(self, frame, name="made.csv"):
        self.app.file_uploader[0].set_value((name, frame.to_csv(index=False).encode(), "text/csv"))
        return self.run()

    def open_saved(self, name, content):
        """A model or a recipe, on the Data page or on Score and report."""
        uploader = next(one for one in self.app.file_uploader if "model file" in one.label)
        uploader.set_value((name, content, "application/octet-stream"))
        return self.run().wait()
