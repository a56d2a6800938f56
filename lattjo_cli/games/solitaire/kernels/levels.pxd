from libc.stdint cimport int64_t, uint8_t, uint64_t

from lattjo_cli.games.solitaire.kernels.moves cimport Lines
from lattjo_cli.games.solitaire.kernels.pegs cimport BYTES, HOLES, MOST_LINES, Pegs, folded

cdef enum:
    MOST_SYMMETRIES = 12

# What a level keeps of each position. Each is also the number of words in an entry.
cdef enum:
    REACHED = 1
    # The number of ways to all of its images.
    COUNTED = 2
    # Where the last peg can stand after the fewest moves, and then that number.
    FEWEST = 3


cdef class Space:
    cdef Lines lines
    cdef int symmetries
    cdef int bytes
    cdef Pegs full
    cdef Pegs byte_images[BYTES][256][MOST_SYMMETRIES]
    cdef Pegs line_images[MOST_LINES][MOST_SYMMETRIES]
    cdef uint8_t hole_images[MOST_SYMMETRIES][HOLES]
    cdef public object budget
    cdef public int64_t held
    cdef public int64_t work


cdef class Level:
    cdef Space space
    cdef object buffer
    cdef Pegs *entries
    cdef uint64_t slots
    cdef readonly int kind
    cdef readonly uint64_t modulus
    cdef readonly int64_t size
    cdef readonly bint overflowed

    cdef int make_room(self, int64_t more) except -1
    cdef int move_to(self, uint64_t slots) except -1


cdef inline void images_of(Space space, Pegs pegs, Pegs *images) noexcept nogil:
    cdef int byte, symmetry
    for symmetry in range(space.symmetries):
        images[symmetry] = 0
    for byte in range(space.bytes):
        for symmetry in range(space.symmetries):
            images[symmetry] |= space.byte_images[byte][pegs >> 8 * byte & 255][symmetry]


cdef inline bint has_room(Level level, int64_t more) noexcept nogil:
    return 8 * (level.size + more) <= 7 * <int64_t>level.slots


cdef inline Pegs *home_of(Level level, Pegs key) noexcept nogil:
    # A jump adds a constant to a key, and so to this product. As parents are read in order, the
    # children of each jump then sweep through the next table, which spares the memory's caches.
    cdef uint64_t spread = folded(key) * 0x9E3779B97F4A7C15ULL
    if level.kind == REACHED:
        # The order of these tables breaks the ties of beams, on which the seeds of puzzles rest.
        spread = (spread ^ spread >> 32) * 0xBF58476D1CE4E5B9ULL
    return level.entries + level.kind * ((spread >> 32) * level.slots >> 32)


cdef inline Pegs *probe(Level level, Pegs *entry, Pegs key) noexcept nogil:
    """From a key's home to its entry, or to the free one where it belongs."""
    cdef Pegs *end = level.entries + level.kind * level.slots
    while min(entry[0] ^ key, entry[0]):
        entry += level.kind
        if entry == end:
            entry = level.entries
    return entry


cdef inline void absorb(Level level, Pegs *home, Pegs *new) noexcept nogil:
    """Add an entry, or merge it into the one of the same position. There must be room."""
    cdef Pegs *entry = probe(level, home, new[0])
    cdef bint fresh = not entry[0]
    cdef Pegs old
    level.size += fresh
    entry[0] = new[0]
    if level.kind == COUNTED:
        entry[1] = <uint64_t>(entry[1] + new[1])
        level.overflowed |= entry[1] < new[1]
        if level.modulus and entry[1] >= level.modulus:
            entry[1] -= level.modulus
    elif level.kind == FEWEST:
        # A new move costs just one, so only the best ways in can matter.
        # Masks take the place of branches, which would be guessed wrongly half of the time.
        old = entry[2] - fresh
        entry[1] = entry[1] & -<Pegs>(old <= new[2]) | new[1] & -<Pegs>(new[2] <= old)
        entry[2] = min(old, new[2])
