"""Plays one chunk: on the game's kernel if that can, and else in the engine loop.

Both draw the same random numbers and order moves alike, so they play the same games.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lattjo_cli.analysis.tally import Tally
from lattjo_cli.bots.bot import RandomBot
from lattjo_cli.bots.roster import build_bot
from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.playouts import Playouts
from lattjo_cli.notation.record import Line, Ply, Record
from lattjo_cli.notation.results import UNFINISHED, board_result, half_points
from lattjo_cli.notation.writer import write_record
from lattjo_cli.simulation.plan import Chunk, Opening, Plan

Poll = Callable[[], None]
"""Called every few milliseconds. It raises to stop the chunk."""

_KERNEL_BOTS = ("random", "greedy")


class Played(NamedTuple):
    tally: Tally
    records: bytes


def are_quick(plan: Plan) -> bool:
    return all(bot.name in _KERNEL_BOTS for bot in plan.bots)


def kernel_for(plan: Plan, game: AnyGame) -> Playouts | None:
    return registry.playouts_for(game) if are_quick(plan) and not plan.opening_plies else None


def play_chunk(chunk: Chunk, poll: Poll = lambda: None) -> Played:
    game, start = chunk.plan.load()
    playouts = None if chunk.openings else kernel_for(chunk.plan, game)
    if playouts:
        return _play_in_kernel(chunk, playouts, start, poll)
    return play_in_engine(chunk, poll)


def _play_in_kernel(chunk: Chunk, playouts: Playouts, start: Any, poll: Poll) -> Played:
    game, records = playouts.game, []

    def write_game(index: int, codes: list[int]) -> None:
        state, moves = start, []
        for code in codes:
            moves.append(playouts.decode(state, code))
            state = game.play(state, moves[-1])
        records.append(_record_text(chunk.plan, index, game, start, moves, state))

    counts = playouts.kernel_at(start).run(
        chunk.plan, chunk.first, chunk.games, poll, write_game if chunk.with_records else None
    )
    undecided = chunk.games - counts["unfinished"] - sum(counts["seat_wins"])
    tally = Tally(
        games=chunk.games,
        draws=undecided if game.players > 1 else 0,
        unfinished=counts["unfinished"],
        lead_changes=counts["lead_changes"],
        seat_wins=_counter(counts["seat_wins"]),
        entrant_wins=_counter(counts["entrant_wins"]),
        began=_counter(counts["began"]),
        pairs=_counter(counts["pairs"] if chunk.plan.is_paired(game) else []),
        lengths=Counter(counts["lengths"]),
        events=_counter(counts["events"]),
        remains=Counter(counts["remains"] if game.remains(start) is not None else {}),
    )
    return Played(tally, "".join(records).encode(errors="replace"))


def _counter(counts: list[int]) -> Counter[int]:
    return Counter({key: count for key, count in enumerate(counts) if count})


def play_in_engine(chunk: Chunk, poll: Poll = lambda: None) -> Played:
    plan = chunk.plan
    game, usual_start = plan.load()
    bots, chance = [build_bot(spec, game) for spec in plan.bots], RandomBot(game)

    def plies_of(index: int, state: Any, opening: list[Any], seated: list[int]) -> Iterator[Ply]:
        generator, opening_lots, length = Generator(plan.seed, index), plan.opening_lots(index), 0
        for bot in bots:
            bot.forget()
        while length != plan.max_plies and not game.outcome(state):
            poll()
            if length < len(opening):
                move = opening[length]
            elif length < plan.opening_plies:
                move = chance.choose(state, opening_lots)
            else:
                bot = chance if game.by_chance(state) else bots[seated[game.turn(state) - 1]]
                move = bot.choose(state, generator)
            before, state, length = state, game.play(state, move), length + 1
            yield Ply(before, move, state)

    tally, records, halves = Tally(), [], 0
    for index, opening in enumerate(chunk.openings or [Opening()] * chunk.games, chunk.first):
        seated = plan.seating.of_game(index, game.players)
        start, _, opening_moves = opening.play(game, usual_start)
        plies = list(plies_of(index, start, opening_moves, seated))
        end = plies[-1].after if plies else start
        result = board_result(game, end) or UNFINISHED
        tally.add_game(game, start, plies, result, seated)
        if plan.is_paired(game):
            if index % 2:
                tally.pairs[halves + half_points(result, 2)] += 1
            halves = half_points(result, 1)
        if chunk.with_records:
            records.append(_record_text(plan, index, game, start, [ply.move for ply in plies], end))
    return Played(tally, "".join(records).encode(errors="replace"))


def _record_text(
    plan: Plan, index: int, game: AnyGame, start: Any, moves: list[Any], end: Any
) -> str:
    seated = plan.seating.of_game(index, game.players)
    result = board_result(game, end)
    tags = {f"Player{seat}": plan.names[entrant] for seat, entrant in enumerate(seated, 1)}
    tags["Seating"] = ",".join(str(entrant + 1) for entrant in seated)
    tags |= {"Seed": str(plan.seed), "Round": str(index + 1)}
    if plan.is_paired(game):
        tags["Pair"] = str(index // 2 + 1)
    if not result:
        tags["Termination"] = "ply limit"
    line = Line(game.group_moves(moves))
    return write_record(Record(game, start, line, result or UNFINISHED, tags))
