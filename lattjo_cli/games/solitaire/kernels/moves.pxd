# The rules of solitaire on any board.
#
# A line is three holes in a row, and allows a jump when its middle and just one end hold pegs.
# Along one axis the lines' first, middle and last holes each rise in reading order, so three pexts
# line up all of an axis's lines, one to a bit. A line's number is HOLES times its axis, plus that bit.

from lattjo_cli.games.solitaire.kernels.pegs cimport HOLES, MOST_LINES, Pegs, bit, lowest, pext

cdef enum:
    MOST_AXES = 4


cdef struct Lines:
    int axes
    Pegs firsts[MOST_AXES]
    Pegs middles[MOST_AXES]
    Pegs lasts[MOST_AXES]
    Pegs holes[MOST_LINES]
    Pegs ends[MOST_LINES]


cdef inline int set_up_lines(Lines *lines, board) except -1:
    cdef int axis, index, first, middle, last
    lines.axes = len(board.lines)
    for axis in range(lines.axes):
        lines.firsts[axis] = lines.middles[axis] = lines.lasts[axis] = 0
        for index, (first, middle, last) in enumerate(board.lines[axis]):
            lines.firsts[axis] |= bit(first)
            lines.middles[axis] |= bit(middle)
            lines.lasts[axis] |= bit(last)
            lines.ends[HOLES * axis + index] = bit(first) | bit(last)
            lines.holes[HOLES * axis + index] = bit(first) | bit(middle) | bit(last)
    return 0


cdef inline Pegs open_lines(Lines *lines, Pegs pegs, int axis) noexcept nogil:
    return pext(pegs, lines.middles[axis]) & (
        pext(pegs, lines.firsts[axis]) ^ pext(pegs, lines.lasts[axis])
    )


cdef inline int list_jumps(Lines *lines, Pegs pegs, int *jumps, Pegs ends) noexcept nogil:
    """The numbers of the lines that allow a jump, in the engine's order. Returns how many.

    If `ends` has any holes, a line must begin or end in one of them.
    """
    cdef int axis, count = 0
    cdef Pegs allowed
    for axis in range(lines.axes):
        allowed = open_lines(lines, pegs, axis)
        if ends:
            allowed &= pext(ends, lines.firsts[axis]) | pext(ends, lines.lasts[axis])
        while allowed:
            jumps[count] = HOLES * axis + lowest(allowed)
            allowed &= allowed - 1
            count += 1
    return count
