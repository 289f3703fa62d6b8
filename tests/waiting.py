"""Waiting for something that another thread or process will do."""

import time

PATIENCE_SECONDS = 120


def eventually(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)
    return value
