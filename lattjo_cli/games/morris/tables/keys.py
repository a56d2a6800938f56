"""Lists the tables, with the size of each and the others that it leads to."""

from functools import cache
from itertools import product
from math import comb
from typing import Any, NamedTuple

from lattjo_cli.core.compiled import load_kernel
from lattjo_cli.games.morris.board import board_named
from lattjo_cli.games.morris.tables.rule_sets import NINE, RuleSet


def kernel(name: str) -> Any:
    return load_kernel(f"lattjo_cli.games.morris.kernels.{name}", "working with the Morris tables")


@cache
def _symmetries(board: str) -> Any:
    return kernel("index").Symmetries(board_named(board))


@cache
def _index(board: str, size: int) -> Any:
    return kernel("index").Index(_symmetries(board), size)


class TableKey(NamedTuple):
    """The pieces on the board and in hand, of the side to move and of the other."""

    mover: int
    other: int
    mover_hand: int = 0
    other_hand: int = 0
    rule_set: RuleSet = NINE

    def __str__(self) -> str:
        if not (self.mover_hand or self.other_hand):
            return f"{self.mover}v{self.other}"
        return f"{self.mover}+{self.mover_hand}v{self.other}+{self.other_hand}"

    @property
    def is_placing(self) -> bool:
        """Whether the mover can only place. Such a table has no cycles, and holds no distances."""
        return self.mover_hand > 0 and not self.rule_set.mixed

    @property
    def pieces(self) -> int:
        """The least `--pieces` that builds it."""
        return max(self.mover + self.mover_hand, self.other + self.other_hand)

    @property
    def exists(self) -> bool:
        """Whether both sides are still in the game, with hands that play can leave."""
        fewest = min(self.mover + self.mover_hand, self.other + self.other_hand)
        return fewest >= 3 and (self.rule_set.mixed or self.mover_hand - self.other_hand in (0, 1))

    @property
    def solved_rules(self) -> RuleSet:
        """`full_board` matters only while no piece has been taken from enough to fill it."""
        in_play = self.mover + self.other + self.mover_hand + self.other_hand
        can_fill = in_play == self.rule_set.points
        return self.rule_set if can_fill else self.rule_set._replace(full_board=NINE.full_board)

    @property
    def indexes(self) -> tuple[Any, Any]:
        return _index(self.rule_set.board, self.mover), _index(self.rule_set.board, self.other)

    @property
    def rows(self) -> int:
        return int(_index(self.rule_set.board, self.mover).row_count)

    @property
    def width(self) -> int:
        return comb(self.rule_set.points - self.mover, self.other)

    @property
    def cells(self) -> int:
        return self.rows * self.width

    @property
    def opposite(self) -> "TableKey":
        """The same pieces, with the other side to move."""
        return TableKey(self.other, self.mover, self.other_hand, self.mover_hand, self.rule_set)

    @property
    def after_sliding(self) -> "Following":
        return (None, None) if self.is_placing else self.opposite._and_after_capture()

    @property
    def after_placing(self) -> "Following":
        placed = self._replace(mover=self.mover + 1, mover_hand=self.mover_hand - 1)
        return placed.opposite._and_after_capture() if self.mover_hand else (None, None)

    def _and_after_capture(self) -> "Following":
        smaller = self._replace(mover=self.mover - 1)
        return self, smaller if self.mover and smaller.exists else None

    @property
    def following(self) -> "list[TableKey]":
        """The tables that its moves lead to."""
        return list(filter(None, (*self.after_sliding, *self.after_placing)))

    @property
    def build_command(self) -> str:
        return self.solved_rules.build_command(self.pieces)


Following = tuple[TableKey | None, TableKey | None]
"""A move leads to one table without a capture, and to another with one. Either may be None."""


def keys_up_to(pieces: int, rule_set: RuleSet = NINE) -> list[TableKey]:
    """Each number of pieces before the next, and each table after all but its opposite."""
    sides = [(on, hand) for on in range(pieces + 1) for hand in range(pieces + 1 - on)]
    keys = (
        TableKey(mover, other, mover_hand, other_hand, rule_set)
        for (mover, mover_hand), (other, other_hand) in product(sides, sides)
    )
    return sorted(
        (key for key in keys if key.exists),
        key=lambda key: (key.pieces, key.mover_hand + key.other_hand, key.mover + key.other),
    )
