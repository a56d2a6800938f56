"""Maps a function over items, side by side, and hands back the results in order."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from lattjo_cli.parallel.worker import Worker

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD = 3
"""Items in hand for each worker: enough to keep it busy, and few enough to bound memory."""


class _AbandonedError(Exception):
    pass


class Pool:
    """This one has no workers, and works in the caller's thread.

    A pool starts its workers when it first needs them, keeps them from one map to the next, and
    ends only its own.
    """

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        """Closing the generator abandons the work that is under way."""
        yield from map(function, items)

    def map_with_items(
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[tuple[Item, Result], None, None]:
        under_way: deque[Item] = deque()

        def noted() -> Iterator[Item]:
            for item in items:
                under_way.append(item)
                yield item

        with closing(self.map(function, noted())) as results:
            for result in results:
                yield under_way.popleft(), result

    def poll(self) -> None:
        """Long work on a thread calls this now and then. It raises once the work is abandoned."""

    def close(self) -> None: ...


class FuturePool(Pool):
    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Generator[Result, None, None]:
        submit = self._submitter(function)
        pending: deque[Any] = deque()
        faults: list[Exception] = []
        try:
            for item in _up_to_a_fault(items, faults):
                pending.append(submit(item))
                while len(pending) >= self._window():
                    yield self._take(pending)
            while pending:
                yield self._take(pending)
            if faults:
                raise faults[0]
        finally:
            if pending:
                self._abandon(pending)

    def _take(self, pending: deque[Any]) -> Any:
        result = self._result(pending[0])
        pending.popleft()
        return result

    def _submitter(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        """What makes a future of an item."""
        raise NotImplementedError

    def _window(self) -> int:
        raise NotImplementedError

    def _result(self, future: Any) -> Any:
        # On Windows, Ctrl-C doesn't end a wait.
        while sys.platform == "win32" and not future.done():
            with suppress(TimeoutError):
                future.exception(0.1)
        return future.result()

    def _abandon(self, futures: Iterable[Any]) -> None:
        self.close()


def _up_to_a_fault(items: Iterable[Item], faults: list[Exception]) -> Iterator[Item]:
    """The results of the items before a fault come first, as they do on one core."""
    try:
        yield from items
    except Exception as fault:
        faults.append(fault)


class ThreadPool(FuturePool):
    """It suits kernels, which let go of the interpreter's lock. The threads share the function."""

    def __init__(self, workers: int, ahead: int = AHEAD) -> None:
        self._size, self._ahead = workers, ahead
        self._threads: ThreadPoolExecutor | None = None
        self._is_closing = False

    def _submitter(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        from concurrent.futures import ThreadPoolExecutor

        threads = self._threads = self._threads or ThreadPoolExecutor(self._size)
        return lambda item: threads.submit(function, item)

    def _window(self) -> int:
        return self._ahead * self._size

    def poll(self) -> None:
        if self._is_closing:
            raise _AbandonedError

    def close(self) -> None:
        self._is_closing = True
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        self._threads, self._is_closing = None, False


class ProcessPool(ThreadPool):
    """It suits whatever runs in Python. Each process keeps its copy of a map's function."""

    def __init__(self, workers: int) -> None:
        super().__init__(workers)
        self._workers: dict[int, Worker] = {}
        self._lock = threading.Lock()

    def _submitter(self, function: Callable[[Any], Any]) -> Callable[[Any], Any]:
        from lattjo_cli.parallel.pickling import dumps

        pickled = dumps(function)
        return super()._submitter(lambda item: self._own_worker().call(pickled, item))

    def _own_worker(self) -> "Worker":
        from lattjo_cli.parallel.worker import Worker

        with self._lock:
            self.poll()
            if threading.get_ident() not in self._workers:
                self._workers[threading.get_ident()] = Worker()
            return self._workers[threading.get_ident()]

    def _abandon(self, futures: Iterable[Any]) -> None:
        with self._lock:
            self._is_closing = True
            for worker in self._workers.values():
                worker.kill()
        self.close()

    def close(self) -> None:
        super().close()
        while self._workers:
            self._workers.popitem()[1].close()
