"""Where the record of a game in progress is kept."""

import os
import time
from itertools import count

from lattjo_cli.core.errors import FileError
from lattjo_cli.core.values import Path
from lattjo_cli.storage.input import STANDARD_STREAM
from lattjo_cli.storage.locks import FileLock
from lattjo_cli.storage.output import is_stream, replace_file


def new_path(game_name: str) -> str:
    stem = f"{game_name}-{time.strftime('%Y%m%d-%H%M%S')}"
    paths = (f"{stem}-{number}.txt" if number > 1 else f"{stem}.txt" for number in count(1))
    return next(path for path in paths if not os.path.exists(path))


def refuse_to_write_over(path: str, advice: str) -> None:
    if not is_stream(path) and os.path.isfile(path) and os.path.getsize(path):
        raise FileError(f"{path} is there already; {advice}")


class RecordFile:
    """Holds the file's lock until it is closed."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.is_stream = path == STANDARD_STREAM or is_stream(path)
        """A pipe or a device can't be rewritten after each ply, and gets the record at the end."""
        self._lock = None if self.is_stream else FileLock(path)

    def save(self, record: bytes) -> None:
        if not self.is_stream:
            replace_file(self.path, record)

    def moved_to(self, name: str, record: bytes) -> "RecordFile":
        """The file that is kept from now on. A stream stays, and the name gets a copy."""
        path = os.path.expanduser(Path().parse(name))
        if os.path.realpath(path) == os.path.realpath(self.path):
            return self
        refuse_to_write_over(path, "name another file")
        other = RecordFile(path)
        try:
            if other.is_stream:
                raise FileError(f"{path} is no file")
            other.save(record)
        except FileError:
            other.close()
            raise
        kept, left = (self, other) if self.is_stream else (other, self)
        left.close()
        return kept

    def close(self) -> None:
        if self._lock:
            self._lock.close()
