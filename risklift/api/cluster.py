"""A Dask cluster in place of the local pool. Its machines need this same Risklift installed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ..core.base.errors import UserError

CONNECT_SECONDS = 10


class _ClusterPool:
    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._client.submit(_on_one_thread, function, *arguments, pure=False)

    def share(self, value: Any) -> Any:
        # A task rather than scattered data, so that it can be made again if its worker is lost.
        return self._client.submit(_same, value, pure=False)


@contextmanager
def cluster_pool(address: str) -> Iterator[_ClusterPool]:

    try:
        from distributed import Client
    except ImportError:
        raise UserError(
            "A cluster needs Dask; install Risklift with its extra, as in pip install '.[cluster]'."
        ) from None

    try:
        client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError, ValueError:
        raise UserError(f"No Dask scheduler answers at “{address}”; check the address.") from None
    with client:
        try:
            # Unpickling any function of ours shows whether a machine has Risklift.
            client.run_on_scheduler(_same, None)
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
            client.run(_same, None)
        except ImportError:
            raise UserError(
                "The cluster lacks Risklift; install the same version on all its machines."
            ) from None
        except TimeoutError:
            raise UserError("The cluster has no workers; start at least one.") from None
        yield _ClusterPool(client)


def _same(value: Any) -> Any:
    return value


def _on_one_thread(function: Callable[..., Any], *arguments: Any) -> Any:
    from threadpoolctl import threadpool_limits

    from ..core.base.threads import using_threads

    # Left in force: tasks overlap in a worker, and one must not lift the limit under another.
    threadpool_limits(1)
    with using_threads(1):
        return function(*arguments)
