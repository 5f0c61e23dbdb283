#include "sample.h"
#include "../ring/ring.h"

#ifndef __AVR__
#define N CKEM_HQC_N

/* All ones if `position` is in the element, whose positions so far are those `from` to `to`. */
static uint32_t is_taken(const uint32_t *element, const uint8_t *positions, unsigned from,
                         unsigned to, uint32_t position) {
#ifdef CKEM_NO_DATA_CACHE
    (void)positions, (void)from, (void)to;
    return 0u - ckem_opaque(element[position / 32] >> position % 32 & 1);
#else
    uint32_t any = 0;
    (void)element;
    for (unsigned i = from; i < to; i++) {
        any |= ckem_equal(ckem_position(positions, i), (uint16_t)position);
    }
    return any;
#endif
}

static void keep(uint32_t *element, uint8_t *positions, unsigned i, uint32_t position) {
    ckem_limb_or(element, CKEM_LIMBS(N), position / 32, (uint32_t)1 << position % 32);
    ckem_set_position(positions, i, position);
}

/* draw mod n, for a draw below 2^24. A division's time would depend on it. */
static uint32_t remainder_of(uint32_t draw) {
    for (uint32_t multiple = (uint32_t)N << 9; multiple >= N; multiple >>= 1) {
        draw -= multiple;
        draw += multiple & (0u - ckem_opaque(draw >> 31));
    }
    return draw;
}

/* draw * range / 2^32, rounded down, for a public range below 2^15. */
static uint32_t scale_down(uint32_t draw, uint32_t range) {
#ifdef CKEM_M4
    return (uint32_t)((uint64_t)draw * range >> 32);
#else
    /* Other multipliers, and the routines that stand in for one, stop early on a small factor. */
    uint64_t product = 0;
    for (uint64_t addend = draw; range != 0; range >>= 1, addend <<= 1) {
        if (ckem_opaque(range & 1)) {
            product += addend;
        }
    }
    return (uint32_t)(product >> 32);
#endif
}

void ckem_hqc_sample_uniform(uint32_t *element, uint8_t *positions, ckem_keccak *stream) {
    const uint32_t bound = (UINT32_C(1) << 24) / N * N;
    memset(element, 0, CKEM_LIMBS(N) * sizeof *element);
    for (unsigned kept = 0; kept < CKEM_HQC_W;) {
        uint32_t draw = 0;
        ckem_keccak_squeeze(stream, &draw, 3);
        const uint32_t position = remainder_of(draw), is_low = (draw - bound) >> 31;
        uint32_t is_kept = ckem_opaque(is_low & ~is_taken(element, positions, 0, kept, position));
        /* A draw past the last whole multiple of n, or one that repeats another, says nothing about
         * the values that are kept. */
        CKEM_DECLASSIFY(is_kept);
        if (is_kept) {
            keep(element, positions, kept++, position);
        }
    }
}

void ckem_hqc_sample_fixed_time(uint32_t *element, uint8_t *positions, ckem_keccak *stream) {
    uint32_t draws[CKEM_HQC_W_R];
    ckem_keccak_squeeze(stream, draws, sizeof draws);
    memset(element, 0, CKEM_LIMBS(N) * sizeof *element);
    /* Position i is at least i. If a later one took its place, it becomes i, which none can have.
     */
    for (uint32_t i = CKEM_HQC_W_R; i-- > 0;) {
        const uint32_t position = i + scale_down(draws[i], N - i);
        const uint32_t repeats = is_taken(element, positions, i + 1, CKEM_HQC_W_R, position);
        keep(element, positions, i, ckem_select(repeats, i, position));
    }
}
#endif
