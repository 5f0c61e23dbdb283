/* The element so far shows whether a position repeats, so no two positions are ever compared. */
#include "sample.h"
#include "../ring/ring.h"

#ifndef __AVR__
#define N CKEM_HQC_N

static uint32_t bit(const uint32_t *element, uint32_t position) {
    return ckem_opaque(element[position / 32] >> position % 32 & 1);
}

static void keep(uint32_t *element, uint8_t *positions, unsigned i, uint32_t position) {
    element[position / 32] |= (uint32_t)1 << position % 32;
    if (positions) {
        positions[2 * i] = (uint8_t)position;
        positions[2 * i + 1] = (uint8_t)(position >> 8);
    }
}

/* Which draws are dropped is public. A draw past the last whole multiple of n, or one that repeats
 * another, says nothing about the values that are kept. */
void ckem_hqc_sample_uniform(uint32_t *element, uint8_t *positions, ckem_keccak *stream) {
    const uint32_t bound = (UINT32_C(1) << 24) / N * N, reciprocal = (UINT64_C(1) << 40) / N + 1;
    memset(element, 0, CKEM_LIMBS(N) * sizeof *element);
    for (unsigned kept = 0; kept < CKEM_HQC_W;) {
        uint32_t draw = 0;
        ckem_keccak_squeeze(stream, &draw, 3);
        uint32_t position = draw - (uint32_t)((uint64_t)draw * reciprocal >> 40) * N;
        if (draw < bound && !bit(element, position)) {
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
        uint32_t position = i + (uint32_t)((uint64_t)draws[i] * (N - i) >> 32);
        keep(element, positions, i, ckem_select(0u - bit(element, position), i, position));
    }
}
#endif
