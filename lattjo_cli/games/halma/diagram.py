"""The star as a diagram."""

import math
from functools import lru_cache
from itertools import groupby

from lattjo_cli.core.diagram import Diagram, Label, Layout, Point
from lattjo_cli.games.halma.rules import Halma, HalmaMove, HalmaState

_MARGIN = 6


def _points(game: Halma) -> list[Point]:
    board = game.board
    points = []
    for hole, (row, diagonal) in enumerate(board.cells):
        x = diagonal - row / 2
        heading_here = [seat for seat, goal in enumerate(game.goals, 1) if goal >> hole & 1]
        points.append(
            Point(
                board.holes[hole],
                x,
                row * math.sqrt(3) / 2,
                row=row + 2 * board.size,
                column=_MARGIN + int(4 * x) + 6 * board.size,
                owner=heading_here[0] if heading_here else None,
            )
        )
    return points


@lru_cache(maxsize=16)
def _layout(game: Halma) -> Layout:
    board, points = game.board, _points(game)
    labels = []
    for row, group in groupby(points, lambda point: point.row):
        first, *rest = group
        labels.append(Label(row, first.column - 2 - len(first.name), first.name))
        labels += [Label(row, last.column + 3, last.name) for last in rest[-1:]]
    lines = [
        (board.holes[hole], board.holes[other])
        for hole, neighbours in enumerate(board.neighbours)
        for other in neighbours
        if hole < other
    ]
    return Layout(points, lines, labels=labels)


def draw(
    game: Halma, state: HalmaState, last: tuple[HalmaState, HalmaMove] | None = None
) -> Diagram:
    holes = game.board.holes
    pieces = {
        name: (seat,) for seat, own in enumerate(state.pieces, 1) for name in holes.listed(own)
    }
    return Diagram(_layout(game), pieces, [holes[hole] for hole in last[1].path] if last else ())
