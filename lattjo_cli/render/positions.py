"""A position and a verdict in words."""

from typing import Any

from lattjo_cli.core.wording import plural
from lattjo_cli.notation.reader import CheckedRecord
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.results import DRAW, UNFINISHED, winner_of
from lattjo_cli.render.colours import Paint, plain
from lattjo_cli.render.safety import printable


def player_and_seat(record: Record, seat: int) -> str:
    name, seat_name = record.player(seat), record.game.seat_name(seat)
    return name if name == seat_name else f"{name} ({seat_name})"


def result_words(record: Record, result: str) -> str:
    winner = winner_of(result, record.game.players)
    if result in (UNFINISHED, DRAW):
        return "drawn" if result == DRAW else "unfinished"
    if record.game.players == 1:
        return "won" if winner else "stuck"
    names = [record.player(seat + 1) for seat in range(record.game.players)]
    name = record.player(winner or 0)
    return f"{name if names.count(name) == 1 else player_and_seat(record, winner or 0)} won"


def record_title(record: Record) -> str:
    game = record.game
    seats = range(1, game.players + 1)
    if any(f"Player{seat}" in record.tags for seat in seats):
        return f"{game.title}, {' v '.join(map(record.player, seats))}"
    return game.title


def state_words(record: Record, state: Any) -> str:
    """Whose turn it is, or how the game has ended."""
    game = record.game
    outcome = game.outcome(state)
    if outcome and outcome.winner:
        winner = f"{player_and_seat(record, outcome.winner)} " if game.players > 1 else ""
        return f"{winner}won: {outcome.reason}"
    if outcome:
        return f"{'drawn' if game.players > 1 else 'stuck'}: {outcome.reason}"
    if (pegs := game.remains(state)) is not None:
        return plural(pegs, "peg")
    mover = player_and_seat(record, game.turn(state))
    return f"{mover} to {'roll' if game.by_chance(state) else 'move'}"


def verdict_line(file: str, checked: CheckedRecord, paint: Paint = plain) -> str:
    record = checked.record
    if record and checked.valid:
        verdict, plies = paint("valid", "good"), plural(checked.plies, "ply", "plies")
        facts = f", {record.game.name}, {plies}, {printable(result_words(record, record.result))}"
    else:
        verdict, facts = (
            paint("invalid", "error"),
            f", {checked.game_name}" * bool(checked.game_name),
        )
        facts += f", {plural(checked.plies, 'legal ply', 'legal plies')}" if record else ""
    return f"{printable(file)}:{checked.index}: {verdict}{facts}\n"
