"""Zig's wheel for Linux against this machine's own build, on work for each kernel."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import LATTJO, ROOT, Result, at_most, best_of, ratio, run

_WORK = """
simulate race --players 4 --n 1e6
simulate race --players 4 --n 4e4 --records /dev/null
simulate morris --bot random --n 3e5
simulate halma --bot random --n 1000
simulate solitaire --n 2e6
validate morris.txt
convert halma.txt
stats race.txt
solve race --players 3
solve morris --nodes 3e6
solve halma --nodes 1e7
simulate halma --bot search:nodes=1e4,network=no --n 1
solve halma --players 1 --pieces 10 --nodes 4e5
solve solitaire --count
solve solitaire --shortest
simulate solitaire --board hexagon7 --n 1e5
tables build --pieces 5
""".strip().splitlines()
# Each run has an empty folder of tables, and its output is of no interest.
_SCRIPT = 'cd "$0" && rm -rf tables && LATTJO_TABLES=tables "$@" >/dev/null 2>&1'


def measure(folder: Path) -> Iterator[Result]:
    """It needs `make wheels`."""
    wheel = max((ROOT / "dist").glob("*manylinux*x86_64.whl"), key=lambda it: it.stat().st_mtime)
    run(sys.executable, "-m", "venv", folder / "venv")
    pip = folder / "venv/bin/pip", "install", "--quiet"
    yield at_most("install the wheel and its dependencies", run(*pip, wheel).wall, 10, "s")
    for game, games in ("morris", 10**5), ("halma", 5000), ("race", 6 * 10**4):
        run(LATTJO, "simulate", game, "--n", games, "--records", folder / f"{game}.txt")
    for work in _WORK:
        flags = [*shlex.split(work), "--jobs", 1, *["--seed", 1] * work.startswith("simulate")]
        commands = (
            ["sh", "-c", _SCRIPT, folder, it, *flags] for it in (LATTJO, folder / "venv/bin/lattjo")
        )
        own, zigs = best_of(3, *commands)
        assert own.code == zigs.code != 2, work
        yield ratio(f"{work}, CPU", f"own build: {own.cpu:.2f} s", zigs.cpu / own.cpu, most=1.2)
