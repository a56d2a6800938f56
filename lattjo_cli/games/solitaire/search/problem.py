"""A solitaire problem as the searches see it."""

from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any

from lattjo_cli.core.compiled import load_kernel
from lattjo_cli.core.points import permuted
from lattjo_cli.games.solitaire.board import Board, Jump
from lattjo_cli.games.solitaire.search.pagodas import Pagodas
from lattjo_cli.games.solitaire.search.peg_types import peg_types
from lattjo_cli.games.solitaire.search.regions import regions
from lattjo_cli.search.budget import Budget

Symmetries = Sequence[Sequence[int]]


def kernel(board: Board, name: str) -> Any:
    return load_kernel(f"{board.kernels}.{name}", "solving solitaire")


def symmetries_fixing(board: Board, positions: Sequence[int]) -> Symmetries:
    return [
        images
        for images in board.symmetries
        if all(permuted(each, images) in positions for each in positions)
    ]


class Problem:
    """It leads from one position to any of some finishes, under symmetries that fix one end."""

    def __init__(
        self, board: Board, start: int, finishes: Sequence[int], symmetries: Symmetries, space: Any
    ) -> None:
        self.board, self.start, self.finishes = board, start, finishes
        self.symmetries, self.space = symmetries, space
        self.jumps = start.bit_count() - finishes[0].bit_count()
        self._pagodas: dict[bool, Pagodas] = {}

    @cached_property
    def masks(self) -> list[tuple[Jump, int, int]]:
        return [(jump, jump.flips, 1 << jump.target) for jump in self.board.jumps]

    def ends(self, backward: bool) -> list[int]:
        """Where a search begins. From the finish, pegs and holes are swapped."""
        return [self.board.full ^ each for each in self.finishes] if backward else [self.start]

    def targets(self, backward: bool) -> list[int]:
        """Every image of the other end, as this search sees it."""
        ends = self.ends(not backward)
        return sorted({self.board.full ^ image for end in ends for image in self.space.images(end)})

    def pagodas(self, backward: bool) -> Pagodas:
        if backward not in self._pagodas:
            self._pagodas[backward] = Pagodas(self.board, self.targets(backward), self.symmetries)
        return self._pagodas[backward]

    def children(self, pegs: int) -> list[int]:
        return [pegs ^ line for _, line, target in self.masks if pegs & line == line ^ target]

    def jump_between(self, parent: int, child: int) -> Jump:
        jumps = (
            jump for jump, line, target in self.masks if line == parent ^ child and child & target
        )
        return next(jumps)

    @cached_property
    def regions(self) -> list[int]:
        return regions(self.board)

    def bounds(self, backward: bool) -> tuple[Any, ...]:
        """A search bounds the moves that are left by these, as `bounds.pxd` describes them."""
        targets = self.targets(backward)
        far_end = reduce(or_, targets) ^ (self.board.full if backward else 0)
        types = [
            (*kind, max((it & kind.holes).bit_count() for it in targets))
            for kind in peg_types(self.board)
        ]
        return far_end, self.regions, types

    def fitted(self, first: int, line: list[Jump], last: int) -> list[Jump]:
        """A line between images of the two ends, turned to join the ends themselves."""
        for images in self.symmetries:
            if permuted(first, images) == self.start and permuted(last, images) in self.finishes:
                between = self.board.jump_between
                return [between[images[jump.origin], images[jump.target]] for jump in line]
        raise AssertionError("the line joins no images of the start and a finish")


def most_symmetric(board: Board, start: int, finishes: Sequence[int], budget: Budget) -> Problem:
    """The problem under the symmetries of whichever end has more."""
    symmetries = max(symmetries_fixing(board, finishes), symmetries_fixing(board, [start]), key=len)
    space = kernel(board, "levels").Space(board, symmetries)
    space.budget = budget
    return Problem(board, start, finishes, symmetries, space)
