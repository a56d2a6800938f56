"""Cuts a run into chunks, has them played, and adds them up in order."""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NamedTuple

from lattjo_cli.analysis.statistics import wilson
from lattjo_cli.analysis.tally import Tally
from lattjo_cli.simulation import executors
from lattjo_cli.simulation.chunks import kernel_for
from lattjo_cli.simulation.plan import Chunk, Plan

_GAMES_PER_PYTHON_CHUNK = 16
_GAMES_PER_CHECK = 512
"""`precision` is checked after every so many games, however they were cut into chunks."""


class Run(NamedTuple):
    plan: Plan
    games: int
    precision: float | None
    with_records: bool
    workers: int
    scheduler: str | None = None


def play(run: Run, tally: Tally, note: Callable[[str], None] = lambda _: None) -> Iterator[bytes]:
    """Play on from the games in `tally`. After adding each chunk to it, yield its records."""
    if is_complete(run, tally):
        return
    with closing(_results(run, tally.games, note)) as results:
        for played in results:
            tally.merge(played.tally)
            yield played.records
            if is_complete(run, tally):
                return


def is_complete(run: Run, tally: Tally) -> bool:
    if tally.games >= run.games:
        return True
    if run.precision is None or not tally.games or tally.games % _GAMES_PER_CHECK:
        return False
    return widest_margin(tally) <= run.precision


def expected_games(run: Run, tally: Tally) -> float:
    """How many games the run will have had in the end. Margins shrink with the root of that."""
    if run.precision is None:
        return run.games
    return min(run.games, tally.games * max(widest_margin(tally) / run.precision, 1) ** 2)


def widest_margin(tally: Tally) -> float:
    """Half the width of the widest interval, of any seat or entrant."""
    wins = {0, *tally.seat_wins.values(), *tally.entrant_wins.values()}
    return max(high - low for low, high in (wilson(each, tally.games) for each in wins)) / 2


def _results(run: Run, first: int, note: Callable[[str], None]) -> executors.Results:
    playouts = kernel_for(run.plan, run.plan.load()[0])
    in_python = run.with_records or not playouts
    size = playouts.games_per_chunk if playouts else _GAMES_PER_PYTHON_CHUNK
    if in_python:
        size = min(size, _GAMES_PER_PYTHON_CHUNK)
    elif run.precision:
        size = min(size, _GAMES_PER_CHECK)
    chunks = (
        Chunk(run.plan, at, min(size, run.games - at), run.with_records)
        for at in range(first, run.games, size)
    )
    if run.scheduler:
        from lattjo_cli.simulation.cluster import on_cluster

        return on_cluster(chunks, run.scheduler, note)
    workers = min(run.workers, -(-(run.games - first) // size))
    if workers == 1:
        return executors.one_by_one(chunks)
    return (executors.on_processes if in_python else executors.on_threads)(chunks, workers)
