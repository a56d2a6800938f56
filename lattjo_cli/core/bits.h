/* Bit intrinsics for the kernels, with portable fallbacks.
 *
 * A wheel must run on any CPU of its architecture, so nothing is compiled with -mbmi2. On x86-64
 * the instructions stand behind a flag that is set at load time, as inline assembly, which unlike
 * a target attribute is still inlined. LATTJO_PORTABLE in the environment forces the fallbacks.
 */
#ifndef LATTJO_BITS_H
#define LATTJO_BITS_H

#include <stdint.h>
#include <stdlib.h>

#if defined(__GNUC__) && defined(__x86_64__)
#include <cpuid.h>

/* AMD's before Zen 3, family 19h, and Hygon's copy of Zen take a cycle or more for each bit. */
static inline int lattjo_pext_is_slow(unsigned vendor, unsigned signature) {
    unsigned family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
    return (vendor == 0x68747541 /* "Auth" */ || vendor == 0x6F677948 /* "Hygo" */) && family < 0x19;
}

static int lattjo_has_popcnt, lattjo_has_pext, lattjo_has_avx2;
/* It asks the CPU itself, since under Zig __builtin_cpu_supports denies everything. */
__attribute__((constructor)) static void lattjo_detect(void) {
    unsigned vendor, signature, features, later = 0, saved = 0, a, b, c, d;
    __cpuid(0, a, vendor, c, d);
    __cpuid(1, signature, b, features, d);
    __get_cpuid_count(7, 0, &a, &later, &c, &d);
    if (features & bit_OSXSAVE) __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    lattjo_has_popcnt = (features & bit_POPCNT) && !getenv("LATTJO_PORTABLE");
    int has_bmi2 = lattjo_has_popcnt && (later & bit_BMI2);
    lattjo_has_pext = has_bmi2 && !lattjo_pext_is_slow(vendor, signature);
    /* The system must save the wide registers too. */
    lattjo_has_avx2 = has_bmi2 && (later & bit_AVX2) && (saved & 6) == 6;
}
/* The type of a function that is compiled for AVX2 with all that it calls. Ask the flag first. */
#define LATTJO_AVX2_VOID __attribute__((target("avx2,bmi2"), flatten)) void
#define LATTJO_IF_NATIVE(flag, instruction, ...)                      \
    if (__builtin_expect(flag, 1)) {                                  \
        uint64_t result;                                              \
        __asm__ volatile(instruction : "=r"(result) : __VA_ARGS__ : "cc"); \
        return result;                                                \
    }
#else
#define lattjo_has_avx2 0
#define LATTJO_AVX2_VOID void
#define LATTJO_IF_NATIVE(flag, instruction, ...)
#endif

#ifdef __GNUC__
#define lattjo_rarely(condition) __builtin_expect(!!(condition), 0)
#else
#define lattjo_rarely(condition) (condition)
#endif

static inline int lattjo_popcount(uint64_t bits) {
#if defined(__GNUC__) && defined(__aarch64__)
    return __builtin_popcountll(bits);
#endif
    LATTJO_IF_NATIVE(lattjo_has_popcnt, "popcnt %1, %0", "r"(bits))
    bits -= (bits >> 1) & 0x5555555555555555ULL;
    bits = (bits & 0x3333333333333333ULL) + ((bits >> 2) & 0x3333333333333333ULL);
    return (int)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL) >> 56);
}

/* The number of the lowest set bit. There must be one. */
static inline int lattjo_lowest(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    return lattjo_popcount((bits & (0 - bits)) - 1);
#endif
}

/* The bits under a mask, packed together. */
static inline uint64_t lattjo_pext(uint64_t bits, uint64_t mask) {
    LATTJO_IF_NATIVE(lattjo_has_pext, "pext %2, %1, %0", "r"(bits), "r"(mask))
    uint64_t packed = 0;
    for (bits &= mask; bits; bits &= bits - 1)
        packed |= 1ULL << lattjo_popcount(mask & ((bits & (0 - bits)) - 1));
    return packed;
}

/* The low bits, spread out under a mask. */
static inline uint64_t lattjo_pdep(uint64_t bits, uint64_t mask) {
    LATTJO_IF_NATIVE(lattjo_has_pext, "pdep %2, %1, %0", "r"(bits), "r"(mask))
    uint64_t spread = 0;
    for (; bits && mask; bits >>= 1, mask &= mask - 1)
        spread |= mask & (0 - mask) & (0 - (bits & 1));
    return spread;
}

/* The two halves of a 128-bit product, xored. */
static inline uint64_t lattjo_folded_product(uint64_t first, uint64_t second) {
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)first * second;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
#else
    uint64_t a = first >> 32, b = (uint32_t)first, c = second >> 32, d = (uint32_t)second;
    uint64_t middle = a * d + (b * d >> 32);
    return (a * c + (middle >> 32) + ((b * c + (uint32_t)middle) >> 32)) ^ first * second;
#endif
}

static inline void lattjo_prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

#endif
