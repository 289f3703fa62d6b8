import subprocess
import sys
from collections import Counter

import numpy as np

from risklift.core.data.splits import Fold
from risklift.core.engine.folds import FoldRunner, Step, numbered
from risklift.core.engine.pool import local_pool


def test_chains_that_begin_alike_do_that_part_once_for_each_trial():
    done = []

    def add(dataset, trial, before, letter):
        done.append((trial.number, (before or dataset) + letter))
        return (before or dataset) + letter

    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("ab"), random.integers(1, 5))) for _ in range(30)]
    trials = numbered([Fold(np.arange(2), np.arange(2, 4))] * 3, seed=0)
    with local_pool(2) as pool:
        chains = [[Step(add, (letter,)) for letter in word] for word in words]
        futures = FoldRunner(pool, ">").submit_each(chains, trials)
        found = [[future.result().value for future in each] for each in futures]
    assert found == [[f">{word}"] * 3 for word in words]
    starts = {f">{word[:end]}" for word in words for end in range(1, len(word) + 1)}
    assert Counter(done) == {(number, start): 1 for number in (1, 2, 3) for start in starts}
    assert len({trial.seed for trial in trials}) == 3


def test_a_library_that_is_first_loaded_inside_the_pool_gets_one_blas_thread_too():
    script = """
from threadpoolctl import threadpool_info
from risklift.core.engine.pool import local_pool
with local_pool(2):
    import sklearn.linear_model
    print({one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"})
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "{1}"
