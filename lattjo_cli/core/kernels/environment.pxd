from libc.stdint cimport int64_t, uint8_t, uint64_t

from lattjo_cli.core.kernels.playouts cimport Playout, PlayoutKernel


cdef struct Slot:
    # What a batch keeps of each game besides its position.
    Playout playout
    uint64_t code
    uint64_t games
    uint64_t *log
    int64_t logged
    int64_t room


cdef class EnvironmentKernel:
    # It holds the game that is in hand.
    cdef PlayoutKernel kernel
    # This is the move so far, in the game's own terms, and 0 between moves.
    cdef uint64_t code
    cdef list kernels
    cdef Slot *slots
    cdef char *positions
    cdef int64_t count
    cdef int64_t observation_size
    cdef int64_t action_count
    cdef uint64_t seed
    cdef int64_t limit
    cdef object arrays

    cdef bint act(self, int action) noexcept nogil
    cdef void observe(self, uint8_t *observation, uint8_t *mask) noexcept nogil
    cdef int remember(self, Slot *slot) except -1
    cdef void show(self, uint8_t *observation, uint8_t *mask) noexcept nogil
