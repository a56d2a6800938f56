"""A folder stands for the files of records in it."""

import os
import re
from collections.abc import Iterable, Iterator

from lattjo_cli.storage.input import STANDARD_STREAM

_NO_RECORDS = r"(?is)\..*|~\$.*|__MACOSX|.*(?:~|\.(?:ya?ml|html?|svg|png|jpe?g|md|bak|ini|db|lock))"
"""What is hidden, backups, and what people and programs keep beside games."""


def with_folders_opened(paths: Iterable[str]) -> tuple[str, ...]:
    """One that is empty or closed to us stays, and fails in its turn as the others are read."""
    opened: list[str] = []
    for path in paths:
        is_folder = path != STANDARD_STREAM and os.path.isdir(path)
        opened += list(_files_in(path) if is_folder else ()) or [path]
    return tuple(opened)


def _files_in(folder: str) -> Iterator[str]:
    try:
        with os.scandir(folder) as listing:
            entries = [each for each in listing if not re.fullmatch(_NO_RECORDS, each.name)]
        for entry in sorted(entries, key=lambda each: (_padded(each.name), each.name)):
            if entry.is_dir(follow_symlinks=False):
                yield from _files_in(entry.path)
            elif entry.is_file():
                yield entry.path
    except OSError:
        yield folder


def _padded(name: str) -> str:
    """Numbers are padded, so that round 2 comes before round 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())
