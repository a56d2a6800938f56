"""Keeps two processes from working on one file."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from lattjo_cli.core.errors import FileError, InUseError
from lattjo_cli.storage.output import writing


def _lock_path(guarded: str) -> str:
    folder, name = os.path.split(guarded)
    return os.path.join(folder, f".{name}.lattjo-lock")


class FileLock:
    """Held from its making until it is closed. The system lets go of it if the process dies."""

    def __init__(self, guarded: str) -> None:
        self._path = path = _lock_path(guarded)
        with writing(guarded):
            while True:
                self._descriptor: int | None = os.open(path, os.O_CREAT | os.O_RDWR, 0o666)
                if not _try_to_lock(self._descriptor):
                    os.close(self._descriptor)
                    raise InUseError(f"{guarded} is in use by another run")
                # The last holder removes the file, and may have done so since it was opened.
                with suppress(FileNotFoundError):
                    if os.path.samestat(os.fstat(self._descriptor), os.stat(path)):
                        return
                os.close(self._descriptor)

    def close(self) -> None:
        if self._descriptor is not None:
            with suppress(OSError):
                os.remove(self._path)
            os.close(self._descriptor)
            self._descriptor = None


def remove_stale_lock(guarded: str) -> None:
    """Clear away the empty file that a killed holder has left."""
    if os.path.exists(_lock_path(guarded)):
        with suppress(FileError):
            FileLock(guarded).close()


def wait_for_lock(guarded: str, while_waiting: Callable[[], None]) -> FileLock:
    while True:
        with suppress(InUseError):
            return FileLock(guarded)
        while_waiting()
        time.sleep(0.05)


def _try_to_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            # Unlike flock's, this lock is not inherited by forked workers.
            fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
