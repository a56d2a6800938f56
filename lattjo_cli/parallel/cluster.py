"""The ordered map on a Dask cluster."""

import logging
import os
import re
import threading
import warnings
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.extras import import_extra
from lattjo_cli.parallel.pickling import dumps
from lattjo_cli.parallel.pools import AHEAD, FuturePool, Item, Result
from lattjo_cli.parallel.worker import load, release

_CONNECT_SECONDS = 5
_PATIENCE_SECONDS = 2
_LOGGERS = "distributed", "distributed.client", "tornado", "tornado.application", "asyncio"

_held: dict[int, tuple[bytes, Callable[[Any], Any]]] = {}
"""A worker keeps each thread's copy of the latest map's function here, with that map's key."""


def call_held(key: bytes, function: bytes, item: bytes) -> bytes:
    thread = threading.get_ident()
    held = _held.get(thread)
    if not held or held[0] != key:
        release(held and held[1])
        held = _held[thread] = key, load(function)
    return dumps(held[1](load(item)))


def _release(key: bytes) -> None:
    for thread, held in list(_held.items()):
        if held[0] == key:
            _held.pop(thread, None)
            release(held[1])


_TASK = """
import importlib, sys
try:
    answer = "lattjo " + importlib.import_module("lattjo_cli").__version__
except ImportError:
    answer = "no lattjo"
answer += " on Python %d.%d" % sys.version_info[:2]
if answer == due and work:
    answer = importlib.import_module("lattjo_cli.parallel.cluster").call_held(*work)
"""
"""Says which lattjo is there or, if that is the one that is due, does the work."""


def _task(due: str | None, *work: bytes) -> Callable[[], Any]:
    """Sent as source, since no other form runs on any Python, and where lattjo is missing."""
    scope = {"source": _TASK, "due": due, "work": work}
    return partial(eval, "exec(source, globals()) or answer", scope)


def _why_unreached(address: str, error: BaseException) -> str:
    causes: list[BaseException] = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    words = " ".join(map(str, causes))
    if found := re.search(r"\[SSL[^\]]*\] *([^(]*)", words):
        return f"TLS failed ({found[1].strip()}); check the certificates"
    if not isinstance(error, OSError):
        return str(error).partition("\n")[0]
    if re.search("Stream is closed|ConnectionReset|SSL", words):
        is_tls = address.startswith("tls:")
        return "it hangs up; " + ("check the certificates" if is_tls else "does it need tls://?")
    return f"no answer in {_CONNECT_SECONDS} s"


class DaskPool(FuturePool):
    def __init__(self, address: str, note: Callable[[str], None]) -> None:
        self._distributed = import_extra("distributed", "cluster", "--scheduler")
        self._address, self._note = address, note
        self._client: Any = None
        self._key = b""
        self._version: str = _task(None)()
        self._threads = 1
        self._collected = 0

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        self._client = self._client or self._connected()
        try:
            yield from super().map(function, items)
        except (OSError, self._distributed.CancelledError) as error:
            raise LattjoError(f"lost the Dask scheduler at {self._address}") from error
        except self._distributed.KilledWorker:
            raise LattjoError("one piece of the work has killed several workers in turn") from None

    def _connected(self) -> Any:
        distributed, address = self._distributed, self._address
        # Dask logs a traceback for each fault that is reported here in a line.
        for name in _LOGGERS:
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        warnings.filterwarnings("ignore", category=distributed.versions.VersionMismatchWarning)
        try:
            # A client that fails on a malformed address hangs as it is closed.
            distributed.comm.resolve_address(address)
            return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, AssertionError, RuntimeError, ImportError) as error:
            cause = _why_unreached(address, error)
            raise LattjoError(f"can't reach a Dask scheduler at {address}: {cause}") from None

    def _submitter(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        self._check_workers()
        self._count_threads()
        self._key = os.urandom(16)
        return partial(self._submit, dumps(function))

    def _check_workers(self) -> None:
        ask = partial(self._client.run, _task(None), on_error="ignore")
        try:
            reports = ask(callback_timeout=_CONNECT_SECONDS)
        except TimeoutError:
            self._note("a worker is slow to answer; asking each in turn")
            reports = {}
            for worker in self._client.nthreads():
                try:
                    reports |= ask(workers=[worker], callback_timeout=_CONNECT_SECONDS)
                except TimeoutError:
                    cause = f"the worker {worker} does not answer; restart it, or stop it"
                    raise LattjoError(cause) from None
        for worker, report in reports.items():
            self._check(report, f"the worker {worker}")

    def _submit(self, function: bytes, item: object) -> Any:
        self._check_connected()
        work = self._key, function, dumps(item)
        return self._client.submit(_task(self._version, *work), pure=False)

    def _window(self) -> int:
        return AHEAD * max(self._threads, 1)

    def _count_threads(self) -> None:
        self._check_connected()
        before, self._threads = self._threads, sum(self._client.nthreads().values())
        if before and not self._threads:
            self._note("the cluster has no workers; waiting for one")

    def _check_connected(self) -> None:
        if self._client.status != "running":
            raise ConnectionError

    def _result(self, future: Any) -> Any:
        self._collected += 1
        if self._collected % (AHEAD * max(self._threads, 8)) == 0:
            self._count_threads()
        while True:
            try:
                result = future.result(timeout=_PATIENCE_SECONDS)
            except TimeoutError:
                self._count_threads()
            else:
                self._check(result, "a worker")
                return load(result)

    def _abandon(self, futures: Iterable[Any]) -> None:
        """Dask cancels the futures that nobody holds."""

    def close(self) -> None:
        client, self._client = self._client, None
        if client and client.status == "running":
            with suppress(OSError):
                client.run(_release, self._key, on_error="ignore", callback_timeout=1)
        if client:
            with suppress(OSError):
                client.close(timeout=0.5)

    def _check(self, report: object, worker: str) -> None:
        if isinstance(report, str) and report != self._version:
            raise LattjoError(
                f"{worker} has {report}, and this is {self._version}; "
                "install the same versions on every worker"
            )
