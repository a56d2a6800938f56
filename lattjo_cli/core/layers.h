/* The dense layers of a small network, in integers, so that every CPU gives the same outputs. */
#ifndef LATTJO_LAYERS_H
#define LATTJO_LAYERS_H

#include <string.h>

#include "bits.h"

enum { LATTJO_SUMS = 128, LATTJO_HIDDEN = 16, LATTJO_OUTPUTS = 8 };

/* Inputs that one instruction multiplies stand side by side. A middle weight is from -64 to 64,
 * so that four products fit in 16 bits. */
typedef struct {
    int8_t middle[LATTJO_SUMS / 4][LATTJO_HIDDEN][4];
    int32_t middle_bias[LATTJO_HIDDEN];
    int16_t last[LATTJO_HIDDEN / 2][LATTJO_OUTPUTS][2];
    int32_t last_bias[LATTJO_OUTPUTS];
} LattjoLayers;

static inline int lattjo_clamped(int value, int most) {
    return value < 0 ? 0 : value > most ? most : value;
}

static void lattjo_forward_portable(const LattjoLayers *layers, const int16_t *sums,
                                    const int16_t *less, const int16_t *more, int32_t *out) {
    int16_t active[LATTJO_SUMS], parts[4 * LATTJO_HIDDEN];
    int32_t hidden[4 * LATTJO_HIDDEN] = {0};
    for (int i = 0; i < LATTJO_SUMS; i++)
        active[i] = lattjo_clamped((int16_t)(sums[i] - less[i] + more[i]) >> 3, 127);
    for (int i = 0; i < LATTJO_SUMS; i += 16) {
        memset(parts, 0, sizeof parts);
        for (int four = i; four < i + 16; four += 4) {
            const int8_t *weights = (const int8_t *)&layers->middle + four * LATTJO_HIDDEN;
            int16_t inputs[8];
            memcpy(inputs, active + four, 8), memcpy(inputs + 4, active + four, 8);
            for (int j = 0; j < 4 * LATTJO_HIDDEN; j += 8)
                for (int k = 0; k < 8; k++) parts[j + k] += inputs[k] * weights[j + k];
        }
        for (int j = 0; j < 4 * LATTJO_HIDDEN; j++) hidden[j] += parts[j];
    }
    memcpy(out, layers->last_bias, sizeof layers->last_bias);
    for (int j = 0; j < LATTJO_HIDDEN; j++) {
        const int32_t *part = hidden + 4 * j;
        int sum = layers->middle_bias[j] + part[0] + part[1] + part[2] + part[3];
        for (int k = 0; k < LATTJO_OUTPUTS; k++)
            out[k] += lattjo_clamped(sum >> 4, 32767) * layers->last[j / 2][k][j % 2];
    }
}

#if defined(__GNUC__) && defined(__x86_64__)
#include <immintrin.h>

#define LATTJO_LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

static LATTJO_AVX2_VOID lattjo_forward_avx2(const LattjoLayers *layers, const int16_t *sums,
                                            const int16_t *less, const int16_t *more, int32_t *out) {
    const __m256i zero = _mm256_setzero_si256(), ones = _mm256_set1_epi16(1);
    int32_t fours[LATTJO_SUMS / 4], twos[LATTJO_HIDDEN / 2];
    __m256i half[2];
    for (int i = 0; i < LATTJO_SUMS; i += 32) {
        for (int h = 0, at = i; h < 2; h++, at += 16) {
            half[h] = _mm256_sub_epi16(LATTJO_LOAD(sums + at), LATTJO_LOAD(less + at));
            half[h] = _mm256_srai_epi16(_mm256_add_epi16(half[h], LATTJO_LOAD(more + at)), 3);
        }
        __m256i active = _mm256_max_epi8(_mm256_packs_epi16(half[0], half[1]), zero);
        _mm256_storeu_si256((__m256i *)(fours + i / 4), _mm256_permute4x64_epi64(active, 0xD8));
    }
    /* A broadcast from memory is free, but the compiler would shuffle registers instead. */
    __asm__("" : "+m"(fours));
    for (int h = 0; h < 2; h++) half[h] = LATTJO_LOAD(layers->middle_bias + 8 * h);
    for (int i = 0; i < LATTJO_SUMS / 4; i += 2) {
        __m256i first = _mm256_set1_epi32(fours[i]), second = _mm256_set1_epi32(fours[i + 1]);
        for (int h = 0; h < 2; h++) {
            __m256i sum = _mm256_add_epi16(
                _mm256_maddubs_epi16(first, LATTJO_LOAD(layers->middle[i][8 * h])),
                _mm256_maddubs_epi16(second, LATTJO_LOAD(layers->middle[i + 1][8 * h])));
            half[h] = _mm256_add_epi32(half[h], _mm256_madd_epi16(sum, ones));
        }
    }
    __m256i hidden = _mm256_packs_epi32(_mm256_srai_epi32(half[0], 4), _mm256_srai_epi32(half[1], 4));
    hidden = _mm256_permute4x64_epi64(_mm256_max_epi16(hidden, zero), 0xD8);
    _mm256_storeu_si256((__m256i *)twos, hidden);
    __asm__("" : "+m"(twos));
    __m256i total = LATTJO_LOAD(layers->last_bias);
    for (int j = 0; j < LATTJO_HIDDEN / 2; j++) {
        __m256i products = _mm256_madd_epi16(_mm256_set1_epi32(twos[j]), LATTJO_LOAD(layers->last[j]));
        total = _mm256_add_epi32(total, products);
    }
    _mm256_storeu_si256((__m256i *)out, total);
}

/* Each hidden total is the sum of the products of the inputs with its row of weights. */
static inline LATTJO_AVX2_VOID lattjo_sum_products_avx2(const int16_t *inputs, const int16_t *rows,
                                                        int32_t *totals) {
    for (int first = 0; first < LATTJO_HIDDEN; first += 4) {
        __m256i sums[4] = {0};
        for (int i = 0; i < LATTJO_SUMS; i += 16)
            for (int j = 0; j < 4; j++) {
                __m256i weights = LATTJO_LOAD(rows + (first + j) * LATTJO_SUMS + i);
                sums[j] = _mm256_add_epi32(sums[j], _mm256_madd_epi16(LATTJO_LOAD(inputs + i), weights));
            }
        __m256i four = _mm256_hadd_epi32(_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[3]));
        __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
        _mm_storeu_si128((__m128i *)(totals + first), sum);
    }
}
#else
#define lattjo_forward_avx2 lattjo_forward_portable
#define lattjo_sum_products_avx2(inputs, rows, totals) ((void)0)
#endif

/* The outputs for the first layer's sums, less one row of weights and plus another. */
static inline void lattjo_forward(const LattjoLayers *layers, const int16_t *sums,
                                  const int16_t *less, const int16_t *more, int32_t *out) {
    (lattjo_has_avx2 ? lattjo_forward_avx2 : lattjo_forward_portable)(layers, sums, less, more, out);
}

#endif
