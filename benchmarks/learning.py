"""How fast the batch steps, and what the example learns."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measuring import ROOT, Result, at_most, ratio, run, share
from benchmarks.reading import PEERS

_GAMES = (
    ("morris", "", "nine_mens_morris"),
    ("morris", "repetition: 3, quiet_limit: 100", "nine_mens_morris"),
    ("halma", "pieces: 10", "chinese_checkers"),
    ("halma", "players: 6", ""),
    ("solitaire", "", ""),
    ("race", "players: 4", ""),
)


def environments(folder: Path) -> Iterator[Result]:
    for name, rules, peer in _GAMES:
        what = f"steps a second in {name}" + f" ({rules})" * bool(rules)
        ours = max(float(run(*PEERS, "step_batch", name, 500, rules).output) for _ in range(3))
        if not peer:
            yield Result(what, "", "", f"{ours:,.0f}", True)
            continue
        theirs = max(float(run(*PEERS, "step_openspiel", peer, 200).output) for _ in range(3))
        yield ratio(what, f"OpenSpiel: {theirs:,.0f}", ours / theirs, least=20)


def learner(folder: Path) -> Iterator[Result]:
    usage = run("env", "OMP_NUM_THREADS=1", sys.executable, ROOT / "examples/learn_morris.py")
    yield at_most("train the example's agent and rate it, CPU", usage.cpu, 120, "s")
    wins, games = map(int, re.findall(r"won (\d+) of (\d+)", usage.output)[0])
    yield share("its wins against greedy", wins, games, least=0.7)
