"""The exchange with an engine, as `--engine-log` shows it."""

import os
import sys
import time
from contextlib import suppress

from lattjo_cli.core.safety import printable
from lattjo_cli.storage.input import STANDARD_STREAM

SENT, ANSWERED, COMPLAINED = "<", ">", "!"
_LONGEST_ANSWER = 1000
_MOST_LINES = 1000
"""So many are logged between two commands, as a flood must not fill the disk."""


class EngineLog:
    """Each line is one write, so that the engines of all workers can share a file."""

    def __init__(self, path: str, engine: str) -> None:
        self._path, self._engine = path, engine
        self._lines = 0

    def add(self, direction: str, line: str) -> None:
        self._lines = 0 if direction == SENT else self._lines + 1
        if self._lines > _MOST_LINES:
            return
        line = line if direction == SENT else line[:_LONGEST_ANSWER]
        line = "(more is left out)" if self._lines == _MOST_LINES else line
        now = time.time()
        stamp = f"{time.strftime('%H:%M:%S', time.localtime(now))}.{int(now % 1 * 1000):03}"
        text = printable(f"{stamp} {self._engine} {direction} {line}") + os.linesep
        # A log that can't be written is no fault of the engine's.
        with suppress(OSError, ValueError):
            if self._path != STANDARD_STREAM:
                with open(self._path, "ab", buffering=0) as file:
                    file.write(text.encode())
            elif sys.stderr:
                sys.stderr.write(text)
                sys.stderr.flush()
