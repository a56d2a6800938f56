"""A child that runs somebody else's code: an engine, or a user's own bot.

What it starts may leave its process group and keep its pipes open. So a pipe is waited on only
while the process lives, and the whole family is ended with it.
"""

import os
import subprocess
import sys
import time
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from lattjo_cli.parallel import family
from lattjo_cli.parallel.child import Child
from lattjo_cli.parallel.pipes import watched

_CAN_ESCAPE = sys.platform != "win32"
"""On Windows the tether holds all that a guest starts."""


class Guest(Child):
    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        folder: str | None = None,
        errors: int | None = None,
    ) -> None:
        self._mark = family.new_mark()
        guard = family.start_guard(self._mark) if _CAN_ESCAPE else None
        self._dismiss = weakref.finalize(self, _dismiss, guard, self._mark, os.getpid())
        marked = {**(environment or os.environ), self._mark: "1"}
        super().__init__(command, marked, folder, errors)
        self._heir: Any = None
        self._may_hand_over = self._is_killed = False
        self.input, self.output = watched(self.input, self.output, self._has_ended)

    def allow_handover(self) -> None:
        """A launcher such as `setsid` exits with code 0, and leaves the program to answer."""
        self._may_hand_over = True

    def settle(self) -> None:
        """The program has answered. If its launcher has gone, it is the eldest that is left."""
        if self._process.poll() == 0:
            left = family.members(self._mark)
            self._heir = min(left, key=lambda it: (it.create_time(), it.pid), default=None)
        self._may_hand_over = self._process.returncode == 0 and not self._heir

    def _has_ended(self) -> bool:
        if self._is_killed:
            return True
        if self._heir:
            return not family.is_alive(self._heir)
        code = self._process.poll()
        return code is not None and not (code == 0 and self._may_hand_over)

    def _wait(self, patience: float) -> bool:
        if not self._heir:
            return super()._wait(patience)
        deadline = time.perf_counter() + patience
        while family.is_alive(self._heir) and time.perf_counter() < deadline:
            time.sleep(0.005)
        return not family.is_alive(self._heir)

    def ending(self, patience: float) -> str:
        how = super().ending(patience)
        # Only its parent is told an heir's exit code.
        return "has ended" if self._heir and not family.is_alive(self._heir) else how

    def kill(self) -> None:
        self._is_killed = True
        # The family goes first, while the line of parents still leads to those without the mark.
        if _CAN_ESCAPE:
            family.end_family(self._mark, self.pid if self._process.returncode is None else None)
        super().kill()

    def close(self, patience: float = 0) -> None:
        super().close(patience)
        with suppress(OSError):
            self.input.close()
        self._dismiss()


def _dismiss(guard: "subprocess.Popen[bytes] | None", mark: str, owner: int) -> None:
    if guard and os.getpid() == owner:
        family.end_family(mark)
        with guard:
            guard.kill()
