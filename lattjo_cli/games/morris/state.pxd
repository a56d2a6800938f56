cimport cython

@cython.final
@cython.no_gc
@cython.freelist(8)
cdef class MorrisState:
    cdef readonly long long own, enemy, own_hand, enemy_hand, turn, quiet
    cdef readonly tuple history

    @cython.locals(state=MorrisState)
    cpdef MorrisState after(self, long long origin, long long target, long long taken)
