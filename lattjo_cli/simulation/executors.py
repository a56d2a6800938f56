"""Runs chunks side by side, and hands back what they played in order."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import Any

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.simulation.chunks import Played, play_chunk
from lattjo_cli.simulation.plan import Chunk

Results = Generator[Played, None, None]
AHEAD = 3
"""Chunks in hand for each worker: enough to keep it busy, and few enough to bound memory."""


class _AbandonedError(Exception):
    pass


def in_order(
    chunks: Iterable[Chunk],
    submit: Callable[[Chunk], Any],
    window: Callable[[], int],
    collect: Callable[[Any], Played] = lambda future: future.result(),
) -> Results:
    pending: deque[Any] = deque()
    for chunk in chunks:
        pending.append(submit(chunk))
        while len(pending) >= window():
            yield collect(pending.popleft())
    while pending:
        yield collect(pending.popleft())


def one_by_one(chunks: Iterable[Chunk]) -> Results:
    yield from map(play_chunk, chunks)


def on_threads(chunks: Iterable[Chunk], workers: int) -> Results:
    """For kernels, which let go of the interpreter's lock."""
    from concurrent.futures import ThreadPoolExecutor

    abandoned = threading.Event()

    def poll() -> None:
        if abandoned.is_set():
            raise _AbandonedError

    pool = ThreadPoolExecutor(workers)
    try:
        yield from in_order(
            chunks, lambda chunk: pool.submit(play_chunk, chunk, poll), lambda: AHEAD * workers
        )
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)


def on_processes(chunks: Iterable[Chunk], workers: int) -> Results:
    """For whatever runs in Python."""
    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Forked workers know the games that this process registered, and start at once.
    method = "fork" if "fork" in multiprocessing.get_all_start_methods() else None
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(method), _serve_parent)
    others = set(multiprocessing.active_children())
    try:
        yield from in_order(
            chunks, lambda chunk: pool.submit(play_chunk, chunk), lambda: AHEAD * workers
        )
    except BrokenProcessPool:
        raise LattjoError("a worker process died; it may have run out of memory") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and don't outlive it, however it dies."""
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def leave_with_parent() -> None:
        parent = multiprocessing.parent_process()
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()
