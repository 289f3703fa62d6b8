"""Driving the app without a browser, for tests and benchmarks."""

from pathlib import Path

from streamlit.testing.v1 import AppTest

from risklift.pages.server import visitors

APP = Path(__file__).parents[1] / "app.py"


class Visit:
    """One visitor, driving the app without a browser."""

    def __init__(self):
        self.app = AppTest.from_file(APP, default_timeout=60)
        self.run()

    @property
    def workspace(self):
        return visitors._visitors.get(self.app.session_state["_visitor_key"]).workspace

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
        for work in self.workspace.latest.values():
            assert work.job.wait(120)
        return self.run()

    def upload(self, frame, name="made.csv"):
        self.app.file_uploader[0].set_value((name, frame.to_csv(index=False).encode(), "text/csv"))
        return self.run()
