# C types for the loop that every ply of every record goes through.

cimport cython

@cython.final
cdef class Reading:
    cdef readonly object game, dialect, start, line, end, outcome, plies
    cdef readonly list problems
    cdef readonly dict refused
    cdef readonly str result
    cdef object _words, _unread, _parse, _number_offset
    cdef bint _broken

    @cython.locals(
        tokens=list, moves=tuple, word=str, alone=bint, seat=int, mover=int, number_before=long
    )
    cdef tuple _replay(self, line, state, long plies, long number, int depth)
