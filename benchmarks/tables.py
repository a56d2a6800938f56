"""The Morris tables. `build` makes all of them anew; `tables` needs them built."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import LATTJO, Result, at_most, best_of, ratio, run, share
from tests.support import known

_LONG_WIN = "a4,c3,d3,e5,f2,f6,g1,g4/a7,b2,b6,c5,d2,d5,e3,e4 1 0,0"


def build(folder: Path) -> Iterator[Result]:
    """If the usual folder is empty, the tables go there, for the groups that follow."""
    has_some = run(LATTJO, "tables", "list", "--format", "json").output
    usage = run(
        LATTJO,
        "tables",
        "build",
        "--jobs",
        2,
        "--format",
        "json",
        tables=folder if has_some else None,
    )
    size = sum(each.stat().st_size for each in os.scandir(usage.data["folder"]))
    yield at_most("build all tables on two cores", usage.wall / 60, 60, "min")
    yield at_most("its peak memory", usage.peak_mib / 1024, 8, "GiB")
    yield at_most("its disk", size / 1e9, 8, "GB")


def require_tables() -> None:
    if len(run(LATTJO, "tables", "list", "--format", "json").output.splitlines()) < 546:
        sys.exit("this group needs all the tables; 'lattjo tables build' builds them")


def measure(folder: Path) -> Iterator[Result]:
    require_tables()
    rows = map(json.loads, run(LATTJO, "tables", "list", "--format", "json").output.splitlines())
    tables, published = {row["table"]: row for row in rows}, known("morris-subspaces")
    equal = sum(
        all(
            tables["{mover}v{opponent}".format(**row)][key] == int(row[key])
            for key in ("wins", "draws", "losses")
        )
        for row in published
    )
    yield share("tables with the published counts", equal, len(published), least=1)

    solve = [LATTJO, "solve", "morris"]
    baseline, start, long = best_of(
        15,
        [sys.executable, "-c", "import click, yaml"],
        solve,
        [*solve, "--position", _LONG_WIN, "--hints"],
    )
    against = f"import click, yaml: {1000 * baseline.cpu:.0f} ms"
    yield ratio("solve morris, CPU", against, start.cpu / baseline.cpu, most=3)
    yield ratio("a win of 123 plies with --hints, CPU", against, long.cpu / baseline.cpu, most=3)

    for other in ("random", "greedy"):
        call = ["simulate", "morris", "--bot", "perfect", "--bot", other, "--n", 10_000]
        lost = run(LATTJO, *call, "--seed", 1, "--format", "json").data["entrants"][1]["wins"]
        yield share(f"perfect's losses to {other}", lost, 10_000, most=0)
