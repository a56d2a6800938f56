# The twin of core/generator.py. A generator is its 64 bits of state.

from libc.stdint cimport uint32_t, uint64_t


cdef inline uint64_t mixed(uint64_t value) noexcept nogil:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31


cdef inline uint64_t seeded(uint64_t seed, uint64_t index) noexcept nogil:
    return mixed(mixed(seed + 0x9E3779B97F4A7C15ULL) + index * 0x9E3779B97F4A7C15ULL)


cdef inline uint32_t below(uint64_t *state, uint32_t bound) noexcept nogil:
    cdef uint64_t product
    while True:
        state[0] += 0x9E3779B97F4A7C15ULL
        product = (mixed(state[0]) >> 32) * bound
        # The first test nearly always passes, and saves the division.
        if <uint32_t>product >= bound or <uint32_t>product >= <uint32_t>(0 - bound) % bound:
            return product >> 32
