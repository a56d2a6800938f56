"""Reads records and checks each one. Every command reads through here.

The codec takes the ordinary records. It only ever accepts: all else goes to the splitter and the
referee, which give every error.
"""

import time
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from lattjo_cli.notation.checked import Checked, CheckedRecord, RecordFields, Trailer
from lattjo_cli.notation.codec import scanner_for
from lattjo_cli.notation.detect.setups import Hints

if TYPE_CHECKING:
    from lattjo_cli.notation.referee import Referee

_REMEMBERED_TITLES = 4096
_MOST_PENDING = 4 << 20
"""A record that has not ended by then is left to the referee, which reads it only once."""


def read_records(
    lines: Iterable[str], hints: Hints | None = None
) -> Iterator[CheckedRecord | Trailer]:
    """By the referee alone, each as soon as it has ended."""
    from lattjo_cli.notation.referee import Referee

    reader, is_first = Referee(hints or Hints()), True
    for number, line in enumerate(lines, 1):
        for checked in reader.feed(number, line):
            is_first = False
            yield checked
    records, trailer = reader.close(is_first)
    yield from records
    yield from [trailer] if trailer else []


class Reader:
    """It is fed whole lines of UTF-8 with LF. One thread at a time may use it."""

    def __init__(self, hints: Hints, fields: RecordFields, fallback: Hints | None = None) -> None:
        """`fallback` is tried where `hints` make a record bad."""
        self._hints, self._fields, self._fallback = hints, fields, fallback
        self._scanner = scanner_for(hints, fields, lru_cache(_REMEMBERED_TITLES)(self._is_title))
        self.codec_seconds = 0.0
        """How long the codec has worked, which it does without the interpreter's lock."""
        self.restart(1)

    def restart(self, line: int) -> None:
        """Forget all that was fed, and go on between records at this line."""
        self._line, self._pending, self._in_referee = line, b"", False
        vars(self).pop("_referee", None)

    @cached_property
    def _referee(self) -> "Referee":
        from lattjo_cli.notation.referee import Referee

        return Referee(self._hints, self._fallback, bool(self._scanner))

    def _is_title(self, line: bytes, is_above: bool) -> bool:
        return self._referee.is_title(line.decode(), is_above)

    @property
    def is_between_records(self) -> bool:
        return not (self._pending or self._in_referee)

    def feed(self, data: bytes, stop: int | None = None) -> list[Checked]:
        """The records that end by `stop`. The lines after it may show that the last one does."""
        return self._read(data, len(data) if stop is None else stop, is_last=False)

    def close(self, is_first: bool) -> tuple[list[Checked], Trailer | None]:
        """What the end of the input ends. With `is_first`, no record has come before."""
        found = self._read(b"", 0, is_last=True)
        if not self._in_referee:
            return found, None
        records, trailer = self._referee.close(is_first and not found)
        return found + self._stripped(records), trailer

    def _read(self, data: bytes, stop: int, is_last: bool) -> list[Checked]:
        source, stop = self._pending + data, len(self._pending) + stop
        found: list[Checked] = []
        at, self._pending = 0, b""
        while at < stop:
            if self._scanner and not self._in_referee:
                began = time.perf_counter()
                records, at, self._line, is_cut = self._scanner.scan(
                    source, at, stop, self._line, is_last
                )
                self.codec_seconds += time.perf_counter() - began
                found += records
                if at == stop or (is_cut and stop - at < _MOST_PENDING):
                    self._pending = source[at:stop]
                    break
            at = self._referee_one(source, at, stop, found)
        return found

    def _referee_one(self, source: bytes, at: int, stop: int, found: list[Checked]) -> int:
        """Feed the referee until it is between records. Returns how far it has come."""
        referee, is_under_way = self._referee, self._in_referee
        while end := source.find(b"\n", at) + 1:
            line = source[at : end - 1].decode()
            if is_under_way:
                found += self._stripped(referee.end_before(line))
            self._in_referee = not referee.is_between_records
            if at == stop or (is_under_way and not self._in_referee):
                return at
            found += self._stripped(referee.feed(self._line, line))
            # After each blank line the codec would only look through all the others again.
            at, self._line, is_under_way = end, self._line + 1, is_under_way or bool(line.strip())
            if is_under_way and referee.is_between_records:
                break
        self._in_referee = not referee.is_between_records
        return at

    def _stripped(self, records: list[CheckedRecord]) -> list[CheckedRecord]:
        for checked in () if self._fields.notes else records:
            checked.drop_notes()
        return records
