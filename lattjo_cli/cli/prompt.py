"""Asks for a line, at a terminal or from a pipe."""

import sys
from collections.abc import Callable
from contextlib import suppress

from lattjo_cli.core.safety import printable
from lattjo_cli.storage.input import STANDARD_STREAM, read_lines

_LONGEST_LINE = 1 << 16


class Prompt:
    def __init__(self, say: Callable[[str], None], on_standard_output: bool) -> None:
        self._say = say
        self._is_typed = bool(sys.stdin and sys.stdin.isatty())
        self._can_edit = self._is_typed and on_standard_output and sys.stdout.isatty()
        self._lines = read_lines(STANDARD_STREAM, _LONGEST_LINE)
        if self._can_edit:
            with suppress(ImportError):
                import readline  # noqa: F401 - gives `input` line editing and a history

    def ask(self, question: str) -> str | None:
        """It gives None at the end of the input."""
        try:
            answer = self._edited(question) if self._can_edit else self._read(question)
        except KeyboardInterrupt:
            self._say("\n")
            raise
        if answer is None or not self._is_typed:
            self._say(printable((answer or "").strip()[:200]) + "\n")
        return answer and answer.strip()

    def _read(self, question: str) -> str | None:
        self._say(question)
        return next(self._lines, None)

    @staticmethod
    def _edited(question: str) -> str | None:
        try:
            return input(question)
        except EOFError:
            return None
        except UnicodeError:
            return "\N{REPLACEMENT CHARACTER}"
