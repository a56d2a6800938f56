"""Standard output and standard error, and the exit code that a command has earned so far."""

import errno
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TextIO

from lattjo_cli.core.errors import Failure, FileError, OptionError
from lattjo_cli.core.messages import Wording
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.safety import printable, printable_lines
from lattjo_cli.render.colours import Paint, coloured, plain
from lattjo_cli.storage.output import Replacement, writing

if TYPE_CHECKING:
    from lattjo_cli.languages.catalogue import Language

DONE, INVALID, BAD_CALL, NO_PROOF, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 130, 141
_BY_WEIGHT = (DONE, INVALID, NO_PROOF, BAD_CALL)
_BUFFERED, _BUFFERED_REPORTS = 1 << 16, 256
_SECONDS_BEFORE_PROGRESS = 0.5


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def _paint_for(stream: TextIO | None) -> Paint:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return (
        coloured if wanted and stream and _is_terminal(stream) and _takes_codes(stream) else plain
    )


def _takes_codes(terminal: TextIO) -> bool:
    """Windows' console shows them as text, unless it can be told to obey them."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(terminal.fileno())), ctypes.c_ulong()
        kernel, virtual_terminal = ctypes.WinDLL("kernel32"), 4
        is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))
        return bool(is_console and kernel.SetConsoleMode(handle, mode.value | virtual_terminal))
    return True


def _send(stream: TextIO | None, data: bytes) -> None:
    if stream is None:
        raise BrokenPipeError
    view = memoryview(data)
    try:
        while view:
            # Under PYTHONUNBUFFERED the stream is raw, and may take only a part.
            view = view[stream.buffer.write(view) or 0 :]
        stream.buffer.flush()
    except OSError as error:
        # This is how Windows says that the reader has gone.
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from None
        raise


class Console(Monitor):
    def __init__(self) -> None:
        self.exit_code = DONE
        self.forgives = False
        """Whether any answer will do for exit code 0."""
        self.lang: str | None = None
        """It is that of a --lang before the command."""
        self.parting_advice = ""
        """What to say if the command is interrupted."""
        self._pending: list[str] = []
        self._pending_size = 0
        self._reports: list[str] = []
        self._is_watched = _is_terminal(sys.stderr)
        self._file: Replacement | None = None
        self._paint_output, self.paint_error = _paint_for(sys.stdout), _paint_for(sys.stderr)
        self._shows_progress = _is_terminal(sys.stderr) and os.environ.get("TERM") != "dumb"
        self._quiet_until = time.perf_counter() + _SECONDS_BEFORE_PROGRESS
        self._bar: Any = None

    @property
    def paint(self) -> Paint:
        return plain if self._file else self._paint_output

    def language(self, flag: str | None, shown_on: TextIO | None = None) -> "Language":
        """The one that is chosen. With none, text for a terminal is in that of the locale."""
        from lattjo_cli.languages.catalogue import language
        from lattjo_cli.languages.choice import chosen, of_locale

        is_read = not self._file and _is_terminal(shown_on)
        return language(chosen(flag or self.lang) or (of_locale() if is_read else None))

    def raise_exit_code(self, code: int) -> None:
        if not (self.forgives and code in (INVALID, NO_PROOF)):
            self.exit_code = max(self.exit_code, code, key=_BY_WEIGHT.index)

    def write(self, text: str) -> None:
        self._pending.append(text)
        self._pending_size += len(text)
        if self._pending_size > _BUFFERED:
            self.flush()

    def write_verbatim(self, text: str) -> None:
        """Users' text, kept whole for files and pipes but disarmed for a terminal."""
        self.write(printable_lines(text) if not self._file and _is_terminal(sys.stdout) else text)

    def check_takes_bytes(self, format: str) -> None:
        if not self._file and _is_terminal(sys.stdout):
            raise OptionError(f"{format} is not text; write it to a file with -o", "format")

    def write_bytes(self, data: bytes) -> None:
        self.flush()
        (self._file.write if self._file else self._print)(data)

    def print_records(self, data: bytes) -> None:
        """Records that take standard output, whatever `--output` says."""
        if _is_terminal(sys.stdout):
            data = printable_lines(data.decode(errors="replace")).encode()
        self._print(data)

    def _print(self, data: bytes) -> None:
        if _is_terminal(sys.stdout):
            self.end_progress()
        try:
            with writing("to standard output"):
                _send(sys.stdout, data)
        except FileError:
            self.abandon_output()
            raise

    def flush(self) -> None:
        if reports := "".join(self._reports):
            self._reports = []
            self._send_error(reports)
        if self._pending:
            data = "".join(self._pending).encode(errors="backslashreplace")
            self._pending, self._pending_size = [], 0
            (self._file.write if self._file else self._print)(data)

    before_waiting = flush

    @contextmanager
    def writing_to(
        self, path: str | None, keep_answers: bool, is_input: bool = False
    ) -> Iterator[None]:
        """Send results to a file, which is replaced only if all in the block goes well."""
        if path in (None, "-"):
            yield
            return
        self.flush()
        earlier, self.exit_code = self.exit_code, DONE
        with Replacement(str(path)) as file:
            self._file = file
            try:
                yield
                self.flush()
            finally:
                self._file, self._pending = None, []
            if self.exit_code == DONE:
                if (is_emptied := file.would_empty) and is_input:
                    raise FileError(f"{path} is left as it was, because no record would remain")
                file.commit()
                if is_emptied:
                    self.warn(f"there was nothing to write, so {path} is now empty")
            elif file.is_draft:
                instead = "; the results go to standard output" if keep_answers else ""
                advice = "" if self.exit_code == BAD_CALL else " (--exit-zero would make it 0)"
                cause = f"the exit code is {self.exit_code}{advice}"
                self.note(f"{path} is not written, as {cause}{instead}")
                for line in file.written() if keep_answers else ():
                    self._print(line)
        self.raise_exit_code(earlier)

    def tell(self, text: str) -> None:
        """Write to standard error, after the results so far."""
        self.flush()
        self._send_error(text)

    def report(self, text: str) -> None:
        """This is `tell` for what may come with every record. It waits for the next flush."""
        if self._is_watched:
            self.tell(text)
        elif self._is_one_stream and not self._file:
            self.write(text)
        else:
            self._reports.append(text)
            if len(self._reports) > _BUFFERED_REPORTS:
                self.flush()

    @cached_property
    def _is_one_stream(self) -> bool:
        with suppress(OSError, AttributeError, ValueError):
            return os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno())
        return False

    def _send_error(self, text: str) -> None:
        self.end_progress()
        try:
            _send(sys.stderr, text.encode(errors="backslashreplace"))
        except OSError as error:
            if isinstance(error, BrokenPipeError) and sys.stderr:
                raise

    def note(self, message: Wording) -> None:
        self.tell(f"lattjo: {printable(str(message))}\n")

    def error(self, message: str, where: str = "", code: int = BAD_CALL) -> None:
        self.raise_exit_code(code)
        self._complain("error", message, where)

    def warn(self, message: Wording, where: str = "", shown: Sequence[str] = ()) -> None:
        self._complain("warning", str(message), where)
        self.tell("".join(f"{printable(line)}\n" for line in shown))

    def _complain(self, severity: str, message: str, where: str) -> None:
        label = self.paint_error(f"{severity}:", severity)
        self.tell(f"{printable(where) or 'lattjo'}: {label} {printable(message)}\n")

    def fail(self, failure: Failure) -> None:
        self.error(*failure)

    def progress(self, doing: str, done: float = 0, total: float | None = None) -> None:
        if not self._shows_progress or time.perf_counter() < self._quiet_until:
            return
        if not self._bar:
            from lattjo_cli.cli.progress import ProgressBar

            self._bar = ProgressBar()
        self._bar.show(doing, done, total)

    def end_progress(self) -> None:
        if self._bar:
            self._bar.close()
            self._bar = None
        self._quiet_until = time.perf_counter() + _SECONDS_BEFORE_PROGRESS

    def wind_up(self) -> None:
        """Pass on the results so far, after Ctrl-C."""
        with suppress(OSError, FileError, KeyboardInterrupt):
            self.flush()
            self.end_progress()
            if self.parting_advice:
                self.note(self.parting_advice)

    def abandon_output(self) -> None:
        """Keep the interpreter from trying once more, aloud, as it exits."""
        self._pending = []
        self.end_progress()
        with suppress(OSError, AttributeError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
