"""An engine's process, which is sent lines and answers in lines."""

import math
import os
import re
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from lattjo_cli.bots.faults import CRASH, FLOOD, TIMEOUT
from lattjo_cli.bots.log import ANSWERED, COMPLAINED, SENT, EngineLog
from lattjo_cli.core.wording import byte_size
from lattjo_cli.parallel.guest import Guest
from lattjo_cli.parallel.watchdog import Watchdog

Answer = TypeVar("Answer")

_LONGEST_LINE = 1 << 20
_MOST_OUTPUT = 16 << 20
"""An engine may write so many bytes before one answer."""
_SECONDS_TO_LEAVE = 1
_SEARCHED_OF_ERRORS = 8192
_NAMES_A_CAUSE = re.compile(r"(?=\S).*(?:error|exception|panic)", re.IGNORECASE)
_KEPT_OF_ERRORS = 300


class EngineError(Exception):
    """Takes the kind of fault, and its cause."""


class EngineProcess:
    def __init__(self, command: Sequence[str], folder: str, name: str, log: str | None) -> None:
        """Raises OSError."""
        errors, its_errors = os.pipe()
        try:
            self._child = Guest(command, folder=folder, errors=its_errors)
        except BaseException:
            os.close(errors)
            raise
        finally:
            os.close(its_errors)
        self._child.allow_handover()
        self._log = log and EngineLog(log, f"{name} [{self._child.pid}]")
        self._watchdog = Watchdog(self._child.kill)
        self._errors = ""
        self._is_busy = False
        self._drain = threading.Thread(target=self._read_errors, args=(errors,), daemon=True)
        self._drain.start()

    def _read_errors(self, descriptor: int) -> None:
        with open(descriptor, "rb", buffering=0) as errors:
            while block := errors.read(1 << 16):
                text = block.decode(errors="replace").strip()
                self._errors = f"{self._errors}\n{text}".strip()[-_SEARCHED_OF_ERRORS:]
                if self._log:
                    for line in text.splitlines():
                        self._log.add(COMPLAINED, line)

    def settle(self) -> None:
        """It has started, so any exit is a crash from now on."""
        self._child.settle()

    def tell(self, *lines: str) -> None:
        """If it has gone, the next wait for an answer finds that out."""
        if self._log:
            for line in lines:
                self._log.add(SENT, line)
        with suppress(OSError, ValueError):
            self._child.input.write("\n".join((*lines, "")).encode(errors="replace"))
            self._child.input.flush()

    def ask(
        self,
        lines: Sequence[str],
        answer_in: Callable[[str], Answer | None],
        patience: float = math.inf,
    ) -> Answer:
        """The first answer that is found in a line. Raises EngineError."""
        self._is_busy = True
        self._watchdog.arm(patience)
        self.tell(*lines)
        answer = self._first(answer_in)
        if self._watchdog.disarm():
            asked = lines[-1].partition(" ")[0]
            raise EngineError(TIMEOUT, f"no answer to '{asked}' in {patience:.3g} s")
        if answer is None:
            raise EngineError(CRASH, self._death())
        self._is_busy = False
        return answer

    def _first(self, answer_in: Callable[[str], Answer | None]) -> Answer | None:
        size, read = 0, self._child.output.readline
        while data := read(_LONGEST_LINE):
            size += len(data)
            if size > _MOST_OUTPUT:
                raise EngineError(FLOOD, f"{byte_size(_MOST_OUTPUT)} came with no answer")
            line = data.decode(errors="replace").strip("\ufeff \t\r\n")
            if self._log:
                self._log.add(ANSWERED, line)
            if (answer := answer_in(line)) is not None:
                return answer
        return None

    def _death(self) -> str:
        how = self._child.ending(_SECONDS_TO_LEAVE)
        self._child.close()
        self._drain.join(_SECONDS_TO_LEAVE)
        # A stack trace or a version often follows the line that gives the cause.
        lines = self._errors.splitlines()
        causes = [line for line in lines if _NAMES_A_CAUSE.match(line)] or lines
        return f"its process {how}" + (f": {causes[-1][-_KEPT_OF_ERRORS:]}" if causes else "")

    def close(self) -> None:
        if not self._is_busy:
            self._watchdog.arm(_SECONDS_TO_LEAVE)
            self.tell("quit")
        self._child.close(0 if self._is_busy else _SECONDS_TO_LEAVE)
        self._watchdog.close()
