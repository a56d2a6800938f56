"""Prints one table of every target: `python -m benchmarks [GROUP ...]`."""

import sys
import tempfile
from pathlib import Path

from benchmarks import (
    board,
    engines,
    guests,
    halma,
    learning,
    limits,
    players,
    reading,
    simulation,
    solvers,
    startup,
    study,
    tables,
    wheels,
)
from lattjo_cli.render.tables import table_text

GROUPS = {
    "startup": startup.measure,
    "reading": reading.measure,
    "collections": reading.kept_files,
    "cores": reading.two_cores,
    "hostile": limits.hostile,
    "perft": solvers.perft,
    "simulation": simulation.measure,
    "race": solvers.race,
    "solitaire": solvers.solitaire,
    "solitaire-best": solvers.solitaire_best,
    "solitaire-proofs": solvers.solitaire_proofs,
    "solitaire-families": solvers.solitaire_families,
    "solitaire-rows": solvers.solitaire_rows,
    "build": tables.build,
    "family": tables.family,
    "tables": tables.measure,
    "study": study.measure,
    "board": board.measure,
    "guests": guests.measure,
    "morris": players.morris,
    "variants": players.variants,
    "halma-matches": halma.timed_matches,
    "halma-scaling": halma.scaling,
    "halma-judging": halma.judging,
    "halma-seats": halma.first_move,
    "crossings": halma.crossings,
    "traps": players.traps,
    "levels": players.levels,
    "engines": engines.measure,
    "environments": learning.environments,
    "learner": learning.learner,
    "limits": limits.measure,
    "growth": limits.growth,
    "wheels": wheels.measure,
}


def main(names: list[str]) -> int:
    if not set(names) <= GROUPS.keys():
        sys.exit(f"the groups are: {' '.join(GROUPS)}")
    results = []
    for name in names or GROUPS:
        print(f"measuring {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            for result in GROUPS[name](Path(folder)):
                print(f"  {result.what}: {result.measured}", file=sys.stderr)
                results.append(result)
    rows = [[*result[:4], "met" if result.met else "MISSED"] for result in results]
    print(table_text([["what", "baseline", "target", "measured", ""], *rows], 5), end="")
    return int(not all(result.met for result in results))


sys.exit(main(sys.argv[1:]))
