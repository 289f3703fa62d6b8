import pytest
from threadpoolctl import threadpool_limits

from risklift.core.base.threads import using_threads


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On tables this small, a second thread only waits for the first."""
    with threadpool_limits(1), using_threads(1):
        yield
