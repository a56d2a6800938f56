"""Steps from one level to the next, and across the gap between two.

Playing backwards is playing forwards with pegs and holes swapped, so a search from the finish
keeps its positions swapped, and both searches take the same step.
"""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import prefetch
from cython.cimports.lattjo_cli.games.solitaire.kernels.bounds import Bounds, can_finish
from cython.cimports.lattjo_cli.games.solitaire.kernels.levels import (
    COUNTED,
    FEWEST,
    MOST_SYMMETRIES,
    REACHED,
    Level,
    Space,
    absorb,
    has_room,
    home_of,
    images_of,
    probe,
)
from cython.cimports.lattjo_cli.games.solitaire.kernels.moves import list_jumps
from cython.cimports.lattjo_cli.games.solitaire.kernels.pegs import (
    BATCH,
    HOLES,
    MOST_LINES,
    Pegs,
    bit,
    lowest,
)
from cython.cimports.lattjo_cli.games.solitaire.kernels.tables import (
    Batch,
    PagodaLanes,
    ProductSums,
)
from cython.cimports.libc.stdint import int64_t, uint16_t, uint64_t
from cython.cimports.libc.string import memcpy, memset

# Sixteen bits for each pagoda's slack, biased so that the top bit goes when it falls below zero.
TOP_BITS = cython.declare(uint64_t, 0x8000800080008000)


@cython.final
@cython.cclass
class Stepper:
    """Makes the children of positions, less those that its pagodas or its bound rule out."""

    space: Space
    backward: cython.bint
    has_pagodas: cython.bint
    pagodas: PagodaLanes
    bounds: Bounds
    batch: Batch

    def __init__(self, space: Space, backward: cython.bint):
        self.space, self.backward, self.bounds.most_moves = space, backward, 1000

    def use_pagodas(self, pagodas: list):
        """Each is a weight for every hole, and the least sum that can still get through."""
        lane: cython.int
        byte: cython.int
        value: cython.int
        word: cython.int
        line: cython.int
        way: cython.int
        self.has_pagodas = len(pagodas) > 0
        for word in range(8):
            self.pagodas.bias[word] = TOP_BITS
            for value in range(HOLES):
                self.pagodas.by_hole[value][word] = 0
        for lane, (weights, least) in enumerate(pagodas):
            self.pagodas.bias[lane // 4] -= in_lane(least, lane)
            for value, weight in enumerate(weights):
                self.pagodas.by_hole[value][lane // 4] += in_lane(weight, lane)
        for word in range(8):
            for byte in range(self.space.bytes):
                for value in range(1, 256):
                    self.pagodas.by_byte[byte][value][word] = (
                        self.pagodas.by_byte[byte][value & value - 1][word]
                        + self.pagodas.by_hole[8 * byte + lowest(value)][word]
                    )
            for line in range(HOLES * self.space.lines.axes):
                ends: Pegs = self.space.lines.ends[line]
                if ends:
                    middle: uint64_t = self.pagodas.by_hole[
                        lowest(self.space.lines.holes[line] ^ ends)
                    ][word]
                    rise: uint64_t = (
                        self.pagodas.by_hole[lowest(ends & ends - 1)][word]
                        - self.pagodas.by_hole[lowest(ends)][word]
                    )
                    for way in range(2):
                        self.pagodas.by_jump[line][way][word] = (
                            middle + rise if way else middle - rise
                        )

    def aim_at(self, far: Level):
        """Raise each pagoda's least sum to that of a level of the other search.

        Every solution goes through that level, and no jump can raise a sum on the way there.
        """
        images = cython.declare(Pegs[MOST_SYMMETRIES])
        slack = cython.declare(uint64_t[8])
        lanes = cython.declare(uint16_t[32])
        least = cython.declare(uint16_t[32], [0xFFFF] * 32)
        slot: uint64_t
        index: cython.int
        lane: cython.int
        with cython.nogil:
            for slot in range(far.slots if self.has_pagodas else 0):
                if far.entries[slot * far.kind]:
                    images_of(self.space, self.space.full ^ far.entries[slot * far.kind], images)
                    for index in range(self.space.symmetries):
                        self.weigh(images[index], slack)
                        memcpy(lanes, slack, 64)
                        for lane in range(32):
                            least[lane] = min(least[lane], lanes[lane])
        memcpy(slack, least, 64)
        for index in range(8):
            self.pagodas.bias[index] -= slack[index] - TOP_BITS

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def weigh(self, pegs: Pegs, slack: cython.pointer(uint64_t)) -> cython.void:
        byte: cython.int
        word: cython.int
        for word in range(8):
            slack[word] = self.pagodas.bias[word]
        for byte in range(self.space.bytes):
            for word in range(8):
                slack[word] += self.pagodas.by_byte[byte][pegs >> 8 * byte & 255][word]

    @property
    def bounds_in_use(self) -> bytes:
        return cython.cast(cython.p_char, cython.address(self.bounds))[: cython.sizeof(Bounds)]

    def use_bounds(self, most_moves, far_end, regions: list, types: list):
        """Drop what can't be done in `most_moves`. `bounds.pxd` says what the others are."""
        bounds: cython.pointer(Bounds) = cython.address(self.bounds)
        larger = [region for region in regions if region.bit_count() > 1]
        bounds.most_moves, bounds.far_end, bounds.backward = most_moves, far_end, self.backward
        bounds.corners = sum(set(regions) - set(larger))
        bounds.region_count, bounds.type_count = len(larger), len(types)
        for index, region in enumerate(larger):
            bounds.regions[index] = region
        for index, (holes, takers, most_taken, at_end) in enumerate(types):
            bounds.types[index].holes, bounds.types[index].takers = holes, takers
            bounds.types[index].most_taken, bounds.types[index].at_end = most_taken, at_end

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def surviving_jumps(self, pegs: Pegs, jumps: cython.p_int, joints: Pegs) -> cython.int:
        slack = cython.declare(uint64_t[8])
        index: cython.int
        word: cython.int
        kept: cython.int = 0
        count: cython.int = list_jumps(cython.address(self.space.lines), pegs, jumps, joints)
        if not self.has_pagodas:
            return count
        self.weigh(pegs, slack)
        for index in range(count):
            ends: Pegs = self.space.lines.ends[jumps[index]]
            cost: cython.pointer(uint64_t) = self.pagodas.by_jump[jumps[index]][
                pegs & ends > ~pegs & ends
            ]
            alive: uint64_t = TOP_BITS
            for word in range(8):
                alive &= slack[word] - cost[word]
            jumps[kept] = jumps[index]
            kept += alive == TOP_BITS
        return kept

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def queue_children(
        self, parent: cython.pointer(Pegs), table: Level, swap: Pegs, beginnings: Pegs
    ) -> cython.void:
        """Queue the entries that a parent's children would have in a table, xored with `swap`."""
        jumps = cython.declare(cython.int[MOST_LINES])
        images = cython.declare(Pegs[MOST_SYMMETRIES])
        index: cython.int
        symmetry: cython.int
        pegs: Pegs = parent[0]
        joints: Pegs = ~pegs if self.backward else pegs
        if not joints & beginnings:
            return
        count: cython.int = self.surviving_jumps(
            pegs, jumps, joints & beginnings if joints & ~beginnings else 0
        )
        queued: cython.int = self.batch.count
        images_of(self.space, pegs ^ swap, images)
        for index in range(count):
            line: cython.int = jumps[index]
            ends: Pegs = self.space.lines.ends[line]
            joint: Pegs = ends & joints
            flips: cython.pointer(Pegs) = self.space.line_images[line]
            entry: cython.pointer(Pegs) = self.batch.entries[queued]
            key: Pegs = images[0] ^ flips[0]
            for symmetry in range(1, self.space.symmetries):
                key = min(key, images[symmetry] ^ flips[symmetry])
            entry[0] = key
            if table.kind == COUNTED:
                entry[1] = parent[1]
            elif table.kind == FEWEST:
                entry[1], entry[2] = 0, parent[2] + (parent[1] & joint == 0)
                for symmetry in range(self.space.symmetries):
                    hole: cython.int = self.space.hole_images[symmetry][lowest(ends ^ joint)]
                    entry[1] |= bit(hole) if images[symmetry] ^ flips[symmetry] == key else 0
            self.batch.homes[queued] = home_of(table, key)
            self.batch.parents[queued], self.batch.lines[queued] = parent, line
            prefetch(self.batch.homes[queued])
            queued += 1
        self.batch.count = queued

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def fill_batch(self, level: Level, slot: uint64_t, table: Level, swap: Pegs) -> uint64_t:
        """Returns the slot to go on from."""
        beginnings = cython.declare(Pegs)
        self.batch.count = 0
        while slot < level.slots and self.batch.count < BATCH - MOST_LINES:
            parent: cython.pointer(Pegs) = level.entries + slot * level.kind
            slot += 1
            if not parent[0]:
                continue
            beginnings = ~cython.cast(Pegs, 0)
            if level.kind == FEWEST:
                bounds: cython.pointer(Bounds) = cython.address(self.bounds)
                if not can_finish(
                    bounds, parent[0], parent[1], parent[2], cython.address(beginnings)
                ):
                    continue
                beginnings |= parent[1]
            self.queue_children(parent, table, swap, beginnings)
        return slot

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def account(self, work: int64_t) -> cython.int:
        before: int64_t = self.space.work
        self.space.work += work
        if before >> 17 != self.space.work >> 17:
            self.space.budget.poll()
        return 0

    def step(self, level: Level, expected: int64_t) -> Level:
        """The next level."""
        index: cython.int
        slot: uint64_t = 0
        following: Level = Level(self.space, level.kind, expected, level.modulus)
        following.overflowed = level.overflowed
        # A table's size decides ties in a beam, so up to three axes it grows as it always has.
        room: int64_t = 64 + HOLES * max(self.space.lines.axes, 3)
        while slot < level.slots:
            following.make_room(room)
            work: int64_t = 0
            with cython.nogil:
                while slot < level.slots and work < 1 << 17 and has_room(following, room):
                    slot = self.fill_batch(level, slot, following, 0)
                    for index in range(self.batch.count):
                        absorb(following, self.batch.homes[index], self.batch.entries[index])
                    work += self.batch.count + 1
            self.account(work)
        return following

    def bridge(self, level: Level, far: Level) -> tuple[int, int, int] | None:
        """The best jump from this level to a level of the other search, if there is one.

        Returns the moves of the whole solution, the position here, and its child.
        """
        index: cython.int
        slot: uint64_t = 0
        fewest: int64_t = self.bounds.most_moves + 1
        best = None
        while slot < level.slots:
            slot = self.fill_batch(level, slot, far, self.space.full)
            for index in range(self.batch.count):
                entry: cython.pointer(Pegs) = self.batch.entries[index]
                met: cython.pointer(Pegs) = probe(far, self.batch.homes[index], entry[0])
                if not met[0]:
                    continue
                moves: int64_t = 0
                if far.kind == FEWEST:
                    moves = entry[2] + met[2] - (entry[1] & met[1] != 0)
                if moves < fewest:
                    pegs: Pegs = self.batch.parents[index][0]
                    fewest = moves
                    best = moves, pegs, pegs ^ self.space.lines.holes[self.batch.lines[index]]
                    if far.kind == REACHED:
                        return best
            self.account(self.batch.count + 1)
        return best

    def count_across(self, level: Level, far: Level) -> dict[int, int]:
        """The products of counts across every jump, summed by the number of images of its child."""
        images = cython.declare(Pegs[MOST_SYMMETRIES])
        index: cython.int
        symmetry: cython.int
        slot: uint64_t = 0
        sums = cython.declare(ProductSums)
        totals = [0] * (MOST_SYMMETRIES + 1)
        while slot < level.slots:
            memset(cython.address(sums), 0, cython.sizeof(ProductSums))
            stop: uint64_t = min(slot + (1 << 20), level.slots)
            while slot < stop:
                slot = self.fill_batch(level, slot, far, self.space.full)
                for index in range(self.batch.count):
                    key: Pegs = self.batch.entries[index][0]
                    met: cython.pointer(Pegs) = probe(far, self.batch.homes[index], key)
                    if met[0]:
                        fixing: cython.int = 0
                        images_of(self.space, key, images)
                        for symmetry in range(self.space.symmetries):
                            fixing += images[symmetry] == key
                        add_product(sums.limbs[fixing], self.batch.entries[index][1], met[1])
                self.account(self.batch.count + 1)
            for symmetry in range(MOST_SYMMETRIES + 1):
                for index in range(4):
                    totals[symmetry] += (
                        cython.cast(object, sums.limbs[symmetry][index]) << 32 * index
                    )
        return {self.space.symmetries // at: total for at, total in enumerate(totals) if total}


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def in_lane(value: int64_t, lane: cython.int) -> uint64_t:
    return cython.cast(uint64_t, value) << 16 * (lane % 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def add_product(limbs: cython.pointer(uint64_t), first: uint64_t, second: uint64_t) -> cython.void:
    low: cython.int
    high: cython.int
    for low in range(2):
        for high in range(2):
            part: uint64_t = cython.cast(cython.uint, first >> 32 * low)
            part *= cython.cast(cython.uint, second >> 32 * high)
            limbs[low + high] += cython.cast(cython.uint, part)
            limbs[low + high + 1] += part >> 32
