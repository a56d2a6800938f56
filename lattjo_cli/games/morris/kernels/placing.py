"""The placing phase, which has no cycles: a table follows from the two that its moves lead to.

A move's outcome is two bits: it doesn't lose, and it wins. The best of several is then their union.
Packed onto a row's free points, the sets one piece larger are the same in every row, so one word
takes the union for 32 rows at once.
"""

from math import comb

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import lowest, pdep, pext, popcount
from cython.cimports.lattjo_cli.games.morris.kernels.captures import (
    Captures,
    Mapping,
    complete,
    list_mills,
    mapped,
    row_without,
)
from cython.cimports.lattjo_cli.games.morris.kernels.grid import (
    Grid,
    Outbox,
    Sets,
    count_equal,
    deliver,
    post,
    rank,
)
from cython.cimports.lattjo_cli.games.morris.kernels.lines import in_mills, lowest_bit
from cython.cimports.lattjo_cli.games.morris.kernels.moves import takeable
from cython.cimports.lattjo_cli.games.morris.kernels.tables import Scratch, Table, grid_of
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memchr, memset

LANES = cython.declare(cython.const[cython.int], 32)
ROWS_TOGETHER = LANES
_LOW_BITS = cython.declare(cython.const[uint64_t], 0x5555555555555555)
DRAWS = cython.declare(cython.const[uint8_t], 1)
WINS = cython.declare(cython.const[uint8_t], 3)
# Following one cell back to its set takes as long as looking up so many.
BACKWARD_COST = cython.declare(cython.const[cython.int], 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def outcome_of(cell: uint8_t) -> uint8_t:
    """This is the outcome of a move that leads to this cell."""
    return (cell != 2) | (cell == 1) << 1


@cython.final
@cython.cclass
class Placing:
    table: Table
    following: tuple
    larger: cython.pointer(Grid)
    smaller: cython.pointer(Grid)
    rules: object
    width: int64_t
    free: cython.int
    idle_scratch: list
    # The cell that the table is filled with, and that need not be written. Until set, none is.
    commonest = cython.declare(cython.int, visibility="public")

    def __init__(self, rules, table: Table, larger: Table, smaller: Table | None):
        """A placement leads to `larger`; with a capture to `smaller`, or None if that wins.

        Neither may hold distances.
        """
        self.rules, self.table, self.following = rules, table, (larger, smaller)
        self.larger, self.smaller = grid_of(larger), grid_of(smaller)
        self.free = popcount(table.grid.others.points) - table.grid.others.size
        self.width = comb(self.free, table.grid.movers.size)
        self.commonest, self.idle_scratch = -1, []

    def solve(self, first: int64_t, last: int64_t) -> list[int]:
        """Solve the positions whose waiting side is in these rows, and count each cell."""
        outbox = cython.declare(Outbox)
        counts = cython.declare(int64_t[3], [0, 0, 0])
        lane: cython.int
        widest: int64_t = max(self.width, self.larger.width)
        scratch: Scratch
        try:
            scratch = self.idle_scratch.pop()
        except IndexError:
            scratch = Scratch(self.rules, widest, 16)
        arrivals: cython.pointer(uint64_t) = cython.cast(cython.pointer(uint64_t), scratch.spare)
        best: cython.pointer(uint64_t) = arrivals + widest
        outbox.grid, outbox.pending, outbox.count = cython.address(self.table.grid), cython.NULL, 0
        with cython.nogil:
            while first < last:
                lanes: cython.int = min(last - first, LANES)
                memset(arrivals, 0, 8 * self.larger.width)
                memset(best, 0, 8 * self.width)
                for lane in range(lanes):
                    self.add_row(cython.address(scratch.captures), first, lane, arrivals, best)
                self.add_arrivals(arrivals, best)
                self.post_cells(first, lanes, best, cython.address(outbox), counts)
                first += lanes
            deliver(cython.address(outbox))
        self.idle_scratch.append(scratch)
        return list(counts)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_row(
        self,
        room: cython.pointer(Captures),
        first: int64_t,
        lane: cython.int,
        arrivals: cython.pointer(uint64_t),
        best: cython.pointer(uint64_t),
    ) -> cython.void:
        """Note what each larger set is worth, whichever of its pieces came last.

        Where it matters which, the moves that are worth more go straight into `best`.
        """
        index: int64_t
        width: int64_t = self.larger.width
        sets: cython.pointer(Sets) = self.larger.others
        enemy: uint32_t = self.larger.movers.rows[first + lane]
        cells: cython.p_uchar = self.larger.cells + (first + lane) * width
        taking: cython.p_uchar = room.best
        columns: cython.pointer(uint32_t) = room.columns
        for index in range(width):
            arrivals[index] |= cython.cast(uint64_t, outcome_of(cells[index])) << 2 * lane
        # With nothing to take, a mill is a placement like any other.
        if not enemy:
            return
        list_mills(room, sets, enemy, width)
        memset(taking, 0 if self.smaller else WINS, width)
        if self.smaller:
            rate_victims(room, self.smaller, enemy)
        for index in range(keep_differing(columns, room.count, taking, cells)):
            column: uint32_t = columns[index]
            plain: uint64_t = outcome_of(cells[column])
            packed: uint32_t = sets.by_rank[column]
            own: uint32_t = pdep(packed, sets.points ^ enemy)
            closing: uint32_t = pext(in_mills(room.rules.lines, own), sets.points ^ enemy)
            better: uint32_t = closing if taking[column] > plain else packed ^ closing
            arrivals[column] ^= (plain & ~taking[column]) << 2 * lane
            while better:
                earlier: uint32_t = rank(self.table.grid.movers, packed ^ lowest_bit(better))
                best[earlier] |= (plain | taking[column]) << 2 * lane
                better &= better - 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_arrivals(
        self, arrivals: cython.pointer(uint64_t), best: cython.pointer(uint64_t)
    ) -> cython.void:
        column: int64_t
        larger_sets: cython.pointer(Sets) = self.larger.others
        for column in range(self.width):
            packed: uint32_t = self.table.grid.movers.by_rank[column]
            targets: uint32_t = packed ^ (1 << self.free) - 1
            union: uint64_t = best[column]
            while targets:
                union |= arrivals[rank(larger_sets, packed | lowest_bit(targets))]
                targets &= targets - 1
            best[column] = union

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def post_cells(
        self,
        first: int64_t,
        lanes: cython.int,
        best: cython.pointer(uint64_t),
        outbox: cython.pointer(Outbox),
        counts: cython.pointer(int64_t),
    ) -> cython.void:
        column: int64_t
        sets: cython.pointer(Sets) = self.table.grid.movers
        enemies: cython.pointer(uint32_t) = self.larger.movers.rows + first
        used: uint64_t = _LOW_BITS >> 2 * (LANES - lanes)
        for column in range(self.width):
            won: uint64_t = best[column] >> 1 & used
            lost: uint64_t = ~best[column] & used
            due = cython.declare(uint64_t[3], [won | lost, used ^ lost, used ^ won])
            counts[0] += popcount(used ^ due[0])
            counts[1] += popcount(lost)
            counts[2] += popcount(won)
            wanted: uint64_t = due[self.commonest] if self.commonest >= 0 else 0
            while wanted:
                at: cython.int = lowest(wanted)
                own: uint32_t = pdep(sets.by_rank[column], sets.points ^ enemies[at // 2])
                post(outbox, own, enemies[at // 2], (lost | won << 1) >> at & 3, True)
                wanted &= wanted - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def keep_differing(
    columns: cython.pointer(uint32_t), count: int64_t, taking: cython.p_uchar, cells: cython.p_uchar
) -> int64_t:
    """Keep the columns where arriving with a capture is not worth the same as without."""
    index: int64_t
    kept: int64_t = 0
    for index in range(count):
        column: uint32_t = columns[index]
        columns[kept] = column
        kept += taking[column] != outcome_of(cells[column])
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rate_victims(
    room: cython.pointer(Captures), smaller: cython.pointer(Grid), enemy: uint32_t
) -> cython.void:
    """Raise `room.best`, by column, to the outcome of the best capture.

    First for a win, then for a draw. Where a row has few cells that good, it is quicker to find
    their sets than to look up each set that still needs one.
    """
    sets: cython.pointer(Sets) = smaller.others
    victims: uint32_t = takeable(cython.address(room.rules), enemy)
    free: cython.int = popcount(sets.points ^ enemy)
    needy: cython.pointer(uint32_t) = room.columns
    count: int64_t = room.count
    cell: uint8_t = 1
    while victims:
        waiting: uint32_t = victims
        while waiting and count:
            row: cython.p_uchar = row_without(room, smaller, enemy, lowest_bit(waiting))
            if count_equal(row, smaller.width, cell) * BACKWARD_COST < count:
                raise_from_cells(room, sets, free, row, smaller.width, cell)
            else:
                complete(cython.address(room.mapping), free)
                count = raise_by_sets(room, sets, row, needy, count, outcome_of(cell))
                needy = room.sets
                victims ^= lowest_bit(waiting)
            waiting &= waiting - 1
        if not (cell and count):
            return
        cell = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def raise_by_sets(
    room: cython.pointer(Captures),
    sets: cython.pointer(Sets),
    row: cython.p_uchar,
    columns: cython.pointer(uint32_t),
    count: int64_t,
    enough: uint8_t,
) -> int64_t:
    """Look these columns up. Those that are still short of `enough` are left in `room.sets`."""
    index: int64_t
    left: int64_t = 0
    mapping: cython.pointer(Mapping) = cython.address(room.mapping)
    shift: cython.int = mapping.shift
    best: cython.p_uchar = room.best
    needy: cython.pointer(uint32_t) = room.sets
    by_rank: cython.pointer(uint32_t) = sets.by_rank
    for index in range(count):
        column: uint32_t = columns[index]
        cell: uint8_t = row[rank(sets, mapped(mapping, shift, by_rank[column]))]
        outcome: uint8_t = best[column] | (DRAWS | WINS << 2) >> 2 * cell & 3
        best[column], needy[left] = outcome, column
        left += outcome < enough
    return left


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def raise_from_cells(
    room: cython.pointer(Captures),
    sets: cython.pointer(Sets),
    free: cython.int,
    row: cython.p_uchar,
    width: int64_t,
    cell: uint8_t,
) -> cython.void:
    """Find the set of each such cell. One that stands where the victim stood can't have come."""
    targets = cython.declare(uint32_t[24])
    point: cython.int
    mapping: cython.pointer(Mapping) = cython.address(room.mapping)
    found: cython.p_uchar = cython.cast(cython.p_uchar, memchr(row, cell, width))
    if not found:
        return
    targets = mapping.of_point
    for point in range(free + 1):
        mapping.of_point[point] = 1 << free
    for point in range(free):
        mapping.of_point[lowest(targets[point])] = 1 << point
    complete(mapping, free + 1)
    while found:
        packed: uint32_t = mapped(mapping, mapping.shift, sets.by_rank[found - row])
        if not packed >> free:
            room.best[rank(sets, packed)] |= outcome_of(cell)
        found = cython.cast(cython.p_uchar, memchr(found + 1, cell, row + width - found - 1))
