"""Turns a stream of bytes into text: gzip, UTF-8, UTF-16 or Windows-1252, also mixed by `cat`."""

import codecs
import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from lattjo_cli.core.errors import FileError

PIECE = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
_WIDE_BY_MARK = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_WIDE_LINE = {"utf-16-le": rb"(?s)(?:..)*?[\r\n]\0", "utf-16-be": rb"(?s)(?:..)*?\0[\r\n]"}
_WIDE_ENDS = rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|[\t\n\r -~]{12}"
_HIGH_BYTES = bytes(range(0x80, 0x100))


def _with_at_least(size: int, head: bytes, chunks: Iterator[bytes]) -> bytes:
    while len(head) < size and (chunk := next(chunks, b"")):
        head += chunk
    return head


def unpacked(source: Iterable[bytes]) -> Iterator[bytes]:
    """The bytes, with any gzip members at their head inflated a piece at a time."""
    chunks = iter(source)
    head = _with_at_least(2, b"", chunks)
    while head.startswith(_GZIP_MAGIC):
        inflater = zlib.decompressobj(wbits=31)
        while not inflater.eof:
            try:
                piece = inflater.decompress(head, PIECE)
            except zlib.error as error:
                raise FileError(f"its gzip data is damaged ({error})") from None
            head = inflater.unconsumed_tail
            if piece:
                yield piece
            elif not (head or inflater.eof or (head := next(chunks, b""))):
                raise FileError("its gzip data is cut short")
        head = _with_at_least(2, inflater.unused_data.lstrip(b"\0"), chunks)
    yield from filter(None, chain([head], chunks))


def decoded(source: Iterable[bytes]) -> Iterator[str]:
    """The text, with no byte-order marks. Each whole line is passed on as soon as it is there."""
    chunks = iter(source)
    head = _with_at_least(2, b"", chunks)
    decoder = _Decoder(_unmarked_wide_encoding(head))
    for chunk in chain([head], chunks):
        yield decoder.feed(chunk).replace("\ufeff", "")
    yield decoder.rest().replace("\ufeff", "")


def _unmarked_wide_encoding(head: bytes) -> str | None:
    """Records are mostly ASCII, so in UTF-16 every other byte is zero."""
    if head[:2] in _WIDE_BY_MARK:
        return None
    even, odd = head[0:256:2].count(0), head[1:256:2].count(0)
    if 4 * abs(even - odd) <= len(head[:256]):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _narrow_text(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        lines = data.splitlines(keepends=True)
        if len(lines) == 1:
            return data.decode("cp1252", "replace")
        return "".join(map(_narrow_text, lines))


class _Decoder:
    def __init__(self, wide: str | None) -> None:
        self._wide = wide
        self._pending = b""

    def feed(self, chunk: bytes) -> str:
        self._pending += chunk
        texts = []
        while True:
            before = len(self._pending), self._wide
            texts.append(self._take_wide(self._wide) if self._wide else self._take_narrow())
            if (len(self._pending), self._wide) == before:
                return "".join(texts)

    def rest(self) -> str:
        if self._wide:
            return self._pending.decode(self._wide, "replace")
        return _narrow_text(self._pending)

    def _take(self, size: int) -> bytes:
        taken, self._pending = self._pending[:size], self._pending[size:]
        return taken

    def _take_narrow(self) -> str:
        data = self._pending
        marks = [(data.index(mark), mark) for mark in _WIDE_BY_MARK if mark in data]
        if marks:
            at, mark = min(marks)
            self._wide = _WIDE_BY_MARK[mark]
            return _narrow_text(self._take(at + 2)[:at])
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        if not end and len(data) > PIECE:
            end = len(data.rstrip(_HIGH_BYTES)) or _last_character_start(data)
        return _narrow_text(self._take(end))

    def _take_wide(self, encoding: str) -> str:
        data, end = self._pending, 0
        line, other_file = re.compile(_WIDE_LINE[encoding]), re.compile(_WIDE_ENDS)
        while not other_file.match(data, end):
            match = line.match(data, end)
            if not match:
                if not end and len(data) > PIECE:
                    text, end = _whole_characters(data, encoding)
                    self._take(end)
                    return text
                break
            end = match.end()
        else:
            self._wide = None
        return self._take(end).decode(encoding, "replace")


def _last_character_start(data: bytes) -> int:
    starts = (at for at in range(len(data) - 1, len(data) - 5, -1) if data[at] >= 0xC0)
    return next(starts, len(data))


def _whole_characters(data: bytes, encoding: str) -> tuple[str, int]:
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    text = decoder.decode(data)
    return text, len(data) - len(decoder.getstate()[0])
