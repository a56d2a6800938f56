"""Cuts a stream of lines into batches, where it can at what looks like the start of a record.

Only a reader can be certain of a boundary, and says so afterwards.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.notation.codec import count_lines

_SIZE = 1 << 18
_NEAR_THE_END = 1 << 12
_BOUNDARIES = (
    rb"(?:\s\*|-[01]|-1/2|\]\})[ \t]*+\n+(?=[^\n])",
    rb"[^\]\s][ \t]*+\n\s*?(?<=\n)(?=\[|1\.)",
)
"""A batch ends after a result or a JSON record, or else before a first tag or number."""


class Batch(NamedTuple):
    data: bytes
    stop: int
    """Where it ends. Any lines after that are the next batch's, for a reader to look at."""
    line: int
    """The number of its first."""

    @property
    def seems_whole(self) -> bool:
        return self.stop < len(self.data)


def batches(blocks: Iterable[bytes]) -> Iterator[Batch | None]:
    """An empty block says that the next may be slow. All so far is then passed on, and None."""
    held, line = b"", 1
    for block in _flushed_on_failure(blocks):
        held += block
        if block and len(held) < _SIZE:
            continue
        cut = _boundary(held) if block else len(held)
        if cut:
            yield Batch(held, cut, line)
            held, line = held[cut:], line + count_lines(held, cut)
        if not block:
            yield None
    if held:
        yield Batch(held, len(held), line)


def _flushed_on_failure(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """The records before the place where a file can't be read are answered."""
    try:
        yield from blocks
    except LattjoError:
        yield b""
        raise


def _boundary(data: bytes) -> int:
    for begin in (len(data) - _NEAR_THE_END, len(data) // 2):
        for pattern in _BOUNDARIES:
            if found := re.compile(pattern).search(data, begin):
                return found.end()
    return len(data)
