# The rules of solitaire on any board.
#
# A line is three holes in a row, and allows a jump when its middle and just one end hold pegs.
# Along one axis the lines' first, middle and last holes each rise in reading order, so three pexts
# line up all of an axis's lines, one to a bit. A line's number is 64 times its axis plus that bit.

from libc.stdint cimport uint64_t

from lattjo_cli.core.kernels.bits cimport bit, lowest, pext

cdef enum:
    MOST_LINES = 192


cdef struct Lines:
    int axes
    uint64_t firsts[3]
    uint64_t middles[3]
    uint64_t lasts[3]
    uint64_t holes[MOST_LINES]
    uint64_t ends[MOST_LINES]


cdef inline int set_up_lines(Lines *lines, board) except -1:
    cdef int axis, index, first, middle, last
    lines.axes = len(board.lines)
    for axis in range(lines.axes):
        lines.firsts[axis] = lines.middles[axis] = lines.lasts[axis] = 0
        for index, (first, middle, last) in enumerate(board.lines[axis]):
            lines.firsts[axis] |= bit(first)
            lines.middles[axis] |= bit(middle)
            lines.lasts[axis] |= bit(last)
            lines.ends[64 * axis + index] = bit(first) | bit(last)
            lines.holes[64 * axis + index] = bit(first) | bit(middle) | bit(last)
    return 0


cdef inline uint64_t open_lines(Lines *lines, uint64_t pegs, int axis) noexcept nogil:
    return pext(pegs, lines.middles[axis]) & (
        pext(pegs, lines.firsts[axis]) ^ pext(pegs, lines.lasts[axis])
    )


cdef inline int list_jumps(Lines *lines, uint64_t pegs, int *jumps) noexcept nogil:
    """The numbers of the lines that allow a jump, in the engine's order. Returns how many."""
    cdef int axis, count = 0
    cdef uint64_t allowed
    for axis in range(lines.axes):
        allowed = open_lines(lines, pegs, axis)
        while allowed:
            jumps[count] = 64 * axis + lowest(allowed)
            allowed &= allowed - 1
            count += 1
    return count
