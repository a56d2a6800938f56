cimport cython

@cython.final
cdef class MorrisMove:
    cdef readonly long long origin, target, taken
    cdef readonly tuple captures
    cdef readonly bint is_slide
    cdef long long _first_line, _second_line

    @cython.locals(after="long long")
    cpdef int mills_closed(self, long long own)

cdef dict _read_before

cpdef tuple read_token(str token)
