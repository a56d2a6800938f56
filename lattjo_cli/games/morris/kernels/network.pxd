# The evaluation: a small network over the patterns of the lines, in whole numbers, so that a
# search is the same on every machine. `tools/fit_morris` fits it to the solved game.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t

from lattjo_cli.core.kernels.bits cimport avx2_void, has_avx2, popcount
from lattjo_cli.games.morris.kernels.moves cimport Board

cdef extern from "layers.h" nogil:
    void sum_products_wide "lattjo_sum_products_avx2"(int16_t *inputs, int16_t *rows, int32_t *totals)

cdef enum:
    # The patterns of the nine board's lines, the two counts on the board, the two in hand, and
    # where there are diagonals, their patterns. The six board is a nine with its outer ring empty.
    ACTIVE = 18
    DIAGONALS = 4
    COUNTS = 13
    FIRST_COUNT = (16 + DIAGONALS) * 27
    FEATURES = FIRST_COUNT + 2 * COUNTS * COUNTS
    # layers.h has the same two sizes.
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
    uint64_t digits[3][256][3]
    bint has_diagonals


cdef inline uint64_t patterns_of(Network *network, Board board, int group) noexcept nogil:
    """Of eight lines, a byte each."""
    cdef uint64_t patterns = 0
    cdef int ring
    for ring in range(3):
        patterns += network.digits[ring][board.own >> 8 * ring & 255][group]
        patterns += 2 * network.digits[ring][board.enemy >> 8 * ring & 255][group]
    return patterns


cdef inline void list_features(Network *network, Board board, uint16_t *features) noexcept nogil:
    cdef uint64_t patterns
    cdef int group, line
    for group in range(2):
        patterns = patterns_of(network, board, group)
        for line in range(8):
            features[8 * group + line] = 27 * (8 * group + line) + (patterns >> 8 * line & 255)
    features[16] = FIRST_COUNT + COUNTS * popcount(board.own) + popcount(board.enemy)
    features[17] = FIRST_COUNT + COUNTS * (COUNTS + board.own_hand) + board.enemy_hand
    if network.has_diagonals:
        patterns = patterns_of(network, board, 2)
        for line in range(DIAGONALS):
            features[ACTIVE + line] = 27 * (16 + line) + (patterns >> 8 * line & 255)


cdef inline int stage_of(Board board) noexcept nogil:
    """Each stage has later layers of its own."""
    cdef int own = popcount(board.own), enemy = popcount(board.enemy)
    if board.own_hand:
        return 0 if board.own_hand > 2 else 1 if board.own_hand == board.enemy_hand else 2
    if own == 3 or enemy == 3:
        return 3 + (own == 3)
    return 6 + (own > enemy) - (own < enemy)


cdef inline int forward(Network *network, Board board, bint is_wide) noexcept nogil:
    cdef uint16_t features[ACTIVE + DIAGONALS]
    cdef int16_t wide[WIDE]
    cdef int16_t *rows[ACTIVE + DIAGONALS]
    cdef Weights *weights = &network.weights
    cdef int stage = stage_of(board), index, unit
    cdef int16_t partial
    cdef int32_t products[NARROW]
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
    if network.has_diagonals:
        for index in range(ACTIVE, ACTIVE + DIAGONALS):
            rows[index] = weights.first[features[index]]
        for unit in range(WIDE):
            wide[unit] += rows[18][unit] + rows[19][unit] + rows[20][unit] + rows[21][unit]
    for unit in range(WIDE):
        partial = (
            rows[9][unit] + rows[10][unit] + rows[11][unit] + rows[12][unit] + rows[13][unit]
            + rows[14][unit] + rows[15][unit] + rows[16][unit] + rows[17][unit] + wide[unit]
        )
        partial = partial if partial > 0 else 0
        wide[unit] = partial if partial < <int16_t>CEILING else <int16_t>CEILING
    if is_wide:
        sum_products_wide(wide, weights.second[stage][0], products)
    for index in range(NARROW):
        total = weights.second_bias[stage][index] * (1 << SHIFT) + (products[index] if is_wide else 0)
        for unit in range(0 if is_wide else WIDE):
            total += wide[unit] * weights.second[stage][index][unit]
        result += min(max(total >> SHIFT, 0), <int>CEILING) * weights.last[stage][index]
    return result >> SHIFT


cdef inline avx2_void forward_wide(Network *network, Board board, int *result) noexcept nogil:
    result[0] = forward(network, board, True)


cdef inline int log_odds(Network *network, Board board) noexcept nogil:
    """These are the log-odds of the mover's share of the point, times 2 ** SHIFT."""
    cdef int result
    if not has_avx2:
        return forward(network, board, False)
    forward_wide(network, board, &result)
    return result
