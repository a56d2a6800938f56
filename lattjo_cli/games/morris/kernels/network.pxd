# The evaluation: a small network over the patterns of the 16 lines, in whole numbers, so that a
# search is the same on every machine. `tools/fit_morris` fits it to the solved game.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t

from lattjo_cli.core.kernels.bits cimport popcount
from lattjo_cli.games.morris.kernels.moves cimport Board

cdef enum:
    # Each line's pattern, the two counts on the board, and the two in hand.
    ACTIVE = 18
    FEATURES = 16 * 27 + 100 + 100
    WIDE = 128
    NARROW = 16
    STAGES = 8
    # Every weight and every activation is a multiple of one in 2 ** SHIFT.
    SHIFT = 8
    CEILING = 2047


cdef struct Weights:
    int16_t first[FEATURES][WIDE]
    int16_t second[STAGES][NARROW][WIDE]
    int16_t second_bias[STAGES][NARROW]
    int16_t last[STAGES][NARROW]
    int16_t last_bias[STAGES]


cdef struct Network:
    Weights weights
    # By ring and its byte: a byte for each line, with 1, 3 or 9 for each of its points.
    uint64_t digits[3][256][2]


cdef inline void list_features(Network *network, Board board, uint16_t *features) noexcept nogil:
    cdef uint64_t patterns
    cdef int half, ring, line
    for half in range(2):
        patterns = 0
        for ring in range(3):
            patterns += network.digits[ring][board.own >> 8 * ring & 255][half]
            patterns += 2 * network.digits[ring][board.enemy >> 8 * ring & 255][half]
        for line in range(8):
            features[8 * half + line] = 27 * (8 * half + line) + (patterns >> 8 * line & 255)
    features[16] = 16 * 27 + 10 * popcount(board.own) + popcount(board.enemy)
    features[17] = 16 * 27 + 100 + 10 * board.own_hand + board.enemy_hand


cdef inline int stage_of(Board board) noexcept nogil:
    """Each stage has later layers of its own."""
    cdef int own = popcount(board.own), enemy = popcount(board.enemy)
    if board.own_hand:
        return 0 if board.own_hand > 2 else 1 if board.own_hand == board.enemy_hand else 2
    if own == 3 or enemy == 3:
        return 3 + (own == 3)
    return 6 + (own > enemy) - (own < enemy)


cdef inline int log_odds(Network *network, Board board) noexcept nogil:
    """Of the mover's expected share of the point, times 2 ** SHIFT."""
    cdef uint16_t features[ACTIVE]
    cdef int16_t wide[WIDE]
    cdef int16_t *rows[ACTIVE]
    cdef Weights *weights = &network.weights
    cdef int stage = stage_of(board), index, unit
    cdef int16_t partial
    cdef int32_t total, result = weights.last_bias[stage] * (1 << SHIFT)
    list_features(network, board, features)
    for index in range(ACTIVE):
        rows[index] = weights.first[features[index]]
    for unit in range(WIDE):
        partial = (
            rows[0][unit] + rows[1][unit] + rows[2][unit] + rows[3][unit] + rows[4][unit]
            + rows[5][unit] + rows[6][unit] + rows[7][unit] + rows[8][unit]
        )
        wide[unit] = partial
    for unit in range(WIDE):
        partial = (
            rows[9][unit] + rows[10][unit] + rows[11][unit] + rows[12][unit] + rows[13][unit]
            + rows[14][unit] + rows[15][unit] + rows[16][unit] + rows[17][unit] + wide[unit]
        )
        partial = partial if partial > 0 else 0
        wide[unit] = partial if partial < <int16_t>CEILING else <int16_t>CEILING
    for index in range(NARROW):
        total = weights.second_bias[stage][index] * (1 << SHIFT)
        for unit in range(WIDE):
            total += wide[unit] * weights.second[stage][index][unit]
        result += min(max(total >> SHIFT, 0), <int>CEILING) * weights.last[stage][index]
    return result >> SHIFT
