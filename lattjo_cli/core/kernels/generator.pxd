# The twin of core/generator.py. A generator is its 64 bits of state.

from libc.stdint cimport uint32_t, uint64_t

from lattjo_cli.core.kernels.bits cimport folded_product, rarely


cdef inline uint64_t mixed(uint64_t value) noexcept nogil:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31


cdef inline uint64_t seeded(uint64_t seed, uint64_t index) noexcept nogil:
    return mixed(mixed(seed + 0x9E3779B97F4A7C15ULL) + index * 0x9E3779B97F4A7C15ULL)


cdef inline uint64_t next_half(uint64_t *state) noexcept nogil:
    state[0] += 0xA0761D6478BD642FULL
    return folded_product(state[0], state[0] ^ 0xE7037ED1A0B428DBULL) >> 32


cdef inline uint32_t below(uint64_t *state, uint32_t bound) noexcept nogil:
    cdef uint64_t product = next_half(state) * bound
    # The first test nearly always fails, and saves the division.
    while rarely(<uint32_t>product < bound) and <uint32_t>product < <uint32_t>(0 - bound) % bound:
        product = next_half(state) * bound
    return product >> 32
