"""Ties a child's processes to this one, so that they end with it, even if it is killed.

That needs nothing of the child, which may be stuck in C code.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

Process = subprocess.Popen[bytes]

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _KILL_ON_CLOSE, _EXTENDED_LIMITS, _SUSPENDED = 0x2000, 9, 4

    class Tether:
        """Windows ends all the processes of a job when the last handle on it is closed."""

        def __init__(self) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(self._kernel.CreateJobObjectW(None, None))
            # The fifth word of JOBOBJECT_EXTENDED_LIMIT_INFORMATION holds its flags.
            limits = (wintypes.DWORD * 36)(0, 0, 0, 0, _KILL_ON_CLOSE)
            self._kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, 144)
            # A new group doesn't get Ctrl-C. It waits, so that it starts nothing outside the job.
            self.options: dict[str, Any] = {
                "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | _SUSPENDED
            }

        def tie(self, process: Process) -> None:
            handle = wintypes.HANDLE(process._handle)  # type: ignore[attr-defined]
            self._kernel.AssignProcessToJobObject(self._job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def kill(self, process: Process) -> None:
            self._kernel.TerminateJobObject(self._job, 1)
            process.kill()

        def close(self) -> None:
            job, self._job = self._job, wintypes.HANDLE()
            self._kernel.CloseHandle(job)

else:
    import fcntl

    class Tether:
        """The child's process group is killed once our end of a pipe is closed."""

        def __init__(self) -> None:
            self._theirs, self._ours = os.pipe()
            self._watcher: Process | None = None
            # In a session of its own, the child doesn't get Ctrl-C.
            self.options: dict[str, Any] = {"pass_fds": [self._theirs], "start_new_session": True}

        def tie(self, process: Process) -> None:
            if hasattr(fcntl, "F_SETSIG"):
                fcntl.fcntl(self._theirs, fcntl.F_SETOWN, -process.pid)
                fcntl.fcntl(self._theirs, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(self._theirs, fcntl.F_SETFL, os.O_ASYNC)
                return
            # Only Linux can do that by itself. Elsewhere a shell waits for the end of the pipe.
            self._watcher = subprocess.Popen(
                ["/bin/sh", "-c", f"read line; kill -s KILL -- -{process.pid}"],
                stdin=self._theirs,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def kill(self, process: Process) -> None:
            if process.returncode is None:
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()

        def close(self) -> None:
            # Our end goes first, so that the hangup also ends what the child has left running.
            os.close(self._ours)
            os.close(self._theirs)
            # A fork of this process may hold our end too, so the shell is not waited for long.
            if self._watcher:
                with suppress(subprocess.TimeoutExpired):
                    self._watcher.wait(1)
                self._watcher.kill()
                self._watcher.wait()
