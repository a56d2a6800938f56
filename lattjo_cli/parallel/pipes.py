"""A guest's pipes, which act as if their other end were closed once its process has ended."""

import io
import os
import queue
import select
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

_SECONDS_BETWEEN_LOOKS = 0.05


class _Pipe(io.RawIOBase):
    def __init__(self, pipe: IO[bytes], has_ended: Callable[[], bool]) -> None:
        self._pipe, self._descriptor = pipe, pipe.fileno()
        self._has_ended, self._next_look = weakref.WeakMethod(has_ended), 0.0

    def _wait(self, seconds: float) -> bool:
        """Whether it becomes ready within that time."""
        raise NotImplementedError

    def _is_ready(self) -> bool:
        while not self._pipe.closed:
            # By the clock, since whoever else holds the pipe may never fall silent.
            if (now := time.perf_counter()) >= self._next_look:
                has_ended = self._has_ended()
                if not has_ended or has_ended():
                    return self._wait(0)
                self._next_look = now + _SECONDS_BETWEEN_LOOKS
            if self._wait(_SECONDS_BETWEEN_LOOKS):
                return True
        return False

    def readable(self) -> bool:
        return True

    writable = readable

    def close(self) -> None:
        super().close()
        self._pipe.close()


class _PolledPipe(_Pipe):
    def __init__(self, pipe: IO[bytes], has_ended: Callable[[], bool], event: int) -> None:
        super().__init__(pipe, has_ended)
        os.set_blocking(self._descriptor, False)
        self._poll = select.poll()
        self._poll.register(self._descriptor, event)

    def _wait(self, seconds: float) -> bool:
        return bool(self._poll.poll(1000 * seconds))

    def readinto(self, buffer: Any) -> int:
        return os.readv(self._descriptor, [buffer]) if self._is_ready() else 0

    def write(self, data: Any) -> int:
        if not self._is_ready():
            raise BrokenPipeError
        return os.write(self._descriptor, data)


class _RelayedPipe(_Pipe):
    """A thread does the reading, as Windows can't poll a pipe, and Ctrl-C ends no read there."""

    def __init__(self, pipe: IO[bytes], has_ended: Callable[[], bool]) -> None:
        super().__init__(pipe, has_ended)
        self._blocks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._block: bytes | None = None
        relay = os.dup(self._descriptor), self._blocks
        threading.Thread(target=_relay, args=relay, daemon=True).start()

    def _wait(self, seconds: float) -> bool:
        with suppress(queue.Empty):
            if self._block is None:
                # The last words of a process that has ended may still be on their way.
                self._block = self._blocks.get(timeout=_SECONDS_BETWEEN_LOOKS)
        return self._block is not None

    def readinto(self, buffer: Any) -> int:
        if not (self._is_ready() and self._block):
            return 0
        taken, self._block = self._block[: len(buffer)], self._block[len(buffer) :] or None
        buffer[: len(taken)] = taken
        return len(taken)


def _relay(descriptor: int, blocks: "queue.SimpleQueue[bytes]") -> None:
    with suppress(OSError), open(descriptor, "rb", buffering=0) as pipe:
        while block := pipe.read(1 << 16):
            blocks.put(block)
    blocks.put(b"")


def watched(
    sent: IO[bytes], received: IO[bytes], has_ended: Callable[[], bool]
) -> tuple[IO[bytes], IO[bytes]]:
    if not hasattr(select, "poll"):
        return sent, io.BufferedReader(_RelayedPipe(received, has_ended))
    return (
        io.BufferedWriter(_PolledPipe(sent, has_ended, select.POLLOUT)),
        io.BufferedReader(_PolledPipe(received, has_ended, select.POLLIN)),
    )
