"""Work that a test finishes by hand."""

from types import SimpleNamespace

from risklift.core.data.settings import ReadSettings
from risklift.core.project.workspace import File


class ManualWork:
    progress, place, seconds = (0.5, "Fitting"), 0, 1

    def __init__(self):
        self.finished, self.result, self.error, self.published = False, None, None, {}

    def end(self, result=None, error=None):
        if not self.finished:
            self.finished, self.result, self.error = True, result, error

    def wait(self, _):
        """A visit must not wait for it."""
        return True

    def cancel(self):
        self.end()


def made_up_result(**facts):
    """It passes for a model's result and for a comparison."""
    return SimpleNamespace(
        summary=SimpleNamespace(method="Made up"),
        ranked=lambda: ["a cell"],
        log_faults=lambda: None,
        **facts,
    )


def begin(runs):
    work = ManualWork()
    runs.start(lambda *_: work)
    return work


def file_of(frame, name="made.csv"):
    return File(name, frame.to_csv(index=False).encode(), ReadSettings())
