"""Checks each cell of a table against its successors, by the move lists of playouts."""

from math import comb

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import lowest, prefetch
from cython.cimports.lattjo_cli.games.morris.kernels.grid import (
    ROW_SHIFT,
    SYMMETRY_BITS,
    WINNING_AT_ONCE,
    Grid,
    Sets,
    cell_at,
    cell_for,
    cell_of,
    home_of,
    image,
    set_in_column,
)
from cython.cimports.lattjo_cli.games.morris.kernels.moves import (
    EVERY_POINT,
    MOST_MOVES,
    UNLESS_ALL,
    Board,
    Rules,
    after,
    list_moves,
    taken_by,
)
from cython.cimports.lattjo_cli.games.morris.kernels.tables import Table
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def merit_of_reaching(grid: cython.pointer(Grid), board: Board) -> uint8_t:
    return grid.merits[cell_for(grid, board.own, board.enemy)] if grid else WINNING_AT_ONCE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def due_cell(board: Board, plain: cython.pointer(Grid), smaller: cython.pointer(Grid)) -> uint8_t:
    moves = cython.declare(uint64_t[MOST_MOVES])
    rules: Rules = Rules(True, False, UNLESS_ALL, 0, 0)
    index: cython.int
    best: uint8_t = 0
    for index in range(list_moves(cython.address(rules), board, moves)):
        grid: cython.pointer(Grid) = smaller if taken_by(moves[index]) else plain
        best = max(best, merit_of_reaching(grid, after(board, moves[index])))
    cell: uint8_t = cell_of(best)
    return 2 - (cell & 1) if board.own_hand and cell else cell


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_right(
    board: Board,
    grid: cython.pointer(Grid),
    plain: cython.pointer(Grid),
    smaller: cython.pointer(Grid),
) -> cython.bint:
    """Whether every cell that stands for the position is as its successors demand."""
    home: uint32_t = home_of(grid.movers, board.own)
    other: uint32_t = image(grid.movers.images, home & SYMMETRY_BITS, board.enemy)
    twins: uint32_t = grid.movers.stabilisers[home >> ROW_SHIFT]
    prefetch(cell_at(grid, home >> ROW_SHIFT, other))
    due: uint8_t = due_cell(board, plain, smaller)
    while twins:
        twin: uint32_t = image(grid.movers.images, lowest(twins), other)
        if cell_at(grid, home >> ROW_SHIFT, twin)[0] != due:
            return False
        twins &= twins - 1
    return True


def first_wrong(
    table: Table,
    plain: Table,
    smaller: Table | None,
    is_placing: cython.bint,
    first: int64_t,
    last: int64_t,
) -> tuple[int, int] | None:
    """The two sides' points in a position whose cell is wrong. Rows are of the waiting side."""
    row: int64_t
    column: int64_t
    sets: cython.pointer(Sets) = table.grid.movers
    width: int64_t = comb(24 - table.grid.others.size, sets.size)
    captured: cython.pointer(Grid) = cython.NULL
    if smaller is not None:
        captured = cython.address(smaller.grid)
    with cython.nogil:
        for row in range(first, last):
            enemy: uint32_t = table.grid.others.rows[row]
            for column in range(width):
                own: uint32_t = set_in_column(sets, column, EVERY_POINT ^ enemy)
                board: Board = Board(own, enemy, is_placing, 0)
                if not is_right(
                    board, cython.address(table.grid), cython.address(plain.grid), captured
                ):
                    with cython.gil:
                        return own, enemy
    return None
