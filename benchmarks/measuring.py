"""Times whole processes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parent.parent
LATTJO = str(Path(sys.executable).with_name("lattjo"))
# As users have it: with bytecode cached, and output buffered.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
# A child's peak memory starts from its parent's, so a small process stands between.
_LAUNCHER = (
    "import os, sys; pid = os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ); "
    "_, status, use = os.wait4(pid, 0); code = os.waitstatus_to_exitcode(status); "
    "print(use.ru_utime + use.ru_stime, use.ru_maxrss, code, file=open(sys.argv[1], 'w'))"
)


class Result(NamedTuple):
    what: str
    baseline: str
    target: str
    measured: str
    met: bool


class Usage(NamedTuple):
    wall: float
    cpu: float
    peak_mib: float
    output: str
    code: int

    @property
    def data(self) -> Any:
        return json.loads(self.output)


def run(*command: object, stdin: str = "", tables: Path | None = None) -> Usage:
    environment = _ENVIRONMENT | ({"LATTJO_TABLES": str(tables)} if tables else {})
    with tempfile.NamedTemporaryFile("r") as report:
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, report.name, *map(str, command)]
        began = time.perf_counter()
        output = subprocess.run(
            launcher, input=stdin, stdout=subprocess.PIPE, text=True, env=environment, check=True
        ).stdout
        wall = time.perf_counter() - began
        cpu, peak, code = map(float, report.read().split())
    return Usage(
        wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10), output, int(code)
    )


def best_of(times: int, *commands: Sequence[object]) -> list[Usage]:
    """Each command's quickest run. They take turns, so that a busy moment spares none."""
    rounds = [[run(*command) for command in commands] for _ in range(times)]
    return [min(runs, key=lambda usage: usage.wall) for runs in zip(*rounds, strict=True)]


def ratio(what: str, baseline: str, value: float, least: float = 0, most: float = 0) -> Result:
    target = f"at most {most:g}x" if most else f"at least {least:g}x"
    return Result(
        what, baseline, target, f"{value:.2f}x", value <= most if most else value >= least
    )


def at_most(what: str, value: float, most: float, unit: str, right: bool = True) -> Result:
    measured = f"{value:,.{0 if value >= 100 else 2}f} {unit}" + ("" if right else ", wrong answer")
    return Result(what, "", f"at most {most:,g} {unit}", measured, right and value <= most)


def share(what: str, count: int, total: int, least: float = 0, most: float = 1) -> Result:
    target = f"at least {least:.0%}" if least else f"at most {most:.0%}"
    target = {"at least 100%": "all", "at most 0%": "none"}.get(target, target)
    measured = f"{count:,} of {total:,}" + f", {count / total:.1%}" * (0 < count < total)
    return Result(what, "", target, measured, least <= count / total <= most)
