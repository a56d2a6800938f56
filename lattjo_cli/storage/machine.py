"""How many cores and how much memory this process may use."""

import os
import re
from contextlib import suppress

_ASSUMED_MEMORY = 4 << 30
_GROUP_FILES = (
    ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory.stat", "anon"),
    ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "/sys/fs/cgroup/memory/memory.stat", "rss"),
)


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def default_memory() -> int:
    """Three quarters of what is free, within any limit on the container or the process."""
    free = [_free_on_machine()]
    for limit_file, usage_file, key in _GROUP_FILES:
        limit = _figure(limit_file, "")
        if limit:
            free.append(limit - (_figure(usage_file, key) or 0))
    address_space = _figure("/proc/self/limits", "Max address space")
    if address_space:
        free.append(address_space - 1024 * (_figure("/proc/self/status", "VmSize:") or 0))
    return max(min(free), 0) * 3 // 4


def _free_on_machine() -> int:
    available = _figure("/proc/meminfo", "MemAvailable:")
    if available:
        return 1024 * available
    with suppress(AttributeError, ValueError, OSError):
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    return _ASSUMED_MEMORY


def _figure(path: str, key: str) -> int | None:
    with suppress(OSError), open(path, encoding="ascii", errors="replace") as file:
        for line in file:
            if line.startswith(key) and (match := re.match(r"\s*(\d+)", line[len(key) :])):
                return int(match[1])
    return None
