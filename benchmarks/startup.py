"""The three headline commands against the least that a click and YAML program costs."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import LATTJO, ROOT, Result, best_of, ratio


def measure(folder: Path) -> Iterator[Result]:
    calls = {
        "validate one game": (["validate", ROOT / "fixtures/valid/annotated.txt"], 2),
        "solve solitaire": (["solve", "solitaire"], 3),
        "simulate 10,000 races": (["simulate", "race", "--players", 4, "--n", 10_000], 3),
    }
    baseline, *usages = best_of(
        15,
        [sys.executable, "-c", "import click, yaml"],
        *([LATTJO, *call] for call, _ in calls.values()),
    )
    for (what, (_, most)), usage in zip(calls.items(), usages, strict=True):
        against = f"import click, yaml: {1000 * baseline.cpu:.0f} ms"
        yield ratio(f"{what}, CPU", against, usage.cpu / baseline.cpu, most=most)
