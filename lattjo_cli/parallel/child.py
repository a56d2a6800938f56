"""A process that is ours alone: it ends with its process group when we say so, or die."""

import os
import signal
import subprocess
import weakref
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, cast

from lattjo_cli.parallel.tether import Process, Tether


class Child:
    """Ctrl-C doesn't reach it, but only the parent."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        folder: str | None = None,
        errors: int | None = None,
    ) -> None:
        """`errors` is a descriptor for its standard error, if that is not to be ours."""
        self._tether = tether = Tether()
        try:
            self._process = process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=folder,
                env=environment,
                **tether.options,
            )
        except BaseException:
            tether.close()
            raise
        self.input, self.output = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        self.pid = process.pid
        self._release = weakref.finalize(self, _release, process, tether, os.getpid())
        tether.tie(process)

    def kill(self) -> None:
        """Any thread may call it, to wake the one that waits for an answer."""
        self._tether.kill(self._process)

    def _wait(self, patience: float) -> bool:
        """Whether it ends within so many seconds."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        return self._process.returncode is not None

    def ending(self, patience: float) -> str:
        """Why it gives no answer, in words. One that is dying gets so many seconds to do so."""
        if not self._wait(patience):
            return "closed its output"
        code = self._process.returncode
        if code >= 0:
            return f"exited with code {code}"
        advice = "; it may have run out of memory" if code == -9 else ""
        return f"was ended by a signal ({signal.strsignal(-code)}){advice}"

    def close(self, patience: float = 0) -> None:
        """End its input, and give it so many seconds to leave."""
        try:
            with suppress(OSError):
                if patience:
                    self.input.close()
            self._wait(patience)
        finally:
            self.kill()
            self._release()


def _release(process: Process, tether: Tether, owner: int) -> None:
    # A caller that forks has copies of us, which must leave the child alone.
    if os.getpid() == owner:
        tether.kill(process)
        with suppress(OSError), process:
            tether.close()
