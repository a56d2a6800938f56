"""Turns a stream of bytes, gzipped or not, into UTF-8."""

import codecs
import math
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain

from lattjo_cli.core.errors import FileError

PIECE = 1 << 19
_GZIP_MAGIC = b"\x1f\x8b"
_PADDING = rb"\A\0+(?=\x1f|\Z)"
_UNREADABLE = (
    "it is not all in one encoding; if files were joined, name them one by one, "
    "or else name the encoding with --encoding"
)
_WIDE = ["utf_16", "utf_16_le", "utf_16_be"]
# These would decode without an error, and wrongly: lines in UTF-16 among narrow ones; the reverse.
_WIDE_LINES = rb"\0[ -~]\0[ -~]\0"
_NARROW_LINES = rb"[ -~\r\n]{24}|[0-9] [ -~]{0,24}\r?\n"
_SWAPPED_LINE_END = "\u0a00"
_ASCII = rb"[^\n\x80-\xff]*+"
_UTF8_LINE = rb"(?m)^%b(?:(?:[\xc2-\xdf]|[\xe0-\xf4][\x80-\xbf]{1,2})[\x80-\xbf]%b)++$" % (
    _ASCII,
    _ASCII,
)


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
        head = _with_at_least(2, re.sub(_PADDING, b"", inflater.unused_data), chunks)
    yield from filter(None, chain([head], chunks))


def as_utf8(source: Iterable[bytes], encoding: str | None = None) -> Iterator[bytes]:
    """Byte-order marks are dropped. Each piece is passed on as soon as it is there."""
    decoder = codecs.getincrementaldecoder(encoding or "utf-8")()
    found = encoding
    for chunk in source:
        held = decoder.getstate()[0]
        # Up to its first other character, a file is the same in UTF-8 and in Windows-1252.
        if found in (None, "utf-8") and not held and chunk.isascii() and b"\0" not in chunk:
            yield chunk
            continue
        if not found:
            found = _encoding_of(held + chunk)
            decoder, chunk = codecs.getincrementaldecoder(found or "utf-8")(), held + chunk
        yield _decoded(decoder, chunk, None if encoding else found or "utf-8")
    if (held := decoder.getstate()[0]) and not found:
        decoder = codecs.getincrementaldecoder(_encoding_of(held + b"\n") or "utf-8")()
        yield _decoded(decoder, held, None)
    elif held:
        raise FileError(_UNREADABLE)


def _encoding_of(sample: bytes) -> str | None:
    """It gives None if the sample ends within its first character that is not ASCII."""
    # What we write is believed whenever it fits: the library may misjudge a short text.
    with suppress(UnicodeDecodeError):
        text = codecs.utf_8_decode(sample)[0]
        if "\0" not in text:
            return None if text.isascii() else "utf-8"
    from charset_normalizer import from_bytes

    held_to = ["utf_8", "cp1252", *(_WIDE if b"\0" in sample else ())]
    best = from_bytes(
        sample[: len(sample) & ~1] if b"\0" in sample else sample,
        threshold=math.inf,
        cp_isolation=held_to,
    ).best()
    return best.encoding if best else "utf-8"


def _decoded(decoder: codecs.IncrementalDecoder, chunk: bytes, guessed: str | None) -> bytes:
    try:
        text = decoder.decode(chunk)
    except UnicodeError:
        raise FileError(_UNREADABLE) from None
    if guessed and _has_other_encoding(chunk, text, guessed):
        raise FileError(_UNREADABLE)
    return text.replace("\ufeff", "").encode(errors="replace")


def _has_other_encoding(chunk: bytes, text: str, encoding: str) -> bool:
    if encoding in _WIDE:
        return _SWAPPED_LINE_END in text or bool(re.search(_NARROW_LINES, chunk))
    if b"\0" in chunk and re.search(_WIDE_LINES, chunk):
        return True
    return encoding == "cp1252" and bool(re.search(_UTF8_LINE, chunk))
