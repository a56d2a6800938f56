"""Wakes a thread that waits too long for a process, by ending that process."""

import math
import threading
import time
from collections.abc import Callable


class Watchdog:
    """Arming is cheap, as its thread is woken only for a deadline before the one it sleeps to."""

    def __init__(self, kill: Callable[[], None]) -> None:
        self._kill = kill
        self._changed = threading.Condition()
        self._deadline = self._waking = math.inf
        self._has_fired = self._is_closed = False
        threading.Thread(target=self._watch, daemon=True).start()

    def arm(self, seconds: float) -> None:
        with self._changed:
            self._deadline, self._has_fired = time.perf_counter() + seconds, False
            if self._deadline < self._waking:
                self._changed.notify()

    def disarm(self) -> bool:
        """Whether the time ran out."""
        with self._changed:
            self._deadline = math.inf
            return self._has_fired

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()

    def _watch(self) -> None:
        with self._changed:
            while not self._is_closed:
                if time.perf_counter() >= self._deadline:
                    self._deadline, self._has_fired = math.inf, True
                    self._kill()
                self._waking = self._deadline
                self._changed.wait(min(self._waking - time.perf_counter(), threading.TIMEOUT_MAX))
