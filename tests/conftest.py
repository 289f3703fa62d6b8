import os

import pytest
from threadpoolctl import threadpool_limits

from tests.public_data import public_path

# Tests run side by side, and a library's threads that spin while they wait slow both a hundredfold.
os.environ.setdefault("OMP_WAIT_POLICY", "passive")


@pytest.fixture(scope="session", autouse=True)
def _one_blas_thread():
    with threadpool_limits(1, user_api="blas"):
        yield


@pytest.fixture(scope="session")
def public_file(tmp_path_factory):
    """A function from a public file's name to its path, which skips the test if it is absent."""
    scratch = tmp_path_factory.mktemp("public")

    def find(name):
        try:
            return public_path(name, scratch)
        except FileNotFoundError as reason:
            pytest.skip(str(reason))

    return find
