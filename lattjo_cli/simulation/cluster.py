"""Runs chunks on a Dask cluster."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import lattjo_cli
from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.extras import import_extra
from lattjo_cli.simulation.chunks import Played, play_chunk
from lattjo_cli.simulation.executors import AHEAD, Results, in_order
from lattjo_cli.simulation.plan import Chunk

_CONNECT_SECONDS = 5
_PATIENCE_SECONDS = 2


def _remote_task() -> Callable[[str, bytes | None], Any]:
    """A function that is sent by value, so that it also runs where lattjo is old or missing."""

    def task(version: str, pickled_chunk: bytes | None) -> Any:
        import pickle

        try:
            import lattjo_cli
        except ImportError:
            return "no lattjo"
        if lattjo_cli.__version__ != version:
            return f"lattjo {lattjo_cli.__version__}"
        if pickled_chunk is None:
            return None
        play, chunk = pickle.loads(pickled_chunk)
        return play(chunk)

    return task


def on_cluster(chunks: Iterable[Chunk], address: str, note: Callable[[str], None]) -> Results:
    distributed = import_extra("distributed", "cluster", "--scheduler")
    # Dask logs a traceback for each fault that is reported here in a line.
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    try:
        # A client that fails on a malformed address hangs as it is closed.
        distributed.comm.resolve_address(address)
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, AssertionError) as error:
        cause = f"no answer in {_CONNECT_SECONDS} s" if isinstance(error, OSError) else error
        raise LattjoError(f"can't reach a Dask scheduler at {address}: {cause}") from None
    try:
        yield from _Cluster(client, note).play(chunks)
    except (OSError, distributed.CancelledError) as error:
        raise LattjoError(f"lost the Dask scheduler at {address}") from error
    except distributed.KilledWorker:
        raise LattjoError("one chunk of games has killed several workers in turn") from None
    finally:
        with suppress(OSError):
            client.close(timeout=0.5)


class _Cluster:
    def __init__(self, client: Any, note: Callable[[str], None]) -> None:
        self._client, self._note = client, note
        self._task = _remote_task()
        self._threads = 0
        self._collected = 0

    def play(self, chunks: Iterable[Chunk]) -> Results:
        reports = self._client.run(self._task, lattjo_cli.__version__, None, on_error="ignore")
        for worker, report in reports.items():
            _check(report, f"the worker {worker}")
        self._threads = 1
        self._count_threads()
        yield from in_order(
            chunks, self._submit, lambda: AHEAD * max(self._threads, 1), self._collect
        )

    def _count_threads(self) -> None:
        self._check_connected()
        before, self._threads = self._threads, sum(self._client.nthreads().values())
        if before and not self._threads:
            self._note("the cluster has no workers; waiting for one")

    def _check_connected(self) -> None:
        if self._client.status != "running":
            raise ConnectionError

    def _submit(self, chunk: Chunk) -> Any:
        import pickle

        self._check_connected()
        work = pickle.dumps((play_chunk, chunk))
        return self._client.submit(self._task, lattjo_cli.__version__, work, pure=False)

    def _collect(self, future: Any) -> Played:
        self._collected += 1
        if self._collected % (AHEAD * max(self._threads, 8)) == 0:
            self._count_threads()
        while True:
            try:
                result: Played = future.result(timeout=_PATIENCE_SECONDS)
            except TimeoutError:
                self._count_threads()
            else:
                _check(result, "a worker")
                return result


def _check(report: object, worker: str) -> None:
    if isinstance(report, str):
        raise LattjoError(
            f"{worker} has {report}, and this is lattjo {lattjo_cli.__version__}; "
            "install the same version on every worker"
        )
