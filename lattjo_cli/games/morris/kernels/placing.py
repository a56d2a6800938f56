"""The placing phase, which has no cycles: a table follows from the two that its moves lead to."""

from math import comb

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import pext
from cython.cimports.lattjo_cli.games.morris.kernels.grid import (
    DRAWING,
    Grid,
    Outbox,
    Sets,
    deliver,
    free_in_row,
    post,
    rank,
    rate_captures,
    set_in_column,
)
from cython.cimports.lattjo_cli.games.morris.kernels.moves import EVERY_POINT, closers, lowest_bit
from cython.cimports.lattjo_cli.games.morris.kernels.tables import Scratch, Table
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t


@cython.final
@cython.cclass
class Placing:
    table: Table
    larger: Table
    smaller: Table
    width: int64_t
    commonest: cython.int

    def __init__(self, table: Table, larger: Table, smaller: Table | None):
        """A placement leads to `larger`; with a capture to `smaller`, or None if that wins."""
        self.table, self.larger, self.smaller = table, larger, smaller
        self.width = comb(24 - table.grid.others.size, table.grid.movers.size)
        # Filling in the commonest cell at once spares most of the scattered writes.
        self.commonest, rows = -1, larger.movers.row_count
        samples = [self.solve(row, row + 1) for row in range(rows // 2 % 97, rows, 97)]
        counts = [sum(each) for each in zip(*samples, strict=True)]
        self.commonest = counts.index(max(counts))
        table.fill(self.commonest)

    def solve(self, first: int64_t, last: int64_t) -> list[int]:
        """Solve the positions whose waiting side is in these rows, and count each cell."""
        outbox = cython.declare(Outbox)
        counts = cython.declare(int64_t[3], [0, 0, 0])
        row: int64_t
        larger: cython.pointer(Grid) = cython.address(self.larger.grid)
        smaller: cython.pointer(Grid) = cython.NULL
        scratch: Scratch = Scratch(larger.width)
        if self.smaller is not None:
            smaller = cython.address(self.smaller.grid)
        outbox.grid, outbox.pending, outbox.count = cython.address(self.table.grid), cython.NULL, 0
        with cython.nogil:
            for row in range(first, last):
                enemy: uint32_t = larger.movers.rows[row]
                if enemy:
                    rate_captures(
                        smaller,
                        larger.others,
                        enemy,
                        larger.width,
                        scratch.captures,
                        scratch.merits,
                    )
                pair_outcomes(larger, row, scratch.merits)
                self.solve_row(row, scratch.merits, cython.address(outbox), counts)
            deliver(cython.address(outbox))
        return list(counts)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def solve_row(
        self,
        row: int64_t,
        outcomes: cython.p_uchar,
        outbox: cython.pointer(Outbox),
        counts: cython.pointer(int64_t),
    ) -> cython.void:
        column: int64_t
        sets: cython.pointer(Sets) = self.table.grid.movers
        larger_sets: cython.pointer(Sets) = self.larger.grid.others
        free: uint32_t = free_in_row(self.larger.grid.movers, row)
        every: uint32_t = pext(free, free)
        for column in range(self.width):
            own: uint32_t = set_in_column(sets, column, free)
            packed: uint32_t = sets.by_rank[column]
            closing: uint32_t = pext(closers(own), free)
            targets: uint32_t = every ^ packed
            best: uint32_t = 0
            while targets:
                target: uint32_t = lowest_bit(targets)
                targets ^= target
                both: uint32_t = outcomes[rank(larger_sets, packed | target)]
                best |= both >> 2 if closing & target else both
            cell: uint8_t = best & 2 | ~best & 1
            counts[cell] += 1
            post(outbox, own, EVERY_POINT ^ free, cell, cell != self.commonest)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pair_outcomes(
    larger: cython.pointer(Grid), row: int64_t, captures: cython.p_uchar
) -> cython.void:
    """Turn each capture's merit into four bits: two for arriving with no capture, two with one.

    The first bit of a pair says that the move doesn't lose, and the second that it wins.
    """
    column: int64_t
    width: int64_t = larger.width
    cells: cython.p_uchar = larger.cells + row * width
    # With nothing to take, a mill is a placement like any other.
    lapses: cython.bint = larger.movers.size == 0
    for column in range(width):
        plain: uint8_t = (cells[column] == 0) + 3 * (cells[column] & 1)
        taking: uint8_t = (captures[column] >= DRAWING) + 2 * (captures[column] > DRAWING)
        captures[column] = plain | (plain if lapses else taking) << 2
