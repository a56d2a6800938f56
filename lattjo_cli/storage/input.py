"""Reads files and standard input as a stream of lines."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import Any

from lattjo_cli.core.errors import FileError, LimitError
from lattjo_cli.core.wording import byte_size
from lattjo_cli.storage.decoding import PIECE, decoded, unpacked

STANDARD_STREAM = "-"
_ENDLESS = 4
"""A line this many times past the limit is taken never to end."""
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file, or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
}


def display_name(path: str) -> str:
    return "<stdin>" if path == STANDARD_STREAM else path


def read_lines(
    path: str, longest: int, before_waiting: Callable[[], None] = lambda: None
) -> Iterator[str]:
    """The lines of a file, without their ends. One that is too long is cut just past `longest`.

    `before_waiting` runs before each read, so that answers so far can be flushed.
    """
    return chain.from_iterable(_batches(path, longest, before_waiting))


def _batches(path: str, longest: int, before_waiting: Callable[[], None]) -> Iterator[list[str]]:
    try:
        yield from _lines(decoded(_text_only(unpacked(_chunks(path, before_waiting)))), longest)
    except (FileError, LimitError) as error:
        raise type(error)(f"can't read {display_name(path)}: {error}") from None


def read_text(path: str, limit: int) -> str:
    lines, size = [], -1
    for line in read_lines(path, limit):
        lines.append(line)
        size += len(line.encode(errors="replace")) + 1
        if size > limit:
            raise LimitError(f"{display_name(path)} is larger than the limit of {byte_size(limit)}")
    return "\n".join(lines)


def _opened(path: str) -> AbstractContextManager[Any]:
    if path != STANDARD_STREAM:
        return open(path, "rb")
    if sys.stdin is None:
        raise FileError("it is closed")
    return nullcontext(sys.stdin.buffer)


def _chunks(path: str, before_waiting: Callable[[], None]) -> Iterator[bytes]:
    try:
        with _opened(path) as file:
            while chunk := file.read1(PIECE):
                yield chunk
                before_waiting()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(error.strerror or str(error)) from None


def _text_only(chunks: Iterator[bytes]) -> Iterator[bytes]:
    head = next(chunks, b"")
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic):
            raise FileError(f"it is {kind}; save it as plain text")
    yield head
    yield from chunks


def _lines(texts: Iterable[str], longest: int) -> Iterator[list[str]]:
    begun: list[str] = []
    begun_size = 0
    after_return = False
    for text in filter(None, texts):
        plain = text.removeprefix("\n") if after_return else text
        after_return = text.endswith("\r")
        first, *lines = plain.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        if begun_size <= longest:
            begun.append(first)
        begun_size += len(first)
        if begun_size > _ENDLESS * longest:
            raise LimitError(f"a line is far longer than the limit of {byte_size(longest)}")
        if lines:
            yield ["".join(begun), *lines[:-1]]
            begun, begun_size = lines[-1:], len(lines[-1])
    if begun_size:
        yield ["".join(begun)]
