cimport cython

cdef tuple _MILLS, _NEIGHBOURHOODS

@cython.locals(milled="long long", mill="long long")
cpdef long long in_mills(long long points)

@cython.locals(point="long long", around="long long")
cpdef bint can_slide(long long points, long long empty)

cpdef bint too_few(long long points, long long in_hand)
