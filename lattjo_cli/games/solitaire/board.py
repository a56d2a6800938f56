"""A solitaire board of any shape, with its holes numbered in reading order."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import permutations
from typing import Any, NamedTuple

from lattjo_cli.core.points import PointNames
from lattjo_cli.games.solitaire.drawing import Cell, Drawing, hole_name

AXES = {
    "square": ((0, 1), (1, 0)),
    "triangular": ((0, 1), (1, 0), (1, 1)),
    "diagonal": ((0, 1), (1, 0), (1, 1), (1, -1)),
}
"""On each lattice, pegs jump along these rows and columns, and back."""


class _Line(NamedTuple):
    origin: int
    over: int
    target: int


class Jump(_Line):
    """Only a board makes them."""

    flips: int
    """Its three holes, as bits."""
    token: str

    def __repr__(self) -> str:
        return self.token


class Pegs(int):
    """A set of pegs, as bits, that prints as a position."""

    board: "Board"

    def __repr__(self) -> str:
        return self.board.holes.format(self)


class Board:
    def __init__(self, cells: tuple[Cell, ...], lattice: str) -> None:
        self.cells, self.lattice = cells, lattice
        self.triangular = lattice == "triangular"
        self.word_size = 64 if len(cells) <= 64 else 128
        self.kernels = f"{__package__}.{'kernels' if self.word_size == 64 else 'wide'}"
        self.holes = PointNames([hole_name(cell) for cell in cells], "hole")
        self.full = (1 << len(cells)) - 1
        self.index = {cell: index for index, cell in enumerate(cells)}
        self.axes = AXES[lattice]
        self.lines = [
            [
                (first, self.index[middle], self.index[last])
                for first, (row, column) in enumerate(cells)
                if (middle := (row + down, column + right)) in self.index
                and (last := (row + 2 * down, column + 2 * right)) in self.index
            ]
            for down, right in self.axes
        ]
        """Each axis has a list of every three holes in a row."""
        self.jumps = [
            self._jump(*way) for axis in self.lines for line in axis for way in (line, line[::-1])
        ]
        self.jump_between = {(jump.origin, jump.target): jump for jump in self.jumps}

    def __reduce__(self) -> tuple[Any, ...]:
        return board_of, (self.cells, self.lattice)

    def _jump(self, origin: int, over: int, target: int) -> Jump:
        jump = Jump(origin, over, target)
        jump.flips = 1 << origin | 1 << over | 1 << target
        jump.token = f"{self.holes[origin]}-{self.holes[target]}"
        return jump

    def pegs(self, bits: int) -> Pegs:
        pegs = Pegs(bits)
        pegs.board = self
        return pegs

    @cached_property
    def neighbours(self) -> list[list[tuple[int, int]]]:
        """Each axis has a list of every two holes side by side."""
        return [
            [
                (hole, self.index[row + down, column + right])
                for hole, (row, column) in enumerate(self.cells)
                if (row + down, column + right) in self.index
            ]
            for down, right in self.axes
        ]

    def bits(self, cells: Iterable[Cell]) -> int:
        return sum(1 << self.index[cell] for cell in cells)

    def __str__(self) -> str:
        return str(Drawing(self.cells, frozenset()))

    @cached_property
    def symmetries(self) -> list[tuple[int, ...]]:
        """Each hole's image under every turn and mirror that fits the board, identity first."""
        own_shape = _shifted_to_corner(self.cells)
        index = {cell: hole for hole, cell in enumerate(own_shape)}
        images = (_shifted_to_corner(cells) for cells in self._turned_and_mirrored())
        fitting = {tuple(index[cell] for cell in image) for image in images if {*image} == {*index}}
        return sorted(fitting)

    def _turned_and_mirrored(self) -> list[list[Cell]]:
        if self.triangular:
            axes = [(row, -column, column - row) for row, column in self.cells]
            return [
                [(sign * each[first], -sign * each[second]) for each in axes]
                for sign in (1, -1)
                for first, second in permutations(range(3), 2)
            ]
        return [
            [(down * cell[first], right * cell[1 - first]) for cell in self.cells]
            for down in (1, -1)
            for right in (1, -1)
            for first in (0, 1)
        ]


def _shifted_to_corner(cells: Iterable[Cell]) -> list[Cell]:
    rows, columns = zip(*cells, strict=True)
    top, left = min(rows), min(columns)
    return [(row - top, column - left) for row, column in zip(rows, columns, strict=True)]


@lru_cache(maxsize=64)
def board_of(cells: tuple[Cell, ...], lattice: str) -> Board:
    return Board(cells, lattice)
