"""Retrograde analysis of the tables in which pieces move, one distance at a time.

The work on a position is kept with the side that is not moving as the row. So the positions
before a decided one are all in one row, and each costs one scattered write when it is decided.
"""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import lowest, pext, popcount, prefetch
from cython.cimports.lattjo_cli.core.kernels.buffers import address_of
from cython.cimports.lattjo_cli.games.morris.kernels.captures import Captures, rate_captures
from cython.cimports.lattjo_cli.games.morris.kernels.grid import (
    DRAWING,
    WINNING_AT_ONCE,
    Grid,
    Outbox,
    Sets,
    cell_of,
    column_of,
    deliver,
    free_in_row,
    merit_of,
    post,
    rank,
    set_in_column,
)
from cython.cimports.lattjo_cli.games.morris.kernels.lines import (
    closers,
    edges_between,
    ends_of,
    in_mills,
    lowest_bit,
)
from cython.cimports.lattjo_cli.games.morris.kernels.moves import (
    Board,
    Rules,
    Ways,
    board_with,
    flips_of,
    rules_of,
    ways_to_move,
)
from cython.cimports.lattjo_cli.games.morris.kernels.tables import (
    Scratch,
    Table,
    grid_of,
)
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memchr, memset

from lattjo_cli.search.memory import zeroed

BATCH = cython.declare(cython.int, 1024)
# A batch is spread once it is full, and one position adds at most 3 * 21 to it.
Batch = cython.struct(columns=uint32_t[1024 + 64])


@cython.final
@cython.cclass
class Work:
    """What is known so far of each position of one table.

    A state below DRAWING counts the moves without a capture that are not yet known to lose. From
    DRAWING up it is the merit of the best move so far. A floor is the merit of the best move that
    leaves the pair of tables: a capture, or under `mixed` a placement.
    """

    table: Table
    opposite: Table
    options: object
    rules: Rules
    has_hand: cython.bint
    buffers: list
    states: cython.p_uchar
    floors: cython.p_uchar
    # For each cell and each row of the table: whether the row may hold that cell.
    pending: cython.p_uchar
    edge_ends: uint32_t[40]

    def __init__(self, rules, table: Table, opposite: Table, has_hand: cython.bint, allocate):
        """`opposite` is the table of the same pieces with the other side to move."""
        edge: cython.int
        self.options, self.rules, self.has_hand = rules, rules_of(rules), has_hand
        self.table, self.opposite = table, opposite
        self.rules.flying &= table.grid.movers.size == 3 and not has_hand
        size = len(opposite.cells)
        self.buffers = [allocate(size), allocate(size), zeroed(256 * table.movers.row_count)]
        self.states = cython.cast(cython.p_uchar, address_of(self.buffers[0]))
        self.floors = cython.cast(cython.p_uchar, address_of(self.buffers[1]))
        self.pending = cython.cast(cython.p_uchar, address_of(self.buffers[2]))
        for edge in range(40):
            self.edge_ends[edge] = ends_of(cython.cast(uint64_t, 1) << edge)

    def may_hold(self, cell: cython.int) -> bool:
        rows: int64_t = self.table.grid.movers.row_count
        return memchr(self.pending + cell * rows, 1, rows) != cython.NULL

    def rate_placements(self, larger: Table, smaller: Table | None, first: int64_t, last: int64_t):
        """It is called under `mixed`, before `begin`. Its rows have the opposite table's shape."""
        row: int64_t
        captured: cython.pointer(Grid) = grid_of(smaller)
        scratch: Scratch = Scratch(self.options, larger.grid.width, 1)
        room: cython.pointer(Captures) = cython.address(scratch.captures)
        with cython.nogil:
            for row in range(first, last):
                enemy: uint32_t = larger.grid.movers.rows[row]
                if enemy:
                    rate_captures(
                        room, captured, larger.grid.others, enemy, larger.grid.width, scratch.spare
                    )
                self.rate_row(row, cython.address(larger.grid), scratch.spare)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rate_row(
        self, row: int64_t, larger: cython.pointer(Grid), captures: cython.p_uchar
    ) -> cython.void:
        rules: Rules = self.rules
        column: int64_t
        width: int64_t = self.opposite.grid.width
        sets: cython.pointer(Sets) = self.opposite.grid.others
        free: uint32_t = free_in_row(larger.movers, row)
        cells: cython.p_uchar = larger.cells + row * larger.width
        # With nothing to take, a mill is a placement like any other.
        can_take: uint32_t = free if larger.movers.size else 0
        for column in range(width):
            own: uint32_t = set_in_column(sets, column, free)
            closing: uint32_t = pext(closers(rules.lines, own) & can_take, free)
            targets: uint32_t = pext(~own, free)
            best: uint8_t = 0
            while targets:
                at: uint32_t = rank(larger.others, sets.by_rank[column] | lowest_bit(targets))
                merits = cython.declare(uint8_t[2], [larger.merits[cells[at]], captures[at]])
                best = max(best, merits[closing >> lowest(targets) & 1])
                targets &= targets - 1
            self.floors[row * width + column] = best

    def begin(self, smaller: Table | None, first: int64_t, last: int64_t):
        """Count the moves and rate the captures, in these rows of the opposite table's shape."""
        outbox = cython.declare(Outbox)
        row: int64_t
        shape: cython.pointer(Grid) = cython.address(self.opposite.grid)
        captured: cython.pointer(Grid) = grid_of(smaller)
        scratch: Scratch = Scratch(self.options, shape.width, 1)
        room: cython.pointer(Captures) = cython.address(scratch.captures)
        outbox.grid, outbox.pending, outbox.count = cython.address(self.table.grid), self.pending, 0
        with cython.nogil:
            for row in range(first, last):
                enemy: uint32_t = shape.movers.rows[row]
                if not self.has_hand:
                    memset(self.floors + row * shape.width, 0, shape.width)
                rate_captures(room, captured, shape.others, enemy, shape.width, scratch.spare)
                self.begin_row(row, scratch.spare, cython.address(outbox))
            deliver(cython.address(outbox))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin_row(
        self, row: int64_t, captures: cython.p_uchar, outbox: cython.pointer(Outbox)
    ) -> cython.void:
        rules: Rules = self.rules
        column: int64_t
        width: int64_t = self.opposite.grid.width
        sets: cython.pointer(Sets) = self.opposite.grid.others
        enemy: uint32_t = self.opposite.grid.movers.rows[row]
        free: uint32_t = rules.lines.points ^ enemy
        states: cython.p_uchar = self.states + row * width
        floors: cython.p_uchar = self.floors + row * width
        for column in range(width):
            board: Board = board_with(set_in_column(sets, column, free), enemy, 0, 0)
            ways: Ways = ways_to_move(cython.address(rules), board)
            closing: uint64_t = ways.closing if enemy else 0
            quiet: uint8_t = popcount(ways.every ^ closing)
            best: uint8_t = floors[column]
            while closing:
                flips: uint32_t = flips_of(
                    cython.address(rules), board, ways.kind, closing & (0 - closing)
                )
                closing &= closing - 1
                best = max(best, captures[column_of(sets, board.own ^ flips, free)])
            states[column], floors[column] = best if best >= DRAWING else quiet, best
            is_known: cython.bint = (best > DRAWING) | (quiet == 0)
            post(outbox, board.own, enemy, cell_of(best), is_known)

    def spread(self, opposite_work, cell: uint8_t, first: int64_t, last: int64_t):
        """Take note of the positions that have this cell, in these rows of the opposite table."""
        source: Work = opposite_work
        outbox = cython.declare(Outbox)
        row: int64_t
        marks: cython.p_uchar = source.pending + cell * source.table.grid.movers.row_count
        outbox.grid, outbox.pending, outbox.count = cython.address(self.table.grid), self.pending, 0
        with cython.nogil:
            for row in range(first, last):
                if marks[row]:
                    self.spread_row(row, cell, cython.address(outbox))
            deliver(cython.address(outbox))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def spread_row(
        self, row: int64_t, cell: uint8_t, outbox: cython.pointer(Outbox)
    ) -> cython.void:
        batch = cython.declare(Batch)
        count: cython.int = 0
        width: int64_t = self.opposite.grid.width
        cells: cython.p_uchar = self.opposite.grid.cells + row * width
        found: cython.p_uchar = cython.cast(cython.p_uchar, memchr(cells, cell, width))
        while found:
            count = self.add_earlier(row, found - cells, batch.columns, count)
            found += 1
            found = cython.cast(cython.p_uchar, memchr(found, cell, cells + width - found))
            if count >= BATCH or not found:
                self.settle(row, merit_of(cell), batch.columns, count, outbox)
                count = 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add_earlier(
        self, row: int64_t, column: int64_t, columns: cython.pointer(uint32_t), count: cython.int
    ) -> cython.int:
        """Add the columns from which a move without a capture leads to this one."""
        sets: cython.pointer(Sets) = self.opposite.grid.others
        free: uint32_t = free_in_row(self.opposite.grid.movers, row)
        states: cython.p_uchar = self.states + row * self.opposite.grid.width
        moved: uint32_t = set_in_column(sets, column, free)
        empty: uint32_t = free ^ moved
        rules: cython.pointer(Rules) = cython.address(self.rules)
        # A piece in a mill would have captured as it came, if there was anything to take.
        pieces: uint32_t = (
            moved & ~in_mills(rules.lines, moved) if free != rules.lines.points else moved
        )
        if not rules.flying:
            edges: uint64_t = edges_between(rules.lines, pieces, empty, empty, empty)
            while edges:
                columns[count] = column_of(sets, moved ^ self.edge_ends[lowest(edges)], free)
                prefetch(states + columns[count])
                edges &= edges - 1
                count += 1
            return count
        while pieces:
            origins: uint32_t = empty
            while origins:
                flips: uint32_t = lowest_bit(pieces) | lowest_bit(origins)
                columns[count] = column_of(sets, moved ^ flips, free)
                origins &= origins - 1
                count += 1
            pieces &= pieces - 1
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def settle(
        self,
        row: int64_t,
        merit: uint8_t,
        columns: cython.pointer(uint32_t),
        count: cython.int,
        outbox: cython.pointer(Outbox),
    ) -> cython.void:
        """Each of these columns has a move of this merit. Post those that are decided by it."""
        index: cython.int
        decided: cython.int = 0
        sets: cython.pointer(Sets) = self.opposite.grid.others
        free: uint32_t = free_in_row(self.opposite.grid.movers, row)
        states: cython.p_uchar = self.states + row * self.opposite.grid.width
        floors: cython.p_uchar = self.floors + row * self.opposite.grid.width
        for index in range(count):
            column: uint32_t = columns[index]
            state: uint8_t = states[column]
            columns[decided] = column
            if merit > DRAWING:
                states[column] = WINNING_AT_ONCE
                decided += state < merit
            else:
                states[column] = state - (state < DRAWING)
                decided += state == 1
        for index in range(decided):
            best: uint8_t = merit if merit > DRAWING else max(merit, floors[columns[index]])
            mover: uint32_t = set_in_column(sets, columns[index], free)
            post(outbox, mover, sets.points ^ free, cell_of(best), True)
