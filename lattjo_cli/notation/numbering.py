"""Walks a line, giving each move the number that stands before it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.record import Comment, Line, Mark, played


class Spot(NamedTuple):
    """Where in a game a line begins."""

    state: Any
    number: int = 1
    opens_round: bool = True


class Step(NamedTuple):
    spot: Spot
    """Before the move, which is also where its variations begin."""
    label: str
    """Such as `7.`, or `7...` after an interruption, or nothing."""
    plies: tuple[Any, ...]
    notes: Sequence[Comment | Mark | Line]


def ends_round(game: AnyGame, before: Any, after: Any) -> bool:
    return game.players == 1 or game.turn(after) < game.turn(before)


def steps(game: AnyGame, line: Line, spot: Spot) -> Iterator[Step]:
    state, number, opens_round = spot
    opens_round, interrupted = opens_round and game.turn(state) == 1, True
    for count, plies in enumerate(line.tokens, 1):
        label = f"{number}." if opens_round else f"{number}..." if interrupted else ""
        notes = line.notes.get(count, ())
        yield Step(Spot(state, number, opens_round), label, plies, notes)
        interrupted = bool(notes) and any(not isinstance(note, Mark) for note in notes)
        before, state = state, played(game, state, plies)
        opens_round = ends_round(game, before, state)
        number += opens_round
