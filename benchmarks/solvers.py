"""The solvers on the known answers, the slow ones too."""

import json
import math
import random
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measuring import LATTJO, Result, Usage, at_most, best_of, run, share
from lattjo_cli.core.registry import load_game
from lattjo_cli.games.solitaire.solver import SolitaireSolver
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import Question
from tests.support import known

_SOLVE = [LATTJO, "solve", "solitaire", "--format", "json"]


def _solve(row: dict[str, str], *more: object) -> Usage:
    keys = ("pattern",) if "pattern" in row else ("board", "vacancy", "finish")
    return run(*_SOLVE, *(part for key in keys for part in (f"--{key}", row[key])), *more)


def perft(folder: Path) -> Iterator[Result]:
    wrong = 0
    for row in known("perft"):
        counts = row["counts_from_depth_1"].split()
        call = [LATTJO, "moves", row["game"], "--rules", row["rules"]]
        call += ["--position", row["position"]] if row["position"] else []
        for depth, count in enumerate(counts, 1):
            wrong += run(*call, "--perft", depth).output.strip() != count
    yield Result("perft to every known depth", "", "all equal", f"{wrong} differ", not wrong)


def race(folder: Path) -> Iterator[Result]:
    (usage,) = best_of(3, [LATTJO, "solve", "race", "--players", 3])
    yield at_most("solve a three-player race, CPU", usage.cpu, 2.5, "s")
    four = ["race", "--players", 4, "--format", "json"]
    usage = run(LATTJO, "solve", *four)
    yield at_most("solve a four-player race", usage.wall / 60, 10, "min")
    yield at_most("its memory", usage.peak_mib / 1024, 6, "GiB")
    games = 2 * 10**8
    seats = run(LATTJO, "simulate", *four, "--n", games, "--seed", 1).data["seats"]
    errors = [
        abs(seat["rate"] - exact) / math.sqrt(exact * (1 - exact) / games)
        for seat, exact in zip(seats, usage.data["win_probability"], strict=True)
    ]
    yield at_most(f"its odds against {games:,} games", max(errors), 3, "standard errors")


def solitaire_best(folder: Path) -> Iterator[Result]:
    chance, game, times, proved = random.Random(1), load_game("solitaire", {}), [], True
    for _ in range(300):
        state = game.start()
        while jumps := game.legal_moves(state):
            state = game.play(state, chance.choice(jumps))
            began = time.perf_counter()
            found = SolitaireSolver(game).analyse(state, Budget(4 << 30), Question(best=True))
            times.append(time.perf_counter() - began)
            proved = proved and found.facts["optimal"]
    yield at_most(
        f"--best, slowest of {len(times):,} English positions", max(times), 5, "s", proved
    )


def solitaire(folder: Path) -> Iterator[Result]:
    boards = known("solitaire-boards")
    solved = [_solve(row) for row in boards if row["status"] == "solved"]
    right = all(usage.data["status"] == "solved" for usage in solved)
    times = [usage.wall for usage in solved]
    yield at_most("larger boards, slowest", max(times), 5, "s", right)
    yield at_most("larger boards, median", statistics.median(times), 0.3, "s", right)
    others = [_solve(row, "--time", 2) for row in boards if row["status"] != "solved"]
    right = all(usage.data["status"] != "solved" for usage in others)
    yield at_most("--time 2, overrun", max(usage.wall for usage in others) - 2, 0.5, "s", right)
    yield at_most("English positions, slowest", max(_english_times()), 5, "s")
    count, shortest = best_of(3, [*_SOLVE, "--count"], [*_SOLVE, "--shortest"])
    right = count.data["solutions"] == "40861647040079968"
    yield at_most("count the central game, CPU", count.cpu, 2.5, "s", right)
    right = (shortest.data["length"], shortest.data["optimal"]) == (18, True)
    yield at_most("prove its 18 moves", shortest.wall, 30, "s", right)


def _english_times() -> Iterator[float]:
    """Along random games, up to the first lost position, which is the hardest to refute."""
    chance = random.Random(1)
    for trial in range(300):
        holes = load_game("solitaire", {}).board.holes.names
        vacancy = chance.choice(holes) if trial % 2 else "d4"
        game = load_game(
            "solitaire", {"vacancy": vacancy, "finish": "any" if trial % 4 == 1 else vacancy}
        )
        state, status = game.start(), "solved"
        while status == "solved" and (jumps := game.legal_moves(state)):
            state = game.play(state, chance.choice(jumps))
            began = time.perf_counter()
            status = SolitaireSolver(game).analyse(state, Budget(4 << 30), Question()).status
            yield time.perf_counter() - began


def solitaire_rows(folder: Path) -> Iterator[Result]:
    usages, right = [], True
    for row in known("solitaire-problems") + known("solitaire-patterns"):
        usages.append(usage := _solve(row, "--count", "--shortest"))
        right &= usage.data["solutions"] == row["solutions"] and usage.data["optimal"]
        right &= row["fewest_moves"] in ("-", str(usage.data["length"]))
    what = f"count and shorten {len(usages)} problems"
    yield at_most(f"{what}, slowest", max(usage.wall for usage in usages), 120, "s", right)
    yield at_most(f"{what}, largest", max(usage.peak_mib for usage in usages), 4096, "MiB", right)


def _all_problems(board: str, *more: object) -> tuple[Usage, list[dict[str, Any]]]:
    flags = ["--board", board, "--vacancy", "all", "--finish", "all", "--memory", "8GiB"]
    usage = run(LATTJO, "solve", "solitaire", *flags, *more, "--jobs", 1, "--format", "json")
    return usage, list(map(json.loads, usage.output.splitlines()))


def solitaire_proofs(folder: Path) -> Iterator[Result]:
    for board, count, seconds in ("english", 21, 40), ("french", 10, 300), ("square6", 21, 300):
        usage, rows = _all_problems(board, "--shortest")
        is_right = sum(row["optimal"] for row in rows) == count
        yield at_most(f"all {count} of {board}, proved shortest", usage.cpu, seconds, "s", is_right)
        yield at_most("their memory", usage.peak_mib, 8192, "MiB")
        if board == "french":
            lengths = {row["length"] for row in rows if row["optimal"]}
            yield Result("their moves", "", "20 or 21", str(lengths), lengths == {20, 21})
    solve = [LATTJO, "solve", "solitaire", "--board", "diamond", "--memory", "8GiB", "--jobs", 1]
    shortest = 0.0
    for row in (it for it in known("solitaire-boards") if it["board"] == "diamond"):
        flags = ["--vacancy", row["vacancy"], "--finish", row["finish"], "--format", "json"]
        usage = run(*solve, *flags, "--shortest")
        if row["status"] == "solved":
            shortest += (
                usage.cpu if usage.data["lower_bound"] == usage.data["length"] == 26 else math.inf
            )
        elif row["status"] == "open":
            what = f"diamond {row['vacancy']} to {row['finish']} is impossible"
            yield at_most(what, usage.cpu, 200, "s", usage.data["status"] == "impossible")
    yield at_most("all 4 of diamond, proved shortest", shortest, 240, "s")


def solitaire_families(folder: Path) -> Iterator[Result]:
    for side, count in zip(range(6, 11), (29, 27, 80, 125, 108), strict=True):
        usage, rows = _all_problems(f"triangle{side}", "--time", 5)
        solved = sum(row["status"] == "solved" for row in rows)
        yield share(f"triangle{side}: problems solved within 5 s each", solved, count, least=1)
    for board in ("square9", "hexagon6", "triangle14"):
        usage = run(LATTJO, "solve", "solitaire", "--board", board)
        yield at_most(f"solve {board}", usage.cpu, 10, "s", usage.code == 0)
