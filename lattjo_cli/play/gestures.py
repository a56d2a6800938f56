"""Each legal move as the points that a player touches to make it, read off the game's diagram."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from lattjo_cli.core.diagram import Diagram
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.registry import diagram_of


class Gesture(NamedTuple):
    move: Any
    token: str
    ends: tuple[str, ...]
    """Where the piece is picked up, if it is, and where it is put. Empty if no piece moves."""
    taken: tuple[str, ...]
    """The pieces to point at after that, in any order."""


def gestures(game: AnyGame, state: Any) -> list[Gesture]:
    """There are none where chance moves."""
    if game.by_chance(state):
        return []
    before, seat, found = diagram_of(game, state), game.turn(state), []
    for move in game.legal_moves(state):
        after = diagram_of(game, game.play(state, move), (state, move))
        path = after.path or _way_between(before, after, seat)
        ends = (*path[:1], *path[1:][-1:])
        found.append(Gesture(move, game.format_move(state, move), ends, tuple(after.removed)))
    sharing = Counter(each.ends for each in found)

    def is_asked(gesture: Gesture) -> bool:
        """A peg that is jumped goes without saying."""
        is_others = any(seat not in before.pieces.get(name, ()) for name in gesture.taken)
        return is_others or sharing[gesture.ends] > 1

    return [each if is_asked(each) else each._replace(taken=()) for each in found]


def _way_between(before: Diagram, after: Diagram, seat: int) -> Sequence[str]:
    """It finds the last move in a game whose diagram doesn't show it."""
    was, now = ({at for at, seats in it.pieces.items() if seat in seats} for it in (before, after))
    return [*(was - now), *(now - was)] if len(now - was) == 1 and len(was - now) < 2 else ()
