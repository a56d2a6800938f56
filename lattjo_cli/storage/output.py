"""Writes a file so that the old one stays whole until the new one is."""

import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, Self

from lattjo_cli.core.errors import FileError
from lattjo_cli.storage.identity import descriptor_of

_LONGEST_STEM = 200
"""In bytes: it leaves room for a suffix within the 255 that a name may have."""


@contextmanager
def writing(name: str) -> Iterator[None]:
    """Report a failure to write as an error that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"can't write {name}: {error.strerror or error}") from None


def is_stream(path: str) -> bool:
    """Whether it names a pipe or a device, which can't be swapped for another."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or descriptor_of(path) is not None


def hidden_beside(path: str, suffix: str) -> str:
    """A hidden file that belongs to a file, the same by whichever link that is reached."""
    folder, name = os.path.split(os.path.realpath(path))
    spelled = os.fsencode(name)
    if len(spelled) > _LONGEST_STEM:
        name = f"{name[: _LONGEST_STEM // 5]}-{zlib.crc32(spelled):08x}"
    return os.path.join(folder, f".{name}{suffix}")


class Replacement:
    """The next content of a file, which takes the file's place only on `commit`."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._draft: str | None = None
        with writing(path):
            self._file = self._open()

    def _open(self) -> BinaryIO:
        mode = os.stat(self.path).st_mode if os.path.exists(self.path) else None
        if (descriptor := descriptor_of(self.path)) is not None:
            # Opened anew, it would lose its place in the file.
            return open(os.dup(descriptor), "wb")
        if is_stream(self.path) or os.path.isdir(self.path):
            return open(self.path, "ab")
        if self.path.endswith(os.sep):
            raise FileError(f"can't write {self.path}: it names a folder")
        if mode and not os.access(self.path, os.W_OK):
            raise FileError(f"can't write {self.path}: it is read-only")
        self._target = os.path.realpath(self.path)
        _remove_drafts(self._target)
        while True:
            self._draft = draft = hidden_beside(self._target, f".{os.urandom(4).hex()}.part")
            file = open(draft, "x+b")  # noqa: SIM115 - closed by commit or discard
            # Another run may take it for a dead one's, up to the moment that it is locked.
            if _has_locked(file) and os.path.exists(draft):
                break
            file.close()
        if mode:
            with suppress(OSError):
                os.chmod(draft, stat.S_IMODE(mode))
        return file

    @property
    def is_draft(self) -> bool:
        """Whether what is written is held back, and doesn't go straight to a pipe or a device."""
        return self._draft is not None

    @property
    def would_empty(self) -> bool:
        """Whether nothing is written so far, while the old file has content."""
        is_blank = self.is_draft and not self._file.tell()
        return is_blank and os.path.isfile(self.path) and os.path.getsize(self.path) > 0

    def write(self, data: bytes) -> None:
        with writing(self.path):
            self._file.write(data)

    def written(self) -> Iterator[bytes]:
        """The lines of the draft."""
        with writing(self.path):
            self._file.seek(0)
        yield from self._file

    def commit(self) -> None:
        with writing(self.path):
            self._file.flush()
            if self._draft:
                os.fsync(self._file.fileno())
            if sys.platform == "win32":
                self._file.close()
            if self._draft:
                _move(self._draft, self._target)
                self._draft = None
            self._file.close()

    def discard(self) -> None:
        with suppress(OSError):
            self._file.close()
        if self._draft:
            with suppress(OSError):
                os.remove(self._draft)
            self._draft = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()


def _move(draft: str, target: str) -> None:
    """Windows replaces no file that a reader has open, but it usually lets one be written over."""
    if sys.platform != "win32":
        return os.replace(draft, target)
    import shutil

    # A virus scanner soon lets go.
    for _ in range(10):
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(0.01)
    with open(draft, "rb") as new, open(target, "r+b") as old:
        shutil.copyfileobj(new, old)
        old.truncate()
    return os.remove(draft)


def replace_file(path: str, data: bytes) -> None:
    with Replacement(path) as replacement:
        replacement.write(data)
        replacement.commit()


def _has_locked(file: BinaryIO) -> bool:
    """A live run holds its draft's lock. Windows needs none, as it removes no open file."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)
    return True


def _remove_drafts(path: str) -> None:
    """Clear away what killed processes have left of a file's next content."""
    folder, stem = os.path.split(hidden_beside(path, "."))
    names: list[str] = []
    with suppress(OSError):
        names = [name for name in os.listdir(folder) if name.startswith(stem)]
    for name in names:
        if re.fullmatch(r"[0-9a-f]{8}\.part", name[len(stem) :]):
            with suppress(OSError), open(draft := os.path.join(folder, name), "rb") as file:
                if _has_locked(file):
                    if sys.platform == "win32":
                        file.close()
                    os.remove(draft)
