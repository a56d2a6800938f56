"""A solitaire board as a diagram."""

import math
from functools import lru_cache

from lattjo_cli.core.diagram import Diagram, Label, Layout, Point
from lattjo_cli.games.solitaire.board import Jump
from lattjo_cli.games.solitaire.rules import Solitaire


@lru_cache(maxsize=16)
def _layout(game: Solitaire) -> Layout:
    board = game.board
    rows = board.cells[-1][0] + 1
    columns = max(column for _, column in board.cells) + 1
    slant, height = (0.5, math.sqrt(3) / 2) if board.triangular else (0, 1)

    def text_column(row: int, column: int) -> int:
        return 4 + (4 * column + 2 * (rows - 1 - row) if board.triangular else 3 * column)

    points = [
        Point(
            board.holes[hole],
            column - slant * row,
            row * height,
            row=row,
            column=text_column(row, column),
            special=bool((game.goal or 0) >> hole & 1),
        )
        for hole, (row, column) in enumerate(board.cells)
    ]
    lines = {
        (board.holes[min(pair)], board.holes[max(pair)])
        for jump in board.jumps
        for pair in (jump[:2], jump[1:])
    }
    labels = [Label(row, 0, f"{row + 1:2}") for row in range(rows)]
    labels += [Label(rows, text_column(rows, each), chr(97 + each)) for each in range(columns)]
    return Layout(points, sorted(lines), labels=labels, symbols="x", empty="o")


def draw(game: Solitaire, state: int, last: tuple[int, Jump] | None = None) -> Diagram:
    holes = game.board.holes
    pegs = dict.fromkeys(holes.listed(state), (1,))
    if not last:
        return Diagram(_layout(game), pegs)
    origin, over, target = (holes[hole] for hole in last[1])
    return Diagram(_layout(game), pegs, (origin, target), (over,))
