"""A position that is set as a task, with its one solution."""

from typing import Any, NamedTuple

from lattjo_cli.core.game import AnyGame, Explained
from lattjo_cli.core.messages import Message, Wording


class Puzzle(NamedTuple):
    start: Any
    line: tuple[Any, ...]
    difficulty: int
    """It runs from 1 to 5."""


def task_of(game: AnyGame, state: Any, plies: int) -> Wording:
    if not game.kind.has_opponents:
        return game.rules.task_within(plies) if isinstance(game.rules, Explained) else ""
    forms = Message("{seat} to move, and win in {n} move", "{seat} to move, and win in {n} moves")
    return forms.of(seat=game.seat_field(game.turn(state)), n=plies // game.players + 1)


def least_position(game: AnyGame, state: Any) -> str:
    """The same for a position's images, which are the same puzzle."""
    return min(map(game.format_position, game.symmetries(game.without_history(state))))
