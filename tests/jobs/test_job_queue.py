import gc
import os
import random
import subprocess
import sys
import threading
import time
import weakref
from pathlib import Path

import job_examples as work
import numpy as np
import psutil
import pytest

from risklift.core.base.errors import UserError
from risklift.core.jobs import failures, supervision
from risklift.core.jobs.queue import JobQueue
from tests.waiting import PATIENCE_SECONDS, eventually


@pytest.fixture
def make_queue():
    queues = []

    def make(**settings):
        queues.append(JobQueue(**{"workers": 1, "warm_modules": (), **settings}))
        return queues[-1]

    yield make
    for queue in queues:
        queue.close()


@pytest.fixture
def queue(make_queue):
    return make_queue()


def run(queue, function, *args):
    job = queue.submit("ann", function, *args)
    assert job.wait(PATIENCE_SECONDS)
    return job


def start(queue, function=work.run_until_cancelled, owner="ann"):
    job = queue.submit(owner, function)
    eventually(lambda: job.published)
    return job


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_result_comes_from_one_other_process(queue):
    job = run(queue, os.getpid)
    assert (job.state, job.error, job.place, job.progress.share) == ("done", None, 0, 1.0)
    assert job.result != os.getpid()
    assert run(queue, os.getpid).result == job.result
    assert job.seconds == job.seconds > 0


def test_arrays_survive_the_trip_and_stay_writable(queue):
    matrix = np.random.default_rng(0).normal(size=(500, 400))
    sent = [matrix, matrix.T, matrix[::2, ::3], matrix[:0]]
    for before, after in zip(sent, run(queue, work.echo, sent).result, strict=True):
        np.testing.assert_array_equal(after, before)
        assert after.flags.writeable


def test_finished_job_lets_go_of_its_arguments(queue):
    table = np.zeros(10)
    job, reference = run(queue, len, table), weakref.ref(table)
    del table
    gc.collect()
    assert (job.result, reference()) == (10, None)


def test_arguments_are_pickled_off_the_callers_thread(queue):
    class ThreadThatPickled:
        def __reduce__(self):
            return int, (threading.get_ident(),)

    assert run(queue, work.echo, ThreadThatPickled()).result not in (None, threading.get_ident())


def test_prints_reach_neither_the_pipe_nor_the_log(queue, capfd):
    job = run(queue, work.print_everywhere, "salary 91000")
    assert (job.state, job.result) == ("done", "")
    assert capfd.readouterr() == ("", "")


def test_user_error_arrives_whole_and_unlogged(queue, caplog):
    job = run(queue, work.refuse)
    assert (job.state, type(job.error)) == ("failed", work.SuspectsError)
    assert str(job.error) == "2 columns look too good."
    assert (job.error.suspects, job.error.auc) == (["a", "b"], 0.99)
    assert not caplog.text


def test_fault_is_logged_without_its_message(queue, caplog):
    job = run(queue, float, "Jane Doe")
    assert "ValueError" in caplog.text
    assert "worker_main.py" in caplog.text
    assert "Jane" not in caplog.text + str(job.error)


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        ((work.throw, MemoryError()), failures.OUT_OF_MEMORY),
        ((os.abort,), failures.WORKER_DIED),
        ((sys.exit, 1), failures.UNEXPECTED),
        ((threading.Lock,), failures.UNEXPECTED),
        ((work.echo, threading.Lock()), failures.UNEXPECTED),
        ((work.refuse_with_unpicklable,), failures.UNEXPECTED),
    ],
)
def test_failure_is_one_sentence_and_the_next_job_runs(queue, call, sentence):
    job = run(queue, *call)
    assert (job.state, type(job.error), str(job.error)) == ("failed", UserError, sentence)
    assert run(queue, work.echo, 7).result == 7


def test_worker_that_died_while_idle_costs_no_job(queue):
    pid = run(queue, os.getpid).result
    worker = eventually(lambda: queue._idle)[0]
    psutil.Process(pid).kill()
    eventually(lambda: not worker.is_alive)
    assert run(queue, work.echo, 7).result == 7


def test_cancelling_keeps_the_worker_and_what_was_published(queue, monkeypatch):
    monkeypatch.setattr(supervision, "GRACE_SECONDS", PATIENCE_SECONDS)
    job = start(queue)
    assert (job.state, job.progress) == ("running", (0.25, "Working"))
    assert not job.wait(0)
    job.cancel()
    assert (job.state, job.result, job.error) == ("cancelled", None, None)
    assert run(queue, os.getpid).result == job.published["pid"]


def test_work_that_ignores_cancelling_is_killed(queue):
    job = start(queue, work.ignore_cancelling)
    job.cancel()
    assert run(queue, work.echo, 7).result == 7
    assert has_ended(job.published["pid"])


def test_cancelling_a_finished_job_changes_nothing(queue):
    job = run(queue, work.echo, 7)
    job.cancel()
    assert (job.state, job.result) == ("done", 7)


def test_threads_can_publish_at_once(queue):
    job = run(queue, work.publish_from_threads, 4, 30)
    assert job.published == {channel: (29, channel * 50_000) for channel in "0123"}


def test_stray_thread_cannot_publish_into_the_next_job(queue):
    run(queue, work.leave_thread_publishing)
    job = run(queue, time.sleep, 0.1)
    assert (job.state, job.published) == ("done", {})


def test_owners_take_turns_in_the_places_shown(queue):
    blocker = start(queue)
    names = ["ann 1", "ann 2", "bob 1", "bob 2", "bob 3", "cy 1"]
    jobs = {name: queue.submit(name.split()[0], time.monotonic_ns) for name in names}
    assert {job.state for job in jobs.values()} == {"queued"}
    assert [jobs[name].place for name in ("bob 1", "cy 1", "ann 1")] == [1, 2, 3]
    blocker.cancel()
    assert all(job.wait(PATIENCE_SECONDS) for job in jobs.values())
    order = sorted(names, key=lambda name: jobs[name].result)
    assert order == ["bob 1", "cy 1", "ann 1", "bob 2", "ann 2", "bob 3"]


def test_caps_refuse_until_a_place_is_freed(make_queue):
    queue = make_queue(waiting_per_owner=2, waiting_in_all=3)
    start(queue)
    first, second = (queue.submit("ann", work.echo, 0) for _ in range(2))
    with pytest.raises(UserError, match="already have 2 jobs waiting"):
        queue.submit("ann", work.echo, 0)
    queue.submit("bob", work.echo, 0)
    with pytest.raises(UserError, match="is full"):
        queue.submit("cy", work.echo, 0)
    first.cancel()
    assert (first.state, first.place, first.seconds, second.place) == ("cancelled", 0, 0, 2)
    assert queue.submit("cy", work.echo, 0).place == 2


def test_long_job_does_not_block_another_owner(make_queue):
    queue = make_queue(workers=2)
    long_job = start(queue, owner="bob")
    assert run(queue, work.echo, 7).result == 7
    assert long_job.state == "running"


def test_jobs_one_after_another_need_only_the_warm_worker(make_queue):
    queue = make_queue(workers=2)
    assert len({run(queue, os.getpid).result for _ in range(20)}) == 1


def test_worker_is_replaced_after_a_large_job(make_queue):
    queue = make_queue(worker_memory=100 * 2**20)
    small = run(queue, work.hold_memory, 2**20).result
    assert run(queue, work.hold_memory, 120 * 2**20).result == small
    assert run(queue, os.getpid).result not in (small, None)
    assert has_ended(small)


def test_idle_worker_imports_ahead_and_survives_a_missing_module(make_queue):
    queue = make_queue(warm_modules=("not_installed", "wave"))
    queue.warm()
    assert eventually(lambda: run(queue, work.is_imported, "wave").result)


def test_closing_cancels_everything(queue):
    running, waiting = start(queue), queue.submit("bob", work.echo, 0)
    queue.close()
    assert (running.state, waiting.state) == ("cancelled", "cancelled")
    assert has_ended(running.published["pid"])
    with pytest.raises(UserError, match="shutting down"):
        queue.submit("ann", work.echo, 0)


def test_busy_worker_dies_with_a_killed_server():
    script = (
        "from tests import job_examples, waiting; import risklift.core.jobs.queue as q\n"
        "job = q.JobQueue(warm_modules=()).submit('ann', job_examples.ignore_cancelling)\n"
        "print(waiting.eventually(lambda: job.published)['pid'], flush=True)\n"
        "job.wait()"
    )
    tests = Path(work.__file__).parent
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(tests), str(tests.parent)])}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
        pid = int(server.stdout.readline())
        server.kill()
    assert eventually(lambda: has_ended(pid))


def test_random_cancelling_never_mixes_up_results(make_queue):
    queue, rng = make_queue(workers=2, waiting_per_owner=200), random.Random(0)
    jobs, cancelled = [], set()
    for number in range(200):
        jobs.append(queue.submit(rng.choice("abcde"), work.echo, number))
        if rng.random() < 0.3:
            cancelled.add(victim := rng.choice(jobs))
            victim.cancel()
    for number, job in enumerate(jobs):
        assert job.wait(PATIENCE_SECONDS)
        if not (job in cancelled and job.state == "cancelled"):
            assert (job.state, job.result) == ("done", number)
