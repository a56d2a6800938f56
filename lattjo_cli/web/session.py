"""What every open board has: a revision for pages to agree on, a file, and time for searches."""

import itertools
import os
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import cached_property
from typing import Any, ClassVar

from lattjo_cli.core.errors import InUseError, LattjoError
from lattjo_cli.core.messages import Message, Translated
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.tree import GameTree
from lattjo_cli.play.typed import Unfinished, read_typed
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.choice import solver_for
from lattjo_cli.search.solver import Solver
from lattjo_cli.storage.game_file import GameFile
from lattjo_cli.storage.machine import default_memory
from lattjo_cli.web.guests import OWNER
from lattjo_cli.web.request import Request, View

Action = Callable[[Request], View | None]
"""It returns what it has to say, or None for the board as it now is."""

_MOST_MEMORY = 1 << 30
_SECONDS_UNTIL_GONE = 3
_versions = itertools.count(time.time_ns() // 1_000_000)
"""They go on rising after a restart."""
NOT_WRITTEN = Message("a file can't be read or written")
GAME_OVER = Message("the game is over")


def budget_of(seconds: float, is_stopped: Callable[[], bool]) -> Budget:
    memory = min(default_memory(), _MOST_MEMORY)
    return Budget(memory, seconds, time.perf_counter, is_stopped=is_stopped)


class StaleError(LattjoError):
    def __init__(self) -> None:
        super().__init__(Message("the board has changed meanwhile"))


class Session(ABC):
    """Requests come on many threads. No search runs under the lock, so the page stays alive."""

    kind: ClassVar[str]
    searches: ClassVar[Container[str]]
    """These actions may take long."""

    def __init__(self, name: str, tree: GameTree, file: GameFile | None = None) -> None:
        self.id, self.game, self.tree, self.file = name, tree.game, tree, file
        self.version = self.revision = next(_versions)
        """Any change raises the version. One that a request may depend on raises the revision."""
        self.source: View = {}
        """This tells the page where it came from."""
        self._present: dict[str, float] = {}
        """When each device's page last waited for a change."""
        self._is_closed = False
        self._lock, self._searching = threading.Condition(), threading.Lock()

    @abstractmethod
    def _actions(self) -> Mapping[str, Action]: ...

    @abstractmethod
    def _view(self, device: str) -> View: ...

    def text(self) -> bytes:
        with self._lock:
            return self.tree.written()

    def record(self) -> Record:
        with self._lock:
            return self.tree.record

    def view(self, device: str = OWNER) -> View:
        with self._lock:
            file = self.file
            return {
                "id": self.id,
                "kind": self.kind,
                "revision": self.revision,
                "version": self.version,
                "record": self.tree.written().decode(),
                "file": os.path.basename(file.path) if file and os.path.exists(file.path) else None,
                "unsaved": file and file.failure and Translated(file.failure, NOT_WRITTEN),
                **self.source,
                **self._view(device),
            }

    def attend(self, device: str) -> None:
        """The device's page is waiting for a change."""
        with self._lock:
            now = time.perf_counter()
            present = {it: at for it, at in self._present.items() if at > now - _SECONDS_UNTIL_GONE}
            self._present = present | {device: now}

    def reseat(self) -> None:  # noqa: B027 - only a game has seats
        """Seats have changed hands."""

    def save(self) -> None:
        """A board is saved from its first change, or from the time that others come to it."""
        with self._changing(None, is_revision=False):
            pass

    @property
    def is_open(self) -> bool:
        return not self._is_closed

    def changes_within(self, version: int, seconds: float) -> bool:
        with self._lock:
            return self._lock.wait_for(lambda: self.version != version, seconds)

    @property
    def is_outdated(self) -> bool:
        """Whether another run has written its file."""
        with self._lock:
            return bool(self.file and self.file.has_changed)

    @property
    def is_busy(self) -> bool:
        """Whether it goes on by itself, or is being watched."""
        return any(time.perf_counter() < at + _SECONDS_UNTIL_GONE for at in self._present.values())

    def is_safe(self) -> bool:
        """Whether its file holds all of it, if need be after one more try to save it."""
        with self._lock:
            if self.file and self.file.failure:
                with suppress(InUseError), closing(self.file.lock()):
                    self.file.save(self.tree.written())
                    self._touch(is_revision=False)
            return not (self.file and self.file.failure)

    def close(self) -> None:
        """Its searches stop, and it takes no more changes."""
        with self._lock:
            self._is_closed = True
            self._touch()

    def act(self, action: str, request: Request) -> View:
        if action not in self._actions():
            raise StaleError
        answer = self._actions()[action](request)
        return self.view(request.device) if answer is None else answer

    @contextmanager
    def _as_seen(self, request: Request | None) -> Iterator[None]:
        """Holds the board still, if it is as the page last saw it."""
        with self._lock:
            if self._is_closed or (request and request.one("revision", int) != self.revision):
                raise StaleError
            yield

    @contextmanager
    def _changing(self, request: Request | None, is_revision: bool = True) -> Iterator[None]:
        """The record is saved after this block."""
        with self._as_seen(request), closing(self.file.lock()) if self.file else nullcontext():
            if self.is_outdated:
                raise StaleError
            yield
            if self.file:
                self.file.save(self.tree.written())
            self._touch(is_revision)

    def _touch(self, is_revision: bool = True) -> None:
        self.version = next(_versions)
        self.revision = self.version if is_revision else self.revision
        self._lock.notify_all()

    @cached_property
    def _solver(self) -> Solver:
        return solver_for(self.game)

    @contextmanager
    def _search(self, request: Request, seconds: float) -> Iterator[Budget]:
        """One at a time. It is stopped as soon as the board changes, or its page is left."""
        revision = request.one("revision", int)

        def is_stale() -> bool:
            return self.revision != revision or request.has_left()

        while not self._searching.acquire(timeout=0.05):
            if is_stale():
                raise StaleError
        try:
            yield budget_of(seconds, is_stale)
        finally:
            self._searching.release()
        if is_stale():
            raise StaleError

    def _typed(self, state: Any, request: Request) -> tuple[Any, ...]:
        if self.game.outcome(state):
            raise LattjoError(GAME_OVER)
        typed = read_typed(self.game, state, request.one("move", str))
        if isinstance(typed, Unfinished):
            raise LattjoError(typed.words)
        return typed
