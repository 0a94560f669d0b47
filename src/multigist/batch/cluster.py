"""A Dask cluster as an Executor."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from threadpoolctl import threadpool_limits

from multigist.records import __version__
from multigist.records.errors import MultigistError, OptionError, needs_extra
from multigist.records.note import Note, OnNote

with needs_extra("dask"):
    import cloudpickle
    import dask.config
    import distributed

CONNECT_SECONDS = 10  # seconds for a scheduler to answer
_FETCHERS = 8  # results on their way at once


@contextmanager
def connected(address: str, on_note: OnNote) -> Iterator[tuple[Executor, int]]:
    """The cluster, and how many tasks it runs at once."""
    if not address.strip():  # Dask would start a cluster of its own
        raise OptionError("the scheduler's address is empty")
    with (
        dask.config.set({"distributed.comm.timeouts.connect": CONNECT_SECONDS}),
        ThreadPoolExecutor(_FETCHERS) as fetchers,
        _client(address) as client,
    ):
        try:
            if not client.nthreads():
                on_note(Note("no-workers", f"{address} has no workers yet; waiting for one"))
                client.wait_for_workers(1)
            yield _Cluster(client, fetchers), max(1, sum(client.nthreads().values()))
        except distributed.KilledWorker:
            raise MultigistError(
                f"{address}: one task killed several workers in turn, perhaps for lack of memory"
            ) from None
        except Exception as error:
            # A call may fail before the client notices the loss. Dask's connection errors have no errno.
            cut_off = isinstance(error, OSError) and error.errno is None
            if cut_off or isinstance(error, CancelledError) or client.status != "running":
                raise MultigistError(f"{address}: the scheduler was lost") from None
            raise


def _client(address: str) -> Any:
    try:
        return distributed.Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except (ValueError, TypeError) as error:
        raise OptionError(f"{address}: not a scheduler's address, such as tcp://HOST:8786: {error}") from None
    except (OSError, RuntimeError):
        raise OptionError(f"{address}: no Dask scheduler answers there") from None


class _Cluster(Executor):
    """Dask's own executor takes a result for an error if its worker dies while it is being fetched."""

    def __init__(self, client: Any, fetchers: Executor) -> None:
        self._client, self._fetchers = client, fetchers

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # As bytes, which Dask does not search for futures and its scheduler does not unpack.
        task = cloudpickle.dumps(partial(fn, *args, **kwargs))
        return self._fetchers.submit(self._client.submit(_run, __version__, task, pure=False).result)


def _run(version: str, task: bytes) -> Any:
    if version != __version__:
        raise OptionError(f"a worker has multigist {__version__}, not {version}; install the same everywhere")
    work = pickle.loads(task)
    _use_one_thread()
    return work()


@cache
def _use_one_thread() -> None:
    """As in a local worker: sums shared among threads round differently, and the rows would differ."""
    threadpool_limits(1)
