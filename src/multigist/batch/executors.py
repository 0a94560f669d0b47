"""Where the work is done: in this process, in a pool of processes, or on a Dask cluster."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar, cast

from threadpoolctl import threadpool_limits

from multigist.records import __version__
from multigist.records.errors import MultigistError, OptionError, needs_extra
from multigist.records.note import Note, OnNote

Item = TypeVar("Item")
Result = TypeVar("Result")

_WATCH_SECONDS = 0.05
_AHEAD = 8  # tasks for each worker, so that one slow task does not leave the others idle

CONNECT_SECONDS = 10  # for a scheduler to answer
_FETCHERS = 8  # results on their way at once


class Workers(NamedTuple):
    """An executor and how many tasks it runs at once. Without one, the work is done in this process."""

    executor: Executor | None = None
    size: int = 1

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """The results in order. Unlike `Executor.map`, it reads only a few items ahead."""
        if self.executor is None:
            yield from map(work, items)
            return
        running: deque[Future[Result]] = deque()
        try:
            for item in items:
                running.append(self.executor.submit(work, item))
                while running and (running[0].done() or len(running) >= _AHEAD * self.size):
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int | None, scheduler: str | None, on_note: OnNote) -> Iterator[Workers]:
    """`jobs` processes, by default one; or the scheduler's workers, by default as many as it now has."""
    if jobs is not None and jobs < 1:
        raise OptionError(f"jobs must be 1 or more, not {jobs}")
    if scheduler is not None:
        with _connected(scheduler, on_note) as cluster:
            yield Workers(cluster.executor, jobs or cluster.size)
    elif jobs in (None, 1):
        yield Workers()
    else:
        pool = _pool(jobs or 1)
        try:
            yield Workers(pool, jobs or 1)
        except BrokenExecutor:
            raise MultigistError(
                "a worker process was killed, perhaps for lack of memory; try again with fewer --jobs"
            ) from None
        finally:
            pool.shutdown()


def _pool(jobs: int) -> Executor:
    """Forked workers start at once, but would wait for ever on a lock that another thread held.

    So beside other threads they start afresh, by loky, which does not run the user's script again.
    """
    start: dict[str, Any] = {"initializer": _start_worker, "initargs": (os.getpid(),)}
    if sys.platform == "linux" and threading.active_count() == 1:
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), **start)
        pool.submit(int)  # forks now
        return pool
    import loky

    one_thread = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    return cast(Executor, loky.ProcessPoolExecutor(jobs, env=one_thread, **start))


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    threadpool_limits(1)
    gc.freeze()  # or collecting garbage would copy every page shared with the parent
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    """Otherwise the workers of a killed parent wait for ever, and keep its output locked."""
    if sys.platform == "win32" and (
        process := multiprocessing.parent_process()
    ):  # its id never changes there
        process.join()
        os._exit(1)
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


@contextmanager
def _connected(address: str, on_note: OnNote) -> Iterator[Workers]:
    with needs_extra("dask"):
        import dask.config
        import distributed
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
            yield Workers(_Cluster(client, fetchers), max(1, sum(client.nthreads().values())))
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
    import distributed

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
        import cloudpickle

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
