"""How many cores and how much memory this process may use, and a seed from the system."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import suppress

_OWN_GROUPS = "/proc/self/cgroup"
_GROUPS = "/sys/fs/cgroup"
# For each version of cgroups: the file of a limit, and the key in memory.stat of what is in use.
_MEMORY_LIMITS = {"memory.max": "anon", "memory.high": "anon", "memory.limit_in_bytes": "total_rss"}
_PROCESS_LIMITS = {"Max address space": "VmSize:", "Max data size": "VmData:"}


def cores() -> int:
    """Those that it may run on, and no more than its CPU quota keeps busy."""
    counts = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()]
    for group in _control_groups("cpu"):
        words = _text(f"{group}/cpu.max").split() or [
            _text(f"{group}/cpu.cfs_{name}_us").strip() for name in ("quota", "period")
        ]
        if all(map(str.isdecimal, words)):
            counts.append(math.ceil(int(words[0]) / int(words[1])))
    return min(count or 1 for count in counts)


def default_memory() -> int:
    """Three quarters of what is free, within any limit on the process or a group that it is in."""
    free = [_free_on_machine()]
    for group in _control_groups("memory"):
        for name, in_use in _MEMORY_LIMITS.items():
            if limit := _figure(f"{group}/{name}", ""):
                free.append(limit - _figure(f"{group}/memory.stat", in_use))
    for name, in_use in _PROCESS_LIMITS.items():
        if limit := _figure("/proc/self/limits", name):
            free.append(limit - 1024 * _figure("/proc/self/status", in_use))
    return max(min(free), 0) * 3 // 4


def draw_seed() -> int:
    """Small enough to type, and for any reader of JSON to hold."""
    return int.from_bytes(os.urandom(4))


def _control_groups(controller: str) -> Iterator[str]:
    """The folders of this process's group and of all above it, since a limit on any one binds."""
    for line in _text(_OWN_GROUPS).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            names = [name for name in path.split("/") if name]
            for depth in range(len(names) + 1):
                yield os.path.join(_GROUPS, controller if controllers else "", *names[:depth])


def _free_on_machine() -> int:
    available = _figure("/proc/meminfo", "MemAvailable:")
    if available:
        return 1024 * available
    # On Linux that spares every search the import.
    import psutil

    return psutil.virtual_memory().available


def _text(path: str) -> str:
    with suppress(OSError), open(path, "rb") as file:
        return os.fsdecode(file.read())
    return ""


def _figure(path: str, key: str) -> int:
    """The number after a key at the start of a line, or 0."""
    match = re.search(rf"(?m)^{key}[ \t]*(\d+)", _text(path))
    return int(match[1]) if match else 0
