"""A Morris state."""

from typing import NamedTuple

from lattjo_cli.games.morris.board import POINTS
from lattjo_cli.games.morris.history import History


class MorrisState(NamedTuple):
    """The board as the seat to move sees it. Points are bits."""

    own: int
    enemy: int
    own_hand: int
    enemy_hand: int
    turn: int
    quiet: int = 0
    """Plies since a placement or capture, counted only if the rules ask for it."""
    history: History = ()
    """The keys of the boards that stood in those plies, kept only under `repetition`."""
    closed_by: tuple[int, int] = (0, 0)
    """Without `reclose`, these are the ends of each side's last move if it made a mill."""

    def __repr__(self) -> str:
        hands = ",".join(map(str, self.hands))
        return f"{'/'.join(map(POINTS.format, self.points))} {self.turn} {hands}"

    @property
    def points(self) -> tuple[int, ...]:
        """Each seat's points."""
        return (self.own, self.enemy) if self.turn == 1 else (self.enemy, self.own)

    @property
    def fewest(self) -> int:
        """The pieces of the weaker side, on the board and in hand."""
        return min(self.own.bit_count() + self.own_hand, self.enemy.bit_count() + self.enemy_hand)

    @property
    def hands(self) -> tuple[int, ...]:
        mine, theirs = self.own_hand, self.enemy_hand
        return (mine, theirs) if self.turn == 1 else (theirs, mine)
