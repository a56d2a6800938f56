"""How fast records are checked, and in how much memory."""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import LATTJO, ROOT, Result, best_of, ratio, run

PEERS = [sys.executable, ROOT / "benchmarks/peers.py"]
_GAMES = 3000


def measure(folder: Path) -> Iterator[Result]:
    morris, chess = folder / "morris.txt", folder / "chess.pgn"
    chess_plies = int(run(*PEERS, "write_chess", chess, _GAMES).output)
    playing = ["morris", "--bot", "random", "--n", _GAMES, "--max-plies", 80, "--seed", 1]
    summary = run(LATTJO, "simulate", *playing, "--records", morris, "--format", "json").data
    ours, theirs = best_of(3, [LATTJO, "validate", morris], [*PEERS, "read_chess", chess])
    our_speed = summary["plies"]["mean"] * _GAMES / ours.cpu
    their_speed = chess_plies / theirs.cpu
    against = f"python-chess: {their_speed:,.0f} plies/s"
    yield ratio("validate Morris, plies/s", against, our_speed / their_speed, least=10)

    peaks = []
    for records in (10_000, 1_000_000):
        with open(morris, "w") as file:
            for index in range(records):
                file.write(f'[Game "morris"]\n[Round "{index}"]\n\n1. d2 d6 2. f4 b4 *\n\n')
        peaks.append(run(LATTJO, "validate", morris).peak_mib)
    against = f"10,000 records: {peaks[0]:.0f} MiB"
    yield ratio("validate a million records, memory", against, peaks[1] / peaks[0], most=1.2)
