"""Position classes: a jump flips three holes in a row, so some finishes can never be reached."""

from lattjo_cli.games.solitaire.board import Board


class PositionClasses:
    """Two positions are of one class if they differ by a sum of lines, counted modulo 2."""

    def __init__(self, board: Board) -> None:
        self._basis: list[int] = []
        for axis in board.lines:
            for line in axis:
                if rest := self.of(sum(1 << hole for hole in line)):
                    self._basis.append(rest)

    def of(self, pegs: int) -> int:
        for vector in self._basis:
            pegs = min(pegs, pegs ^ vector)
        return pegs
