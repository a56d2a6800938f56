"""A level: positions with one number of pegs, each kept once as the least of its images."""

import cython
from cython.cimports.lattjo_cli.core.kernels.buffers import address_of
from cython.cimports.lattjo_cli.games.solitaire.kernels.moves import set_up_lines
from cython.cimports.lattjo_cli.games.solitaire.kernels.pegs import HOLES, Pegs, bit, lowest
from cython.cimports.libc.stdint import int64_t, uint64_t

from lattjo_cli.core.errors import OutOfBudget
from lattjo_cli.search.memory import zeroed


@cython.cclass
class Space:
    """A board, the symmetries under which positions are one, and what its levels have cost."""

    def __init__(self, board, symmetries):
        images = cython.declare(Pegs[12])
        symmetry: cython.int
        byte: cython.int
        value: cython.int
        line: cython.int
        holes: cython.int = len(board.cells)
        set_up_lines(cython.address(self.lines), board)
        self.symmetries, self.bytes, self.full = len(symmetries), (holes + 7) // 8, board.full
        for symmetry in range(self.symmetries):
            for hole, image in enumerate(symmetries[symmetry]):
                self.hole_images[symmetry][hole] = image
            for byte in range(self.bytes):
                for value in range(1, 256):
                    self.byte_images[byte][value][symmetry] = self.byte_images[byte][
                        value & value - 1
                    ][symmetry] | bit(self.hole_images[symmetry][8 * byte + lowest(value)])
        for line in range(HOLES * self.lines.axes):
            images_of(self, self.lines.holes[line], images)
            self.line_images[line] = images

    def images(self, pegs: Pegs) -> list[int]:
        images = cython.declare(Pegs[12])
        images_of(self, pegs, images)
        return [images[symmetry] for symmetry in range(self.symmetries)]


@cython.cclass
class Level:
    """A hash table with linear probing. Counts are kept modulo `modulus` unless that is 0."""

    def __init__(self, space: Space, kind: cython.int, expected: int64_t, modulus: uint64_t = 0):
        self.space, self.kind, self.modulus = space, kind, modulus
        self.move_to(expected + expected // 2 + 1024)

    def __dealloc__(self):
        if self.space is not None:
            self.space.held -= cython.sizeof(Pegs) * self.kind * self.slots

    def make_room(self, more):
        if not has_room(self, more):
            self.move_to(self.slots + self.slots // 2 + 2 * more)
        return 0

    def move_to(self, slots):
        slot: uint64_t
        old_buffer = self.buffer
        old: cython.pointer(Pegs) = self.entries
        old_slots: uint64_t = self.slots
        self.space.budget.afford(self.space.held + cython.sizeof(Pegs) * self.kind * slots)
        if slots >> 32:
            raise OutOfBudget("a level of the search has more positions than a table can hold")
        self.buffer = zeroed(cython.sizeof(Pegs) * self.kind * slots)
        self.space.held += cython.sizeof(Pegs) * self.kind * (slots - old_slots)
        self.entries = cython.cast(cython.pointer(Pegs), address_of(self.buffer))
        self.slots, self.size = slots, 0
        for slot in range(old_slots):
            if old[slot * self.kind]:
                absorb(self, home_of(self, old[slot * self.kind]), old + slot * self.kind)
            if slot & 0xFFFFF == 0xFFFFF:
                self.space.budget.poll()
        del old_buffer
        return 0

    def shrink(self):
        """Give back the room that was not needed."""
        if cython.cast(int64_t, self.slots) > 2 * self.size + 4096:
            self.move_to(self.size + self.size // 3 + 1024)

    def add(self, pegs: Pegs):
        """Add a starting position: one way to it, or no moves so far."""
        entry = cython.declare(Pegs[3], [min(self.space.images(pegs)), self.kind == COUNTED, 0])
        self.make_room(1)
        absorb(self, home_of(self, entry[0]), entry)

    def find(self, pegs: Pegs) -> tuple[int, int] | None:
        """It gives a position's fewest moves and where they can end, or None if it is absent."""
        images = self.space.images(pegs)
        key: Pegs = min(images)
        entry: cython.pointer(Pegs) = probe(self, home_of(self, key), key)
        if not entry[0]:
            return None
        if self.kind != FEWEST:
            return 0, 0
        symmetry: cython.int
        hole: cython.int
        ends: Pegs = 0
        for symmetry in range(self.space.symmetries):
            if images[symmetry] == key:
                for hole in range(HOLES):
                    ends |= (
                        bit(hole) if entry[1] & bit(self.space.hole_images[symmetry][hole]) else 0
                    )
        return entry[2], ends & self.space.full

    def sample(self, most: cython.Py_ssize_t) -> list[int]:
        """Some positions. The table's own order is as good as random."""
        slot: uint64_t
        found: list = []
        for slot in range(self.slots):
            if len(found) == most:
                break
            if self.entries[slot * self.kind]:
                found.append(self.entries[slot * self.kind])
        return found
