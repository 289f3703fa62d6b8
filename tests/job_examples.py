"""Work for the queue's tests. Workers import it by name, so it cannot live in a test file."""

import contextvars
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from risklift.core.base import reporter
from risklift.core.base.errors import UserError


class SuspectsError(UserError):
    def __init__(self, suspects, *, auc):
        super().__init__(f"{len(suspects)} columns look too good.")
        self.suspects, self.auc = suspects, auc


def echo(value):
    return value


def throw(error):
    raise error


def refuse():
    raise SuspectsError(["a", "b"], auc=0.99)


def refuse_with_unpicklable():
    raise SuspectsError([threading.Lock()], auc=0.99)


def print_everywhere(text):
    print(text, flush=True)
    print(text, file=sys.stderr, flush=True)
    os.write(1, text.encode())
    return sys.stdin.read()


def run_until_cancelled():
    reporter.progress(0.25, "Working")
    reporter.publish("pid", os.getpid())
    while True:
        reporter.checkpoint()
        time.sleep(0.005)


def ignore_cancelling():
    reporter.publish("pid", os.getpid())
    time.sleep(600)


def publish_from_threads(threads, count):
    def publish(channel):
        for step in range(count):
            reporter.publish(channel, (step, channel * 50_000))

    with ThreadPoolExecutor(threads) as pool:
        for channel in range(threads):
            pool.submit(contextvars.copy_context().run, publish, str(channel))


def leave_thread_publishing():
    publish = reporter.current().on_publish

    def keep_publishing():
        while True:
            publish("stray", "secret")
            time.sleep(0.001)

    threading.Thread(target=keep_publishing, daemon=True).start()


_kept = []


def hold_memory(size):
    _kept.append(b"x" * size)
    return os.getpid()


def is_imported(module):
    return module in sys.modules
