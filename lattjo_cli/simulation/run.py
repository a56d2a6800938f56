"""Cuts a run into chunks, has them played, and adds them up in order."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, pairwise
from typing import NamedTuple

from lattjo_cli.analysis.elo import sprt_summary
from lattjo_cli.analysis.tally import Tally
from lattjo_cli.analysis.trials import entrant_rate, seat_rate
from lattjo_cli.bots.roster import with_its_sources
from lattjo_cli.core.game import MOST_SEATS
from lattjo_cli.core.playouts import Playouts
from lattjo_cli.parallel.choice import Pools
from lattjo_cli.simulation.chunks import (
    EnginePlayer,
    KernelPlayer,
    Outputs,
    Played,
    are_quick,
    kernel_for,
)
from lattjo_cli.simulation.plan import Chunk, Opening, Plan
from lattjo_cli.simulation.repeats import Repeats, repeats_of
from lattjo_cli.storage.machine import cores

_GAMES_PER_PYTHON_CHUNK = 16
_GAMES_PER_SEARCHED_CHUNK = 2
_CHUNKS_WITH_RECORDS = 16
"""With records, each chunk is cut into so many, so that its text stays near a megabyte."""
_GAMES_PER_TEST = 16
_GAMES_PER_CHECK = 512
"""`sprt` and `precision` are checked after so many games, however they were cut into chunks."""


class Run(NamedTuple):
    plan: Plan
    games: int
    precision: float | None
    outputs: Outputs
    workers: int | None
    """None stands for all cores."""
    scheduler: str | None = None
    openings: tuple[Opening, ...] = ()
    sprt: tuple[float, float] | None = None
    repeats: Repeats | None = None


def with_trials(run: Run) -> Run:
    """Knowing which of its games belong together, and which are repeats. It may try the bots."""
    plan, book = run.plan, run.openings
    repeats = repeats_of(plan, book, run.games)
    is_led = book and (
        all(each.tokens for each in book) or len({each.position for each in book}) > 1
    )
    has_rounds = plan.round_size > 1 and bool(plan.opening_plies or is_led or repeats)
    return run._replace(plan=plan._replace(has_rounds=has_rounds), repeats=repeats)


def play(run: Run, tally: Tally, pools: Pools) -> Iterator[Played]:
    """Play on from the games in `tally`. After adding each chunk to it, yield it."""
    if is_complete(run, tally):
        return
    with closing(_results(run, tally.games, pools)) as results:
        for played in results:
            tally.merge(played.tally)
            is_last = tally.games >= run.games
            tally.close_rounds(math.inf if is_last else run.plan.opening_of(tally.games))
            yield played
            if is_complete(run, tally):
                return


def is_complete(run: Run, tally: Tally) -> bool:
    if tally.games >= run.games:
        return True
    # Repeats would bring neither goal any nearer.
    if run.repeats and (run.sprt or run.precision) and tally.games >= run.repeats.end:
        return True
    is_due = tally.games and not tally.games % _GAMES_PER_TEST
    if run.sprt and is_due and sprt_summary(tally.pentanomial, run.sprt)["accepted"]:
        return True
    if run.precision is None or not tally.games or tally.games % _games_per_check(run.plan):
        return False
    return widest_margin(tally) <= run.precision


def _games_per_check(plan: Plan) -> int:
    if plan.seating.order != "permute":
        return _GAMES_PER_CHECK
    # A run must stop at the end of a round, and of a chunk.
    unit = math.lcm(_GAMES_PER_PYTHON_CHUNK, plan.round_size)
    return unit * math.ceil(_GAMES_PER_CHECK / unit)


def expected_games(run: Run, tally: Tally) -> float | None:
    """How many games the run will have had in the end. Margins shrink with the root of that."""
    if run.sprt:
        return None
    if run.precision is None:
        return run.games
    return min(run.games, tally.games * max(widest_margin(tally) / run.precision, 1) ** 2)


def widest_margin(tally: Tally) -> float:
    """Half the width of the widest interval, of any seat or entrant."""
    rates = [seat_rate(tally, seat) for seat in {0, *tally.seat_wins}]
    rates += [entrant_rate(tally, entrant, tally.games) for entrant in tally.entrant_wins]
    return float(max(high - low for low, high in (each["ci95"] for each in rates)) / 2)


def _chunk(run: Run, first: int, games: int) -> Chunk:
    rounds = map(run.plan.opening_of, range(first, first + games)) if run.openings else ()
    openings = tuple(run.openings[each % len(run.openings)] for each in rounds)
    repeats = map(run.repeats.earlier, range(first, first + games)) if run.repeats else ()
    return Chunk(first, games, openings, tuple(repeats))


def _games_per_chunk(run: Run, playouts: Playouts | None) -> int:
    """A power of two, so that no chunk straddles a pair or a check."""
    if not are_quick(run.plan):
        return _GAMES_PER_SEARCHED_CHUNK
    if not playouts:
        return _GAMES_PER_PYTHON_CHUNK
    if run.sprt:
        return _GAMES_PER_TEST
    usual = playouts.games_per_chunk
    if run.outputs.moves:
        usual = max(usual // _CHUNKS_WITH_RECORDS, _GAMES_PER_PYTHON_CHUNK)
    return min(usual, _GAMES_PER_CHECK) if run.precision else usual


def _results(run: Run, first: int, pools: Pools) -> Generator[Played, None, None]:
    playouts = None if run.openings else kernel_for(run.plan, run.plan.load()[0])
    size, last = _games_per_chunk(run, playouts), run.games
    # Longer rounds would leave cores idle.
    if run.plan.has_rounds and run.plan.round_size <= MOST_SEATS:
        size = math.lcm(size, run.plan.round_size)
    if run.repeats and (run.sprt or run.precision):
        last = min(last, run.repeats.end)
    # A checkpoint may have stopped between two multiples of the size.
    ends = chain([first], range(first - first % size + size, last, size), [last])
    chunks = (_chunk(run, begin, end - begin) for begin, end in pairwise(ends))
    plan = run.plan
    if run.scheduler:
        plan = plan._replace(bots=tuple(map(with_its_sources, plan.bots)))
    player = (KernelPlayer if playouts else EnginePlayer)(plan, run.outputs)
    workers = 1 if last - first <= size else run.workers or cores()
    if run.scheduler:
        pool = pools.cluster(run.scheduler)
    elif playouts:
        pool = pools.threads(workers)
        player = KernelPlayer(run.plan, run.outputs, pool.poll)
    else:
        pool = pools.processes(workers, player)
    with closing(player):
        yield from pool.map(player, chunks)
